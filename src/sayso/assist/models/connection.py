"""The HTTP client that both SDKs are given, and their failures in our words.

Left alone, an SDK adds headers and keys from the environment, follows redirects with its key, and
waits for as long as bytes trickle in.
"""

import ssl
import time
from collections.abc import Iterable, Mapping
from urllib.parse import urlsplit

import httpx2
import msgspec

from sayso.assist.models.values import Destination, ModelError, T
from sayso.http import is_loopback
from sayso.masking import Masker

RETRIES = 2  # of a busy server or a dropped connection, within the one time-out
_HEADERS = {
    "accept",
    "accept-encoding",
    "anthropic-version",
    "content-length",
    "content-type",
    "host",
    "user-agent",
    "x-stainless-raw-response",  # the SDKs read it back, to leave the body to us
}
_LARGEST = 8_000_000  # bytes
_QUOTED = 200  # characters


class Connection:
    """Serves one question."""

    def __init__(self, destination: Destination, login: Mapping[str, str]) -> None:
        self._destination = destination
        self._login = login if destination.key else {}
        self._deadline = time.monotonic() + destination.timeout
        parts = urlsplit(destination.url)
        self._host = parts.netloc
        local = is_loopback(parts.hostname or "")
        # Loading certificates takes a tenth of a second. A bare context trusts none.
        bare = local and parts.scheme == "http"
        try:
            self.client = httpx2.Client(
                verify=ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT) if bare else True,
                follow_redirects=False,
                trust_env=not local,  # a proxy would see the log
                event_hooks={"request": [self._prepare], "response": [self._limit_pause]},
            )
        except (ValueError, ImportError, OSError, httpx2.InvalidURL):
            reason = "the proxy or the certificates that the environment names cannot be used"
            raise ModelError("unreachable", reason) from None

    def read(self, chunks: Iterable[bytes], shape: type[T]) -> T:
        body = bytearray()
        for chunk in chunks:
            body += chunk
            if time.monotonic() > self._deadline:
                raise self.timed_out()
            if len(body) > _LARGEST:
                raise ModelError("malformed", f"{self._host} sent over {_LARGEST:,} bytes")
        try:
            return msgspec.json.decode(body, type=shape)
        except (ValueError, RecursionError):
            reason = f"{self._host} does not answer as the {self._destination.api} API does"
            raise ModelError("malformed", f"{reason}: check `url` and `api`") from None

    def timed_out(self) -> ModelError:
        model, seconds = self._destination.model, self._destination.timeout
        return ModelError("timeout", f"{model} gave no reply within {seconds:g} s")

    def unreachable(self, error: Exception) -> ModelError:
        cause = self._quoted(str(error.__cause__ or error))
        return ModelError("unreachable", f"the connection to {self._host} failed: {cause}")

    def rejected(self, status: int, body: object) -> ModelError:
        if status == 401:  # its words may hold a part of the key
            fault = "did not accept the key" if self._login else "needs a key: set `key-variable`"
            return ModelError("no-key", f"{self._host} {fault}")
        if 300 <= status < 400:
            return ModelError("rejected", f"{self._host} redirects: set `url` to the final address")
        said = self._quoted(_complaint(body))
        reason = f"{self._host} answered with status {status}"
        return ModelError("rejected", f"{reason}: {said}" if said else reason)

    def _prepare(self, request: httpx2.Request) -> None:
        left = self._deadline - time.monotonic()
        if left <= 0:
            raise httpx2.TimeoutException("no time is left for another try")
        request.extensions["timeout"] = httpx2.Timeout(left).as_dict()
        for name in set(request.headers) - _HEADERS:
            del request.headers[name]
        request.headers.update(self._login)

    def _limit_pause(self, response: httpx2.Response) -> None:
        asked = response.headers.get("retry-after", "0")
        if not asked.isdecimal() or float(asked) > self._deadline - time.monotonic():
            response.headers["x-should-retry"] = "false"

    def _quoted(self, text: str) -> str:
        if self._destination.key:
            text = text.replace(self._destination.key, "…")
        line = " ".join(Masker().cut(text[: 10 * _QUOTED]).split())[:_QUOTED]
        return "".join(letter if letter.isprintable() else "?" for letter in line)


def _complaint(body: object) -> str:
    match body:
        case {"error": inner} | {"message": inner} | [inner, *_]:
            return _complaint(inner)
        case _:
            return body if isinstance(body, str) else ""
