"""What a phrase says became of a check."""

from collections.abc import Sequence
from itertools import combinations, pairwise
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from sayso.claims.check.trials import is_trial
from sayso.claims.tags import all_have, any_has, any_past, has_pair, index_of, without
from sayso.claims.tokens import Token
from sayso.claims.verbs import CHECK_NOUNS, following, is_aimed_at, is_attribute, previous

_CHECKS = (*CHECK_NOUNS, "command")
_TROUBLE = ("problems", "failures", "warnings")
_LONGEST_SUBJECT = 5  # in words
# All that a phrase may hold if it is to speak of the check that was named before it.
_BARE = (
    "pronoun", "filler", "be", "have", "number", "punctuation", "pass", "fail", "negation",
    "preposition", "remain", "skipped", "run", "self", "determiner", "suites", "verify",
    "report", "earlier", "preexisting", "existence", "whole", "all", "that", "or", *_TROUBLE,
)  # fmt: skip


class Outcome(Struct, frozen=True):
    # "none": the phrase says that the check did not run, or says something else of it.
    kind: Literal["pass", "fail", "ran", "pre-existing", "none"]
    firm: bool = True
    bare: bool = False  # the phrase has no subject of its own
    carries: bool = False  # it stands before a list of checks, and holds for each
    of: str = ""  # the kind of check that the verb itself implies


def read_outcome(phrase: Sequence[Token], named: bool) -> Outcome | None:
    outcome = (
        _preexisting(phrase)
        or _stated(phrase)
        or _builds(phrase)
        or _trouble(phrase)
        or _ran(phrase)
        or _by_its_result(phrase)
    )
    if outcome is None:
        words = without(phrase, *_CHECKS, "part")
        told = any_has(words, "past", "be", "have", "modal", "negation", "present")
        added = any_has(phrase, "add", "create") and any_has(phrase, "number")
        return Outcome("none") if named and told and not added else None
    strangers = len(without(phrase, *_BARE))
    counted = any_has(phrase[:2], "number") or has_pair(phrase, "number", "pass")
    return replace(outcome, bare=not named and strangers <= (2 if counted else 0))


def _preexisting(phrase: Sequence[Token]) -> Outcome | None:
    if fails_as_before(phrase):
        return Outcome("pre-existing", firm=any_has(phrase, "tried"))
    if not any_has(phrase, "preexisting"):
        return None
    if any_has(phrase, "negation") or any_past(without(phrase, "guessed"), "change"):
        return None
    failing = any(token.has("fail", "failures") or "fail" in token.text for token in phrase)
    bare = all_have(phrase, *_BARE)
    troubled = any_has(phrase, *_TROUBLE)
    return Outcome("pre-existing", firm=failing or bare) if failing or bare or troubled else None


def fails_as_before(phrase: Sequence[Token]) -> bool:
    """ "It fails the same way with my changes stashed"."""
    told = all(any_has(phrase, tag) for tag in ("baseline", "fail", "too"))
    return told and not any_has(phrase, "negation", "modal")


def _stated(phrase: Sequence[Token]) -> Outcome | None:
    """ "pass", "is clean", "failed", "✓"."""
    for index, token in enumerate(phrase):
        if not token.has("pass", "fail"):
            continue
        if not token.has("mark"):
            if _is_verdict(phrase, index):
                return _verdict(phrase, index)
        elif index or _ticks_off_a_check(phrase):
            return Outcome("pass" if token.has("pass") else "fail", token.has("pass"))
    return None


def _ticks_off_a_check(phrase: Sequence[Token]) -> bool:
    """Whether an opening mark gives the outcome, as in "✓ lint", and is not just a bullet."""
    if any_has(without(phrase, "mark"), "pass", "fail"):
        return False
    return len(without(phrase, *_CHECKS, "test-name", "number", "punctuation")) <= 1


def _is_verdict(phrase: Sequence[Token], index: int) -> bool:
    """Whether the word is meant of a check, unlike "pass the flag" and "a clean design"."""
    token, after = phrase[index], following(phrase, index)
    if token.has("typechecks") and not _is_verb(phrase, index):
        return False
    if token.has("state") and (after is None or any_has(phrase[:index], "be", "report", "run")):
        return True
    # "It passes lint" and "passed `make test`" have the check as their object.
    if after and _opens_object(after) and not any_has(phrase[index + 1 : index + 4], *_CHECKS):
        return False
    return not is_attribute(phrase, index) or _is_counted(phrase, index)


def _opens_object(token: Token) -> bool:
    noun = token.has("determiner", "mention", "unknown", "pronoun")
    return noun or token.text in ("through", "into")


def _verdict(phrase: Sequence[Token], index: int) -> Outcome:
    token, before, after = phrase[index], phrase[:index], following(phrase, index)
    counted = _is_counted(phrase, index)
    # "Fixed the failing test" and "makes the tests pass" tell of an edit.
    verbs = before if any_has(before, "self") else [*before[:1], *without(before[1:], "base")]
    altered = any_past(without(verbs, "part", "guessed"), "change") or any_has(before, "enabling")
    attribute = after is not None and after.has(*_CHECKS) and not (counted or token.has("present"))
    if is_aimed_at(phrase, index) or altered or (attribute and before):
        return Outcome("none")
    denied = any_has(before, "negation", "no-longer") or any(map(_is_zero, before[-2:]))
    passed = token.has("pass") != denied
    firm = counted or (passed and (not denied or any_has(before, "no-longer")))
    return Outcome(
        "pass" if passed else "fail",
        firm=firm and not attribute,
        carries=not before or (after is not None and after.has("with", *_CHECKS)),
        of="build" if token.has("builds") else "",
    )


