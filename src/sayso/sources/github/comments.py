"""One comment on a pull request, kept up to date."""

from msgspec import Struct

from sayso.sources.github.api import Api, GitHubError
from sayso.sources.github.naming import Reference
from sayso.sources.github.pulls import read_pull

MARKER = "<!-- sayso -->\n"
LONGEST = 65_536 - len(MARKER)
_ACTIONS = "github-actions[bot]"


class _User(Struct, frozen=True):
    login: str


class _Comment(Struct, frozen=True):
    id: int
    body: str | None = None
    user: _User | None = None


def keep_comment(api: Api, reference: Reference, sha: str, text: str) -> None:
    """Post `text`, or put it in our earlier comment. Raises GitHubError."""
    if read_pull(api, reference).head.sha != sha:
        raise GitHubError("the pull request has had a newer commit meanwhile")
    me = _login(api)
    try:
        _write(api, reference, me, text)
    except GitHubError as error:
        if error.status is not None and error.status < 500:
            raise
        _write(api, reference, me, text)  # it lists first, as the post may have gone through


def _write(api: Api, reference: Reference, me: _User, text: str) -> None:
    path = f"{reference.root}/issues/{reference.number}/comments"
    body = MARKER + text
    comments, whole = api.pages(path, _Comment)
    ours = (c for c in comments if c.user == me and (c.body or "").startswith(MARKER.strip()))
    if earlier := next(ours, None):
        if earlier.body != body:
            api.send("PATCH", f"{reference.root}/issues/comments/{earlier.id}", {"body": body})
    elif whole:
        api.send("POST", path, {"body": body})
    else:
        raise GitHubError(f"only the first {len(comments)} comments were listed")


def _login(api: Api) -> _User:
    try:
        return api.get("/user", _User)
    except GitHubError as error:
        if error.status not in (403, 404):  # a workflow's token is not a user's
            raise
        return _User(_ACTIONS)
