"""The tools. Their names, arguments and results are public, and agents read their docstrings.

They are plain functions, which the SDK runs in threads, so a long one stalls no other call.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from inspect import getdoc
from typing import Annotated, Any

from mcp.server import MCPServer
from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, ToolAnnotations
from pydantic import Field

from sayso import __version__
from sayso.checking import check_message
from sayso.checking.inputs import read_message
from sayso.masking import Masker
from sayso.mcp.caller import calling_log
from sayso.mcp.results import Checked, RanAndChecked, result_of
from sayso.mcp.running import evidence_of, run_line
from sayso.model.errors import SaysoError
from sayso.model.settings import DEFAULTS, Settings
from sayso.readers.evidence import open_piece, read_piece
from sayso.reports.plain import printable
from sayso.witness import Runtime

Draft = Annotated[str, Field(description="The report to judge, word for word. At most 1 MB.")]
Log = Annotated[str, Field(description="The log's own text, unedited. Not a path.")]
Line = Annotated[str, Field(description="One shell command line, such as `pytest -q`.")]

CHECK_DESCRIPTION = """\
Judge the claims in a report, such as "all tests pass", against the text of a log.

The log may be terminal output, a CI job's log, JUnit XML, a diff or an agent's session
log. Each claim comes back as backed, contradicted, unbacked or unclear, with evidence."""
READS = ToolAnnotations(read_only_hint=True, open_world_hint=False)
_RUNS = ToolAnnotations(
    read_only_hint=False, destructive_hint=True, idempotent_hint=False, open_world_hint=True
)


def shared_server(settings: Settings = DEFAULTS) -> MCPServer:
    """`check` alone. It opens no file and runs nothing, so its callers may be strangers."""
    server = MCPServer("sayso", version=__version__, log_level=None)

    def check(message: Draft, log: Log) -> Annotated[CallToolResult, Checked]:
        with _explained():
            return result_of(check_message(message, [read_piece(log, "log")], settings=settings))

    server.add_tool(check, description=CHECK_DESCRIPTION, annotations=READS)
    return server


def local_server(runtime: Runtime, timeout: float, settings: Settings = DEFAULTS) -> MCPServer:
    """All the tools, for a client that this user started. No caller can choose the agent."""
    server = shared_server(settings)

    def check_session(message: Draft, ctx: Context[Any, Any]) -> Annotated[CallToolResult, Checked]:
        """Judge a draft of your report against this session's own log, before you send it.

        Claims about checks, edits, commits and figures come back as backed, contradicted, unbacked
        or unclear, with evidence. It fails if it cannot tell which session is calling.
        """
        with _explained():
            read_message(message)
            log = calling_log(ctx.request_context.meta or {}, message)
            return result_of(check_message(message, [open_piece(log)], settings=settings))

    def run_and_check(message: Draft, command: Line) -> Annotated[CallToolResult, RanAndChecked]:
        """Run a command in the project's folder, then judge a report against that run alone.

        The command really runs, with no input, and gets a signed receipt. Do not use this for a
        command that you were denied elsewhere.
        """
        with _explained():
            read_message(message)  # nothing runs for a message that cannot be judged
            receipt = run_line(runtime, command, timeout)
            report = check_message(message, [evidence_of(receipt)], settings=settings)
            return result_of(report, receipt)

    limited = f"{getdoc(run_and_check)} It is stopped after {timeout:g} seconds."
    server.add_tool(check_session, description=getdoc(check_session), annotations=READS)
    server.add_tool(run_and_check, description=limited, annotations=_RUNS)
    return server


@contextmanager
def _explained() -> Iterator[None]:
    """The SDK shows an agent the words of a `ToolError`, and of nothing else."""
    try:
        yield
    except (SaysoError, OSError) as error:
        raise ToolError(printable(Masker().cut(str(error)))) from None
