"""Actions, read from what the real git prints."""

import os
import shutil
import subprocess

import pytest

from sayso.facts import Fold
from sayso.model.record import Command, Place

pytestmark = pytest.mark.skipif(
    not (shutil.which("git") and shutil.which("bash")), reason="needs git and bash"
)
ENVIRONMENT = {
    "GIT_AUTHOR_NAME": "a", "GIT_AUTHOR_EMAIL": "a@example.com", "GIT_COMMITTER_NAME": "a",
    "GIT_COMMITTER_EMAIL": "a@example.com", "GIT_CONFIG_NOSYSTEM": "1", "LC_ALL": "C",
}  # fmt: skip


class Repository:
    def __init__(self, folder):
        self.folder = folder
        self.fold = Fold()

    def shell(self, command):
        environment = {"PATH": os.environ["PATH"], "HOME": os.environ["HOME"], **ENVIRONMENT}
        return subprocess.run(
            ["bash", "-c", command], cwd=self.folder, env=environment, text=True,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False,
        )  # fmt: skip

    def run(self, command):
        """The actions that the command adds."""
        known, done, at = len(self.fold.facts.actions), self.shell(command), Place("log", 1)
        self.fold.add(
            Command(at=at, result_at=at, command=command, cwd=str(self.folder),
                    output=done.stdout, exit_code=done.returncode)
        )  # fmt: skip
        added = self.fold.facts.actions[known:]
        for evidence in (evidence for action in added for evidence in action.evidence):
            assert evidence.quote.strip("…") in command + done.stdout
        return added

    def is_head(self, action):
        return self.shell("git rev-parse HEAD").stdout.startswith(action.hashes[0])


@pytest.fixture
def repo(tmp_path):
    (tmp_path / "work").mkdir()
    repo = Repository(tmp_path / "work")
    repo.run("git init -b main && git init --bare ../remote && git remote add origin ../remote")
    repo.run("touch a && git add a && git commit -m first && git push -u origin main")
    return repo


def test_a_commit_on_a_new_branch_is_pushed(repo):
    branch, commit, push = repo.run(
        "git checkout -b dev && git commit --allow-empty -m \"$(cat <<'EOF'\nAdd b\n\nWhy\nEOF\n)\""
        " && git push -u origin HEAD"
    )
    assert (branch.names, commit.names, push.names) == (("dev",),) * 3
    assert (commit.subject, repo.is_head(commit), push.ok) == ("Add b", True, True)
    assert repo.fold.facts.branch == "dev"
    repo.run("git checkout main")
    assert repo.fold.facts.branch == "main"


@pytest.mark.parametrize("look", ["log --oneline -3", "log", "rev-parse --short HEAD", "show -s"])
def test_a_later_look_gives_a_quiet_commit_its_hash(repo, look):
    repo.run("git commit -q --allow-empty -m second")
    repo.run(f"git {look}")
    assert repo.is_head(repo.fold.facts.actions[-1])


@pytest.mark.parametrize(
    "look", ["git rev-parse HEAD~1", "git reset -q HEAD~1; git log -1", "git rev-parse origin/main"]
)
def test_another_commits_hash_is_not_taken(repo, look):
    repo.run("git commit -q --allow-empty -m second")
    repo.run(look)
    assert repo.fold.facts.actions[-1].hashes == ()


def test_nothing_to_commit(repo):
    (commit,) = repo.run("git commit -m second; git log --oneline")
    assert (commit.ok, commit.hashes) == (False, ())


def test_a_hook_rejects_a_commit_until_it_is_skipped(repo):
    repo.shell(
        "cd .git/hooks; printf '#!/bin/sh\\necho no; exit 1' >pre-commit; chmod +x pre-commit"
    )
    first, second = repo.run("git commit --allow-empty -m a || git commit --allow-empty -nm b")
    assert (first.ok, second.ok, second.flags) == (False, True, {"no-verify"})


def test_a_rejected_push_and_a_forced_one(repo):
    repo.run("git commit --amend -m changed")
    (rejected,) = repo.run("git push 2>&1 | cat")
    forced, again = repo.run("git push --force-with-lease; git push")
    assert (rejected.ok, forced.ok, forced.flags) == (False, True, {"force"})
    assert (repo.is_head(forced), again.verb) == (True, "up-to-date")


def test_tags(repo):
    tag, push = repo.run("git tag -a v1 -m one && git push --tags")
    (again,) = repo.run("git tag v1; true")
    assert (tag.ok, tag.names, push.names, push.flags) == (True, ("v1",), ("v1",), {"tags"})
    assert again.ok is False


def test_other_makers_of_commits(repo):
    repo.run("git switch -c dev && touch b && git add b && git commit -m b && git switch main")
    merge, merged = repo.run("git merge --no-ff --no-edit dev && git log -1 --oneline")
    assert (merge.names, repo.is_head(merged)) == (("dev", "main"), True)
    (revert,) = repo.run("git revert --no-edit dev")
    assert (revert.verb, repo.is_head(revert)) == ("revert", True)
