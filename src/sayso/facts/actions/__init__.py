"""What was done to the repository's history and to the outside world."""

from sayso.facts.actions.tracker import ActionTracker

__all__ = ["ActionTracker"]
