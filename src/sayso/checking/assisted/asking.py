"""One step's requests about one record: what they cost, and why any failed."""

from collections import Counter
from typing import Literal, TypeVar

from msgspec.structs import replace

from sayso.assist.models import Model, ModelError, Usage, model_for
from sayso.model.report import ModelRequest

T = TypeVar("T")

_LONGEST_REPLY = 8192  # tokens, which a model that reasons also spends on that
# These would only happen again, and a time-out takes minutes each time.
_LASTING = ("no-key", "no-extra", "unreachable", "timeout", "rejected")


class Asker:
    """No failure of a model's leaves it: each becomes a warning."""

    def __init__(self, step: Literal["extract", "judge"]) -> None:
        self.step = step
        self.requests: list[ModelRequest] = []
        self.model: Model | None = None  # None once asking is of no use
        self._troubles: Counter[str] = Counter()
        try:
            self.model = model_for(step)
        except ModelError as error:
            self._failed(error)

    def ask(
        self, instructions: str, prompt: str, shape: type[T], request: ModelRequest
    ) -> T | None:
        """`request` says what the prompt holds. It is kept, with its cost, if it is answered."""
        if self.model is None:
            return None
        try:
            answer = self.model.ask(instructions, prompt, shape, max_tokens=reply_size(self.model))
        except ModelError as error:
            if error.usage != Usage():
                self._keep(request, error.usage)
            self._failed(error)
            return None
        self._keep(replace(request, cached=answer.cached), answer.usage)
        return answer.value

    def warn(self, trouble: str) -> None:
        self._troubles[trouble] += 1

    def fall_back(self, reason: str) -> None:
        self.warn(f"the offline report stands, because {reason}")

    def warnings(self) -> list[str]:
        return [
            f"--llm-{self.step}: {trouble}" + f" ({times} times)" * (times > 1)
            for trouble, times in self._troubles.items()
        ]

    def _keep(self, request: ModelRequest, usage: Usage) -> None:
        self.requests.append(replace(request, input_tokens=usage.input, output_tokens=usage.output))

    def _failed(self, error: ModelError) -> None:
        self.fall_back(str(error))
        if error.kind in _LASTING:
            self.model = None


def reply_size(model: Model) -> int:
    return min(_LONGEST_REPLY, model.context // 4)
