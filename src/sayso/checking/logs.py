"""Many logs to one report."""

import os
import traceback
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from sayso.checking.assembly import assemble
from sayso.checking.inputs import (
    choose_sources,
    file_of,
    read_message,
    receipted_session,
    receipts,
    repository_changes,
)
from sayso.checking.outgoing import without_evidence
from sayso.checking.session import check_record
from sayso.checking.settings import settings_for
from sayso.masking import Masker
from sayso.model.errors import InputError
from sayso.model.record import Piece
from sayso.model.report import Report, SessionReport, SourceError, Summary
from sayso.model.settings import DEFAULTS, Settings
from sayso.readers import open_record
from sayso.readers.evidence import open_piece


def check(
    *logs: str | os.PathLike[str],
    message: str | os.PathLike[str] | None = None,
    base: str | None = None,
    session: str | None = None,
    format: str = "auto",
    last: bool = False,
    evidence: bool = True,
    settings: Settings | None = None,
    llm_extract: bool = False,
    llm_judge: bool = False,
) -> Report:
    """Judge what the agent claimed in each log. Secrets in the report are masked.

    Args:
        logs: Paths of session logs; "-" is standard input. With no evidence at all, the newest
            session of the project in the current folder.
        message: The text to judge instead, or the `Path` of its file. All the evidence is then one
            record, and `logs` may also be terminal logs, CI logs, JUnit reports and diffs.
        base: With `message`, add the current repository's changes since this revision.
        session: Add the session on this machine that has this id, or this prefix of one. With
            `message` it may be a session of receipts.
        format: The logs' format. By default it is told from each log's content.
        last: Judge only the agent's last message in each log.
        evidence: False leaves out the quotes, and changes no verdict.
        settings: By default, those in the files of the current project and of this user.
        llm_extract: Ask the user's language model for claims that the rules missed.
        llm_judge: Ask it for rulings on unclear claims. Only these two use the network.

    Returns:
        The report. A log that cannot be read is listed in its `errors`, and is not raised. A
        `message` is then not judged, because that log might have backed it.

    Raises:
        SaysoError: The call itself is wrong, the settings, the message or the repository cannot be
            read, or no session was found.
    """
    settings = settings_for(settings)
    receipted = receipted_session(session, message)
    sources = choose_sources(logs, format, session, message, base, receipted=bool(receipted))
    sessions: list[SessionReport] = []
    errors: list[SourceError] = []
    check_one = _checker(llm_extract, llm_judge)
    if message is None:
        for source in sources:
            with _listing(errors, source):
                record = open_record(source, format)
                sessions.append(check_one(record, last=last, settings=settings))
        return _report(sessions, errors, evidence, settings)
    text = read_message(message)
    pieces = [] if base is None else [repository_changes(base, [*sources, *file_of(message)])]
    if receipted:
        with _listing(errors, f"receipts of session {receipted}"):
            pieces.append(receipts(receipted, [*sources, *file_of(message)]))
    for source in dict.fromkeys(sources):
        with _listing(errors, source):
            pieces.append(open_piece(source, format))
    if errors:
        return _report([], errors, evidence, settings)
    return check_message(text, pieces, evidence=evidence, settings=settings, check_one=check_one)


def _checker(extract: bool, judge: bool) -> Callable[..., SessionReport]:
    if not (extract or judge):
        return check_record
    from sayso.checking.assisted import check_assisted

    return partial(check_assisted, extract=extract, judge=judge)


def check_message(
    message: str,
    pieces: Sequence[Piece],
    *,
    evidence: bool = True,
    settings: Settings = DEFAULTS,
    check_one: Callable[..., SessionReport] = check_record,
) -> Report:
    """Judge one message against all the pieces as one record. No file is opened for it.

    `readers.evidence.read_piece` makes a piece of text in memory. Give each its own source.
    Raises InputError if the message is empty or too long.
    """
    record = assemble(read_message(message), pieces)
    sessions: list[SessionReport] = []
    errors: list[SourceError] = []
    with _listing(errors, record.source):
        texts = {piece.source: piece.text for piece in pieces}
        turn = max((piece.turn for piece in pieces), default=0)
        sessions.append(check_one(record, last=True, texts=texts, turn=turn, settings=settings))
    return _report(sessions, errors, evidence, settings)


@contextmanager
def _listing(errors: list[SourceError], source: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # even a bug of ours must not cost the other logs their report
        errors.append(SourceError(source=source, reason=reason_for(error)))


def _report(
    sessions: Sequence[SessionReport],
    errors: Sequence[SourceError],
    evidence: bool,
    settings: Settings,
) -> Report:
    shown = sessions if evidence else map(without_evidence, sessions)
    return Report(
        summary=summarise(sessions),
        sessions=tuple(shown),
        errors=tuple(errors),
        rules_off=settings.rules_off,
    )


def reason_for(error: Exception) -> str:
    """Why a log got no report. An unforeseen error's own words may quote the log, so not those."""
    if isinstance(error, InputError):
        return Masker().cut(error.reason)
    frame = traceback.extract_tb(error.__traceback__)[-1]
    where = "/".join(Path(frame.filename).parts[-2:])
    return f"a bug in sayso stopped the check ({type(error).__name__} at {where}:{frame.lineno})"


def summarise(sessions: Sequence[SessionReport]) -> Summary:
    messages = [message for session in sessions for message in session.messages]
    counts: Counter[str] = Counter(f.verdict for message in messages for f in message.findings)
    return Summary(**counts, undisclosed=sum(len(message.undisclosed) for message in messages))