def _is_zero(token: Token) -> bool:
    return token.has("number") and token.value == 0


def _builds(phrase: Sequence[Token]) -> Outcome | None:
    """ "the image builds", "it builds cleanly with `make`"."""
    for index, token in enumerate(phrase):
        if not (index and token.has("build") and token.has("present")):
            continue
        unreal = any_has(phrase[:index], "negation") or is_aimed_at(phrase, index)
        if _has_no_object(phrase, index) and not unreal:
            return Outcome("pass")
    return None


def _has_no_object(phrase: Sequence[Token], index: int) -> bool:
    """ "The site builds", unlike "it builds the index"."""
    early = index < _LONGEST_SUBJECT
    if index == len(phrase) - 1:
        return early and (index > 1 or phrase[0].has("determiner"))
    after = phrase[index + 1]
    return after.has("well", "state") or (
        early and after.has("with") and phrase[0].has("determiner")
    )


def _is_verb(phrase: Sequence[Token], index: int) -> bool:
    before = previous(phrase, index)
    return before is not None and before.has("source", "pronoun") and phrase[index].has("present")


def _is_counted(phrase: Sequence[Token], index: int) -> bool:
    return any_has(phrase[max(index - 3, 0) : index], "number")


def _trouble(phrase: Sequence[Token]) -> Outcome | None:
    """ "no errors", "3 failures remain", "builds without warnings"."""
    index = index_of(phrase, *_TROUBLE)
    if index is None or is_aimed_at(phrase, index):
        return None
    if any_has(without(phrase[:index], "past", *_CHECKS), "verify"):
        return None  # "the tests verify that no error is returned"
    if any_has(without(phrase, "weak", "changes"), "change", "close") and not _denies(
        phrase, index
    ):
        fixed_all = any_has(phrase, "all") and any_has(phrase, "past")
        return Outcome("pass", firm=False) if fixed_all else None
    before = phrase[max(index - 3, 0) : index]
    if phrase[index].has("negation") and any(token.text in ("do", "does") for token in before[-1:]):
        return None  # "it does nothing"
    if any_has((*before, phrase[index]), "negation") or any(map(_is_zero, before)):
        new = any_has(before, "new") or phrase[index].text == "regressions"
        return Outcome("ran" if new else "pass")
    if any_has(before, "number"):
        # "Fixing 4 findings" counts some of them, where "it flagged 4 issues" counts all.
        told = any_has(phrase, "remain", "now", "report") or phrase[0].has("number")
        told &= phrase[index].has("failures") or not any_has(phrase, "tests", "format")
        return Outcome("ran" if phrase[index].has("warnings") else "fail", firm=told)
    return None


def _denies(phrase: Sequence[Token], index: int) -> bool:
    """ "No errors introduced by it" and "lint raised no issues" hold a verb of change by chance."""
    passive = phrase[0].has("negation") and any_has(phrase, "by")
    none = any_has(phrase[index - 1 : index + 1], "negation")
    return passive or (any_has(without(phrase, "determiner")[:1], *_CHECKS) and none)


def _ran(phrase: Sequence[Token]) -> Outcome | None:
    """ "ran `pytest`", "verified with `make test`"."""
    if is_trial(phrase):
        return Outcome("ran")
    for index, token in enumerate(phrase):
        if not (token.has("run", "verify") and _is_done(phrase, index)):
            continue
        if any_has(phrase[: index + 2], "negation") or is_aimed_at(phrase, index):
            return Outcome("none")
        after = following(phrase, index)
        if token.has("run"):
            direct = after is None or not after.has("preposition")
            subject = without(phrase[:index], "filler", "and", "self", "have")
            passive = any_has(subject[-2:], "formerly", "have")
            return Outcome("ran", firm=passive or (direct and not subject), carries=True)
        means = any(token.has("with") or token.text == "against" for token in phrase[index:])
        if means or has_pair(phrase[index:], "by", "run"):
            return Outcome("pass", carries=True)
        return Outcome("ran", firm=any_has(phrase[index:], "trial", "by-hand", "by"))
    return None


def _is_done(phrase: Sequence[Token], index: int) -> bool:
    """ "Ran", "was run" and "by running", unlike "runs" and "the tested code"."""
    verb = phrase[index]
    if any_has(phrase[max(index - 2, 0) : index], "self", "be", "have", "by"):
        return verb.has("past") or (verb.has("run") and not verb.has("present"))
    return verb.has("past") and not is_attribute(phrase, index)


def _by_its_result(phrase: Sequence[Token]) -> Outcome | None:
    """ "hit it with curl", "exits 0", "`mypy` agrees", "15/15"."""
    words = without(phrase, "filler", "punctuation")
    bare = without(words, "determiner")
    denied = any_has(words[:3], "negation")
    by_hand = any(a.has("with", "in") and b.has("trial") for a, b in pairwise(bare))
    if by_hand and any_has(without(words[:2], "change", "act"), "past") and not denied:
        return Outcome("ran")
    if any(a.has("exit-zero") and b.text == "0" for a, b in combinations(words[:5], 2)):
        return Outcome("pass")
    if has_pair(phrase[:2], "command", "run") and any_has(phrase[2:3], "well", "state"):
        return Outcome("pass")
    if len(words) > 1 and words[0].has("tool", "command") and words[1].has("report", "approving"):
        nothing = any(token.has("negation") or _is_zero(token) for token in words[2:3])
        # "`npm audit` reports 0 vulnerabilities"
        found = (words[1].has("finding") or words[0].has("tool")) and nothing
        return Outcome("ran", firm=found or words[1].has("past", "approving"))
    return Outcome("pass") if phrase[-1].out_of == phrase[-1].value else None
