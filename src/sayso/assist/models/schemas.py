"""A msgspec type as the kind of JSON Schema that both APIs can enforce."""

from typing import Any

import msgspec


def strict_schema(shape: type) -> dict[str, Any]:
    """No references, no optional fields and no others. The type may not contain itself."""
    schema = msgspec.json.schema(shape)
    return _strict(schema, schema.pop("$defs", {}))


def _strict(schema: dict[str, Any], named: dict[str, Any]) -> dict[str, Any]:
    node = {key: value for key, value in schema.items() if key not in ("title", "default")}
    if reference := node.pop("$ref", None):
        return _strict(named[reference.rpartition("/")[2]], named) | node
    if "properties" in node:
        fields = {name: _strict(field, named) for name, field in node["properties"].items()}
        node |= {"properties": fields, "required": list(fields), "additionalProperties": False}
    if isinstance(node.get("items"), dict):
        node["items"] = _strict(node["items"], named)
    if "anyOf" in node:
        node["anyOf"] = [_strict(choice, named) for choice in node["anyOf"]]
    if "enum" in node and all(isinstance(choice, str) for choice in node["enum"]):
        node["type"] = "string"
    return node
