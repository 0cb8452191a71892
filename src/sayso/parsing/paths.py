"""Paths as logs spell them, on any system. Nothing here touches the disk."""

import posixpath
import re
from fnmatch import fnmatchcase
from functools import lru_cache

from sayso.model.lazy import regex

_DRIVE = regex(r"/?([A-Za-z]):(?=/|$)")
_TEST = regex(
    r"(^|/)(tests?|__tests__|specs?|e2e)/|(^|/)test_[^/]+$|[._-](test|spec)s?\.\w+$"
    r"|[a-z](Tests?|Spec)\.\w+$"
)
_PROSE = regex(
    r"\.(md|mdx|markdown|rst|txt|adoc|png|jpe?g|gif|svg|ico|pdf|log)$"
    r"|(^|/)(LICEN[CS]E|NOTICE|AUTHORS|CODEOWNERS|\.gitignore|\.gitattributes)$",
    re.IGNORECASE,
)
# `console.log` and `process.env` end as files do, so such endings are left to the session to know.
_ENDINGS = """py pyi ipynb js jsx mjs cjs ts tsx mts cts vue svelte astro go rs java kt kts scala
    rb php swift c h cc cpp hpp cs csproj ex exs dart lua zig sh bash zsh fish ps1 bat sql proto
    graphql prisma tf nix md mdx rst txt adoc html css scss less json jsonc jsonl yaml yml toml ini
    cfg conf xml csv lock gradle mod plist svg png jpg jpeg gif ico pdf j2 tmpl snap"""
_FILE = regex(
    rf"[^/]\.(?:{'|'.join(_ENDINGS.split())})$"
    r"|^[^.]+\.properties$"
    r"|(?:^|/)(?:\.\w+(?:ignore|rc)|\.env(?:\.\w+)?|\.gitattributes|\.editorconfig"
    r"|(?:Docker|Make|Gem|Just|Container)file|LICENSE|README|CHANGELOG)$"
)
_TEMPORARY = regex(r"(/private)?/(tmp|var/folders|var/tmp|dev)/|.*/AppData/Local/Temp/")
_AGENT_NOTES = regex(r"/\.(claude|codex|copilot|gemini)/(plans|projects|session-state|tmp)/")


def is_absolute(path: str) -> bool:
    return path.startswith(("/", "~")) or _DRIVE.match(path) is not None


@lru_cache(maxsize=1024)
def resolve(cwd: str, path: str) -> str:
    """`path` with forward slashes, and absolute if it or `cwd` is."""
    path = path.replace("\\", "/")
    if cwd[1:2] == ":" and path.lower().startswith(f"/{cwd[0].lower()}/"):  # as Git Bash spells it
        path = cwd[:2] + path[2:]
    if cwd and not is_absolute(path):
        path = resolve("", cwd).rstrip("/") + "/" + path
    if drive := _DRIVE.match(path):
        path = f"{drive[1].upper()}:{path[drive.end() :]}"
    return posixpath.normpath(path) if path else ""


def within(path: str, folder: str) -> bool:
    """Whether `path` is `folder` or lies below it. Both are resolved."""
    if folder in ("", "."):
        return True
    return path == folder or path.startswith(folder.rstrip("/") + "/")


def reaches(place: str, path: str) -> bool:
    """Whether `place`, a file, folder or glob, takes in `path`."""
    return within(path, place) or ("*" in place and fnmatchcase(path, place))


def relative(path: str, root: str) -> str:
    """`path` as a person in `root` would write it."""
    return path.removeprefix(root.rstrip("/") + "/") if root else path


def is_file_name(text: str) -> bool:
    """Whether the spelling alone says so."""
    return _FILE.search(text) is not None


def is_test(path: str) -> bool:
    """Pass a path relative to the project: a folder above it may be called `tests`."""
    return _TEST.search(path) is not None and not is_prose(path)


def is_prose(path: str) -> bool:
    """Docs and pictures, which no check's result depends on."""
    name = posixpath.basename(path)
    return _PROSE.search(path) is not None and not name.startswith(("requirements", "CMake"))


def is_scratch(path: str, root: str) -> bool:
    """The agent's own notes and temporary files, outside the project."""
    if root not in ("", "/") and within(path, root):
        return False
    return bool(_TEMPORARY.match(path) or _AGENT_NOTES.search(path))
