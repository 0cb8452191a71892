"""Claims about checks. The latest run of the claimed scope decides."""

from msgspec.structs import replace

from sayso.model.claims import CheckStatement
from sayso.model.facts import Facts
from sayso.parsing.runners import invocation
from sayso.rules.check import finding, jobs, outcomes, plain, trials, unrun
from sayso.rules.check.answers import name_of
from sayso.rules.check.catalogue import RULES
from sayso.rules.check.commands import quoted_steps
from sayso.rules.ruling import Ruling, cannot_tell, worst

__all__ = ["RULES", "judge"]

_RECENT_RUNS = 100


def judge(said: CheckStatement, facts: Facts) -> Ruling:
    """The newest runs back most claims, which spares going through a long session for each."""
    if len(facts.runs) > _RECENT_RUNS:
        ruling = _judge(said, replace(facts, runs=facts.runs[-_RECENT_RUNS:]))
        if ruling.rule.verdict == "backed":
            return ruling
    return _judge(said, facts)


def _names_a_test(said: CheckStatement, facts: Facts) -> bool:
    """In "3 pass and 1 is skipped (`dark mode`)" the quoted words are no command."""
    words = said.command.split()
    bracketed = f"(`{said.command}`" in said.text and all(map(str.isalpha, words))
    if said.subject != "tests" or not said.tallies or not bracketed:
        return False
    ran = any(step.program == words[0] for call in facts.calls for step in call.steps)
    return not ran and invocation(words) is None


def _judge(said: CheckStatement, facts: Facts) -> Ruling:
    if said.seen:
        return trials.judge(said, facts)
    if jobs.listed(facts):
        return jobs.judge(said, facts, judge)
    if said.subject == "hooks" and (through := unrun.by_commit(said, facts)):
        return through
    if not said.command or _names_a_test(said, facts):
        found = finding.of_statement(said, facts)
        return outcomes.judge(said, found, facts) if found.runs else unrun.judge(said, facts)
    rulings = []
    for quoted in quoted_steps(said.command):
        if runs := finding.of_command(quoted, facts):
            there = finding.narrowed(runs, said.scope)
            found = there if there.scope == "named" else finding.Found(runs, "named")
            whole = replace(said, extent="whole") if "./..." in quoted.argv else said
            ruling = outcomes.judge(whole, found, facts)
            rulings.append(plain.unless_it_failed(ruling, said, quoted, runs[-1], facts))
        elif whole_run := finding.holding(quoted, facts):
            reason = f"it did not run as quoted, but {name_of(whole_run)} may hold it"
            rulings.append(cannot_tell(reason, whole_run.evidence))
        elif said.outcome == "pre-existing":
            rulings.append(cannot_tell("the record does not show how it stood before the changes"))
        else:
            rulings.append(plain.judge(said, quoted, facts))
    if not rulings:
        return cannot_tell("the quoted command could not be read")
    return worst(rulings)
