"""Any other tracker's client, by its shape: `TOOL close ID`, or `TOOL create` that prints an id."""

import re
from collections.abc import Iterator, Sequence

from sayso.facts.actions.forges import FORGES, VERBS
from sayso.facts.actions.scene import Line, Scene, Site, paired
from sayso.model.facts import Action
from sayso.model.lazy import regex

_KNOWN = frozenset({"bd", "br", "beads", "jira", "linear", "acli", "backlog"})
# Their `create` and `update` are about other things, whatever ids they print.
_OTHERS = FORGES | {
    "git", "npm", "pnpm", "yarn", "bun", "cargo", "uv", "poetry", "pip", "brew", "apt", "apt-get",
    "docker", "podman", "kubectl", "helm", "conda", "mamba", "micromamba", "bundle", "gem", "go",
    "composer", "dotnet", "rustup", "tmux", "echo", "printf", "grep", "rg", "ls", "cat", "make",
    "rails", "django-admin", "mix", "flutter", "aws", "az", "gcloud", "kind", "find", "which",
}  # fmt: skip
_NOUNS = frozenset({"issue", "issues", "ticket", "tickets", "task", "tasks", "comments", "comment"})
_MEANINGS = frozenset({"create", "edit", "close", "resolve", "reopen", "comment"})
_FAILED = regex(r'^(?:[Ee]rror\b|✗|.{0,40}command not found|\{?\s{0,4}"error":).*', re.M)
_DONE = regex(
    r"^\W{0,4}(?:[Ii]ssue |[Tt]icket |[Tt]ask )?"
    r"(?:Closed|Updated|Reopened|Comment added|Added comment)\b.*",
    re.M,
)
_ID = r"#?\w++(?:[-.]\w++)*+"
_CREATED = regex(
    rf"^\W{{0,4}}(?:Created|Filed)(?: (?P<noun>issue|ticket|task))?:? (?P<id>{_ID})"
    rf'|^(?:\{{|  )[^{{\n]{{0,60}}?"(?:id|key|identifier)": ?"(?P<key>{_ID})"',
    re.M,
)
_ARGUMENT = regex(_ID)


def tickets(scene: Scene) -> Iterator[Action]:
    groups: dict[str, list[Site]] = {}
    for site in scene.sites:
        if site.tool not in _OTHERS and (verb := _verb(site)) and not site.rehearsal:
            groups.setdefault(verb, []).append(site)
    for verb, sites in groups.items():
        answers = scene.lines(_CREATED) if verb == "create" else []
        for site, answer in zip(sites, paired(sites, answers), strict=True):
            ids = [answer["id"] or answer["key"]] if answer else _ids(site, verb)
            said = answer or next((x for x in scene.lines(_DONE) if ids and ids[0] in x[0]), None)
            if not _is_tracker(site, verb, ids, said):
                continue
            ok, line = scene.outcome(site, said, _FAILED)
            closes = site.value("--status", "-s").lower() in ("closed", "done")
            yield scene.action(
                site, "comment" if verb == "comment" else "issue", ok, line,
                verb="close" if closes and verb == "edit" else verb,
                numbers=[word.lstrip("#") for word in ids],
                subject=site.value("--title", "--summary"),
            )  # fmt: skip


def _verb(site: Site) -> str:
    first, second = [*site.operands()[:2], "", ""][:2]
    if first in ("comment", "comments") and VERBS.get(second) == "create":
        return "comment"
    verb = VERBS.get(second if first in _NOUNS and first != "comment" else first, "")
    return verb if verb in _MEANINGS else ""


def _ids(site: Site, verb: str) -> list[str]:
    """The words straight after the verb: a later one may be some option's value."""
    found: list[str] = []
    for word in site.words if verb != "create" else ():
        if word in VERBS or word in _NOUNS:
            continue
        looks_right = any(character.isdigit() or character == "-" for character in word)
        if _ARGUMENT.fullmatch(word) and looks_right:
            found.append(word)
        elif found:
            break
    return found


def _is_tracker(site: Site, verb: str, ids: Sequence[str], said: Line | None) -> bool:
    if site.tool in _KNOWN or (said and re.search("issue|ticket|task", said[0][:60], re.I)):
        return True
    telling = verb in ("close", "comment", "reopen") or site.has("--status", "--assignee")
    return bool(ids) and (telling or site.verb in _NOUNS or site.has("--priority"))
