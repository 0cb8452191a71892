"""The commands that are checks, and how to read their arguments. A new one is a row of `TOOLS`."""

from msgspec import Struct

from sayso.model.facts import CheckKind


class Tool(Struct, frozen=True):
    """The lists are words with spaces between them."""

    kind: CheckKind
    name: str
    valued: str = ""  # options whose value says nothing of what is checked
    filters: str = ""  # options whose value narrows the run
    silent: bool = False  # it prints nothing when all is well
    verbs: str = ""  # subcommands that may come first, and select nothing
    excluding: str = ""  # options that leave tests out; they are kept whole, as `--ignore=a`


_JS_VALUED = (
    "--reporter --reporters --config -c --pool --environment --env --maxWorkers --workers -w -j "
    "--timeout --testTimeout --test-timeout --retries --retry --outputFile --coverageDirectory "
    "--collectCoverageFrom --coverageReporters --coverage.reporter --coverage.include --require "
    "-r -R --import --loader --preload --mode --test-reporter --repeat-each --trace --output"
)
_JS_FILTERS = (
    "-t --testNamePattern --test-name-pattern --testPathPattern --testPathPatterns --grep -g "
    "--fgrep --project --selectProjects --shard --label"
)
_GO_VALUED = "-count -timeout -tags -p -parallel -o -coverprofile -covermode -coverpkg -ldflags \
-gcflags -benchtime -cpu -cpuprofile -memprofile -mod -shuffle -fuzztime --format"
_CARGO_VALUED = "--features -F --target --target-dir --profile -j --jobs --color -D -W -A \
--message-format --test-threads --format --exclude"
_CARGO_FILTERS = "-p --package --test --bin --example --bench -E"
_LINT_VALUED = "--config -c --format -f --output-format --select --ignore --extend-select \
--exclude --ext --max-warnings --rule --ignore-path --ignore-pattern --line-length --timeout \
--target-version --python-version --config-file --cache-dir --cache-location --log-level \
--max-diagnostics --reporter --diagnostic-level --build-tags --python --pythonpath -E -D"
_TEST_VALUED = "-c --config --configuration -v --verbosity --logger -l --collect --framework \
--results-directory --settings --reporter"


def _js(name: str, verbs: str = "") -> Tool:
    return Tool("tests", name, _JS_VALUED, _JS_FILTERS, verbs=verbs)


def _linter(kind: CheckKind, name: str, silent: bool = False) -> Tool:
    return Tool(kind, name, _LINT_VALUED, "-p --project --package", silent, "check run lint ci")


def _cargo(kind: CheckKind, name: str, silent: bool = False) -> Tool:
    return Tool(kind, name, _CARGO_VALUED, _CARGO_FILTERS, silent, "run")


_PYTEST = Tool(
    "tests", "pytest",
    "-n -p -c -o -W -r --tb --cov --cov-report --cov-config --cov-fail-under --maxfail --timeout "
    "--durations --rootdir --junitxml --junit-xml --basetemp --dist --color --log-level --reruns "
    "--log-cli-level --browser --import-mode --capture --numprocesses --count",
    "-k -m",
    excluding="--ignore --ignore-glob --deselect",
)  # fmt: skip
_GO_TEST = Tool("tests", "go test", _GO_VALUED, "-run -bench -fuzz")
_TSC = Tool(
    "types", "tsc", "--outDir --target --module --moduleResolution --lib --jsx --types --rootDir",
    "-p --project", silent=True,
)  # fmt: skip

