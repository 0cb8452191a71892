"""How the clients with a table of tools write a session. See builder.py."""

import json
import shlex
from typing import ClassVar

SESSION_ID = "5e551011-0000-4000-8000-000000000001"
TIME = "2026-01-05T10:00:00.000Z"


class Writer:
    """`tools` gives each tool's name and then its arguments' names."""

    document = None  # set by formats that are one JSON value

    def __init__(self, cwd):
        self.cwd = cwd
        self.rows = []
        self.start()

    def run(self, command, output, exit_code):
        self._use("run", [command], self.ran(output, exit_code), exit_code=exit_code)

    def write(self, path, content, before):
        self._use("write", [path, content], "Written.", before=before, after=content)

    def edit(self, path, old, new, before, ok):
        after = before and before.replace(old, new, 1)
        text = "Edited." if ok else "Could not find the text."
        self._use("edit", [path, old, new], text, failed=not ok, before=before, after=after)

    def read(self, path, content):
        self._use("read", [path], self.shown(content))

    def tool(self, name, arguments, output):
        self.call(name, arguments, output)

    def subagent(self, brief, report):
        self._use("subagent", [brief], report)

    def ran(self, output, exit_code):
        return output

    def shown(self, content):
        return content

    def _use(self, step, values, text, **known):
        name, *keys = self.tools[step].split()
        self.call(name, dict(zip(keys, values, strict=True)), text, **known)

    def _id(self):
        return f"id_{len(self.rows):03}"


class GeminiCli(Writer):
    tools: ClassVar = {
        "run": "run_shell_command command",
        "write": "write_file file_path content",
        "edit": "replace file_path old_string new_string",
        "read": "read_file file_path",
        "subagent": "invoke_agent prompt",
    }

    def start(self):
        self.rows.append({"sessionId": SESSION_ID, "projectHash": "0" * 64, "startTime": TIME})

    def prompt(self, text):
        self.rows.append({"id": self._id(), "type": "user", "content": [{"text": text}]})

    def say(self, text):
        self.rows.append({"id": self._id(), "type": "gemini", "content": text})

    def ran(self, output, exit_code):
        status = f"\nExit Code: {exit_code}" if exit_code else ""
        return f"Output: {output or '(empty)'}{status}\nProcess Group PGID: 7"

    def call(self, name, given, text, failed=False, before=None, after=None, exit_code=None):
        call = {
            "name": name,
            "args": given,
            "status": "error" if failed else "success",
            "result": [{"functionResponse": {"response": {"error" if failed else "output": text}}}],
            "description": f"[current working directory {self.cwd}]",
        }
        if after is not None and not failed:
            versions = {"originalContent": before or "", "newContent": after}
            call["resultDisplay"] = versions | {"isNewFile": before is None}
        self.rows.append({"id": self._id(), "type": "gemini", "content": "", "toolCalls": [call]})


class OpenCode(Writer):
    tools: ClassVar = {
        "run": "bash command",
        "write": "write filePath content",
        "edit": "edit filePath oldString newString",
        "read": "read filePath",
        "subagent": "task prompt",
    }

    def start(self):
        self.document = {"info": {"id": SESSION_ID, "directory": self.cwd}, "messages": self.rows}

    def prompt(self, text):
        self._message("user", {"type": "text", "text": text})

    def say(self, text):
        self._message("assistant", {"type": "text", "text": text})

    def shown(self, content):
        lines = [f"{number}: {line}" for number, line in enumerate(content.splitlines(), 1)]
        end = f"(End of file - total {len(lines)} lines)"
        return "\n".join(["<content>", *lines, "", end, "</content>"])

    def call(self, name, given, text, failed=False, before=None, after=None, exit_code=None):
        details = {
            "bash": {"exit": exit_code},
            "write": {"exists": before is not None},
            "edit": {"filediff": {"before": before, "after": after}},
        }
        state = {"status": "completed", "output": text, "metadata": details.get(name, {})}
        state = {"status": "error", "error": text} if failed else state
        part = {"type": "tool", "tool": name, "state": {"input": given, **state}}
        self._message("assistant", part)

    def _message(self, role, part):
        self.rows.append({"info": {"id": self._id(), "role": role}, "parts": [part]})


class CopilotCli(Writer):
    tools: ClassVar = {
        "run": "bash command",
        "write": "create path file_text",
        "edit": "edit path old_str new_str",
        "read": "view path",
        "subagent": "task prompt",
    }

    def start(self):
        self._event("session.start", sessionId=SESSION_ID, context={"cwd": self.cwd})

    def prompt(self, text):
        self._event("user.message", content=text)

    def say(self, text):
        self._event("assistant.message", content=text)

    def ran(self, output, exit_code):
        return f"{output}\n<exited with exit code {exit_code}>"

    def shown(self, content):
        return "\n".join(f"{n}. {line}" for n, line in enumerate(content.split("\n"), 1))

    def call(self, name, given, text, failed=False, before=None, **_):
        call_id = self._id()
        text = "Created file here" if name == "create" and before is None else text
        result = {"error": {"message": text}} if failed else {"result": {"content": text}}
        self._event("tool.execution_start", toolCallId=call_id, toolName=name, arguments=given)
        self._event("tool.execution_complete", toolCallId=call_id, success=not failed, **result)

    def _event(self, kind, **data):
        self.rows.append({"type": kind, "timestamp": TIME, "data": data})


