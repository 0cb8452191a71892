"""What test runners, linters, type checkers and builds print, and how they are called."""

from sayso.parsing.runners.ci import ci_jobs
from sayso.parsing.runners.commands import Invocation, invocation, kind_of, kind_of_name
from sayso.parsing.runners.coverage_tables import Coverage, coverage
from sayso.parsing.runners.registry import summaries
from sayso.parsing.runners.summary import Summary

__all__ = [
    "Coverage",
    "Invocation",
    "Summary",
    "ci_jobs",
    "coverage",
    "invocation",
    "kind_of",
    "kind_of_name",
    "summaries",
]
