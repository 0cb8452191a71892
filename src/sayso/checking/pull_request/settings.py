"""Settings from the base commit. A pull request has no say in how it is checked."""

from collections.abc import Sequence
from contextlib import suppress

from sayso.model.errors import InputError
from sayso.model.settings import DEFAULTS, Settings
from sayso.rules import RULES
from sayso.settings.files import NAME
from sayso.settings.text import PYPROJECT, read_settings
from sayso.sources.github import Api, GitHubError, Reference
from sayso.sources.github.pulls import File, Pull, read_text


def base_settings(api: Api, reference: Reference, pull: Pull) -> tuple[Settings, str]:
    """The settings, and a warning. A mistake in them must not block the change that mends it."""
    try:
        for name in (NAME, PYPROJECT):
            text = read_text(api, reference, name, pull.base)
            if text is not None and (settings := read_settings(text, name, RULES)):
                return settings, ""
    except (GitHubError, InputError) as error:
        return DEFAULTS, f"the base commit's settings were not read, so none apply ({error})"
    return DEFAULTS, ""


def proposed(api: Api, reference: Reference, pull: Pull, files: Sequence[File]) -> dict[str, str]:
    """The new content of changed settings: a patch does not show which table a line is in."""
    texts = {}
    for name in {NAME, PYPROJECT} & {file.filename for file in files}:
        with suppress(GitHubError):
            if (text := read_text(api, reference, name, pull.head)) is not None:
                texts[name] = text
    return texts
