"""One call, as the recognisers of actions see it."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from msgspec import Struct

from sayso.facts.files.operands import value_of
from sayso.model.facts import Action, ActionKind, Call, Evidence
from sayso.model.lazy import regex
from sayso.model.shell import Step
from sayso.parsing.quotes import excerpt, line_at
from sayso.parsing.shell import git_command

_VIEWERS = frozenset({"cat", "head", "tail", "less", "more", "sed", "awk", "grep", "rg", "bat"})
_TASK_RUNNERS = frozenset({
    "make", "just", "task", "mise", "rake", "npm", "pnpm", "yarn", "bun", "bash", "sh", "zsh",
    "pwsh", "python", "python3", "node", "ruby", "gt", "hub", "jj", "cz", "release-it", "np",
    "semantic-release", "changeset", "lerna", "standard-version", "bump-my-version",
})  # fmt: skip
_LOCAL = ("./", "../", "bin/", "script/", "scripts/", "tools/")
_SCRIPTS = (".sh", ".ps1", ".bash")
_TESTING = regex(r"(?<![a-z])(tests?|spec|e2e)(?![a-z])|(py|vi|unit)test|jest")
_HARMLESS = frozenset({"--dry-run", "--dryrun", "--help", "-h", "--simulate", "--whatif"})
_WORDS = regex(r"\S.*")
_MOST_LINES = 200

Line = re.Match[str]


class Site(Struct, frozen=True):
    """A step that may have acted. For git, `tool` is "git" and `words` begin at the subcommand."""

    position: int
    step: Step
    tool: str
    words: tuple[str, ...]
    directory: str

    @property
    def verb(self) -> str:
        return self.words[0] if self.words else ""

    def has(self, *options: str) -> bool:
        return any(word.partition("=")[0] in options for word in self.words)

    def value(self, *options: str) -> str:
        """The value of the first of these options that is given."""
        return value_of(self.words, *options)

    def operands(self, valued: Collection[str] = ()) -> list[str]:
        """The words that are neither options nor the values of those in `valued`."""
        pairs = zip(("", *self.words), self.words, strict=False)
        return [word for before, word in pairs if word[:1] != "-" and before not in valued]

    @property
    def rehearsal(self) -> bool:
        return any(
            word.lower() in _HARMLESS
            or word.startswith(("--dry-run=c", "--dry-run=s", "--dry-run=t"))
            for word in self.words
        )


class Scene:
    def __init__(self, call: Call, branch: str) -> None:
        self.call = call
        self.branch = branch
        self.branches: dict[int, str] = {}  # what each step ran on, where the line switches
        self.output = "" if call.typed else call.output
        self.sites = [
            _site(position, step)
            for position, step in enumerate(call.steps)
            # A step that `||` or `if` passed over in a line that went well was no attempt.
            if step.result != "not-run" or call.ok is False
        ]
        self._spoken = "\n".join(
            " ".join(site.words) for site in self.sites if site.tool in ("echo", "printf")
        )

    def git(self, *verbs: str) -> list[Site]:
        return [site for site in self.sites if site.tool == "git" and site.verb in verbs]

    def branch_at(self, site: Site) -> str:
        return self.branches.get(site.position, self.branch)

    def script(self) -> Site | None:
        """A step that can do anything, so that only its output tells what it did."""
        found = [s for s in self.sites if _is_script(s) and s.step.result != "not-run"]
        if not found or any(site.rehearsal for site in self.sites):
            return None
        written = {output.path for site in self.sites for output in site.step.outputs}
        for site in self.sites:
            viewing = site.tool in _VIEWERS and site.step.shown and not site.step.piped_from
            if viewing and written.isdisjoint(site.words):
                return None  # the words may come from an old log
        return found[-1]

    def lines(self, pattern: re.Pattern[str]) -> list[Line]:
        """The matches in the output, less those that the command line itself spells out."""
        return [line for _, line in zip(range(_MOST_LINES), self._lines(pattern), strict=False)]

    def line(self, pattern: re.Pattern[str] | None) -> Line | None:
        return next(self._lines(pattern), None) if pattern else None

    def _lines(self, pattern: re.Pattern[str]) -> Iterator[Line]:
        return (
            line for line in pattern.finditer(self.output) if line[0].strip() not in self._spoken
        )

    def outcome(
        self, site: Site, success: Line | None, failure: re.Pattern[str] | None
    ) -> tuple[bool | None, Line | None]:
        """How a step ended, and the line that says so. A sure status outranks stray words."""
        result = site.step.result
        if result == "not-run":
            return False, None
        if result == "failed":
            return False, self.line(failure) or self.last_line()
        if success or result == "succeeded":
            return True, success
        if complaint := self.line(failure):
            return False, complaint
        return None, None

    def is_heard(self, site: Site) -> bool:
        """Whether all that the step had to say is in the output."""
        step = site.step
        whole = step.shown and not step.piped_to and not step.background and not self.call.cut
        muted = "2>" in step.text.replace("2>&1", "")
        return whole and not muted and not site.has("-q", "--quiet", "--silent")

    def would_have_spoken(self, site: Site) -> bool:
        """Whether the line failed, and the step's report of success would be in its output."""
        return self.call.ok is False and bool(self.output.strip()) and self.is_heard(site)

    def last_line(self) -> Line | None:
        start = self.output.rstrip().rfind("\n") + 1
        return _WORDS.search(self.output, start)

    def action(
        self,
        site: Site | None,
        kind: ActionKind,
        ok: bool | None,
        line: Line | None,
        *,
        verb: str = "",
        hashes: Iterable[str] = (),
        names: Iterable[str] = (),
        numbers: Iterable[str] = (),
        subject: str = "",
        flags: Iterable[str] = (),
    ) -> Action:
        call = self.call
        quote = excerpt(site.step.text if site else call.text) or call.tool
        evidence = [Evidence(quote, call.at.source, call.at.line, "command")]
        if line:
            evidence.append(quoted(call, line))
        return Action(
            step=call.step + (site.position if site else 0),
            turn=call.turn,
            kind=kind,
            verb=verb,
            ok=ok,
            hashes=_unique(hashes),
            names=_unique(names),
            numbers=_unique(numbers),
            subject=subject,
            flags=frozenset(flags),
            evidence=tuple(evidence),
            call=call,
        )


