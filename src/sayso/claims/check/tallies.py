"""The counts in a statement about a check: "40 pass, 2 fail", "10/10", "no errors"."""

from collections.abc import Iterator, Sequence

from sayso.claims.tags import any_has, has_pair
from sayso.claims.tokens import Token
from sayso.model.claims import Counted, Tally

_REACH = 4  # words between a number and what it counts


def read_tallies(tokens: Sequence[Token]) -> Iterator[Tally]:
    for index, token in enumerate(tokens):
        for after in tokens[index + 1 : index + 2] if token.has("negation") else ():
            if none_of := after.first(("skipped", "warnings")):
                yield Tally(0, "skipped" if none_of == "skipped" else "warnings")
        # "No errors or warnings", unless it goes on to say where.
        if (
            token.has("negation")
            and len(tokens) == index + 4
            and has_pair(tokens[-2:], "or", "warnings")
        ):
            yield Tally(0, "warnings")
        if not token.has("number") or token.unit or token.value % 1:
            continue
        before = tokens[index - 1] if index else None
        near = tokens[max(index - 2, 0) : index]
        vague = any_has(near[-1:], "approximate", "bound", "ordinal")
        # After a command the arrow leads to its result, and elsewhere to a new value.
        value = any_has(near[1:], "arrow") and not near[0].has("command")
        value |= any_has(near, "arrow") and any_has(tokens[index + 1 : index + 2], "new")
        if (vague or value) and not token.out_of:
            continue
        if token.out_of is not None:
            if token.value <= token.out_of:
                failed = any_has(tokens[index + 1 : index + 3], "fail")
                yield Tally(int(token.value), "failed" if failed else "passed")
        elif before is not None and before.has("change") and before.has("gerund"):
            continue  # "after fixing 4 findings"
        elif counted := _counted(tokens[index + 1 : index + 2 + _REACH], before):
            yield Tally(int(token.value), counted)


def _counted(after: Sequence[Token], before: Token | None) -> Counted | None:
    noun: Counted | None = None
    for index, token in enumerate(after):
        if token.has("fail", "failures"):
            return "failed" if noun != "suites" else None
        if token.has("skipped"):
            return "skipped"
        if token.has("warnings"):
            return "warnings"
        if token.has("problems"):
            return "errors"
        if token.has("repeated"):
            return None
        if token.has("pass") and any(map(_is_other_plural, after[index + 1 : index + 2])):
            return None  # "300 passing examples"
        if token.has("pass") and noun != "suites":
            return "passed"
        if token.has("suites"):
            noun = "suites"
        elif token.has("tests", "checks"):
            noun = noun or "tests"
        elif token.has("number", "preposition", "punctuation", "and"):
            break
        elif noun is None and token.has("unknown") and _is_other_plural(token):
            return None  # "12 assertions", "3 scenarios"
    if noun is None and before is not None and before.has("pass") and not after:
        return "passed"
    return noun


def _is_other_plural(token: Token) -> bool:
    ours = token.has("tests", "checks", "suites", "be", "have", "preposition", "filler", "and")
    return not ours and token.text.endswith("s") and token.text.islower()
