"""Tools other than the shell and the client's editors, such as those of MCP servers."""

import re

from sayso.facts.files.vocabulary import name_words
from sayso.model.facts import Call, Evidence, OpaqueWrite
from sayso.parsing.paths import resolve
from sayso.parsing.quotes import excerpt

_WRITING = frozenset(
    [
        "write",
        "edit",
        "replace",
        "insert",
        "create",
        "delete",
        "remove",
        "move",
        "rename",
        "apply",
        "append",
    ]
)
_OF_FILES = frozenset(
    [
        "file",
        "files",
        "directory",
        "symbol",
        "patch",
        "lines",
        "regex",
        "notebook",
        "content",
        "block",
    ]
)
_RUNNING = frozenset({"execute", "exec", "run", "start"})
_OF_CODE = frozenset({"shell", "command", "terminal", "process", "bash"})
_ELSEWHERE = frozenset(
    {"github", "gitlab", "notion", "drive", "slack", "figma", "memory", "browser"}
)
_PATH = re.compile(r"[\w.@~:/\\\[\] -]{1,300}\.\w{1,8}")


def tool_write(call: Call, root: str) -> OpaqueWrite | None:
    """The blind spot that a tool leaves if its name says that it writes files."""
    named = name_words(call.tool)
    writes = named & _WRITING and named & _OF_FILES
    if (
        call.ok is False
        or named & _ELSEWHERE
        or not (writes or (named & _RUNNING and named & _OF_CODE))
    ):
        return None
    base = call.cwd or root
    first = call.text.split("\n", 3)[:3]
    paths = [resolve(base, line) for line in first if _PATH.fullmatch(line) and "/" in line]
    narrow = (
        writes
        and paths
        and not call.tool.lower().endswith(("files", "patch"))
        and "rename" not in named
    )
    quote = excerpt(call.text) or call.tool
    return OpaqueWrite(
        step=call.step,
        turn=call.turn,
        kind="script",
        reach=tuple(paths) if narrow else (root or base,),
        evidence=Evidence(quote, call.at.source, call.at.line, "command"),
    )
