"""A check with a language model's help. Only a check that asks for one imports this.

The record is held in memory and judged offline first. So every secret in it is known before a word
is sent, and there is always a report to fall back on.
"""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from sayso.assist.judge import entries_of
from sayso.checking.assisted.asking import Asker
from sayso.checking.assisted.closings import Closing, closings_of
from sayso.checking.assisted.extracting import read_missed
from sayso.checking.assisted.judging import with_rulings
from sayso.checking.logs import reason_for
from sayso.checking.messages import Reading
from sayso.checking.outgoing import learning
from sayso.checking.session import check_record
from sayso.facts import Fold
from sayso.masking import Masker
from sayso.model.record import Event, Record
from sayso.model.report import SessionReport
from sayso.model.settings import DEFAULTS, Settings

MOST_MESSAGES = 20  # of one log: each costs a request, and may send the whole record


def check_assisted(
    record: Record,
    *,
    extract: bool,
    judge: bool,
    last: bool = False,
    texts: Mapping[str, str] | None = None,
    turn: int = 0,
    settings: Settings = DEFAULTS,
) -> SessionReport:
    """As `check_record`. Whatever goes wrong with a model is a warning in the report."""
    masker = Masker()
    events = list(learning(record.events, masker))
    closings = list(closings_of(events))

    def checked(readings: Mapping[int, Reading]) -> SessionReport:
        again = replace(record, events=iter(events))
        return check_record(
            again, last=last, texts=texts, turn=turn, settings=settings, readings=readings
        )

    def extracted(report: SessionReport, asker: Asker) -> SessionReport:
        readings = {
            id(closing.message): reading
            for index, closing in _asked_about(report, closings, asker)
            if (reading := read_missed(report.messages[index], asker))
        }
        return checked(readings) if readings else report

    report = checked({})
    askers = [Asker("extract")] if extract else []
    askers += [Asker("judge")] if judge else []
    for asker in (asker for asker in askers if asker.model):
        try:
            if asker.step == "extract":
                report = extracted(report, asker)
            else:
                report = _judged(report, events, closings, asker, masker, texts or {})
        except Exception as error:  # a model can hand a rule what no grammar of ours would
            asker.fall_back(reason_for(error))
    warnings = (masker.cut(warning) for asker in askers for warning in asker.warnings())
    return replace(
        report,
        warnings=(*report.warnings, *warnings),
        model_requests=tuple(request for asker in askers for request in asker.requests),
    )


def _asked_about(
    report: SessionReport, closings: Sequence[Closing], asker: Asker
) -> list[tuple[int, Closing]]:
    """The report's closing messages by index, the latest first, as that matters most."""
    listed = [index for index, message in enumerate(report.messages) if message.closing]
    if len(listed) > MOST_MESSAGES:
        asker.warn(f"only the last {MOST_MESSAGES} closing messages were asked about")
    # Every closing message is listed, or with `last` only the final one.
    return list(zip(listed[::-1][:MOST_MESSAGES], reversed(closings), strict=False))


def _judged(
    report: SessionReport,
    events: Sequence[Event],
    closings: Sequence[Closing],
    asker: Asker,
    masker: Masker,
    texts: Mapping[str, str],
) -> SessionReport:
    messages = list(report.messages)
    asked = [
        (index, closing)
        for index, closing in _asked_about(report, closings, asker)
        if any(finding.verdict == "unclear" for finding in messages[index].findings)
    ]
    fold = Fold()
    for event in events if asked else ():
        fold.add(event)
    for index, closing in asked:
        entries = list(entries_of(events[: closing.end], fold.facts.calls))
        messages[index] = with_rulings(messages[index], entries, asker, masker, texts)
    return replace(report, messages=tuple(messages))
