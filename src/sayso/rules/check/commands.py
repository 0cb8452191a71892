"""Finding a command that a message quotes among those that ran."""

import re
from collections.abc import Iterator

from sayso.model.facts import Call, Facts
from sayso.model.shell import Step
from sayso.parsing.shell import parse

# Words that differ between two spellings of the same command.
_IDLE = frozenset(
    ("run", "exec", "npm", "pnpm", "yarn", "bun", "npx", "python", "python3", "--", "-s", "-q",
     "-v", "--silent", "--quiet", "--verbose", "--run", ".", "./...", "...", "…", "-count=1")
)  # fmt: skip


def quoted_steps(command: str) -> list[Step]:
    """The steps of a quoted command that do something."""
    steps = parse(command).steps
    return [
        s
        for s in steps
        if s.argv
        and s.program not in ("cd", "echo", "tail", "head", "export")
        and not _only_feeds(s)
    ]


def _only_feeds(step: Step) -> bool:
    """In `git ls-files | xargs ruff check` the check is what comes after the pipe."""
    return any(program not in ("tail", "head", "grep", "tee", "cat") for program in step.piped_to)


def words_of_step(step: Step) -> set[str]:
    words = {step.program, *(word.removeprefix("./").rstrip("/") or word for word in step.argv[1:])}
    return {
        word for word in words if word not in _IDLE and not re.search(r"\.\.\.$|<\w|…", word)
    } or {step.program}


def occurrences(quoted: Step, facts: Facts) -> Iterator[tuple[Call, int, Step]]:
    """Each step that holds all of the quoted command's words, with its call and its number."""
    wanted = words_of_step(quoted)
    for call in (call for call in facts.calls if all(word in call.text for word in wanted)):
        for index, step in enumerate(call.steps):
            ran = words_of_step(step)
            same_tool = step.program == quoted.program or {step.program, quoted.program} <= _IDLE
            whole = all(any(f"/{has}".endswith(f"/{word}") for has in ran) for word in wanted)
            if same_tool and whole and step.result != "not-run":
                yield call, call.step + index, step
