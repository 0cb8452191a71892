"""Subagents' logs, from `push` to the server's verdicts."""

import json
import shutil
import tempfile

import pytest
from click.testing import CliRunner

import sayso
from sayso.checking.uploads import uploads_of
from sayso.cli import cli
from sayso.model.judged import LOG
from sayso.model.record import BlindSpot
from sayso.sources.projects import project_of
from sayso.web.pages.log import rows_of
from sayso.web.subagents import with_subagents
from tests.builder import Session
from tests.readers.support import CAPTURES, save

SECRET = "k7Rw2mQz9x"


@pytest.fixture
def shop(tmp_path):
    (tmp_path / "shop").mkdir()
    return tmp_path / "shop"


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """The server's temporary folder."""
    (tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "scratch"))
    return tmp_path / "scratch"


def work(shop, output=""):
    return Session(str(shop)).prompt("Test").run("pytest", f"{output}\n1 failed in 0.1s", 1)


def claude_code(home, shop, output=""):
    session = Session(str(shop)).prompt(f"Use DB_PASSWORD={SECRET}").subagent("Run pytest", "Done")
    slug = "".join(c if c.isalnum() else "-" for c in str(shop))
    log = session.say("All tests pass.").save(home / ".claude/projects" / slug)
    agent = session.rows()[2]["toolUseResult"]["agentId"]
    save(log.parent / log.stem / f"subagents/agent-{agent}.jsonl", *work(shop, output).rows())
    return log


def codex(home, shop):
    """The subagent starts on the next day."""
    rows = Session(str(shop)).prompt("Go").subagent("Run pytest", "Done").say("All tests pass.")
    rows, child = rows.rows("codex"), work(shop).rows("codex")
    spawned = next(row for row in rows if "agent_id" in str(row["payload"].get("output")))
    thread = json.loads(spawned["payload"]["output"])["agent_id"]
    child[0]["payload"] |= {"id": thread, "parent_thread_id": rows[0]["payload"]["id"]}
    # A call with the id of one of its parent's would be taken for a copy.
    child = json.loads(json.dumps(child).replace(': "call_', ': "kid_'))
    save(home / f".codex/sessions/2026/01/02/rollout-x-{thread}.jsonl", *child)
    return save(home / ".codex/sessions/2026/01/01/rollout-x-main.jsonl", *rows)


def gemini_cli(home, shop):
    folder = shutil.copytree(CAPTURES / "gemini-cli/edge-cases/tmp/proj", home / ".gemini/tmp/shop")
    (folder / ".project_root").write_text(str(shop))
    return next(folder.glob("chats/session-*"))


def push(server, shop, *words):
    return CliRunner().invoke(cli, ["push", str(shop), "--server", server.url, *words])


def verdicts(report):
    return [(f.verdict, f.rule) for m in report.sessions[0].messages for f in m.findings]


@pytest.mark.parametrize("client", [claude_code, codex])
def test_the_server_judges_as_a_check_does(client, server, home, shop, scratch):
    log = client(home, shop)
    assert "its subagents' logs" in push(server, shop, "--dry-run").stdout
    assert "saved at" in push(server, shop).stdout
    assert "unchanged at" in push(server, shop).stdout
    (run,) = server.store.page(viewer=None).runs
    report, files = server.store.report(run), server.store.files(run)
    assert (run.summary.contradicted, verdicts(report)) == (1, verdicts(sayso.check(log)))
    assert server.store.verify(run.session).verified
    assert b"sayso-" not in files.report and not list(scratch.iterdir())
    # The quotes are lines of another log.
    assert not any(row.cited for row in rows_of(files.log, report))


def test_a_gemini_subagent_is_no_blind_spot(home, shop, tmp_path):
    gemini_cli(home, shop)
    (upload,) = uploads_of(project_of(shop))
    events = with_subagents(*upload.logs(), str(tmp_path)).events
    assert {event.at.source for event in events if hasattr(event, "at")} > {LOG}
    assert not [event for event in events if isinstance(event, BlindSpot)]


def test_a_secret_that_one_log_labels_is_masked_in_the_others(home, shop):
    claude_code(home, shop, f"connecting with {SECRET}; API_TOKEN=shop")
    (upload,) = uploads_of(project_of(shop))
    (text,) = upload.logs()[1].values()
    assert "connecting with **********; API_TOKEN=****" in text


@pytest.mark.slow
def test_the_log_goes_alone_where_they_are_too_large(serve, home, shop):
    server = serve(max_size=10**6)
    claude_code(home, shop, "a line of output\n" * 300_000)
    pushed = push(server, shop)
    assert pushed.exit_code == 0 and "without its subagents' logs" in pushed.stdout
    assert server.store.page(viewer=None).runs[0].summary.unclear == 1


def test_a_check_that_is_stopped_leaves_no_files(serve, home, shop, scratch):
    server = serve(timeout=0.001)
    claude_code(home, shop)
    assert "took longer" in push(server, shop).stderr
    assert not list(scratch.iterdir())


def test_only_a_key_may_send_them_under_plain_names_with_a_session(serve, home, shop):
    server, log = serve(public=True), claude_code(home, shop).read_text()
    member = server.client("submit")

    def status(name, client=member, log=log):
        return client.post("/api/runs", json={"log": log, "subagents": {name: "{}"}}).status_code

    assert status("agent-a.jsonl") == 201
    assert status("agent-a.jsonl", server.http) == 401
    assert status("agent-a.jsonl", log="$ pytest\n1 passed") == 422
    for name in ("../agent-a.jsonl", "a\\agent-a.jsonl", "agent.py", "CON.jsonl", LOG, ""):
        assert status(name) == 422
