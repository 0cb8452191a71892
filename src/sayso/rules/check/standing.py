"""Which runs still stand, and which a later run has replaced."""

from collections.abc import Sequence

from sayso.model.facts import CheckRun
from sayso.parsing import paths
from sayso.rules.check.strands import strand_of


def includes(later: CheckRun, earlier: CheckRun) -> bool:
    """Whether `later` ran all that `earlier` did, so that its result replaces the other's."""
    if strand_of(later) != strand_of(earlier):
        return False
    if later.call.logged_by == "ci" and earlier.outcome == "passed":
        return False  # CI tries again only what failed
    if later.kind != earlier.kind or (later.origin == "ci") != (earlier.origin == "ci"):
        return False
    if later.origin == "ci":
        return later.label == earlier.label
    if later.tool and earlier.tool and later.tool != earlier.tool:
        return False
    if not paths.within(earlier.directory, later.directory):
        return False
    if not later.selection:
        return True
    return bool(earlier.selection) and all(
        any(item.startswith(wider.rstrip("./")) for wider in later.selection)
        for item in earlier.selection
    )


def latest(runs: Sequence[CheckRun]) -> list[CheckRun]:
    """The runs whose result no later run replaced, oldest first."""
    kept: list[CheckRun] = []
    # A long session has many selections, so these two spare comparing each run with all the kept.
    likeliest: dict[tuple[str, ...], CheckRun] = {}
    covered: tuple[str, ...] = ()
    for run in reversed(runs):
        if (later := likeliest.get(run.selection)) and _replaces(later, run):
            continue
        rivals = kept if "".join(run.selection[:1]).startswith(covered) else []
        later = next((rival for rival in rivals if _replaces(rival, run)), None)
        likeliest[run.selection] = later or run
        if later is None:
            kept.append(run)
            covered += tuple(item.rstrip("./") for item in run.selection or [""])
    return kept[::-1]


def _replaces(later: CheckRun, run: CheckRun) -> bool:
    shown = later.outcome != "unseen" or run.outcome == "unseen"
    return shown and later.step > run.step and includes(later, run)
