"""Output for a person at a terminal. The only package that imports rich."""

from sayso.reports.terminal.page import Screen
from sayso.reports.terminal.report import render

__all__ = ["Screen", "render"]
