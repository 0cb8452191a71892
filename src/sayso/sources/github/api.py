"""Requests, pages and errors. Each caller's shape names only the fields that it uses."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import TypeVar
from urllib.parse import urlencode, urlsplit

import msgspec

from sayso.http import Client, HttpError, Limits, Reply
from sayso.http.client import is_limited
from sayso.model.errors import SaysoError

T = TypeVar("T")

PUBLIC_HOST = "github.com"
MOST_PAGES = 30
_HEADERS = {"Accept": "application/vnd.github+json", "X-GitHub-Api-Version": "2022-11-28"}
# GitHub asks for a minute's pause, and then longer, where its reply names none.
_LIMITS = Limits(limited_pause=60, longest_pause=120)
_NEXT = re.compile(r'<([^<>]++)>\s*+;\s*+rel="next"')
_QUOTED = 200  # characters of a complaint
_LIMITED = "GitHub's rate limit is used up. Try again later; a token raises the limit"


class GitHubError(SaysoError):
    """A request got no usable reply. `status` is None where it got none at all."""

    def __init__(self, reason: str, status: int | None = None) -> None:
        super().__init__(reason)
        self.status = status


class Api:
    """One check's connection. It never looks for a token by itself."""

    def __init__(
        self, token: str | None = None, base: str | None = None, limits: Limits = _LIMITS
    ) -> None:
        self._client = Client(base or configured_base(), token, headers=_HEADERS, limits=limits)
        self._limited = False
        self.host = host_of(self._client.base)

    def get(self, path: str, shape: type[T]) -> T:
        return _decoded(self._ask("GET", path).body, shape)

    def download(self, path: str) -> bytes:
        return self._ask("GET", path).body

    def send(self, method: str, path: str, body: Mapping[str, str]) -> None:
        self._ask(method, path, msgspec.json.encode(body))

    def pages(self, path: str, shape: type[T], key: str = "", **query: str) -> tuple[list[T], bool]:
        """A list's items, under `key` if each page is an object, and whether those are all."""
        target = f"{path}?{urlencode({**query, 'per_page': 100})}"
        items: list[T] = []
        for _ in range(MOST_PAGES):
            reply = self._ask("GET", target)
            page = _decoded(reply.body, dict[str, msgspec.Raw]) if key else {"": reply.body}
            rows = _decoded(page.get(key, b"null"), list[msgspec.Raw])
            items += (_decoded(row, shape) for row in rows)
            link = _NEXT.search(reply.headers.get("link", ""))
            if not link:
                return items, len(items) >= _decoded(page.get("total_count", b"0"), int)
            if not self._client.is_own(target := link[1]):
                break
        return items, False

    def _ask(self, method: str, target: str, body: bytes | None = None) -> Reply:
        if self._limited:  # or each of a hundred logs would wait in its turn
            raise GitHubError(_LIMITED, 429)
        headers = {"Content-Type": "application/json"} if body else {}
        try:
            reply = self._client.request(method, target, headers=headers, body=body)
        except HttpError as error:
            raise GitHubError(str(error)) from None
        if reply.status in (200, 201):
            return reply
        if is_limited(reply):
            self._limited = True
            raise GitHubError(_LIMITED, 429)
        said = self._client.hide(_complaint(reply))[:_QUOTED]
        raise GitHubError(f"HTTP {reply.status}{said}", reply.status)


def configured_base() -> str:
    return os.environ.get("GITHUB_API_URL") or f"https://api.{PUBLIC_HOST}"


def host_of(base: str) -> str:
    """The host of the web pages that go with an API."""
    with suppress(ValueError):
        return (urlsplit(base).hostname or "").removeprefix("api.")
    return ""


def _decoded(data: bytes | msgspec.Raw, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(data, type=shape)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise GitHubError(f"the reply is not what GitHub's API sends ({error})") from None


def _complaint(reply: Reply) -> str:
    """Only GitHub's own JSON: the log store's XML may quote the signed link."""
    with suppress(GitHubError):
        if isinstance(message := _decoded(reply.body, dict[str, object]).get("message"), str):
            return f": {message.rstrip('.')}"
    return ""
