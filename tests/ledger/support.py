"""A ledger to tamper with, as someone who can write to its file but has no key."""

import sqlite3
from contextlib import closing

from sayso.ledger import Ledger
from sayso.settings.home import sayso_home


def fill(session="s", size=3, home=None, mark=""):
    """Append entries, and give the session's export."""
    with Ledger.open(home) as ledger:
        for number in range(size):
            ledger.append(session, "receipt", {"n": number, "mark": mark}, agent="ada")
        return ledger.export(session)


def sql(statement, *values, home=None):
    with closing(sqlite3.connect((home or sayso_home()) / "ledger.db")) as database, database:
        database.execute("PRAGMA synchronous=OFF")
        for trigger in ("no_update", "no_delete"):
            database.execute(f"DROP TRIGGER IF EXISTS {trigger}")
        return database.execute(statement, values).fetchall()
