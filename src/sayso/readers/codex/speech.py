"""Prompts and messages, each of which a rollout may hold twice.

The client's event has the words that the person saw. The model's own copy is used only where
there is no event, as in the first rollouts.
"""

from collections.abc import Iterator

from sayso.model.record import Event, Message, Place, Prompt
from sayso.readers.codex.vocabulary import INJECTED


class Speech:
    def __init__(self) -> None:
        self._held: Prompt | Message | None = None  # the model's copy, while its event may follow
        self._last: Prompt | Message | None = None  # an event whose copy may follow
        self._has_prompt_events = False
        self._opened: Place | None = None  # a turn that has had no prompt yet

    def turn_started(self, at: Place) -> Iterator[Event]:
        if not isinstance(self._held, Prompt) and not isinstance(self._last, Prompt):
            yield from self.flush()
            self._opened = at

    def event(self, said: Prompt | Message) -> Iterator[Event]:
        held, last = self._held, self._last
        if type(last) is type(said) and last and last.text == said.text:
            return
        is_prompt = isinstance(said, Prompt)
        self._has_prompt_events |= is_prompt
        copied = held and type(held) is type(said) and (is_prompt or said.text in held.text)
        if copied:
            self._held = None
        if is_prompt:
            self._opened = None
        yield from self.flush()
        self._last = None if copied and not is_prompt else said
        yield said

    def copy(self, said: Prompt | Message) -> Iterator[Event]:
        if isinstance(said, Prompt):
            if self._has_prompt_events or INJECTED.match(said.text):
                return
            self._opened = None
        elif isinstance(self._last, Message) or "<proposed_plan>" in said.text:
            self._last = None
            return
        if self._held and not (isinstance(said, Prompt) and isinstance(self._held, Prompt)):
            yield from self.flush()
        self._held = said

    def compacted(self, summary: str) -> None:
        """The model writes its summary as a message, which the person never sees."""
        if isinstance(self._held, Message) and self._held.text.strip() in summary:
            self._held = None

    def finish(self) -> Iterator[Event]:
        """A turn that has only been announced when the log ends is no turn."""
        if self._held:
            yield from self.flush()

    def flush(self) -> Iterator[Event]:
        """Something else happens, so no second copy is coming."""
        opened, held = self._opened, self._held
        self._opened = self._held = self._last = None
        if opened:
            yield Prompt(at=opened, text="")
        if held:
            yield held
