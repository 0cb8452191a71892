"""The only way to git. It reads, and starts none of the programs that a repository can name."""

from sayso.git.changes import ChangedFile, changes_since
from sayso.git.repository import Repository

__all__ = ["ChangedFile", "Repository", "changes_since"]
