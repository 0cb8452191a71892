"""A scripted language model on loopback, which speaks Anthropic's API and OpenAI's.

with model_server(monkeypatch, "openai") as model:  # the user's settings now name it
    model.script(says({"claims": []}), refuses())
    ...
    assert "42 tests" in model.asked[0].prompt
"""

import json
from contextlib import contextmanager
from typing import NamedTuple

import tomlkit

from sayso.settings.files import personal_file
from tests.loopback import answer, serving, silence

APIS = ("anthropic", "openai")
PATHS = {"anthropic": "/v1/messages", "openai": "/v1/chat/completions"}
INPUT_TOKENS, OUTPUT_TOKENS = 120, 30  # what each reply is said to cost


class Asked(NamedTuple):
    model: str
    instructions: str
    prompt: str
    schema: dict
    headers: dict
    body: dict


def _asked(request):
    body = json.loads(request.body)
    if request.path == PATHS["anthropic"]:
        instructions, schema = body["system"], body["output_config"]["format"]["schema"]
    else:
        instructions = body["messages"][0]["content"]
        schema = body["response_format"]["json_schema"]["schema"]
    headers = {name.lower(): value for name, value in request.headers.items()}
    return Asked(
        body["model"], instructions, body["messages"][-1]["content"], schema, headers, body
    )


def _reply(request, text, stop, finish, refusal=None):
    if request.path == PATHS["anthropic"]:
        body = {
            "type": "message",
            "role": "assistant",
            "content": [{"type": "text", "text": text}] if text else [],
            "stop_reason": stop,
            "usage": {"input_tokens": INPUT_TOKENS, "output_tokens": OUTPUT_TOKENS},
        }
    else:
        message = {"role": "assistant", "content": text, "refusal": refusal}
        body = {
            "object": "chat.completion",
            "choices": [{"index": 0, "message": message, "finish_reason": finish}],
            "usage": {"prompt_tokens": INPUT_TOKENS, "completion_tokens": OUTPUT_TOKENS},
        }
    answer(body, headers={"Content-Type": "application/json"})(request)


def says(reply):
    """A string as it is, and other data as JSON. A function is first called with the Asked."""

    def write(request):
        value = reply(_asked(request)) if callable(reply) else reply
        _reply(request, value if isinstance(value, str) else json.dumps(value), "end_turn", "stop")

    return write


def refuses():
    return lambda request: _reply(request, None, "refusal", "stop", "I cannot help with that.")


def cut_off(text='{"half": "a rep'):
    return lambda request: _reply(request, text, "max_tokens", "length")


def fails(status, message="no", headers=None):
    body = {"type": "error", "error": {"type": "api_error", "message": message}}
    return answer(body, status, {"Content-Type": "application/json", **(headers or {})})


def hangs():
    """Pair it with a short `timeout`."""
    return silence


class ModelServer:
    def __init__(self, server, api):
        self.api = api
        self.url = server.url + ("/v1" if api == "openai" else "")
        self._server = server

    def script(self, *replies):
        """Give these replies in turn, and the last one from then on."""
        self._server.on(PATHS[self.api], *replies)

    def choose(self, step="default", **keys):
        """Name this server in the user's own settings. `key_variable` is written with a `-`."""
        table = {"model": "scripted", "api": self.api, "url": self.url, "context": 100_000}
        table |= {name.replace("_", "-"): value for name, value in keys.items()}
        path = personal_file()
        path.parent.mkdir(parents=True, exist_ok=True)
        settings = tomlkit.parse(path.read_text() if path.exists() else "").unwrap()
        settings.setdefault("models", {})[step] = table
        path.write_text(tomlkit.dumps(settings))

    @property
    def asked(self):
        return [_asked(request) for request in self._server.requests]


@contextmanager
def model_server(monkeypatch, api="openai", step="default", **keys):
    # The SDK would pause for over a second between the tries of each scripted failure.
    monkeypatch.setattr(f"{api}._base_client.INITIAL_RETRY_DELAY", 0.01)
    with serving(monkeypatch) as server:
        model = ModelServer(server, api)
        model.choose(step, **keys)
        yield model
