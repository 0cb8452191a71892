"""The OpenAPI description of replies, from the types that they are made of."""

from typing import Any

import msgspec
from msgspec import Struct

from sayso.model.report import Report
from sayso.runs import Page, Run
from sayso.runs.values import Signer

Responses = dict[int | str, dict[str, Any]]
_REF = "#/components/schemas/{name}"


class Refusal(Struct):
    detail: str


def json_of(shape: object, description: str) -> dict[str, Any]:
    (schema,), _ = msgspec.json.schema_components([shape], ref_template=_REF)
    return {"description": description, "content": {"application/json": {"schema": schema}}}


def bytes_of(media_type: str, description: str) -> Responses:
    return {200: {"description": description, "content": {media_type: {}}}}


def components() -> dict[str, Any]:
    shapes = [Report, Page, Run, Refusal, Signer]
    return msgspec.json.schema_components(shapes, ref_template=_REF)[1]


REFUSALS: Responses = {
    "4XX": json_of(Refusal, "Refused, for the reason given."),
    503: json_of(Refusal, "The database cannot be used now."),
}
