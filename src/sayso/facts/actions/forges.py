"""Pull requests, issues, comments and releases, through a command-line client."""

import re
from collections.abc import Iterator

from sayso.facts.actions.scene import Line, Scene, Site, flags, paired
from sayso.model.facts import Action, ActionKind

LINK = re.compile(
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
    "issues": "issue", "ticket": "issue", "task": "issue",
}  # fmt: skip
_FORGES = frozenset({"gh", "glab", "tea"})
_TRACKERS = frozenset({"bd", "br", "beads", "jira", "linear", "acli", "backlog", "tk"})
# Their `create` and `update` are about other things, whatever ids they print.
_NOT_TRACKERS = frozenset({
    "git", "npm", "pnpm", "yarn", "bun", "cargo", "uv", "poetry", "pip", "brew", "apt", "apt-get",
    "docker", "podman", "kubectl", "helm", "conda", "mamba", "micromamba", "bundle", "gem", "go",
    "composer", "dotnet", "rustup", "tmux", "echo", "printf", "grep", "rg", "ls", "cat", "make",
    "rails", "django-admin", "mix", "flutter", "aws", "az", "gcloud", "kind", "find", "which",
})  # fmt: skip
_VALUED = (
    "-R", "--repo", "-t", "--title", "-b", "--body", "-F", "--body-file", "-B", "--base", "-H",
    "--head", "-c", "--comment", "-r", "--reason", "-m", "--message", "-l", "--label", "-n",
    "--notes", "--notes-file", "--target", "--add-label", "--remove-label", "--subject", "-p",
    "--priority", "-d", "--description", "--status", "-s", "--parent", "--type",
)  # fmt: skip
_CONFIRMED = re.compile(
    r"^[✓✔] .{0,40}?(?:[Pp]ull request|[Mm]erge request|[Ii]ssue) \S{0,200}?[#!](?P<number>\d+).*",
    re.M,
)
_FAILED = re.compile(
    r"^(a pull request for branch|pull request \w+ failed|GraphQL: |HTTP [45]\d\d|gh: |X Pull req"
    r"|aborted: |failed to (create|update)|could not |no pull requests found|none of the git remotes"
    r"|error connecting to|To get started with GitHub CLI|unknown flag|.{0,40}command not found).*",
    re.M,
)
_TRACKER_FAILED = re.compile(r"^(?:[Ee]rror\b|✗|.{0,40}command not found).*", re.M)
_TRACKER_DONE = re.compile(
    r"^\W{0,4}(?:[Ii]ssue |[Tt]icket |[Tt]ask )?(?:Created|Closed|Updated|Reopened|Filed|Comment added"
    r"|Added comment)\b.*",
    re.M,
)
_TICKET = re.compile(
    r"(?<![\w/.-])(?:[A-Za-z][A-Za-z0-9_]*+(?:-[A-Za-z0-9]++)++(?:\.\d++)*+|#\d++)(?![\w/])"
)
_NUMBER = re.compile(r"(?:.*/|#)?(\d+)")


def forge_actions(scene: Scene) -> Iterator[Action]:
    groups: dict[tuple[str, str], list[Site]] = {}
    tickets: dict[str, list[Site]] = {}
    for site in scene.sites:
        if site.tool in _NOT_TRACKERS or VERBS.keys().isdisjoint(site.words[:6]):
            continue
        noun, verb = [*site.operands(_VALUED), "", ""][:2]
        if site.rehearsal:
            continue
        if site.tool in _FORGES:
            if verb in VERBS and (noun in _NOUNS or noun == "release") and not site.has("--web"):
                groups.setdefault((noun, VERBS[verb]), []).append(site)
        elif meaning := VERBS.get(verb if noun in (*_NOUNS, "comments") else noun):
            tickets.setdefault("comment" if noun == "comments" else meaning, []).append(site)
    for (noun, verb), sites in groups.items():
        for site, line in zip(sites, paired(sites, _answers(scene, noun, verb)), strict=True):
            yield _forge_action(scene, site, noun, verb, line)
    for verb, sites in tickets.items():
        yield from _tickets(scene, sites, verb)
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


def _tickets(scene: Scene, sites: list[Site], verb: str) -> Iterator[Action]:
    """Any other tracker: `TOOL close ID`, or `TOOL create` that answers with an id."""
    answers = [line for line in scene.lines(_TRACKER_DONE) if _TICKET.search(line[0][:300])]
    created = [line for line in answers if "Created" in line[0][:30] or "Filed" in line[0][:30]]
    for site, new in zip(sites, paired(sites, created), strict=True):
        operands = site.operands(_VALUED)
        if verb == "create":
            said, first = new, _TICKET.search(new[0][:300]) if new else None
            ids = [first[0]] if first else []
        else:
            ids = [word for word in operands[1:] if _TICKET.fullmatch(word) or word.isdigit()]
            said = next((line for line in answers if any(i in line[0] for i in ids)), None)
        numbered = any(character.isdigit() for word in ids for character in word)
        named = operands[0] in _NOUNS or verb in ("close", "comment", "reopen")
        about_issues = said and re.search("issue|ticket|task", said[0][:60], re.I)
        if not (site.tool in _TRACKERS or about_issues or (numbered and named)):
            continue
        ok, line = scene.outcome(site, said, _TRACKER_FAILED)
        if ok and verb == "create" and not ids and len(sites) == 1:
            line = scene.line(_TICKET)
            ids = [line[0]] if line else []
        closes = site.value("--status", "-s").lower() in ("closed", "done")
        yield scene.action(
            site, "comment" if verb in ("comment", "review") else "issue", ok, line,
            verb="close" if closes else verb, numbers=[word.lstrip("#") for word in ids],
            subject=site.value("--title", "--summary"),
        )  # fmt: skip
