"""Shell command lines, lowered to the simple commands that they hold. Nothing is executed."""

from sayso.parsing.shell.git import git_command
from sayso.parsing.shell.reading import runs_no_check
from sayso.parsing.shell.script import UNFINISHED, parse

__all__ = ["UNFINISHED", "git_command", "parse", "runs_no_check"]
