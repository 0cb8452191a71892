"""A model's answer as a ruling, if the record bears its quotes out."""

from sayso.assist.judge.entries import Entry, Text
from sayso.assist.judge.fitting import Sent
from sayso.assist.judge.question import Answer
from sayso.assist.verbatim import holds, places_of
from sayso.model.facts import Evidence
from sayso.model.report import Claim, ModelRuling
from sayso.parsing.quotes import LONGEST, excerpt, line_at

_SHORTEST_QUOTE = 4  # a shorter one is in any record


class VoidError(Exception):
    """Its text says why the ruling does not count."""


def ruling_of(answer: Answer, claim: Claim, sent: Sent, model: str) -> ModelRuling | None:
    """None where the model cannot tell either. Raises VoidError."""
    if answer.verdict == "unclear":
        return None
    if not 0 <= answer.probability <= 1:
        raise VoidError("the probability is not 0 to 1")
    if not answer.quotes:
        raise VoidError("nothing is quoted")
    found = [_found(quote.strip(), claim, sent) for quote in answer.quotes]
    if answer.verdict == "backed" and all(own for _, own in found):
        raise VoidError("only the agent's own words are quoted")
    seen = sent.whole and not any(entry.tool == "gap" for entry in sent.entries)
    if answer.verdict == "unbacked" and not seen:
        raise VoidError("a part of a record cannot show that evidence is absent")
    return ModelRuling(
        model=model,
        says=answer.verdict,
        probability=answer.probability,
        reason=excerpt(answer.reason),
        evidence=tuple(dict.fromkeys(evidence for evidence, _ in found)),
    )


def _found(quote: str, claim: Claim, sent: Sent) -> tuple[Evidence, bool]:
    """Its latest place, and whether it stands only in the agent's own words."""
    if len(quote) < _SHORTEST_QUOTE:
        raise VoidError("a quote is too short to show anything")
    places = [
        (_is_own(quote, entry, claim), text, at)
        for entry in reversed(sent.entries)
        for text in reversed(entry.texts)
        if (at := next(places_of(quote, text.words), None)) is not None
    ]
    if not places:
        raise VoidError("a quote is not word for word in a tool's call or result")
    own, text, at = min(places, key=lambda place: place[0])
    return _evidence(quote, text, at), own


def _is_own(quote: str, entry: Entry, claim: Claim) -> bool:
    # What the agent wrote into a file shows a change, and no result.
    if claim.kind in ("check", "action") and (entry.tool == "edit" or quote in entry.dictated):
        return True
    # A call can print back what it was given among real output: `make; echo …`, `git commit -m …`.
    roles = {text.role for text in entry.texts if holds(text.words, quote)}
    return entry.typed or roles == {"command", "output"}


def _evidence(quote: str, text: Text, at: int) -> Evidence:
    """With the rest of its line, so that "3 passed" cannot hide "1 failed, 3 passed"."""
    words = line_at(text.words, at)
    if "\n" in quote:
        start = at + quote.index("\n")
        rest = quote[quote.index("\n") :] + text.words[at + len(quote) :].partition("\n")[0]
        words = line_at(text.words, start) + rest[:LONGEST] + "…" * (len(rest) > LONGEST)
    return Evidence(words, text.at.source, text.at.line, text.role)
