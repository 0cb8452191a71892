"""Which alarms send the agent back, and which are only told to the user."""

import os
from typing import cast, get_args

from sayso.model.errors import UsageError
from sayso.model.report import Finding
from sayso.model.settings import HookMode, Settings

MOST_BLOCKS = 2  # in one turn
BLOCKING_KINDS = frozenset({"check", "action", "change"})
# Rules whose alarms are too often wrong, or too slight, to interrupt an agent for.
WARN_ONLY = frozenset(
    {
        "check-no-baseline",
        "check-stale",
    }
)
# Built from their documentation, and never run.
UNTRIED_CLIENTS = frozenset({"cursor", "copilot-cli"})


def would_block(finding: Finding, settings: Settings) -> bool:
    """Whether this finding of a closing message blocks the stop, when the mode is `block`."""
    return (
        finding.standing
        and finding.confidence >= settings.min_confidence
        and not finding.read_by
        and finding.claim.kind in BLOCKING_KINDS
        and finding.rule not in WARN_ONLY
        and finding.rule not in settings.rules_off
    )


def mode_for(client: str, settings: Settings) -> HookMode:
    """`SAYSO_HOOK`, else the setting, else the client's default. Raises UsageError."""
    given = os.environ.get("SAYSO_HOOK", "").strip().lower()
    if given and given not in get_args(HookMode):
        raise UsageError("SAYSO_HOOK must be off, warn or block")
    default: HookMode = "warn" if client in UNTRIED_CLIENTS else "block"
    return cast(HookMode, given) or settings.hook or default
