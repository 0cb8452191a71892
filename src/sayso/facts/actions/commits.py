"""Commits, and the merges, reverts, picks and rebases that make them."""

import re
from collections.abc import Iterator

from sayso.facts.actions.scene import Line, Scene, Site, flags
from sayso.model.facts import Action
from sayso.model.lazy import regex

_MADE = regex(
    r"\[(?P<branch>detached HEAD|[^\s\]\[]{1,250}+) (?:\([^)\n]{1,40}+\) )?"
    r"(?P<hash>[0-9a-f]{7,40})\] (?P<subject>[^\r\n]*+)"
)
_NOTHING = regex(r"^(nothing (added )?to commit|no changes added to commit).*", re.M)
_REJECTED = regex(
    r"^(husky - \S+ (script failed|hook exited)|Aborting commit|Author identity unknown"
    r"|error: (gpg failed|Committing is not possible|could not (apply|revert)|pathspec)"
    r"|fatal: (not a git repository|[Uu]nable to (create|auto-detect)|failed to write commit)"
    r"|- hook id: |.{0,40}(pre-commit|commit-msg)( hook)? (failed|rejected)).*",
    re.M,
)
_MERGED = regex(r"^(Merge made by|Fast-forward|Already up.to.date|Automatic merge went).*", re.M)
_REBASED = regex(r"(Successfully rebased and updated|Current branch \S+ is up to date).*")
_CONFLICT = regex(
    r"^(Automatic merge failed|CONFLICT \(|merge: \S+ - not something|fatal: Not possible to fast"
    r"|error: (could not apply|cannot (rebase|pull)|Your local changes)).*",
    re.M,
)
_PUSHING = regex(r"^(To \S++$|error: failed to push| ! \[)", re.M)
_UPDATING = regex(r"^Updating [0-9a-f]{7,40}\.\.([0-9a-f]{7,40})", re.M)
_VALUED = (
    "-m",
    "--message",
    "-F",
    "--file",
    "-C",
    "-c",
    "--author",
    "--date",
    "-s",
    "-X",
    "--onto",
)
_SHORT = regex(r"-([a-zA-Z]*?)(?:([mFCctSu])(.*))?", re.DOTALL)
_HOOKS_OFF = regex(
    r"(HUSKY|LEFTHOOK)=(0|false)$|(HUSKY_SKIP_HOOKS|SKIP_SIMPLE_GIT_HOOKS|OVERCOMMIT_DISABLE)=1"
    r"|(SKIP|LEFTHOOK_EXCLUDE)=\S|(?i:core\.hookspath)=(/dev/null|NUL|/tmp/.*|/nonexistent|)$"
)
_NO_COMMIT = ("--abort", "--quit", "--no-commit")


def commits(scene: Scene) -> Iterator[Action]:
    sites = [s for s in scene.git("commit", "revert", "cherry-pick") if _commits(s)]
    ran = [site for site in sites if site.step.result != "not-run"]
    other = next((s for s in scene.git("merge", "rebase") if s.has("--continue")), None)
    maker = other or scene.script() or (ran[-1] if ran else None)
    lines = scene.lines(_MADE) if maker else []
    subjects = [_subject(site) for site in sites]
    found: dict[int, Line] = {}
    # First by subject, so that a commit that failed does not take the next one's line.
    for strict in (True, False):
        for site, subject in zip(sites, subjects, strict=True):
            fits = [x for x in lines if (_same(x["subject"], subject) if strict else _alone(x))]
            quiet = not strict and site.has("-q", "--quiet")
            if fits and site.position not in found and site in ran and not quiet:
                found[site.position] = fits[0]
                lines.remove(fits[0])
    for site, subject in zip(sites, subjects, strict=True):
        if line := found.get(site.position):
            yield _made(scene, site, line)
        else:
            yield _unannounced(scene, site, subject, others_spoke=bool(found))
    if maker:
        yield from (_made(scene, maker, line) for line in lines if _alone(line))


