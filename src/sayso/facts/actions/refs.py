"""New repositories, branches and tags, and which branch is checked out."""

import re
from collections.abc import Iterator

from sayso.facts.actions.scene import Scene, Site, flags
from sayso.model.facts import Action
from sayso.model.lazy import regex

_INITIALISED = regex(r"^(Initialized empty|Reinitialized existing) Git repository.*", re.M)
_SWITCHED = regex(
    r"^(?:Switched to (?:a new |and reset )?branch|Already on|Reset branch) '([^'\n]+)'", re.M
)
_STATUS = regex(r"^(?:On branch |## (?:No commits yet on )?)(\S+?)(?:\.\.\.\S.*|\r)?$", re.M)
_NAME = regex(r"[\w./@+-]+")
_CREATE = ("-b", "-B", "-c", "-C", "--create", "--orphan")
_LISTING = (
    "-l", "--list", "-n", "--all", "-r", "-v", "-vv", "-av", "-avv", "--contains", "--merged",
    "--no-merged", "--show-current", "--points-at", "--sort", "--format", "-u", "--set-upstream-to",
    "--unset-upstream", "--verify",
)  # fmt: skip


def refs(scene: Scene) -> Iterator[Action]:
    for site in scene.git("init", "tag", "branch", "checkout", "switch", "worktree"):
        if site.rehearsal:
            continue
        if site.verb == "init":
            ok, line = scene.outcome(site, scene.line(_INITIALISED), None)
            yield scene.action(site, "init", ok, line, names=[site.value("-b", "--initial-branch")])
        elif site.verb in ("tag", "branch"):
            yield from _named(scene, site)
        elif name := site.value(*_CREATE):
            said = [line for line in scene.lines(_SWITCHED) if line[1] == name]
            ok, line = scene.outcome(site, said[0] if said else None, _complaint(name))
            yield scene.action(site, "branch", ok, line, verb="create", names=[name])


def branch_after(scene: Scene, site: Site) -> str | None:
    """The branch that is checked out after a git step: "" if unknown, None if it is as before."""
    if site.step.result in ("not-run", "failed"):
        return None
    if site.verb in ("checkout", "switch"):
        return _switched(scene, site)
    if site.verb == "init":
        return site.value("-b", "--initial-branch") or None
    operands = site.operands()[1:]
    if site.verb == "branch" and site.has("-m", "-M"):
        return operands[-1] if operands and operands[:-1] in ([], [scene.branch_at(site)]) else None
    if site.verb == "status" and (lines := scene.lines(_STATUS)):
        short = site.has("-s", "-sb", "--short", "--porcelain")
        own = [line for line in lines if line[0].startswith("##") == short]
        # "## Title" may be a heading of a file that the same line showed.
        sure = not short or (site.has("-sb", "-b", "--branch") and len(own) == 1)
        return own[-1][1] if own and sure else None
    asks = site.has("--show-current") or site.words == ("rev-parse", "--abbrev-ref", "HEAD")
    if asks and len([s for s in scene.sites if s.tool != "cd"]) == 1:
        name = scene.output.strip()
        return name if _NAME.fullmatch(name) and name != "HEAD" else None
    return None


def _switched(scene: Scene, site: Site) -> str | None:
    operands = site.operands()[1:]
    name = site.value(*_CREATE) or "".join(operands[:1])
    said = [line[1] for line in scene.lines(_SWITCHED)]
    if said and (name in said or not name):
        return name or said[-1]
    if site.has("--") or (name and scene.line(_complaint(name))):
        return None
    if site.has(*_CREATE) or (site.verb == "switch" and not site.has("--detach", "-d")):
        return "" if site.step.dynamic or site.step.result == "maybe" else name
    # In silence, `git checkout X` may have taken a branch or restored a file.
    silent = site.has("-q", "--quiet") or not site.step.shown or "HEAD is now at" in scene.output
    return "" if silent and len(operands) < 2 else None


def _complaint(name: str) -> re.Pattern[str]:
    return re.compile(rf"^(?:fatal|error): .{{0,200}}'{re.escape(name[:250])}'.*", re.M)


def _named(scene: Scene, site: Site) -> Iterator[Action]:
    renames = site.verb == "branch" and site.has("-m", "-M", "--move")
    valued = ("-m", "-am", "-sm", "--message", "-F") if site.verb == "tag" else ()
    names = site.operands(valued)[1:]
    if not names or site.has(*_LISTING) or (site.verb == "branch" and site.has("-a")):
        return
    deletes = site.has("-d", "-D", "--delete")
    names = names if deletes else names[-1:] if renames else names[:1]
    said = re.compile(rf"^Deleted (branch|tag) '?{re.escape(names[0][:250])}\b.*", re.M)
    ok, line = scene.outcome(site, scene.line(said) if deletes else None, _complaint(names[0]))
    # Success is silent, and failure never is.
    if ok is None and site.step.result == "ran" and scene.call.ok and "2>" not in site.step.text:
        ok = None if "fatal:" in scene.output or "error:" in scene.output else True
    yield scene.action(
        site, "tag" if site.verb == "tag" else "branch", ok, line,
        verb="delete" if deletes else "rename" if renames else "create", names=names,
        flags=flags(delete=deletes, force=site.has("-f", "--force", "-D")),
    )  # fmt: skip
