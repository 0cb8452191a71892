"""Stores one of everything with this release, as a user would. `make stored` runs it, once.

It works in /srv, which that target replaces with an empty folder, so that no path of the machine
is signed into a receipt. The keys and the API key that it keeps are made for this and nothing else.
"""

import json
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import msgspec

import sayso
from sayso.clients.install import setups
from sayso.settings.files import personal_file
from tests.compatibility.stored import CLIENTS, HMAC_SECRET, STORED, answers, listings, run
from tests.hooks.support import failing, send, stop
from tests.live.support import WRONG, hands_in
from tests.model_server import model_server
from tests.postgres import postgres  # noqa: F401
from tests.web.servers import FAILING, events, running

ROOT = Path(__file__).parents[2]
HOME, SHOP = Path("/srv/ada"), Path("/srv/shop")
DATA = HOME / "sayso"
SETTINGS = """\
fail-on = "unbacked"
min-confidence = 0.25
rules-off = ["figure-unmeasured"]
never-stale = ["assets/"]
hook = "warn"

[checks]
tests = ["bin/gate"]
lint = ["bin/style"]
types = ["bin/types"]
build = ["bin/build"]
format = ["bin/format"]
other = ["bin/licences"]

[trust]
start = 0.5
strikes = 3
penalty = 0.1
streak = 10
reward = 0.1
supervised-below = 0.4
hooks = true

[models.default]
model = "made-up"

[models.judge]
model = "made-up"
url = "http://localhost:11434/v1"
api = "openai"
key-variable = "MADE_UP_KEY"
context = 32768
timeout = 60
"""


def test_store_one_of_everything(monkeypatch, tmp_path, postgres):  # noqa: F811
    kept = STORED / sayso.__version__
    assert not kept.exists(), "a release's fixtures are never made again"
    assert not any(HOME.parent.iterdir()), "run `make stored`"
    out = tmp_path / "out"
    for folder in (HOME, SHOP, out / "exports"):
        folder.mkdir(parents=True)
    monkeypatch.setenv("HOME", str(HOME))
    monkeypatch.setenv("SAYSO_HOME", str(DATA))
    monkeypatch.setenv("LOGNAME", "ada")
    monkeypatch.chdir(SHOP)

    receipt = fill_ledger(monkeypatch)
    (out / "receipt.json").write_bytes(msgspec.json.encode(receipt) + b"\n")
    (out / "keys.pub").write_text(run("key", "trust"))
    for one in json.loads(run("ledger", "list", "--json"))["sessions"]:
        export = run("ledger", "export", "--session", one["session"])
        (out / "exports" / f"{one['session'].replace(':', '-')}.jsonl").write_text(export)
    expected = {"ledger": listings()}
    monkeypatch.delenv("SAYSO_HMAC_SECRET")

    export = (out / "exports/job-7.jsonl").read_text()
    with model_server(monkeypatch, step="live") as model:
        model.script(hands_in(WRONG))
        run("live", "slug")
        expected["sqlite"] = fill_server(None, export)
        expected["postgresql"] = fill_server(url := postgres(), export)
    (out / "postgresql.sql").write_text(dump_of_postgresql(url))
    (out / "expected.json").write_text(json.dumps(expected, indent=1) + "\n")

    personal_file().write_text(SETTINGS)
    monkeypatch.setattr(setups, "program", lambda: (f"{HOME}/.local/bin/sayso",))
    run("install", *(f"--client={client}" for client in CLIENTS))
    shutil.rmtree(DATA / "installs")  # they are named after this home's path, so no test finds them
    for database in DATA.glob("*.db"):
        database.with_suffix(".db.sql").write_text(dump_of_sqlite(database))
        database.unlink()
    shutil.copytree(HOME, out / "home")
    shutil.copytree(out, kept)


def fill_ledger(monkeypatch):
    """Every kind of entry, under two keys and a shared secret. Gives the tests' receipt."""
    git = ["git", "-c", "user.name=ada", "-c", "user.email=ada@example.invalid"]
    (SHOP / "pytest").write_text("#!/bin/sh\necho 3 passed in 0.1s\n")
    (SHOP / "pytest").chmod(0o755)
    for words in ("init -q -b main", "add .", "commit -q -m Start"):
        subprocess.run([*git, *words.split()], check=True)
    sayso.Runtime(session="old").run(["true"])
    run("ledger", "prune", "--before", "2999-01-01")

    runtime = sayso.Runtime(agent="bot", session="job-7", approve=lambda *_: True)
    runtime.write("src/api.py", "def retry(): ...  # 重试\n")
    run("key", "rotate")
    runtime.run(["sleep", "9"], timeout=0.1)
    invented = [{"action": "run", "target": f"make step-{n}", "receipt": "0"} for n in range(6)]
    sayso.reconcile(invented, session="job-7", agent="bot")
    receipt = runtime.run(["./pytest", "-q"])  # by now it needs approval

    log = shutil.copy(ROOT / "examples/retry.jsonl", SHOP.parent)
    run("trust", "--reset", "--agent", "builder", "--reason", "a new model")
    report = json.loads(run("check", log, "--record", "--agent", "builder", "--json"))
    findings = report["sessions"][0]["messages"][-1]["findings"]
    run("dismiss", next(one["id"] for one in findings if one["verdict"] == "contradicted"))
    run("audit", log)
    assert send(stop(failing(SHOP), SHOP.parent))["decision"] == "block"

    monkeypatch.setenv("SAYSO_HMAC_SECRET", HMAC_SECRET)
    sayso.Runtime(session="shared-secret").run(["true"])
    return receipt


def fill_server(database, export):
    with running(DATA, database=database, live=True) as server:
        secret = server.key("admin", "ada")
        server.store.access.revoke_key(server.store.access.create_key("gone", "read")[0].id)
        http = server.http
        http.headers["Authorization"] = f"Bearer {secret}"
        for line in run("key", "trust").splitlines():
            http.post("/api/signers", json={"name": "runner", "key": line.split()[1]})
        log = (ROOT / "examples/retry.jsonl").read_text("utf-8")
        first = server.save(log=log, name="retry.jsonl", agent="builder")
        http.put(f"/api/runs/{first['id']}/published").raise_for_status()
        server.save(export=export, message="All 3 tests pass.")
        http.delete(f"/api/runs/{server.save(**FAILING)['id']}").raise_for_status()
        assert events(http.post("/api/live", json={"ticket": "slug"}))[-1][0] == "done"
        return {"key": secret, "answers": answers(server)}


def dump_of_sqlite(path):
    with closing(sqlite3.connect(path)) as database:
        lines = list(database.iterdump())
        for name in ("user_version", "application_id", "journal_mode"):
            lines.append(f"PRAGMA {name} = {database.execute(f'PRAGMA {name}').fetchone()[0]};")
    return "\n".join(lines) + "\n"


def dump_of_postgresql(url):
    """Without the lines that only psql understands."""
    dump = subprocess.check_output(["pg_dump", "--inserts", "--no-owner", url], text=True)
    return "".join(f"{line}\n" for line in dump.splitlines() if line[:1] not in ("", "\\", "-"))
