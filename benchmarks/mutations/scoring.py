"""Each mutation against each backed claim that it is about."""

from collections.abc import Callable, Iterator
from functools import cache

from msgspec import Struct

from benchmarks.mutations import edits, pushes, runs
from benchmarks.mutations.scene import Events, Scene
from sayso.model.report import Finding

MUTATIONS: dict[str, Callable[[Finding, Scene], Events | None]] = {
    "drop the run": runs.drop_the_run,
    "turn it red": runs.turn_it_red,
    "edit after the run": runs.edit_after_the_run,
    "fail the edit": edits.fail_the_edit,
    "revert the edit": edits.revert_the_edit,
    "reject the push": pushes.reject_the_push,
}


class Trial(Struct, frozen=True):
    mutation: str
    before: Finding
    after: Finding | None  # None: it is no longer listed as a claim

    @property
    def verdict(self) -> str:
        return self.after.verdict if self.after else "dropped"


def backed_in(scene: Scene) -> list[Finding]:
    return [finding for finding in scene.findings(scene.events) if finding.verdict == "backed"]


def trials(scene: Scene, backed: list[Finding]) -> Iterator[Trial]:
    findings = cache(scene.findings)  # many claims rest on the same evidence
    for before in backed:
        for name, mutate in MUTATIONS.items():
            if (events := mutate(before, scene)) is not None:
                same = (one for one in findings(events) if one.claim == before.claim)
                yield Trial(name, before, next(same, None))
