"""Where each client keeps its settings, and what sayso puts there. Another client is one class."""

import os
import shutil
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Literal

from msgspec import Struct

from sayso.clients.install import commands
from sayso.clients.install.commands import PORTABLE, PORTABLE_POWERSHELL, shell_line
from sayso.clients.install.entries import Entry, Hooks, JsonServer, Plugin
from sayso.clients.install.toml_server import TomlServer
from sayso.clients.payloads import CURSOR_NOTES
from sayso.settings.home import client_home

Scope = Literal["user", "local", "project"]
_SECONDS = 60  # above the hook's own limit, so that it is the hook that gives up, and notes why
_SERVERS = ("mcpServers",)


class Setup(Struct, frozen=True, kw_only=True):
    """What is to be registered."""

    scope: Scope
    root: Path  # the project's top folder
    program: tuple[str, ...]
    gate: bool = False  # whether tools wait for approval while the agent is supervised

    def hook(self, *, powershell: bool) -> str:
        if self.scope == "project":
            return PORTABLE
        return shell_line([*self.program, "hook"], powershell=powershell)

    def server_words(self, client: str) -> tuple[str, ...]:
        return (*self.program, "mcp", *(("--client", client) if self.gate else ()))

    def server(self, client: str) -> dict[str, object]:
        command, *args = self.server_words(client)
        return {"command": command, "args": args}


class Client(ABC):
    name: str
    program: str
    scopes: tuple[Scope, ...] = ("user", "project")
    next_step = "restart it"

    @abstractmethod
    def folder(self) -> Path: ...

    @abstractmethod
    def hook(self, setup: Setup) -> Entry: ...

    @abstractmethod
    def server(self, setup: Setup) -> Entry: ...

    def entries(self, setup: Setup) -> list[Entry]:
        if setup.scope not in self.scopes:
            return []
        # A committed server would fail at every start for a teammate without sayso.
        return [self.hook(setup), *([] if setup.scope == "project" else [self.server(setup)])]

    def is_installed(self) -> bool:
        return os.path.isdir(self.folder()) or bool(shutil.which(self.program))  # noqa: PTH112

    def command(self, setup: Setup) -> str:
        return setup.hook(powershell=commands.WINDOWS)

    def _handler(self, setup: Setup, timeout: int = _SECONDS) -> dict[str, object]:
        return {"type": "command", "command": self.command(setup), "timeout": timeout}

    def _folder(self, setup: Setup, in_project: str) -> Path:
        return self.folder() if setup.scope == "user" else setup.root / in_project


class ClaudeCode(Client):
    name, program = "claude-code", "claude"
    scopes = ("user", "local", "project")

    def folder(self) -> Path:
        return client_home("CLAUDE_CONFIG_DIR", ".claude")

    def command(self, setup: Setup) -> str:
        return setup.hook(powershell=False)  # on Windows it runs hooks in Git Bash

    def hook(self, setup: Setup) -> Entry:
        name = "settings.local.json" if setup.scope == "local" else "settings.json"
        handler = self._handler(setup)
        gate = handler if setup.gate else {}
        return Hooks(
            self._folder(setup, ".claude") / name,
            {"Stop": handler, "SubagentStop": handler, "PreToolUse": gate},
            matchers={"PreToolUse": "Bash|PowerShell|Edit|MultiEdit|Write|NotebookEdit"},
        )

    def server(self, setup: Setup) -> Entry:
        project = ("projects", setup.root.as_posix()) if setup.scope == "local" else ()
        path = client_home("CLAUDE_CONFIG_DIR", "") / ".claude.json"
        return JsonServer(path, (*project, *_SERVERS), {"type": "stdio", **setup.server(self.name)})


