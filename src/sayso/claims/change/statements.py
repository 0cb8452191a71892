"""One statement for each file that a clause's change is said of."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from sayso.claims.change.roles import Role
from sayso.claims.clauses import body, from_body, span_of
from sayso.claims.setting import Setting
from sayso.claims.tags import any_has, any_past, has_pair, texts_of
from sayso.claims.tokens import Token
from sayso.claims.verbs import FUNCTION_WORDS
from sayso.model.claims import ChangeStatement, ChangeVerb, Strength


class Reading(Struct, frozen=True):
    """What a clause was taken to say. `roles` is by the index of the token."""

    verb: ChangeVerb
    roles: Mapping[int, Role]
    strength: Strength
    own: bool = False


def statements_of(
    tokens: Sequence[Token], reading: Reading, setting: Setting, message: str
) -> Iterator[ChangeStatement]:
    def having(*roles: Role, path: bool) -> list[Token]:
        named = (tokens[i] for i in sorted(reading.roles) if reading.roles[i] in roles)
        return [token for token in named if token.has("path") == path]

    things, places, pointed = (having(role, path=True) for role in ("object", "place", "other"))
    objects, names = having("object", path=False), having("other", "place", path=False)
    if things and places and reading.verb in ("add", "remove"):  # "added a.log to .gitignore"
        objects, things = objects + things, []
    results = having("result", path=False) + having("result", path=True)
    if reading.verb == "move" and not things:  # "moved the constant into a.py" changes a.py
        places = places + [token for token in results if token.has("path") and "." in token.text]
    targets = things + places
    if targets and reading.verb != "update":  # later paths are what was put there
        names, pointed = names + pointed, []
    # Outside backticks, "GitHub" is spelt like code and need not be.
    names = [
        token
        for token in names
        if reading.strength != "firm"
        or not token.has("name")
        or not token.text.isalpha()
        or token.text[0].islower()
    ]
    whole = _whole(tokens, reading, setting, message)
    whole = replace(
        whole,
        objects=tuple(token.text for token in objects),
        names=tuple(token.text for token in names),
        new_name=results[0].text if results else _replacement(tokens, reading),
    )
    if not targets:
        # Under a file's heading, another path may be just text that the edit wrote.
        texts = texts_of(pointed, "path") if len(setting.paths) == 1 else ()
        told = replace(whole, names=whole.names + texts)
        yield from _without_path(told, tokens, setting, bool(pointed))
    for token in targets + pointed:
        start, end = token.start, token.end
        if token is (targets + pointed)[0] and (targets or not (objects or names)):
            start, end = min(whole.span[0], start), end if len(targets) > 1 else whole.span[1]
        one = replace(whole, text=message[start:end], span=(start, end), path=token.text)
        if token in pointed:
            yield replace(one, strength="faint", verb="update", objects=())
        elif reading.strength == "faint" and _is_called_new(token, tokens):
            yield replace(one, strength="firm", verb="create", whole=True, objects=())
        else:
            yield replace(one, whole=token in things, objects=whole.objects * (token in places))


def _replacement(tokens: Sequence[Token], reading: Reading) -> str:
    """The second piece of code in "changed `a` to `b`" and "`a` → `b`"."""
    triples = zip(tokens, tokens[1:], tokens[2:], strict=False)
    for old, turn, new in triples if reading.verb == "update" else ():
        replaced = turn.has("arrow") or (turn.has("to") and any_past(tokens, "touch"))
        if replaced and old.has("code") and new.has("code") and not turn.aside:
            return new.text
    return ""


def _whole(
    tokens: Sequence[Token], reading: Reading, setting: Setting, message: str
) -> ChangeStatement:
    words = body(tokens) or tokens
    start, end = span_of(from_body(tokens))
    return ChangeStatement(
        text=message[start:end],
        span=(start, end),
        strength=reading.strength,
        own=reading.own,
        verb=reading.verb,
        direct=not setting.listed
        and not setting.topic
        and any(t.has("past") for t in words[:2] if t is words[0] or words[0].has("filler")),
        one_of_several=any_has(tokens, "surplus", "pointer"),
        words=tuple(t.text.lower() for t in tokens if t.has("word") and not t.has(*FUNCTION_WORDS)),
    )


def _without_path(
    said: ChangeStatement, tokens: Sequence[Token], setting: Setting, points: bool
) -> Iterator[ChangeStatement]:
    counts_files = has_pair(tokens[:3], "number", "file")
    if counts_files and not (said.objects or said.names):
        return  # "2 files changed" is a figure
    if len(setting.paths) == 1:
        told = setting.listed or setting.labelled or said.own or body(tokens)[0].has("past")
        strength = said.strength if told or said.strength == "faint" else "loose"
        yield replace(
            said, path=setting.paths[0], inherited=not setting.labelled, strength=strength
        )
    elif said.objects or said.names or said.new_name or _is_of_label(said, tokens, setting):
        yield said
    elif not points and not any_has(tokens[:5], "issue", "pull-request", "commits", "branch"):
        if said.strength == "firm" and (said.own or body(tokens)[0].has("past")):
            yield said
        elif any_past(tokens, "touch", "add", "create"):
            yield replace(said, strength="faint")  # "Roadmap updated"


def _is_called_new(path: Token, tokens: Sequence[Token]) -> bool:
    at = tokens.index(path)
    return (
        at > 1
        and tokens[at - 1].has("new")
        and tokens[at - 2].has("indefinite")
        and "/" in path.text
    )


def _is_of_label(said: ChangeStatement, tokens: Sequence[Token], setting: Setting) -> bool:
    """ "`retry`: new helper"."""
    named = len(body(setting.lead)) == 1 and body(setting.lead)[0].has("code")
    return named and said.verb == "add" and tokens[0].has("punctuation")
