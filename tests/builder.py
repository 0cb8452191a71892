"""Builds small sessions, and writes them as each client would.

Session().prompt("Fix it").run("pytest", "3 passed in 0.1s").say("Tests pass.").save(tmp_path)
"""

import difflib
import json
import posixpath
import shlex
from pathlib import Path

from tests import writers
from tests.writers import SESSION_ID


class Session:
    """Each step returns the session. Relative paths are taken from `cwd`."""

    def __init__(self, cwd="/work/shop"):
        self.cwd = cwd
        self._steps = []

    def prompt(self, text):
        return self._add("prompt", text)

    def run(self, command, output="", exit_code=0):
        return self._add("run", command, output, exit_code)

    def write(self, path, content, before=None):
        """Write a whole file. Without `before` it is a new one."""
        return self._add("write", self._absolute(path), content, before)

    def edit(self, path, old, new, before=None, ok=True):
        """Replace text. `before` is the whole file beforehand, as the client recorded it."""
        return self._add("edit", self._absolute(path), old, new, before, ok)

    def read(self, path, content):
        """Read a whole file. Codex has no tool for that, and runs `cat`."""
        return self._add("read", self._absolute(path), content)

    def tool(self, name, arguments, output):
        """Call any other tool. `arguments` is its input, as a dict."""
        return self._add("tool", name, arguments, output)

    def subagent(self, brief, report):
        """Delegate to a subagent whose log is absent."""
        return self._add("subagent", brief, report)

    def say(self, text):
        return self._add("say", text)

    def rows(self, format="claude-code"):
        return self._written(format).rows

    def _written(self, format):
        writer = WRITERS[format](self.cwd)
        for name, arguments in self._steps:
            getattr(writer, name)(*arguments)
        return writer

    def save(self, folder, format="claude-code") -> Path:
        """Write the log into `folder`, under a name that is not yet taken."""
        folder = Path(folder)
        folder.mkdir(parents=True, exist_ok=True)
        writer = self._written(format)
        if document := getattr(writer, "document", None):
            suffix, text = "json", json.dumps(document, indent=2) + "\n"
        else:
            suffix, text = "jsonl", "".join(json.dumps(row) + "\n" for row in writer.rows)
        path, number = folder / f"{format}.{suffix}", 1
        while path.exists():
            number += 1
            path = folder / f"{format}-{number}.{suffix}"
        path.write_text(text, "utf-8")
        return path

    def _add(self, name, *arguments):
        self._steps.append((name, arguments))
        return self

    def _absolute(self, path):
        return posixpath.join(self.cwd, path)


def _time(number):
    return f"2026-01-05T{10 + number // 3600:02}:{number // 60 % 60:02}:{number % 60:02}.000Z"


class ClaudeCode:
    def __init__(self, cwd):
        self.cwd = cwd
        self.rows = []

    def prompt(self, text):
        self._row("user", {"role": "user", "content": text})

    def say(self, text):
        self._reply({"type": "text", "text": text})

    def run(self, command, output, exit_code):
        given = {"command": command}
        if exit_code:
            self._call("Bash", given, f"Exit code {exit_code}\n{output}", failed=True)
        else:
            details = {"stdout": output, "stderr": "", "interrupted": False}
            self._call("Bash", given, output or "(Bash completed with no output)", details)

    def write(self, path, content, before):
        kind = "create" if before is None else "update"
        details = {"type": kind, "filePath": path, "content": content, "originalFile": before}
        text = f"File created successfully at: {path}" if before is None else _updated(path)
        self._call("Write", {"file_path": path, "content": content}, text, details)

    def edit(self, path, old, new, before, ok):
        given = {"file_path": path, "old_string": old, "new_string": new}
        if ok:
            details = {"filePath": path, "oldString": old, "newString": new, "originalFile": before}
            self._call("Edit", given, _updated(path), details)
        else:
            error = f"String to replace not found in file.\nString: {old}"
            self._call("Edit", given, f"<tool_use_error>{error}</tool_use_error>", failed=True)

    def read(self, path, content):
        lines = content.split("\n")
        shown = "\n".join(f"{number}\t{line}" for number, line in enumerate(lines, 1))
        counts = {"startLine": 1, "numLines": len(lines), "totalLines": len(lines)}
        details = {"type": "text", "file": {"filePath": path, "content": content, **counts}}
        self._call("Read", {"file_path": path}, shown, details)

    def tool(self, name, arguments, output):
        blocks = [{"type": "text", "text": output}]
        self._call(name, arguments, blocks, blocks)

    def subagent(self, brief, report):
        blocks = [{"type": "text", "text": report}]
        details = {"status": "completed", "agentId": f"a{len(self.rows):06}", "content": blocks}
        self._call("Agent", {"prompt": brief, "subagent_type": "general-purpose"}, blocks, details)

    def _call(self, name, given, content, details=None, failed=False):
        call_id = f"toolu_{len(self.rows):03}"
        self._reply({"type": "tool_use", "id": call_id, "name": name, "input": given})
        block = {"type": "tool_result", "tool_use_id": call_id, "content": content}
        message = {"role": "user", "content": [{**block, "is_error": failed}]}
        self._row("user", message, toolUseResult=f"Error: {content}" if failed else details)

    def _reply(self, block):
        reply = {"id": f"msg_{len(self.rows):03}", "role": "assistant", "model": "test-model"}
        self._row("assistant", {**reply, "content": [block]})

    def _row(self, kind, message, **extra):
        row = {
            "type": kind,
            "uuid": f"00000000-0000-4000-8000-{len(self.rows):012}",
            "parentUuid": self.rows[-1]["uuid"] if self.rows else None,
            "isSidechain": False,
            "sessionId": SESSION_ID,
            "timestamp": _time(len(self.rows)),
            "cwd": self.cwd,
            "gitBranch": "main",
            "version": "2.1.358",
            "message": message,
        }
        self.rows.append(row | extra)


