"""Runs of tests, builds, linters and type checkers, from the calls that made them."""

from sayso.facts.checks.tracker import CheckTracker

__all__ = ["CheckTracker"]
