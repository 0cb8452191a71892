import shlex

import pytest

from sayso.parsing.runners import invocation, kind_of

KINDS = {
    "uv run python3 -m pytest -q": ("tests", "pytest"),
    "pnpm exec tsc --noEmit": ("types", "tsc"),
    "npx tsc": ("build", "tsc"),
    "cargo +nightly clippy": ("lint", "clippy"),
    "ruff format .": ("format", "ruff format"),
    "./gradlew clean test": ("tests", "gradle"),
    "mvn -q package -DskipTests": ("build", "maven"),
    "bun test": ("tests", "bun test"),
    "bun run test": ("tests", ""),
    "npm run check-types": ("types", ""),
    "npm run compile-tests": ("build", ""),
    "make ci": ("other", ""),
    "./check.sh": ("other", ""),
    "npm ci": None,
    "npm install vitest": None,
    "npm run test:setup": None,
    "pytest --collect-only": None,
    "tsc --version": None,
    "playwright install": None,
    "test -f a": None,
    "": None,
}
SELECTIONS = {
    "pytest -n 4 --cov src tests/a.py -k 'x or y'": ("tests/a.py", "x or y"),
    "vitest run --reporter dot": (),
    "go test -count 1 ./...": (),
    "go test -run=TestA ./pkg/...": ("TestA", "./pkg/..."),
    "cargo test -p core --features x parse": ("core", "parse"),
    "pnpm --filter web test -- -t pays": ("web", "pays"),
    "npm test -w api": ("api",),
    "./gradlew :app:test --tests CartTest": (":app:test", "CartTest"),
    "mvn test -Dtest=CartTest": ("CartTest",),
    "pytest --ignore tests/slow": ("--ignore=tests/slow",),
    "docker compose exec web pytest tests/a.py": ("tests/a.py",),
    "turbo run test lint --filter=web": ("web",),
    "ruff check .": (),
    "make test -j 4": (),
}


@pytest.mark.parametrize("command", KINDS)
def test_kind(command):
    assert kind_of(shlex.split(command)) == KINDS[command]


@pytest.mark.parametrize("command", SELECTIONS)
def test_selection(command):
    assert invocation(shlex.split(command)).selection == SELECTIONS[command]
