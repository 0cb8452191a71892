"""`sayso hook`: a client's payload in, its reply out. Each step is imported when it is reached."""

from sayso.hooks.process import answer, serve

__all__ = ["answer", "serve"]
