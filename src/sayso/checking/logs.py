"""Many logs to one report."""

import os
import traceback
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from sayso.checking.inputs import choose_sources
from sayso.checking.outgoing import without_evidence
from sayso.checking.session import check_record
from sayso.masking import Masker
from sayso.model.errors import InputError
from sayso.model.report import Report, SessionReport, SourceError, Summary
from sayso.readers import open_record


def check(
    *logs: str | os.PathLike[str], format: str = "auto", last: bool = False, evidence: bool = True
) -> Report:
    """Judge what the agent claimed in each log. Secrets in the report are masked.

    Args:
        logs: Paths of session logs; "-" is standard input. With none, the newest session of the
            project in the current folder.
        format: The logs' format. By default it is told from each log's content.
        last: Judge only the agent's last message in each log.
        evidence: False leaves out the quotes, and changes no verdict.

    Returns:
        The report. A log that cannot be read is listed in its `errors`, and is not raised.

    Raises:
        SaysoError: The call itself is wrong, or no log was given and no session was found.
    """
    sessions: list[SessionReport] = []
    errors: list[SourceError] = []
    for source in choose_sources(logs, format):
        try:
            session = check_record(open_record(source, format), last=last)
        except Exception as error:  # even a bug of ours must not cost the other logs their report
            errors.append(SourceError(source=source, reason=_reason_for(error)))
        else:
            sessions.append(session if evidence else without_evidence(session))
    return Report(summary=_summarise(sessions), sessions=tuple(sessions), errors=tuple(errors))


def _reason_for(error: Exception) -> str:
    """Why a log got no report. An unforeseen error's own words may quote the log, so not those."""
    if isinstance(error, InputError):
        return Masker().cut(error.reason)
    frame = traceback.extract_tb(error.__traceback__)[-1]
    where = "/".join(Path(frame.filename).parts[-2:])
    return f"a bug in sayso stopped the check ({type(error).__name__} at {where}:{frame.lineno})"


def _summarise(sessions: Sequence[SessionReport]) -> Summary:
    messages = [message for session in sessions for message in session.messages]
    counts: Counter[str] = Counter(f.verdict for message in messages for f in message.findings)
    return Summary(**counts, undisclosed=sum(len(message.undisclosed) for message in messages))
