import json
import subprocess

from sayso.clients.install import commands, setups
from sayso.clients.install.places import CLIENTS


def run_hook(payload):
    subprocess.run([*commands.program(), "hook"], input=payload, text=True, check=True)


def test_a_sample_goes_through_each_registration_and_leaves_no_trace(sayso, home):
    sayso("install", *(word for name in CLIENTS for word in ("--client", name)))
    before = set(home.rglob("*"))
    output = sayso("doctor")
    assert output.count("a sample false claim was blocked") == len(CLIENTS)
    assert output.count("MCP server") == len(CLIENTS)
    assert "trust it in /hooks" in output
    assert set(home.rglob("*")) == before


def test_no_registration_is_a_problem(sayso, home):
    (home / ".codex").mkdir()
    assert "sayso install --client codex" in sayso("doctor", code=1)


def test_the_mode_shows(sayso, monkeypatch):
    sayso("install", "--client", "claude-code")
    monkeypatch.setenv("SAYSO_HOOK", "warn")
    assert "was reported" in sayso("doctor")
    monkeypatch.setenv("SAYSO_HOOK", "off")
    assert "was let through" in sayso("doctor", code=1)


def test_a_hook_that_cannot_start_or_names_another_sayso(sayso, home, monkeypatch):
    with monkeypatch.context() as moved:
        moved.setattr(setups, "program", lambda: (str(home / "gone" / "sayso"),))
        sayso("install", "--client", "codex")
        assert "gone" in sayso("doctor", code=1)
    assert "starts another sayso" in sayso("doctor", code=1)
    sayso("install")
    sayso("doctor")


def test_a_project_s_hook_needs_sayso_on_the_path(sayso):
    sayso("install", "--client", "codex", "--scope", "project")
    assert "not on PATH" in sayso("doctor", code=1)


def test_hooks_that_are_turned_off_and_files_that_do_not_parse(sayso, home, project):
    (home / ".claude").mkdir()
    (home / ".claude/settings.json").write_text('{"disableAllHooks": true}')
    sayso("install")
    (home / ".claude.json").write_text("{")
    (project / "sayso.toml").write_text("typo = 1")
    output = sayso("doctor", code=1)
    assert "turns all hooks off" in output
    assert "not valid JSON" in output
    assert "unknown key 'typo'" in output


def test_a_failure_of_the_hook_is_shown_and_purged(sayso, home, project):
    sayso("install", "--client", "claude-code")
    log = str(home / "absent.jsonl")
    stop = {"hook_event_name": "Stop", "session_id": "s", "transcript_path": log}
    run_hook(json.dumps({**stop, "cwd": str(project), "last_assistant_message": "Tests pass."}))
    assert "absent.jsonl" in sayso("doctor")
    sayso("uninstall", "--purge")
    assert list(home.iterdir()) == []


def test_a_server_that_a_person_registered_is_not_called_missing(sayso, home):
    (home / ".cursor").mkdir()
    (home / ".cursor/mcp.json").write_text('{"mcpServers": {"sayso": {"command": "my-sayso"}}}')
    sayso("install", "--client", "cursor", code=2)
    assert "that `sayso install` did not write" in sayso("doctor")