class Cursor(Writer):
    tools: ClassVar = {
        "run": "shell command",
        "write": "edit path streamContent",
        "edit": "edit path oldText newText",
        "read": "read path",
        "subagent": "task prompt",
    }

    def start(self):
        self._row("system", subtype="init", apiKeySource="env", cwd=self.cwd)

    def prompt(self, text):
        self._row("user", message={"content": [{"type": "text", "text": text}]})

    def say(self, text):
        self._row("assistant", message={"content": [{"type": "text", "text": text}]})

    def call(self, name, given, text, failed=False, before=None, after=None, exit_code=None):
        body = {"content": text}
        if name == "shell":
            body = {"exitCode": exit_code, "stdout": text}
        elif after is not None and not failed:
            body = {"beforeFullFileContent": before, "afterFullFileContent": after}
            body["diffString"] = "--- /dev/null" if before is None else "--- a"
        result = {"error" if failed else "failure" if exit_code else "success": body}
        call_id = self._id()
        for subtype, fields in (("started", {"args": given}), ("completed", {"result": result})):
            call = {f"{name}ToolCall": fields}
            self._row("tool_call", subtype=subtype, call_id=call_id, tool_call=call)

    def _row(self, kind, **fields):
        self.rows.append({"type": kind, "session_id": SESSION_ID, **fields})


class Pi(Writer):
    tools: ClassVar = {
        "run": "bash command",
        "write": "write path content",
        "edit": "edit path oldText newText",
        "read": "read path",
        "subagent": "subagent task",
    }

    def start(self):
        self.rows.append({"type": "session", "id": SESSION_ID, "cwd": self.cwd})

    def prompt(self, text):
        self._message("user", {"type": "text", "text": text})

    def say(self, text):
        self._message("assistant", {"type": "text", "text": text})

    def ran(self, output, exit_code):
        return f"{output}\n\nCommand exited with code {exit_code}" if exit_code else output

    def call(self, name, given, text, failed=False, exit_code=None, **_):
        key, failed = self._id(), failed or bool(exit_code)
        self._message(
            "assistant", {"type": "toolCall", "id": key, "name": name, "arguments": given}
        )
        self._message("toolResult", {"type": "text", "text": text}, toolCallId=key, isError=failed)

    def _message(self, role, block, **fields):
        message = {"role": role, "content": [block], **fields}
        self.rows.append({"type": "message", "message": message})


class MiniSweAgent(Writer):
    """It has only a shell, so every step is a command."""

    def start(self):
        info = {"exit_status": "Submitted", "config": {"environment": {"cwd": self.cwd}}}
        self.document = {"info": info, "messages": self.rows, "instance_id": SESSION_ID}

    def prompt(self, text):
        text = f"The user added a new task: {text}" if self.rows else text
        self.rows.append({"role": "user", "content": text})

    def say(self, text):
        self.rows.append({"role": "assistant", "content": text})

    def run(self, command, output, exit_code):
        self.say(f"```bash\n{command}\n```")
        seen = f"<returncode>{exit_code}</returncode>\n<output>\n{output}</output>"
        self.rows.append({"role": "user", "content": seen})

    def write(self, path, content, before):
        if before is not None:
            self.read(path, before)
        self.run(f"cat > {shlex.quote(path)} <<'EOF'\n{content.rstrip()}\nEOF", "", 0)

    def edit(self, path, old, new, before, ok):
        if ok and before is not None:
            self.write(path, before.replace(old, new, 1), before)
        else:
            command = shlex.join(["sed", "-i", f"s|{old}|{new}|", path])
            self.run(command, "" if ok else f"sed: can't read {path}", 0 if ok else 2)

    def read(self, path, content):
        self.run(f"cat {shlex.quote(path)}", content, 0)

    def tool(self, name, arguments, output):
        self.run(shlex.join([name, json.dumps(arguments)]), output, 0)

    def subagent(self, brief, report):
        self.run(shlex.join(["./delegate", brief]), report, 0)


class Atif(Writer):
    tools: ClassVar = {
        "run": "bash command",
        "write": "write path content",
        "edit": "edit path old_string new_string",
        "read": "read path",
        "subagent": "task prompt",
    }

    def start(self):
        agent = {"name": "my-agent", "version": "1", "extra": {"cwd": self.cwd}}
        self.document = {"schema_version": "ATIF-v1.8", "session_id": SESSION_ID, "agent": agent}
        self.document["steps"] = self.rows

    def prompt(self, text):
        self._step("user", text)

    def say(self, text):
        self._step("agent", text)

    def call(self, name, given, text, failed=False, exit_code=None, **_):
        call = {"tool_call_id": self._id(), "function_name": name, "arguments": given}
        extra = {"exit_code": exit_code, "is_error": failed}
        result = {"source_call_id": self._id(), "content": text, "extra": extra}
        self._step("agent", "", tool_calls=[call], observation={"results": [result]})

    def _step(self, source, text, **more):
        self.rows.append({"step_id": len(self.rows) + 1, "source": source, "message": text, **more})
