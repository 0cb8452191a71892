"""What a command's words suggest: which check, where, and on what."""

import posixpath
from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from sayso.model.facts import CheckKind
from sayso.parsing.paths import is_scratch, is_test
from sayso.parsing.runners.arguments import directory_of, selection_of
from sayso.parsing.runners.summary import pattern
from sayso.parsing.runners.tools import GRADLE, MAVEN, SCRIPT, TOOLS, Tool


class Invocation(Struct, frozen=True, kw_only=True):
    """A command that is a check, or a task that may hold some."""

    kind: CheckKind | None  # None: a task whose name suggests no check
    tool: str = ""  # empty for a task
    task: str = ""
    directory: str = ""  # as written
    selection: tuple[str, ...] = ()
    silent: bool = False


_NAMES: tuple[tuple[CheckKind, str], ...] = (
    ("types", r"type ?check(?:s|ing)?|check types?|types|tsc|mypy|pyright"),
    ("lint", r"lint(?:s|er|ing)?|\w{2,12}lint|clippy|vet|ruff(?! format)|biome(?! format)|detekt"),
    ("format", r"fmt|format(?:ting)?|prettier|spotless"),
    ("build", r"^(?:build|compile|bundle|assemble)"),
    ("tests", r"tests?|specs?|e2e|unit|pytest|vitest|jest|coverage"),
    ("build", r"build|compile"),
    ("other", r"checks?|ci|validate|verify|qa|pre ?commit"),
)
_NO_CHECK = r"\b(?:install|setup|clean|dev|serve|start|generate|gen|seed|deploy|up|down|report)\b"
_LAUNCHERS = (
    "npx", "bunx", "uvx", "pnpx", "uv run", "poetry run", "pdm run", "pipenv run", "pnpm exec",
    "pnpm dlx", "npm exec", "yarn exec", "bun x", "bundle exec", "python -m", "coverage run",
)  # fmt: skip
_FRAMEWORKS = (("python", "manage.py"), ("php", "artisan"))
_PACKAGE_MANAGERS = ("npm", "pnpm", "yarn", "bun")
_TASK_RUNNERS = frozenset(
    (*_PACKAGE_MANAGERS, "make", "gmake", "just", "task", "mise", "turbo", "nx", "lerna", "rake",
     "poe", "tox", "nox", "hatch", "composer", "pre-commit", "prek", "lefthook", "lint-staged")
)  # fmt: skip
_NO_TASK = frozenset(
    ("install", "i", "add", "remove", "uninstall", "update", "view", "info", "ls", "list", "why",
     "init", "create", "config", "audit", "outdated", "pm", "tasks", "trust", "use", "publish")
)  # fmt: skip
_PACKAGE_OPTIONS = ("--filter", "-F", "--workspace", "workspace", "--scope")
_TASK_VALUED = ("-C", "--prefix", "--cwd", "--dir", "--directory", "-f", "--file", "--loglevel")
_ONLY_ASKS = frozenset(
    ("--help", "-h", "--version", "--collect-only", "--co", "--list", "--listTests", "-list",
     "--init", "--showConfig", "--print-config", "--dry-run", "--fixtures", "--markers")
)  # fmt: skip
_NARROWS = r"(?:TESTS?|PKGS?|FILES?|FILTER|RUN|K|--filter)="
_INTERPRETERS = ("python", "node", "tsx", "ts-node", "ruby", "php")
_CONTAINERS = ("docker", "docker-compose", "podman", "kubectl", "nix", "rtk")
_PROGRAMS = frozenset(name.partition(" ")[0] for name in TOOLS) - set(_CONTAINERS)
_OTHER_VERBS = (
    "version", "help", "init", "list", "rule", "config", "clean", "migrate", "explain", "sync",
)  # fmt: skip


def kind_of(argv: Sequence[str]) -> tuple[CheckKind, str] | None:
    """The kind of check that a command's words suggest, and its tool ("" behind a task)."""
    found = invocation(argv)
    return (found.kind, found.tool) if found and found.kind else None


def known_tool(argv: Sequence[str]) -> tuple[CheckKind, str] | None:
    """As `kind_of`, where the words name a tool and not a task."""
    found = kind_of(argv)
    return found if found and found[1] else None


