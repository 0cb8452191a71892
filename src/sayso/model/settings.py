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


class Endpoint(Struct, frozen=True, kw_only=True, rename="kebab"):
    """One language model, and where it is served."""

    model: str
    url: str | None = None  # by default, that of the API's maker
    api: Literal["anthropic", "openai"] | None = None  # by default, `openai` if there is a url
    key_variable: str | None = None  # the environment variable that holds the key
    context: int | None = None  # tokens
    timeout: float = 120  # seconds for one reply

    def __post_init__(self) -> None:
        if not self.model.strip():
            raise ValueError("`model` is empty")
        if self.context is not None and self.context < 1024:
            raise ValueError("`context` must be at least 1024 tokens")
        if not 0 < self.timeout <= 3600:
            raise ValueError("`timeout` must be above 0 and at most 3600 seconds")
        # The value is not quoted back: it is likely to be the key itself.
        name = self.key_variable
        if name is not None and not (name.isidentifier() and name.isupper()):
            raise ValueError("`key-variable` must be a variable's name, such as GEMINI_API_KEY")


class Models(Struct, frozen=True, kw_only=True):
    """The model for each step. Only a person's own file may set them.

    A step's table takes nothing from `default`, so that no key follows it to another endpoint.
    """

    default: Endpoint | None = None
    extract: Endpoint | None = None
    judge: Endpoint | None = None
    live: Endpoint | None = None


class Settings(Struct, frozen=True, kw_only=True, rename="kebab"):
    """The contents of `sayso.toml`, where a key has `-` for `_`."""

    checks: Checks = Checks()
    never_stale: tuple[str, ...] = ()  # patterns as in .gitignore
    rules_off: tuple[str, ...] = ()
    fail_on: Level | None = None
    min_confidence: float = 0  # for `fail_on` and the hook
    hook: HookMode | None = None  # by default, it depends on the client
    trust: Trust = Trust()
    models: Models = Models()


DEFAULTS = Settings()
