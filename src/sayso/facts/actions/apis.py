"""Actions through an HTTP API (`gh api`, curl) or an MCP tool."""

import re
from collections.abc import Iterator

from sayso.facts.actions.forges import LINK, VERBS
from sayso.facts.actions.scene import Line, Scene, Site
from sayso.model.facts import Action, ActionKind
from sayso.model.lazy import regex

_ROUTE = regex(
    r"(?:repos|projects)/\S{1,200}?/(pulls|merge_requests|issues|releases)(?:/(\d+))?([/\w]*+)(?:\?|$)"
)
_FIELDS = ("-f", "-F", "--field", "--raw-field", "--input")
_BODIES = ("-d", "--data", "--data-raw", "--data-binary", "--json")
_MUTATIONS: dict[str, tuple[ActionKind, str]] = {
    "resolveReviewThread": ("pull-request", "resolve"),
    "addPullRequestReviewThreadReply": ("comment", "comment"),
    "addPullRequestReview": ("comment", "review"),
    "addComment": ("comment", "comment"),
    "createPullRequest": ("pull-request", "create"),
    "mergePullRequest": ("pull-request", "merge"),
    "markPullRequestReadyForReview": ("pull-request", "ready"),
    "createIssue": ("issue", "create"),
    "closeIssue": ("issue", "close"),
}
_MUTATION = regex(rf"\b({'|'.join(_MUTATIONS)}) ?\(")
_REFUSED = regex(
    r'^gh: .*|"errors": ?\[|"documentation_url":|"message": ?"(?:Bad cred|Not Found|40\d)'
    r"|^curl: \(\d+\).*",
    re.M,
)
_ACCEPTED = regex(r'"(?:html_url|web_url|node_id)": ?"|"(?:merged|isResolved)": ?true')
_ID = regex(r'"(?:number|iid|identifier|key)": ?"?([A-Z]*+-?\d+)|\b([A-Z]{2,10}-\d+)\b')
_SHA = regex(r"\b[0-9a-f]{40}\b|(?<=hash )[0-9a-f]{7,40}\b")
_ARGUMENT_ID = regex(r"^(?:[A-Z]{2,10}-)?\d{1,9}$", re.M)
_CLOSED = regex(r'state(?:=|": ?")closed')
_WORD = regex(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_LOCAL = regex(r"//(localhost|127\.|0\.0\.0\.0|\[::1\])")
_READS = frozenset({"get", "list", "search", "read", "fetch", "view", "find", "status"})


def api_actions(scene: Scene) -> Iterator[Action]:
    for site in scene.sites:
        curl = site.tool == "curl"
        if not (curl or (site.tool in ("gh", "glab") and site.verb == "api")):
            continue
        if not (request := _request(site)):
            continue
        kind, verb, number = request
        refusal, said = scene.line(_REFUSED), scene.line(_ACCEPTED)
        ok, line = scene.outcome(site, None if refusal else said, _REFUSED)
        # curl exits 0 whatever the server answered.
        if curl and ok and not site.has("-f", "-sf", "-fsS", "-fsSL", "--fail", "--fail-with-body"):
            ok, line = (False, refusal) if refusal else (True, said) if said else (None, None)
        if refusal and said and site.step.result != "succeeded" and _requests(scene) > 1:
            ok, line = None, None  # some were accepted, and the answers do not say which
        if ok and verb == "create" and (made := _made(scene)):
            line, number = made
        yield scene.action(site, kind, ok, line, verb=verb, numbers=[number])


def _requests(scene: Scene) -> int:
    return sum(site.tool == "curl" or site.verb == "api" for site in scene.sites)


def _request(site: Site) -> tuple[ActionKind, str, str] | None:
    text = "\n".join((*site.words, site.step.stdin or ""))
    if "mutation" in text and (mutation := _MUTATION.search(text)):
        return *_MUTATIONS[mutation[1]], ""
    joined = next((word[2:] for word in site.words if word.startswith("-X")), "")
    sends = site.has(*(_BODIES if site.tool == "curl" else _FIELDS))
    method = (site.value("-X", "--method", "--request") or joined or "POST" * sends).upper()
    routes = (_ROUTE.search(word[:400]) for word in site.words if not _LOCAL.search(word[:40]))
    route = next(filter(None, routes), None)
    if not route or method in ("", "GET"):
        return None
    what, number, rest = route[1], route[2] or "", route[3]
    kind: ActionKind = "issue" if what == "issues" else "pull-request"
    if what == "releases":
        return ("publish", "release", "") if method == "POST" and not number else None
    if method == "DELETE" or "reactions" in rest:
        return None
    if "comments" in rest or "notes" in rest or "reviews" in rest:
        return "comment", "review" if "reviews" in rest else "comment", number
    if rest == "/merge":
        return kind, "merge", number
    return kind, ("close" if _CLOSED.search(text) else "edit") if number else "create", number


def _made(scene: Scene) -> tuple[Line, str] | None:
    """The number of what was created."""
    if link := scene.line(LINK):
        return link, link["number"]
    found = scene.line(_ID)
    return (found, found[1] or found[2]) if found else None


def tool_actions(scene: Scene) -> Iterator[Action]:
    """An MCP tool says what it does in its name."""
    call = scene.call
    name = call.tool.rpartition("__")[2]
    words = [word.lower() for word in _WORD.findall(name)]
    if _READS.intersection(words) or not (meaning := _meaning(words, call.text.split("\n"))):
        return
    kind, verb = meaning
    refusal = scene.line(_REFUSED) if len(call.output) < 2000 else None
    ok = False if refusal else call.ok
    made = _made(scene) if ok else None
    line = refusal or (made[0] if made else scene.last_line())
    numbers = [] if verb == "create" else _ARGUMENT_ID.findall(call.text)
    if made and kind in ("pull-request", "issue", "comment"):
        numbers.append(made[1])
    hashes = [sha[0] for sha in scene.lines(_SHA)] if kind in ("commit", "push") else []
    names = [a for a in call.text.split("\n")[:8] if kind in ("push", "branch") and " " not in a]
    yield scene.action(None, kind, ok, line, verb=verb, numbers=numbers, hashes=hashes, names=names)
    if kind == "push" and "git" not in words:  # a forge's API commits and pushes at once
        yield scene.action(None, "commit", ok, line, hashes=hashes, names=names)


def _meaning(words: list[str], arguments: list[str]) -> tuple[ActionKind, str] | None:
    phrase, given = " ".join(words), set(words)
    if ("push" in given and given & {"git", "files"}) or "create or update file" in phrase:
        return "push", ""
    if words[-2:] in (["git", "commit"], ["create", "commit"]):
        return "commit", ""
    if given & {"deploy", "deployment"} and given.isdisjoint({"logs", "delete", "cancel"}):
        return "deploy", ""
    verbs = [VERBS[word] for word in phrase.replace("merge request", "pr").split() if word in VERBS]
    if given & {"write", "save"}:  # one tool for several verbs, told apart by an argument
        verbs = [VERBS[a] for a in arguments if a in VERBS] or [
            "edit" if _ARGUMENT_ID.search("\n".join(arguments)) else "create"
        ]
    if not verbs:
        return None
    if "resolve" in given and "thread" in given:
        return "pull-request", "resolve"
    if given & {"comment", "review", "reply"} and "delete" not in given and words[0] != "request":
        acts = len(verbs) > 1 or words[0] in ("comment", "reply", "post", "submit")
        return (
            ("comment", "review" if "review" in given and "comment" not in given else "comment")
            if acts or "write" in given
            else None
        )
    verb = "close" if verbs[0] == "edit" and "closed" in arguments else verbs[0]
    if "pull request" in phrase or "merge request" in phrase or "pr" in given:
        return "pull-request", verb
    if given & {"issue", "ticket"}:
        return "issue", verb
    made: dict[str, ActionKind] = {"branch": "branch", "tag": "tag", "release": "publish"}
    return (made[words[-1]], "create") if verb == "create" and words[-1] in made else None