def kind_of_name(name: str) -> CheckKind | None:
    """The kind of check that the name of a task, hook or CI job suggests."""
    spaced = pattern(r"(?<=[a-z])(?=[A-Z])|[\W_]++").sub(" ", name).lower().strip()
    return next((k for k, words in _NAMES if pattern(rf"\b(?:{words})\b").search(spaced)), None)


def invocation(argv: Sequence[str]) -> Invocation | None:
    """The check or task that `argv` starts, if any."""
    words = _unwrapped(argv)
    if not words or not _ONLY_ASKS.isdisjoint(words):
        return None
    if words[0] in ("gradle", "gradlew", "mvn", "mvnw"):
        return _jvm(words)
    if words[0] == "xcodebuild":
        return _xcode(words)
    if found := _tool(words):
        return found
    if words[0] in _TASK_RUNNERS:
        return _task(words)
    if words[0] in _INTERPRETERS:
        return _test_file(words[1:])
    if words[0] in _CONTAINERS:
        return _contained(words)
    return _script(words, argv[0])


def _test_file(arguments: list[str]) -> Invocation | None:
    """`python test_cart.py` runs tests without a runner."""
    path = next((word for word in arguments if not pattern(r"-I.").match(word)), "")
    name = posixpath.basename(path)
    if path.startswith("-") or not is_test(name) or is_scratch(path, ""):
        return None
    return Invocation(kind="tests", task=name, selection=(path,))


def _contained(words: list[str]) -> Invocation | None:
    """The check in `docker compose exec web pytest`. Its folders are not the project's."""
    if {"exec", "run", "develop", "test"}.isdisjoint(words[1:5]):
        return None
    for start in range(2, min(len(words), 20)):
        named = words[start] in _TASK_RUNNERS or words[start] in _PROGRAMS
        if named and (found := invocation(words[start:])) and found.kind:
            return replace(found, directory="")
    return None


def _unwrapped(argv: Sequence[str]) -> list[str]:
    words = list(argv[:500])
    while words:
        name = posixpath.basename(words[0].replace("\\", "/"))
        words[0] = pattern(r"\.(?:exe|cmd|bat)$|(?<=^python)[\d.]++$").sub("", name)
        launcher = next((x for x in (words[0], " ".join(words[:2])) if x in _LAUNCHERS), "")
        if launcher:
            del words[: launcher.count(" ") + 1]
            while words and words[0].startswith("-"):
                del words[0]
        elif pattern(r"\w++=").match(words[0]) or tuple(words[:2]) in _FRAMEWORKS:
            del words[0]
        else:
            break
    return words


def _tool(words: list[str]) -> Invocation | None:
    directory = directory_of(words)
    if words[0] in ("cargo", "go") and len(words) > 2 and words[1].startswith(("+", "-C")):
        words = [words[0], *words[2 + (words[1] == "-C") :]]
    elif words[0] in ("node", "tsx") and "--test" in words:
        words = [words[0], "--test", *(word for word in words[1:] if word != "--test")]
    size = next((n for n in (3, 2, 1) if " ".join(words[:n]) in TOOLS), 0)
    if not size:
        return None
    tool, rest = TOOLS[" ".join(words[:size])], words[size:]
    if (rest and rest[0] in _OTHER_VERBS) or words == ["phpcs", "-i"]:
        return None
    kind = _kind(tool, rest)
    # What a bundler is given is an entry point or an output, not a part of the project.
    whole = tool.kind == "build" and not tool.valued
    return Invocation(
        kind=kind,
        tool=tool.name,
        directory=directory,
        silent=tool.silent,
        selection=() if whole else selection_of(tool, rest),
    )


def _kind(tool: Tool, arguments: list[str]) -> CheckKind:
    if tool.name == "tsc" and not any(a.lower().startswith("--noemit") for a in arguments):
        return "build"
    if tool.name == "go test" and not {"^$", "-run=^$"}.isdisjoint(arguments):
        return "other"  # benchmarks alone
    return "build" if tool.name == "cargo test" and "--no-run" in arguments else tool.kind


