"""One request and its reply, through the proxy that the environment names."""

import time
from collections.abc import Mapping
from urllib.parse import unquote, urlsplit
from urllib.request import getproxies, proxy_bypass

import urllib3
from urllib3 import exceptions

from sayso.http.values import DroppedError, HttpError, Limits, Reply

_CHUNK = 2**16


def exchange(
    method: str, url: str, headers: Mapping[str, str], body: bytes | None, limits: Limits
) -> Reply:
    try:
        with (
            _manager(url) as manager,
            manager.request(
                method,
                url,
                headers=headers,
                body=body,
                timeout=urllib3.Timeout(connect=limits.connect, read=limits.silence),
                retries=False,
                redirect=False,
                preload_content=False,
            ) as response,
        ):
            return Reply(
                status=response.status,
                headers={name.lower(): value for name, value in response.headers.itermerged()},
                body=_read(response, limits),
            )
    except (exceptions.HTTPError, OSError) as error:
        raise _explained(error) from None


def _manager(url: str) -> urllib3.PoolManager:
    parts = urlsplit(url)
    proxies = getproxies()
    address = proxies.get(parts.scheme) or proxies.get("all")
    if not address or proxy_bypass(parts.netloc):
        return urllib3.PoolManager()
    try:
        proxy = urllib3.util.parse_url(address if "://" in address else f"http://{address}")
        login = urllib3.make_headers(proxy_basic_auth=proxy.auth and unquote(proxy.auth))
        return urllib3.ProxyManager(proxy._replace(auth=None).url, proxy_headers=login)
    except ValueError:
        raise HttpError("the proxy variable does not hold an http or https address") from None


def _read(response: urllib3.BaseHTTPResponse, limits: Limits) -> bytes:
    deadline = time.monotonic() + limits.download
    body = bytearray()
    while chunk := response.read1(_CHUNK, decode_content=True):
        body += chunk
        if len(body) > limits.size:
            raise HttpError(f"the reply is larger than {limits.size:,} bytes")
        if time.monotonic() > deadline:
            raise HttpError(f"the reply took more than {limits.download:g} s")
    return bytes(body)


def _explained(error: Exception) -> HttpError:
    """In our own words, because urllib3's quote URLs and what the server sent."""
    match error:
        case exceptions.ProxyError():
            return HttpError(f"the proxy failed: {_explained(error.original_error)}")
        case exceptions.NameResolutionError():
            return HttpError("the host's name is not known")
        case exceptions.NewConnectionError():
            return DroppedError(getattr(error.__cause__, "strerror", None) or "cannot connect")
        case exceptions.TimeoutError():
            return HttpError("timed out")
        case exceptions.SSLError():
            return HttpError(f"TLS failed: {error}")
        case exceptions.DecodeError():
            return HttpError("the reply cannot be decompressed")
        case exceptions.LocationValueError():
            return HttpError("the address is not valid")
        case exceptions.ProtocolError():
            return DroppedError("the reply was cut short, or is not HTTP")
        case _:
            return HttpError(str(error))
