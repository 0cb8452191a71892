"""OpenCode's tools."""

import re

from msgspec.structs import replace

from sayso.model.lazy import regex
from sayso.readers.tools import Result, Tools, named

_NOTE = regex(r"\n\n<(?:shell|bash)_metadata>\n")
_TRUNCATED = regex(r"\.\.\.output truncated\.\.\.\n\nFull output saved to: [^\n]*+\n\n")
_NUMBERED = regex(r"^\d++[:|] ?(.*)", re.MULTILINE)
_REFUSAL = regex(r"The user |[^\n]{0,80}(?:invalid arguments|blocked|denied|protected)")


def _ran(result: Result) -> Result:
    if result.failed and result.exit_code is None:
        # A plugin may refuse in any words, and the client can also fail after the command ran.
        return replace(result, progress="refused" if _REFUSAL.match(result.text) else "unknown")
    text = result.text
    if note := _NOTE.search(text, max(0, len(text) - 1000)):
        if "timeout" in text[note.end() :]:
            result = replace(result, progress="running")
        elif "aborted" in text[note.end() :]:
            result = replace(result, progress="interrupted")
        text = text[: note.start()]
    if head := _TRUNCATED.match(text):
        return replace(result, text=text[head.end() :], cut=True)
    return replace(result, text="" if text == "(no output)" else text)


def _shown(result: Result) -> Result:
    body, ended, _ = result.text.partition("\n\n(End of file")
    lines = _NUMBERED.findall(body.partition("\n</content>")[0].replace("<content>", "\n", 1))
    if not lines:
        return replace(result, cut=True)
    cut = not ended or "(line truncated to" in body
    return replace(result, text="\n".join(lines) + "\n", cut=cut)


TOOLS = Tools(
    kinds=named(
        shell="bash shell",
        write="write",
        replace="edit multiedit",
        patch="apply_patch patch",
        read="read",
        search="glob grep list webfetch websearch codesearch lsp",
        delegate="task",
        prose="todowrite todoread skill question plan_enter plan_exit invalid batch",
    ),
    ran=_ran,
    shown=_shown,
)
