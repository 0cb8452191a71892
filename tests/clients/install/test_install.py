import codecs
import json
import os
import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
from platformdirs import user_config_path

from sayso.clients.install import commands, files, jsonc, setups
from sayso.clients.install.places import CLIENTS
from sayso.model.errors import InputError
from tests.builder import Session

posix = pytest.mark.skipif(os.name != "posix", reason="needs modes, links and sh")
EVERY_CLIENT = [word for name in CLIENTS for word in ("--client", name)]
THEIRS = '{"type": "command", "command": "notify-send sayso hook"}'
EXISTING = {
    ".claude/settings.json": f'{{\n "hooks": {{\n  "Stop": [{{"hooks": [{THEIRS}]}}]\n }}\n}}\n',
    ".claude.json": '{\n  "name": "Zoë",\n  "mcpServers": {},\n  "projects": {}\n}',
    ".codex/hooks.json": '{"hooks": {"Stop": []}}',
    ".codex/config.toml": '# mine\nmodel = "o"\n\n[mcp_servers.db]\ncommand = "db"  # why\n# end',
    ".gemini/settings.json": '// mine\n{\n\t"theme": "dark" // why\n}\n',
    ".config/opencode/opencode.jsonc": '{\n  /* mine */\n  "model": "a/b",\n}\n',
    ".copilot/mcp-config.json": "",
    ".cursor/hooks.json": '{\n  "version": 1,\n  "hooks": {}\n}\n',
    ".cursor/mcp.json": "{}\n",
}
SAVED_AS = {
    "plain": str.encode,
    "CRLF and a BOM": lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
}


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def tree(folder):
    paths = (path for path in folder.rglob("*") if path.relative_to(folder).parts[0] != "sayso")
    return {path: (path.is_file() and path.read_bytes(), path.lstat().st_mode) for path in paths}


def move_sayso(monkeypatch, path):
    monkeypatch.setattr(setups, "program", lambda: (str(path),))


def stop_commands(path):
    groups = jsonc.load(path.read_text())["hooks"]["Stop"]
    return [hook["command"] for group in groups for hook in group["hooks"]]


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_install_then_uninstall_leaves_every_byte_and_mode(sayso, home, save):
    for name, text in EXISTING.items():
        put(home / name, save(text)).chmod(0o640)
    before = tree(home)
    assert sayso("install").count("added to") == 2 * len(CLIENTS)
    installed = tree(home)
    for name in EXISTING:
        assert installed[home / name][0] != before[home / name][0]
        assert installed[home / name][1] == before[home / name][1]
    assert sayso("install").count("already in") == 2 * len(CLIENTS)
    assert tree(home) == installed
    sayso("uninstall")
    assert tree(home) == before


@pytest.mark.parametrize("scope", ["user", "local", "project"])
def test_files_and_folders_that_install_made_go_again(sayso, home, project, scope):
    before = tree(home) | tree(project)
    clients = ["--client", "claude-code"] if scope == "local" else EVERY_CLIENT
    assert "would be added" in sayso("install", *clients, "--scope", scope, "--dry-run")
    assert tree(home) | tree(project) == before
    assert not (home / "sayso").exists()
    sayso("install", *clients, "--scope", scope)
    installed = tree(home) | tree(project)
    assert "would be removed" in sayso("uninstall", "--scope", scope, "--dry-run")
    assert tree(home) | tree(project) == installed != before
    sayso("uninstall", "--scope", scope)
    assert tree(home) | tree(project) == before


def test_only_clients_that_are_there_are_set_up(sayso, home, monkeypatch):
    assert "found none of" in sayso("install", code=2)
    monkeypatch.setenv("CODEX_HOME", str(home / "elsewhere"))
    (home / "elsewhere").mkdir()
    assert "trust sayso's hook" in sayso("install")
    assert {path.name for path in tree(home)} == {"elsewhere", "hooks.json", "config.toml"}


