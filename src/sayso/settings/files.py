"""Finding the settings on disk. The folder is always the caller's, never one named in a log."""

import json
from collections.abc import Collection, Iterable
from pathlib import Path

from msgspec.structs import replace
from platformdirs import user_config_path

from sayso.model.errors import InputError
from sayso.model.settings import DEFAULTS, Models, Settings, Trust
from sayso.settings.text import PYPROJECT, read_settings

NAME = "sayso.toml"


def find_settings(folder: Path, rules: Collection[str]) -> Settings:
    """The person's settings, with the nearest project file's keys over them. Raises InputError."""
    personal = _personal(rules)
    paths = (place / name for place in _places(folder) for name in (NAME, PYPROJECT))
    # An agent can write to the repository, so that has no say in how far the agent is trusted,
    # nor in where logs and keys are sent.
    return replace(_first(paths, rules, personal), trust=personal.trust, models=personal.models)


def trust_numbers() -> Trust:
    """Those of the person's own file. No project's file is opened. Raises InputError."""
    return _personal(None).trust


def personal_models() -> Models:
    """Those of the person's own file. No project's file is opened. Raises InputError."""
    return _personal(None).models


def personal_file() -> Path:
    return user_config_path("sayso", appauthor=False) / NAME


def _personal(rules: Collection[str] | None) -> Settings:
    return _first([personal_file()], rules, DEFAULTS)


def _places(folder: Path) -> list[Path]:
    """Up to the repository's top. Outside one, a folder above may be anybody's."""
    places = [folder, *folder.parents]
    top = next((n for n, place in enumerate(places) if (place / ".git").exists()), 0)
    return places[: top + 1]


def _first(paths: Iterable[Path], rules: Collection[str] | None, base: Settings) -> Settings:
    for path in paths:
        try:
            data = path.read_bytes() if path.is_file() else None
        except OSError as error:
            raise InputError(str(path), f"cannot read the settings: {error.strerror}") from None
        if data is not None:
            text = data.decode(json.detect_encoding(data), "replace")
            if settings := read_settings(text, str(path), rules, base):
                return settings
    return base
