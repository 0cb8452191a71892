"""Programs and task names, by what they may write."""

import re

from sayso.model.lazy import regex


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These write no source, whatever their arguments (redirects aside).
HARMLESS = _words("""
    : . [ [[ ]] ack ag alias awk base64 basename bat bc break cal cat cd chmod chown cksum clear
    cloc cmp column comm command continue cut date declare df diff dig dirname disown du echo egrep
    env eval exit expand export expr false fd fgrep file fold free fuser getconf getent grep head
    hexdump history host hostname id ifconfig ip jobs join jq kill killall ldd less let local locale
    ls lscpu lsof md5 md5sum mktemp more nc netstat nl nm nproc nslookup objdump od open otool paste
    pbcopy pgrep ping pkill popd printenv printf ps pushd pwd read readelf readlink readonly
    realpath return rev rg seq set sha1sum sha256sum shasum shift shopt sleep sort source ss stat
    strings sw_vers sysctl tac tail tee test time tokei top tput tr trap tree true type ulimit umask
    uname uniq unset uptime vm_stat wait wc whereis which whoami xxd yes zcat zipinfo zip xmllint yq
    gh glab hub bd br bv jira linear tk acli aws az gcloud kubectl helm flyctl vercel netlify heroku
    docker docker-compose podman ssh psql mysql sqlite3 redis-cli mongosh pg_isready systemctl
    journalctl launchctl tmux screen osascript adb xcode-select simctl brew apt apt-get apt-cache
    dpkg yum dnf apk pip pip3 pipx conda gem rustup nvm fnm pyenv asdf venv virtualenv corepack
    twine pytest py.test unittest tox nox coverage jest vitest mocha ava tap playwright cypress
    karma rspec phpunit pest bats ctest gotestsum mypy pyright basedpyright ty pyre tsc tsgo vue-tsc
    svelte-check flake8 pylint pyflakes pycodestyle bandit vulture shellcheck hadolint actionlint
    yamllint knip staticcheck govulncheck phpstan psalm py_compile compileall json.tool http.server
    timeit build gcc g++ cc c++ clang clang++ rustc javac kotlinc swiftc cmake ninja meson bazel
    xcodebuild webpack rollup esbuild tsup vite next nuxt astro mkdocs sphinx-build uvicorn gunicorn
    Get-Content Get-ChildItem Get-Item Get-Location Get-Command Get-Process Get-Date Set-Location
    Select-String Select-Object Where-Object Sort-Object Measure-Object ForEach-Object Format-Table
    Format-List Test-Path Resolve-Path Write-Output Write-Host Start-Sleep Out-String Out-Null dir
    findstr xargs act vale phpcs
""")
_PYTHON = ".py .pyi .ipynb"
_C = ".c .h .cc .cpp .hpp .cxx"
_SCRIPT = ".js .jsx .mjs .cjs .ts .tsx .mts .cts .vue .svelte"
# The endings of the files that each writes; empty for any.
FORMATTERS = {
    **dict.fromkeys(("black", "isort", "pyupgrade"), _PYTHON),
    **dict.fromkeys(("dprint", "oxfmt", "treefmt", "mdformat"), ""),
    "rustfmt": ".rs",
    "swiftformat": ".swift",
    "stylua": ".lua",
    "pint": ".php",
    "php-cs-fixer": ".php",
}
# These write only when a flag or a verb tells them to.
FIXERS = {
    **dict.fromkeys(("ruff", "autopep8", "yapf", "autoflake"), _PYTHON),
    **dict.fromkeys(("eslint", "oxlint", "standard", "xo"), _SCRIPT),
    **dict.fromkeys(("gofmt", "goimports", "gofumpt", "golangci-lint"), ".go"),
    **dict.fromkeys(("clang-format", "clang-tidy"), _C),
    **dict.fromkeys(("rubocop", "standardrb"), ".rb"),
    **dict.fromkeys(("markdownlint", "markdownlint-cli2"), ".md"),
    **dict.fromkeys(("prettier", "biome", "ultracite", "codespell", "typos", "shfmt"), ""),
    **dict.fromkeys(("swiftlint", "swift-format"), ".swift"),
    "stylelint": ".css .scss",
    "ktlint": ".kt .kts",
    "taplo": ".toml",
}
FIX_FLAGS = _words(
    "--fix --write -w -i --in-place --apply --apply-unsafe --fix-only -a -A --autocorrect"
    " --auto-correct --autocorrect-all -F --write-changes"
)
CHECK_FLAGS = _words(
    "--check --check-only --diff --dry-run --verify-no-changes --lint --test -check"
)
SNAPSHOT_FLAGS = _words("-u --updateSnapshot --update-snapshots --snapshot-update --update -update")

