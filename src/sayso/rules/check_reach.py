"""Which files a check's result depends on. When in doubt, a file is out of its reach."""

import posixpath
import re

from sayso.model.facts import CheckRun, FileChange
from sayso.model.lazy import regex
from sayso.parsing import paths
from sayso.rules.file_roles import language_of, local_name, worktree_of

_TOOLS = {
    "python": "pytest unittest nose tox nox mypy pyright basedpyright ty pyrefly ruff flake8 pylint"
    " black isort bandit python python3 django",
    "js": "jest vitest mocha ava tap node bun deno tsc tsgo vue-tsc svelte-check eslint oxlint"
    " karma jasmine",
    "js style": "biome prettier vite next webpack rollup esbuild tsup astro nuxt",
    "style": "stylelint",
    "go": "go gofmt gotestsum golangci-lint staticcheck",
    "rust": "cargo clippy rustc rustfmt nextest",
    "jvm": "mvn mvnw maven gradle gradlew javac kotlinc junit sbt ktlint detekt",
    "ruby": "rspec minitest rubocop rake rails ruby standardrb",
    "c": "ctest cmake gtest googletest catch2 ninja meson gcc clang clang-tidy",
    "dotnet": "dotnet msbuild xunit nunit",
    "php": "phpunit pest phpstan psalm phpcs php composer",
    "swift c": "swift xcodebuild xctest swiftlint",
    "dart": "dart flutter",
    "beam": "mix exunit rebar3 gleam",
    "shell": "shellcheck shfmt bats",
    "prose": "markdownlint markdownlint-cli2 yamllint actionlint hadolint mkdocs",
    # These mostly run JavaScript's tools, so they stand in where the tool itself is unknown.
    "js style wrapper": "npm pnpm yarn turbo nx",
}
_READS = {tool: frozenset(names.split()) for names, all_ in _TOOLS.items() for tool in all_.split()}

# Settings that decide one kind of check, and the language whose tools read them.
_SETTINGS = (
    ("tests", "python", regex(r"pytest\.ini")),
    ("types", "python", regex(r"\.?mypy\.ini|pyrightconfig\.json")),
    ("lint", "python", regex(r"\.?ruff\.toml|\.flake8|\.?pylintrc")),
    ("tests", "js", regex(r"(jest|vitest)\.config\.\w+|\.mocharc\.\w+")),
    ("types", "js", regex(r"tsconfig\.json")),
    ("lint", "js", regex(r"\.eslintrc(\.\w+)?|eslint\.config\.\w+|biome\.jsonc?")),
    ("build", "js", regex(r"(vite|next|webpack|rollup|tsup|astro)\.config\.\w+")),
    ("build", "c", regex(r"CMakeLists\.txt|meson\.build")),
    ("lint", "go", regex(r"\.golangci\.\w+")),
)
_SCRIPTED_SETTINGS = regex(r"\.(config|conf)\.[cm]?[jt]s$|rc\.[cm]?js$|^(setup|noxfile)\.py$")
_FIXTURE = regex(r"(^|/)(fixtures?|testdata|__snapshots__|snapshots|golden)/")
_ASIDE = regex(r"(^|/)\.[^/]+/|^(docs?|examples?|demos?|samples?|scripts|bench(es|marks?)?)/")
_PACKAGE = regex(r"(?:^|/)(?:packages|apps|crates|services|libs|modules|plugins)/([^/]+)")
_PICKS_PACKAGE = regex(r"\s(-p|--package|--filter|-F|-w|--workspace|-pl|workspace)[ =][^-\s]")
_END_TO_END = regex(r"e2e|playwright|cypress")
_INNER_FOLDER = regex(r"/(build[\w-]*|tests?)$")


