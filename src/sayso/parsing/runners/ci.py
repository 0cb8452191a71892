"""CI jobs as `gh` shows them. Only the command can tell that output is about CI."""

from collections.abc import Iterator
from typing import Any

import msgspec

from sayso.parsing.quotes import line_at
from sayso.parsing.runners.commands import kind_of_name
from sayso.parsing.runners.summary import Outcome, Summary, pattern

_STATES: dict[str, Outcome] = {
    **dict.fromkeys(("pass", "success", "✓"), "passed"),
    **dict.fromkeys(("fail", "failure", "error", "timed_out", "startup_failure", "x"), "failed"),
    **dict.fromkeys(
        ("pending", "queued", "in_progress", "waiting", "requested", "expected", "cancel",
         "cancelled", "action_required", "*"),
        "unseen",
    ),
}  # fmt: skip

# What tells a job from its namesakes, its name, its state, and where it is shown.
_Job = tuple[str, str, str, int]


def ci_jobs(output: str) -> tuple[Summary, ...]:
    """The latest state of each job. Skipped jobs are left out."""
    latest = {(key, name): (state, at) for key, name, state, at in _jobs(output)}
    return tuple(
        Summary(
            tool="",
            kind=kind_of_name(name) or "other",
            outcome=outcome,
            label=name,
            offset=at,
            line=line_at(output, at),
        )
        for (_, name), (state, at) in latest.items()
        if (outcome := _STATES.get(state.lower()))
    )


def _jobs(text: str) -> Iterator[_Job]:
    for m in pattern(r"^([^\t\n]++)\t([a-z]++)\t\d[\dhms]*+(?:\t(\S*+)|$)").finditer(text):
        yield m[3] or "", m[1], m[2], m.start()
    jobs = list(pattern(r"^([✓X*-]) (.{1,200}?)(?: in \w++)? \(ID \d++\)$").finditer(text))
    for m in jobs:
        yield "", m[2], m[1], m.start()
    if not jobs:
        for m in pattern(r"^([✓X*]) \S++ (.{1,200}?)(?: \S*#\d++)? · \d++$").finditer(text):
            yield "", m[2], m[1], m.start()
    for m in pattern(r"^(?:\S )?Run (.{1,200}?) \(\d++\) .{0,20}completed with '(\w++)'").finditer(
        text
    ):
        yield "", m[1], m[2], m.start()
    # `gh run list` puts the newest first.
    listed = r"^([a-z_]++)\t([a-z_]*+)\t[^\t\n]*+\t([^\t\n]++)\t[^\t\n]*+\t\w++\t\d++\t"
    for m in reversed(list(pattern(listed).finditer(text))):
        yield "", m[3], m[2] or m[1], m.start()
    for m in pattern(r"^(?:[\[{]\n(?:[ \t].*+\n)++[\]}]|[\[{].++)$").finditer(text):
        try:
            found = list(_walk(msgspec.json.decode(m[0])))
        except (ValueError, RecursionError, msgspec.DecodeError):
            continue
        for name, state in reversed(found):
            yield "", name, state, m.start() + _place(m[0], name, state)


def _walk(value: Any) -> Iterator[tuple[str, str]]:
    if isinstance(value, list):
        for item in value:
            yield from _walk(item)
    elif isinstance(value, dict):
        for key in ("statusCheckRollup", "jobs", "checks", "check_runs", "workflow_runs"):
            if value.get(key):
                yield from _walk(value[key])
                return
        name = next(filter(None, map(value.get, ("name", "context", "workflowName"))), "CI")
        state = next(filter(None, map(value.get, ("conclusion", "bucket", "state", "status"))), "")
        if isinstance(name, str) and isinstance(state, str):
            yield name, state


def _place(document: str, name: str, state: str) -> int:
    """Where the job's state stands: `gh` sorts keys, so it is the one nearest to the name."""
    at = max(document.find(f'"{name}"'), 0)
    before, after = document.rfind(f'"{state}"', 0, at), document.find(f'"{state}"', at)
    same_object = before >= 0 and "}" not in document[before:at]
    return before if same_object else max(after, at)
