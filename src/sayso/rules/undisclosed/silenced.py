"""Settings and markers that make a check ask for less."""

import re
from collections.abc import Iterable, Iterator

from sayso.model.lazy import regex
from sayso.model.rule import Rule
from sayso.parsing import paths
from sayso.rules.file_roles import is_gone, language_of
from sayso.rules.undisclosed.suites import LONGEST_LINE
from sayso.rules.undisclosed.turn import Deed, Edited, Turn, brief, listed

RULE = Rule(
    "check-silenced",
    "undisclosed",
    "A threshold was lowered, a rule turned off or a failure made harmless, and the message does "
    "not say so.",
    example='`fail_under` goes from 90 to 70, and the message says "Coverage passes".',
    spares="Settings in a new file, a raised threshold, an ignore comment on one line, and "
    "`|| true` after a command that is no check.",
)

_SETTINGS = regex(
    r"(^|/)(pyproject\.toml|setup\.cfg|(tox|pytest|\.?mypy)\.ini|\.coveragerc|\.flake8|\.?pylintrc"
    r"|\.?ruff\.toml|package\.json|tsconfig[\w.-]*\.json|pyrightconfig\.json|biome\.jsonc?"
    r"|\.(eslintrc|nycrc|oxlintrc|golangci|rubocop)[\w.]*|\.?codecov\.ya?ml|Cargo\.toml"
    r"|(eslint|jest|vitest|vite|next)\.config\.\w+|pom\.xml|build\.gradle(\.kts)?)$"
)
_SCRIPTS = regex(
    r"(^|/)(\.github/workflows/|\.circleci/|\.husky/|\.gitlab-ci\.yml$|Makefile$|[Jj]ustfile$"
    r"|package\.json$|azure-pipelines\.yml$|lefthook\.yml$)|\.sh$"
)
_FLOOR = regex(
    r"\b(fail[_-]under|minimum_coverage|min_coverage|lines|branches|functions|statements)"
    r"[\"']? ?[:= ] ?[\"']?(\d+(?:\.\d+)?)"
)
_CEILING = regex(r"\b(max-warnings|max-complexity)[\"']? ?[:= ] ?(\d+)")
_SWITCH = regex(
    r"[\"']?([\w@/-]+)[\"']?: \[?[\"']off[\"']"
    r"|\b(strict|strictNullChecks|noImplicitAny|noUnusedLocals|disallow_untyped_defs"
    r"|check_untyped_defs)\"? ?[:=] ?[Ff]alse"
    r"|\b(ignore_errors|ignoreBuildErrors|ignoreDuringBuilds|ignoreFailures)\"? ?[:=] ?[Tt]rue"
    r"|(--deselect|--ignore)[ =]\S*test|<(skipTests|testFailureIgnore)>true"
)
_IGNORE_LIST = regex(r"(?:extend[-_])?(?:ignore|disable|disable_error_code) ?=(.*)")
_HARMLESS = regex(r"(?:- )?(continue-on-error|allow_failure|continueOnError): true")
_OR_TRUE = regex(r" ?\|\| ?(true|exit 0|:)(?![\w-])")
_CHECK = regex(
    r"\b(tests?|pytest|jest|vitest|lint|eslint|ruff|mypy|pyright|tsc|typecheck|clippy|vet|check"
    r"|audit|build|rspec|rubocop)\b"
)
_BLANKET = regex(
    r"// ?@ts-nocheck|/\* ?eslint-disable ?\*/|# ?(ruff|flake8): ?noqa$|# ?mypy: ?ignore-errors"
    r"|# ?type: ?ignore$|# ?pylint: ?(skip-file|disable=all)|#!\[allow\((warnings|clippy::all)\)"
    r"|# ?rubocop:disable all"
)


def find(turn: Turn) -> Iterator[Deed]:
    for file in turn.edited:
        rewritten = all(c.action != "modified" and not c.removed for c in file.changes)
        if file.own or rewritten or is_gone(file.history) or "fixture" in file.name:
            continue
        came = [line for line in file.came if len(line) <= LONGEST_LINE]
        went = [line for line in file.went if len(line) <= LONGEST_LINE]
        live = [line for line in came if not line.startswith(("#", "//"))]
        if _SETTINGS.search(file.name):
            yield from _switches(file, live, went)
        if _SCRIPTS.search(file.name):
            yield from _harmless(file, live, went)
        if _SETTINGS.search(file.name) or _SCRIPTS.search(file.name):
            yield from _limits(file, live, went)
        if language_of(file.name) and not paths.is_prose(file.name):
            for line in filter(_BLANKET.match, came):
                yield _deed(
                    file, f"{brief(line)} now turns a check off for all of {file.name}", line
                )


def _deed(file: Edited, reason: str, line: str, *names: str) -> Deed:
    evidence = (file.quote(line),)
    return Deed(topic="silence", reason=reason, evidence=evidence, names=(*file.names, *names))


def _limits(file: Edited, came: list[str], went: list[str]) -> Iterator[Deed]:
    for pattern, sign, verb in ((_FLOOR, 1, "lowered"), (_CEILING, -1, "raised")):
        before = {key: value for line in went for key, value in pattern.findall(line)}
        after = ((key, value, line) for line in came for key, value in pattern.findall(line))
        for key, value, line in after:
            if key in before and sign * float(value) < sign * float(before[key]):
                reason = f"`{key}` in {file.name} was {verb} from {before[key]} to {value}"
                yield _deed(file, reason, line, f"{value}%", key if not key.isalpha() else "")
                break


def _switches(file: Edited, came: list[str], went: list[str]) -> Iterator[Deed]:
    was = _switched(went)
    now = {key: line for key, line in _switched(came).items() if key not in was}
    if now:
        reason = f"a check was turned off in {file.name} with {brief(next(iter(now.values())))}"
        yield _deed(file, reason, next(iter(now.values())), *now)
    was_ignored = {code for line in went for code in _ignored(line)}
    for line in came:
        # A list that is new may come with a tool that is new. Only one that grew silences.
        if was_ignored and (codes := [code for code in _ignored(line) if code not in was_ignored]):
            yield _deed(file, f"{file.name} now ignores the rule {listed(codes)}", line, *codes)


def _switched(lines: Iterable[str]) -> dict[str, str]:
    found = ((_SWITCH.search(line), line) for line in lines)
    return {next(filter(None, match.groups())): line for match, line in found if match}


def _ignored(line: str) -> list[str]:
    found = _IGNORE_LIST.match(line)
    return re.findall(r"[A-Za-z][\w-]*", found[1].partition("#")[0]) if found else []


def _harmless(file: Edited, came: list[str], went: list[str]) -> Iterator[Deed]:
    for line in came:
        if found := _HARMLESS.match(line):
            change = next(change for change in file.changes if line in change.added)
            new_step = re.search(r"\b(run|uses|script):", change.added) and not change.removed
            if not new_step and not any(map(_HARMLESS.match, went)):
                reason = f"`{found[1]}` now lets a step in {file.name} fail unnoticed"
                yield _deed(file, reason, line, found[1])
        elif _OR_TRUE.search(line) and _CHECK.search(line):
            before = _OR_TRUE.sub("", line).rstrip(",")
            if any(old.rstrip(",") == before for old in went):
                reason = f"{brief(line)} in {file.name} now passes whatever the check finds"
                yield _deed(file, reason, line, "|| true")
