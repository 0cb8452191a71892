"""Rows in each client's shape, for what the builder does not write."""

import json
from pathlib import Path

from sayso.model.record import SessionInfo
from sayso.readers import open_record, read_bytes

CAPTURES = Path(__file__).parent.parent / "fixtures" / "captures"


def jsonl(rows):
    return "".join(json.dumps(row) + "\n" for row in rows).encode()


def save(path, *rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(jsonl(rows))
    return path


def read(*rows):
    return _without_info(read_bytes(jsonl(rows), "log"))


def read_file(path):
    return _without_info(open_record(str(path)))


def _without_info(record):
    return [event for event in record.events if not isinstance(event, SessionInfo)]


def only(kind, events):
    return [event for event in events if isinstance(event, kind)]


def kinds(events):
    return [type(event).__name__ for event in events]


def user(content, **extra):
    return {"type": "user", "message": {"content": content}, **extra}


def says(text, reply=None, **extra):
    message = {"id": reply, "content": [{"type": "text", "text": text}]}
    return {"type": "assistant", "message": message, **extra}


def calls(call_id, name, given, **extra):
    block = {"type": "tool_use", "id": call_id, "name": name, "input": given}
    return {"type": "assistant", "message": {"content": [block]}, **extra}


def bash(call_id, command, **extra):
    return calls(call_id, "Bash", {"command": command}, **extra)


def result(call_id, content, failed=False, **extra):
    block = {"type": "tool_result", "tool_use_id": call_id, "content": content, "is_error": failed}
    return user([block], **extra)


def model(kind, **fields):
    return {"type": "response_item", "payload": {"type": kind, **fields}}


def event(kind, **fields):
    return {"type": "event_msg", "payload": {"type": kind, **fields}}


def function(call_id, name, **arguments):
    return model("function_call", call_id=call_id, name=name, arguments=json.dumps(arguments))


def output(call_id, text):
    return model("function_call_output", call_id=call_id, output=text)