def _updated(path):
    return f"The file {path} has been updated successfully."


class Codex:
    def __init__(self, cwd):
        self.cwd = cwd
        self.rows = []
        meta = {"id": SESSION_ID, "cwd": cwd, "cli_version": "0.177.3", "git": {"branch": "main"}}
        self._row("session_meta", meta)

    def prompt(self, text):
        self._row("event_msg", {"type": "task_started"})
        self._row("turn_context", {"cwd": self.cwd, "model": "test-model"})
        self._model("message", role="user", content=[{"type": "input_text", "text": text}])
        self._item("UserMessage", content=[{"type": "text", "text": text}])

    def say(self, text):
        self._item("AgentMessage", content=[{"type": "Text", "text": text}])
        self._model("message", role="assistant", content=[{"type": "output_text", "text": text}])

    def run(self, command, output, exit_code):
        call_id = self._call("exec_command", {"cmd": command})
        self._item(
            "CommandExecution",
            id=call_id,
            command=["/bin/bash", "-lc", command],
            cwd=f"file://{self.cwd}",
            status="failed" if exit_code else "completed",
            aggregated_output=output,
            exit_code=exit_code,
        )
        header = f"Wall time: 0.1 seconds\nProcess exited with code {exit_code}\nOutput:\n"
        self._model("function_call_output", call_id=call_id, output=header + output)

    def write(self, path, content, before):
        if before is not None:
            self._update(path, before, content, ok=True)
            return
        body = "".join(f"+{line}\n" for line in content.splitlines())
        self._patch(f"*** Add File: {path}\n{body}", {path: {"type": "add", "content": content}})

    def edit(self, path, old, new, before, ok):
        if before is not None and old in before:
            old, new = before, before.replace(old, new, 1)
        self._update(path, old, new, ok)

    def read(self, path, content):
        self.run(f"cat {shlex.quote(path)}", content, 0)

    def tool(self, name, arguments, output):
        self._model("function_call_output", call_id=self._call(name, arguments), output=output)

    def subagent(self, brief, report):
        agent = f"agent-{len(self.rows)}"
        self.tool("spawn_agent", {"message": brief}, json.dumps({"agent_id": agent}))
        status = json.dumps({"status": {agent: {"completed": report}}})
        self.tool("wait_agent", {"targets": [agent]}, status)

    def _update(self, path, old, new, ok):
        lines = list(difflib.unified_diff(old.splitlines(), new.splitlines(), lineterm=""))[2:]
        diff = "".join(f"{line}\n" for line in lines)
        body = "".join("@@\n" if line.startswith("@@") else f"{line}\n" for line in lines)
        changes = {path: {"type": "update", "unified_diff": diff}}
        self._patch(f"*** Update File: {path}\n{body}", changes if ok else None)

    def _patch(self, body, changes):
        call_id = f"call_{len(self.rows):03}"
        patch = f"*** Begin Patch\n{body}*** End Patch"
        self._model("custom_tool_call", call_id=call_id, name="apply_patch", input=patch)
        output = "apply_patch verification failed: Failed to find expected lines"
        if changes:
            self._item("FileChange", id=call_id, changes=changes, status="completed")
            output = "Exit code: 0\nWall time: 0.1 seconds\nOutput:\nSuccess."
        self._model("custom_tool_call_output", call_id=call_id, output=output)

    def _call(self, name, arguments):
        call_id = f"call_{len(self.rows):03}"
        self._model("function_call", call_id=call_id, name=name, arguments=json.dumps(arguments))
        return call_id

    def _model(self, kind, **fields):
        self._row("response_item", {"type": kind, **fields})

    def _item(self, kind, **fields):
        self._row("event_msg", {"type": "item_completed", "item": {"type": kind, **fields}})

    def _row(self, kind, payload):
        self.rows.append({"timestamp": _time(len(self.rows)), "type": kind, "payload": payload})


WRITERS = {
    "claude-code": ClaudeCode,
    "codex": Codex,
    "gemini-cli": writers.GeminiCli,
    "opencode": writers.OpenCode,
    "copilot-cli": writers.CopilotCli,
    "cursor": writers.Cursor,
    "pi": writers.Pi,
    "mini-swe-agent": writers.MiniSweAgent,
    "atif": writers.Atif,
}
