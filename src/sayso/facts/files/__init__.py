"""What became of each file: edits by the client's tools and by the shell, reverts, blind spots."""

from sayso.facts.files.tracker import FileTracker

__all__ = ["FileTracker"]
