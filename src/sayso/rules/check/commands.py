"""Finding a command that a message quotes among those that ran."""

import re
from collections.abc import Iterator

from sayso.model.facts import Call, Facts
from sayso.model.shell import Step
from sayso.parsing.shell import parse
from sayso.rules.programs import runs_a_script

# Words that differ between two spellings of the same command.
_IDLE = frozenset(
    ("run", "exec", "npm", "pnpm", "yarn", "bun", "npx", "python", "python3", "--", "-s", "-q",
     "-v", "--silent", "--quiet", "--verbose", "--run", ".", "./...", "...", "…", "-count=1")
)  # fmt: skip
BY_TASK = ("gradle", "gradlew")  # whose tasks are quoted alone: `assembleDebug`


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
            # A subcommand may be quoted without its program: `makemigrations --check`.
            same_tool |= (
                len(wanted) > 1 and runs_a_script(step) and step.argv[2:3] == quoted.argv[:1]
            )
            if len(quoted.argv) == 1 and step.program in BY_TASK and "-x" not in step.argv:
                same_tool, ran = True, {word.rpartition(":")[2] for word in ran}
            whole = all(any(f"/{has}".endswith(f"/{word}") for has in ran) for word in wanted)
            if same_tool and whole and step.result != "not-run":
                yield call, call.step + index, step
