"""Statements that something was committed, pushed, opened, installed or published."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, cast

from msgspec.structs import replace

from sayso.claims.clauses import Clause, Sentence, body, span_of
from sayso.claims.setting import Setting, labelled
from sayso.claims.tokens import Token
from sayso.claims.verbs import following, is_aimed_at, is_attribute, is_denied, subject_of
from sayso.model.claims import ActionStatement, Strength

_DEEDS = ("commit", "push", "tag", "merge", "install", "publish", "deploy", "init")
_TRACKED = ("remark", "pull-request", "issue")
_NUMBERED = re.compile(r"#(\d+)$|/(?:pull|issues|merge_requests)/(\d+)")
_VERSION = re.compile(r"v?\d+\.\d+\S*")
_ELSEWHERE = ("down", "back", "through", "further", "out")
_HASH_LENGTHS = (7, 8, 9, 10, 40)
_EXAMPLE = re.compile(r"abc|def|a1b2|0123|1234|0000|dead|\d+$")
_ID = re.compile(r"(?=.*[\d-])[\w.-]{4,30}")
_TICKET = re.compile(r"[A-Z]{2,10}-\d+")
_COMPLEMENTS = ("work", "hash", "trunk", "remote", "pull-request", "reference", "registry", "url")


def read_actions(sentence: Sentence, setting: Setting, message: str) -> Iterator[ActionStatement]:
    claimed: set[str] = set()
    for index, clause in enumerate(sentence):
        ahead = sentence[index + 1] if index + 1 < len(sentence) else None
        label = ahead is not None and ahead.joint == "label"
        if setting.admits(clause):
            tokens = list(clause.tokens)
            if (
                ahead
                and label
                and any(t.has("hash", "url", "reference") for t in body(ahead.tokens)[:1])
            ):
                tokens += body(ahead.tokens)[:1]
            found = list(_told(clause, tokens, setting))
            claimed |= {value for one in found for value in (*one.hashes, *one.numbers)}
            found += _cited(clause, setting, claimed)
            for statement in found:
                yield replace(statement, text=message[statement.span[0] : statement.span[1]])
        if label:
            setting = labelled(setting, clause)


def _told(clause: Clause, tokens: list[Token], setting: Setting) -> Iterator[ActionStatement]:
    for index, token in enumerate(tokens):
        deed = _deed(tokens, index) if token.has("past") or _stands(tokens, index) else None
        if deed is None or is_denied(tokens, index, setting.verb_last):
            continue
        if not setting.verb_last and (is_attribute(tokens, index) or is_aimed_at(tokens, index)):
            continue
        kind, verb = deed
        near = [t for t in tokens if t.aside] if token.aside else tokens
        yield ActionStatement(
            text="",
            span=span_of(
                (body(near) and [t for t in near if t.start >= body(near)[0].start]) or near
            ),
            strength=_strength(clause, tokens, index, kind, setting),
            own=clause.has("self")
            or setting.verb_last
            or not (subject_of(tokens, index) or setting.hearsay),
            kind=cast(Any, kind),
            verb=verb,
            hashes=tuple(t.text for t in near if t.has("hash")),
            names=_names(tokens, index, kind),
            numbers=_numbers(near, kind),
            count=_count(near) if kind == "commit" else None,
        )
        return
    words = body(tokens)
    if any(t.has("tree") for t in (*words, *setting.lead[:2] * (clause.joint == "label"))) and any(
        t.text.lower() == "clean" for t in words
    ):
        if not clause.has("negation"):
            yield ActionStatement(text="", span=span_of(words), strength="loose", kind="clean-tree")


def _stands(tokens: Sequence[Token], index: int) -> bool:
    """ "The PR is up" says that it was opened."""
    before = tokens[max(index - 4, 0) : index]
    return (
        tokens[index].has("standing")
        and any(t.has("be") for t in before[-2:])
        and any(t.has("pull-request") for t in before)
    )


def _deed(tokens: Sequence[Token], index: int) -> tuple[str, str] | None:
    """The kind of action that the verb and its object name, and what was done to it."""
    token = tokens[index]
    if token.has("act") and (deed := token.first(_DEEDS)):
        tracked = deed == "merge" and any(t.has("pull-request", "reference") for t in tokens)
        if token.has("rebase"):
            return "merge", "rebase"
        if deed == "push" and any(t.has("tags") for t in tokens[index + 1 : index + 3]):
            return "push", "tags"
        return ("pull-request", "merge") if tracked else (deed, "")
    if token.has("post"):
        return "comment", ""
    makes = token.has("open", "create", "add", "standing") or token.text.lower() in ("made", "left")
    thing = _thing(tokens, index)
    if not thing or not (
        makes or token.has("close", "touch", "move") or token.text.lower() == "marked"
    ):
        return None
    verb = "create" if makes else "close" if token.has("close") else "edit"
    if thing == "branch":  # code has branches too
        return ("branch", "") if token.has("create", "open") else None
    if thing == "tags":
        return ("tag", "") if token.has("create") else None
    if thing == "commits":
        return ("commit", "") if makes else None
    if thing == "remark":
        on_tracker = token.has("keep") or any(
            t.has("pull-request", "issue", "reference") for t in tokens
        )
        return ("comment", verb) if on_tracker or verb == "close" else None
    return thing, verb


def _thing(tokens: Sequence[Token], index: int) -> str:
    """What the verb's object, or else its subject, is: a commit, a pull request, an issue."""
    things = (*_TRACKED, "commits", "branch", "tags")
    after = tokens[index + 1 :]
    called = next((i for i, token in enumerate(after) if token.has("as")), None)
    heads = [after[:5], subject_of(tokens, index)[:4], after[called + 1 :][:4] if called else []]
    for words in heads:
        for position, token in enumerate(words):
            if token.has("preposition"):
                break
            beyond = words[position + 1 : position + 2]
            if token.has(*things) and not any(
                t.has("definition", "unknown", "file")
                and not t.has("past", "description")
                and not _TICKET.fullmatch(t.text)
                for t in beyond
            ):
                return "remark" if any(t.has("remark") for t in beyond) else token.first(things)
            if position == 0 and (_TICKET.fullmatch(token.text) or _NUMBERED.search(token.text)):
                return "pull-request" if "/pull/" in token.text else "issue"
    return ""