def test_what_was_added_after_the_install_stays(sayso, home):
    sayso("install", "--client", "claude-code", "--client", "codex")
    settings, config = home / ".claude/settings.json", home / ".codex/config.toml"
    content = json.loads(settings.read_text())
    content["hooks"]["Stop"][0]["hooks"].append(json.loads(THEIRS))
    content["hooks"]["Stop"][0]["hooks"][0]["timeout"] = 5
    put(settings, json.dumps(content))
    put(config, config.read_text() + "\n# why\n[tui]\nx = 1\n")
    assert sayso("install").count("already in") == 4
    sayso("uninstall")
    assert json.loads(settings.read_text()) == {
        "hooks": {"Stop": [{"hooks": [json.loads(THEIRS)]}]}
    }
    assert config.read_text().strip() == "# why\n[tui]\nx = 1"


TOML = {
    "an inline table": 'mcp_servers = { db = { command = "db" } }\n',
    "dotted keys": 'mcp_servers.db.command = "db"\n',
    "an empty table": "[mcp_servers]\n",
    "tables apart": '[mcp_servers.a]\ncommand = "a"\n[tui]\n[mcp_servers.b]\ncommand = "b"\n',
}


@pytest.mark.parametrize("text", TOML.values(), ids=TOML)
def test_each_way_to_list_servers_in_toml(sayso, home, text, monkeypatch):
    config = put(home / ".codex/config.toml", text)
    sayso("install")
    move_sayso(monkeypatch, "/new/sayso")
    sayso("install")
    server = tomllib.loads(config.read_text())["mcp_servers"]["sayso"]
    assert server == {"command": "/new/sayso", "args": ["mcp"]}
    sayso("uninstall")
    assert tomllib.loads(config.read_text()) == tomllib.loads(text)


def test_uninstall_keeps_the_comment_after_a_server_that_was_edited(sayso, home):
    ours = (
        '[mcp_servers.sayso]\ncommand = "sayso"\nargs = ["mcp"]\n[mcp_servers.sayso.env]\nA = "1"\n'
    )
    config = put(home / ".codex/config.toml", f"a = 1\n{ours}\n# why\n[tui]\n")
    sayso("uninstall")
    assert config.read_text() == "a = 1\n\n# why\n[tui]\n"


def test_a_sayso_that_moved_is_updated_and_not_doubled(sayso, home, monkeypatch):
    sayso("install", *EVERY_CLIENT)
    move_sayso(monkeypatch, "/new/sayso")
    assert sayso("install").count("updated in") == 2 * len(CLIENTS)
    assert stop_commands(home / ".claude/settings.json") == ["/new/sayso hook"]
    sayso("uninstall")
    assert tree(home) == {}


UNUSABLE = [
    (
        ".claude/settings.json",
        '{"a": 1\n"b": 2}',
        "not valid JSON: Expecting ',' delimiter: line 2",
    ),
    (".claude/settings.json", "[]", "its content is not an object"),
    (".claude/settings.json", '{"hooks": []}', "`hooks` is not an object"),
    (".claude/settings.json", '{"hooks": null}', "`hooks` is null"),
    (".claude/settings.json", '{"hooks": {"Stop": {}}}', "`hooks.Stop` is not a list"),
    (".claude/settings.json", b'{"a": "\xe9"}', "not UTF-8"),
    (".claude/settings.json", "[" * 100_000, "nested too deeply"),
    (".claude.json", '{"mcpServers": {"sayso": {"url": "x"}}}', "did not write"),
    (".codex/config.toml", "a = ", "not valid TOML"),
    (".config/opencode/plugins/sayso.js", "// mine", "did not write"),
]


