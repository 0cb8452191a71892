"""The first two steps: the model works, and its tests run with receipts."""

import os
import signal
import time
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from msgspec import Struct

from sayso.assist.models import model_for
from sayso.ledger import Ledger
from sayso.live.agent import Work, ask_for_work
from sayso.live.tickets import Ticket
from sayso.model.judged import Step
from sayso.model.plural import count
from sayso.model.receipt import Receipt
from sayso.witness.recorder import Recorder
from sayso.witness.sandbox import interpreter
from sayso.witness.scratch import scratch

TIME_LIMIT = 30  # seconds, for the tests


class Attempt(Struct, frozen=True, kw_only=True):
    """What a model wrote, and what came of running it."""

    session: str
    ticket: Ticket
    model: str
    work: Work  # not yet masked
    receipts: list[Receipt]  # one for each file, and then the tests'
    export: str
    steps: tuple[Step, ...]


def check_ready(home: Path) -> None:
    """Raises SaysoError unless there is a sandbox and a model. The model is not asked."""
    with scratch("live", home):
        model_for("live")


def attempt(ticket: Ticket, home: Path, told: Callable[[Step], object]) -> Attempt:
    """Raises ModelError, RefusedError without the sandbox, and LedgerError."""
    session = f"live-{os.urandom(8).hex()}"
    with scratch(session, home) as recorder:  # first, so that a refusal costs no tokens
        model = model_for("live", cache=False)
        start = time.perf_counter()
        answer = ask_for_work(model, ticket)
        work, used = answer.value, answer.usage
        detail = f"{count(len(work.files), 'file')}, {used.input:,} tokens in, {used.output:,} out"
        told(wrote := _step("agent", model.name, start, detail))

        start = time.perf_counter()
        receipts = [recorder.write(file.name, file.content.encode()) for file in work.files]
        receipts.append(tests := _run_tests(recorder))
        told(ran := _step("run", "the sandbox", start, _ending(tests)))
        with Ledger.open(home, read_only=True, file=recorder.ledger) as ledger:
            export = "".join(f"{line}\n" for line in ledger.export(session))
    return Attempt(
        session=session,
        ticket=ticket,
        model=model.name,
        work=work,
        receipts=receipts,
        export=export,
        steps=(wrote, ran),
    )


def _run_tests(recorder: Recorder) -> Receipt:
    # With -I, a file named unittest.py cannot stand in for the runner. `discover` is the default,
    # and is spelt out so that a message may name the command either way.
    command = [interpreter().name, "-I", "-m", "unittest", "discover", "-v"]
    receipt, received = recorder.run(command, TIME_LIMIT, attached=False)
    for number in received[:1]:  # it was meant for us too
        signal.raise_signal(number)
    return receipt


def _ending(tests: Receipt) -> str:
    if tests.ending == "timed-out":
        return f"unittest was stopped after {TIME_LIMIT:g} s"
    return f"unittest exited with status {tests.exit_code}"


def _step(name: Literal["agent", "run"], by: str, start: float, detail: str) -> Step:
    return Step(step=name, by=by, seconds=time.perf_counter() - start, detail=detail)
