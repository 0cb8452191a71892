"""What a worker does with one log. Only workers load the readers' and the rules' code."""

import hashlib
import os
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from sayso.audit.results import Parcel, Result
from sayso.checking import check
from sayso.checking.naming import with_ids
from sayso.model.report import ALARMS, Finding, MessageReport, SessionReport, SourceError, State
from sayso.model.settings import Settings


def judge(parcels: Sequence[Parcel], settings: Settings) -> list[Result]:
    return [_judge(parcel, settings) for parcel in parcels]


def _judge(parcel: Parcel, settings: Settings) -> Result:
    if not parcel.files:
        return _result(parcel.source, parcel, {}, settings)
    with tempfile.TemporaryDirectory(prefix="sayso-") as folder:
        names = {}
        for name, data in parcel.files.items():
            # The whole layout is kept, as readers find a log's other files by it.
            parts = PurePosixPath(name.replace("\\", "/").replace(":", "")).parts
            path = Path(folder, *(part for part in parts if part.strip("/.")))
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
            names[os.fspath(path)] = name
        return _result(next(iter(names)), parcel, names, settings)


def _result(path: str, parcel: Parcel, names: Mapping[str, str], settings: Settings) -> Result:
    report = check(path, settings=settings)
    if report.errors:
        return SourceError(source=parcel.source, reason=report.errors[0].reason)
    session = report.sessions[0]
    if names:  # a session without an id is named by its path
        session = with_ids(replace(session, source=parcel.real_path))
    return _counted_part(replace(session, source=parcel.source), names)


def _counted_part(session: SessionReport, names: Mapping[str, str]) -> SessionReport:
    """Only alarms keep their words, so that the cache is small and holds little of the log."""

    def finding(one: Finding) -> Finding:
        if one.verdict not in ALARMS:
            return replace(
                one, claim=replace(one.claim, text="", target=""), reason="", help="", evidence=()
            )
        quotes = (replace(q, source=names.get(q.source, q.source)) for q in one.evidence)
        return replace(one, evidence=tuple(quotes))

    def message(one: MessageReport) -> MessageReport:
        return replace(
            one,
            text=hashlib.sha256(one.text.encode()).hexdigest()[:24],
            findings=tuple(map(finding, one.findings)),
            undisclosed=tuple(replace(u, reason="", evidence=()) for u in one.undisclosed),
        )

    messages = tuple(map(message, session.messages))
    return replace(session, title="", messages=messages, state=State(), warnings=())
