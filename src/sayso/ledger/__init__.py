"""The local store: one signed hash chain for each session, and the trust that follows from it."""

from sayso.ledger.store import Ledger
from sayso.ledger.verifying import verify_export, verify_session

__all__ = ["Ledger", "verify_export", "verify_session"]
