"""The report as JSON, and the schema that it follows."""

import json

import msgspec

from sayso.model.report import Report


def render(report: Report) -> str:
    # Escaped to ASCII, it survives any console or pipe, and holds no control character.
    return json.dumps(msgspec.to_builtins(report), indent=2) + "\n"


def schema() -> str:
    document = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **msgspec.json.schema(Report),
    }
    return json.dumps(document, indent=2) + "\n"