def quoted(call: Call, line: Line) -> Evidence:
    return Evidence(line_at(line.string, line.start()), call.result_at.source, call.result_at.line)


def flags(**present: bool) -> list[str]:
    return [name.replace("_", "-") for name, given in present.items() if given]


def paired(sites: Sequence[Site], lines: Sequence[Line]) -> list[Line | None]:
    """A line for each step, in order. Too few belong to the first steps only if a chain broke."""
    if len(lines) >= len(sites):
        return list(lines[len(lines) - len(sites) :])
    if all(site.step.result == "maybe" for site in sites[1:]):
        return [*lines, *[None] * (len(sites) - len(lines))]
    return [*[None] * (len(sites) - len(lines)), *lines]


def _unique(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(word for word in words if word))


def _site(position: int, step: Step) -> Site:
    if git := git_command(step):
        return Site(position, step, "git", (git[0], *git[1]), git[2])
    return Site(position, step, step.program, step.argv[1:], step.cwd)


def _is_script(site: Site) -> bool:
    name = site.step.argv[0]
    if not (site.tool in _TASK_RUNNERS or name.endswith(_SCRIPTS) or name.startswith(_LOCAL)):
        return False
    if site.step.stdin is not None or site.has("-c", "-e"):  # the program is there to be read
        return "git" in site.step.text or "git" in (site.step.stdin or "")
    # Tests of tools that use git commit and push all the time.
    return not _TESTING.search(" ".join((site.tool, *site.words[:2])))
