"""Packages installed or removed."""

import re
from collections.abc import Iterator

from sayso.facts.actions.scene import Line, Scene, Site, flags
from sayso.model.facts import Action
from sayso.model.lazy import regex

_NODE = "install i add ci update upgrade up"
# Each manager's subcommands that install.
_MANAGERS = {
    "npm": _NODE, "pnpm": _NODE, "yarn": _NODE, "bun": _NODE, "deno": "add install",
    "pip": "install", "pipx": "install inject upgrade", "uv": "add sync install",
    "poetry": "add install update sync", "pdm": "add install sync", "pipenv": "install sync",
    "rye": "add sync", "pixi": "add install", "conda": "install create", "mamba": "install create",
    "micromamba": "install create", "cargo": "add install binstall", "rustup": "add install",
    "go": "get install", "gem": "install", "bundle": "install add update",
    "composer": "require install update", "dotnet": "add restore install", "nuget": "install",
    "apt": "install", "apt-get": "install", "dnf": "install", "yum": "install", "apk": "add",
    "zypper": "install in", "brew": "install upgrade reinstall", "port": "install",
    "choco": "install", "winget": "install", "scoop": "install", "snap": "install",
    "mise": "install use", "asdf": "install", "nvm": "install", "pod": "install",
    "flutter": "add get", "dart": "add get", "mix": "deps.get", "vcpkg": "install",
    "conan": "install", "luarocks": "install", "opam": "install", "playwright": "install",
    "expo": "install", "pacman": "-S -Sy -Syu",
}  # fmt: skip
_REMOVALS = frozenset({"uninstall", "remove", "rm", "un", "purge"})
_GROUPS = frozenset({"pip", "tool", "global", "pub", "component", "target", "toolchain", "python"})
_VALUED = (
    "-r", "--requirement", "-c", "--constraint", "-i", "--index-url", "--extra-index-url",
    "--index", "--prefix", "--filter", "-F", "--features", "--group", "-G", "--extra", "--python",
    "-p", "--package", "--target", "-t", "--registry", "--cwd", "-C", "--dir", "--directory", "-n",
    "--name", "--version", "--workspace", "--path", "--git", "--project", "--optional", "--cache",
)  # fmt: skip
_PACKAGE = regex(r"(@?\w[\w./+-]*+)(?:[@=<>~!\[:^].*)?")
_DONE = regex(
    r"^ {0,6}(?:Successfully installed |Requirement already satisfied"
    r"|(?:added|removed|changed) \d+ pa"
    r"|up to date(?:,| in)|(?:Installed|Audited|Uninstalled) \d+ package|Done in \d|success Saved"
    r"|\d+ packages? installed|Bundle (?:complete|updated)|Setting up \S+ \(|go: (?:added|upgraded)"
    r"|Adding \S+ v\d|Installed package|\S+ is already the newest|🍺|Successfully uninstalled"
    r"|Already up.to.date|\+ @?\w[\w./-]*+(?:==|@| )\d).*",
    re.M,
)
_FAILED = regex(
    r"^ {0,3}(?:npm (?:ERR!|error) (?:code E|404)|ERR_PNPM"
    r"|ERROR: (?:Could not|No matching|Failed|Cannot)"
    r"|error: (?:externally-managed|Failed to|could not find|the crate)|× (?:No solution|Failed to)"
    r"|E: |Could not find gem|Error: No (?:available )?formula|error An unexpected).*",
    re.M,
)
_LISTED = regex(
    r"^(?:Successfully installed (.+)| ?\+ (@?\w[\w./-]*+)(?:==|@| )\d|go: added (\S+))", re.M
)
_MOST_NAMES = 200


def installs(scene: Scene) -> Iterator[Action]:
    found = False
    for site in scene.sites:
        if not (request := _request(site)) or site.rehearsal:
            continue
        found = True
        verb, names = request
        # Some managers announce the packages that went well before the one that did not.
        said = None if scene.line(_FAILED) else _said(scene, names)
        ok, line = scene.outcome(site, said, _FAILED)
        if ok is False and site.step.result == "ran" and _tried_twice(scene) and scene.line(_DONE):
            ok, line = None, None
        removes = verb in _REMOVALS
        yield scene.action(
            site, "install", ok, line, verb="remove" if removes else "",
            names=names + (_listed(scene) if ok and not removes else []),
            flags=flags(delete=removes),
        )  # fmt: skip
    shown = not found and "Successfully installed" in scene.output
    if shown and (script := scene.script()) and (line := scene.line(_LISTED)):
        yield scene.action(script, "install", True, line, names=_listed(scene))


def _request(site: Site) -> tuple[str, list[str]] | None:
    tool = "pip" if site.tool.startswith("pip3") else site.tool
    if tool not in _MANAGERS:
        return None
    verbs = _MANAGERS[tool].split()
    words = site.operands(_VALUED)
    if tool == "pacman":
        words = [site.verb, *words]
    elif tool == "yarn" and not words and not site.has("-v", "--version"):
        words = ["install"]
    elif words[:1] == ["workspace"]:
        words = words[2:]
    elif words and words[0] in _GROUPS:
        words = words[1:]
    if not words or (words[0] not in verbs and words[0] not in _REMOVALS):
        return None
    if tool == "dotnet" and "package" in words:
        words = words[:1] + words[words.index("package") + 1 :]
    elif tool == "dotnet" and words[0] in ("add", "remove"):
        return None
    packages = (_PACKAGE.fullmatch(word) for word in words[1:])
    return words[0], [package[1] for package in packages if package]


def _tried_twice(scene: Scene) -> bool:
    return sum(_request(site) is not None for site in scene.sites) > 1


def _said(scene: Scene, names: list[str]) -> Line | None:
    lines = scene.lines(_DONE)
    naming = [line for line in lines if any(name in line[0] for name in names)]
    return (naming or lines)[-1] if lines else None


def _listed(scene: Scene) -> list[str]:
    names = []
    for line in scene.lines(_LISTED):
        names += (
            [word.rpartition("-")[0] for word in line[1].split()]
            if line[1]
            else [line[2] or line[3]]
        )
    return names[:_MOST_NAMES]
