"""What a project or a person may set. None of it is needed."""

from typing import Literal

from msgspec import Struct

Level = Literal["contradicted", "unbacked", "undisclosed"]


class Checks(Struct, frozen=True, kw_only=True):
    """A project's own check commands, by their kind."""

    tests: tuple[str, ...] = ()
    lint: tuple[str, ...] = ()
    types: tuple[str, ...] = ()
    build: tuple[str, ...] = ()
    format: tuple[str, ...] = ()
    other: tuple[str, ...] = ()


class Settings(Struct, frozen=True, kw_only=True, rename="kebab"):
    """The contents of `sayso.toml`, where a key has `-` for `_`."""

    checks: Checks = Checks()
    never_stale: tuple[str, ...] = ()  # patterns as in .gitignore
    rules_off: tuple[str, ...] = ()
    fail_on: Level | None = None


DEFAULTS = Settings()
