"""Pull requests, issues, comments and releases, through a command-line client."""

import re
from collections.abc import Iterator

from sayso.facts.actions.scene import Line, Scene, Site, flags, paired
from sayso.model.facts import Action, ActionKind
from sayso.model.lazy import regex

LINK = regex(
    r"https?://[^\s/\"]++/[^\s\"]{1,200}?/(?P<what>pull|pulls|merge_requests|issues|releases/tag)/"
    r"(?P<number>[\w.+-]++)(?P<anchor>#[\w-]++)?"
)
VERBS = {
    "create": "create", "new": "create", "add": "create", "file": "create", "edit": "edit",
    "update": "edit", "assign": "edit", "label": "edit", "move": "edit", "transition": "edit",
    "close": "close", "done": "close", "complete": "close", "resolve": "resolve",
    "reopen": "reopen", "merge": "merge", "ready": "ready", "delete": "delete",
    "comment": "comment", "note": "comment", "reply": "comment", "review": "review",
    "approve": "review",
}  # fmt: skip
_NOUNS: dict[str, ActionKind] = {
    "pr": "pull-request", "mr": "pull-request", "pulls": "pull-request", "issue": "issue",
    "issues": "issue",
}  # fmt: skip
FORGES = frozenset({"gh", "glab", "tea"})
_VALUED = (
    "-R", "--repo", "-t", "--title", "-b", "--body", "-F", "--body-file", "-B", "--base", "-H",
    "--head", "-c", "--comment", "-r", "--reason", "-m", "--message", "-l", "--label", "-n",
    "--notes", "--notes-file", "--target", "--add-label", "--remove-label", "--subject", "-p",
    "--priority", "-d", "--description", "--status", "-s", "--parent", "--type",
)  # fmt: skip
_CONFIRMED = regex(
    r"^[✓✔] .{0,40}?(?:[Pp]ull request|[Mm]erge request|[Ii]ssue) "
    r"\S{0,200}?[#!](?P<number>\d+).*",
    re.M,
)
_FAILED = regex(
    r"^(a pull request for branch|pull request \w+ failed|GraphQL: |HTTP [45]\d\d|gh: |X Pull req"
    r"|aborted: |failed to (create|update)|could not |no pull requests found"
    r"|none of the git remotes"
    r"|error connecting to|To get started with GitHub CLI|unknown flag"
    r"|.{0,40}command not found).*",
    re.M,
)
_NUMBER = regex(r"(?:.*/|#)?(\d+)")


def forge_actions(scene: Scene) -> Iterator[Action]:
    groups: dict[tuple[str, str], list[Site]] = {}
    for site in scene.sites:
        if site.tool not in FORGES or site.rehearsal or site.has("--web"):
            continue
        noun, verb = [*site.operands(_VALUED), "", ""][:2]
        if verb in VERBS and (noun in _NOUNS or noun == "release"):
            groups.setdefault((noun, VERBS[verb]), []).append(site)
    for (noun, verb), sites in groups.items():
        for site, line in zip(sites, paired(sites, _answers(scene, noun, verb)), strict=True):
            yield _forge_action(scene, site, noun, verb, line)
    if not groups and (script := scene.script()) and "Creating pull request" in scene.output:
        for line in _answers(scene, "pr", "create"):
            yield scene.action(
                script, "pull-request", True, line, verb="create", numbers=[line["number"]]
            )


def _answers(scene: Scene, noun: str, verb: str) -> list[Line]:
    """The lines with which the client reports success."""
    if verb not in ("create", "edit", "comment"):
        return scene.lines(_CONFIRMED)
    what = {"issue": "issues", "release": "releases"}.get(noun, ("pull", "merge_requests"))
    links: dict[str, Line] = {}
    for link in scene.lines(LINK):
        before = scene.output[max(0, link.start() - 40) : link.start()]
        alone = not before.rpartition("\n")[2].strip() and "already exists" not in before
        if alone and link["what"].startswith(what) and bool(link["anchor"]) == (verb == "comment"):
            links.setdefault(link[0], link)
    return [link for link in links.values() if link["number"] != "new"]


def _forge_action(scene: Scene, site: Site, noun: str, verb: str, said: Line | None) -> Action:
    target = "".join(site.operands(_VALUED)[2:3])
    given = _NUMBER.fullmatch(target[:300])
    if given and said and said["number"] != given[1]:
        said = None
    ok, line = scene.outcome(site, said, _FAILED)
    if ok is None and verb == "create" and scene.would_have_spoken(site):
        ok, line = False, scene.last_line()
    marks = flags(draft=site.has("--draft", "--undo") or (verb == "create" and site.has("-d")))
    subject = site.value("-t", "--title")
    if noun == "release":
        verb = "release" if verb == "create" else verb
        return scene.action(
            site, "publish", ok, line, verb=verb, names=[target], subject=subject, flags=marks
        )
    names = [site.value("-H", "--head"), site.value("-B", "--base")] if verb == "create" else []
    return scene.action(
        site, "comment" if verb in ("comment", "review") else _NOUNS[noun], ok, line,
        verb="auto-merge" if verb == "merge" and site.has("--auto") else verb, names=names,
        numbers=[given[1] if given else "", said["number"] if said and ok else ""],
        subject=subject, flags=marks,
    )  # fmt: skip
