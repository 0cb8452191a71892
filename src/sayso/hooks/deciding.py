"""From a closing message's findings to one decision: block, tell the user, or pass."""

from msgspec.structs import replace

from sayso.checking.naming import session_name
from sayso.checking.recording import record_message
from sayso.clients.payloads import Payload
from sayso.clients.policy import MOST_BLOCKS, mode_for, would_block
from sayso.clients.replies import PASS, Decision
from sayso.hooks import wording
from sayso.hooks.gate import agent_of
from sayso.hooks.judging import judge
from sayso.hooks.memory import Memory
from sayso.hooks.partly_read import tell_once
from sayso.hooks.process import LOCK_WAIT
from sayso.ledger import Ledger, dismissals
from sayso.model.report import MessageReport
from sayso.settings.minimum import read_minimum


def decide(payload: Payload, text: str, memory: Memory) -> Decision:
    judged = judge(payload, text)
    if judged is None:
        return PASS
    session, settings, overruled = judged
    if payload.min_confidence is not None:
        settings = replace(settings, min_confidence=read_minimum(payload.min_confidence))
    message = session.messages[-1]
    if not message.findings:
        return tell_once(payload, memory) if message.partly_read else PASS
    turn = payload.turn or message.turn
    blocks = _blocks_so_far(payload, turn, memory)
    if not payload.doctor:
        # Only a turn's first report moves trust, or being corrected would wipe the slate.
        agent = "" if blocks else agent_of(payload, settings.trust)
        message = _recorded(message, session_name(session), agent)

    blocking = [finding for finding in message.findings if would_block(finding, settings)]
    if blocking and blocks < MOST_BLOCKS and mode_for(payload.client, settings) == "block":
        memory.set("blocks", [turn, blocks + 1])  # first: a block that is not counted could loop
        return Decision("block", wording.for_agent(blocking, blocks + 1, overruled=overruled))
    if not blocks:
        memory.set("blocks", [turn, 0])
    alarms = [finding for finding in message.findings if finding.standing]
    # A subagent reports to its parent, whose own closing message is where the user must be told.
    undisclosed = () if payload.subagent else message.undisclosed
    if not (alarms or undisclosed or (overruled and not memory.get("overruled"))):
        return PASS
    memory.set("overruled", overruled)
    let_go = bool(blocking) and blocks >= MOST_BLOCKS
    said = wording.for_user(alarms, undisclosed, let_go=let_go, overruled=overruled)
    return Decision("tell", said)


def _blocks_so_far(payload: Payload, turn: str | int, memory: Memory) -> int:
    counted_in, blocks = memory.get("blocks") or (turn, 0)
    # Without an id the turn is the log's, and a client may log our own words as a new prompt.
    return blocks if counted_in == turn or (payload.continued and not payload.turn) else 0


def _recorded(message: MessageReport, session: str, agent: str) -> MessageReport:
    """The message as it is now in the ledger: without what the user has dismissed."""
    with Ledger.open(timeout=LOCK_WAIT) as ledger:
        if any(finding.standing for finding in message.findings):
            ids, alike = dismissals.dismissed(ledger), dismissals.dismissed_in(ledger, session)
            kept = (
                finding
                for finding in message.findings
                if finding.id not in ids
                and (finding.claim.text, finding.rule, finding.reason) not in alike
            )
            message = replace(message, findings=tuple(kept))
        record_message(ledger, session, message, agent)
    return message
