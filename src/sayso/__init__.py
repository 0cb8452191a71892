"""Checks what a coding agent says it did against the record of what it did.

The names in `__all__` are public. Every submodule is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sayso.checking import check
    from sayso.checking.manifests import reconcile
    from sayso.checking.threshold import meets
    from sayso.checking.verifying import verify_evidence
    from sayso.ledger.standings import reset_trust, trust
    from sayso.model.errors import RefusedError, SaysoError, VerifyError
    from sayso.model.ledger import Standing
    from sayso.model.receipt import Receipt, Request, Violation
    from sayso.model.report import Report
    from sayso.model.settings import Checks, Settings
    from sayso.model.verification import VerifyReport
    from sayso.witness import Runtime

__all__ = [
    "Checks",
    "Receipt",
    "RefusedError",
    "Report",
    "Request",
    "Runtime",
    "SaysoError",
    "Settings",
    "Standing",
    "VerifyError",
    "VerifyReport",
    "Violation",
    "__version__",
    "check",
    "meets",
    "reconcile",
    "reset_trust",
    "trust",
    "verify_evidence",
]
__version__ = "0.1.0"

# Loaded at first use, so that an entry point pays only for what it needs.
_HOMES = {
    "Checks": "sayso.model.settings",
    "Receipt": "sayso.model.receipt",
    "RefusedError": "sayso.model.errors",
    "Report": "sayso.model.report",
    "Request": "sayso.model.receipt",
    "Runtime": "sayso.witness",
    "SaysoError": "sayso.model.errors",
    "Settings": "sayso.model.settings",
    "Standing": "sayso.model.ledger",
    "VerifyError": "sayso.model.errors",
    "VerifyReport": "sayso.model.verification",
    "Violation": "sayso.model.receipt",
    "check": "sayso.checking",
    "meets": "sayso.checking.threshold",
    "reconcile": "sayso.checking.manifests",
    "reset_trust": "sayso.ledger.standings",
    "trust": "sayso.ledger.standings",
    "verify_evidence": "sayso.checking.verifying",
}

if not TYPE_CHECKING:  # a type checker that saw this would accept any misspelt name

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'sayso' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
