"""How a server is set up."""

import os
from pathlib import Path

from msgspec import Struct

from sayso.http import is_loopback


class Config(Struct, frozen=True, kw_only=True):
    home: Path  # holds the signing key, and the SQLite file
    host: str = "127.0.0.1"
    database: str | None = None  # PostgreSQL's URL
    public: bool = False
    live: bool = False  # callers may start a live agent, whose code runs in the sandbox
    live_per_day: int = 50  # live runs in any 24 hours, for all visitors together
    allowed_hosts: tuple[str, ...] = ()  # names in lower case, without ports
    keep_days: float | None = None
    max_size: int = 32 * 10**6  # bytes, of a request's body and of a log once unpacked
    rate: int = 120  # for each caller, requests a minute other than GET; ten times as many GETs
    timeout: float = 60  # seconds, for one check
    workers: int = min(max(os.cpu_count() or 1, 4), 16)  # checks at once
    waiting: int = 64  # checks in line behind those

    @property
    def exposed(self) -> bool:
        """Whether other machines can reach it. An allowed host means a proxy."""
        return self.public or bool(self.allowed_hosts) or not is_loopback(self.host)

    @property
    def personal(self) -> bool:
        """Whether it may offer this machine's sessions."""
        return not (self.exposed or self.database)
