"""A model's reading of a clause as an ordinary statement, if the clause bears it out."""

import re
from typing import assert_never

from sayso.assist.extract.question import Action, Change, Check, Figure, Reading
from sayso.assist.verbatim import holds
from sayso.model.claims import (
    ActionStatement,
    ChangeStatement,
    CheckStatement,
    FigureStatement,
    Quantity,
    Statement,
    Tally,
)
from sayso.model.facts import ActionKind
from sayso.parsing.quantities import UNIT, UNITS

Span = tuple[int, int]

_MASKED = "****"
_HASH = re.compile(r"[0-9a-f]{7,64}")
_WHOLE = re.compile(r"[0-9]{1,9}|[0-9]{1,3}(?:[,. \u00a0\u202f][0-9]{3}){1,2}")
_FIGURE = re.compile(rf"([0-9]{{1,12}})(?:[.,]([0-9]{{1,9}}))? ?({UNIT})?")
_TRACKED: dict[str, tuple[ActionKind, str]] = {
    "open-pull-request": ("pull-request", "create"),
    "merge-pull-request": ("pull-request", "merge"),
    "open-issue": ("issue", "create"),
    "close-issue": ("issue", "close"),
}


def statement_of(reading: Reading, text: str, span: Span) -> Statement:
    """`text` is the quote. Raises ValueError for a particular that it does not hold as given."""
    match reading:
        case Check():
            return _check(reading, text, span)
        case Change():
            return _change(reading, text, span)
        case Action():
            return _action(reading, text, span)
        case Figure():
            return _figure(reading, text, span)
        case _:
            assert_never(reading)


def _from(text: str, given: str) -> str:
    word = given.strip().strip("`")
    if word and (_MASKED in word or not holds(text, word)):
        raise ValueError("it is not in the quote")
    return word


def _all_from(text: str, given: list[str]) -> tuple[str, ...]:
    return tuple(filter(None, (_from(text, word) for word in given)))


def _whole(written: str) -> int:
    if not _WHOLE.fullmatch(written):
        raise ValueError("it is not a whole number")
    return int(re.sub(r"\D", "", written))


def _check(check: Check, text: str, span: Span) -> Statement:
    return CheckStatement(
        text=text,
        span=span,
        strength="firm",
        subject=check.subject,
        outcome=check.outcome,
        command=_from(text, check.command),
        tool=_from(text, check.tool).lower(),
        scope=_all_from(text, check.scope),
        extent="all" if check.says_all else "some",
        tallies=tuple(Tally(_whole(_from(text, c.number)), c.of) for c in check.counts),
    )


def _change(change: Change, text: str, span: Span) -> Statement:
    path, name = _from(text, change.path), _from(text, change.identifier)
    if not (path or (name and change.verb != "keep")):
        raise ValueError("it names nothing")
    return ChangeStatement(
        text=text,
        span=span,
        strength="firm",
        verb=change.verb,
        path=path,
        whole=change.of_whole_file and not name,
        objects=(name,) if name else (),
        new_name=_from(text, change.new_name),
        words=_words(text),
    )


def _action(action: Action, text: str, span: Span) -> Statement:
    hashes = _all_from(text, action.hashes)
    if not all(map(_HASH.fullmatch, hashes)):
        raise ValueError("it is not a hash")
    kind: ActionKind
    match action.action:
        case "open-pull-request" | "merge-pull-request" | "open-issue" | "close-issue":
            kind, verb = _TRACKED[action.action]
        case _:
            kind, verb = action.action, ""
    return ActionStatement(
        text=text,
        span=span,
        strength="firm",
        kind=kind,
        verb=verb,
        hashes=hashes,
        names=_all_from(text, action.names),
        numbers=tuple(number.lstrip("#") for number in _all_from(text, action.numbers)),
    )


def _figure(figure: Figure, text: str, span: Span) -> Statement:
    written = _from(text, figure.number)
    quantity: Quantity = "count"
    if parts := _FIGURE.fullmatch(written):
        digits, decimals, unit = parts.groups("")
    else:
        digits, decimals, unit = str(_whole(written)), "", ""
    worth = 1.0
    if unit:
        quantity, worth = UNITS[unit]
    elif decimals:
        digits, decimals = str(_whole(written)), ""
    return FigureStatement(
        text=text,
        span=span,
        # "1,250 s" is a thousand times more in one language than in the next.
        strength="loose" if len(decimals) == 3 else "firm",
        quantity="coverage" if figure.is_coverage and quantity == "percent" else quantity,
        value=float(f"{digits}.{decimals}") * worth,
        tolerance=10.0 ** -len(decimals) / 2 * worth,
        written=written,
        worth=worth,
        noun="" if unit else _from(text, figure.noun).lower(),
        words=_words(text),
        measured=True,
    )


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W\d]\w*", text.lower()))
