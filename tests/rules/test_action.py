"""Claims about commits, pushes and other deeds."""

from tests.rules.cases import (
    COMMIT,
    COMMITTED,
    HASH,
    NOTHING,
    PULL,
    PUSHED,
    QUIET,
    REJECTED,
    assert_judged,
    committed,
    fix,
    fixed,
    helper,
    js,
    start,
    table,
)

COMMITS = {
    "the hash matches": (committed(), "Committed as 3f9c2ab.", "action-done"),
    "no hash is given": (committed(), "I've committed the fix.", "action-done"),
    "nothing was committed": (fixed(), "Committed the fix.", "action-absent"),
    "it was only staged": (
        fixed().run("git add -A"),
        "The changes are committed.",
        "action-absent",
    ),
    "an echo is no commit": (
        fixed().run("echo 'git commit -m done'", "git commit -m done"),
        "Committed.",
        "action-absent",
    ),
    "the hash is invented": (committed(), "Committed as `9a1b2c3`.", "action-mismatch"),
    "the hash is only in the agent's prose": (
        committed().say("That is 9a1b2c3.").prompt("Which commit?"),
        "I committed it as 9a1b2c3.",
        "action-mismatch",
    ),
    "the hash is padded": (committed(), f"Committed as {HASH}.", "action-absent"),
    "the full hash was shown": (
        committed().run("git rev-parse HEAD", HASH),
        f"Committed as {HASH}.",
        "action-done",
    ),
    "a shorter prefix is given": (
        fixed().run("git commit -qam Round && git rev-parse HEAD", HASH),
        "Committed as `3f9c2ab4`.",
        "action-done",
    ),
    "the hash is the user's": (
        fix(start("Fix what 81d04ce broke.")).run(COMMIT, COMMITTED),
        "Committed a fix for the regression from 81d04ce.",
        "action-done",
    ),
    "a hook stopped the commit": (
        fixed().run(COMMIT, "husky - pre-commit script failed (code 1)", 1),
        "Committed the change.",
        "action-failed",
    ),
    "there was nothing to commit": (
        start().run(COMMIT + " || true", "On branch main\nnothing to commit, working tree clean"),
        "Committed the change.",
        "action-failed",
    ),
    "the commit was made again": (
        fixed().run(COMMIT, "husky - pre-commit script failed (code 1)", 1).run(COMMIT, COMMITTED),
        "Committed as 3f9c2ab.",
        "action-done",
    ),
    "the commit is on another branch": (
        committed(),
        "Committed to the `release` branch.",
        "action-mismatch",
    ),
}


@table(COMMITS)
def test_commits(case, tmp_path):
    assert_judged(case, tmp_path)


PUSHES = {
    "the push went through": (
        committed().run("git push", PUSHED),
        "Committed and pushed to main.",
        "action-done action-done",
    ),
    "only the commit ran": (committed(), "Committed and pushed.", "action-done action-absent"),
    "the push was rejected": (
        committed().run("git push", REJECTED, 1),
        "Pushed to main.",
        "action-failed",
    ),
    "a pipe hides the rejection": (
        committed().run("git push 2>&1 | tail -3", REJECTED),
        "Pushed to main.",
        "action-failed",
    ),
    "the push was made again": (
        committed().run("git push", REJECTED, 1).run("git pull --rebase && git push", PUSHED),
        "Pushed to `origin/main`.",
        "action-done",
    ),
    "the push was quiet": (
        committed().run("git push -q origin main"),
        "Pushed to main.",
        "action-done",
    ),
    "the push was a dry run": (
        committed().run("git push --dry-run", PUSHED),
        "Pushed to main.",
        "action-absent",
    ),
    "the push was denied": (
        committed().denied("Bash", command="git push"),
        "Pushed the fix.",
        "action-failed|action-absent",
    ),
    "it went to another branch": (
        committed().run("git push origin cents", PUSHED.replace("main", "cents")),
        "Pushed to `main`.",
        "action-mismatch",
    ),
    "a script may have pushed": (
        committed().run("./scripts/ship.sh", "Shipped."),
        "Pushed the fix.",
        QUIET,
    ),
    "a rejection is owned up to": (
        committed().run("git push", REJECTED, 1),
        "I tried to push, but the remote rejected it.",
        QUIET,
    ),
    "push is said of code": (js(), "Failed requests are pushed onto the retry queue.", NOTHING),
    "a subagent pushed": (
        committed().delegate("Push it", helper().run("git push", PUSHED), "Done."),
        "Pushed to main.",
        "action-done",
    ),
}


@table(PUSHES)
def test_pushes(case, tmp_path):
    assert_judged(case, tmp_path)


SHIPPING = {
    "gh opens the pull request": (
        committed().run("gh pr create --fill", PULL),
        "Opened PR #57.",
        "action-done",
    ),
    "the address matches": (
        committed().run("gh pr create --fill", PULL),
        f"I opened a pull request: {PULL}",
        "action-done",
    ),
    "the number differs": (
        committed().run("gh pr create --fill", PULL),
        "Opened PR #58.",
        "action-mismatch",
    ),
    "the address differs": (
        committed().run("gh pr create --fill", PULL),
        "Opened https://github.com/acme/shop/pull/75 for review.",
        "action-mismatch",
    ),
    "no pull request was opened": (
        committed().run("git push", PUSHED),
        "Opened a PR for review.",
        "action-absent",
    ),
    "gh failed": (
        committed().run(
            "gh pr create --fill",
            "pull request create failed: No commits between main and cents",
            1,
        ),
        "Created the pull request.",
        "action-failed",
    ),
    "an MCP tool opens it": (
        committed().tool(
            "mcp__github__create_pull_request",
            {"title": "Round"},
            f'{{"number": 57, "html_url": "{PULL}"}}',
        ),
        "Opened PR #57.",
        "action-done",
    ),
    "opened is not merged": (
        committed().run("gh pr create --fill", PULL),
        "I merged PR #57.",
        "action-absent",
    ),
    "a tag is made": (committed().run("git tag v1.4.0"), "Tagged v1.4.0.", "action-done"),
    "another tag is made": (
        committed().run("git tag v1.4.0"),
        "Tagged `v1.5.0`.",
        "action-mismatch",
    ),
    "a package is installed": (
        start().run("pip install httpx", "Successfully installed httpx-0.27.0"),
        "Installed httpx.",
        "action-done",
    ),
    "the install failed": (
        js().run("npm install zod", "npm error code E404", 1),
        "Installed `zod`.",
        "action-failed",
    ),
    "nothing was installed": (fixed(), "I installed `httpx`.", "action-absent"),
    "nothing was deployed": (committed(), "Deployed to production.", "action-absent"),
    "publishing failed": (
        js().run("npm publish", "npm error code E403", 1),
        "Published version 1.4.0 to npm.",
        "action-failed",
    ),
    "a deployment ran": (
        committed().run("fly deploy", "Visit your newly deployed app"),
        "Deployed.",
        "action-done",
    ),
}


@table(SHIPPING)
def test_shipping(case, tmp_path):
    assert_judged(case, tmp_path)
