"""When each message is judged, and against which facts.

A claim is judged up to three times:

1. against the facts at the time of its message;
2. if it was not backed, after the calls that follow the message: agents often speak, then act;
3. if it is an alarm, against the final facts, to see whether later evidence settled it.
"""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from sayso.checking.lookahead import Foreseen
from sayso.checking.timing import timed
from sayso.claims import read_claims
from sayso.claims.translation import is_partly_read
from sayso.facts import Fold
from sayso.model.claims import Statement
from sayso.model.facts import Facts
from sayso.model.record import Event, Prompt, SessionInfo
from sayso.model.report import ALARMS, Finding, MessageReport, Undisclosed
from sayso.model.settings import DEFAULTS, Settings
from sayso.rules import judge
from sayso.rules.undisclosed import failed, find_undisclosed

_MERIT = {"backed": 2, "unclear": 1, "unbacked": 0, "contradicted": 0}


class Reading(Struct, frozen=True):
    """The claims that a language model found in one message."""

    model: str
    statements: tuple[Statement, ...]


class _Judged(Struct, frozen=True):
    report: MessageReport  # without its findings, which may still change
    answers: tuple[tuple[Statement, Finding], ...]


class MessageJudge:
    """Folds a session's events and judges its messages on the way."""

    def __init__(
        self,
        *,
        last: bool,
        settings: Settings = DEFAULTS,
        readings: Mapping[int, Reading] | None = None,
    ) -> None:
        """`readings` are by the `id` of their Message, as two messages can be equal."""
        self._readings = readings or {}
        self._last = last
        self._fold = Fold(settings)
        self._done: list[_Judged] = []
        self._open: _Judged | None = None  # the latest message, while calls may follow it
        self._followed = False
        self._said: list[str] = []  # in this turn
        self._spoke_at = -1  # a diff's changes are at step 0
        self._closed_at = -1

    @property
    def facts(self) -> Facts:
        return self._fold.facts

    def add(self, item: Event | Foreseen) -> None:
        if isinstance(item, Foreseen):
            self._close(closing=False)
            self._hear(item)
            return
        if isinstance(item, Prompt):
            self._close(closing=True)
            self._said = []
            self._closed_at = self._spoke_at
        elif not isinstance(item, SessionInfo):
            self._followed = True
        self._fold.add(item)

    def finish(self) -> tuple[MessageReport, ...]:
        self._close(closing=True)
        return tuple(self._settled(one) for one in (self._done[-1:] if self._last else self._done))

    def _hear(self, foreseen: Foreseen) -> None:
        message = foreseen.message
        self._fold.add(message)
        facts = self.facts
        self._said.append(message.text)
        self._spoke_at = facts.step
        self._followed = False
        if self._last and not foreseen.may_be_last:
            return
        report = MessageReport(
            turn=facts.turn,
            closing=False,
            line=message.at.line,
            time=message.time,
            text=message.text,
            partly_read=is_partly_read(message.text),
        )
        if foreseen.may_close:
            undisclosed = find_undisclosed("\n\n".join(self._said), facts, self._closed_at)
            report = replace(report, undisclosed=undisclosed)
        with timed("claims"):
            statements = list(read_claims(message.text, facts))
        answers = tuple(
            (statement, finding) for statement in statements if (finding := judge(statement, facts))
        )
        if reading := self._readings.get(id(message)):
            answers = _with_reading(answers, reading, facts)
        self._open = _Judged(report, answers)

    def _close(self, *, closing: bool) -> None:
        if self._open is None:
            return
        report, answers = self._open.report, self._open.answers
        self._open = None
        if self._followed:
            facts = self.facts
            answers = tuple(
                (statement, better)
                for statement, finding in answers
                if (better := _better(statement, finding, facts))
            )
        if closing:
            self._done.append(_Judged(replace(report, closing=True), answers))
        elif answers:
            self._done.append(_Judged(replace(report, undisclosed=()), answers))

    def _settled(self, judged: _Judged) -> MessageReport:
        findings = tuple(
            replace(finding, standing=self._stands(statement, finding, judged.report.closing))
            for statement, finding in judged.answers
        )
        undisclosed = (one for one in judged.report.undisclosed if not _repeats(one, findings))
        return replace(judged.report, findings=findings, undisclosed=tuple(undisclosed))

    def _stands(self, statement: Statement, finding: Finding, closing: bool) -> bool:
        if finding.verdict not in (ALARMS if closing else {"contradicted"}):
            return False
        final = judge(statement, self.facts)
        return final is None or final.verdict != "backed"


def _with_reading(
    answers: Sequence[tuple[Statement, Finding]], reading: Reading, facts: Facts
) -> tuple[tuple[Statement, Finding], ...]:
    more = (
        (statement, replace(finding, read_by=reading.model))
        for statement in reading.statements
        if (finding := judge(statement, facts))
    )
    return tuple(sorted((*answers, *more), key=lambda answer: answer[0].span))


def _repeats(action: Undisclosed, findings: Sequence[Finding]) -> bool:
    """Whether an alarm already quotes this failed run's result."""
    result = {evidence for evidence in action.evidence if evidence.role == "output"}
    return action.rule == failed.RULE.id and any(
        finding.standing and finding.verdict == "contradicted" and result & set(finding.evidence)
        for finding in findings
        if not finding.read_by  # or a model could take away what meets `--fail-on`
    )


def _better(statement: Statement, first: Finding, facts: Facts) -> Finding | None:
    if first.verdict == "backed":
        return first
    second = judge(statement, facts)
    if second and _MERIT[first.verdict] > _MERIT[second.verdict]:
        return first
    return replace(second, read_by=first.read_by) if second else None
