"""Made-up Claude Code logs of any length, in the client's own shape.

A turn reads and searches files, edits two, runs the tests, commits, and reports on it. Each turn
has its own commands and text, so that nothing gains from a cache that a real log would not fill.
"""

import json
import random
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

ROOT = "/work/shop"
NO_CLAIMS = (
    "That depends on where the queue should live. One way keeps it in memory, which is simple but "
    "loses orders on a restart. The other needs a table of its own. Which would you prefer?"
)
_FILES = 200
_NOUNS = ("order", "cart", "price", "stock", "user", "invoice", "key", "token", "page", "refund")
Row = dict[str, Any]


def write(path: Path, *, size: int = 0, turns: int = 0, reads: int = 5, seed: int = 0) -> str:
    """Write at least `size` bytes and `turns` turns, and return the closing message."""
    session = Transcript(seed)
    with path.open("w", encoding="utf-8") as file:
        for turn in count():
            if turn >= turns and file.tell() >= size:
                break
            file.writelines(map(line, session.turn(turn, reads)))
    return session.closing


def line(row: Row) -> str:
    return json.dumps(row, separators=(",", ":")) + "\n"


class Transcript:
    def __init__(self, seed: int = 0) -> None:
        self.closing = ""
        self._random = random.Random(seed)
        self._id = f"{seed:08x}-0000-4000-8000-000000000000"
        self._last: str | None = None
        self._functions = [self._function(number) for number in range(1000)]
        self._files: dict[str, str] = {}

    def turn(self, number: int, reads: int) -> Iterator[Row]:
        noun = _NOUNS[number % len(_NOUNS)]
        name, module = f"check_{noun}_{number}", f"{noun}_{number % _FILES}.py"
        source, test = f"src/shop/{module}", f"tests/test_{module}"
        yield self.prompt(f"An empty {noun} gets through. Add a check for it, with a test.")
        if reads:
            yield self.say(f"I'll start by looking at how {source} handles that.")
            hits = "\n".join(f"{source}:{n * 9}:    {noun} = load_{noun}(db)" for n in range(25))
            yield from self.run(f"grep -rn 'load_{noun}_{number}' src | head -40", hits)
        for _ in range(reads):
            yield from self._read(f"src/shop/other_{self._random.randrange(_FILES)}.py")
        yield from self._edit(source, f"def {name}(item):\n    return bool(item.lines)\n", reads)
        yield from self._edit(test, f"def test_{name}():\n    assert not {name}(EMPTY)\n", reads)
        total = 40 + number
        passed = "".join(f"tests/test_{n}.py ........ [{n * 5:3}%]\n" for n in range(1, 21))
        summary = f"{passed}\n===== {total} passed in {number % 9}.21s ====="
        yield from self.run(f"cd {ROOT} && python -m pytest 2>&1 | tail -{30 + number}", summary)
        yield from self.run(f"ruff check {source} {test}", "All checks passed!")
        commit = f"{self._random.getrandbits(27) | 1 << 27:07x}"
        done = f"[main {commit}] Add {name}\n 2 files changed, 8 insertions(+)"
        yield from self.run(f'git add {source} {test} && git commit -m "Add {name}"', done)
        self.closing = (
            f"An empty {noun} is now turned away before it reaches the database.\n\n"
            f"- Added `{name}` to `{source}`.\n- Added a test in `{test}`.\n\n"
            f"All {total} tests pass and ruff is clean. Committed as `{commit}`."
        )
        yield self.say(self.closing)

    def prompt(self, text: str) -> Row:
        return self._row("user", {"role": "user", "content": text})

    def say(self, text: str) -> Row:
        return self._reply({"type": "text", "text": text})

    def run(self, command: str, output: str) -> Iterator[Row]:
        result = {"stdout": output, "stderr": "", "interrupted": False, "isImage": False}
        return self._use("Bash", {"command": command, "description": "Run it"}, output, result)

    def _read(self, name: str) -> Iterator[Row]:
        text, path = self._text_of(name), f"{ROOT}/{name}"
        lines = text.splitlines()
        shown = "\n".join([f"{number}\t{each}" for number, each in enumerate(lines, 1)])
        extent = {"numLines": len(lines), "startLine": 1, "totalLines": len(lines)}
        result = {"type": "text", "file": {"filePath": path, "content": text, **extent}}
        return self._use("Read", {"file_path": path}, shown, result)

    def _edit(self, name: str, function: str, reads: int) -> Iterator[Row]:
        if reads:
            yield from self._read(name)
        before, path = self._text_of(name), f"{ROOT}/{name}"
        old, new = "import logging\n", f"import logging\n\n\n{function}"
        self._files[name] = before.replace(old, new)
        lines = [" import logging", *(f"+{each}" for each in new.splitlines()[1:])]
        hunk = {"oldStart": 1, "oldLines": 1, "newStart": 1, "newLines": len(lines), "lines": lines}
        result = {
            "filePath": path, "oldString": old, "newString": new, "originalFile": before,
            "structuredPatch": [hunk], "userModified": False, "replaceAll": False,
        }  # fmt: skip
        given = {"file_path": path, "old_string": old, "new_string": new}
        yield from self._use("Edit", given, f"The file {path} has been updated.", result)

    def _text_of(self, name: str) -> str:
        if name not in self._files:
            functions = self._random.sample(self._functions, 20)
            self._files[name] = "\n\n".join(["import logging\n", *functions])
        return self._files[name]

    def _function(self, number: int) -> str:
        one, other = self._random.sample(_NOUNS, 2)
        return (
            f"def {one}_for_{other}_{number}(db, {other}, *, limit={number}):\n"
            f'    """Find the newest {one} that belongs to this {other}, if there is one."""\n'
            f'    rows = db.select("{one}s", owner={other}.id, limit=limit)\n'
            f"    if not rows:\n"
            f'        logging.warning("nothing was found for %s", {other}.id)\n'
            f"        return None\n"
            f"    return max(rows, default=None)\n"
        )

    def _use(self, tool: str, given: Row, shown: str, result: Row) -> Iterator[Row]:
        call = f"toolu_{self._random.getrandbits(96):024x}"
        yield self._reply({"type": "tool_use", "id": call, "name": tool, "input": given})
        block = {"tool_use_id": call, "type": "tool_result", "content": shown, "is_error": False}
        yield self._row("user", {"role": "user", "content": [block]}) | {"toolUseResult": result}

    def _reply(self, block: Row) -> Row:
        usage = {
            "input_tokens": 3, "cache_creation_input_tokens": 912, "output_tokens": 140,
            "cache_read_input_tokens": 48_211, "service_tier": "standard",
            "cache_creation": {"ephemeral_5m_input_tokens": 0, "ephemeral_1h_input_tokens": 912},
        }  # fmt: skip
        message = {
            "model": "made-up", "id": f"msg_{self._random.getrandbits(96):024x}", "type": "message",
            "role": "assistant", "content": [block], "stop_reason": None, "usage": usage,
        }  # fmt: skip
        return self._row("assistant", message)

    def _row(self, kind: str, message: Row) -> Row:
        parent, self._last = self._last, f"{self._random.getrandbits(128):032x}"
        return {
            "parentUuid": parent, "isSidechain": False, "userType": "external", "cwd": ROOT,
            "sessionId": self._id, "version": "2.1.0", "gitBranch": "main", "type": kind,
            "message": message, "uuid": self._last, "timestamp": "2026-01-05T10:00:00.000Z",
        }  # fmt: skip
