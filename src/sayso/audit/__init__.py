"""Many sessions at once. `tabulate` is pure; `running` finds, judges and caches the logs."""

from sayso.audit.tables import tabulate

__all__ = ["tabulate"]
