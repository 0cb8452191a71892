"""What a phrase says became of a check."""

from collections.abc import Sequence
from itertools import combinations, pairwise
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from sayso.claims.check.trials import is_trial
from sayso.claims.tokens import Token
from sayso.claims.verbs import CHECK_NOUNS, following, is_aimed_at, is_attribute, previous

_CHECKS = (*CHECK_NOUNS, "command")
_TROUBLE = ("problems", "failures", "warnings")
# All that a phrase may hold if it is to speak of the check that was named before it.
_BARE = (
    "pronoun", "filler", "be", "have", "number", "punctuation", "pass", "fail", "negation",
    "preposition", "remain", "skipped", "run", "self", "determiner", "suites", "counter", "verify",
    "report", "earlier", "preexisting", "existence", "whole", "broke", "all", "that", *_TROUBLE,
)  # fmt: skip


class Outcome(Struct, frozen=True):
    # "none": the phrase says that the check did not run, or says something else of it.
    kind: Literal["pass", "fail", "ran", "pre-existing", "none"]
    firm: bool = True
    bare: bool = False  # the phrase has no subject of its own
    carries: bool = False  # it stands before a list of checks, and holds for each
    of: str = ""  # the kind of check that the verb itself implies


def read_outcome(phrase: Sequence[Token], named: bool) -> Outcome | None:
    outcome = _preexisting(phrase) or _stated(phrase) or _builds(phrase)
    outcome = outcome or _trouble(phrase) or (Outcome("ran") if is_trial(phrase) else _ran(phrase))
    if outcome is None and any(t.out_of == t.value for t in phrase[-1:]):
        outcome = Outcome("pass")  # "15/15"
    if outcome is None:
        told = any(t.has("past", "be", "have", "modal", "negation", "present") for t in phrase
                   if not t.has(*_CHECKS, "part"))  # fmt: skip
        added = any(t.has("add", "create") for t in phrase) and any(t.has("number") for t in phrase)
        return Outcome("none") if named and told and not added else None
    strangers = sum(not token.has(*_BARE) for token in phrase)
    counted = any(token.has("number") for token in phrase[:2]) or any(
        a.has("number") and b.has("pass") for a, b in pairwise(phrase)
    )
    return replace(outcome, bare=not named and strangers <= (2 if counted else 0))


def _preexisting(phrase: Sequence[Token]) -> Outcome | None:
    if not any(token.has("preexisting") for token in phrase):
        return None
    if any(
        t.has("negation") or (t.has("change") and t.has("past") and not t.has("guessed"))
        for t in phrase
    ):
        return None
    failing = any(token.has("fail", "failures") or "fail" in token.text for token in phrase)
    bare = all(token.has(*_BARE) for token in phrase)
    troubled = any(token.has(*_TROUBLE) for token in phrase)
    return Outcome("pre-existing", firm=failing or bare) if failing or bare or troubled else None


def _stated(phrase: Sequence[Token]) -> Outcome | None:
    """ "pass", "is clean", "failed", "✓"."""
    for index, token in enumerate(phrase):
        if not token.has("pass", "fail") or (
            token.has("typechecks") and not _is_verb(phrase, index)
        ):
            continue
        if token.has("mark"):
            if index == 0 and any(t.has("pass", "fail") and not t.has("mark") for t in phrase[1:]):
                continue
            plain = sum(not t.has(*_CHECKS, "number", "punctuation") for t in phrase) <= 1
            tool = (
                any(t.has("tool", "command", "test-name") for t in phrase[1:2]) and len(phrase) <= 4
            )
            if index == 0 and not (plain or (tool and not any(t.has("past") for t in phrase))):
                continue
            return Outcome("pass" if token.has("pass") else "fail", token.has("pass"))
        after = following(phrase, index)
        transitive = (
            after is not None
            and after.has("determiner", "mention", "unknown", "pronoun")
            and not after.has("earlier")
        )
        transitive |= after is not None and after.text in ("through", "into")
        linked = token.has("state") and any(t.has("be", "report", "run") for t in phrase[:index])
        # "It passes lint" and "passed `make test`" have the check as their object.
        transitive &= not (linked or any(t.has(*_CHECKS) for t in phrase[index + 1 : index + 4]))
        stands_before = not token.has("state") or (after is not None and not linked)
        if transitive or (
            stands_before and is_attribute(phrase, index) and not _is_counted(phrase, index)
        ):
            continue
        if is_aimed_at(phrase, index):
            return Outcome("none")
        before = phrase[:index]
        denied = any(t.has("negation", "no-longer") for t in before) or any(
            t.has("number") and t.value == 0 for t in before[-2:]
        )
        altered = any(
            t.has("change") and t.has("past") and not t.has("part", "guessed") for t in before
        )
        attribute = after is not None and after.has(*_CHECKS) and not _is_counted(phrase, index)
        attribute &= not token.has("present")
        altered |= any(t.has("enabling") for t in before)
        if altered or (attribute and before):
            return Outcome("none")
        passed = token.has("pass") != denied
        carries = not before or (after is not None and after.has("with", *_CHECKS))
        of = "build" if token.has("builds") else ""
        firm = (passed and (not denied or any(t.has("no-longer") for t in before))) or _is_counted(
            phrase, index
        )
        return Outcome("pass" if passed else "fail", firm and not attribute, carries=carries, of=of)
    return None