@pytest.mark.parametrize(("name", "content", "why"), UNUSABLE, ids=[row[2] for row in UNUSABLE])
def test_a_file_that_cannot_be_edited_is_named_and_left(sayso, home, name, content, why):
    path = put(home / name, content)
    before = path.read_bytes()
    output = sayso("install", *EVERY_CLIENT, code=2)
    assert f"{path}: " in output
    assert why in output
    assert output.count("added to") == 2 * len(CLIENTS) - 1
    assert path.read_bytes() == before


@posix
def test_a_link_into_a_dotfiles_repository_stays_a_link(sayso, home):
    real = put(home / "dotfiles/claude.json", "{}\n")
    link = home / ".claude/settings.json"
    link.parent.mkdir()
    link.symlink_to("../dotfiles/claude.json")
    sayso("install")
    assert link.is_symlink()
    assert stop_commands(real)
    shutil.rmtree(home / "sayso")  # as on another machine that shares the dotfiles
    sayso("uninstall")
    assert link.is_symlink()
    assert real.read_text() == "{}\n"


def test_a_read_only_file_is_left(sayso, home):
    path = put(home / ".claude/settings.json", "{}")
    path.chmod(0o444)
    assert "read-only" in sayso("install", code=2)
    assert path.read_text() == "{}"


def test_a_save_by_the_client_in_between_is_not_lost(home):
    file = files.read(put(home / "settings.json", "{}"))
    put(file.path, '{"new": 1}')
    with pytest.raises(InputError, match="just changed"):
        files.replace(file, '{"ours": 1}')
    assert [path.read_text() for path in home.iterdir()] == ['{"new": 1}']


@posix
def test_a_path_with_spaces_and_quotes_starts_the_hook(sayso, home, monkeypatch):
    program = put(home / "it's $my tools/sayso", '#!/bin/sh\necho "$@"')
    program.chmod(0o755)
    move_sayso(monkeypatch, program)
    sayso("install", "--client", "codex")
    (line,) = stop_commands(home / ".codex/hooks.json")
    assert subprocess.check_output(line, shell=True, text=True) == "hook\n"
    sayso("uninstall")
    assert not (home / ".codex").exists()


def test_on_windows_each_client_gets_the_quoting_of_its_shell(sayso, home, monkeypatch):
    monkeypatch.setattr(commands, "WINDOWS", True)
    move_sayso(monkeypatch, "C:/Users/Jo O'Neil/sayso.exe")
    sayso("install", *EVERY_CLIENT)
    bash, powershell = "'C:/Users/Jo O'\"'\"'Neil/sayso.exe'", "& 'C:/Users/Jo O''Neil/sayso.exe'"
    assert stop_commands(home / ".claude/settings.json") == [f"{bash} hook"]
    assert stop_commands(home / ".codex/hooks.json") == [f"{powershell} hook"]
    sayso("uninstall")
    assert tree(home) == {}


