import os

import pytest

AGENT_VARIABLES = (
    "ANTHROPIC_", "CLAUDE", "CODEX_", "COPILOT_", "CURSOR_", "GEMINI_", "GH_", "GITHUB_", "GOOGLE_",
    "OPENAI_", "OPENCODE_", "PI_", "SAYSO_", "XDG_", "AGENTLENS_",
)  # fmt: skip


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Keep every test away from the real agents' logs and settings."""
    folder = tmp_path_factory.mktemp("home")
    for name in list(os.environ):
        if name.startswith(AGENT_VARIABLES):
            monkeypatch.delenv(name)
    for name in ("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"):
        monkeypatch.setenv(name, str(folder))
    monkeypatch.setenv("SAYSO_HOME", str(folder / "sayso"))
    return folder
