"""Each release's stored data opens whole, and grows. These fixtures stand for users' own files.

If one of these fails, mend the code or add a migration. Never change a fixture.
"""

import json
import shutil
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path

import msgspec
import psycopg
import pytest

import sayso
from sayso.checking.naming import with_ids
from sayso.checking.settings import settings_for
from sayso.ledger import Ledger, dismissals
from sayso.runs import Store
from sayso.settings.files import personal_file
from sayso.settings.home import sayso_home
from tests.compatibility.stored import CLIENTS, HMAC_SECRET, STORED, answers, listings, run
from tests.hooks.support import failing, send, stop
from tests.postgres import postgres  # noqa: F401
from tests.web.servers import running

ROOT = Path(__file__).parents[2]
KINDS = {
    "approval", "dismissal", "prune", "receipt", "reset", "start", "turn", "verdict", "violation",
}  # fmt: skip


@pytest.fixture(params=sorted(STORED.glob("*/")), ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def expected(release, home, tmp_path, monkeypatch):
    """Puts the release's home in place, and gives what that release said of it."""
    shutil.copytree(release / "home", home, dirs_exist_ok=True)
    personal_file().parent.mkdir(parents=True, exist_ok=True)
    (home / ".config/sayso/sayso.toml").rename(personal_file())
    for dump in sayso_home().glob("*.db.sql"):
        with closing(sqlite3.connect(dump.with_suffix(""))) as database:
            database.executescript(dump.read_text("utf-8"))
        dump.unlink()
    (sayso_home() / "keys/signing.key").chmod(0o600)  # git keeps no such mode
    monkeypatch.chdir(tmp_path)
    return json.loads((release / "expected.json").read_text("utf-8"))


def narrowed(new, old):
    """`new` without the fields that later releases added."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {name: narrowed(value, old[name]) for name, value in new.items() if name in old}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(narrowed, new, old))
    return new


def test_the_ledger_shows_every_entry_and_the_same_trust(expected, monkeypatch):
    monkeypatch.setenv("SAYSO_HMAC_SECRET", HMAC_SECRET)
    then = expected["ledger"]
    assert {entry["kind"] for one in then["sessions"] for entry in one["shown"]} >= KINDS
    assert narrowed(listings(), then) == then


def test_the_ledger_exports_the_same_bytes(expected, release, monkeypatch):
    monkeypatch.setenv("SAYSO_HMAC_SECRET", HMAC_SECRET)
    for name in (one["session"] for one in expected["ledger"]["sessions"]):
        export = release / "exports" / f"{name.replace(':', '-')}.jsonl"
        assert run("ledger", "export", "--session", name) == export.read_text("utf-8")


def test_exports_verify_on_a_machine_that_has_only_the_keys(release, monkeypatch):
    keys = [line.split()[1] for line in (release / "keys.pub").read_text().splitlines()]
    exports = {path.stem: path for path in release.glob("exports/*.jsonl")}
    shared = exports.pop("shared-secret")
    for path in [*exports.values(), *release.glob("home/sayso/live-runs/*/ledger.jsonl")]:
        found = sayso.verify_evidence(file=path, public_keys=keys)
        assert (found.verified, found.entries) == (True, path.read_text().count("\n") - 1), path
    assert "job-7" in exports
    monkeypatch.setenv("SAYSO_HMAC_SECRET", HMAC_SECRET)
    assert sayso.verify_evidence(file=shared)


def test_the_key_signs_on_and_an_old_checkpoint_pins(expected, release):
    assert run("key", "trust") == (release / "keys.pub").read_text()
    assert run("key", "show") in (release / "keys.pub").read_text()
    pin = release / "exports/job-7.jsonl"
    before = sayso.verify_evidence(session_id="job-7", checkpoint=pin)
    sayso.Runtime(session="job-7").write("new.txt", "")
    after = sayso.verify_evidence(session_id="job-7", checkpoint=pin)
    assert after.verified and after.entries == before.entries + 2


def test_a_receipt_is_still_valid_and_still_evidence(expected, release):
    kept = json.loads((release / "receipt.json").read_text("utf-8"))
    assert sayso.Runtime().validate(msgspec.convert(kept, sayso.Receipt))
    manifest = [{"action": "run", "target": "./pytest -q", "receipt": kept}]
    assert sayso.reconcile(manifest, session="job-7").summary.backed == 1
    assert sayso.check(message="All 3 tests pass.", session="job-7").summary.backed == 1


def test_a_dismissal_holds_and_the_caches_do_no_harm(expected, tmp_path):
    with Ledger.open(read_only=True) as ledger:
        ((claim, _, _),) = dismissals.dismissed_in(ledger, "made-up-example")
    assert claim == "pushed to main"
    audit = json.loads(run("audit", ROOT / "examples/retry.jsonl", "--json"))
    assert audit["total"]["sessions"] == 1
    assert "sayso" in json.dumps(send(stop(failing(tmp_path), tmp_path)))


def test_the_settings_mean_what_they_say(expected):
    written = tomllib.loads(personal_file().read_text("utf-8"))
    assert narrowed(json.loads(msgspec.json.encode(settings_for())), written) == written


def test_a_saved_live_run_is_read_with_the_same_ids(release):
    (folder,) = release.glob("home/sayso/live-runs/*")
    written = json.loads((folder / "report.json").read_text("utf-8"))
    report = msgspec.convert(written, sayso.Report)
    assert narrowed(json.loads(msgspec.json.encode(report)), written) == written
    assert sayso.meets(report, "contradicted")
    assert with_ids(report.sessions[0]) == report.sessions[0]


def test_uninstall_knows_each_registration_and_each_file(expected, home):
    said = run("uninstall", "--purge")
    for client in CLIENTS:
        assert f"{client}: hook removed" in said and f"{client}: MCP server removed" in said
    assert not sayso_home().exists()
    files = [path for path in home.rglob("*") if path.is_file()]
    assert [path for path in files if b"sayso" in path.read_bytes()] == []


@pytest.mark.parametrize("kind", ["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def test_the_server_answers_as_it_did_and_goes_on(expected, release, kind, request):
    url = None
    if kind == "postgresql":
        with psycopg.connect(url := request.getfixturevalue("postgres")()) as connection:
            connection.execute((release / "postgresql.sql").read_text("utf-8"))
    then = expected[kind]["answers"]
    assert len(then["runs"]) == 3 and all(chain["verified"] for chain in then["chains"])
    with running(sayso_home(), database=url) as server:
        assert server.http.get("/api/runs").status_code == 401
        server.http.headers["Authorization"] = f"Bearer {expected[kind]['key']}"
        assert narrowed(answers(server), then) == then
        server.http.delete(f"/api/runs/{then['runs'][0]['id']}").raise_for_status()
        assert all(chain.verification.verified for chain in server.store.chains()[0])


def test_each_current_format_has_a_fixture():
    """After a new version or migration, raise sayso's version and run `make stored`."""
    sayso.Runtime().run(["true"])
    Store(sayso_home()).close()
    for name, query, line in (
        ("ledger.db", "PRAGMA user_version", "PRAGMA user_version = {};"),
        ("runs.db", "SELECT * FROM alembic_version", "\"alembic_version\" VALUES('{}');"),
    ):
        with closing(sqlite3.connect(sayso_home() / name)) as database:
            line = line.format(*database.execute(query).fetchone())
        dumps = STORED.glob(f"*/home/sayso/{name}.sql")
        assert any(line in dump.read_text("utf-8") for dump in dumps), line
