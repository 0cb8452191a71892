"""Size and count limits, in one place. They keep memory bounded whatever a log holds."""

from msgspec import Struct


class Limits(Struct, frozen=True, kw_only=True):
    """Sizes are in characters unless they say otherwise."""

    line: int = 32_000_000  # a longer line is passed over, as a damaged one is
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
