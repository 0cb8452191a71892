"""Statements that tests, a build, a linter or a type checker ran, passed or failed.

A sentence is read phrase by phrase. Checks that are named wait for an outcome ("lint and tests
pass"), and a phrase that names none adds its outcome and counts to the last ("…, 0 failures").
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, Literal, cast

from msgspec.structs import replace

from sayso.claims.check.outcomes import Outcome, read_outcome
from sayso.claims.check.subjects import Subject, read_subject
from sayso.claims.check.tallies import read_tallies
from sayso.claims.clauses import Clause, Sentence, body, span_of
from sayso.claims.setting import Setting, labelled
from sayso.claims.tokens import Token
from sayso.model.claims import CheckStatement, Strength, Tally


@dataclass
class _Draft:
    subject: Subject
    span: tuple[int, int]
    doubtful: bool
    outcome: Outcome | None = None
    tallies: list[Tally] = field(default_factory=list)
    earlier: bool = False
    own: bool = False
    complete: bool = False  # "10/10", "no failures"


def read_checks(sentence: Sentence, setting: Setting, message: str) -> Iterator[CheckStatement]:
    reading = _Reading(setting)
    for index, clause in enumerate(sentence):
        reading.take(clause)
        if index + 1 < len(sentence) and sentence[index + 1].joint == "label":
            reading.setting = labelled(reading.setting, clause)
    # "Lint is clean (3 pre-existing notes)" owns up to whatever the run shows.
    admits = any(d.outcome and d.outcome.kind in ("fail", "pre-existing") for d in reading.drafts)
    admits |= any(token.has("preexisting") for clause in sentence for token in clause.tokens)
    # "Clean (one error, since fixed)" counts what is over.
    mended = any(t.has("mend", "close") for clause in sentence for t in clause.tokens)
    for draft in reading.drafts:
        draft.doubtful |= (
            mended and any(t.of == "errors" for t in draft.tallies) and not draft.earlier
        )
        draft.doubtful |= admits and draft.outcome is not None and draft.outcome.kind == "pass"
        if outcome := draft.outcome or _implied(draft, reading.setting):
            yield _statement(draft, outcome, reading.setting, message)


class _Reading:
    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.drafts: list[_Draft] = []
        self._open: list[_Draft] = []  # what a phrase without a subject speaks of
        self._carried: Outcome | None = None  # "verified with a, b and c"

    def take(self, clause: Clause) -> None:
        if not self.setting.admits(clause):
            self._open, self._carried = [], None
            return
        if clause.joint in ("stop", "but"):
            self._open = [draft for draft in self._open if draft.outcome and not draft.earlier]
        if clause.joint != "label":
            self._carried = None
        for phrase in _phrases(clause.tokens):
            self._phrase(phrase, clause)

    def _phrase(self, phrase: list[Token], clause: Clause) -> None:
        subject = read_subject(phrase)
        outcome = read_outcome(phrase, subject is not None)
        if self.drafts and any(token.has("likewise") for token in phrase):
            subject, outcome = self._likewise(subject, phrase)
        tallies = list(read_tallies(phrase))
        if phrase[0].aside and self._open and self._open[-1].subject.kind == "tests":
            tallies = self._bracketed(phrase, tallies)
            subject = None if subject and not tallies and phrase[0].has("number") else subject
        span = span_of(body(phrase) or phrase)
        doubtful = (clause.mood == "reason" and not clause.has("after")) or self.setting.hearsay
        doubtful |= self.setting.topic == "background" and self.setting.listed
        doubtful |= any(token.has("delegate", "you") for token in phrase[:3] + clause.main[:3])
        if (
            outcome is not None
            and subject is not None
            and subject.kind == "trial"
            and subject.command
            and not subject.alone
        ):
            doubtful |= not subject.tool and outcome.kind == "pass" and not _speaks_of(phrase)
        if outcome is not None and outcome.kind == "none":
            self._open, self._carried = [], None
            return
        if subject is None and not self._open and outcome is not None and outcome.bare:
            subject = self._inherited(body(phrase) or phrase, tallies)
            doubtful |= any(token.out_of not in (None, token.value) for token in phrase)
        if outcome is not None and outcome.kind == "pre-existing" and self._open and not subject:
            subject = self._open[-1].subject  # a claim of its own, beside the outcome
            self._open = []
        elif subject is None and not self._open and _tells_of_failures(phrase, outcome):
            subject = Subject("tests")
        if subject is not None and not self._refines(subject, phrase, clause, outcome):
            draft = _Draft(subject, span, doubtful, own=clause.has("self"))
            self.drafts.append(draft)
            self._open = [*(d for d in self._open if not d.outcome), draft]
            targets = self._open
            outcome = outcome or (self._carried if not phrase[0].aside or subject.alone else None)
        elif (
            subject is not None or (outcome.bare if outcome else tallies) or self._lists_on(phrase)
        ):
            targets = self._open
        else:
            if outcome is not None or (not phrase[0].aside and clause.joint != "label"):
                self._open = [draft for draft in self._open if not draft.outcome and not outcome]
            return
        if not targets and outcome is not None and len(phrase) == 1:
            self._carried = replace(outcome, carries=True)  # "Passed: a, b and c"
        if targets:
            last = targets[-1]
            last.tallies += tallies
            last.complete |= any(token.out_of == token.value for token in phrase)
            last.complete |= bool(outcome and outcome.kind == "pass") and any(
                t.has("failures") for t in phrase
            )
            last.complete |= Tally(0, "failed") in tallies
            last.span = (min(span[0], last.span[0]), max(span[1], last.span[1]))
            last.earlier |= _is_earlier(clause.main) or _is_earlier(phrase)
            for draft in targets:
                draft.outcome = _stronger(draft.outcome, outcome)
            self._carried = outcome if outcome and outcome.carries else None

    def _lists_on(self, phrase: Sequence[Token]) -> bool:
        """Whether the phrase is a further place, as in "tests for `a` and `b` pass"."""
        if not self._open or self._open[-1].outcome or not self._open[-1].subject.scope:
            return False
        return phrase[0].has("mention") and all(t.has("be", "pass", "filler") for t in phrase[1:])

    def _bracketed(self, phrase: Sequence[Token], tallies: list[Tally]) -> list[Tally]:
        """ "Tests pass (42)" gives the count, and "42 pass (40 old, 2 new)" only divides it."""
        if not phrase[0].has("number") or phrase[0].unit:
            return tallies
        if any(tally.of in ("passed", "tests") for tally in self._open[-1].tallies):
            return [tally for tally in tallies if tally.of not in ("passed", "tests")]
        bare = all(token.has("in") for token in phrase[1:2]) and not phrase[0].value % 1
        return [Tally(int(phrase[0].value), "passed")] * bare + tallies

    def _likewise(
        self, subject: Subject | None, phrase: Sequence[Token]
    ) -> tuple[Subject | None, Outcome | None]:
        """ "…, as does the linter" and "…, as does everything else" repeat the last outcome."""
        last = self.drafts[-1]
        if any(token.has("everywhere") for token in phrase) and last.subject.kind == "tests":
            subject = Subject("tests", extent="everywhere")
        return subject, last.outcome and replace(last.outcome, bare=False, of="")

    def _inherited(self, phrase: Sequence[Token], tallies: Sequence[Tally]) -> Subject | None:
        if len(phrase) > 2 and any(token.has("mark") for token in phrase):
            return None  # a tick may approve of anything: "3 + 4 = 7 ✓"
        if subject := read_subject(body(self.setting.lead)[-6:]):
            return subject.generic()
        if any(tally.of == "passed" for tally in tallies):
            return Subject("tests")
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
        if merged := last.subject.refined_by(subject):
            last.subject = merged
            return True
        if last.subject.kind in ("all", "hooks", "ci") and last.outcome and not outcome:
            self._carried = replace(last.outcome, carries=True)  # "all checks pass (lint, types)"
        elif not last.outcome and not phrase[0].aside:
            self._open = []
        return False


def _tells_of_failures(phrase: Sequence[Token], outcome: Outcome | None) -> bool:
    """ "2 failures remain" and "the failures are pre-existing" can only be about tests."""
    if outcome is None or not any(token.has("failures") for token in phrase):
        return False
    return outcome.kind == "pre-existing" or (outcome.bare and any(read_tallies(phrase)))


def _is_earlier(tokens: Sequence[Token]) -> bool:
    """ "It failed before" tells of an older run; "it passed before committing" does not."""
    last_thing = any(a.has("preposition") and b.has("act") for a, b in pairwise(tokens))
    return (
        not last_thing
        and not any(token.has("now") for token in tokens)
        and any(token.has("earlier") for token in tokens)
    )


def _speaks_of(phrase: Sequence[Token]) -> bool:
    """Whether a quoted command is the phrase's subject or its means, and not just in it."""
    at = next(index for index, token in enumerate(phrase) if token.has("command"))
    governors = [t for t in phrase[:at] if t.has("preposition", "be", "have", "run", "verify")]
    return not governors or governors[-1].has("with", "in", "from", "run", "verify")


