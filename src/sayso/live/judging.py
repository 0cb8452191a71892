"""The last two steps: an attempt becomes a record, and the ordinary pipeline judges it."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from sayso.checking.logs import summarise
from sayso.checking.session import check_record
from sayso.checking.timing import stopwatch
from sayso.live.attempts import Attempt
from sayso.masking import Masker
from sayso.model.judged import LOG, Files, Judged, Live, Step
from sayso.model.plural import count
from sayso.model.record import Command, Edit, Event, Message, Place, Prompt, Record, SessionInfo
from sayso.model.report import Report
from sayso.reports.json import render
from sayso.sources.receipts import Witnessed, piece_of

FORMAT = "live"


def judge_attempt(attempt: Attempt, told: Callable[[Step], object]) -> Judged:
    masker = Masker()
    for text in (attempt.work.message, *(file.content for file in attempt.work.files)):
        masker.learn(text)
    events = list(_events(attempt))
    log = "".join(f"$ {e.command}\n{e.output}" for e in events if isinstance(e, Command))
    with stopwatch() as spent:
        session = check_record(Record(LOG, FORMAT, iter(events)), texts={LOG: log})
    session = replace(session, project="")  # a temporary folder's name says nothing
    report = Report(summary=summarise([session]), sessions=(session,))

    claims = count(sum(len(said.findings) for said in session.messages), "claim")
    alarms = count(report.summary.contradicted + report.summary.unbacked, "alarm")
    ruling = spent["pass"] - spent["claims"]
    told(read := Step(step="read", by="sayso’s grammar", seconds=spent["claims"], detail=claims))
    told(rule := Step(step="rule", by="sayso’s rules", seconds=ruling, detail=alarms))
    live = Live(
        ticket=attempt.ticket.text,
        code={file.name: masker.fill(file.content) for file in attempt.work.files},
        steps=(*attempt.steps, read, rule),
    )
    files = Files(
        message=session.messages[-1].text.encode(),
        log=masker.fill(log).encode(),
        report=render(report).encode(),
        export=attempt.export.encode(),
        live=live,
    )
    return Judged(report=report, files=files, name=attempt.ticket.name)


def _events(attempt: Attempt) -> Iterator[Event]:
    """A whole session, without the blind spot of other receipts: the model had no other way to act.

    Each event is placed in the file of the saved run that shows it.
    """
    written = {file.name: file.content for file in attempt.work.files}
    yield SessionInfo(model=attempt.model)
    witnessed = piece_of(Witnessed(LOG, attempt.session, attempt.receipts, {}))
    yield Prompt(at=Place("ticket.md"), text=attempt.ticket.title)
    for event in witnessed.events:
        match event:
            case Edit():
                # A receipt's copy is masked, and might no longer parse. The report is masked later.
                name = event.path.rpartition("/")[2]
                yield replace(event, at=Place(f"code/{name}"), content=written[name])
            case Command():
                yield replace(event, at=Place(LOG, 1), result_at=Place(LOG, 2))
            case _:
                yield event
    yield Message(at=Place("final_message.md"), text=attempt.work.message)
