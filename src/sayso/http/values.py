"""What a request is bounded by, and what comes of it."""

from collections.abc import Mapping

from msgspec import Struct

from sayso.model.errors import SaysoError


class Limits(Struct, frozen=True, kw_only=True):
    """Times are in seconds."""

    connect: float = 10
    silence: float = 35  # servers commonly give up at 30, and their reply says more than ours
    download: float = 120  # for a whole body, however steadily it drips
    tries: int = 3
    first_pause: float = 0.5  # doubled after each try
    longest_pause: float = 30  # a server that asks for more is not tried again
    limited_pause: float = 0  # if set, the first pause for a rate limit that names none
    redirects: int = 5
    size: int = 64 * 2**20  # bytes, after decompression


class Reply(Struct, frozen=True, kw_only=True):
    """A reply of any status. Header names are in lower case."""

    status: int
    headers: Mapping[str, str]
    body: bytes


class HttpError(SaysoError):
    """No usable reply. The text holds no token and no URL, which may be a signed one."""


class DroppedError(HttpError):
    """The connection was refused or lost, so another try may succeed."""
