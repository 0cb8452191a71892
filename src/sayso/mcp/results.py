"""A tool's result. Some clients show a model only the text and some only the structure."""

from typing import Any

import msgspec
from mcp.types import CallToolResult, TextContent
from pydantic import BaseModel, Field

from sayso.mcp import wording
from sayso.model.errors import InputError
from sayso.model.receipt import Ending, Receipt
from sayso.model.report import Report

_OUTPUT = 4_000  # characters: runners sum up at the end, and an agent pays for every one


class Checked(BaseModel, frozen=True):
    summary: str = Field(description="What was found and what to do about it, in words.")
    report: dict[str, Any] = Field(description="The report, as `sayso check --json` gives it.")


class Run(BaseModel, frozen=True):
    receipt: str
    session: str
    ending: Ending
    exit_code: int
    output: str = Field(description="The end of both streams, masked.")


class RanAndChecked(Checked, frozen=True):
    run: Run


def result_of(report: Report, receipt: Receipt | None = None) -> CallToolResult:
    """An alarm is a result like any other. Raises InputError if nothing could be judged."""
    for error in report.errors:
        raise InputError(error.source, error.reason)
    summary = wording.summary(report)
    result = Checked(summary=summary, report=msgspec.to_builtins(report))
    parts = [summary, *wording.details(report)]
    if receipt:
        run = _run(receipt)
        result = RanAndChecked(summary=summary, report=result.report, run=run)
        parts.append(wording.ran(receipt, run.output))
    return CallToolResult(
        content=[TextContent(type="text", text="\n\n".join(parts))],
        structured_content=result.model_dump(mode="json"),
    )


def _run(receipt: Receipt) -> Run:
    output = receipt.output
    if len(output) > _OUTPUT:
        tail = output[-_OUTPUT:]
        output = "…\n" + (
            tail.partition("\n")[2] or tail
        )  # half a line could read as another count
    return Run(
        receipt=receipt.id,
        session=receipt.session,
        ending=receipt.ending,
        exit_code=receipt.exit_code,
        output=output,
    )
