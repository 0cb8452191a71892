import hashlib
import json
import os
import re
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

from sayso.cli import cli
from sayso.model.errors import SaysoError
from sayso.readers import open_record
from sayso.sources.sessions import find_session, newest_session
from tests.builder import SESSION_ID, Session
from tests.readers.events import opencode_database

PLACES = {
    "claude-code": ".claude/projects/{slug}/{id}.jsonl",
    "codex": ".codex/sessions/2026/01/05/rollout-2026-01-05T10-00-00-{id}.jsonl",
    "gemini-cli": ".gemini/tmp/{hash}/chats/session-{id}.jsonl",
    "copilot-cli": ".copilot/session-state/{id}/events.jsonl",
    "cursor": ".cursor/projects/{slug}/agent-transcripts/{id}/{id}.jsonl",
    "pi": ".pi/agent/sessions/{slug}/2026-01-05_{id}.jsonl",
}


@pytest.fixture
def project(tmp_path):
    return tmp_path.resolve()


@pytest.fixture
def store(home, project):
    def save(client, session_id, time, prompt="Fix it"):
        slug = re.sub("[^A-Za-z0-9]", "-", str(project))
        digest = hashlib.sha256(str(project).encode()).hexdigest()
        path = home / PLACES[client].format(slug=slug, hash=digest, id=session_id)
        written = Session(str(project)).prompt(prompt).say("Done.").save(path.parent, client)
        text = written.read_text().replace(SESSION_ID, session_id)
        written.unlink()
        path.write_text(text)
        os.utime(path, (time, time))
        return path

    return save


def listed(*options):
    result = CliRunner().invoke(cli, ["sessions", "--json", *options])
    return json.loads(result.stdout)["sessions"]


def test_the_newest_session_can_be_any_clients(store, project):
    for time, client in enumerate(PLACES, 1):
        path = store(client, f"id{time}", time)
        assert newest_session(project) == path
        assert find_session(f"id{time}") == str(path)
    rows = listed("--project", str(project))
    assert [row["client"] for row in rows] == list(reversed(PLACES))
    assert {(row["project"], row["prompt"]) for row in rows} == {(str(project), "Fix it")}
    assert [row["id"] for row in listed("--limit", "2")] == ["id6", "id5"]
    assert [row["id"] for row in listed("--client", "gemini-cli")] == ["id3"]


def test_opencodes_sessions_are_listed_without_their_subagents(home, project):
    path = opencode_database(home / ".local/share/opencode", "edge-cases")
    assert not listed("--project", str(project))
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("UPDATE session SET directory = ?", (str(project),))
    (row,) = listed()
    assert row["prompt"]
    assert row["source"] == f"{path}#{row['id']}" == find_session("ses_")
    assert open_record(str(newest_session(project))).format == "opencode"


def test_a_prefix_must_name_one_session(store):
    exact, longer = store("pi", "abc", 1), store("codex", "abcdef", 2)
    assert (find_session("abc"), find_session("abcd")) == (str(exact), str(longer))
    with pytest.raises(SaysoError, match=r"2 sessions.*abcdef \(codex\), abc \(pi\)"):
        find_session("ab")
    for absent in ("x", ""):
        with pytest.raises(SaysoError, match="no session has the id"):
            find_session(absent)


def test_secrets_are_masked_and_escapes_stay_text(store):
    secret = "ghp_" + "aB3dE6gH9" * 4
    store("pi", "abc", 1, f"\x1b[2J use {secret}")
    for options in ([], ["--json"]):
        output = CliRunner().invoke(cli, ["sessions", *options]).stdout
        assert "[2J use" in output
        assert "\x1b" not in output
        assert secret[:12] not in output