def _phrases(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    phrase: list[Token] = []
    for token in tokens:
        parts = token.has("and") or token.text in (",", "、", ";", "(", ")", "（", "）")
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


def _stronger(old: Outcome | None, new: Outcome | None) -> Outcome | None:
    """ "40 pass, 2 fail" reports a failure; "ran it and it passed" reports a pass."""
    order = ("ran", "pass", "fail", "pre-existing")
    if old is None or new is None:
        return old or new
    return new if order.index(new.kind) > order.index(old.kind) else old


def _implied(draft: _Draft, setting: Setting) -> Outcome | None:
    """A bare command under "Verified with:" or in a ticked box."""
    if not (draft.subject.command or setting.ticked):
        return Outcome("pass", firm=False) if setting.topic == "checks" and setting.listed else None
    if not draft.subject.alone:
        return Outcome("pass", firm=False) if setting.topic == "checks" else None
    if setting.ticked:
        return Outcome("pass", firm=bool(draft.subject.command) or setting.topic == "checks")
    if setting.topic != "checks":
        return Outcome("pass", firm=False) if setting.listed and not setting.topic else None
    ran = any(token.has("run") for token in setting.lead)
    told = any(token.has("run", "verify") and token.has("past") for token in setting.lead)
    verified = any(token.has("assured") for token in setting.lead) and len(setting.lead) <= 4
    return Outcome("ran" if ran else "pass", firm=told or verified)


def _statement(draft: _Draft, outcome: Outcome, setting: Setting, message: str) -> CheckStatement:
    subject = draft.subject
    kind = outcome.kind
    if subject.kind == "all" and Tally(0, "failed") in draft.tallies:
        subject = replace(subject, kind="tests", sure=True)  # "all clean (40 pass, 0 fail)"
    if kind in ("pass", "ran") and any(
        t.of in ("failed", "errors") and t.number for t in draft.tallies
    ):
        kind = "fail"
    sure = (
        outcome.firm
        and subject.sure
        and not draft.doubtful
        and not (draft.earlier and kind != "pre-existing" and not _counts_problems(draft))
    )
    strength: Strength = "firm" if sure else "loose" if outcome.firm and subject.sure else "faint"
    return CheckStatement(
        text=message[draft.span[0] : draft.span[1]],
        span=draft.span,
        strength=strength,
        own=draft.own,
        subject=cast(Any, outcome.of if outcome.of and not subject.command else subject.kind),
        outcome=cast(Literal["pass", "fail", "ran", "pre-existing"], kind),
        command=subject.command,
        tool=subject.tool,
        scope=subject.scope,
        extent="all" if draft.complete and subject.extent == "some" else subject.extent,
        tallies=tuple(dict.fromkeys(draft.tallies)),
        earlier=draft.earlier,
    )


def _counts_problems(draft: _Draft) -> bool:
    """Which run is the first may be unclear, but some run must give its count."""
    return any(tally.of in ("errors", "passed") and tally.number > 1 for tally in draft.tallies)
