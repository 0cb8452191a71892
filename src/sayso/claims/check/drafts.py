"""A sentence's checks, gathered phrase by phrase.

Checks that are named wait for an outcome ("lint and tests pass"), and a phrase that names none adds
its outcome and counts to the last ("…, 0 failures").
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from sayso.claims.check.outcomes import Outcome, fails_as_before, read_outcome
from sayso.claims.check.subjects import Subject, read_subject
from sayso.claims.check.tallies import read_tallies
from sayso.claims.clauses import Clause, body, span_of
from sayso.claims.setting import Setting
from sayso.claims.tags import all_have, any_has, any_past, has_pair, index_of, texts_of
from sayso.claims.tokens import Token
from sayso.model.claims import Tally


@dataclass
class Draft:
    subject: Subject
    span: tuple[int, int]
    doubtful: bool
    outcome: Outcome | None = None
    tallies: list[Tally] = field(default_factory=list)
    earlier: bool = False
    own: bool = False
    added: bool = False  # its phrase tells of writing these tests
    complete: bool = False  # "10/10", "no failures"

    @property
    def kind(self) -> str:
        return self.outcome.kind if self.outcome else ""


class Reading:
    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.drafts: list[Draft] = []
        self._open: list[Draft] = []  # what a phrase without a subject speaks of
        self._carried: Outcome | None = None  # "verified with a, b and c"

    def take(self, clause: Clause, setting: Setting) -> None:
        self.setting = setting
        if not setting.admits(clause):
            self._open, self._carried = [], None
            return
        if clause.joint in ("stop", "but"):
            self._open = [draft for draft in self._open if draft.outcome and not draft.earlier]
        if clause.joint != "label":
            self._carried = None
        for phrase in _phrases(clause.tokens):
            self._phrase(phrase, clause)

    def _phrase(self, phrase: list[Token], clause: Clause) -> None:
        subject = None if self._lists_on(phrase) else read_subject(phrase)
        outcome = read_outcome(phrase, subject is not None)
        if self.drafts and any_has(phrase, "likewise"):
            subject, outcome = self._likewise(subject, phrase)
        if outcome and outcome.kind == "none":
            self._open, self._carried = [], None
            return
        tallies = list(read_tallies(phrase))
        if not subject and self._recalls(phrase, outcome, tallies):
            was = Draft(self._open[-1].subject, _span(phrase), doubtful=True, earlier=True)
            was.outcome, was.tallies = Outcome("fail", firm=False), tallies
            self.drafts.append(was)
            return
        if phrase[0].aside and self._open and self._open[-1].subject.kind == "tests":
            tallies = self._bracketed(phrase, tallies)
            subject = None if not tallies and phrase[0].has("number") else subject
        unsure = bool(subject and outcome and _only_holds_command(phrase, subject, outcome))
        if not subject and outcome:
            partial = any(token.out_of not in (None, token.value) for token in phrase)
            unsure = partial and outcome.bare and not self._open
            subject = self._understood(phrase, clause, outcome, tallies)
        if subject and not self._refines(subject, phrase, clause, outcome):
            doubtful = unsure or _is_retold(phrase, clause, self.setting)
            draft = Draft(subject, _span(phrase), doubtful, own=clause.has("self"))
            draft.added = any_past(phrase[:2], "add", "create")
            self.drafts.append(draft)
            # In "added 2 tests, and all 6 tests pass" only the second number is a run's.
            waiting = (d for d in self._open if not (d.outcome or (d.added and tallies)))
            self._open = [*waiting, draft]
            outcome = outcome or (self._carried if not phrase[0].aside or subject.alone else None)
        elif not (subject or (outcome.bare if outcome else tallies) or self._lists_on(phrase)):
            if outcome or (not phrase[0].aside and clause.joint != "label"):
                self._open = [draft for draft in self._open if not draft.outcome and not outcome]
            return
        if self._open:
            self._add(phrase, clause, outcome, tallies)
        elif outcome and len(phrase) == 1:
            self._carried = replace(outcome, carries=True)  # "Passed: a, b and c"

    def _add(
        self, phrase: list[Token], clause: Clause, outcome: Outcome | None, tallies: list[Tally]
    ) -> None:
        """The outcome goes to every open check, and the rest of the phrase to the last."""
        last, (start, end) = self._open[-1], _span(phrase)
        if self.setting.form == "row" and _restates(tallies, last.tallies):
            last.tallies, last.outcome = [], None  # "| tests | 2/3 | 3/3 |" is before and after
        last.tallies += tallies
        last.complete |= _leaves_none(phrase, outcome, tallies)
        last.span = (min(start, last.span[0]), max(end, last.span[1]))
        last.earlier |= _is_earlier(clause.main) or _is_earlier(phrase)
        for draft in self._open:
            draft.outcome = _stronger(draft.outcome, outcome)
        self._carried = outcome if outcome and outcome.carries else None

    def _understood(
        self, phrase: list[Token], clause: Clause, outcome: Outcome, tallies: list[Tally]
    ) -> Subject | None:
        """The check that an outcome is about, where its phrase names none."""
        if self._open and outcome.kind == "pre-existing":  # a claim of its own, beside the outcome
            subject, self._open = self._open[-1].subject, []
            return subject
        if self._open:
            return None
        inherited = self._inherited(body(phrase) or phrase, tallies) if outcome.bare else None
        if not inherited and outcome.kind == "fail" and any_has(phrase, "earlier", "stash"):
            return Subject("tests", sure=False)  # "it failed before the fix"
        of_tests = _tells_of_failures(phrase, outcome) or _opens_a_tally(phrase, clause, outcome)
        return inherited or (Subject("tests") if of_tests else None)

    def _recalls(self, phrase: list[Token], outcome: Outcome | None, tallies: list[Tally]) -> bool:
        """Whether the phrase says how a passing check once stood: "clean, down from 5 errors"."""
        was = any(token.text in ("had", "was", "down from") for token in phrase)
        was |= phrase[0].aside and any_has(phrase, "earlier")
        failed = outcome is not None and outcome.kind in ("fail", "ran")
        failed |= bool(tallies) and any(token.out_of not in (None, token.value) for token in phrase)
        return was and failed and any(draft.kind == "pass" for draft in self._open)

    def _lists_on(self, phrase: Sequence[Token]) -> bool:
        """Whether the phrase is a further place, as in "tests for `a` and `b` pass"."""
        if not self._open or self._open[-1].outcome or not self._open[-1].subject.scope:
            return False
        place = phrase[0].has("mention") and not phrase[0].has("command")
        return place and all_have(phrase[1:], "be", "pass", "filler")

    def _bracketed(self, phrase: Sequence[Token], tallies: list[Tally]) -> list[Tally]:
        """ "Tests pass (42)" gives the count, and "42 pass (40 old, 2 new)" only divides it."""
        if not phrase[0].has("number") or phrase[0].unit:
            return tallies
        if any(tally.of in ("passed", "tests") for tally in self._open[-1].tallies):
            return [tally for tally in tallies if tally.of not in ("passed", "tests")]
        bare = all_have(phrase[1:2], "in") and not phrase[0].value % 1
        return [Tally(int(phrase[0].value), "passed")] * bare + tallies

    def _likewise(
        self, subject: Subject | None, phrase: Sequence[Token]
    ) -> tuple[Subject | None, Outcome | None]:
        """ "…, as does the linter" and "…, as does everything else" repeat the last outcome."""
        last = self.drafts[-1]
        if any_has(phrase, "everywhere") and last.subject.kind == "tests":
            subject = Subject("tests", extent="everywhere")
        return subject, last.outcome and replace(last.outcome, bare=False, of="")

    def _inherited(self, phrase: Sequence[Token], tallies: Sequence[Tally]) -> Subject | None:
        if len(phrase) > 2 and any_has(phrase, "mark"):
            return None  # a tick may approve of anything: "3 + 4 = 7 ✓"
        if subject := read_subject(body(self.setting.lead)[-6:]):
            return subject.generic()
        if any(tally.of == "passed" for tally in tallies):  # "`api`: 3 passing"
            label = body(self.setting.lead)
            return Subject("tests", scope=texts_of(label, "mention") if len(label) == 1 else ())
        # "All green."
        passes = any(token.has("pass") and token.has("present") for token in phrase)
        return Subject("all", extent="all", sure=passes) if phrase[0].has("all") else None

    def _refines(
        self, subject: Subject, phrase: list[Token], clause: Clause, outcome: Outcome | None
    ) -> bool:
        """Whether the phrase says more of the open check: "the type check (`tsc`)"."""
        counts_on = phrase[0].has("number") and outcome is not None and outcome.kind == "fail"
        follows_label = clause.joint == "label" and phrase[0] in clause.tokens[:2]
        if not self._open or not (phrase[0].aside or follows_label or counts_on):
            return False
        last = self._open[-1]
        if phrase[0].aside and subject.scope and last.subject.extent in ("whole", "everywhere"):
            return False  # a part of it, with a count of its own
        if phrase[0].aside and last.subject.kind == "ci" and not (last.outcome or outcome):
            return True  # "CI (build, e2e) is green" names its jobs
        if merged := last.subject.refined_by(subject):
            last.subject = merged
            return True
        if last.subject.kind in ("all", "hooks", "ci") and last.outcome and not outcome:
            self._carried = replace(last.outcome, carries=True)  # "all checks pass (lint, types)"
        elif not last.outcome and not phrase[0].aside:
            self._open = []
        return False


def _phrases(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    phrase: list[Token] = []
    for index, token in enumerate(tokens):
        parts = token.has("and") or token.text in (",", "、", ";", "(", ")", "（", "）")
        if token.text == "and" and index and all_have(tokens[index - 1 : index + 2 : 2], "number"):
            parts = False  # "the 403 and 409 responses"
        if parts and phrase:
            yield phrase
            phrase = []
        elif not parts:
            phrase.append(token)
        if token.has("mark") and len(phrase) > 1:  # "lint ✓ tests ✓"
            yield phrase
            phrase = []
    if phrase:
        yield phrase


def _span(phrase: Sequence[Token]) -> tuple[int, int]:
    return span_of(body(phrase) or phrase)


def _is_retold(phrase: list[Token], clause: Clause, setting: Setting) -> bool:
    """Whether the check is told in passing, as background, or as someone else's."""
    in_passing = clause.mood == "reason" and not clause.has("after")
    background = setting.topic == "background" and setting.listed
    others = setting.hearsay or any_has(phrase[:3] + clause.main[:3], "delegate", "you")
    return in_passing or background or others


