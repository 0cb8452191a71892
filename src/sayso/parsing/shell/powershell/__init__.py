"""PowerShell, in the POSIX shell's words, so that one walk and one set of facts serve both."""

from sayso.parsing.shell.powershell.statements import Translation

__all__ = ["Translation"]