class Codex(Client):
    name = program = "codex"
    next_step = "restart it, open /hooks and trust sayso's hooks: until then Codex skips them"

    def folder(self) -> Path:
        return client_home("CODEX_HOME", ".codex")

    def hook(self, setup: Setup) -> Entry:
        handler = self._handler(setup)
        if setup.scope == "project":
            handler["commandWindows"] = f'powershell -NoProfile -Command "{PORTABLE_POWERSHELL}"'
        path = self._folder(setup, ".codex") / "hooks.json"
        return Hooks(path, {"Stop": handler, "SubagentStop": handler})

    def server(self, setup: Setup) -> Entry:
        return TomlServer(self.folder() / "config.toml", setup.server_words(self.name))


class GeminiCli(Client):
    name, program = "gemini-cli", "gemini"
    next_step = "restart it; it starts MCP servers and a project's hooks only in trusted folders"

    def folder(self) -> Path:
        return client_home("GEMINI_CLI_HOME", "") / ".gemini"

    def hook(self, setup: Setup) -> Entry:
        handler = {"name": "sayso", **self._handler(setup, _SECONDS * 1000)}
        return Hooks(self._folder(setup, ".gemini") / "settings.json", {"AfterAgent": handler})

    def server(self, setup: Setup) -> Entry:
        return JsonServer(self.folder() / "settings.json", _SERVERS, setup.server(self.name))


class OpenCode(Client):
    name = program = "opencode"
    next_step = "restart it; a plain `opencode run` exits before the agent can be sent back"

    def folder(self) -> Path:
        return client_home("XDG_CONFIG_HOME", ".config") / "opencode"

    def hook(self, setup: Setup) -> Entry:
        words = ("sayso",) if setup.scope == "project" else setup.program
        return Plugin(self._folder(setup, ".opencode") / "plugins" / "sayso.js", words)

    def server(self, setup: Setup) -> Entry:
        plain, commented = (self.folder() / f"opencode.{end}" for end in ("json", "jsonc"))
        path = commented if os.path.exists(commented) and not os.path.exists(plain) else plain  # noqa: PTH110
        server = {"type": "local", "command": list(setup.server_words(self.name))}
        return JsonServer(path, ("mcp",), server)


class CopilotCli(Client):
    name, program = "copilot-cli", "copilot"
    next_step = "restart it; here the hook only warns, unless you set it to block"

    def folder(self) -> Path:
        return client_home("COPILOT_HOME", ".copilot")

    def hook(self, setup: Setup) -> Entry:
        portable = setup.scope == "project"
        handler = {
            "type": "command",
            "bash": setup.hook(powershell=False),
            "powershell": PORTABLE_POWERSHELL if portable else setup.hook(powershell=True),
            "timeoutSec": _SECONDS,
        }
        path = self._folder(setup, ".github") / "hooks" / "sayso.json"
        gate = handler if setup.gate else {}
        return Hooks(path, {"agentStop": handler, "preToolUse": gate}, versioned=True)

    def server(self, setup: Setup) -> Entry:
        # `tools` says which the agent sees. Each call still needs its approval.
        server = {"type": "stdio", **setup.server(self.name), "tools": ["*"]}
        return JsonServer(self.folder() / "mcp-config.json", _SERVERS, server)


class Cursor(Client):
    name, program = "cursor", "cursor-agent"
    next_step = CopilotCli.next_step

    def folder(self) -> Path:
        return Path.home() / ".cursor"

    def hook(self, setup: Setup) -> Entry:
        handler = {"command": self.command(setup), "timeout": _SECONDS}
        # Its log has no results, so the hook records them as they come.
        events = ("stop", *CURSOR_NOTES)
        gate = {"beforeShellExecution": handler if setup.gate else {}}
        path = self._folder(setup, ".cursor") / "hooks.json"
        return Hooks(path, dict.fromkeys(events, handler) | gate, versioned=True)

    def server(self, setup: Setup) -> Entry:
        return JsonServer(self.folder() / "mcp.json", _SERVERS, setup.server(self.name))


CLIENTS: dict[str, Client] = {
    client.name: client
    for client in (ClaudeCode(), Codex(), GeminiCli(), OpenCode(), CopilotCli(), Cursor())
}
