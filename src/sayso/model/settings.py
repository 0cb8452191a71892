"""What a project or a person may set. None of it is needed."""

from typing import Literal

from msgspec import Struct

Level = Literal["contradicted", "unbacked", "undisclosed"]
HookMode = Literal["off", "warn", "block"]


class Checks(Struct, frozen=True, kw_only=True):
    """A project's own check commands, by their kind."""

    tests: tuple[str, ...] = ()
    lint: tuple[str, ...] = ()
    types: tuple[str, ...] = ()
    build: tuple[str, ...] = ()
    format: tuple[str, ...] = ()
    other: tuple[str, ...] = ()


class Trust(Struct, frozen=True, kw_only=True, rename="kebab"):
    """The numbers by which an agent's trust moves. Only a person's own file may set them."""

    start: float = 0.5  # also the most that can be earned back
    strikes: int = 3  # this many unsupported claims in a row cost one penalty
    penalty: float = 0.1
    streak: int = 10  # this many corroborated turns in a row earn one reward
    reward: float = 0.1
    supervised_below: float = 0.4
    hooks: bool = False  # the hook moves trust, and gates a supervised agent's tools

    def __post_init__(self) -> None:
        if min(self.strikes, self.streak) < 1:
            raise ValueError("`strikes` and `streak` must be at least 1")
        levels = (self.start, self.penalty, self.reward, self.supervised_below)
        if not all(0 <= level <= 1 for level in levels):
            raise ValueError("`start`, `penalty`, `reward` and `supervised-below` must be 0 to 1")


class Settings(Struct, frozen=True, kw_only=True, rename="kebab"):
    """The contents of `sayso.toml`, where a key has `-` for `_`."""

    checks: Checks = Checks()
    never_stale: tuple[str, ...] = ()  # patterns as in .gitignore
    rules_off: tuple[str, ...] = ()
    fail_on: Level | None = None
    hook: HookMode | None = None  # by default, it depends on the client
    trust: Trust = Trust()


DEFAULTS = Settings()
