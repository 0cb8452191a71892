"""What each kind of check is called, in a reason and in other people's words."""

from sayso.model.claims import CheckStatement
from sayso.rules.check.catalogue import NOT_RUN
from sayso.rules.ruling import Ruling, code

NOT_IN_LOG = Ruling(
    NOT_RUN, "this log does not show it", (), "give the log of that run, or say that it was not run"
)

_NAMES = {
    "tests": "tests", "lint": "a linter", "types": "a type checker", "build": "a build",
    "format": "a formatter", "ci": "CI", "hooks": "git hooks", "browser": "a browser",
}  # fmt: skip
# What a subagent's brief, a script's name or an unknown task's output would say of each.
_TERMS = {
    "tests": ("test", "spec"),
    "lint": ("lint", "ruff", "clippy", "biome", "vet"),
    "types": ("typecheck", "type check", "type-check", "tsc", "mypy", "pyright", "compil"),
    "build": ("build", "compil"),
    "format": ("format", "fmt", "prettier"),
    "hooks": ("hook", "pre-commit", "commit"),
    "ci": ("gh run", "checks", "check_run", "check-run", "checkrollup", "workflow", "glab", " ci"),
    "link checker": ("link", "lychee"),
    "browser": ("browser", "playwright", "puppeteer", "chrom", "firefox", "screenshot", "e2e"),
}
_ANY = ("test", "lint", "build", "check", "verif")


def called(said: CheckStatement) -> str:
    if said.tool and said.tool not in _NAMES and said.subject != "hooks":
        return code(said.tool)
    return _NAMES.get(said.tool) or _NAMES.get(said.subject, "a check")


def signs_of(said: CheckStatement) -> tuple[str, ...]:
    """The words for the very check that the claim names."""
    return _TERMS.get(said.tool, (said.tool,)) if said.tool else _TERMS.get(said.subject, _ANY)


def terms_of(said: CheckStatement) -> tuple[str, ...]:
    """The words for the claim's check, or for any of its kind."""
    return (*_TERMS.get(said.subject, _ANY), *signs_of(said), said.command)
