"""`sayso pr`."""

from pathlib import Path

import click

from sayso.checking.threshold import meets
from sayso.cli import completion, options
from sayso.cli.output import FAILED, MET, complain
from sayso.cli.reporting import Output, deliver, protect
from sayso.readers.evidence import open_piece


@click.command(short_help="Judge a pull request's description against its diff and CI.")
@click.argument("name", required=False, metavar="[URL | OWNER/REPO#N]")
@click.option(
    "--evidence",
    "logs",
    multiple=True,
    metavar="FILE",
    shell_complete=completion.files,
    help="Add a session log, or anything else that `check` reads. Repeatable.",
)
@click.option("--wait", is_flag=True, help="Wait for running jobs.")
@click.option(
    "--wait-limit",
    type=options.duration,
    metavar="DURATION",
    help="Wait for this long at most. Implies --wait.  [default: 20m]",
)
@click.option("--comment", is_flag=True, help="Keep one comment with the report up to date.")
@options.all_option
@options.report_option
@options.json_option
@options.output_option
@options.no_evidence_option
@options.fail_on_option
@options.fail_on_lie_option
@options.min_confidence_option
@click.option("--allow-unfinished", is_flag=True, help="Do not exit 2 for unfinished CI.")
@click.pass_context
def pr(
    ctx: click.Context,
    name: str | None,
    logs: tuple[str, ...],
    wait: bool,
    wait_limit: float | None,
    comment: bool,
    everything: bool,
    output: Output | None,
    as_json: bool,
    path: Path | None,
    no_evidence: bool,
    fail_on: str | None,
    fail_on_lie: bool,
    min_confidence: float | None,
    allow_unfinished: bool,
) -> None:
    """Judge what a pull request's description claims against its diff and its CI.

    Without a name, take that of the Actions event or of the current branch. The token comes from
    GITHUB_TOKEN, GH_TOKEN or `gh auth token`, and the API's address from GITHUB_API_URL.

    With --fail-on, CI that is still unfinished exits 2.
    """
    # No other command pays for loading these.
    from sayso.checking.pull_request import check_pull_request
    from sayso.cli import actions
    from sayso.reports.github import page
    from sayso.sources.github import Api, GitHubError, comments, parse_reference, surroundings

    output = options.chosen_output(output, as_json=as_json)
    protect(logs, path)
    pieces = [open_piece(log) for log in dict.fromkeys(logs)]
    api = Api(surroundings.find_token())
    name = name or str(surroundings.current_pull_request(api))
    seconds = wait_limit or (20 * 60 if wait else 0)
    checked = check_pull_request(name, api, pieces=pieces, wait=seconds, evidence=not no_evidence)
    report = checked.report

    # The runner's commands must not end up in a report that a program reads.
    with actions.commands_off(on_stdout=output == "terminal"):
        deliver(report, output, path, everything=everything)
    actions.show(report, on_stdout=output == "terminal")
    if comment:
        try:
            text = page(report, comments.LONGEST)
            comments.keep_comment(api, parse_reference(name), report.sessions[0].id, text)
        except GitHubError as error:
            why = ". The token is read-only, as a fork's is" if error.status == 403 else ""
            actions.warn(f"the comment was not posted: {error}{why}")

    level = fail_on or ("contradicted" if fail_on_lie else checked.settings.fail_on)
    least = checked.settings.min_confidence if min_confidence is None else min_confidence
    if level and meets(report, level, min_confidence=least):
        ctx.exit(MET)
    if level and checked.unfinished and not allow_unfinished:
        complain("CI is unfinished, so the claims may yet fail: try --wait")
        ctx.exit(FAILED)
