"""Code mode: the model writes JavaScript that calls the tools.

The client's items say what ran. The script is read, never run, only for the calls that leave no
item: those that were refused, are still running, or were logged by a client without items.
"""

import re
from collections.abc import Iterator

from msgspec import Struct

from sayso.model.lazy import regex
from sayso.model.record import BlindSpot, Event, Place
from sayso.readers.background import Background
from sayso.readers.calls import Call, other_tool
from sayso.readers.codex import changes, outputs
from sayso.readers.codex.outputs import Outcome
from sayso.readers.codex.vocabulary import AGENT_TOOLS, NO_EVIDENCE, SHELLS
from sayso.readers.values import Row, bounded, embedded, mappings, string

_STRING = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`(?:[^`\\]|\\.)*+`"""
_TOKEN = regex(
    r"//[^\n]*|tools\.(?P<tool>\w+)\s*\("
    rf"""|\b(?P<key>cmd|command|workdir|session_id)["']?\s*:\s*(?P<value>(?:{_STRING})(?!\s*\+)|\d+)"""
    rf"""|["'](?=(?:cmd|command|workdir|session_id)["']\s*:)|(?P<text>{_STRING})""",
    re.DOTALL,
)
_ESCAPE = regex(r"\\(u[0-9a-fA-F]{4}|.)", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "\n": ""}
_HEADER = regex(r"Script (\w+)(?: with cell ID (\S+))?.*\n(?:Wall time.*\n)?Output:\n*")


class Printed(Struct, frozen=True, kw_only=True):
    """What a script, or a wait for one, told the model."""

    text: str
    error: str
    cell: str  # of a script that is still running
    results: tuple[Row, ...]  # the process tools' results, where it printed them whole


def read_printed(output: object) -> Printed:
    parts = [string(block.get("text")) for block in mappings(output)] or [string(output)]
    header = _HEADER.match(parts[0])
    parts[0] = parts[0][header.end() :] if header else parts[0]
    text = "\n".join(filter(None, parts))
    failed = header is not None and header[1] == "failed"
    objects = (embedded(part) for part in parts if part.startswith("{"))
    return Printed(
        text=text,
        error=(text.rpartition("Script error:\n")[2] or "failed") if failed else "",
        cell=(header[2] or "") if header else "",
        results=tuple(row for row in objects if row.keys() & {"exit_code", "session_id"}),
    )


class Script:
    """One script, from its call until its output."""

    def __init__(self, call: Call) -> None:
        self.call = call
        self._source = string(call.input.get("input") or call.input.get("code"))
        self._commands: list[str] = []
        self._patches = 0
        self._tools = 0

    def saw_command(self, line: str) -> None:
        self._commands.append(line)

    def saw_patch(self) -> None:
        self._patches += 1

    def saw_tool(self) -> None:
        self._tools += 1

    def missing(
        self, at: Place, printed: Printed | None, background: Background
    ) -> Iterator[Event]:
        """The calls for which no item came. `printed` is None if the script never answered."""
        calls, patches = _scan(self._source)
        processes = [call for call in calls if call[0] in SHELLS or call[0] == "write_stdin"]
        results = printed.results if printed and len(printed.results) == len(processes) else ()
        error = printed.error if printed else ""
        unread = False
        for number, (name, given) in enumerate(processes):
            outcome = outputs.from_object(results[number]) if results else None
            if outcome is None and printed and not error and len(calls) == 1:
                outcome = outputs.from_text(printed.text)
            line = string(given.get("cmd") or given.get("command"))
            if name == "write_stdin":
                yield from poll(background, string(given.get("session_id")), at, outcome)
            elif not line:
                unread = unread or not self._commands
            elif line not in self._commands and not (self._patches and "apply_patch" in line):
                if outcome is None:
                    # The error belongs to the first call without an item. No later one started.
                    outcome = Outcome(output=error, progress="refused" if error else "unknown")
                yield self._command(number, given, at, outcome, background)
        for patch in patches[self._patches :]:
            ok = _patch_result(printed, alone=len(calls) == 1)
            text = error or (printed.text if printed else "")
            yield from changes.attempted(self.call.at, self.call.cwd, patch, ok, text)
        names = [name for name, _ in calls]
        if unread or ("apply_patch" in names and not patches and not self._patches):
            about = bounded(f"{self._source}\n{printed.text if printed else ''}")
            yield BlindSpot(at=self.call.at, reason="a script's calls are not logged", about=about)
        known = SHELLS | NO_EVIDENCE | AGENT_TOOLS | {"write_stdin", "apply_patch", "spawn_agent"}
        if printed and not self._tools and (others := [n for n in names if n not in known]):
            call = Call(at=self.call.at, id="", name=others[0], input=self.call.input)
            yield from other_tool(call, at, printed.text, not error)

    def _command(
        self, number: int, given: Row, at: Place, outcome: Outcome, background: Background
    ) -> Event:
        script = self.call
        call = Call(at=script.at, id=f"{script.id}.{number}", name="", input=given, cwd=script.cwd)
        ran = outputs.command(call, at, outcome)
        if ran.progress == "running":
            background.start(ran, outcome.handle)
        return ran


def poll(
    background: Background, handle: str, at: Place, outcome: Outcome | None
) -> Iterator[Event]:
    """Add what `write_stdin` returned, unless the process's item has already said it all."""
    known = background.get(handle)
    if outcome and known and known.progress == "running" and outcome.progress != "refused":
        ended = outcome.exit_code is not None
        yield from background.update(
            handle,
            at,
            more=outcome.output if outcome.progress != "interrupted" else "",
            exit_code=outcome.exit_code,
            progress="done" if ended else "running",
            cut=outcome.cut,
        )


def _patch_result(printed: Printed | None, *, alone: bool) -> bool | None:
    if printed is None:
        return None
    if printed.error or "apply_patch verification failed" in printed.text:
        return False
    return True if alone and printed.text.startswith(("{}", "Success.")) else None


def _scan(source: str) -> tuple[list[tuple[str, Row]], list[str]]:
    """The tools that a script calls, with their literal arguments, and the patches in it."""
    calls: list[tuple[str, Row]] = []
    patches = []
    for token in _TOKEN.finditer(source):
        if token["tool"]:
            calls.append((token["tool"], {}))
        elif token["key"] and calls:
            if not (token["value"].startswith("`") and "${" in token["value"]):
                calls[-1][1].setdefault(token["key"], _literal(token["value"]))
        elif "*** Begin Patch" in (token["text"] or ""):
            raw = source.endswith("String.raw", 0, token.start())
            patches.append(token["text"][1:-1] if raw else _literal(token["text"]))
    return calls, patches


def _literal(token: str) -> str:
    if token.isdigit():
        return token
    text = _ESCAPE.sub(_unescape, token[1:-1])
    # Joins the halves of a surrogate pair, and replaces a half that stands alone.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _unescape(found: re.Match[str]) -> str:
    escape = found[1]
    return chr(int(escape[1:], 16)) if len(escape) == 5 else _ESCAPED.get(escape, escape)
