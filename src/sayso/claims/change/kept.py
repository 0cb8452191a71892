"""Statements that files were left alone, or that nothing but the named ones changed."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Literal

from msgspec.structs import replace

from sayso.claims.clauses import Clause, body, span_of
from sayso.claims.setting import Setting
from sayso.claims.tags import any_has, any_past, has_pair, index_of, texts_of, without
from sayso.claims.tokens import Token
from sayso.claims.verbs import is_aimed_at
from sayso.model.claims import ChangeStatement

# Words that may stand in such a clause without narrowing it to a part or a behaviour of the file.
_IDLE = (
    "self", "be", "have", "filler", "punctuation", "and", "but", "or", "because", "determiner",
    "negation", "need", "keep", "unchanged", "touch", "changes", "file", "path", "ever", "only",
    "in", "to", "pronoun", "modal", "all", "weak", "past-only", "from", "by", "involving",
)  # fmt: skip


def read_kept(clause: Clause, setting: Setting, message: str) -> Iterator[ChangeStatement]:
    tokens = body(clause.tokens)
    verb = _verb(tokens) or ("keep" if setting.untouched and any_has(tokens[:1], "path") else None)
    # "Kept a.py" may only mean that it was not deleted.
    only_kept = not verb and has_pair(tokens[:2], "keep", "path") and tokens[0].has("past")
    if only_kept:
        verb = "keep"
    if not verb:
        return
    # Only what follows "without changing" is said to be unchanged.
    tokens = tokens[index_of(tokens, "without") or 0 :]
    span, paths = span_of(tokens), texts_of(tokens, "path")
    group = "" if paths else _group(tokens)
    rest = without(_less_reason(tokens) if paths else tokens, *_IDLE)
    if group:
        rest = without(rest, "tests", "source")
    exact = (
        not (group and clause.has("need"))
        and not rest
        and not setting.hearsay
        and not any(token.aside for token in clause.tokens)
    )
    statement = ChangeStatement(
        text=message[span[0] : span[1]],
        span=span,
        strength="faint" if only_kept else "firm" if exact else "loose",
        own=clause.has("self"),
        verb=verb,
        group=group,
        whole=not rest,
        names=texts_of(rest, "mention"),
        ever=clause.has("ever"),
    )
    if verb == "only":
        if paths:
            yield replace(statement, others=paths)
    elif paths:
        yield from (replace(statement, path=path) for path in paths)
    elif group and exact:
        yield statement
    elif len(setting.paths) == 1 and clause.joint in ("label", "start") and exact:
        yield replace(statement, path=setting.paths[0], inherited=True)
    elif exact and setting.last_path and any_has(clause.main, "pronoun", "file"):
        yield replace(statement, path=setting.last_path, strength="faint")  # "I left it alone"


def _less_reason(tokens: list[Token]) -> list[Token]:
    """A reason after the claim proper, "for this fix", narrows nothing."""
    last = max(i for i, t in enumerate(tokens) if t.has("path", "unchanged", "touch", "changes"))
    return tokens[: last + 1] + list(takewhile(lambda t: not t.has("for"), tokens[last + 1 :]))


def _verb(tokens: Sequence[Token]) -> Literal["keep", "only", ""]:
    for index, token in enumerate(tokens):
        before = tokens[:index]
        if token.has("unchanged"):
            # "My changes in a.py are intact" says that there are some.
            changed = any_past(before, "change") or any_has(before, "changes")
            return "" if changed else "keep"
        if not token.has("touch", "changes"):
            continue
        after = tokens[index + 1 :]
        if any_has(before, "negation") or any_has(after[:2], "negation"):
            denial = index_of(before, "negation") or 0
            # "Fixed a.py without changing b.py" is a claim of change first.
            acted = any_past(before[: max(denial - 1, 0)], "change")
            return "" if acted or is_aimed_at(tokens, denial) else "keep"
        if token.has("past") and any(t.text.lower() == "only" for t in (*before, *after[:1])):
            return "only"
    return ""


def _group(tokens: Sequence[Token]) -> Literal["", "tests", "code", "files"]:
    if any_has(tokens, "tests"):
        return "tests"
    if any_has(tokens, "source"):
        return "code"
    some = has_pair(tokens, "file", "self")  # "files I didn't touch"
    return "files" if any(token.text.lower() == "files" for token in tokens) and not some else ""
