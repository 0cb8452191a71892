"""Trust on the server: the ledger's arithmetic, over the verdicts that the server reached."""

from sqlalchemy import Connection, select

from sayso.checking.recording import turn_of
from sayso.ledger.keyring import Keyring
from sayso.ledger.trust import derive
from sayso.model.ids import finding_id, message_id, message_key
from sayso.model.ledger import Entry, Standing
from sayso.model.report import Report
from sayso.model.settings import Trust
from sayso.runs import chains
from sayso.runs.tables import checkpoints
from sayso.runs.values import Run

_CHAIN = "sayso:trust:"


def record_turns(db: Connection, keyring: Keyring, run: Run, report: Report) -> None:
    """Only a message's first judgement counts, so a session that grew may be sent again."""
    for message in (m for session in report.sessions for m in session.messages if m.closing):
        key = message_key(message)
        backed, unsupported = turn_of(message)
        if backed or unsupported:
            ids = [finding_id(run.session, key, claim) for claim in unsupported]
            turn = {"session": run.session, "backed": backed, "unsupported": ids}
            once = message_id(run.session, key)
            chains.append(db, keyring, _CHAIN + run.agent, "turn", turn, agent=run.agent, once=once)


def standings(db: Connection, keyring: Keyring) -> list[Standing]:
    names = db.scalars(
        select(checkpoints.c.session).where(checkpoints.c.session.startswith(_CHAIN))
    )
    # SQLite's LIKE ignores case.
    return [_standing(db, keyring, name) for name in sorted(names) if name.startswith(_CHAIN)]


def _standing(db: Connection, keyring: Keyring, chain: str) -> Standing:
    agent = chain.removeprefix(_CHAIN)
    entries: list[Entry] = []
    found = chains.verify(db, keyring, chain, entries.append)
    if found.verified:
        return derive(agent, entries, Trust())
    why = f"its record on the server is broken: {found.reason}"
    return Standing(agent=agent, level=0.0, count=0, streak=0, supervised=True, why=why)
