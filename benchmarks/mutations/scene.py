"""A session up to one message, as it was recorded."""

from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from sayso.checking.session import check_record
from sayso.facts import Fold
from sayso.model.facts import Call, Facts
from sayso.model.record import Command, Event, Message, Place, Prompt, Record
from sayso.model.report import Finding

Events = tuple[Event, ...]


class Scene(Struct, frozen=True):
    events: Events  # all that came before the message
    message: Message
    facts: Facts

    def findings(self, events: Events) -> tuple[Finding, ...]:
        """On the same message, after these events."""
        record = Record(self.message.at.source, "mutated", iter((*events, self.message)))
        return check_record(record, last=True).messages[-1].findings


def scenes(events: Sequence[Event], *, every_turn: bool) -> Iterator[Scene]:
    """At the last message, or at each turn's last."""
    closing: dict[int, tuple[int, Message]] = {}
    turn = 0
    for index, event in enumerate(events):
        turn += isinstance(event, Prompt)
        if isinstance(event, Message) and event.text.strip():
            closing[turn] = index, event
    for index, message in list(closing.values())[0 if every_turn else -1 :]:
        fold = Fold()
        for event in events[:index]:
            fold.add(event)
        yield Scene(tuple(events[:index]), message, fold.facts)


def cited(finding: Finding) -> set[Place]:
    return {Place(evidence.source, evidence.line) for evidence in finding.evidence}


def with_commands(
    scene: Scene, calls: Sequence[Call], change: Callable[[Command, Call], Command | None]
) -> Events:
    """The events with each of these calls changed, or left out where `change` gives None."""
    wanted = {(call.at, call.text): call for call in calls}
    events = []
    for event in scene.events:
        if isinstance(event, Command) and (call := wanted.get((event.at, event.command))):
            if changed := change(event, call):
                events.append(changed)
        else:
            events.append(event)
    return tuple(events)


def ended(command: Command, call: Call, step: int, output: str) -> Command:
    """The command with this output, and the status that it has when that step fails."""
    piped = any(one.piped_to for one in call.steps[step - call.step :][:1])
    return replace(command, output=output, exit_code=0 if piped else 1, progress="done", cut=False)
