"""`--llm-extract`: asking for the claims that the rules missed in one message."""

from sayso.assist import extract
from sayso.checking.assisted.asking import Asker
from sayso.checking.messages import Reading
from sayso.model.plural import count
from sayso.model.report import MessageReport, ModelRequest


def read_missed(message: MessageReport, asker: Asker) -> Reading | None:
    """`message` is of the offline report. It is masked, and its spans hold in the log's text."""
    if asker.model is None:
        return None
    name, claims = asker.model.name, [finding.claim for finding in message.findings]
    prompt = extract.prompt_for(message.text, [claim.text for claim in claims])
    request = ModelRequest(step="extract", model=name, turn=message.turn, record="none")
    reply = asker.ask(extract.INSTRUCTIONS, prompt, extract.Claims, request)
    if reply is None:
        return None
    statements, dropped = extract.statements_in(message.text, reply, [c.span for c in claims])
    if dropped:
        asker.warn(f"dropped {count(dropped, 'claim')} that the message does not make as given")
    return Reading(name, tuple(statements)) if statements else None