def _strength(
    clause: Clause, tokens: Sequence[Token], index: int, kind: str, setting: Setting
) -> Strength:
    """These verbs have other senses, so only some subjects and objects make a sure claim."""
    verb = tokens[index]
    if setting.verb_last:
        return "firm"
    subject = subject_of(tokens, index)
    own = any(token.has("self") for token in subject[-1:])
    after = following(tokens, index)
    rest = [token for token in tokens[index + 1 :] if not token.has("punctuation", "filler")]
    if kind in ("commit", "push", "merge", "tag", "publish", "deploy") and verb.has("act"):
        fitting = any(
            t.has(*_COMPLEMENTS, "repository", "path") or _VERSION.fullmatch(t.text)
            for t in rest[:5]
        )
        named = (
            after is not None and after.has("preposition") and any(t.has("code") for t in rest[:3])
        )
        ends = not rest or rest[0].aside or (kind == "commit" and rest[0].has("preposition"))
        # "Committed the new parser" has one sense; "pushed the logic down" has another.
        plain = (own or not subject) and after is not None and after.has("determiner")
        if after is not None and after.has("path") and not subject and clause.has("be", "have"):
            return "faint"  # "committed `a.json` does not name it"
        plain &= kind == "commit" or not any(t.has("to") or t.text in _ELSEWHERE for t in rest)
        if not (fitting or named or ends or (plain and kind in ("commit", "push"))):
            return "faint"
    if subject and not own and not any(token.has("hash") for token in rest[:3]):
        if not any(t.has("work", "pull-request", "issue", "remark", "hash") for t in subject[-2:]):
            return "faint"
        if len(subject) > 5:
            return "loose"
    if not own and (clause.mood == "reason" or (subject and setting.topic == "background")):
        return "faint"
    if (
        setting.hearsay
        or clause.has("already", "earlier", "by", "delegate")
        or any(t.has("you") for t in subject)
    ):
        return "loose"
    certain = {
        "install": own
        or (not subject and any(t.has("dependencies") for t in rest[:4]))
        or (any(t.has("mention") for t in rest[:2]) and not subject),
        "init": any(t.has("repository") for t in rest),
        "issue": (
            verb.has("open", "create") and (own or not subject or clause.has("have", "formerly"))
        )
        or (
            (not verb.has("close") or verb.text.lower() == "closed")
            and any(_NUMBERED.search(t.text) for t in rest[:3])
        ),
        "comment": (verb.has("post") and clause.has(*_TRACKED, "reference"))
        or (verb.has("keep") and clause.has("pull-request", "issue", "reference")),
        "tag": any(t.has("hash", "commits") or _VERSION.fullmatch(t.text) for t in rest),
        "merge": any(t.has("trunk", "branch") for t in rest) and not verb.has("rebase"),
        "publish": any(t.has("registry") or _VERSION.fullmatch(t.text) for t in rest),
        "deploy": own or not subject or any(t.has("registry") for t in rest),
        "pull-request": own
        or not subject
        or (verb.has("open", "standing", "create") and not clause.has("all")),
    }
    if certain.get(kind, True):
        return "firm"
    return "loose" if kind in ("pull-request", "install") else "faint"


