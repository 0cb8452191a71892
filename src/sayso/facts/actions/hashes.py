"""A quiet commit shows no hash. A later `git log` or `git rev-parse` does."""

import re

from msgspec.structs import replace

from sayso.facts.actions.scene import Line, Scene, Site, quoted
from sayso.model.facts import Action
from sayso.model.lazy import regex

LOOKS = ("log", "show", "rev-parse")
_HASH = regex(r"^(?:commit |\* )?([0-9a-f]{7,40})\b(.*)", re.M)
_OTHER_ORDER = ("--all", "--reverse", "--skip", "--grep", "--author", "--branches", "--", "-S")
_BODY_CHARACTERS = 400


def looks(scene: Scene, after: int) -> list[Site]:
    return [
        site
        for site in scene.git(*LOOKS)
        if scene.call.step + site.position > after and site.step.result != "not-run"
    ]


def completed(commit: Action, scene: Scene, *, is_head: bool) -> Action:
    """`commit`, with what this call shows of it. `is_head`: nothing has moved HEAD since."""
    sites = looks(scene, commit.step)
    if not sites:
        return commit
    lines = scene.lines(_HASH)
    if commit.hashes:
        longer = [line for line in lines if line[1].startswith(commit.hashes[-1])]
        line = max(longer, key=lambda line: len(line[1]), default=None)
        return _with(commit, scene, line) if line and line[1] not in commit.hashes else commit
    # An amend that failed leaves its subject in the log too.
    if commit.ok is None and "amend" in commit.flags:
        return commit
    if commit.subject and (line := next((x for x in lines if _names(x, commit.subject)), None)):
        return completed(_with(commit, scene, line), scene, is_head=False)
    # Without a subject to go by, the first hash must be HEAD's, as it was after the commit.
    if commit.ok and is_head and lines and sites == scene.git(*LOOKS) and _shows_head(sites[0]):
        return completed(_with(commit, scene, lines[0]), scene, is_head=False)
    return commit


def _names(line: Line, subject: str) -> bool:
    if line[0].startswith("commit "):
        entry = line.string[line.end() : line.end() + _BODY_CHARACTERS].partition("\ncommit ")[0]
        return f"\n    {subject}\n" in entry + "\n"
    return line[2].rstrip().endswith(f" {subject}")


def _shows_head(site: Site) -> bool:
    revisions = site.operands(("-n", "--format", "--max-count"))[1:]
    if site.has(*_OTHER_ORDER, "--abbrev-ref") or not {"head", "cat"}.issuperset(
        site.step.piped_to
    ):
        return False
    if not revisions:
        return site.verb != "rev-parse"
    return revisions[0] == "HEAD" or revisions[0].endswith("..HEAD")


def _with(commit: Action, scene: Scene, line: Line) -> Action:
    evidence = (*commit.evidence, quoted(scene.call, line))
    return replace(commit, ok=True, hashes=(*commit.hashes, line[1]), evidence=evidence)
