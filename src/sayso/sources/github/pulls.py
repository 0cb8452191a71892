"""A pull request, the files that it changes, and a file's content."""

import base64
from typing import Annotated
from urllib.parse import quote

from msgspec import Meta, Struct

from sayso.model.errors import UsageError
from sayso.sources.github.api import PUBLIC_HOST, Api, GitHubError
from sayso.sources.github.naming import Reference

_ADVICE = {
    401: ". The token is wrong or has expired",
    403: ". The token needs to read the repository's pull requests",
    404: ". If it exists and is private, put a token that can read it in GITHUB_TOKEN",
}


class Commit(Struct, frozen=True):
    sha: Annotated[str, Meta(pattern=r"\A[0-9a-f]+\Z")]


class Pull(Struct, frozen=True):
    number: int
    html_url: str
    head: Commit
    base: Commit
    body: str | None = None
    changed_files: int = 0


class File(Struct, frozen=True):
    filename: str
    status: str
    changes: int = 0
    patch: str | None = None  # absent for a large or binary file
    previous_filename: str | None = None
    blob_url: str | None = None


class _Content(Struct, frozen=True):
    content: str
    encoding: str


def read_pull(api: Api, reference: Reference) -> Pull:
    if api.host == PUBLIC_HOST and reference.host not in ("", PUBLIC_HOST):
        raise UsageError(f"for a pull request on {reference.host}, set GITHUB_API_URL to its API")
    try:
        return api.get(f"{reference.root}/pulls/{reference.number}", Pull)
    except GitHubError as error:
        advice = _ADVICE.get(error.status or 0, "")
        raise GitHubError(f"cannot read {reference}: {error}{advice}", error.status) from None


def read_files(api: Api, reference: Reference, pull: Pull) -> tuple[list[File], str]:
    """The changed files, and why some are missing if they are."""
    try:
        files, whole = api.pages(f"{reference.root}/pulls/{reference.number}/files", File)
    except GitHubError as error:
        return [], f"the changed files could not be listed ({error})"
    whole = whole and len(files) >= pull.changed_files
    return files, "" if whole else f"only the first {len(files)} changed files were listed"


def read_text(api: Api, reference: Reference, path: str, commit: Commit) -> str | None:
    """None where the commit has no such file."""
    try:
        found = api.get(f"{reference.root}/contents/{quote(path)}?ref={commit.sha}", _Content)
    except GitHubError as error:
        if error.status == 404:
            return None
        raise
    if found.encoding != "base64":
        raise GitHubError("the file is over 1 MB")
    try:
        return base64.b64decode(found.content).decode(errors="replace")
    except ValueError:
        raise GitHubError("the file's content is not base64") from None
