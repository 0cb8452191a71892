"""`--llm-judge`: asking for rulings on one message's unclear claims."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from sayso.assist import judge
from sayso.checking.assisted.asking import Asker, reply_size
from sayso.checking.locating import located_quotes
from sayso.masking import Masker
from sayso.model.report import Claim, MessageReport, ModelRequest, ModelRuling

MOST_CLAIMS = 60  # of one message, as each question sends the record again
_TOKENS_A_RULING = 250


def with_rulings(
    message: MessageReport,
    entries: Sequence[judge.Entry],
    asker: Asker,
    masker: Masker,
    texts: Mapping[str, str],
) -> MessageReport:
    """`message` is masked. `entries` are not, and are those up to the end of its turn."""
    unclear = [n for n, finding in enumerate(message.findings) if finding.verdict == "unclear"]
    if len(unclear) > MOST_CLAIMS:
        asker.warn(f"only the first {MOST_CLAIMS} unclear claims of a message were asked about")
    findings, waiting = list(message.findings), unclear[:MOST_CLAIMS]
    while waiting and asker.model:
        size = max(1, min(judge.MOST, reply_size(asker.model) // _TOKENS_A_RULING))
        batch, waiting = waiting[:size], waiting[size:]
        claims = [findings[number].claim for number in batch]
        for index, ruling in _rulings(message, claims, entries, asker, masker):
            ruling = replace(ruling, evidence=located_quotes(ruling.evidence, texts))
            findings[batch[index]] = replace(findings[batch[index]], model_ruling=ruling)
    return replace(message, findings=tuple(findings))


def _rulings(
    message: MessageReport,
    claims: Sequence[Claim],
    entries: Sequence[judge.Entry],
    asker: Asker,
    masker: Masker,
) -> Iterator[tuple[int, ModelRuling]]:
    model = asker.model
    assert model is not None
    room = model.room(judge.INSTRUCTIONS, judge.Rulings, max_tokens=reply_size(model))
    room -= len(judge.prompt_for(message.text, claims, "", whole=False).encode(errors="replace"))
    sent = judge.fit(entries, claims, room, masker.cut)
    calls = [entry.at for entry in sent.entries if entry.tool != "gap"]
    if not calls:
        small = f"no call fits the {model.context:,} tokens of {model.name}: raise `context`"
        why = small if any(entry.tool != "gap" for entry in entries) else "the record has no call"
        asker.warn(f"nothing was asked, because {why}")
        return
    request = ModelRequest(
        step="judge",
        model=model.name,
        turn=message.turn,
        record="whole" if sent.whole else "parts",
        parts=() if sent.whole else tuple(calls),
    )
    prompt = judge.prompt_for(message.text, claims, sent.text, whole=sent.whole)
    reply = asker.ask(judge.INSTRUCTIONS, prompt, judge.Rulings, request)
    answers = reply.rulings if reply else []
    numbers = [answer.claim for answer in answers]
    for answer in answers:
        try:
            if not 1 <= answer.claim <= len(claims):
                raise judge.VoidError("it is on a claim that was not asked about")
            if numbers.count(answer.claim) > 1:
                raise judge.VoidError("its claim has several")
            answer = replace(answer, reason=masker.cut(answer.reason))
            if ruling := judge.ruling_of(answer, claims[answer.claim - 1], sent, model.name):
                yield answer.claim - 1, ruling
        except judge.VoidError as error:
            asker.warn(f"a ruling is void: {error}")
