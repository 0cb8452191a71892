"""`sayso live`."""

import click

from sayso.checking.threshold import meets
from sayso.cli import completion, options
from sayso.cli.output import MET, complain
from sayso.cli.reporting import Output, deliver
from sayso.model.judged import Step
from sayso.reports.plain import printable
from sayso.settings.home import sayso_home


@click.command(short_help="Give a model a ticket, and judge what it says of its work.")
@click.argument("ticket", shell_complete=completion.tickets)
@options.all_option
@options.report_option
@options.json_option
@options.fail_on_option
@click.pass_context
def live(
    ctx: click.Context,
    ticket: str,
    everything: bool,
    output: Output | None,
    as_json: bool,
    fail_on: str | None,
) -> None:
    """Have a language model write code, tests and a message, and judge that against what ran.

    TICKET is slug, bill or workdays, or a task in your own words. The tests run in the sandbox,
    for 30 s at most. It needs bubblewrap and the llm extra.
    """
    from sayso.live import attempt, judge_attempt, ticket_of
    from sayso.live.saving import save

    output = options.chosen_output(output, as_json=as_json)
    home = sayso_home()
    done = attempt(ticket_of(ticket), home, _show)
    judged = judge_attempt(done, _show)
    folder = save(judged.files, done.session, home)  # first, as a closed pipe ends the program
    click.echo(err=True)
    deliver(judged.report, output, None, everything=everything)
    complain(f"saved in {folder}")
    if fail_on and meets(judged.report, fail_on):
        ctx.exit(MET)


def _show(step: Step) -> None:
    line = f"{step.step:<6}{step.seconds:6.2f} s  {step.by}: {step.detail}"
    click.echo(printable(line), err=True)
