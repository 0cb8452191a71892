"""Reading an uploaded session together with its subagents' logs."""

from collections.abc import Mapping
from contextlib import chdir
from pathlib import Path

from msgspec.structs import replace

from sayso.model.errors import UsageError
from sayso.model.judged import LOG
from sayso.model.record import Piece
from sayso.readers import open_record
from sayso.readers.evidence import read_piece

_FORMATS = ("claude-code", "codex", "gemini-cli")


def with_subagents(log: bytes, subagents: Mapping[str, str], scratch: str) -> Piece:
    """Readers find subagents by their place beside a log, so all are written to `scratch`.

    The names must match `SUBAGENT_NAME`. Only for a worker, as it changes the process's folder:
    that keeps the server's paths out of the report, and the report the same each time.
    """
    piece = read_piece(log, LOG)
    if piece.format not in _FORMATS:
        raise UsageError(f"`subagents` go only with a log of {', '.join(_FORMATS)}")
    files = {name: text.encode(errors="replace") for name, text in subagents.items()}
    with chdir(scratch):
        for name, data in {**files, LOG: log}.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(data)
        # With the format named, the bytes are never opened as a database.
        return replace(piece, events=list(open_record(LOG, piece.format).events))
