"""A count of passes in the words of a harness that we have no reader for."""

import re

from sayso.model.claims import CheckStatement
from sayso.model.facts import Facts
from sayso.parsing.quotes import line_at
from sayso.rules.check.catalogue import SHOWN
from sayso.rules.programs import handles_text
from sayso.rules.ruling import Ruling, cannot_tell, command_of, output_of

_PROSE = r"(?:\b[A-Za-z]{2,} ){7}|`|(?i:\b(?:expect|should|must|acceptance|criteria)\b)"
_FAILURES = r"(?i)(?<![\d.])[1-9]\d{0,8} fail|fail\w{0,4}:? +[1-9]"


def printed(said: CheckStatement, facts: Facts, after: int = -1) -> Ruling | None:
    numbers = [tally.number for tally in said.tallies if tally.of in ("passed", "tests")]
    if len(numbers) != 1 or said.outcome != "pass":
        return None
    n = numbers[0]
    tally = re.compile(
        rf"(?i)(?<![\w./]){n}(?:/{n}| (?:\w+ )?pass)|pass\w{{0,4}}:? +{n}\b"
        rf"|tests run: {n}, failures: 0(?!, )"
    )
    read = {run.call.step for run in facts.runs if run.counts.passed is not None}
    for call in reversed(facts.calls):
        if call.step <= after:
            break
        unread = not call.typed and call.step not in read and call.tool != "read"
        if not (found := unread and tally.search(call.output)):
            continue
        if re.search(_PROSE, line_at(call.output, found.start())):
            continue
        evidence = (command_of(call), output_of(call, found.start()))
        ran = any(not handles_text(step) for step in call.steps)
        if call.ok and ran and not re.search(_FAILURES, call.output):
            return Ruling(SHOWN, f"the output shows {n} passing", evidence)
        return cannot_tell(f"an output shows {n} passing, but not as a run's result", evidence)
    return None
