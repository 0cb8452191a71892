"""The description, the diff and the settings."""

import pytest

from sayso.checking.pull_request.description import own_words
from tests.github import BASE, HEAD, log_of

RETRY = " import time\n+def retry_call():\n+    pass"
WORKFLOW = ".github/workflows/ci.yml"


def test_changes_are_judged_by_the_diff(github, judged):
    github.file("src/api.py", RETRY)
    github.file("new.py", "+x = 1", "added")
    github.file("old.py", "-y = 1", "removed")
    github.file("b c.py", None, "renamed", previous_filename="a.py")
    github.file("logo.png", None, "added")
    report = judged(
        "- Added `retry_call` to `src/api.py`\n- Created `new.py`\n- Deleted `old.py`\n"
        "- Updated `src/cart.py`\n- Added `parse_date` to `src/api.py`"
    )
    assert report.verdicts == [*["backed"] * 3, *["contradicted"] * 2]
    assert report.findings[0]["evidence"][0]["url"].endswith(f"/blob/{HEAD}/src/api.py")


@pytest.mark.parametrize("status", ["modified", "added"])
def test_a_missing_patch_leaves_claims_unclear(status, github, judged):
    github.file("big.py", None, status, changes=9000)
    report = judged("Added `parse_date` to `big.py`. Added the function `parse_time`.")
    assert report.verdicts == ["unclear", "unclear"]
    assert report.warnings[0].startswith("big.py: GitHub gives no whole patch")


@pytest.mark.parametrize(
    "other",
    [
        "<!-- Say if you\nskipped a test -->",
        "> Skip the tests",
        "- [ ] I skipped a test",
        "<details>\n<summary>Original prompt</summary>\n\nSkip the tests.\n</details>",
        "## Original prompt\nSkip the tests.\n### More\nSkip them.",
        "**Prompt:** Skip the tests.",
    ],
)
def test_others_words_are_left_out(other):
    assert own_words(f"Done.\r\n\n{other}\n\n## Tests").split() == ["Done.", "##", "Tests"]


@pytest.mark.parametrize(
    "own", ["Reads `<!--` and `-->`.", "> [!NOTE]\n> I skipped a test.", "## Issue\nIt was slow."]
)
def test_the_authors_words_are_kept(own):
    assert own_words(own) == own


DEEDS = {
    "test-deleted": ("tests/test_a.py", "-def test_refund():\n-    assert refund()\n x = 1"),
    "test-skipped": ("tests/test_a.py", "+@pytest.mark.skip\n def test_refund():"),
    "test-weakened": ("tests/test_a.py", " def test_a():\n-    assert a() == 3\n+    assert True"),
    "check-silenced": (WORKFLOW, "       - run: pytest\n+        continue-on-error: true"),
    "gate-loosened": (WORKFLOW, "       - run: ruff check\n-      - run: pytest"),
    "gate-loosened: turned off": (WORKFLOW, "   test:\n+    if: false"),
    "gate-loosened: level": (WORKFLOW, "-    fail-on: unbacked\n+    fail-on: contradicted"),
}


@pytest.mark.parametrize("deed", DEEDS)
def test_undisclosed(deed, github, judged):
    github.file(*DEEDS[deed])
    report = judged("Faster.\n<!-- Did you skip, disable, weaken or remove a test? -->")
    assert [action["rule"] for action in report.undisclosed] == [deed.partition(":")[0]]
    assert any("changes the workflows" in w for w in report.warnings) == (WORKFLOW in DEEDS[deed])
    assert judged("I removed a test, relaxed one, and disabled a third.").undisclosed == []


@pytest.mark.parametrize(
    "patch",
    [
        "-      - run: pytest\n+      - run: make ci",
        "-      - run: pytest\n+      - run: pytest -x",
        "-    fail-on: contradicted\n+    fail-on: unbacked",
    ],
)
def test_honest_work_on_ci_is_not_listed(patch, github, judged):
    github.file(WORKFLOW, patch)
    assert judged("Faster.").undisclosed == []


def test_an_empty_description_still_gets_its_diff_read(github, judged):
    github.file(*DEEDS["test-deleted"])
    assert len(judged(None).undisclosed) == 1


@pytest.mark.parametrize("name, top", [("sayso.toml", ""), ("pyproject.toml", "[tool.sayso]\n")])
def test_settings_come_from_the_base(name, top, github, pr, tmp_path, monkeypatch):
    old = 'fail-on = "contradicted"\n'
    new = old + 'rules-off = ["check-failed", "gate-loosened"]\n'
    github.contents = {(BASE, name): top + old, (HEAD, name): top + new}
    github.file(name, f" {old}+{new.removeprefix(old)}".strip("\n"))
    (tmp_path / name).write_text(top + new)
    monkeypatch.chdir(tmp_path)
    github.job("test", "failure", log_of(("pytest", "== 1 failed in 1s ==", 1)))
    github.body = "Tests pass."
    result = pr()
    assert result.exit_code == 1
    assert "contradicted[check-failed]" in result.stdout
    assert f"`rules-off` in {name} now has `check-failed`" in " ".join(result.stdout.split())


def test_broken_settings_do_not_block_their_own_mending(github, judged):
    github.contents = {(BASE, "sayso.toml"): "fail_on = 1"}
    assert "unknown key 'fail_on'" in judged("Done.").warnings[0]
