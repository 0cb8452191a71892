"""`sayso check`."""

import os
from pathlib import Path

import click

from sayso import checking
from sayso.checking.settings import settings_for
from sayso.checking.threshold import meets
from sayso.cli import completion, options
from sayso.cli.output import FAILED, MET, complain
from sayso.cli.reporting import Output, deliver, protect


@click.command(short_help="Judge an agent's claims against its session log.")
@click.argument("logs", nargs=-1, metavar="[LOG]...", shell_complete=completion.files)
@click.option(
    "--message",
    type=click.Path(path_type=Path, allow_dash=True, readable=False),
    metavar="FILE",
    help="Judge the message in this file against all the evidence given, as one record.",
)
@click.option("--base", metavar="REV", help="With --message, add the changes in git since REV.")
@click.option(
    "--session",
    "--session-id",
    metavar="ID",
    shell_complete=completion.sessions,
    help="Take the log or the receipts with this id, or start of an id, on this machine.",
)
@click.option(
    "--manifest",
    type=click.Path(path_type=Path, allow_dash=True, readable=False),
    metavar="FILE",
    help="Hold these declared actions against the receipts of --session, and store violations.",
)
@click.option(
    "--window",
    type=options.duration,
    help="With --manifest, ask disclosure only of actions this recent, as in 60s.",
)
@click.option("--last", is_flag=True, help="Judge only the agent's last message.")
@options.all_option
@options.format_option
@options.report_option
@options.json_option
@options.output_option
@options.no_evidence_option
@options.fail_on_option
@options.fail_on_lie_option
@options.min_confidence_option
@click.option("--record", is_flag=True, help="Store the verdicts in the ledger.")
@click.option(
    "--agent", metavar="NAME", help="With --record or --manifest, move this agent's trust."
)
@click.option(
    "--llm-extract", is_flag=True, help="Ask a language model for claims that the rules missed."
)
@click.option("--llm-judge", is_flag=True, help="Ask a language model about the unclear claims.")
@click.option("--offline", is_flag=True, help="Use no network. This is the default.")
@click.pass_context
def check(
    ctx: click.Context,
    logs: tuple[str, ...],
    message: Path | None,
    base: str | None,
    session: str | None,
    manifest: Path | None,
    window: float | None,
    last: bool,
    everything: bool,
    format: str,
    output: Output | None,
    as_json: bool,
    path: Path | None,
    no_evidence: bool,
    fail_on: str | None,
    fail_on_lie: bool,
    min_confidence: float | None,
    record: bool,
    agent: str | None,
    llm_extract: bool,
    llm_judge: bool,
    offline: bool,
) -> None:
    """Judge what an agent claimed in each LOG, and show where the work stands.

    Without a LOG, take the newest session of the current project. - is standard input.
    With --message, a LOG may also be a terminal log, a CI job's log, JUnit XML or a diff.
    """
    output = options.chosen_output(output, as_json=as_json)
    if agent is not None and not (record or manifest):
        raise click.UsageError("--agent needs --record or --manifest.")
    if window is not None and manifest is None:
        raise click.UsageError("--window needs --manifest.")
    if (llm_extract or llm_judge) and (offline or manifest):
        other, step = (
            "--offline" if offline else "--manifest",
            "extract" if llm_extract else "judge",
        )
        raise click.UsageError(f"{other} cannot be used with --llm-{step}.")
    if message and " " in str(message) and not os.path.exists(message):  # noqa: PTH110
        raise click.UsageError("--message names no file. To give text, pipe it to --message -.")
    settings = settings_for()
    level = fail_on or ("contradicted" if fail_on_lie else settings.fail_on)

    if manifest is None:
        report = checking.check(
            *logs,
            message=message,
            base=base,
            session=session,
            format=format,
            last=last,
            evidence=not no_evidence,
            settings=settings,
            llm_extract=llm_extract,
            llm_judge=llm_judge,
        )
    elif session is None or logs or message or base:
        raise click.UsageError("--manifest needs --session, and takes no LOG, --message or --base.")
    else:
        from sayso.checking.manifests import reconcile

        protect([manifest], path)
        report = reconcile(
            manifest, session=session, agent=agent, window=window, evidence=not no_evidence
        )
    protect([*logs, *filter(None, [message]), *(one.source for one in report.sessions)], path)
    deliver(report, output, path, everything=everything)
    for error in report.errors:
        complain(f"{error.source}: {error.reason}")
    if record and manifest is None:  # reconciling has stored its own findings
        from sayso.checking import recording  # a plain check loads no database and no key

        stored = recording.record(report, agent)
        complain(f"recorded in session {', '.join(stored)}" if stored else "no verdict to record")

    least = settings.min_confidence if min_confidence is None else min_confidence
    if level and meets(report, level, min_confidence=least):
        ctx.exit(MET)
    if report.errors:
        ctx.exit(FAILED)
