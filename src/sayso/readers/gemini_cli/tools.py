"""Gemini CLI's tools. A failed command is a success, with one more line of text."""

import re

from msgspec.structs import replace

from sayso.model.lazy import regex
from sayso.readers.tools import Result, Tools, named, refused_if_failed

_TRAILER = regex(
    r"(?:\nError: [^\n]*+)?(?:\nExit Code: (?P<exit>\S++))?(?:\nSignal: (?P<signal>\S++))?"
    r"(?:\nBackground PIDs: [^\n]*+)?(?:\nProcess Group PGID: \S++)?\Z"
)
_NUMBER = regex(r"-?\d{1,10}", re.ASCII)
_BACKGROUND = regex(r"Command [^\n]{0,40}?background[^\n]{0,10}?PID: (\d++)")
_OUTPUT = regex(r"^(?:Output|Stdout): ", re.MULTILINE)
_STOPPED = ("Command was automatically cancelled", "Command was cancelled")
TOO_LARGE = ("Output too large", "Tool output was too large", "<tool_output_masked>")


def unwrapped(text: str) -> str:
    return text.removeprefix("<untrusted_context>\n").removesuffix("\n</untrusted_context>")


def _ran(result: Result) -> Result:
    text = unwrapped(result.text)
    if found := _BACKGROUND.match(text):
        return replace(result, text="", progress="running", handle=found[1])
    if text.startswith(_STOPPED):
        timed_out = text.startswith(_STOPPED[0])
        progress = "running" if timed_out else "interrupted"
        return replace(result, text=text.partition("\n")[2], progress=progress)
    cut = text.startswith(TOO_LARGE)
    start = _OUTPUT.search(text) if cut or text.startswith(("Output", "Command: ")) else None
    if start is None:
        return refused_if_failed(replace(result, cut=result.cut or cut))
    end = _TRAILER.search(text, max(start.end(), len(text) - 1000))
    assert end  # every part of the pattern is optional
    # "Error:" may be the command's own last line, unless the client says that there is none.
    own = end[0].startswith("\nError: ") and not end[0].startswith("\nError: (none)")
    kept = end.start() + (len(end[0][1:].partition("\n")[0]) + 1 if own else 0)
    output = text[start.end() : kept]
    result = replace(result, text="" if output == "(empty)" else output, cut=result.cut or cut)
    if end["signal"] not in (None, "(none)", "0"):
        return replace(result, progress="interrupted")
    if _NUMBER.fullmatch(end["exit"] or ""):
        return replace(result, exit_code=int(end["exit"]))
    return result if result.failed or result.exit_code is not None else replace(result, exit_code=0)


def _shown(result: Result) -> Result:
    text = unwrapped(result.text)
    _, partial, content = text.partition("--- FILE CONTENT (truncated) ---\n")
    cut = bool(partial) or text.startswith(TOO_LARGE) or "... [truncated]" in text
    return replace(result, text=content if partial else text, cut=cut)


TOOLS = Tools(
    kinds=named(
        shell="run_shell_command",
        poll="read_background_output",
        write="write_file",
        replace="replace",
        read="read_file",
        search="glob grep_search search_file_content list_directory read_many_files web_fetch "
        "google_web_search list_background_processes",
        delegate="invoke_agent delegate_to_agent generalist codebase_investigator browser_agent",
        prose="write_todos save_memory ask_user activate_skill enter_plan_mode exit_plan_mode "
        "complete_task update_topic cli_help get_internal_docs tracker_create_task "
        "tracker_update_task tracker_get_task tracker_list_tasks",
    ),
    ran=_ran,
    shown=_shown,
)
