"""Anthropic's Messages API, through its SDK."""

import anthropic
import httpx2
from msgspec import Struct

from sayso.assist.models.connection import RETRIES, Connection
from sayso.assist.models.values import Completion, Destination, Question, Usage

_CUT = ("max_tokens", "model_context_window_exceeded")


class _Block(Struct):
    type: str
    text: str = ""


class _Tokens(Struct):
    input_tokens: int | None = None
    cache_creation_input_tokens: int | None = None
    cache_read_input_tokens: int | None = None
    output_tokens: int | None = None


class _Message(Struct):
    content: list[_Block]
    stop_reason: str | None = None
    usage: _Tokens | None = None


def complete(destination: Destination, question: Question) -> Completion:
    connection = Connection(destination, {"x-api-key": destination.key})
    schema = anthropic.transform_schema(question.schema)
    try:
        with (
            anthropic.Anthropic(
                api_key="unused",  # keeps the SDK from looking for one; the connection adds ours
                base_url=destination.url,
                http_client=connection.client,
                timeout=destination.timeout,
                max_retries=RETRIES,
                open_telemetry=False,
            ) as client,
            client.messages.with_streaming_response.create(
                model=destination.model,
                max_tokens=question.max_tokens,
                system=question.instructions,
                messages=[{"role": "user", "content": question.prompt}],
                output_config={"format": {"type": "json_schema", "schema": schema}},
            ) as response,
        ):
            return _completion(connection.read(response.iter_bytes(), _Message))
    except (anthropic.APITimeoutError, httpx2.TimeoutException):
        raise connection.timed_out() from None
    except anthropic.APIStatusError as error:
        raise connection.rejected(error.status_code, error.body) from None
    except (anthropic.AnthropicError, httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise connection.unreachable(error) from None


def _completion(message: _Message) -> Completion:
    stop, used = message.stop_reason, message.usage or _Tokens()
    read = (used.input_tokens, used.cache_creation_input_tokens, used.cache_read_input_tokens)
    return Completion(
        text="".join(block.text for block in message.content if block.type == "text"),
        ending="refused" if stop == "refusal" else "cut-off" if stop in _CUT else "done",
        usage=Usage(sum(count or 0 for count in read), used.output_tokens or 0),
    )
