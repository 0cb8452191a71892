import gc
import itertools
import logging
import os
import signal
import sys

import pytest
from hypothesis import HealthCheck, settings

AGENT_VARIABLES = (
    "ANTHROPIC_", "CLAUDE", "CODEX_", "COPILOT_", "CURSOR_", "GEMINI_", "GH_", "GITHUB_", "GOOGLE_",
    "OPENAI_", "OPENCODE_", "PI_", "SAYSO_", "XDG_", "AGENTLENS_",
)  # fmt: skip

# The same examples in every run, however slow the machine. `--hypothesis-profile default` explores.
settings.register_profile(
    "repeatable", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")


def pytest_sessionstart():
    """A shell starts background jobs with Ctrl-C ignored, and their children inherit that."""
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_configure():
    # Nearly all that is imported lives to the end, and each collection would walk it again.
    gc.set_threshold(50_000, 20, 100)
    # To a failing test's report, and never into the output of a command under test.
    logging.basicConfig(stream=sys.__stderr__)


def pytest_collection_finish():
    gc.freeze()


def _move_home(folder, monkeypatch):
    for name in list(os.environ):
        if name.startswith(AGENT_VARIABLES):
            monkeypatch.delenv(name)
    for name in ("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"):
        monkeypatch.setenv(name, str(folder))
    monkeypatch.setenv("SAYSO_HOME", str(folder / "sayso"))


@pytest.fixture(scope="session", autouse=True)
def _homes(tmp_path_factory):
    """Numbered by a counter, because `mktemp` lists all earlier folders to number the next."""
    parent = tmp_path_factory.mktemp("homes")
    with pytest.MonkeyPatch.context() as monkeypatch:
        # A module's fixtures are set up before `home`.
        _move_home(tmp_path_factory.mktemp("home"), monkeypatch)
        yield (parent / f"home{number}" for number in itertools.count())


@pytest.fixture(autouse=True)
def home(_homes, monkeypatch):
    """Keep every test away from the real agents' logs and settings."""
    folder = next(_homes)
    folder.mkdir(mode=0o700)
    _move_home(folder, monkeypatch)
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
