"""Commits, pull requests and tickets that a message names without a verb of its own."""

from collections.abc import Iterator
from itertools import pairwise

from sayso.claims.action.particulars import NUMBERED, TICKET, count_of
from sayso.claims.clauses import Clause, body, from_body, span_of
from sayso.claims.grounding import is_hash
from sayso.claims.setting import Setting
from sayso.claims.tags import all_have, any_has, has_pair, without
from sayso.claims.tokens import Token
from sayso.model.claims import ActionStatement
from sayso.model.lazy import regex

_HASH_LENGTHS = (7, 8, 9, 10, 40)
_EXAMPLE = regex(r"abc|def|a1b2|0123|1234|0000|dead")
_BRANCH = regex(r"[\w.-]+(?:/[\w.-]+)+")
_ID = regex(r"(?=.*\d)(?=.*[A-Za-z])[\w.-]{4,30}|[a-z]{2,4}-[a-z]{3,4}")


def read_cited(clause: Clause, setting: Setting, claimed: set[str]) -> Iterator[ActionStatement]:
    """`claimed` holds the hashes and numbers that a verb of this sentence already speaks of."""
    yield from _commits(clause, setting, claimed)
    yield from _branches(clause, setting, claimed)
    if any(value.isdigit() or not (is_hash(value) or "/" in value) for value in claimed):
        return
    span = span_of(body(clause.tokens) or clause.tokens)
    for value in filter(None, (_tracked(token, clause, setting) for token in clause.tokens)):
        # "#333" and "#336699" may be colours.
        no_colour = value.isdigit() and len(value) in (4, 5) and clause.has("reference")
        verb = "cite" if no_colour or clause.has("pull-request", "issue", "url") else "name"
        yield ActionStatement(
            text="", span=span, strength="faint", kind="issue", verb=verb, numbers=(value,)
        )
    if not claimed and not setting.hearsay and _is_in_one_commit(clause):
        yield ActionStatement(text="", span=span, strength="firm", kind="commit", count=1)
    elif not claimed and (count := count_of(clause.tokens)) and not clause.has("measure", "look"):
        opens = any_has(body(clause.tokens)[:1], "self", "past")
        into = any(has_pair(clause.main, tag, "number") for tag in ("to", "as", "in"))
        made = opens and clause.has("change") and into  # "split it into 3"
        yield ActionStatement(
            text="", span=span, strength="firm" if made else "faint", kind="commit", count=count
        )


def _is_in_one_commit(clause: Clause) -> bool:
    """ "Everything is in a single commit", "it all went in as one commit"."""
    words = body(clause.tokens)
    at = next((i for i, t in enumerate(words) if t.has("be") or t.text == "went"), 0)
    ours = any_has(words[:at], "all") and all_have(words[:at], "work", "determiner", "all")
    rest = without(words[at + 1 :], "filler", "indefinite")
    one = [i for i, token in enumerate(rest[:3]) if token.text in ("one", "single")]
    if not (ours and one and one[0] and all_have(rest[: one[0]], "in", "as")):
        return False
    return clause.mood == "report" and any_has(rest[one[0] + 1 : one[0] + 3], "commits")


def _commits(clause: Clause, setting: Setting, claimed: set[str]) -> Iterator[ActionStatement]:
    tokens = clause.tokens
    for index, token in enumerate(tokens):
        if not token.has("hash") or token.text in claimed:
            continue
        before = tokens[max(index - 4, 0) : index]
        # Other things have such names too: checksums, ids, made-up examples.
        example = _EXAMPLE.match(token.text) is not None
        called = not example and any_has((*before, *setting.lead), "commits", "branch", "trunk")
        first = clause.joint == "start" and token in body(tokens)[:1]
        cited = called or (first and (setting.listed or len(tokens) == 1))
        if cited or (len(token.text) in _HASH_LENGTHS and not example and not token.text.isdigit()):
            first_word = next((t for t in before if t.has("commits")), token)
            yield ActionStatement(
                text="",
                span=span_of((first_word, token)),
                strength="firm",
                kind="commit",
                verb="cite" if cited else "name",
                hashes=(token.text,),
                names=tuple(
                    b.text
                    for a, b in pairwise(tokens[index + 1 : index + 3])
                    if a.has("on") and b.has("code")
                ),
            )


def _branches(clause: Clause, setting: Setting, claimed: set[str]) -> Iterator[ActionStatement]:
    tokens = [token for token in clause.tokens if token.text != ","]
    if clause.mood != "report" or clause.has("negation", "you", "comparison", "formerly"):
        return
    label = setting.lead if clause.joint == "label" and len(setting.lead) == 1 else ()
    tokens = [*label, *from_body(tokens)] if label else tokens
    for pair in pairwise(tokens):
        name = next((t for t in pair if t.has("code") and _BRANCH.fullmatch(t.text)), None)
        any_such = tokens.index(pair[0]) and tokens[tokens.index(pair[0]) - 1].has("indefinite")
        if name and name.text not in claimed and not any_such and any_has(pair, "branch"):
            yield ActionStatement(
                text="", span=span_of(pair), strength="faint", kind="branch", verb="name",
                names=(name.text,),
            )  # fmt: skip


def _tracked(token: Token, clause: Clause, setting: Setting) -> str:
    """The number of a pull request, or what may be a ticket's id."""
    if token.has("url", "reference", "code") and (number := NUMBERED.search(token.text)):
        return number[1] or number[2]
    told = token.has("code", "unknown") and (setting.listed or clause.has("past", "be"))
    return (
        token.text if (told and _ID.fullmatch(token.text)) or TICKET.fullmatch(token.text) else ""
    )
