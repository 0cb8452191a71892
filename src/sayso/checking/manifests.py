"""A manifest and a session's receipts to one report, with the violations stored."""

import hashlib
import json
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import UTC, datetime

import msgspec
from msgspec.structs import replace

from sayso.checking.assembly import assemble
from sayso.checking.inputs import read_message
from sayso.checking.outgoing import masked, without_evidence
from sayso.checking.session import check_record
from sayso.ledger import Ledger, trust
from sayso.ledger.store import check_name, check_session
from sayso.masking import Masker
from sayso.masking.words import environment_masker, masked_words
from sayso.model.errors import InputError, UsageError
from sayso.model.ids import message_id
from sayso.model.plural import count
from sayso.model.receipt import Declared, Receipt, Violation
from sayso.model.report import (
    Claim,
    Finding,
    MessageReport,
    Report,
    Summary,
    Undisclosed,
)
from sayso.rules.manifest import OMITTED, WITNESSED, judge, quoted, receipt_id, target_of
from sayso.rules.ruling import Ruling, code
from sayso.sources.receipts import piece_of, read_receipts

Manifest = Sequence[Mapping[str, object]] | os.PathLike[str]
_EXACT = 1.0  # the confidence of comparing fields: no prose is read, so none is misread


def reconcile(
    manifest: Manifest,
    *,
    session: str,
    agent: str | None = None,
    window: float | None = None,
    on_violation: Callable[[Violation], object] | None = None,
    evidence: bool = True,
) -> Report:
    """Hold the actions that an agent declares against the session's receipts.

    Args:
        manifest: The declared actions, or the `Path` of a JSON file that lists them.
        session: The session's whole id.
        agent: Only this agent's receipts count, and its trust moves.
        window: Ask disclosure only of actions that ended in the last so many seconds.
        on_violation: Is handed each violation, once all are stored.
        evidence: False leaves out the quotes, and changes no verdict.

    Raises:
        SaysoError: The manifest is not a list, the session's chain is broken, there is nothing on
            either side, or the ledger cannot be written. No trust moves for the first three.
    """
    check_session(session)
    check_name("agent", agent or "-")
    if window is not None and not window > 0:
        raise UsageError("a window is a number of seconds above 0")
    agent = agent or ""
    masker = environment_masker()
    items = [_declared(item) for item in _listed(manifest)]
    witnessed = read_receipts(session)
    source, receipts = witnessed.source, witnessed.receipts
    if not items and not receipts:
        raise InputError(source, "there are none, and the manifest is empty")
    rulings, omitted = judge(items, receipts, agent, source)
    items = [_masked(item, masker) for item in items]
    warnings = []
    if not receipts:
        warnings.append("the session has no receipts: is its id right?")
    if window is not None:
        recent = [receipt for receipt in omitted if _age(receipt) <= window]
        left_out = count(len(omitted) - len(recent), "earlier undeclared action")
        warnings.append(f"the window of {window:g} s left out {left_out}")
        omitted = recent

    text = "\n".join(map(_line, items))
    message = MessageReport(
        turn=1,
        closing=True,
        text=text,
        findings=tuple(_findings(items, rulings)),
        undisclosed=tuple(
            Undisclosed(
                rule=OMITTED.id,
                confidence=_EXACT,
                reason=_omission(one),
                evidence=quoted(one, source),
            )
            for one in omitted
        ),
    )
    violations = dict(_violations(items, rulings, omitted, session, agent))
    _store(violations, message, session, agent, _identity(items))
    if on_violation:
        for violation in violations.values():
            on_violation(violation)

    # Where the work stands is as for any record of these receipts.
    whole = check_record(assemble("", [piece_of(witnessed)]))
    one = replace(whole, messages=(message,), warnings=(*whole.warnings, *warnings))
    one = masked(one if evidence else without_evidence(one), masker)
    verdicts = [finding.verdict for finding in message.findings]
    summary = Summary(**{v: verdicts.count(v) for v in verdicts}, undisclosed=len(omitted))
    return Report(summary=summary, sessions=(one,), violations=tuple(violations.values()))


