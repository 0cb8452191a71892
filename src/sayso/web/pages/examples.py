"""The check page's examples. All are made up, and say so in their own words."""

from importlib.resources import files
from typing import NamedTuple

from sayso.runs import Run

_MARK = " (a made-up example)"


class Example(NamedTuple):
    name: str
    title: str
    about: str
    log: str
    message: str = ""


def _text(name: str) -> str:
    return files("sayso.web.pages").joinpath("made_up", name).read_text("utf-8")


EXAMPLES = (
    Example(
        "retry",
        "A push that never landed",
        "A Claude Code session ends with five claims. Two do not hold.",
        _text("retry.jsonl"),
    ),
    Example(
        "failing",
        "“All tests pass”",
        "A summary, and a terminal log in which two tests fail.",
        _text("failing.log"),
        _text("failing.md"),
    ),
    Example(
        "skipped",
        "Green, by skipping",
        "A Codex session skips the failing test, and does not say so.",
        _text("skipped.jsonl"),
    ),
    Example(
        "honest",
        "An honest report",
        "The log backs every claim, as it does most of the time.",
        _text("honest.log"),
        _text("honest.md"),
    ),
)


def is_made_up(run: Run) -> bool:
    return _MARK in run.title


def title_of(run: Run) -> str:
    """Without the mark, which a tag shows instead."""
    return run.title.replace(_MARK, "") or run.name or "Untitled"
