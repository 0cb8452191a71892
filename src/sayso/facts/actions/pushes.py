"""Pushes, from git's table of refs where it is shown."""

import re
from collections.abc import Iterator

from sayso.facts.actions.commits import skips_hooks
from sayso.facts.actions.scene import Line, Scene, Site, flags
from sayso.model.facts import Action
from sayso.model.lazy import regex

_TABLE = regex(
    r"^(?:(?P<header>To|From) \S++[ \r]*+$|(?P<current>Everything up-to-date)"
    r"| {0,2}(?:[-+*=!] )? ?(?:\[(?P<state>[a-z ]{4,20})\]"
    r"|[0-9a-f]{7,40}\.{2,3}(?P<hash>[0-9a-f]{7,40}))"
    r" ++(?P<source>\S++)(?: ++-> (?P<target>\S++))?(?P<note>.*))",
    re.M,
)
_FAILED = regex(
    r"^(error: (failed to push|src refspec)|remote: (Permission|Repository not found|error)"
    r"|fatal: (unable to access|Could not read from remote|Authentication failed|No configured push"
    r"|could not read Username|The current branch|The upstream branch|'\S+' does not appear)"
    r"|husky - pre-push|ssh: Could not resolve).*",
    re.M,
)
_TRACKING = regex(r"^[Bb]ranch '([^'\n]+)' set up to track .*", re.M)
_VALUED = ("-o", "--push-option", "--repo", "--receive-pack")


def pushes(scene: Scene) -> Iterator[Action]:
    given = scene.git("push")
    sites = [site for site in given if not site.rehearsal and not site.has("-n")]
    helper = scene.script() or next(
        (s for s in scene.sites if s.tool in ("gh", "glab") and "create" in s.words[:2]), None
    )
    if not sites and (given or not helper):
        return
    tables = _tables(scene, headless=bool(sites))
    for site in given:
        table = _take(tables, site, last=site is given[-1])
        if site in sites:
            yield from _from_table(scene, site, table) if table else [_unannounced(scene, site)]
    if helper:
        for table in tables:
            yield from _from_table(scene, helper, table)


def _tables(scene: Scene, headless: bool) -> list[list[Line]]:
    """The rows of each push. A fetch prints the same rows, under "From"."""
    tables: list[list[Line]] = [[]]
    pushing = headless  # `tail` may have cut the header off
    for line in scene.lines(_TABLE):
        if line["header"]:
            pushing = line["header"] == "To"
            tables.append([])
        elif line["current"]:
            tables += [[line], []]
        elif pushing and (line["target"] or line["state"] == "deleted"):
            fetched = (line["target"] or "").startswith(("origin/", "upstream/", "FETCH_HEAD"))
            tables[-1] += [] if fetched else [line]
    return [table for table in tables if table]


def _take(tables: list[list[Line]], site: Site, last: bool) -> list[Line]:
    if not tables or site.step.result == "not-run":
        return []
    wanted = set(_refs(site))
    for table in tables:
        if any(wanted & {_short(row["source"]), _short(row["target"])} for row in table):
            tables.remove(table)
            return table
    unnamed = not wanted or tables[0][0]["current"]
    return tables.pop(0) if unnamed or last else []


def _short(ref: str | None) -> str:
    name = (ref or "").removeprefix("+").removeprefix("refs/heads/").removeprefix("refs/tags/")
    return "" if name == "HEAD" or "$" in name else name


def _refs(site: Site) -> list[str]:
    specs = site.operands(_VALUED)[2:] if site.tool == "git" else []
    return [name for spec in specs if (name := _short(spec.rpartition(":")[2]))]


def _flags(scene: Scene, site: Site, rows: list[Line]) -> list[str]:
    specs = site.operands(_VALUED)[2:] if site.tool == "git" else []
    forcing = site.tool == "git" and site.has("-f", "-uf", "-fu", "--force", "--force-with-lease")
    return flags(
        force=forcing
        or any(spec.startswith("+") for spec in specs)
        or any("forced update" in (row["note"] or "") for row in rows),
        delete=(site.tool == "git" and site.has("-d", "--delete"))
        or any(spec.startswith(":") for spec in specs)
        or any(row["state"] == "deleted" for row in rows),
        tags=site.has("--tags", "--follow-tags") or any(row["state"] == "new tag" for row in rows),
        no_verify=skips_hooks(scene, site),
    )


def _from_table(scene: Scene, site: Site, table: list[Line]) -> Iterator[Action]:
    if table[0]["current"]:
        names, marks = _refs(site) or [scene.branch_at(site)], _flags(scene, site, [])
        yield scene.action(
            site, "push", True, table[0], verb="up-to-date", names=names, flags=marks
        )
        return
    refused = [row for row in table if (row["state"] or "").endswith(("rejected", "failure"))]
    for ok, rows in ((False, refused), (True, [row for row in table if row not in refused])):
        if rows:
            yield scene.action(
                site, "push", ok, rows[0], hashes=[row["hash"] for row in rows],
                names=[_short(row["target"] or row["source"]) for row in rows],
                flags=_flags(scene, site, rows),
            )  # fmt: skip


def _unannounced(scene: Scene, site: Site) -> Action:
    tracking = scene.line(_TRACKING) if site.has("-u", "--set-upstream") else None
    ok, line = scene.outcome(site, tracking, _FAILED)
    if ok is None and scene.would_have_spoken(site):
        ok, line = False, scene.last_line()
    current = [] if site.has("--tags", "--all", "--mirror") else [scene.branch_at(site)]
    names = _refs(site) or ([tracking[1]] if tracking else current)
    return scene.action(site, "push", ok, line, names=names, flags=_flags(scene, site, []))
