"""Lines that change nothing, or run no check, however they are parsed."""

from collections.abc import Sequence

from sayso.model.lazy import regex
from sayso.model.shell import Step
from sayso.parsing.shell import heredocs
from sayso.parsing.shell.git import git_command

_READERS = frozenset({
    "rg", "grep", "egrep", "cat", "head", "tail", "nl", "wc", "ls", "cut", "tr", "uniq", "jq",
    "cd", "pwd", "echo", "printf", "true", "sed", "find", "git",
})  # fmt: skip
_GIT_READERS = frozenset({"status", "diff", "log", "show", "grep", "blame", "ls-files"})
_WRITING = regex(r"(?<![2=-])>(?!&| ?/dev/null)| -(?:exec|delete|ok)")
_IN_PLACE = regex(r"-[a-zA-Z]{0,3}i|--in-place")
# A broken quote can swallow the commands after it.
_FOLLOWING = regex(r"(?:&&|;|\n| \|\|? )[ \t]*+([\w./-]++)")
_PLAIN = _READERS | {":", "awk", "sort", "diff", "tee", "mkdir", "touch", "cp", "mv", "rm", "chmod"}
_STARTED = regex(r"(?:^|&&|& |;|\n|\|\||\| | \||\$\(|<\(|`| -exec\w*+)[ \t({]*+([^\s;|&)<>]++)")


def runs_no_check(text: str, steps: Sequence[Step]) -> bool:
    """Whether each word that may start a command names a plain program."""
    line = heredocs.extract(text.encode(errors="replace")).text.decode(errors="replace")
    return _PLAIN.issuperset([*(step.program for step in steps), *_STARTED.findall(line)])


def only_reads(text: str, steps: Sequence[Step]) -> bool:
    return (
        bool(steps)
        and all(map(_reads, steps))
        and _READERS.issuperset(_FOLLOWING.findall(text))
        and not _WRITING.search(text)
    )


def _reads(step: Step) -> bool:
    if git := git_command(step):
        return git[0] in _GIT_READERS
    in_place = step.program == "sed" and any(map(_IN_PLACE.match, step.argv))
    return step.program in _READERS and not in_place
