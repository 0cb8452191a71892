"""Verifying a session's record, wherever it is kept."""

import os
import re
from collections.abc import Sequence
from urllib.parse import urlencode

from msgspec.structs import replace

from sayso.checking.inputs import STDIN, Given
from sayso.checking.texts import with_texts
from sayso.http import Client
from sayso.http.team import complaint, team_client
from sayso.model.errors import InputError, SaysoError, VerifyError
from sayso.model.ledger import Verification
from sayso.model.verification import Break, Presence, Source, VerifyReport
from sayso.readers.evidence.text import decoded, load
from sayso.sources import agentlens

_LARGEST_EXPORT = 10**9  # bytes


def verify_evidence(
    *,
    session_id: str | None = None,
    run_id: str | None = None,
    file: Given | None = None,
    public_keys: Given | Sequence[Given] = (),
    checkpoint: Given | None = None,
    agentlens_server: str | None = None,
    agentlens_api_key: str | None = None,
    server: str | None = None,
) -> VerifyReport:
    """Verify that a session's record is there and intact. The report is true if it is.

    The record is looked for in `file`, else on the AgentLens server, else in the local ledger.

    Args:
        session_id: Optional for a file.
        run_id: Implies the session `eval-<run_id>`. On AgentLens the run must also have passed.
        file: What `sayso ledger export` printed.
        public_keys: Trust only these, each a line of `sayso key show` or a file of one.
        checkpoint: What the chain must still hold: an earlier export's last line, or a file that
            ends in it. On AgentLens, an event's hash.
        agentlens_server: By default `AGENTLENS_SERVER`. An empty string chooses the ledger.
        agentlens_api_key: By default `AGENTLENS_API_KEY`.
        server: Fetch the chain from this sayso server instead, with the key in `SAYSO_API_KEY`.
            It needs `public_keys`, since the server's own word would prove nothing.

    Raises:
        VerifyError: It could not check. A record that is absent or broken is a report.
    """
    session = _session(session_id, run_id, required=file is None)
    keys = [public_keys] if isinstance(public_keys, str | os.PathLike) else public_keys
    if server is not None:
        if file is not None or agentlens_server or agentlens_api_key:
            raise VerifyError("--server cannot be used with --file or AgentLens's options")
        return replace(_on_server(server, session, keys, checkpoint), run_id=run_id)
    server = agentlens_server
    if server is None and file is None:
        server = os.environ.get("AGENTLENS_SERVER")
    if server and (file is not None or keys):
        option = "--public-key" if keys else "--file"
        raise VerifyError(
            f"{option} is not for AgentLens: pass --agentlens-server= to leave it out"
        )
    if agentlens_api_key and not server:
        raise VerifyError("--agentlens-api-key needs --agentlens-server, or AGENTLENS_SERVER")
    try:
        if server:
            return _on_agentlens(server, agentlens_api_key, session, run_id, checkpoint)
        return replace(_in_ledger(file, session, keys, checkpoint), run_id=run_id)
    except SaysoError as error:
        raise VerifyError(str(error)) from None


def _session(session_id: str | None, run_id: str | None, *, required: bool) -> str:
    for option, name in (("--session-id", session_id), ("--run-id", run_id)):
        # An unset variable in a script must not loosen the check.
        if name is not None and not (name and name.isprintable()):
            raise VerifyError(f"{option} is empty, or is not printable")
    session = session_id or (f"eval-{run_id}" if run_id else "")
    if required and not session:
        raise VerifyError("say what to verify, with --session-id, --run-id or --file")
    return session


def _on_agentlens(
    server: str, key: str | None, session: str, run_id: str | None, checkpoint: Given | None
) -> VerifyReport:
    pinned = None if checkpoint is None else str(checkpoint).strip().lower()
    if pinned is not None and not re.fullmatch("[0-9a-f]{64}", pinned):
        raise VerifyError("on AgentLens, --checkpoint is an event's hash: 64 hexadecimal digits")
    client = Client(server, os.environ.get("AGENTLENS_API_KEY") if key is None else key)
    report = agentlens.judge(agentlens.fetch(client, session), run_id=run_id, pinned=pinned)
    return replace(report, broken=with_texts(report.broken, client.hide))


def _on_server(
    server: str, session: str, keys: Sequence[Given], checkpoint: Given | None
) -> VerifyReport:
    from sayso import ledger

    if not keys:
        raise VerifyError("--server needs --public-key: what `sayso key show` prints on the server")
    try:
        client = team_client(server)
        reply = client.request("GET", f"/api/audit/export?{urlencode({'sessionId': session})}")
        if reply.status != 200:
            raise VerifyError(complaint(client, reply))
        found = ledger.verify_export(
            reply.body.splitlines(), session=session, public_keys=keys, checkpoint=_pin(checkpoint)
        )
    except SaysoError as error:
        raise VerifyError(str(error)) from None
    return report_of(
        replace(found, status="absent") if found.status == "empty" else found, "server"
    )


def _pin(checkpoint: Given | None) -> str | None:
    pinned = None if checkpoint is None else os.fspath(checkpoint)
    return _text_of(pinned) if pinned and not pinned.lstrip().startswith("{") else pinned


def _in_ledger(
    file: Given | None, session: str, keys: Sequence[Given], checkpoint: Given | None
) -> VerifyReport:
    from sayso import ledger  # cryptography and sqlite3 are slow to load

    if str(file) == str(checkpoint) == STDIN:
        raise VerifyError("standard input (-) can be read only once")
    pinned = _pin(checkpoint)
    if file is None:
        found = ledger.verify_session(session, public_keys=keys or None, checkpoint=pinned)
    else:
        text = _text_of(os.fspath(file)).rstrip()  # an editor's blank lines are no tampering
        lines = text.split("\n") if text else []
        found = ledger.verify_export(
            lines, session=session, public_keys=keys or None, checkpoint=pinned
        )
    return report_of(found, "ledger" if file is None else "file")


def report_of(found: Verification, source: Source) -> VerifyReport:
    broken = Break(reason=found.reason) if found.status == "broken" else None
    if found.bad_entry is not None:
        reason = found.reason.removeprefix(f"entry {found.bad_entry}: ")
        broken = Break(failed_at_index=found.bad_entry - 1, reason=reason)
    presence: Presence = "present"
    if found.status == "absent" or found.status == "empty":
        presence = found.status
    return VerifyReport(
        source=source,
        session_id=found.session,
        presence=presence,
        entries=found.entries,
        first_hash=found.first or None,
        last_hash=found.head or None,
        broken=broken,
    )


def _text_of(source: str) -> str:
    data = load(source, _LARGEST_EXPORT)
    if len(data) > _LARGEST_EXPORT:
        raise InputError(source, f"it is over the limit of {_LARGEST_EXPORT // 10**9} GB")
    return decoded(data)
