"""A scripted model on loopback, which speaks each client's protocol."""

import itertools
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Model(ThreadingHTTPServer):
    """Answers each request with the next step, and with the last one from then on.

    A step is {"say": text}, {"run": command} or {"check": the arguments of sayso's tool}, with
    "as" where the tool has another name.
    """

    def __init__(self, steps):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.steps = steps
        self.requests = []
        self.ids = itertools.count()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def next_step(self, request):
        # A request without tools is a side job, such as a title.
        if not request.get("tools") and "additional_tools" not in json.dumps(request):
            return {"say": "A title"}
        # Codex begins a turn while its MCP servers still start, and no real model is this quick.
        outputs = [item["output"] for item in request.get("input", []) if "output" in item]
        if "check is not a function" in json.dumps(outputs[-1:]):
            time.sleep(0.5)
        else:
            self.requests.append(request)
        return self.steps[min(len(self.requests), len(self.steps)) - 1]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        path = self.path.partition("?")[0]
        speak = next((speak for end, speak in _PROTOCOLS.items() if path.endswith(end)), None)
        if speak is None:
            self.send_error(404)
            return
        step = self.server.next_step(request)
        body = "".join(speak(step, f"call_{next(self.server.ids)}")).encode()
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def _data(**fields):
    return f"data: {json.dumps(fields)}\n\n"


def _event(kind, **fields):
    return f"event: {kind}\n{_data(type=kind, **fields)}"


def _call(step, shell, check):
    if "run" in step:
        return shell, {"command": step["run"], "description": "Run it"}
    return step.get("as", check), step["check"]


def _anthropic(step, id):
    usage = {"input_tokens": 10, "output_tokens": 10}
    message = {"id": f"msg_{id}", "type": "message", "role": "assistant", "model": "scripted"}
    if "say" in step:
        block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": step["say"]}
    else:
        name, arguments = _call(step, "Bash", "mcp__sayso__check")
        block = {"type": "tool_use", "id": id, "name": name, "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(arguments)}
    yield _event("message_start", message={**message, "content": [], "usage": usage})
    yield _event("content_block_start", index=0, content_block=block)
    yield _event("content_block_delta", index=0, delta=delta)
    yield _event("content_block_stop", index=0)
    reason = "end_turn" if "say" in step else "tool_use"
    yield _event("message_delta", delta={"stop_reason": reason}, usage=usage)
    yield _event("message_stop")


def _responses(step, id):
    if "say" in step:
        item = {"type": "message", "role": "assistant", "id": f"msg_{id}", "phase": "final_answer"}
        item["content"] = [{"type": "output_text", "text": step["say"]}]
    else:
        name = "exec_command" if "run" in step else "mcp__sayso__check"
        arguments = {"cmd": step["run"]} if "run" in step else step["check"]
        script = f"text(await tools.{name}({json.dumps(arguments)}));"
        item = {"type": "custom_tool_call", "call_id": id, "name": "exec", "input": script}
    usage = {"input_tokens": 10, "output_tokens": 10, "total_tokens": 20}
    yield _event("response.created", response={"id": id})
    yield _event("response.output_item.done", item=item)
    yield _event("response.completed", response={"id": id, "usage": usage})


def _gemini(step, id):
    if "say" in step:
        part = {"text": step["say"]}
    else:
        name, arguments = _call(step, "run_shell_command", "mcp_sayso_check")
        part = {"functionCall": {"name": name, "args": arguments}}
    candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}
    usage = {"promptTokenCount": 10, "candidatesTokenCount": 10, "totalTokenCount": 20}
    yield _data(candidates=[candidate], usageMetadata=usage)


def _chat(step, id):
    if "say" in step:
        delta, reason = {"content": step["say"]}, "stop"
    else:
        name, arguments = _call(step, "bash", "sayso_check")
        function = {"name": name, "arguments": json.dumps(arguments)}
        call = {"index": 0, "id": id, "type": "function", "function": function}
        delta, reason = {"tool_calls": [call]}, "tool_calls"
    usage = {"prompt_tokens": 10, "completion_tokens": 10, "total_tokens": 20}
    yield _data(id=id, choices=[{"index": 0, "delta": {"role": "assistant", **delta}}])
    yield _data(id=id, choices=[{"index": 0, "delta": {}, "finish_reason": reason}], usage=usage)
    yield "data: [DONE]\n\n"


_PROTOCOLS = {
    "/v1/messages": _anthropic,
    "/v1/responses": _responses,
    ":streamGenerateContent": _gemini,
    "/v1/chat/completions": _chat,
}
