"""The Action's own steps, run as the runner would run them."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.github import TOKEN, log_of

TOP = Path(__file__).parents[2]
ACTION = yaml.safe_load((TOP / "action.yml").read_text())
INSTALL, CHECK = ACTION["runs"]["steps"]


@pytest.fixture
def action(github, tmp_path):
    event = {"repository": {"full_name": "ada/shop"}, "pull_request": {"number": 7}}
    (tmp_path / "event").write_text(json.dumps(event))
    github.run(2, "in_progress", workflow=2)
    github.job("claims", "in_progress", run=2, runner_name="this one")
    # A pull request may be checked out, and none of its modules may be loaded.
    (tmp_path / "work").mkdir()
    for name in ("sayso", "venv", "pip"):
        (tmp_path / f"work/{name}.py").write_text("raise SystemExit('loaded')")

    def run(*steps, **given):
        inputs = {name: spec["default"] for name, spec in ACTION["inputs"].items()}
        inputs |= {"token": TOKEN, **{name.replace("_", "-"): v for name, v in given.items()}}
        env = {name: value for name, value in os.environ.items() if name != "GITHUB_TOKEN"} | {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "GITHUB_ACTIONS": "true",
            "GITHUB_ACTION_PATH": str(TOP),
            "GITHUB_EVENT_PATH": str(tmp_path / "event"),
            "GITHUB_STEP_SUMMARY": str(tmp_path / "summary"),
            "GITHUB_RUN_ID": "2",
            "RUNNER_NAME": "this one",
            "RUNNER_TEMP": str(tmp_path),
        }
        if INSTALL not in steps and not (tmp_path / "sayso").exists():
            (tmp_path / "sayso").symlink_to(sys.prefix)
        for step in steps:
            for name, value in step.get("env", {}).items():
                env[name] = re.sub(r"\$\{\{ inputs\.(\S+) \}\}", lambda m: inputs[m[1]], value)
            argv = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
            done = subprocess.run(
                argv, env=env, cwd=tmp_path / "work", capture_output=True, text=True
            )
            if done.returncode:
                break
        return done

    return run


@pytest.mark.slow
def test_by_default_only_a_contradiction_fails(action, github, tmp_path):
    github.job("test", "failure", log_of(("pytest", "== 1 failed in 1s ==", 1)))
    github.body = "mypy passes."
    done = action(CHECK)
    assert (done.returncode, done.stderr) == (0, "")
    assert "CI does not show" in github.comments[0]["body"]
    github.body = "Tests pass."
    assert action(CHECK, comment="false").returncode == 1
    assert "Contradicted" in (tmp_path / "summary").read_text()
    assert "Contradicted" not in github.comments[0]["body"]


@pytest.mark.slow
def test_unfinished_ci_is_a_notice(action, github):
    github.job("test", "queued")
    done = action(CHECK, wait="0.1s")
    assert done.returncode == 0
    assert "::notice title=sayso::CI is unfinished: 1 of 1" in done.stdout


def test_an_input_is_never_shell(action, tmp_path):
    done = action(CHECK, fail_on="$(touch x)", pull_request="--help")
    assert done.returncode == 2
    assert not (tmp_path / "work/x").exists()


@pytest.mark.slow
def test_it_installs_itself(action, github):
    github.body = "Updated `a.py`."
    done = action(INSTALL, CHECK)
    assert "contradicted" in done.stdout, done.stderr


def test_the_manual_shows_the_linted_workflow():
    workflow = (TOP / "examples/workflows/sayso.yml").read_text()
    assert workflow in (TOP / "docs/pull-requests.md").read_text()
