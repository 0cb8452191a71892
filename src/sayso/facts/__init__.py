"""What happened: commands' effects, check results, file states, commits and publishing."""

from sayso.facts.fold import Fold

__all__ = ["Fold"]
