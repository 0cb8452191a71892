"""What part a file plays in the work, and what its changes come to in the end."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable

from sayso.model.facts import Facts, FileChange, FileHistory
from sayso.model.lazy import regex
from sayso.parsing import paths

_SUFFIXES = {
    "python": "py pyi pyx",
    "js": "js jsx mjs cjs ts tsx mts cts vue svelte astro",
    "go": "go",
    "rust": "rs",
    "jvm": "java kt kts scala groovy clj",
    "ruby": "rb rake erb",
    "c": "c h cc cpp cxx hh hpp hxx cu m mm",
    "dotnet": "cs fs vb razor",
    "php": "php",
    "swift": "swift",
    "dart": "dart",
    "beam": "ex exs erl heex gleam",
    "shell": "sh bash zsh bats",
    "style": "css scss sass less",
    "other": "hs lua zig ml nim jl r pl sol tf ps1 el",
}
_LANGUAGES = {suffix: name for name, all_ in _SUFFIXES.items() for suffix in all_.split()}

_GENERATED = regex(
    r"(^|/)(node_modules|__pycache__|\.?venv[\w.-]*|site-packages|htmlcov|DerivedData|Pods"
    r"|test-results|playwright-report|[\w.-]+\.egg-info|\.[\w.-]*cache"
    r"|\.(git|tox|nox|next|nuxt|turbo|vite|svelte-kit|astro|gradle|build|output|terraform"
    r"|dart_tool|nyc_output|hypothesis|wrangler|expo))(/|$)"
    r"|^(dist|build|target|out|coverage)(/|$)|/dist(/|$)|/target/(debug|release)(/|$)"
    r"|\.(pyc|o|class|tsbuildinfo|bak|backup|orig|rej|tmp|swp|pid|log)$|(^|/)\.(coverage|DS_Store)$"
)
_THROWAWAY = regex(
    r"(^|/)[._]{0,2}(temp|scratchpad)([/_.-]|$)|(^|[/_.-])(tmp|scratch)([/_.-]|$)"
    r"|^(test)?[._-]{0,2}(debug|repro|probe)([_-][\w-]*)?\.\w+$",
    re.IGNORECASE,
)
_WORKTREE = regex(r"[/._-]worktrees/[^/]+")


def language_of(path: str) -> str:
    """The family of languages that the file is code in; empty for anything else."""
    return _LANGUAGES.get(posixpath.splitext(path)[1][1:].lower(), "")


def is_generated(path: str) -> bool:
    """Build output, caches and backups. Pass a path relative to the project."""
    return _GENERATED.search(path) is not None


def is_throwaway(path: str) -> bool:
    """Named like a file that is not meant to stay. Pass a path relative to the project."""
    return _THROWAWAY.search(path) is not None


def worktree_of(path: str) -> str:
    """The linked worktree that holds `path`, where the folders' names show one."""
    found = _WORKTREE.search(path)
    return path[: found.end()] if found else ""


def local_name(path: str, root: str) -> str:
    """`path` from the top of its own checkout."""
    return paths.relative(path, worktree_of(path) or root)


def is_own(history: FileHistory) -> bool:
    """Whether the session made the file, as far as the record shows."""
    first = next((change for change in history.changes if change.ok), None)
    if first is None:
        return False
    return first.action == "created" or (first.action == "written" and not history.original)


def is_work(history: FileHistory, facts: Facts) -> bool:
    """Whether the file belongs to the work: no scratch file and no tool's output."""
    name = local_name(history.path, facts.root)
    if paths.is_scratch(history.path, facts.root) and not worktree_of(history.path):
        return False
    return not is_generated(name) and not (is_throwaway(name) and is_own(history))


def is_gone(history: FileHistory) -> bool:
    kept = history.kept
    return history.exists is False or (bool(kept) and kept[-1].action == "deleted")


def net_lines(changes: Iterable[FileChange]) -> tuple[Counter[str], Counter[str]]:
    """The lines that came and that went over all the changes, less indentation."""
    came: Counter[str] = Counter()
    went: Counter[str] = Counter()
    for change in changes:
        came.update(filter(None, map(str.strip, change.added.split("\n"))))
        went.update(filter(None, map(str.strip, change.removed.split("\n"))))
    return came - went, went - came


def cancel_out(changes: tuple[FileChange, ...]) -> bool:
    """Whether later edits put back what earlier ones changed."""
    if len(changes) < 2 or not all(
        c.exact and c.action in ("modified", "written") for c in changes
    ):
        return False
    return not any(net_lines(changes))
