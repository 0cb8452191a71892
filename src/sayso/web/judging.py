"""One check, as a worker process does it. Only a job's `session` leads to the machine's files."""

import io
import time
from collections.abc import Callable
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from sayso.checking import check_message
from sayso.checking.copies import masked_copy
from sayso.checking.exports import piece_of_export
from sayso.checking.logs import reason_for, summarise
from sayso.checking.outgoing import learning
from sayso.checking.pull_request import check_pull_request
from sayso.checking.session import check_record
from sayso.checking.timing import stopwatch
from sayso.http import Limits
from sayso.live import Attempt, judge_attempt
from sayso.masking import Masker
from sayso.model.errors import InputError, SaysoError, UsageError
from sayso.model.judged import LOG, Files, Judged, Step
from sayso.model.plural import count
from sayso.model.record import EVERYTHING, Piece, Record
from sayso.model.report import Report
from sayso.model.settings import DEFAULTS, Settings
from sayso.readers.evidence import open_piece, read_piece
from sayso.readers.evidence.text import decoded, load
from sayso.reports.json import render
from sayso.rules import RULES
from sayso.settings.files import find_settings
from sayso.settings.limits import over
from sayso.sources.github import Api
from sayso.sources.sessions import stored_sessions
from sayso.web.subagents import with_subagents


class Job(Struct, frozen=True, kw_only=True):
    max_size: int
    message: str = ""
    log: bytes = b""
    subagents: dict[str, str] = {}  # their logs, which are judged and not kept
    scratch: str = ""  # an empty folder for those
    name: str = ""
    agent: str = ""
    export: str = ""
    signers: tuple[str, ...] = ()
    pull_request: str = ""
    token: str | None = None  # GitHub's
    session: str = ""
    attempt: Attempt | None = None  # a live agent's
    saved: bool = True  # False spares masking the whole log


def judge(job: Job, told: Callable[[Step], object]) -> Judged:
    """Raises SaysoError, whatever goes wrong."""
    try:
        return judge_attempt(job.attempt, told) if job.attempt else _judge(job, told)
    except SaysoError:
        raise
    except Exception as error:
        raise SaysoError(reason_for(error)) from None


def _judge(job: Job, told: Callable[[Step], object]) -> Judged:
    start, masker = time.perf_counter(), Masker()
    with stopwatch() as spent:

        def was_read(detail: str) -> None:
            seconds = time.perf_counter() - start - spent["pass"]
            told(Step(step="read", seconds=seconds, detail=detail))

        if job.pull_request:
            api = Api(job.token, limits=Limits(longest_pause=5))
            report, log = check_pull_request(job.pull_request, api).report, ""
            was_read("the description, the diff and CI")
        else:
            pieces, log, settings = _read(job, masker)
            events = sum(len(list(piece.events)) for piece in pieces)
            was_read(f"{' + '.join(piece.format for piece in pieces)}, {count(events, 'event')}")
            report = _report(job.message, pieces, settings)
    (session,) = report.sessions
    claims = sum(len(message.findings) for message in session.messages)
    alarms = report.summary.contradicted + report.summary.unbacked
    told(Step(step="claims", seconds=spent["claims"], detail=count(claims, "claim")))
    told(Step(step="judge", seconds=spent["pass"] - spent["claims"], detail=count(alarms, "alarm")))
    files = Files(
        message=_encoded(session.messages[-1].text if session.messages else ""),
        log=_encoded(log),
        report=_encoded(render(report)),
        export=_encoded(job.export),
    )
    name = masker.cut(job.name) or (session.source if job.pull_request else "")
    return Judged(report=report, files=files, name=name, agent=masker.cut(job.agent).strip())


def _read(job: Job, masker: Masker) -> tuple[list[Piece], str, Settings]:
    """The evidence, read to its end; the log to keep; and the settings to judge under."""
    pieces, data, settings = [], b"", DEFAULTS
    if job.session:
        found = next(
            (s for s in stored_sessions(id_prefix=job.session) if s.id == job.session), None
        )
        if found is None:
            raise UsageError("no session on this machine has that id")
        # OpenCode's sessions are rows of a database that also holds account secrets.
        data = _unpacked(str(found.path), None, job.max_size) if found.path.is_file() else b""
        pieces.append(open_piece(str(found.path)))
        if found.cwd and Path(found.cwd).is_dir():
            settings = find_settings(Path(found.cwd), RULES)
    elif job.log:
        data = _unpacked(LOG, job.log, job.max_size)
        if job.subagents:
            pieces.append(with_subagents(data, job.subagents, job.scratch))
        else:
            pieces.append(read_piece(data, LOG))
    if job.export:
        pieces.append(piece_of_export(job.export, job.signers))
    masker.learn(job.message)
    pieces = [replace(piece, events=list(learning(piece.events, masker))) for piece in pieces]
    return pieces, masked_copy(decoded(data), masker) if job.saved else "", settings


def _unpacked(source: str, given: bytes | None, most: int) -> bytes:
    data = load(source, most, None if given is None else lambda: io.BytesIO(given))
    if len(data) > most:
        raise InputError(source, f"{over('the log', most)}, which --max-size sets")
    if data.startswith((b"\x1f\x8b", b"\x28\xb5\x2f\xfd")):  # a reader would unpack it, unbounded
        raise InputError(source, "it is compressed twice")
    return data


def _report(message: str, pieces: list[Piece], settings: Settings) -> Report:
    if message:
        report = check_message(message, pieces, settings=settings)
        for error in report.errors:
            raise InputError(error.source, error.reason)
        return report
    first = pieces[0]
    if first.sees != EVERYTHING and first.format != "receipts":
        raise UsageError(
            f"this log ({first.format}) holds no agent's message: give the message too"
        )
    session = check_record(
        Record(first.source, first.format, iter(first.events)), settings=settings
    )
    return Report(summary=summarise([session]), sessions=(session,), rules_off=settings.rules_off)


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")
