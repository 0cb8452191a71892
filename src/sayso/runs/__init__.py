"""The server's store: runs, their signed chains and the API keys, in SQLite or PostgreSQL."""

from sayso.model.judged import Files, Judged
from sayso.runs.store import Store
from sayso.runs.values import Chain, Filters, Page, Run, Tally

__all__ = ["Chain", "Files", "Filters", "Judged", "Page", "Run", "Store", "Tally"]
