"""What the place where sayso runs tells: the token, and which pull request is meant."""

import os
import re
import subprocess
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from sayso.git import Repository
from sayso.model.errors import SaysoError, UsageError
from sayso.sources.github.api import Api, GitHubError, configured_base, host_of
from sayso.sources.github.naming import REPOSITORY, Reference, parse_reference
from sayso.sources.github.pulls import Pull

_GH_SECONDS = 10
_NAME_ONE = "pass its URL or OWNER/REPO#N"
_REMOTE = re.compile(rf"([\w.-]+)(?::\d+)?[:/]({REPOSITORY})(?:\.git)?/?$", re.ASCII)


class _Named(Struct, frozen=True):
    full_name: str


class _Numbered(Struct, frozen=True):
    number: int
    pull_request: object = None  # of an issue that is one


class _Run(Struct, frozen=True):
    head_sha: str
    head_branch: str
    head_repository: _Named


class _Event(Struct, frozen=True):
    repository: _Named
    pull_request: _Numbered | None = None
    issue: _Numbered | None = None
    workflow_run: _Run | None = None


def find_token() -> str | None:
    if token := os.environ.get("GITHUB_TOKEN") or os.environ.get("GH_TOKEN"):
        return token
    # By host, so that one server's token is not sent to another.
    argv = ["gh", "auth", "token", f"--hostname={host_of(configured_base())}"]
    with suppress(OSError, subprocess.SubprocessError):
        done = subprocess.run(
            argv, stdin=subprocess.DEVNULL, capture_output=True, check=True, timeout=_GH_SECONDS
        )
        return done.stdout.decode(errors="replace").strip()
    return None


def current_pull_request(api: Api) -> Reference:
    """That of the Actions event, or else of the branch that is checked out."""
    if path := os.environ.get("GITHUB_EVENT_PATH"):
        return _of_event(api, Path(path))
    return _of_branch(api)


def _of_event(api: Api, path: Path) -> Reference:
    try:
        event = msgspec.json.decode(path.read_bytes(), type=_Event)
    except (OSError, msgspec.DecodeError) as error:
        raise UsageError(f"cannot read the event in GITHUB_EVENT_PATH: {error}") from None
    repository = event.repository.full_name
    issue = event.issue if event.issue and event.issue.pull_request else None
    if named := event.pull_request or issue:
        return parse_reference(f"{repository}#{named.number}")
    if run := event.workflow_run:  # its own list of pull requests is empty for a fork
        for pull in _open(api, repository, run.head_repository.full_name, run.head_branch):
            if pull.head.sha == run.head_sha:
                return Reference(repository, pull.number)
        raise UsageError(f"no open pull request of {repository} ends at {run.head_sha[:7]}")
    raise UsageError(f"this Actions event is not about a pull request: {_NAME_ONE}")


def _of_branch(api: Api) -> Reference:
    try:
        git = Repository(Path.cwd())
        branch = git.line("branch", "--show-current")
        pairs = (field.partition("\n") for field in git.fields("config", "--list", "-z"))
    except SaysoError as error:
        raise UsageError(
            f"cannot tell which pull request is meant ({error}): {_NAME_ONE}"
        ) from None
    config = {name: value for name, _, value in pairs}

    def remote(name: str) -> str:
        found = _REMOTE.search(config.get(f"remote.{name}.url", ""))
        return found[2] if found and found[1].lower().endswith(api.host) else ""

    pushed_to = remote(config.get(f"branch.{branch}.remote", "")) or remote("origin")
    if not branch or not pushed_to:
        lack = f"this repository has no remote on {api.host}" if branch else "HEAD is detached"
        raise UsageError(f"cannot tell which pull request is meant, as {lack}: {_NAME_ONE}")
    # A branch of a fork often follows the upstream, and is pushed to the origin.
    heads = dict.fromkeys(filter(None, (pushed_to, remote("origin"))))
    for repository in dict.fromkeys(filter(None, (remote("upstream"), *heads))):
        for head in heads:
            if pulls := _open(api, repository, head, branch):
                return Reference(repository, pulls[0].number)
    raise UsageError(f"the branch {branch} has no open pull request: {_NAME_ONE}")


def _open(api: Api, repository: str, head_repository: str, branch: str) -> list[Pull]:
    head = f"{head_repository.partition('/')[0]}:{branch}"
    try:
        return api.pages(f"/repos/{repository}/pulls", Pull, head=head, state="open")[0]
    except GitHubError as error:
        raise GitHubError(f"cannot list the pull requests of {repository}: {error}") from None