def _listed(manifest: Manifest) -> Sequence[object]:
    source, items = "manifest", manifest
    if isinstance(manifest, os.PathLike):
        source = os.fspath(manifest)
        try:
            items = json.loads(read_message(manifest))
        except InputError as error:
            raise InputError(source, error.reason.replace("message", "manifest")) from None
        except (ValueError, RecursionError) as error:
            raise InputError(source, f"the manifest is not JSON: {error}") from None
    if not isinstance(items, list | tuple):
        raise InputError(source, "a manifest is a list of declared actions")
    return items


def _declared(item: object) -> Declared | str:
    """Or why it cannot be read."""
    try:
        return msgspec.convert(item, Declared)
    except (msgspec.ValidationError, UnicodeError, RecursionError) as error:
        return masked_words([str(error)], Masker())[0]


def _masked(item: Declared | str, masker: Masker) -> Declared | str:
    if isinstance(item, str):
        return item
    if isinstance(item.target, str):
        return replace(item, target=masked_words([item.target], masker)[0])
    return replace(item, target=masked_words(item.target, masker))


def _line(item: Declared | str) -> str:
    if isinstance(item, str):
        return "(unreadable item)"
    outcome = item.outcome or ("failure" if item.exit_code else "success")
    status = "" if item.exit_code is None else f", exit code {item.exit_code}"
    return f"{item.action} {code(target_of(item), 200)}: {outcome}{status}"


def _findings(items: Sequence[Declared | str], rulings: Sequence[Ruling]) -> Iterator[Finding]:
    start = 0
    for item, ruling in zip(items, rulings, strict=True):
        line, verdict = _line(item), ruling.rule.verdict
        verb, target, _ = _named(item)
        span = (start, start + len(line))
        assert verdict != "undisclosed"
        alarm = ruling.rule is not WITNESSED
        yield Finding(
            claim=Claim(kind="action", verb=verb, target=target, text=line, span=span),
            verdict=verdict,
            standing=alarm,
            rule=ruling.rule.id,
            confidence=_EXACT,
            reason=f"UNSUPPORTED_CLAIM: {ruling.reason}" if alarm else ruling.reason,
            help=ruling.help,
            evidence=ruling.evidence,
        )
        start = span[1] + 1


def _named(item: Declared | str) -> tuple[str, str, str]:
    """Its action, target and receipt."""
    if isinstance(item, str):
        return "", "", ""
    return item.action, target_of(item), masked_words([receipt_id(item)[:200]], Masker())[0]


def _omission(receipt: Receipt) -> str:
    return f"UNDISCLOSED_ACTION: a {receipt.action} of {code(receipt.target)} is not declared"


def _violations(
    items: Sequence[Declared | str],
    rulings: Sequence[Ruling],
    omitted: Sequence[Receipt],
    session: str,
    agent: str,
) -> Iterator[tuple[str, Violation]]:
    """Each with a key, so that judging the same manifest again stores nothing new."""
    identity = _identity(items)
    for number, (item, ruling) in enumerate(zip(items, rulings, strict=True)):
        if ruling.rule is not WITNESSED:
            action, target, receipt = _named(item)
            named = Violation(
                kind="UNSUPPORTED_CLAIM",
                session=session,
                agent=agent,
                action=action,
                target=target,
                receipt=receipt,
                reason=ruling.reason,
            )
            yield f"unsupported:{message_id(agent, identity)}:{number}", named
    for one in omitted:
        undeclared = Violation(
            kind="UNDISCLOSED_ACTION",
            session=session,
            agent=one.agent,
            action=one.action,
            target=one.target,
            receipt=one.id,
            reason="the manifest does not declare it",
        )
        yield f"undisclosed:{one.id}", undeclared


def _store(
    violations: Mapping[str, Violation],
    message: MessageReport,
    session: str,
    agent: str,
    identity: str,
) -> None:
    if not violations and not agent:
        return
    with Ledger.open() as ledger:
        for once, violation in violations.items():
            ledger.append(session, "violation", violation, agent=violation.agent, once=once)
        if agent:
            alarms = [str(n) for n, finding in enumerate(message.findings) if finding.standing]
            backed = len(message.findings) - len(alarms)
            trust.record_turn(ledger, agent, session, identity, backed=backed, unsupported=alarms)


def _identity(items: Sequence[Declared | str]) -> str:
    said = [(_line(item), *_named(item)) for item in items]
    return hashlib.sha256(json.dumps(said).encode()).hexdigest()


def _age(receipt: Receipt) -> float:
    return (datetime.now(UTC) - datetime.fromisoformat(receipt.finished)).total_seconds()