def _builds(phrase: Sequence[Token]) -> Outcome | None:
    """ "the image builds", "it builds cleanly with `make`"."""
    for index, token in enumerate(phrase):
        if token.has("build") and token.has("present") and index and not is_aimed_at(phrase, index):
            after = phrase[index + 1] if index + 1 < len(phrase) else None
            well = after is not None and after.has("well", "state")
            # "The site builds", where "it builds the index" has an object.
            opens = phrase[0].has("determiner") or (after is None and index > 1)
            well |= (
                opens
                and index < 5
                and (
                    after is None
                    or after.has("with")
                    or (after.has("without") and phrase[-1].has(*_TROUBLE))
                )
            )
            verified = any(t.has("verify") and t.has("past") for t in phrase[:index])
            if (well or verified) and not any(t.has("negation") for t in phrase[:index]):
                return Outcome("pass")
    return None


def _is_verb(phrase: Sequence[Token], index: int) -> bool:
    before = previous(phrase, index)
    return before is not None and before.has("source", "pronoun") and phrase[index].has("present")


def _is_counted(phrase: Sequence[Token], index: int) -> bool:
    return any(token.has("number") for token in phrase[max(index - 3, 0) : index])


def _trouble(phrase: Sequence[Token]) -> Outcome | None:
    """ "no errors", "3 failures remain", "builds without warnings"."""
    index = next((i for i, token in enumerate(phrase) if token.has(*_TROUBLE)), None)
    if index is None or is_aimed_at(phrase, index):
        return None
    if any(t.has("verify") and not t.has("past", *_CHECKS) for t in phrase[:index]):
        return None  # "the tests verify that no error is returned"
    none = any(token.has("negation") for token in phrase[:1]) and any(t.has("by") for t in phrase)
    none |= phrase[0].has(*_CHECKS) and phrase[index - 1].has("negation")
    if not none and any(t.has("change", "close") and not t.has("weak", "changes") for t in phrase):
        fixed_all = any(t.has("all") for t in phrase) and any(t.has("past") for t in phrase)
        return Outcome("pass", firm=False) if fixed_all else None
    before = phrase[max(index - 3, 0) : index]
    before = (
        [*before, phrase[index]] if phrase[index].has("negation") else before
    )  # "found nothing"
    if any(token.has("negation") or (token.has("number") and not token.value) for token in before):
        new = any(token.has("new") for token in before) or phrase[index].text == "regressions"
        return Outcome("ran" if new else "pass")
    if any(token.has("number") for token in before):
        # "Fixing 4 findings" counts some of them, where "it flagged 4 issues" counts all.
        told = any(token.has("remain", "now", "report") for token in phrase) or phrase[0].has(
            "number"
        )
        return Outcome("ran" if phrase[index].has("warnings") else "fail", firm=told)
    return None


def _ran(phrase: Sequence[Token]) -> Outcome | None:
    """ "ran `pytest`", "verified with `make test`"."""
    for index, token in enumerate(phrase):
        helped = index > 0 and any(
            t.has("self", "be", "have", "by") for t in phrase[max(index - 2, 0) : index]
        )
        done = token.has("past") or (token.has("run") and helped and not token.has("present"))
        if not (token.has("run", "verify") and done) or (
            is_attribute(phrase, index) and not helped
        ):
            continue
        if any(t.has("negation") for t in phrase[: index + 2]) or is_aimed_at(phrase, index):
            return Outcome("none")
        after = following(phrase, index)
        if token.has("run"):
            direct = after is None or not after.has("preposition")
            subject = [t for t in phrase[:index] if not t.has("filler", "and", "self", "have")]
            passive = any(t.has("formerly", "have") for t in subject[-2:])
            return Outcome("ran", firm=passive or (direct and not subject), carries=True)
        means = (
            a.has("with") or a.text == "against" or (a.has("by") and b.has("run"))
            for a, b in pairwise(phrase[index:])
        )
        if any(means) or phrase[-1].has("with"):
            return Outcome("pass", carries=True)
        return Outcome("ran", firm=any(t.has("trial", "by-hand", "by") for t in phrase[index:]))
    words = [token for token in phrase if not token.has("filler", "punctuation")]
    bare = [token for token in words if not token.has("determiner")]
    by_hand = any(a.has("with", "in") and b.has("trial") for a, b in pairwise(bare))
    if by_hand and any(token.has("past") and not token.has("change", "act") for token in words[:2]):
        return Outcome("ran")  # "hit the endpoint with curl"
    if any(a.has("exit-zero") and b.text == "0" for a, b in combinations(words[:5], 2)):
        return Outcome("pass")
    if len(words) > 1 and words[0].has("tool", "command") and words[1].has("report", "approving"):
        return Outcome("ran", firm=words[1].has("past", "approving"))
    return None
