"""Hiding secrets in text that is about to leave the program."""

from sayso.masking.masker import Masker

__all__ = ["Masker"]
