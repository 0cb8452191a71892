"""One question to one model, and the check of its reply."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

import msgspec

from sayso.assist.models.cache import Cache
from sayso.assist.models.schemas import strict_schema
from sayso.assist.models.values import (
    UNUSED,
    Answer,
    Completion,
    Destination,
    ModelError,
    Question,
    T,
    no_extra,
)

# Prose takes about 4 bytes a token, and logs, with their paths and hashes, nearer 3.
_BYTES_A_TOKEN = 2.5
_FRAME = 64  # tokens that a chat template adds
_FENCED = re.compile(r"```(?:json)?\n(.*)```", re.DOTALL)
_QUOTED = 200  # characters


class Model:
    def __init__(self, destination: Destination, *, context: int, cache: Cache | None) -> None:
        self.name = destination.model
        self.host = urlsplit(destination.url).netloc
        self.context = context
        self._destination = destination
        self._cache = cache

    def room(self, instructions: str, shape: type, *, max_tokens: int) -> int:
        """How many bytes of UTF-8 a prompt may have. It is an estimate, on the safe side."""
        fixed = len(_sendable(instructions).encode() + msgspec.json.encode(strict_schema(shape)))
        return max(0, int((self.context - max_tokens - _FRAME) * _BYTES_A_TOKEN) - fixed)

    def ask(self, instructions: str, prompt: str, shape: type[T], *, max_tokens: int) -> Answer[T]:
        """The model's reply as a `shape`, which is a msgspec Struct. Raises ModelError."""
        question = Question(
            instructions=_sendable(instructions),
            prompt=_sendable(prompt),
            schema=strict_schema(shape),
            max_tokens=max_tokens,
        )
        if len(question.prompt.encode()) > self.room(instructions, shape, max_tokens=max_tokens):
            raise ModelError(
                "too-long",
                f"the question does not fit the {self.context:,} tokens of {self.name}:"
                " raise `context` in the settings if the model has more",
            )
        if self._cache and (kept := self._cache.find(self._destination, question)):
            with suppress(ValueError, RecursionError):
                return Answer(_decoded(kept, shape), UNUSED, cached=True)
        completion = self._complete(question)
        value = self._checked(completion, shape, max_tokens)
        if self._cache:
            self._cache.keep(self._destination, question, completion.text)
        return Answer(value, completion.usage)

    def _complete(self, question: Question) -> Completion:
        try:
            if self._destination.api == "anthropic":
                from sayso.assist.models.anthropic_api import complete
            else:
                from sayso.assist.models.openai_api import complete
        except ImportError:  # also where an older SDK is installed
            raise no_extra() from None
        return complete(self._destination, question)

    def _checked(self, completion: Completion, shape: type[T], max_tokens: int) -> T:
        if completion.ending == "refused":
            raise ModelError("refused", f"{self.name} refused to answer", completion.usage)
        if completion.ending == "cut-off":
            reason = f"the reply of {self.name} was cut off: it may take {max_tokens:,} tokens"
            raise ModelError("cut-off", reason, completion.usage)
        try:
            return _decoded(completion.text, shape)
        except msgspec.ValidationError as error:
            fault = f"does not follow the schema: {ascii(str(error))[1:-1][:_QUOTED]}"
        except (ValueError, RecursionError):
            fault = "is not JSON"
        raise ModelError("malformed", f"the reply of {self.name} {fault}", completion.usage)


def _decoded(text: str, shape: type[T]) -> T:
    # A server that ignores the schema lets the model fence its JSON.
    fenced = _FENCED.fullmatch(text.strip())
    return msgspec.json.decode(fenced[1] if fenced else text, type=shape)


def _sendable(text: str) -> str:
    """Without lone surrogates, which no encoder takes."""
    return text.encode(errors="replace").decode()
