"""git's own options, which come before its subcommand."""

from sayso.model.shell import Step
from sayso.parsing.paths import resolve

_WITH_VALUE = frozenset({"-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env"})


def git_command(step: Step) -> tuple[str, tuple[str, ...], str] | None:
    """The subcommand, its arguments, and the directory that it works in."""
    if step.program != "git":
        return None
    argv, directory, at = step.argv, step.cwd, 1
    while at < len(argv):
        word = argv[at]
        if not word.startswith("-"):
            return word, argv[at + 1 :], directory
        if word == "-C" and at + 1 < len(argv):
            directory = resolve(directory, argv[at + 1])
        at += 2 if word in _WITH_VALUE else 1
    return None
