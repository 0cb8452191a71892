"""A verification as text or JSON."""

import json

import msgspec

from sayso.model.verification import Break, Result, Source, VerifyReport
from sayso.reports.plain import printable

_PLACES = {
    "ledger": "in the local ledger",
    "file": "in the export",
    "agentlens": "on AgentLens",
    "server": "on the server",
}
_RESULTS: dict[Result, str] = {
    "passed": "passed, as recorded by a holder of the service token",
    "failed": "failed",
    "conflicting": "conflicting: the run has results that disagree",
    "truncated": "truncated: the server cut the result short, and its outcome is lost",
    "empty": "empty: the run had no cases",
    "missing": "missing: the server wrote no result for this run",
}


def as_text(found: VerifyReport) -> str:
    mark = "OK" if found.verified else "FAIL"
    rows = {
        "presence": found.presence,
        "integrity": _integrity(found),
        "result": _result(found),
        "last hash": found.last_hash if found.intact else None,
    }
    lines = [
        f"[{mark}] session {found.session_id or '(unknown)'} {_PLACES[found.source]}",
        *(f"  {name:<9}  {value}" for name, value in rows.items() if value),
    ]
    return "".join(f"{printable(line)}\n" for line in lines)


def as_json(found: VerifyReport) -> str:
    fields = msgspec.to_builtins(found)
    broken = fields.pop("broken")
    document = {
        "schema": 1,
        "verified": found.verified,
        "chainVerified": found.intact,
        "sessionsVerified": int(found.intact),
        **fields,
        "brokenChains": [{"sessionId": found.session_id, **broken}] if broken else [],
    }
    return json.dumps(document, indent=2) + "\n"


def _integrity(found: VerifyReport) -> str:
    if found.broken:
        return f"broken{_where(found.broken, found.source)}: {found.broken.reason}"
    if not found.intact:
        return "nothing to check"
    return "intact, 1 entry" if found.entries == 1 else f"intact, {found.entries} entries"


def _where(broken: Break, source: Source) -> str:
    """Counted as the source itself counts."""
    index = broken.failed_at_index
    if index is None:
        return ""
    place = f" at index {index}" if source == "agentlens" else f" at entry {index + 1}"
    return f"{place} ({broken.failed_event_id})" if broken.failed_event_id else place


def _result(found: VerifyReport) -> str | None:
    if found.result is None:
        return "not checked: only AgentLens holds a run's result" if found.run_id else None
    if found.result == "passed" and found.broken:
        return "passed, says a chain that is broken"
    return _RESULTS[found.result]
