"""Statements that a number was observed, or counts the work."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from sayso.claims.clauses import Clause, Sentence, body, span_of
from sayso.claims.setting import Setting, with_settings
from sayso.claims.tags import any_has, has_pair, texts_of, without
from sayso.claims.tokens import Token
from sayso.claims.verbs import FUNCTION_WORDS, is_aimed_at
from sayso.model.claims import CheckStatement, FigureStatement, Quantity
from sayso.parsing.quantities import UNITS

_ID = 7  # digits; nobody writes so large a count without separators
_ROUGH = 0.15  # how far off "about" may be
_EXACT_FROM = 10  # a count this large is read off a tool, not made by eye
_PRECISE = 3  # decimals
_ROUND = 50  # lines in multiples of this are an estimate
_TALLIED = ("insertions", "deletions", "ahead", "behind")  # only git gives these


def read_figures(
    sentence: Sentence, setting: Setting, message: str, checks: Sequence[CheckStatement]
) -> Iterator[FigureStatement]:
    taken = {
        tally.number
        for check in checks
        for tally in check.tallies
        if tally.of != "suites" or check.subject == "tests"
    }
    for clause, here in with_settings(sentence, setting):
        for at, token in enumerate(clause.tokens) if here.admits(clause) else ():
            if token.has("number") and (token.unit or token.value not in taken):
                yield from _figure(_with_unit(clause, at), at, here, message)


def _with_unit(clause: Clause, at: int) -> Clause:
    """ "2 seconds, down from 76" and "from 76 to 2 seconds" give their unit once."""
    tokens, number = clause.tokens, clause.tokens[at]
    was = at > 0 and tokens[at - 1].text.endswith(("from", "was"))
    if number.unit or not was:
        return clause
    units = {token.unit for token in tokens if token.unit}
    if len(units) != 1 or _noun(tokens, at):
        return clause
    measured = replace(number, unit=units.pop())
    return replace(clause, tokens=(*tokens[:at], measured, *tokens[at + 1 :]))


def _figure(clause: Clause, at: int, setting: Setting, message: str) -> Iterator[FigureStatement]:
    tokens, number = clause.tokens, clause.tokens[at]
    if (at and tokens[at - 1].has("ordinal")) or (
        number.text.isdigit() and len(number.text) >= _ID
    ):
        return
    factor = any(token.text == "×" for token in tokens[max(at - 1, 0) : at + 2])  # is worked out
    if factor or number.out_of is not None or _is_bound(clause, at) or is_aimed_at(tokens, at):
        return
    label = setting.lead if clause.joint == "label" else ()
    near = [token for token in (*label, *tokens) if number.aside or not token.aside]
    quantity: Quantity = UNITS[number.unit][0] if number.unit else "count"
    worth = UNITS[number.unit][1] if number.unit else 1
    tested = has_pair(near, "tests", "covering")
    if quantity == "percent" and (tested or any_has(near, "coverage")):
        quantity = "coverage"
    noun = "" if number.unit else _noun(tokens, at) or _noun_before(near, number)
    rough = at > 0 and (tokens[at - 1].has("approximate") or tokens[at - 1].text == "–")
    told = quantity == "coverage" or (_is_measured(near) and not _is_rule_of_thumb(number, near))
    # A time or a size that is not set, worked out or guessed can only have been measured.
    implied = (
        not told
        and bool(number.unit)
        and (number.unit != "%" or setting.form != "row")  # worked out from the other cells
        and not (_is_round(number.value) or _is_set_or_guessed(near, at, tokens, rough))
    )
    measured = told or implied
    in_a_cell = setting.form == "row" and len(without(body(tokens), "punctuation")) <= 2
    if quantity == "count" and "." in number.text:
        if not in_a_cell and len(number.text.partition(".")[2]) < _PRECISE:
            return  # it may be a version or a section
        noun, measured, implied = "", False, False  # backed or dropped: it may be worked out
    elif quantity == "count" and not (noun or measured or in_a_cell):
        return
    exact = (
        bool(noun) and not rough and (number.value >= _EXACT_FROM or _is_tallied(tokens, at, noun))
    )
    decimals = len(list(takewhile(str.isdigit, number.text.partition(".")[2])))
    start, end = span_of([t for t in tokens if t.aside] if number.aside else body(tokens))
    yield FigureStatement(
        text=message[start:end],
        span=(start, end),
        strength="firm"
        if (measured or exact) and _is_told(clause, number, near, setting)
        else "faint",
        quantity=quantity,
        value=number.value * worth,
        tolerance=max(10.0**-decimals / 2, number.value * _ROUGH * rough) * worth,
        written=number.text,
        worth=worth,
        noun=noun,
        words=tuple(
            t.text.lower()
            for t in near
            if t.has("word", "name") and not t.has(*FUNCTION_WORDS, "measure")
        ),
        paths=texts_of(near, "path") or setting.paths,
        measured=measured,
        implied=implied,
    )


def _is_bound(clause: Clause, at: int) -> bool:
    """ "Under 2 s" gives no number to look for, but "went up to 80%" does."""
    before = clause.tokens[max(at - 2, 0) : at]
    return any_has(before[-1:], "bound") and not any_has(before[:-1], "measure")


def _noun(tokens: Sequence[Token], at: int) -> str:
    """What the number counts, by the name that tools give it."""
    before, after = tokens[max(at - 1, 0) : at], tokens[at + 1 : at + 4]
    nearest = (*before, *after[:2], *tokens[max(at - 4, 0) : at])
    if apart := next((t for t in nearest if t.has("apart")), None):
        return apart.text.lower()
    signed = any(token.text == "+" and token.end == tokens[at].start for token in before)
    if signed and "".join(t.text for t in after).startswith(("lines", "/-", "/−", "-", "−")):
        return "insertions"
    if any(t.text in ("-", "−") and t.end == tokens[at].start for t in before) and any(
        t.text == "+" for t in tokens[:at]
    ):
        return "deletions"
    plural = _plural(after)
    if plural == "lines" and _are_inserted(tokens, at):
        return "insertions"
    of_tests = plural in ("functions", "methods", "cases") and any_has(after[:2], "tests")
    return "tests" if of_tests else plural


def _are_inserted(tokens: Sequence[Token], at: int) -> bool:
    """ "Added 37 lines" is read off a diff, where "added 50 lines" may be an estimate."""
    lines, before = tokens[at].value, tokens[max(at - 1, 0) : at]
    if lines > _EXACT_FROM and lines % _ROUND:
        return any_has((*before, *tokens[at + 1 : at + 3]), "add")
    return any_has(before, "add") and any_has(tokens[:at], "commits")


def _noun_before(near: Sequence[Token], number: Token) -> str:
    """ "New files (4)", "Phases: 7"."""
    words = without(near, "punctuation")
    if words[-1] is not number or not 1 < len(words) <= 4 or number.text[0].isalpha():
        return ""
    label = [replace(t, text=t.text.lower()) if number.aside else t for t in words[:-1]]
    return _plural(label) if near[near.index(number) - 1].has("punctuation") else ""


def _plural(tokens: Sequence[Token]) -> str:
    for token in tokens:
        if not token.has("word") or token.has("preposition", "and", "be", "have", "determiner"):
            break
        if token.text.endswith("s") and token.text.islower():
            return token.text.rpartition(" ")[2]
    return ""


def _is_measured(tokens: Sequence[Token]) -> bool:
    """ "Dropped to 80 ms" is; "changed the delay to 80 ms" is not."""
    if any_has(tokens, "timing"):
        return True
    # "20 comes to 17" is arithmetic.
    told = any(t.has("measure") and not t.text.startswith("come") for t in tokens)
    return told and not any(map(_sets, tokens))


def _is_rule_of_thumb(number: Token, near: Sequence[Token]) -> bool:
    """ "Setup takes 5 minutes"."""
    observed = any_has(near, "past", "now", "timing", "comparative")
    return number.unit not in ("", "ms") and _is_round(number.value) and not observed


def _is_round(value: float) -> bool:
    """Such as people choose or know by heart: 30 s, 256 MB, 24 hours, 0.5 s."""
    return not value * 2 % 1 and (value <= 10 or not value % 5 or not value % 8)


def _sets(token: Token) -> bool:
    return (
        token.has("change")
        and token.has("past")
        and not token.has("measure", "weak", "guessed", "bringing")
    )


def _is_set_or_guessed(
    near: Sequence[Token], at: int, tokens: Sequence[Token], rough: bool
) -> bool:
    if any_has(near, "comparative") or any_has(tokens[:at][-2:], "by"):
        return False
    worked_out = any(token.text in ("=", "≈", "×") for token in near)
    # A share that is not compared with anything is mostly a rate or a figure of speech.
    share = tokens[at].unit == "%" and not any_has(tokens[at + 1 : at + 2], "of")
    return any(map(_sets, near)) or worked_out or share or (rough and not any_has(near, "now"))


def _is_tallied(tokens: Sequence[Token], at: int, noun: str) -> bool:
    """Whether even a small count is meant exactly: "3 files changed", "5 new tests"."""
    near = tokens[max(at - 2, 0) : at + 3]
    if noun == "files" and any_has(tokens, "touch", "commits", "hash"):
        return True
    if noun in ("tests", "cases"):
        opens = not any_has(tokens[:at], "word")  # "a.test.ts: 9 tests for …"
        return opens or any(t.has("add", "create", "new") or t.text == "+" for t in near)
    return noun in _TALLIED


def _is_told(clause: Clause, number: Token, near: Sequence[Token], setting: Setting) -> bool:
    """Whether the number is reported, and not a setting, a comparison or part of a story."""
    story = clause.mood == "reason" or (setting.topic == "background" and not clause.has("now"))
    story &= not any_has(near, "timing")
    denied = any_has(near[: near.index(number)], "negation")
    other = any(
        token.has("configured", "you", "preexisting", "modal")
        or token.text in ("than", "remaining")
        for token in near
    )
    return not (story or denied or other or setting.hearsay)
