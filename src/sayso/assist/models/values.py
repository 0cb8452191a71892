"""What passes between a caller, a model and the two APIs."""

from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from sayso.model.errors import SaysoError
from sayso.settings.extras import how_to_get

T = TypeVar("T")
Api = Literal["anthropic", "openai"]
Failure = Literal[
    "settings",
    "no-key",
    "no-extra",
    "too-long",
    "unreachable",
    "timeout",
    "rejected",  # by the server, with an HTTP status
    "refused",  # by the model
    "cut-off",
    "malformed",
]


class Usage(Struct, frozen=True):
    """Tokens, as the server counted them."""

    input: int = 0
    output: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(self.input + other.input, self.output + other.output)


UNUSED = Usage()


class Answer(Struct, Generic[T], frozen=True):
    value: T
    usage: Usage  # none, if it came from the cache
    cached: bool = False


class ModelError(SaysoError):
    """No usable reply. The text says why in one line, and holds no key."""

    def __init__(self, kind: Failure, reason: str, usage: Usage = UNUSED) -> None:
        super().__init__(kind, reason, usage)
        self.kind = kind
        self.reason = reason
        self.usage = usage  # a refusal or a malformed reply is still paid for

    def __str__(self) -> str:
        return self.reason


def no_extra() -> ModelError:
    return ModelError("no-extra", f"language models need an extra: {how_to_get('llm')}")


class Destination(Struct, frozen=True, kw_only=True):
    """An endpoint with its defaults filled in, and the one key that it may be sent."""

    api: Api
    url: str
    model: str
    key: str
    timeout: float

    def __repr__(self) -> str:
        return f"<{self.model} at {self.url}>"


class Question(Struct, frozen=True, kw_only=True):
    instructions: str
    prompt: str
    schema: dict[str, Any]
    max_tokens: int


class Completion(Struct, frozen=True, kw_only=True):
    text: str
    ending: Literal["done", "refused", "cut-off"]
    usage: Usage
