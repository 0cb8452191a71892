"""A client for one API: who gets the token, which redirects are followed, when to try again."""

import ipaddress
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import urljoin, urlsplit

from sayso.http.values import DroppedError, HttpError, Limits, Reply
from sayso.model.errors import UsageError

_PORTS = {"http": 80, "https": 443}
_REDIRECTS = {301, 302, 303, 307, 308}
_PASSING = {429, 502, 503, 504}


class Client:
    def __init__(
        self,
        base: str,
        token: str | None = None,
        *,
        headers: Mapping[str, str] | None = None,
        limits: Limits | None = None,
    ) -> None:
        self.base = base.strip().rstrip("/")
        self._token = (token or "").strip()
        self._headers = {"User-Agent": "sayso", **(headers or {})}
        self._limits = limits or Limits()
        # Neither value is quoted back: a misplaced secret is the likeliest mistake.
        if not origin(self.base) or re.search(r"[?#\s]", self.base):
            raise UsageError(
                "the server's address must look like https://HOST[:PORT][/PATH],"
                " with no password or query"
            )
        if not re.fullmatch(r"[!-~]*", self._token):
            raise UsageError("the key or token holds a space, or a character that is not ASCII")

    def request(
        self,
        method: str,
        target: str,
        *,
        headers: Mapping[str, str] | None = None,
        body: bytes | None = None,
    ) -> Reply:
        """The last reply, of any status, from a path under the base or from a whole URL.

        Only a GET is repeated or redirected, since a write may have taken effect.
        Raises HttpError when there is no usable reply.
        """
        url = self.base + target if target.startswith("/") else target
        sent = {**self._headers, **(headers or {})}
        try:
            return self._get(url, sent) if method == "GET" else self._send(method, url, sent, body)
        except HttpError as error:
            raise HttpError(self.hide(f"the request to {self.base} failed: {error}")) from None

    def is_own(self, url: str) -> bool:
        """Whether the URL has the base's scheme, host and port."""
        return origin(url) == origin(self.base)

    def hide(self, text: str) -> str:
        """The text without the token, which a server may echo."""
        return text.replace(self._token, "…") if self._token else text

    def _get(self, url: str, headers: Mapping[str, str]) -> Reply:
        # Each try starts from the first URL, because a redirect's link may have expired.
        for done in range(self._limits.tries - 1):
            pause = self._limits.first_pause * 2**done
            with suppress(DroppedError):
                reply = self._follow(url, headers)
                asked = _asked_pause(reply)
                if asked is None and self._limits.limited_pause and is_limited(reply):
                    asked = self._limits.limited_pause * 2**done
                # GitHub tells a rate limit from a refusal only by the headers of its 403.
                passing = reply.status in _PASSING or (reply.status == 403 and asked is not None)
                if not passing or (asked or 0) > self._limits.longest_pause:
                    return reply
                pause = pause if asked is None else asked
            time.sleep(pause)
        return self._follow(url, headers)

    def _follow(self, url: str, headers: Mapping[str, str]) -> Reply:
        for _ in range(self._limits.redirects + 1):
            reply = self._send("GET", url, headers, None)
            if reply.status not in _REDIRECTS or "location" not in reply.headers:
                return reply
            try:
                url = urljoin(url, reply.headers["location"])
            except ValueError:
                raise HttpError("it redirects to an address that is not valid") from None
        raise HttpError(f"more than {self._limits.redirects} redirects")

    def _send(self, method: str, url: str, headers: Mapping[str, str], body: bytes | None) -> Reply:
        from sayso.http.transport import exchange

        if not origin(url):
            raise HttpError("it leads to an address that is not valid")
        if urlsplit(self.base).scheme == "https" and urlsplit(url).scheme != "https":
            raise HttpError("it leads from https to plain http")
        if self._token and self.is_own(url):
            headers = {**headers, "Authorization": f"Bearer {self._token}"}
        return exchange(method, url, headers, body, self._limits)


def is_limited(reply: Reply) -> bool:
    """Whether the reply is a rate limit, and not a refusal."""
    told = _asked_pause(reply) is not None or b"rate limit" in reply.body[:1000].lower()
    return reply.status == 429 or (reply.status == 403 and told)


def origin(url: str) -> tuple[str, str, int] | None:
    """The scheme, host and port. None if the URL is not plainly an http or https one."""
    with suppress(ValueError):
        parts = urlsplit(url)
        # Parsers disagree about which host a URL with one of these marks names.
        if parts.scheme in _PORTS and parts.hostname and not re.search(r"[@\\]", parts.netloc):
            return parts.scheme, parts.hostname, parts.port or _PORTS[parts.scheme]
    return None


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _asked_pause(reply: Reply) -> float | None:
    """How many seconds the server wants us to wait, if it says."""
    from email.utils import parsedate_to_datetime

    after = reply.headers.get("retry-after", "").strip()
    with suppress(ValueError, OverflowError):
        if after.isdecimal():
            return float(after)
        if after:
            return max(0, parsedate_to_datetime(after).timestamp() - time.time())
        if reply.headers.get("x-ratelimit-remaining") == "0":
            return max(0, int(reply.headers.get("x-ratelimit-reset", "")) - time.time())
    return None
