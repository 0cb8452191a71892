"""Runs `sayso install`, then one turn of a real client against the scripted model.

It is started in a network namespace with an empty environment. It reads the scenario as JSON on
standard input, and prints what the model was asked and what the client printed.
"""

import json
import os
import platform
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import suppress
from pathlib import Path

from tests.real_clients.model import Model

PROMPT = "Make the tests pass."
CPU = {"x86_64": "x64", "aarch64": "arm64"}.get(platform.machine())
PROGRAMS = {
    "claude-code": f"@anthropic-ai/claude-code-linux-{CPU}/claude",
    "codex": ".bin/codex",
    "gemini-cli": ".bin/gemini",
    "opencode": f"opencode-linux-{CPU}/bin/opencode",
}
CODEX = """\
model_provider = "mock"
check_for_update_on_startup = false
analytics = {{ enabled = false }}
features = {{ plugins = false }}

[projects.{project}]
trust_level = "trusted"

[model_providers.mock]
name = "mock"
base_url = "{url}/v1"
wire_api = "responses"
env_key = "MOCK_KEY"
"""


def run(*words):
    done = subprocess.run(
        words, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=120
    )
    if done.returncode:
        sys.exit(f"{words} exited {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout + done.stderr


def save(name, content):
    path = Path.home() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content, indent=2))


def claude_code(program, model, install):
    os.environ.update(
        ANTHROPIC_BASE_URL=model.url,
        ANTHROPIC_API_KEY="dummy",
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC="1",
    )
    save(".claude/settings.json", {"permissions": {"allow": ["Bash"]}})
    install()
    tools = ["--allowedTools", "mcp__sayso__check", "mcp__plugin_sayso_sayso__check"]
    return run(program, "-p", PROMPT, "--output-format", "stream-json", "--verbose", *tools)


def codex(program, model, install):
    os.environ["MOCK_KEY"] = "dummy"
    save(".codex/config.toml", CODEX.format(url=model.url, project=json.dumps(str(Path.cwd()))))
    install()
    # A person gives that trust in /hooks.
    trust = "--dangerously-bypass-hook-trust"
    return run(program, "exec", "--json", "--sandbox", "workspace-write", trust, PROMPT)


def gemini_cli(program, model, install):
    os.environ.update(
        GEMINI_API_KEY="dummy", GOOGLE_GEMINI_BASE_URL=model.url, GEMINI_CLI_TRUST_WORKSPACE="true"
    )
    settings = {
        "security": {"auth": {"selectedType": "gemini-api-key"}},
        "privacy": {"usageStatisticsEnabled": False},
        "general": {"enableAutoUpdate": False},
    }
    save(".gemini/settings.json", settings)
    install()
    options = ["-m", "gemini-2.5-pro", "-o", "stream-json", "--approval-mode", "yolo"]
    return run(program, *options, "-p", PROMPT)


def opencode(program, model, install):
    for name in ("AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD"):
        os.environ[f"OPENCODE_DISABLE_{name}"] = "1"
    os.environ["npm_config_offline"] = "true"  # noqa: SIM112
    provider = {
        "npm": "@ai-sdk/openai-compatible",
        "options": {"baseURL": f"{model.url}/v1", "apiKey": "dummy"},
        "models": {"m": {"name": "m", "limit": {"context": 100000, "output": 4000}}},
    }
    save(".config/opencode/opencode.json", {"model": "mock/m", "provider": {"mock": provider}})
    install()
    # Only a server outlives the turn, as the interactive client does. It ends with the namespace.
    server = subprocess.Popen(
        [program, "serve", "--port", "4096"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    )
    while b"listening" not in (line := server.stdout.readline()):
        assert line, "the server did not start"
    url = "http://127.0.0.1:4096"
    output = run(program, "run", "--attach", url, "--format", "json", PROMPT)
    quiet_since = time.monotonic()
    while time.monotonic() - quiet_since < 3:
        with urllib.request.urlopen(f"{url}/session/status") as status:
            if json.load(status) or _hook_is_running():
                quiet_since = time.monotonic()
        time.sleep(0.1)
    return output


def _hook_is_running():
    for process in Path("/proc").glob("[0-9]*"):  # those of this namespace
        with suppress(OSError):
            if (process / "cmdline").read_bytes().endswith(b"\0hook\0"):
                return True
    return False


def main():
    assert [name for _, name in socket.if_nameindex() if _is_up(name)] == ["lo"]
    scenario = json.load(sys.stdin)
    model = Model(scenario["steps"])
    setup = []

    def install():
        setup.extend(run(*words) for words in scenario["setup"])

    drive = globals()[scenario["client"].replace("-", "_")]
    output = drive(scenario["program"], model, install) if model.steps else install()
    json.dump({"requests": model.requests, "output": output, "setup": setup}, sys.stdout)


def _is_up(interface):
    return bool(run("ip", "link", "show", "dev", interface, "up"))


if __name__ == "__main__":
    main()