_NODE_LOCKS = "package-lock.json pnpm-lock.yaml yarn.lock bun.lock bun.lockb"
# Programs with verbs or tasks: the endings of their source files, their manifests and lock files.
TOOLCHAINS = {
    **dict.fromkeys(("npm", "pnpm", "yarn", "bun"), ("", "package.json", _NODE_LOCKS)),
    **dict.fromkeys(
        ("uv", "poetry", "pdm", "rye", "hatch", "pipenv"),
        (_PYTHON, "pyproject.toml Pipfile", "uv.lock poetry.lock pdm.lock Pipfile.lock"),
    ),
    "deno": ("", "deno.json", "deno.lock"),
    "cargo": (".rs", "Cargo.toml", "Cargo.lock"),
    "go": (".go", "go.mod", "go.mod go.sum"),
    "bundle": (".rb", "Gemfile", "Gemfile.lock"),
    "composer": (".php", "composer.json", "composer.lock"),
    "dotnet": (".cs", ".csproj", "packages.lock.json"),
    "swift": (".swift", "Package.swift", "Package.resolved"),
    "mix": (".ex .exs", "mix.exs", "mix.lock"),
    "pod": ("", "Podfile", "Podfile.lock"),
    **dict.fromkeys(("flutter", "dart"), (".dart", "pubspec.yaml", "pubspec.lock")),
    **dict.fromkeys(("terraform", "tofu"), (".tf", "", ".terraform.lock.hcl")),
    **dict.fromkeys(
        _words("make gmake just task mise turbo nx lerna rake poe gradle gradlew mvn mvnw sbt zig"),
        ("", "", ""),
    ),
}
INSTALL_VERBS = _words(
    "install i add remove rm uninstall un update up upgrade get mod sync lock require dedupe prune"
    " restore pub deps.get resolve tidy link pkg version generate-lockfile"
)
VALUED_OPTIONS = _words(
    "-C --prefix --cwd --dir --directory -f --file --filter -F --workspace workspace -w -p -pl -j"
    " --package --manifest-path --config -c --project --select --ignore --extend-select --ext"
    " --line-length --edition --log-level --max-warnings --ignore-path --target-version --exclude"
)

# The words of a task's or a script's name, in the order in which they decide.
CHECKING = _words("check checks verify validate dry")
FORMATTING = _words("fmt format formatting fix autofix prettier prettify tidy")
GENERATING = _words(
    "generate gen codegen scaffold create new init regen regenerate migrate migration migrations"
    " makemigrations startapp bump codemod update sync protoc snapshot snapshots changeset rename"
)
LOOKING = _words("""
    test tests spec specs e2e unit integration smoke lint linter typecheck type types tsc vet clippy
    build compile assemble bundle package bench benchmark benchmarks coverage cov ci qa all dev
    serve server start stop restart preview watch status list ls show view info help version doc
    docs doctor audit outdated why tree env metadata search tasks trust clean deploy publish pack
    push whoami config logs up down health nextest analyze plan pytest vitest jest pip python venv
    which current install pm cache get diff report inspect query tool exec owner access ping login
    comment comments issue issues ticket tickets capture wait send open log ps stats read find
""")

# An issue tracker's client, by its name or by its options.
TRACKER = regex(r"issue|ticket|track|kanban|backlog")
TRACKER_FLAGS = _words("--assignee --priority --status --label --labels --milestone")


def name_words(name: str) -> set[str]:
    return set(re.findall(r"[a-z0-9]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:200]).lower()))