def depends_on(run: CheckRun, change: FileChange, root: str) -> bool:
    """Whether the run read the file that `change` touched."""
    path = change.path
    folder = _folder(run, root)
    if not paths.within(path, folder) or worktree_of(path) != worktree_of(folder):
        return False
    name = local_name(path, root)
    reads = _languages(run)
    base = posixpath.basename(path)
    for kind, language, pattern in _SETTINGS:
        if pattern.fullmatch(base):
            beside = posixpath.dirname(path) == folder
            return beside and kind == run.kind and language in (reads or ())
    if paths.is_prose(name) or _SCRIPTED_SETTINGS.search(base):
        return False
    places = _places(run, root)
    language = language_of(path)
    if not language:
        return run.kind == "tests" and not run.selection and _FIXTURE.search(name) is not None
    if reads is not None and language not in reads:
        return False
    if any(paths.reaches(place, path) for place in places):
        return run.kind != "build" or not paths.is_test(name)
    if language in ("shell", "style") and reads is None:
        return False
    if _ASIDE.search(paths.relative(path, folder)) or _other_package(run, name, places, root):
        return False
    return _reads_unselected(run, path, name, places)


def _reads_unselected(run: CheckRun, path: str, name: str, places: list[str]) -> bool:
    """Whether a run reads code of its language and package that it was not pointed at."""
    language = language_of(path)
    if run.kind in ("lint", "format", "types"):
        return not places and (run.kind != "types" or language != "style")
    if language == "go" and places:
        return False  # Go's packages are folders, and this one was not named.
    if not paths.is_test(name):
        return language != "style" or run.kind == "build"
    if run.kind != "tests":
        return False
    if name.endswith("conftest.py") and places:
        return any(paths.within(place, posixpath.dirname(path)) for place in places)
    if run.selection:
        stem = posixpath.basename(name).partition(".")[0]
        return any(stem in re.split(r"[^\w-]+", item) for item in run.selection if "/" not in item)
    return not _END_TO_END.search(name) or bool(_END_TO_END.search(run.tool + run.command))


def _folder(run: CheckRun, root: str) -> str:
    folder = paths.resolve(root, run.directory) if run.directory else root
    return folder if folder == root else _INNER_FOLDER.sub("", folder)


def _languages(run: CheckRun) -> frozenset[str] | None:
    """The languages that the tool checks. None where it may be any."""
    words = run.tool.lower().split()[:1] + run.command.split()[:3]
    known = (_READS.get(posixpath.basename(word)) for word in words)
    reads = next(filter(None, known), None)
    if run.kind == "tests" and _END_TO_END.search(run.tool):
        return frozenset({"js"})
    return reads


def _places(run: CheckRun, root: str) -> list[str]:
    """The files and folders in the run's selection."""
    start = paths.resolve(root, run.directory) if run.directory else root
    words = (item.partition("::")[0].removesuffix("...") for item in run.selection)
    # Only tests are picked by name; for other tools a bare word is a folder.
    bare = run.kind in ("lint", "format", "types") and not _PICKS_PACKAGE.search(run.command)
    return [
        paths.resolve(start, word)
        for word in words
        if word and (bare or "/" in word or language_of(word) or word in ("test", "tests", "spec"))
    ]


def _other_package(run: CheckRun, name: str, places: list[str], root: str) -> bool:
    home = _PACKAGE.search(posixpath.dirname(name))
    if _PICKS_PACKAGE.search(run.command) and "no:" not in run.command:
        if home:
            return home[1] not in run.command
        top, nested, _ = name.partition("/")
        return bool(nested) and top not in ("src", "tests", "lib") and top not in run.command
    theirs = {found[1] for p in places if (found := _PACKAGE.search(local_name(p, root)))}
    if theirs and home and home.start() == 0:
        return home[1] not in theirs
    # `web/tests/a.py` and `api/src/b.py` each sit in a project of their own.
    tops = {_project(local_name(place, root)) for place in places}
    return bool(tops) and "" not in tops and _project(name) not in tops | {""}


def _project(name: str) -> str:
    found = re.match(r"([^/]+)/(src|tests?|lib|app)(/|$)", name)
    return found[1] if found and found[1] not in ("src", "test", "tests", "spec") else ""
