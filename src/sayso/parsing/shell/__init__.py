"""Shell command lines, lowered to the simple commands that they hold. Nothing is executed."""

from sayso.parsing.shell.git import git_command
from sayso.parsing.shell.lower import parse

__all__ = ["git_command", "parse"]
