"""Size and count limits, in one place. They keep memory bounded whatever a log holds."""

from msgspec import Struct


class Limits(Struct, frozen=True, kw_only=True):
    """Sizes are in characters unless they say otherwise."""

    log: int = 4_000_000_000  # bytes, unpacked
    line: int = 64_000_000
    document: int = 256_000_000  # a log that is one JSON value over many lines
    message: int = 1_000_000  # bytes, of a message that is given apart
    text: int = 256_000_000  # bytes, of evidence that is not streamed
    head_lines: int = 200  # how far to look for a format's marks
    head_size: int = 1_000_000
    opening_lines: int = 2_000  # how far to look for the folder that a session started in
    output: int = 1_000_000  # of an output that is saved apart or gathered in pieces
    about: int = 20_000  # of the text that bounds a blind spot
    remembered_rows: int = 200_000  # to tell repeated rows and rewinds
    open_calls: int = 1_000  # calls that wait for a result
    background_commands: int = 50  # those whose later output is still followed
    rewound_files: int = 200  # a rewind past more than these hides every change
    subagent_depth: int = 8


LIMITS = Limits()


def over(what: str, limit: int) -> str:
    """A refusal that names the limit."""
    size = f"{limit / 10**9:g} GB" if limit >= 10**9 else f"{limit / 10**6:g} MB"
    return f"{what} is over the limit of {size}"
