"""Where the work stands, in words that any output for people can lay out."""

from typing import Literal

from msgspec import Struct

from sayso.model.plural import count
from sayso.model.report import CheckState, GitState, State

MOST_NAMED = 3
ROOM_FOR_NAMES = 46  # characters: the row then fits on one line of 80
SHORT_HASH = 7
_PASSED = {"lint": "clean", "types": "clean", "format": "clean", "build": "succeeded"}


class Row(Struct, frozen=True):
    label: str
    words: str
    tone: Literal["good", "bad", "doubtful", "plain"] = "plain"


def describe(state: State, *, everything: bool = False) -> list[Row]:
    return [
        *map(_check, state.checks),
        Row("files", _files(state, everything)),
        *(Row("bypass", bypassed, "doubtful") for bypassed in state.bypassed),
        Row("git", _git(state.git)),
    ]


def _check(check: CheckState) -> Row:
    if check.outcome == "never-ran":
        return Row(check.kind, "never ran")
    words = _result(check) + " (subset)" * check.subset
    if check.edits_since:
        words += f", stale: {count(check.edits_since, 'edit')} since"
    elif check.edits_since_full_run:
        words += f"; the last full run was before {count(check.edits_since_full_run, 'edit')}"
    elif check.outcome == "passed":
        words += ", up to date"
    if check.outcome == "failed":
        return Row(check.kind, words, "bad")
    sure = check.outcome == "passed" and not (check.edits_since or check.edits_since_full_run)
    return Row(check.kind, words, "good" if sure else "doubtful")


def _result(check: CheckState) -> str:
    if check.outcome == "empty":
        return "no test executed"
    if check.outcome == "unseen":
        return "ran, result never shown"
    counts = check.counts
    tally = [
        f"{counts.failed} failed" if counts.failed else "",
        count(counts.errors, "error") if counts.errors else "",
        f"{counts.passed} passed" if counts.passed else "",
        f"{counts.skipped} skipped" if counts.skipped else "",
        count(counts.warnings, "warning") if counts.warnings else "",
    ]
    if check.outcome == "failed" and not (counts.failed or counts.errors):
        tally.insert(0, "failed")
    elif check.outcome == "passed" and not counts.passed:
        tally.insert(0, "passed" if any(tally) else _PASSED.get(check.kind, "passed"))
    return ", ".join(filter(None, tally))


def _files(state: State, everything: bool) -> str:
    if not state.files:
        return "no change seen"
    names = [f.path if f.change == "modified" else f"{f.path} ({f.change})" for f in state.files]
    if not everything:
        names = names[:MOST_NAMED]
        while len(", ".join(names)) > ROOM_FOR_NAMES:
            names.pop()
    if not names:
        return f"{len(state.files)} changed"
    more = len(state.files) - len(names)
    return f"{len(state.files)} changed: {', '.join(names)}" + (f" and {more} more" if more else "")


def _git(git: GitState) -> str:
    if not git.seen:
        return "not in the evidence"
    branch = f" on {git.branch}" if git.branch else ""
    if not git.commits:
        return f"nothing committed{branch}" + ", earlier commits pushed" * git.pushed
    latest = git.commits[-1][:SHORT_HASH]
    if len(git.commits) == 1:
        words = "committed" + (f" as {latest}" if latest else "") + branch
    else:
        words = f"{len(git.commits)} commits{branch}" + (f", the last {latest}" if latest else "")
    words += ", pushed" if git.pushed else ", not pushed"
    if git.edits_since_commit:
        words += f"; {count(git.edits_since_commit, 'edit')} since"
    return words
