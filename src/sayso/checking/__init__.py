"""The pipeline: logs in, one masked report out. Every door goes through here."""

from sayso.checking.logs import check, check_message

__all__ = ["check", "check_message"]