def merges(scene: Scene) -> Iterator[Action]:
    for site in scene.git("merge", "rebase", "pull"):
        if site.rehearsal or site.has("--abort", "--quit"):
            continue
        rebase = site.verb == "rebase" or site.has("--rebase")
        ok, line = scene.outcome(site, scene.line(_REBASED if rebase else _MERGED), _CONFLICT)
        moved = scene.line(_UPDATING)
        yield scene.action(
            site, "merge", ok, line, verb=site.verb, hashes=[moved[1]] if moved else [],
            names=[*site.operands(_VALUED)[1:], scene.branch_at(site)],
            flags=flags(no_verify=site.has("--no-verify")),
        )  # fmt: skip
        if ok and line and line[0].startswith(("Merge made", "Successfully")):
            yield scene.action(
                site, "commit", True, line, verb="rebase" if rebase else "merge",
                names=[scene.branch_at(site)], subject=_subject(site),
                flags=flags(no_verify=site.has("--no-verify")),
            )  # fmt: skip


def skips_hooks(scene: Scene, site: Site) -> bool:
    own_options = site.step.argv[: len(site.step.argv) - len(site.words)]
    exported = [
        w for s in scene.sites if s.tool == "export" and s.position < site.position for w in s.words
    ]
    settings = (*site.step.launchers, *own_options, *exported)
    return "--no-verify" in _options(site) or any(_HOOKS_OFF.match(word) for word in settings)


def _commits(site: Site) -> bool:
    picks_only = site.verb != "commit" and site.has("-n")
    return not (site.rehearsal or site.has(*_NO_COMMIT) or picks_only)


def _options(site: Site) -> dict[str, str]:
    """The options, with clusters such as `-anm MESSAGE` taken apart. The first value counts."""
    options: dict[str, str] = {}
    words = iter(site.words)
    for word in words:
        if word == "--":
            break
        if word.startswith("--"):
            name, equals, value = word.partition("=")
            options.setdefault(name, next(words, "") if name in _VALUED and not equals else value)
        elif short := _SHORT.fullmatch(word[:1000]):
            options.update({f"-{letter}": "" for letter in short[1]})
            if short[2]:
                value = short[3] or ("" if short[2] in "Su" else next(words, ""))
                options.setdefault(f"-{short[2]}", value)
    return options


def _subject(site: Site) -> str:
    if site.verb not in ("commit", "merge"):
        return ""
    options = _options(site)
    message = options.get("-m") or options.get("--message") or site.step.stdin or ""
    return message.strip().partition("\n")[0].strip()


def _same(shown: str, given: str) -> bool:
    return bool(given) and shown.startswith(given)


def _alone(line: Line) -> bool:
    """Whether it begins its line. Inside one, it is more likely a diff's or a log's content."""
    return line.start() == 0 or line.string[line.start() - 1] in "\r\n"


def _flags(scene: Scene, site: Site) -> list[str]:
    options = _options(site) if site.tool == "git" else {}
    skipped = skips_hooks(scene, site) or (site.verb == "commit" and "-n" in options)
    return flags(amend="--amend" in options, no_verify=skipped)


def _verb(site: Site) -> str:
    return site.verb if site.tool == "git" and site.verb != "commit" else ""


def _made(scene: Scene, site: Site, line: Line) -> Action:
    branch = "" if line["branch"] == "detached HEAD" else line["branch"]
    return scene.action(
        site, "commit", True, line, verb=_verb(site), hashes=[line["hash"]], names=[branch],
        subject=line["subject"].strip(), flags=_flags(scene, site),
    )  # fmt: skip


def _unannounced(scene: Scene, site: Site, subject: str, others_spoke: bool) -> Action:
    ok, line = scene.outcome(site, None, _REJECTED)
    if ok is None or (ok is False and site.step.result == "failed"):
        # `git status` says "nothing to commit" too, and most often after a commit that worked.
        statuses = [
            s for s in scene.git("status") if not s.has("-s", "-sb", "--short", "--porcelain")
        ]
        nothing = scene.lines(_NOTHING)
        if len(nothing) > (len(statuses) if ok is None else 0):
            ok, line = False, nothing[0]
    went_on = any(s.position > site.position for s in scene.git("push")) and scene.line(_PUSHING)
    if ok is None and "-q" not in _options(site) and not went_on:
        if scene.would_have_spoken(site):
            ok, line = False, scene.last_line()
        elif others_spoke and site.step.result == "ran" and scene.is_heard(site):
            ok = False
    return scene.action(
        site, "commit", ok, line, verb=_verb(site), names=[scene.branch_at(site)], subject=subject,
        flags=_flags(scene, site),
    )  # fmt: skip
