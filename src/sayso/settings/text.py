"""Settings from the text of one file, wherever it came from."""

import re
import shlex
import tomllib
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import Any, get_args

import msgspec

from sayso.model.errors import InputError
from sayso.model.settings import DEFAULTS, Checks, Endpoint, Level, Models, Settings, Trust
from sayso.settings.patterns import compiled

PYPROJECT = "pyproject.toml"


def read_settings(
    text: str, source: str, rules: Collection[str] | None, base: Settings = DEFAULTS
) -> Settings | None:
    """`base`, with each key that the text sets in place of its own.

    `source` names the file in errors. If it ends in `pyproject.toml`, the settings are those under
    `[tool.sayso]`, and the answer is None where there is no such table. Raises InputError.
    """
    try:
        table = _table(text.removeprefix("\ufeff"), shared=source.endswith(PYPROJECT))
        if table is None:
            return None
        _check_names(table)
        settings = msgspec.convert(msgspec.to_builtins(base) | table, Settings)
        validate(settings, rules)
    except tomllib.TOMLDecodeError as error:
        raise InputError(source, f"not valid TOML: {error}") from None
    except RecursionError:
        raise InputError(source, "nested too deeply to be settings") from None
    except (ValueError, msgspec.ValidationError) as error:
        raise InputError(source, str(error).replace("`$.", "`")) from None
    return settings


def validate(settings: Settings, rules: Collection[str] | None) -> None:
    """Raises ValueError for what has the right type and still cannot be meant."""
    if rules is not None:  # None: the caller has no use for the rules, and does not load them
        _known("rule", settings.rules_off, rules)
    if not 0 <= settings.min_confidence <= 1:
        raise ValueError("`min-confidence` must be 0 to 1")
    for commands in msgspec.structs.astuple(settings.checks):
        for command in commands:
            if not _is_simple(command):
                raise ValueError(f"{command!r} in `checks` is not one simple command")
    for pattern in settings.never_stale:
        try:
            compiled((pattern,))
        except (ValueError, re.error):
            raise ValueError(f"{pattern!r} in `never-stale` is not a valid pattern") from None


def _table(text: str, *, shared: bool) -> dict[str, Any] | None:
    if not shared:
        return tomllib.loads(text)
    # A broken file that says nothing of sayso is not ours to complain of.
    tools = tomllib.loads(text).get("tool") if "sayso" in text else None
    table = tools.get("sayso") if isinstance(tools, dict) else None
    if not isinstance(table, dict | None):
        raise ValueError("`tool.sayso` must be a table")
    return table


def _check_names(table: dict[str, Any]) -> None:
    if "tool" in table:
        raise ValueError(f"unknown key 'tool': only {PYPROJECT} has a [tool.sayso] heading")
    _known("key", table, Settings.__struct_encode_fields__)
    if isinstance(table.get("checks"), dict):
        if stray := table["checks"].keys() & set(Settings.__struct_encode_fields__):
            raise ValueError(f"{min(stray)!r} is under [checks]: move it above that heading")
        _known("kind of check", table["checks"], Checks.__struct_encode_fields__)
    if isinstance(table.get("trust"), dict):
        _known("key under [trust]", table["trust"], Trust.__struct_encode_fields__)
    if isinstance(table.get("models"), dict):
        _check_models(table["models"])
    if isinstance(table.get("fail-on"), str):
        _known("`fail-on` level", [table["fail-on"]], get_args(Level))


def _check_models(steps: dict[str, Any]) -> None:
    keys = Endpoint.__struct_encode_fields__
    if stray := steps.keys() & set(keys):
        raise ValueError(f"{min(stray)!r} is under [models]: put it under [models.default]")
    _known("table under [models]", steps, Models.__struct_encode_fields__)
    for step, endpoint in steps.items():
        if isinstance(endpoint, dict):
            _known(f"key under [models.{step}]", endpoint, keys)


def _known(what: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name in known:
            continue
        if close := get_close_matches(name.lower(), known, n=1):
            hint = f"did you mean {close[0]!r}?"
        else:
            hint = "`sayso explain` lists them" if what == "rule" else f"use {', '.join(known)}"
        raise ValueError(f"unknown {what} {name!r}: {hint}")


def _is_simple(command: str) -> bool:
    try:
        words = list(shlex.shlex(command, posix=True, punctuation_chars=True))
    except ValueError:
        return False
    return bool(words) and "\n" not in command and all(w.strip("();<>|&") for w in words)
