"""A model's rulings on claims that the rules left unclear. They stand beside the verdict."""

from sayso.assist.judge.entries import Entry, entries_of
from sayso.assist.judge.fitting import Sent, fit
from sayso.assist.judge.question import INSTRUCTIONS, MOST, Rulings, prompt_for
from sayso.assist.judge.rulings import VoidError, ruling_of

__all__ = [
    "INSTRUCTIONS", "MOST", "Entry", "Rulings", "Sent", "VoidError", "entries_of", "fit",
    "prompt_for", "ruling_of",
]  # fmt: skip
