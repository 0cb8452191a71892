"""Many sessions at once. `tabulate` is pure; `whole` finds, judges and caches the logs."""

from sayso.audit.tables import tabulate

__all__ = ["tabulate"]