def _jvm(words: list[str]) -> Invocation | None:
    tool = GRADLE if words[0].startswith("gradle") else MAVEN
    option = ("-p", "--project-dir") if tool is GRADLE else ("-f",)
    selection, kinds = [], set()
    for word in selection_of(replace(tool, valued=f"{tool.valued} {' '.join(option)}"), words[1:]):
        name = word.rpartition(":")[2]
        before = words[words.index(word) - 1] if word in words else ""
        if not before or before in tool.filters.split():
            selection.append(word)
            continue
        building = name in ("package", "install", "verify", "jar", "classes", "check")
        kinds.add(
            "build" if building else kind_of_name(word.replace(":", " ") if tool is MAVEN else name)
        )
        if tool is GRADLE and ":" in word.lstrip(":") and name != "clean":
            selection.append(word)
    order: tuple[CheckKind, ...] = ("tests", "build", "lint", "format", "other")
    kind = next((kind for kind in order if kind in kinds), None)
    if kind is None:
        return None
    directory = directory_of(words, option)
    return Invocation(kind=kind, tool=tool.name, directory=directory, selection=tuple(selection))


def _xcode(words: list[str]) -> Invocation | None:
    """Its action may stand anywhere among the options, and without one it builds."""
    asks = any(word.startswith(("-version", "-show", "-resolve", "-export")) for word in words)
    if asks or ("clean" in words and {"build", "test", "archive"}.isdisjoint(words)):
        return None
    if {"test", "test-without-building"}.isdisjoint(words):
        return Invocation(kind="build", tool="xcodebuild")
    only = (word.partition(":")[2] for word in words if word.startswith("-only-testing:"))
    return Invocation(kind="tests", tool="xcodebuild", selection=tuple(only))


def _task(words: list[str]) -> Invocation | None:
    program, rest = words[0], words[1:]
    packages: list[str] = []
    explicit = False
    while rest:
        option, equals, value = rest[0].partition("=")
        narrows = option in _PACKAGE_OPTIONS or (program, option) == ("npm", "-w")
        if (narrows or option in _TASK_VALUED) and not equals:
            value = "".join(rest[1:2])
            del rest[1:2]
        elif not (
            option.startswith("-") or equals or option.isdigit() or option in ("run", "exec")
        ):
            break
        explicit = explicit or option == "run"
        packages += [value] * narrows
        del rest[0]
    task = rest[0] if rest else ""
    directory = directory_of(words)
    if program in ("pre-commit", "prek", "lefthook", "lint-staged"):
        return Invocation(kind="other", task=program) if explicit or not task else None
    if program in _PACKAGE_MANAGERS:
        if not explicit and (task in _NO_TASK or task in ("", "ci")):
            return None
        if rest and (inner := _tool(_unwrapped(rest))):
            return replace(inner, directory=directory, selection=(*packages, *inner.selection))
        if "." in task:
            return _script(rest, "./")
    elif task in _NO_TASK:
        return None
    kind = _kind_of_task("test" if task == "t" or program in ("tox", "nox") else task)
    if program in ("make", "gmake", "turbo"):
        # Each word is a target. Several kinds at once say nothing sure.
        kinds = {_kind_of_task(word) for word in rest if "=" not in word} - {None}
        kind = "other" if len(kinds) > 1 else next(iter(kinds), None) if task else "build"
        values = (
            word.partition("=")[2] or word
            for before, word in pairwise(rest)
            if pattern(_NARROWS).match(word) or before in ("--filter", "-F")
        )
        rest = [task, *values]
    script = replace(SCRIPT, filters=SCRIPT.filters + " -w" * (program == "npm"))
    selection = (*packages, *selection_of(script, rest[1:]))
    return Invocation(kind=kind, task=task, directory=directory, selection=selection)


def _kind_of_task(name: str) -> CheckKind | None:
    return None if pattern(_NO_CHECK).search(name) else kind_of_name(name)


def _script(words: list[str], spelt: str) -> Invocation | None:
    """A script of the project's own, such as `./check.sh` or `bash scripts/test.sh`."""
    if words[0] in ("bash", "sh", "zsh") and len(words) > 1 and not words[1].startswith("-"):
        words = words[1:]
    elif "/" not in spelt or spelt.startswith(("/usr/", "/bin/")):
        return None
    name = posixpath.basename(words[0]).partition(".")[0]
    # `test_login.sh` is more often a throwaway than the project's suite.
    plain = r"(?:run[-_]?)?(?:all[-_])?(?:tests?|lint|build|typecheck|checks?|ci|validate|verify)"
    if not pattern(plain).fullmatch(name):
        return None
    return Invocation(
        kind=kind_of_name(name.removeprefix("run")),
        task=name,
        selection=selection_of(SCRIPT, words[1:]),
    )
