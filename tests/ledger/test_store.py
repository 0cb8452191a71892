import base64
import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from sayso.chain.envelope import Envelope, compact
from sayso.chain.links import ENTRY
from sayso.ledger import Ledger, trust, verify_export, verify_session
from sayso.ledger.keyring import Keyring
from sayso.model.errors import LedgerError, UsageError
from sayso.model.settings import Trust
from sayso.settings.home import sayso_home
from tests.ledger.support import fill, sql

STORED = Path(__file__).parents[1] / "fixtures" / "ledger-v1"


def test_entries_come_back_as_they_were_appended():
    name = "'; DROP TABLE entries; -- %_ é"
    payload = {"text": "\ud800 \x00 \x1b 日本", "big": 2**70, "nested": [{"a": None}]}
    with Ledger.open() as ledger:
        first = ledger.append(name, "receipt", payload, agent="a,b")
        second = ledger.append(name, "a-later-kind", {})
        assert ledger.entries(name) == [first, second]
        assert (first.payload, second.sequence, second.previous) == (payload, 2, first.digest)
        assert ledger.validate(json.dumps(json.loads(first.envelope), indent=2)) == first
        assert [(s.session, s.entries, s.agents) for s in ledger.sessions()] == [
            (name, 2, ("a,b",))
        ]


def test_reading_creates_nothing(home):
    with Ledger.open(read_only=True) as ledger:
        assert (ledger.entries("s"), ledger.sessions()) == ([], [])
    assert list(home.iterdir()) == []
    fill()
    before = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
    assert verify_session("s").verified
    with Ledger.open(read_only=True) as ledger, pytest.raises(LedgerError, match="readonly"):
        ledger.append("s", "receipt", {})
    assert {path: path.read_bytes() for path in home.rglob("*") if path.is_file()} == before


@pytest.mark.parametrize("session", ["", "a\nb", "\ud800", "x" * 257, "sayso:trust:ada"])
def test_a_bad_session_name_is_refused(session):
    with pytest.raises(UsageError):
        fill(session)


@pytest.mark.parametrize("payload", [[1], {"a": float("nan")}, {"a": object()}])
def test_a_bad_payload_is_refused_and_leaves_no_gap(payload):
    with Ledger.open() as ledger:
        with pytest.raises(UsageError, match="not a JSON object"):
            ledger.append("s", "receipt", payload)
        assert ledger.append("s", "receipt", {}).sequence == 1


def test_a_damaged_or_newer_database_is_named_and_left_alone():
    fill()
    sql("PRAGMA user_version = 2")
    with pytest.raises(LedgerError, match="version 2: upgrade sayso"):
        fill()
    path = sayso_home() / "ledger.db"
    path.write_text("not a database" * 100)
    with pytest.raises(LedgerError, match=r"ledger\.db: file is not a database"):
        fill()
    assert path.read_text() == "not a database" * 100


def test_a_home_that_is_a_file_is_a_clear_error():
    sayso_home().touch()
    with pytest.raises(LedgerError, match="cannot use the keys"):
        fill()


def test_unknown_fields_are_kept_and_a_newer_version_is_not_guessed_at():
    body = json.loads(Envelope.parse(fill()[0]).body)
    with Ledger.open() as ledger:

        def signed(**more):
            return Envelope.seal(ENTRY, compact(body | more).encode(), ledger.keyring.own()).line

        entry = ledger.validate(signed(colour="red"))
        assert b'"colour":"red"' in base64.b64decode(json.loads(entry.envelope)["payload"])
        with pytest.raises(LedgerError, match="version 2: upgrade sayso"):
            verify_export([signed(version=2)])


def test_a_version_1_ledger_opens_and_grows():
    """These files stand for users' data. Never regenerate them."""
    Keyring(sayso_home()).own()
    (sayso_home() / "keys/trusted/old.pub").write_bytes((STORED / "key.pub").read_bytes())
    with closing(sqlite3.connect(sayso_home() / "ledger.db")) as database:
        database.executescript((STORED / "ledger.sql").read_text())
    export = (STORED / "export.jsonl").read_text().splitlines()
    assert verify_export(export, public_keys=[STORED / "key.pub"]).verified
    with Ledger.open() as ledger:
        assert ledger.export("s") == export
        trust.record_turn(ledger, "ada", "s", "again", backed=0, unsupported=["a"])
        standing = trust.standing(ledger, "ada", Trust())
    assert (standing.level, standing.count) == (0.4, 2)
    fill()
    assert verify_session("s", checkpoint=export[-1]).entries == 5


def test_pruning_deletes_whole_old_sessions_from_the_disk():
    gone = fill("old")[0]
    fill("long-lived")
    moment = datetime.now(UTC) + timedelta(milliseconds=1)
    while datetime.now(UTC) < moment:
        pass
    fill("long-lived", 1)
    with Ledger.open() as ledger:
        assert ledger.prune(moment) == ["old"]
        assert ledger.entries("sayso:pruned")[0].payload["sessions"] == ["old"]
    assert verify_session("old").status == "absent"
    assert verify_session("long-lived").entries == 4
    assert gone.encode() not in (sayso_home() / "ledger.db").read_bytes()


def test_the_ledger_loads_nothing_heavy():
    code = "import sys, sayso.checking.recording; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"click", "rich", "jinja2", "securesystemslib"} & set(loaded)
