"""Trying something by hand, which has no runner to name and no end of verbs."""

from collections.abc import Iterator, Sequence

from sayso.claims.clauses import Sentence, from_body, span_of
from sayso.claims.setting import Setting
from sayso.claims.tags import any_has, any_past, without
from sayso.claims.tokens import Token
from sayso.claims.verbs import is_aimed_at
from sayso.model.claims import CheckStatement


def is_trial(phrase: Sequence[Token]) -> bool:
    """ "I replayed it against an empty database", "sending a request confirmed it"."""
    words = without(phrase, "filler", "have", "and", "punctuation")
    if len(words) < 3 or any_has(phrase[:4], "negation", "modal"):
        return False
    in_browser = any_has(words, "browser")
    found = any_past(words[1:], "verify", "report")
    if words[0].has("gerund") and words[0].has("try", "run"):
        return found or any(token.text == "worked" for token in words)
    own = next((i + 1 for i, token in enumerate(words[:-2]) if token.has("self")), 0)
    verb, after = words[own], words[own + 1]
    if not verb.has("past") or after.has("to", "gerund"):
        return in_browser and found and not is_aimed_at(words, len(words) - 1)
    for_real = any_has(phrase, "by-hand", "trial", "server", "for-real")
    return (verb.has("try", "run") and for_real) or (verb.has("verify", "open") and in_browser)


def read_sightings(sentence: Sentence, setting: Setting, message: str) -> Iterator[CheckStatement]:
    """ "It now prints `ready`": what is quoted as seen may stand in an output."""
    verified = setting.topic == "checks"
    for clause in sentence:
        verified |= clause.has("verify", "assured") and clause.has("past", "assured")
        seen = tuple(
            t.text for t in clause.tokens if t.has("code", "quote") and not t.has("command")
        )
        denied = clause.has("negation", "no-longer", "formerly")
        label = clause is not sentence[-1] and len(clause.main) == 1
        if (
            seen
            and not label
            and setting.admits(clause)
            and (verified or clause.has("report"))
            and not denied
        ):
            start, end = span_of(from_body(clause.tokens))
            yield CheckStatement(
                text=message[start:end], span=(start, end), strength="faint", subject="trial",
                outcome="ran", seen=seen,
            )  # fmt: skip