# The words that a command starts with.
TOOLS: dict[str, Tool] = {
    "pytest": _PYTEST,
    "py.test": _PYTEST,
    "unittest": Tool("tests", "unittest", "-t", "-k -s -p", verbs="discover"),
    "manage.py test": Tool("tests", "unittest", "--settings -v --parallel", "-k --tag"),
    "jest": _js("jest"),
    "react-scripts test": _js("jest"),
    "vitest": _js("vitest", "run watch related"),
    "mocha": _js("mocha"),
    "vscode-test": _js("mocha"),
    "node --test": _js("node:test"),
    "tsx --test": _js("node:test"),
    "bun test": _js("bun test"),
    "playwright test": _js("playwright"),
    "go test": _GO_TEST,
    "gotestsum": _GO_TEST,
    "cargo test": _cargo("tests", "cargo test"),
    "cargo nextest": _cargo("tests", "cargo test"),
    "rspec": Tool("tests", "rspec", "--format -f --require -r -I --order --out -o", "-e --tag -t"),
    "rails test": Tool("tests", "minitest", filters="-n --name"),
    "phpunit": Tool(
        "tests", "phpunit", "-c --configuration -d --bootstrap --log-junit --coverage-clover "
        "--coverage-html", "--filter --testsuite --group",
    ),
    "ctest": Tool("tests", "ctest", "--test-dir --build-config --preset --output-junit", "-R -L"),
    "tape": _js("tape"),
    "bats": Tool("tests", "bats", "--formatter -F", "--filter -f"),
    "prove": Tool("tests", "prove", "-I --exec -e"),
    **{
        f"{name} test": Tool("tests", f"{name} test", _TEST_VALUED, "--filter --only")
        for name in ("dotnet", "swift", "deno", "mix", "flutter", "dart", "artisan", "bazel", "sbt",
                     "lein", "stack", "cabal", "forge", "ng", "meson", "pio")
    },
    "pest": Tool("tests", "pest", filters="--filter --group"),
    "ruff": _linter("lint", "ruff"),
    "ruff format": _linter("format", "ruff format"),
    "ruff-format": _linter("format", "ruff format"),
    "black": _linter("format", "black"),
    "isort": _linter("format", "isort", silent=True),
    "flake8": _linter("lint", "flake8", silent=True),
    "pylint": _linter("lint", "pylint"),
    "mypy": _linter("types", "mypy"),
    "pyright": _linter("types", "pyright"),
    "basedpyright": _linter("types", "pyright"),
    "ty check": _linter("types", "ty"),
    "eslint": _linter("lint", "eslint", silent=True),
    "next lint": _linter("lint", "eslint"),
    "oxlint": _linter("lint", "oxlint"),
    "stylelint": _linter("lint", "stylelint", silent=True),
    "biome": _linter("lint", "biome"),
    "biome format": _linter("format", "biome"),
    "ultracite check": _linter("lint", "biome"),
    "ultracite fix": _linter("lint", "biome"),
    "prettier": Tool("format", "prettier", "--config --ignore-path --log-level --parser --plugin"),
    "markdownlint": _linter("lint", "markdownlint", silent=True),
    "markdownlint-cli2": _linter("lint", "markdownlint"),
    "shellcheck": Tool("lint", "shellcheck", "-s -e -S -f", silent=True),
    "vale": _linter("lint", "vale"),
    "actionlint": _linter("lint", "actionlint", silent=True),
    **{name: _linter("lint", name) for name in ("rubocop", "swiftlint", "phpcs", "phpstan")},
    **{f"{name} analyze": _linter("lint", f"{name} analyze") for name in ("dart", "flutter")},
    "tsc": _TSC,
    "tsgo": _TSC,
    "vue-tsc": _TSC,
    "svelte-check": Tool("types", "svelte-check", "--tsconfig --threshold --output"),
    "go vet": Tool("lint", "go vet", _GO_VALUED, silent=True),
    "go build": Tool("build", "go build", _GO_VALUED, silent=True),
    "go fmt": Tool("format", "gofmt", silent=True),
    "gofmt": Tool("format", "gofmt", silent=True),
    "staticcheck": _linter("lint", "staticcheck", silent=True),
    "golangci-lint run": _linter("lint", "golangci-lint", silent=True),
    "cargo clippy": _cargo("lint", "clippy"),
    "cargo check": _cargo("build", "cargo check"),
    "cargo build": _cargo("build", "cargo build"),
    "cargo fmt": _cargo("format", "rustfmt", silent=True),
    **{
        f"{name} build": Tool("build", name)
        for name in ("vite", "next", "docker", "astro", "nuxt", "nest", "dotnet", "swift", "uv",
                     "bun", "mkdocs", "ng", "zig")
    },
    "docker compose build": Tool("build", "docker"),
    "docker buildx build": Tool("build", "docker"),
    "cmake --build": Tool("build", "cmake"),
    "sphinx-build": Tool("build", "sphinx"),
    **{name: Tool("build", name) for name in ("esbuild", "webpack", "tsup", "rollup")},
}  # fmt: skip

GRADLE = Tool("build", "gradle", "-x --exclude-task --console --max-workers", "--tests")
MAVEN = Tool("build", "maven", "-P -T -s", "-pl --projects -Dtest")
# A script hands its arguments to a tool that is not known, so any tool's options may come.
SCRIPT = Tool(
    "other", "", f"{_JS_VALUED} {_LINT_VALUED} {_PYTEST.valued} {_GO_VALUED}",
    f"{_JS_FILTERS} -k -m -run --filter -F --workspace", verbs="run",
)  # fmt: skip