def _only_holds_command(phrase: Sequence[Token], subject: Subject, outcome: Outcome) -> bool:
    """Whether a quoted command is just in a phrase that passes, and not its subject or means."""
    at = index_of(phrase, "command")
    if at is None or subject.kind != "trial" or subject.alone or outcome.kind != "pass":
        return False
    governors = [t for t in phrase[:at] if t.has("preposition", "be", "have", "run", "verify")]
    return not all_have(governors[-1:], "with", "in", "from", "run", "verify")


def _restates(new: Sequence[Tally], old: Sequence[Tally]) -> bool:
    return any(tally.of == "passed" for tally in new) and any(t.of == "passed" for t in old)


def _leaves_none(phrase: Sequence[Token], outcome: Outcome | None, tallies: list[Tally]) -> bool:
    """ "10/10", "0 failed", "no failures"."""
    if Tally(0, "failed") in tallies or any(token.out_of == token.value for token in phrase):
        return True
    return outcome is not None and outcome.kind == "pass" and any_has(phrase, "failures")


def _opens_a_tally(phrase: Sequence[Token], clause: Clause, outcome: Outcome) -> bool:
    """ "1 failed, 2 passed" is one run, although its first half could be about anything."""
    opens = outcome.bare and has_pair(phrase, "number", "fail")
    return opens and has_pair(clause.main, "number", "pass")


def _tells_of_failures(phrase: Sequence[Token], outcome: Outcome) -> bool:
    """ "2 failures remain" and "the failures are pre-existing" can only be about tests."""
    if not any_has(phrase, "failures"):
        return fails_as_before(phrase)
    return outcome.kind == "pre-existing" or (outcome.bare and any(read_tallies(phrase)))


def _is_earlier(tokens: Sequence[Token]) -> bool:
    """ "It failed before" tells of an older run; "it passed before committing" does not."""
    last_thing = has_pair(tokens, "preposition", "act")
    return not last_thing and not any_has(tokens, "now") and any_has(tokens, "earlier")


def _stronger(old: Outcome | None, new: Outcome | None) -> Outcome | None:
    """ "40 pass, 2 fail" reports a failure; "ran it and it passed" reports a pass."""
    order = ("ran", "pass", "fail", "pre-existing")
    if old is None or new is None:
        return old or new
    if new.kind == old.kind and new.firm:
        return replace(old, firm=True)
    return new if order.index(new.kind) > order.index(old.kind) else old
