"""Patterns for paths, as in .gitignore."""

from collections.abc import Callable
from functools import lru_cache


def matches(patterns: tuple[str, ...], path: str, root: str) -> bool:
    """Whether `path`, taken from `root` where it lies under it, is among `patterns`."""
    return bool(patterns) and compiled(patterns)(path.removeprefix(root.rstrip("/") + "/"))


@lru_cache
def compiled(patterns: tuple[str, ...]) -> Callable[[str], bool]:
    from pathspec import GitIgnoreSpec  # slow to load, and most projects set no pattern

    return GitIgnoreSpec.from_lines(patterns).match_file
