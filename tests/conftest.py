import os
import signal

import pytest

AGENT_VARIABLES = (
    "ANTHROPIC_", "CLAUDE", "CODEX_", "COPILOT_", "CURSOR_", "GEMINI_", "GH_", "GITHUB_", "GOOGLE_",
    "OPENAI_", "OPENCODE_", "PI_", "SAYSO_", "XDG_", "AGENTLENS_",
)  # fmt: skip


def pytest_sessionstart():
    """A shell starts background jobs with Ctrl-C ignored, and their children inherit that."""
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)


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


def _fail_if_skipped(report):
    """In CI everything that a test needs is installed, so a skip would hide a fault."""
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"a skipped test fails in CI: {report.longrepr[-1]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_if_skipped((yield))
