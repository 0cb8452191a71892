"""Types, schemas and values as lines of facts, so written that an addition changes no old line."""

import inspect
import json
import types
import typing
from collections import abc

import msgspec

import sayso

_PUBLIC = {getattr(sayso, name) for name in sayso.__all__ if name[0].isupper()}
# They are public as keys of the settings file, and their classes are not exported.
_PRIVATE = {"python sayso.Settings.trust", "python sayso.Settings.models"}


def of_schema(path, schema, root=None, *, sent=False):
    """`sent` is for what a caller writes, where a new required field or default is a break."""
    root = root or schema
    if reference := schema.get("$ref"):
        if reference.endswith("/Report") and not path.startswith("json"):
            yield f"{path}: the JSON report"
            return
        schema = root
        for key in reference.split("/")[1:]:
            schema = schema[key]
    if choices := schema.get("anyOf"):
        for choice in choices:
            yield from of_schema(path, choice, root, sent=sent)
        return
    if "enum" in schema:
        yield from (f"{path}: {json.dumps(value)}" for value in schema["enum"])
    else:
        yield f"{path}: {schema.get('type', 'any')}"
    if sent and "properties" in schema:
        yield f"{path} requires {sorted(schema.get('required', ()))}"
    for name, field in schema.get("properties", {}).items():
        yield from of_schema(f"{path}.{name}", field, root, sent=sent)
        if sent and isinstance(field.get("default"), int | float):
            yield f"{path}.{name} defaults to {field['default']}"
    inner = [schema.get("items"), schema.get("additionalProperties")]
    for item in (*inner, *schema.get("prefixItems", ())):
        if isinstance(item, dict):
            yield from of_schema(f"{path}[]", item, root, sent=sent)


def of_value(path, value):
    """For JSON that no type describes."""
    if isinstance(value, dict):
        for name, item in value.items():
            yield from of_value(f"{path}.{name}", item)
    elif isinstance(value, list):
        for item in value:
            yield from of_value(f"{path}[]", item)
    else:
        yield path


def of_function(path, function):
    hints = typing.get_type_hints(function)
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for place, one in enumerate(parameters, 1):
        name = f"{path}({'*' * (one.kind is one.VAR_POSITIONAL)}{one.name})"
        yield from _of_type(name, hints[one.name])
        if one.kind is not one.KEYWORD_ONLY:
            yield f"{name} is argument {place}"
        if one.default is not one.empty:
            yield f"{name} defaults to {one.default!r}"
    required = [p.name for p in parameters if p.default is p.empty and p.kind != p.VAR_POSITIONAL]
    yield f"{path}() requires {required}"
    yield from _of_type(f"{path}() returns", hints["return"])


def of_class(path, cls):
    if issubclass(cls, BaseException):
        bases = [base for base in cls.__mro__[1:] if base in {*_PUBLIC, Exception}]
        yield from (f"{path} derives from {base.__name__}" for base in bases)
        return
    if issubclass(cls, msgspec.Struct):
        fields = msgspec.structs.fields(cls)
        for field in fields:
            if (name := f"{path}.{field.name}") not in _PRIVATE:
                yield from _of_type(name, field.type)
        if cls in (sayso.Settings, sayso.Checks):  # callers make these
            yield f"{path}() requires {[field.name for field in fields if field.required]}"
    else:
        yield from of_function(path, cls.__init__)
    for name, member in inspect.getmembers(cls):
        if isinstance(member, property):
            yield from _of_type(f"{path}.{name}", typing.get_type_hints(member.fget)["return"])
        elif inspect.isfunction(member) and (name == "__bool__" or name[0] != "_"):
            yield from of_function(f"{path}.{name}", member)


def _of_type(path, hint):
    """A class that is not exported has no public name, so only its attributes are written."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is typing.Annotated:
        yield from _of_type(path, arguments[0])
    elif origin in (typing.Union, types.UnionType):
        for choice in arguments:
            yield from _of_type(path, choice)
    elif origin is typing.Literal:
        yield from (f"{path}: {value!r}" for value in arguments)
    elif origin is abc.Callable:
        yield f"{path}: Callable({', '.join(one.__name__ for one in arguments[0])})"
    elif origin:
        yield f"{path}: {origin.__name__}"
        for item in arguments[-1:] if issubclass(origin, abc.Mapping) else arguments:
            yield from () if item is ... else _of_type(f"{path}[]", item)
    elif issubclass(hint, msgspec.Struct) and hint not in _PUBLIC:
        yield from of_class(path, hint)
    else:
        yield f"{path}: {hint.__name__}"
