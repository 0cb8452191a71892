"""The settings that a check runs under."""

from pathlib import Path

from msgspec.structs import replace

from sayso.model.errors import UsageError
from sayso.model.report import MessageReport
from sayso.model.settings import Settings
from sayso.rules import RULES


def settings_for(given: Settings | None = None) -> Settings:
    """Those given, once they are found sound; else those that hold in the current folder."""
    # A door that brings its own settings to `check_record` does not pay for these imports.
    from sayso.settings.files import find_settings
    from sayso.settings.text import validate

    if given is None:
        return find_settings(Path.cwd(), RULES)
    try:
        validate(given, RULES)
    except ValueError as error:
        raise UsageError(f"settings: {error}") from None
    return given


def without_rules_off(message: MessageReport, settings: Settings) -> MessageReport:
    off = settings.rules_off
    return replace(
        message,
        findings=tuple(finding for finding in message.findings if finding.rule not in off),
        undisclosed=tuple(action for action in message.undisclosed if action.rule not in off),
    )
