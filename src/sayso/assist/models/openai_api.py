"""OpenAI's Chat Completions API, which Gemini, Ollama and llama.cpp also serve, through its SDK."""

from typing import Annotated
from urllib.parse import urlsplit

import httpx2
import msgspec
import openai
from msgspec import Meta, Struct

from sayso.assist.models.connection import RETRIES, Connection
from sayso.assist.models.values import Completion, Destination, Question, Usage


class _Message(Struct):
    content: str | None = None
    refusal: str | None = None


class _Choice(Struct):
    message: _Message | None = None
    finish_reason: str | None = None


class _Tokens(Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Reply(Struct):
    choices: Annotated[list[_Choice], Meta(min_length=1)]
    usage: _Tokens | None = None


def complete(destination: Destination, question: Question) -> Completion:
    connection = Connection(destination, {"authorization": f"Bearer {destination.key}"})
    # Local servers hold the reply to the schema without showing it to the model.
    schema = msgspec.json.encode(question.schema).decode()
    instructions = f"{question.instructions}\n\nReply in JSON that follows this schema: {schema}"
    # OpenAI's newer models refuse the older name, which is the only one that some servers know.
    newer = urlsplit(destination.url).hostname == "api.openai.com"
    try:
        with (
            openai.OpenAI(
                api_key="unused",  # keeps the SDK from looking for one; the connection adds ours
                base_url=destination.url,
                http_client=connection.client,
                timeout=destination.timeout,
                max_retries=RETRIES,
            ) as client,
            client.chat.completions.with_streaming_response.create(
                model=destination.model,
                max_completion_tokens=question.max_tokens if newer else openai.omit,
                max_tokens=openai.omit if newer else question.max_tokens,
                messages=[
                    {"role": "system", "content": instructions},
                    {"role": "user", "content": question.prompt},
                ],
                response_format={
                    "type": "json_schema",
                    "json_schema": {"name": "reply", "schema": question.schema, "strict": True},
                },
            ) as response,
        ):
            return _completion(connection.read(response.iter_bytes(), _Reply))
    except (openai.APITimeoutError, httpx2.TimeoutException):
        raise connection.timed_out() from None
    except openai.APIStatusError as error:
        raise connection.rejected(error.status_code, error.body) from None
    except (openai.OpenAIError, httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise connection.unreachable(error) from None


def _completion(reply: _Reply) -> Completion:
    choice, used = reply.choices[0], reply.usage or _Tokens()
    message, stop = choice.message or _Message(), choice.finish_reason
    refused = message.refusal or stop == "content_filter"
    return Completion(
        text=message.content or "",
        ending="refused" if refused else "cut-off" if stop == "length" else "done",
        usage=Usage(used.prompt_tokens or 0, used.completion_tokens or 0),
    )