def _names(tokens: Sequence[Token], index: int, kind: str) -> tuple[str, ...]:
    """Branches after "to" or "on", tags after "as", packages right after the verb."""
    names = []
    governor = tokens[index]
    for token in tokens[index + 1 :]:
        if token.has("preposition"):
            governor = token
        elif token.has("code", "trunk") and not token.aside and not token.has("command"):
            wanted = {"commit": ("to", "on"), "push": ("to",), "tag": ("as", "tag")}
            if governor.has(*wanted.get(kind, ("install", "create"))) and " " not in token.text:
                names.append(token.text)
    return tuple(names)


def _numbers(tokens: Sequence[Token], kind: str) -> tuple[str, ...]:
    if kind not in ("pull-request", "issue", "comment"):
        return ()
    found = []
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.has("reference", "url", "code") and (number := _NUMBERED.search(token.text)):
            found.append(number[1] or number[2])
        elif _TICKET.fullmatch(token.text) or (
            token.has("code") and before and before.has(*_TRACKED) and " " not in token.text
        ):
            found.append(token.text)
    return tuple(found)


def _count(tokens: Sequence[Token]) -> int | None:
    for index, token in enumerate(tokens):
        if token.has("number") and any(t.has("commits") for t in tokens[index + 1 : index + 3]):
            return int(token.value)
    return None


def _cited(clause: Clause, setting: Setting, claimed: set[str]) -> Iterator[ActionStatement]:
    """A commit that is only named: "commit `3f9c2ab`", or a hash that heads a bullet."""
    tokens = clause.tokens
    for index, token in enumerate(tokens):
        if not token.has("hash") or token.text in claimed:
            continue
        called = any(t.has("commits") for t in (*tokens[max(index - 4, 0) : index], *setting.lead))
        heads = (
            clause.joint == "start"
            and token in body(tokens)[:1]
            and (setting.listed or len(tokens) == 1)
        )
        # Other things have such names too: checksums, ids, made-up examples.
        called &= not _EXAMPLE.match(token.text) or token.text.isdigit()
        if called or heads or (len(token.text) in _HASH_LENGTHS and not _EXAMPLE.match(token.text)):
            start = next((t for t in tokens[max(index - 4, 0) : index] if t.has("commits")), token)
            yield ActionStatement(
                text="",
                span=(start.start, token.end),
                strength="firm",
                kind="commit",
                verb="cite" if called or heads else "name",
                hashes=(token.text,),
            )
    for token in tokens if not claimed else ():
        number = _NUMBERED.search(token.text) if token.has("url", "reference", "code") else None
        bare = token.has("code", "unknown") and _ID.fullmatch(token.text)
        bare = bare and (setting.listed or clause.has("past", "be"))
        if number or bare or _TICKET.fullmatch(token.text):
            value = number[1] or number[2] if number else token.text
            span = span_of(body(tokens) or tokens)
            yield ActionStatement(
                text="", span=span, strength="faint", kind="issue", verb="name", numbers=(value,)
            )
    if not claimed and (count := _count(tokens)) and not clause.has("measure", "look"):
        words = body(tokens)
        did = (
            bool(words)
            and words[0].has("self", "past")
            and clause.has("change")
            and clause.has("to", "as", "in")
        )
        strength: Strength = "firm" if did else "faint"
        yield ActionStatement(
            text="", span=span_of(tokens), strength=strength, kind="commit", count=count
        )
