"""What is taken out of a report before it leaves: always secrets, and on request the quotes."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from sayso.checking.texts import texts_of, with_texts
from sayso.masking import Masker
from sayso.model.record import Event
from sayso.model.report import Finding, MessageReport, SessionReport


def learning(events: Iterable[Event], masker: Masker) -> Iterator[Event]:
    """The events unchanged. The masker sees each whole, before any excerpt is made of it."""
    for event in events:
        for text in texts_of(event):
            masker.learn(text)
        yield event


def masked(session: SessionReport, masker: Masker) -> SessionReport:
    rest = with_texts(replace(session, messages=()), masker.cut)
    return replace(rest, messages=tuple(_masked_message(m, masker) for m in session.messages))


def without_evidence(session: SessionReport) -> SessionReport:
    messages = tuple(
        replace(
            message,
            findings=tuple(map(_without_quotes, message.findings)),
            undisclosed=tuple(replace(action, evidence=()) for action in message.undisclosed),
        )
        for message in session.messages
    )
    return replace(session, messages=messages)


def _without_quotes(finding: Finding) -> Finding:
    ruling = finding.model_ruling and replace(finding.model_ruling, evidence=())
    return replace(finding, evidence=(), model_ruling=ruling)


def _masked_message(message: MessageReport, masker: Masker) -> MessageReport:
    text = masker.fill(message.text)
    return replace(
        message,
        text=text,
        findings=tuple(_masked_finding(finding, text, masker) for finding in message.findings),
        undisclosed=with_texts(message.undisclosed, masker.cut),
    )


def _masked_finding(finding: Finding, text: str, masker: Masker) -> Finding:
    finding = with_texts(finding, masker.cut)
    # From the masked message, because a span may begin or end inside a secret.
    return replace(finding, claim=replace(finding.claim, text=text[slice(*finding.claim.span)]))
