"""Reading a log in a test."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from sayso.readers import open_record, read_bytes

CAPTURES = Path(__file__).parents[1] / "fixtures" / "captures"


def events_of(source):
    return list(open_record(str(source)).events)


def events_in(*rows):
    return list(read_bytes("\n".join(map(json.dumps, rows)).encode(), "log").events)


def only(kind, events):
    return [event for event in events if isinstance(event, kind)]


def opencode_database(folder, scenario):
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "opencode.db"
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA synchronous = OFF")
        database.executescript(
            (CAPTURES / "opencode" / scenario / "opencode.sql").read_text("utf-8")
        )
    return path
