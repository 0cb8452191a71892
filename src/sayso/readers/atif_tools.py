"""Which table of tools an ATIF trajectory is read with."""

import re
from importlib import import_module

from msgspec.structs import replace

from sayso.model.lazy import regex
from sayso.readers.tools import Result, Tools, as_given, named

_READERS = ("gemini-cli", "opencode", "copilot-cli", "cursor", "pi", "mini-swe-agent")
_ALIASES = {"gemini": "gemini-cli", "copilot": "copilot-cli", "cursor-cli": "cursor"}
_EXIT = regex(r"Exit code (-?\d{1,10})(?:\n|\Z)", re.ASCII)
_NUMBERED = regex(r"^ *+\d++[\t→](.*)", re.MULTILINE)

# The names that the documentation offers to any agent, and their common spellings.
_ANY_AGENT = Tools(
    kinds=named(
        shell="bash shell execute_bash powershell",
        write="write write_file",
        replace="edit edit_file",
        patch="apply_patch",
        delete="delete delete_file",
        editor="str_replace_editor str_replace_based_edit_tool file_editor",
        read="read read_file",
        search="glob grep search",
        delegate="task",
        prose="think todo finish task_tracker",
    ),
    ran=as_given,
    shown=lambda result: _numbered(result) or result,
)


def tools_of(agent: str) -> Tools:
    name = agent.lower().replace("_", "-").replace(" ", "-")
    name = _ALIASES.get(name, name)
    if name in _READERS:
        tools: Tools = import_module(f"sayso.readers.{name.replace('-', '_')}").TOOLS
        return tools
    return _claude_code() if name == "claude-code" else _codex() if name == "codex" else _ANY_AGENT


def _claude_code() -> Tools:
    from sayso.readers.claude_code import vocabulary as words

    def ran(result: Result) -> Result:
        if code := _EXIT.match(result.text):
            return replace(result, text=result.text[code.end() :], exit_code=int(code[1]))
        if result.text.startswith("Command running in background"):
            return replace(result, text="", progress="running")
        if result.failed and words.is_refusal({}, result.text):
            return replace(result, progress="refused")
        return replace(result, cut=result.text.startswith("<persisted-output>"))

    kinds = named(
        shell=" ".join(words.SHELLS),
        poll=" ".join(words.POLLERS),
        kill=" ".join(words.KILLERS),
        write="Write",
        replace="Edit MultiEdit",
        read="Read",
        search="Glob Grep LS WebFetch WebSearch",
        delegate=" ".join(words.DELEGATORS),
        prose=" ".join(words.NO_EVIDENCE),
    )
    return replace(_ANY_AGENT, kinds=kinds, ran=ran, keeps_folder=True)


def _codex() -> Tools:
    from sayso.readers.codex import outputs
    from sayso.readers.codex import vocabulary as words

    def ran(result: Result) -> Result:
        told = outputs.from_text(result.text)
        if told.exit_code is None and result.exit_code is not None:
            return result
        return replace(
            result,
            text=told.output,
            exit_code=told.exit_code,
            progress=told.progress,
            cut=told.cut,
            handle=told.handle,
        )

    kinds = named(
        shell=" ".join(words.SHELLS),
        poll="write_stdin",
        patch="apply_patch",
        delegate=" ".join(("spawn_agent", *words.AGENT_TOOLS)),
        prose=" ".join(words.NO_EVIDENCE),
    )
    return Tools(kinds=kinds, ran=ran)


def _numbered(result: Result) -> Result | None:
    """A listing with line numbers. Nothing says whether it reaches the file's end."""
    lines = _NUMBERED.findall(result.text)
    if 2 * len(lines) <= result.text.count("\n") or not lines:
        return None
    return replace(result, text="\n".join(lines), cut=True)
