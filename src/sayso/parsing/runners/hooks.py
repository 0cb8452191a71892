"""Hook runners: pre-commit, lefthook, lint-staged and husky. Each hook is a summary."""

from collections.abc import Iterator

from sayso.parsing.runners.commands import kind_of_name, known_tool
from sayso.parsing.runners.summary import Runner, Summary, pattern


def _hook(name: str, passed: bool, offset: int) -> Summary:
    kind, tool = known_tool(name.lower().split()) or (kind_of_name(name) or "other", "")
    return Summary(
        tool=tool, kind=kind, outcome="passed" if passed else "failed", offset=offset, label=name
    )


def _pre_commit(text: str) -> Iterator[Summary]:
    for match in pattern(r"^(\S.{0,100}?)\.{3,}+(Passed|Failed)$").finditer(text):
        yield _hook(match[1], match[2] == "Passed", match.start())


def _lefthook(text: str) -> Iterator[Summary]:
    for block in pattern(r"^summary: \(done in .*+((?:\n.++)++)").finditer(text):
        for match in pattern(r"^(✔️?|✓|🥊|✗) ++([\w:.-]++)").finditer(text, *block.span(1)):
            yield _hook(match[2], match[1][0] in "✔✓", match.start())


def _lint_staged(text: str) -> Iterator[Summary]:
    for match in pattern(r"^\[(COMPLETED|SUCCESS|FAILED)\] ([a-z][^—\[\n]*+)(?!—)").finditer(text):
        hook = _hook(match[2].strip(), match[1] != "FAILED", match.start())
        if hook.kind != "other":
            yield hook


def _husky(text: str) -> Iterator[Summary]:
    for match in pattern(r"^husky - ([\w-]++) (?:script failed|hook exited)").finditer(text):
        yield _hook(match[1], False, match.start())


PRE_COMMIT = Runner(("..Passed", "..Failed"), _pre_commit)
LEFTHOOK = Runner(("summary: (done",), _lefthook)
LINT_STAGED = Runner(("[COMPLETED] ", "[SUCCESS] ", "[FAILED] "), _lint_staged)
HUSKY = Runner(("husky - ",), _husky)
