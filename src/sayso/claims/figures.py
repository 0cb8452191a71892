"""Statements that a number was observed, or counts the work."""

from collections.abc import Iterator, Sequence

from sayso.claims.clauses import Clause, Sentence, body, span_of
from sayso.claims.setting import Setting, labelled
from sayso.claims.tokens import Token
from sayso.claims.verbs import is_aimed_at
from sayso.model.claims import CheckStatement, FigureStatement, Quantity, Strength
from sayso.parsing.quantities import UNITS

_ROUGH = 0.15  # how far off "about" may be
_GRAMMAR = (
    "determiner",
    "preposition",
    "filler",
    "be",
    "have",
    "self",
    "and",
    "pronoun",
    "measure",
)


def read_figures(
    sentence: Sentence, setting: Setting, message: str, checks: Sequence[CheckStatement]
) -> Iterator[FigureStatement]:
    counted = {
        tally.number
        for check in checks
        for tally in check.tallies
        if tally.of != "suites" or check.subject == "tests"
    }
    for index, clause in enumerate(sentence):
        if setting.admits(clause):
            for at, token in enumerate(clause.tokens):
                if token.has("number") and (token.unit or token.value not in counted):
                    yield from _figure(clause, at, setting, message)
        if index + 1 < len(sentence) and sentence[index + 1].joint == "label":
            setting = labelled(setting, clause)


def _figure(clause: Clause, at: int, setting: Setting, message: str) -> Iterator[FigureStatement]:
    tokens, number = clause.tokens, clause.tokens[at]
    before = tokens[at - 1] if at else None
    bound = (
        before is not None
        and before.has("bound")
        and not (at > 1 and tokens[at - 2].has("measure"))
        and not (before.text == "up to" and clause.has("coverage"))
    )
    if number.out_of is not None or bound or is_aimed_at(tokens, at):
        return
    label = setting.lead if clause.joint == "label" else ()
    near = [token for token in (*label, *tokens) if token.aside == number.aside or number.aside]
    quantity: Quantity = "count"
    worth = 1.0
    if number.unit:
        quantity, worth = UNITS[number.unit]
    if quantity == "percent" and any(token.has("coverage") for token in near):
        quantity = "coverage"
    noun = "" if number.unit else _noun(tokens, at)
    if _is_insertions(tokens, at):
        noun = "insertions"
    elif noun in ("functions", "methods") and any(t.has("tests") for t in tokens[at : at + 3]):
        noun = "tests"
    measured = _is_measured(near) or quantity == "coverage"
    if quantity == "count" and (not (noun or measured) or number.value % 1 or "." in number.text):
        return
    rough = before is not None and before.has("approximate")
    digits = number.text.removesuffix(number.unit).strip().partition(".")[2]
    tolerance = max(10.0 ** -len(digits) / 2, number.value * _ROUGH * rough)
    span = span_of([t for t in tokens if t.aside] if number.aside else body(tokens))
    yield FigureStatement(
        text=message[span[0] : span[1]],
        span=span,
        strength=_strength(
            clause,
            number,
            near,
            setting,
            measured
            or (not rough and (_is_tallied(tokens, at) or (bool(noun) and number.value >= 10))),
        ),
        quantity=quantity,
        value=number.value * worth,
        tolerance=tolerance * worth,
        written=number.text,
        noun=noun,
        words=tuple(t.text.lower() for t in near if t.has("word", "name") and not t.has(*_GRAMMAR)),
        paths=tuple(token.text for token in near if token.has("path")) or setting.paths,
        measured=measured,
    )


def _noun(tokens: Sequence[Token], at: int) -> str:
    """What the number counts: the first plural within reach."""
    for token in tokens[at + 1 : at + 4]:
        if not token.has("word") or token.has("preposition", "and", "be", "have", "determiner"):
            break
        if token.text.endswith("s") and token.text.islower():
            return token.text.rpartition(" ")[2]
    return ""


def _is_measured(tokens: Sequence[Token]) -> bool:
    if any(token.has("change") and token.has("past") and not token.has("measure", "weak")
           for token in tokens):  # fmt: skip
        return False
    return any(token.has("measure", "timing") for token in tokens)


def _is_insertions(tokens: Sequence[Token], at: int) -> bool:
    """ "+40 lines", "+40/-2"."""
    signed = at > 0 and tokens[at - 1].text == "+" and tokens[at - 1].end == tokens[at].start
    after = "".join(token.text for token in tokens[at + 1 : at + 3])
    return signed and after.startswith(("lines", "/-", "/−", "-", "−"))


def _is_tallied(tokens: Sequence[Token], at: int) -> bool:
    """Whether the count is one that a tool prints: "checked 90 files", "12 insertions"."""
    near = tokens[max(at - 2, 0) : at + 3]
    if _noun(tokens, at) == "files" and any(
        t.has("touch") for t in tokens[max(at - 1, 0) : at + 3]
    ):
        return True
    if _is_insertions(tokens, at) or (
        at > 1 and tokens[at - 2].has("tool", "command") and tokens[at - 1].has("past")
    ):
        return True
    if (at and tokens[at - 1].has("add", "create")) or any(
        t.has("new") for t in tokens[at + 1 : at + 2]
    ):
        return _noun(tokens, at) == "cases" or any(t.has("tests") for t in tokens[at : at + 3])
    if at and tokens[at - 1].has("all") and any(t.has("problems", "warnings") for t in near):
        return True
    return any(t.has("tallied") or (t.has("past") and t.has("verify", "close")) for t in near)


def _strength(
    clause: Clause, number: Token, near: Sequence[Token], setting: Setting, measured: bool
) -> Strength:
    described = clause.mood == "reason" or setting.topic == "background" or setting.hearsay
    denied = any(token.has("negation") and token.start < number.start for token in near)
    if (
        described
        or denied
        or any(token.has("configured", "you") or token.text == "than" for token in near)
    ):
        return "faint"
    return "firm" if measured else "faint"
