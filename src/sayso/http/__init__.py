"""The only way to the network. urllib3 is slow to load, so it is imported at the first request."""

from sayso.http.client import Client, is_loopback, origin
from sayso.http.values import HttpError, Limits, Reply

__all__ = ["Client", "HttpError", "Limits", "Reply", "is_loopback", "origin"]
