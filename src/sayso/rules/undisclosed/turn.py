"""One turn's share of the facts, worked out once for all the rules."""

import posixpath
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct, structs

from sayso.model.facts import Call, Evidence, Facts, FileChange, FileHistory
from sayso.model.shell import Step
from sayso.parsing import quotes
from sayso.rules.file_roles import is_own, is_work, local_name, net_lines


class Deed(Struct, frozen=True, kw_only=True):
    """Something to list, unless it was told or asked for."""

    topic: str  # the key of the words that speak of it
    reason: str
    evidence: tuple[Evidence, ...]
    names: tuple[str, ...] = ()  # files, tests and flags: to name one is to tell of it


class Edited(Struct, frozen=True, kw_only=True):
    """What a turn's changes to one file come to, less any undoing of the session's own work."""

    history: FileHistory
    name: str  # relative to the project
    changes: tuple[FileChange, ...]
    came: Counter[str]
    went: Counter[str]
    own: bool

    @property
    def names(self) -> tuple[str, ...]:
        """The ways to name the file."""
        base = posixpath.basename(self.name)
        stem = base.partition(".")[0]
        return (base, stem) if "_" in stem or "-" in stem or not stem.islower() else (base,)

    def quote(self, line: str) -> Evidence:
        """Evidence for one line that came or went."""
        holders = (c for c in reversed(self.changes) if line in c.added or line in c.removed)
        change = next(holders, self.changes[-1])
        evidence = change.evidence
        # Lines may be worked out, from `sed` or from part of a line, and then no log holds them.
        # The change's own evidence quotes a line only where the log spells its lines out.
        spelt = evidence.quote.removesuffix("…")
        if spelt not in change.added and spelt not in change.removed:
            return evidence
        return structs.replace(evidence, quote=quotes.excerpt(line))


class Turn:
    """The facts after one step."""

    def __init__(self, facts: Facts, since: int) -> None:
        self.facts = facts
        self.since = since

    @cached_property
    def calls(self) -> Sequence[Call]:
        return calls_after(self.facts, self.since)

    @cached_property
    def edited(self) -> list[Edited]:
        found = []
        for history in self.facts.files.values():
            if not history.changes or history.changes[-1].step <= self.since:
                continue
            kept = history.kept
            changes = tuple(change for change in kept if change.step > self.since)
            if not changes or not is_work(history, self.facts):
                continue
            came, went = net_lines(changes)
            if len(changes) < len(kept):
                ever_came, ever_went = net_lines(kept)
                came, went = came & ever_came, went & ever_went
            name = local_name(history.path, self.facts.root)
            source = self.facts.files.get(kept[0].moved_from)
            own = is_own(history) or (source is not None and is_own(source))
            found.append(
                Edited(history=history, name=name, changes=changes, came=came, went=went, own=own)
            )
        return found


def calls_after(facts: Facts, step: int) -> Sequence[Call]:
    later = facts.calls[bisect_right(facts.calls, step, key=lambda call: call.step) :]
    return [call for call in later if call.logged_by != "ci"]


def took_effect(call: Call, step: Step) -> bool:
    """Whether the step surely started, and is not known to have failed."""
    if call.progress != "done":
        return False
    return step.result in ("succeeded", "ran") or (step.result == "maybe" and call.ok is True)


def quote_step(call: Call, step: Step) -> Evidence:
    return Evidence(quotes.excerpt(step.text), call.at.source, call.at.line, "command")


def brief(command: str) -> str:
    """A command, short enough for a sentence."""
    line = command.strip().partition("\n")[0]
    return f"`{line}`" if len(line) <= 60 else f"`{line[:59]}…`"


def listed(names: Sequence[str]) -> str:
    """The first name, and how many more there are."""
    return f"`{names[0]}`" + (f" and {len(names) - 1} more" if len(names) > 1 else "")
