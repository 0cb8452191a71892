"""`sayso verify-evidence`."""

import click

from sayso.checking import verifying
from sayso.cli import completion
from sayso.cli.output import MET, emit
from sayso.reports.verification import as_json, as_text


@click.command("verify-evidence", short_help="Verify that a session's record is intact.")
@click.option(
    "--session-id",
    "--session",
    metavar="ID",
    shell_complete=completion.recorded,
    help="The session's whole id. `sayso ledger list` shows this machine's.",
)
@click.option(
    "--run-id",
    metavar="RUN",
    help="The session eval-RUN. On AgentLens, also require that the run passed.",
)
@click.option(
    "--file",
    metavar="EXPORT",
    shell_complete=completion.files,
    help="Verify what `sayso ledger export` printed. - is standard input.",
)
@click.option(
    "--public-key",
    "public_keys",
    multiple=True,
    metavar="KEY",
    shell_complete=completion.files,
    help="Trust this key, or the key in this file. Repeatable.",
)
@click.option(
    "--checkpoint",
    metavar="PIN",
    shell_complete=completion.files,
    help="Fail if the chain was rolled back past this earlier export, or on AgentLens this hash.",
)
@click.option(
    "--server", metavar="URL", help="Verify on this sayso server, with the key in SAYSO_API_KEY."
)
@click.option(
    "--agentlens-server",
    metavar="URL",
    help="Verify on this AgentLens server.  [default: AGENTLENS_SERVER]",
)
@click.option(
    "--agentlens-api-key",
    metavar="KEY",
    help="A key with the audit scope.  [default: AGENTLENS_API_KEY]",
)
@click.option(
    "--format", type=click.Choice(["text", "json"]), help="The output's format.  [default: text]"
)
@click.option("--json", "wants_json", is_flag=True, help="Short for --format json.")
@click.pass_context
def verify_evidence(
    ctx: click.Context,
    session_id: str | None,
    run_id: str | None,
    file: str | None,
    public_keys: tuple[str, ...],
    checkpoint: str | None,
    server: str | None,
    agentlens_server: str | None,
    agentlens_api_key: str | None,
    format: str | None,
    wants_json: bool,
) -> None:
    """Verify that a session's record is there and intact.

    It is looked for in --file or on --server, else on the AgentLens server, else in the ledger.
    Exit 0 if it is verified, 1 if it is not, and 2 if it could not be checked.
    """
    if wants_json and format == "text":
        raise click.UsageError("--json cannot be used with --format text.")
    found = verifying.verify_evidence(
        session_id=session_id,
        run_id=run_id,
        file=file,
        public_keys=public_keys,
        checkpoint=checkpoint,
        server=server,
        agentlens_server=agentlens_server,
        agentlens_api_key=agentlens_api_key,
    )
    emit(as_json(found) if wants_json or format == "json" else as_text(found))
    if not found.verified:
        ctx.exit(MET)
