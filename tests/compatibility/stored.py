"""What a user sees of stored data, both when a release's fixtures are made and ever after."""

import hashlib
import io
import json
import zipfile
from pathlib import Path

from click.testing import CliRunner

from sayso.cli import cli

STORED = Path(__file__).parents[1] / "fixtures/stored"
HMAC_SECRET = "a made-up secret, for these fixtures alone"
CLIENTS = ("claude-code", "codex", "gemini-cli", "opencode", "copilot-cli", "cursor")


def run(*words):
    result = CliRunner().invoke(cli, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def listings():
    """The ledger's sessions, each with its entries, and each agent's trust."""
    sessions = json.loads(run("ledger", "list", "--json"))["sessions"]
    for one in sessions:
        entries = json.loads(run("ledger", "show", "--session", one["session"], "--json"))
        one["shown"] = [_without("envelope", entry) for entry in entries["entries"]]
    agents = json.loads(run("trust", "--json"))["agents"]
    return {"sessions": sessions, "agents": [_without("why", agent) for agent in agents]}


def answers(server):
    def get(path, **query):
        return server.http.get(path, params=query).raise_for_status()

    runs = get("/api/runs").json()["runs"]
    for one in runs:
        one["report"] = get(f"/api/runs/{one['id']}/report").json()
        with zipfile.ZipFile(io.BytesIO(get(f"/api/runs/{one['id']}/download").content)) as folder:
            names = folder.namelist()
            one["files"] = {name: hashlib.sha256(folder.read(name)).hexdigest() for name in names}
        get(f"/runs/{one['id']}")
    names = sorted(chain.session for chain in server.store.chains()[0])
    return {
        "runs": runs,
        "chains": [get("/api/audit/verify", sessionId=name).json() for name in names],
        "signers": get("/api/signers").json(),
        "keys": [[key.name, key.role, key.revoked] for key in server.store.access.all_keys()],
        "trust": [[one.agent, one.level, one.count] for one in server.store.standings()],
    }


def _without(name, fields):
    return {key: value for key, value in fields.items() if key != name}
