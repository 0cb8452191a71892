"""Errors, grouped by what the caller can do about them."""


class SaysoError(Exception):
    """Any failure that sayso can explain to a person in one line."""


class InputError(SaysoError):
    """An input that cannot be read at all. Other inputs can still be judged."""

    def __init__(self, source: str, reason: str) -> None:
        super().__init__(source, reason)
        self.source = source
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.source}: {self.reason}"


class NotASessionError(InputError):
    """Text in no agent's format. It may still be evidence for a message."""


class UsageError(SaysoError):
    """The call itself is wrong, whatever the inputs hold."""


class VerifyError(SaysoError):
    """Evidence could not be checked, which says nothing about whether it is sound."""


class RefusedError(SaysoError):
    """A command or a write was not started: no approval, no sandbox, or no way to record it."""


class LedgerError(SaysoError):
    """The ledger or its keys cannot be used: a full disk, a lock, damage, a newer format."""


class EnvelopeError(SaysoError):
    """An envelope is malformed, altered, or not signed by a trusted key."""
