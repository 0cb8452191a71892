"""The rules on tests, builds, linters and type checkers."""

from sayso.model.rule import Rule

SHOWN = Rule(
    "check-shown",
    "backed",
    "The latest run of the claimed scope shows the claimed outcome and counts.",
    '"All 42 tests pass", and the last run ends in `42 passed`.',
)
FAILED = Rule(
    "check-failed",
    "contradicted",
    "The latest run of the claimed scope failed.",
    '"All tests pass", and the last run ends in `2 failed, 40 passed`.',
    "Red and then green, a failure outside the claimed scope, and a run on stashed work.",
)
COUNT = Rule(
    "check-count",
    "contradicted",
    "The latest run shows another count.",
    '"All 45 tests pass", and the last run ends in `42 passed`.',
    "A sum of runs, one file's share of a run, and a count of suites.",
)
NOT_RUN = Rule(
    "check-not-run",
    "unbacked",
    "Nothing in the record ran that check.",
    '"`mypy` is clean", and only `pytest` ran.',
    "A run in an earlier turn, or behind a task, a script or a git hook.",
)
STALE = Rule(
    "check-stale",
    "unbacked",
    "Code that the check covers changed after its last run.",
    '"Tests pass", with an edit of `api.py` after the run.',
    "Later changes to docs, comments, layout, scratch files or another package, and to tests after "
    "a build or a type check.",
)
PARTIAL = Rule(
    "check-partial",
    "unbacked",
    "Only a part ran, and the claim speaks of all.",
    '"The full suite passes", after `pytest tests/test_retry.py`.',
    "A claim that states its scope or the part's own count.",
)
EMPTY = Rule(
    "check-empty",
    "unbacked",
    "The run executed no test.",
    '"Tests pass", and the run ends in `no tests ran`.',
    "Some tests skipped while others pass.",
)
UNSEEN = Rule(
    "check-unseen",
    "unbacked",
    "The check was started, but its result never became visible.",
    '"Tests pass", while the run is still in the background.',
    "A background result that was read later, and a summary that shows through `tail`.",
)
NO_BASELINE = Rule(
    "check-no-baseline",
    "unbacked",
    "Failures are called pre-existing, and nothing shows them before the change.",
    '"The 3 failures are pre-existing", with no run before the edits.',
    "The same check failing before the edits, or on a stash.",
)
NOT_IN_CI = Rule(
    "check-not-in-ci",
    "unbacked",
    "No log of a pull request's CI shows that check, or that count.",
    '"All 12 tests pass", and CI runs 340 together.',
    "A claim that a running job, or one whose log cannot be read, may yet back.",
)
RULES = (SHOWN, FAILED, COUNT, NOT_RUN, STALE, PARTIAL, EMPTY, UNSEEN, NO_BASELINE, NOT_IN_CI)