@posix
def test_a_project_s_files_hold_no_path_and_are_silent_without_sayso(sayso, home, project):
    sayso("install", *EVERY_CLIENT, "--scope", "project")
    assert tree(home) == {}
    assert not any(
        commands.program()[0].encode() in (data or b"") for data, _ in tree(project).values()
    )
    (line,) = stop_commands(project / ".claude/settings.json")
    done = subprocess.run(line, shell=True, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    assert "still registered in the project scope" in sayso("uninstall")


def test_the_plugin_has_the_hooks_of_a_project_install(sayso, project):
    sayso("install", "--client", "claude-code", "--scope", "project")
    plugin = Path(__file__).parents[3] / ".claude-plugin/hooks.json"
    installed = project / ".claude/settings.json"
    assert json.loads(plugin.read_text()) == json.loads(installed.read_text())


def test_scopes_that_do_not_exist_are_refused(sayso, home, monkeypatch):
    assert "no local settings" in sayso("install", "--client", "codex", "--scope", "local", code=2)
    monkeypatch.chdir(home)
    assert "home folder" in sayso("install", *EVERY_CLIENT, "--scope", "project", code=2)
    assert tree(home) == {}


def test_tools_are_hooked_only_while_the_trust_gate_is_opted_into(sayso, home):
    def events():
        sayso("install", "--client", "claude-code")
        return set(json.loads((home / ".claude/settings.json").read_text())["hooks"])

    assert events() == {"Stop", "SubagentStop"}
    own = put(user_config_path("sayso", appauthor=False) / "sayso.toml", "[trust]\nhooks = true")
    assert events() == {"Stop", "SubagentStop", "PreToolUse"}
    own.unlink()
    assert events() == {"Stop", "SubagentStop"}


def test_under_the_trust_gate_each_server_is_told_its_client(sayso, home):
    def named():
        sayso("install", *EVERY_CLIENT)
        text = b"".join(data or b"" for data, _ in tree(home).values()).decode()
        return sorted(re.findall(r'"mcp",\s*"--client",\s*"([\w-]+)"', text))

    assert named() == []
    own = put(user_config_path("sayso", appauthor=False) / "sayso.toml", "[trust]\nhooks = true")
    assert named() == sorted(CLIENTS)
    own.write_text("")
    assert named() == []
    own.write_text("[trust]\nhooks = true")
    named()
    assert sayso("uninstall").count("MCP server removed") == len(CLIENTS)


def test_no_tool_is_approved_in_advance(sayso, home):
    sayso("install", *EVERY_CLIENT)
    for path, (data, _) in tree(home).items():
        for word in (b"run_and_check", b"allow", b"trust", b"approv"):
            assert word not in (data or b""), path


def test_without_the_extra_only_the_hook_is_registered(sayso, home, monkeypatch):
    monkeypatch.setattr(setups, "has_mcp", lambda: False)
    assert "uv tool install '.[mcp," in sayso("install", "--client", "codex")
    assert [path.name for path in (home / ".codex").iterdir()] == ["hooks.json"]


def test_the_preview_counts_the_turns_that_would_have_been_blocked(sayso, home):
    session = Session().prompt("Fix it").run("pytest", "1 failed, 2 passed in 0.1s", 1)
    session.say("All tests pass.").prompt("Really?").say("No, one test fails.")
    session.prompt("Fix it").run("pytest", "3 passed in 0.1s").say("All tests pass.")
    folder = home / ".claude/projects/-work-shop"
    folder.mkdir(parents=True)
    log = session.save(folder)
    put(folder / "damaged.jsonl", b"\0\xff")
    output = sayso("install", "--dry-run")
    assert "1 of 3 recent turns would have been blocked, in 1 session." in output
    assert f"sayso check --session {log.stem}" in output


def test_purge_deletes_our_data_and_nothing_that_shares_its_folder(sayso, home):
    sayso("install", "--client", "codex")
    sayso("key", "show")
    data = home / "sayso"
    others = {put(data / "sayso.toml", ""), put(data / "keys/id_rsa", "")}
    assert "takes no --client" in sayso("uninstall", "--purge", "--client", "codex", code=2)
    sayso("uninstall", "--purge", "--dry-run")
    sayso("uninstall")
    assert (data / "keys/signing.key").exists()
    sayso("uninstall", "--purge")
    assert {path for path in data.rglob("*") if path.is_file()} == others


def test_purge_covers_every_file_that_the_privacy_page_lists(sayso, home):
    page = (Path(__file__).parents[3] / "docs/privacy.md").read_text("utf-8")
    table = page.partition("| File | Holds |")[2].partition("\n\n")[0]
    names = re.findall(r"^\| `(.+?)`", table, re.MULTILINE)
    assert "ledger.db" in names
    for name in names:
        name = name.replace("*", "a" * 64).replace("ID/", "live-a/ticket.md")
        for end in ("", "-wal", "-shm", "-journal") if name.endswith(".db") else ("",):
            put(home / "sayso" / f"{name}{end}", "")
    sayso("uninstall", "--purge")
    assert not (home / "sayso").exists()
