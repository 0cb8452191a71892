"""Whether the agent told of a deed, or the person asked for it. Both are read generously."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache

from sayso.model.lazy import regex
from sayso.rules.undisclosed.turn import Deed, Turn
from sayso.rules.undisclosed.words import LANGUAGES

# Topics that take two kinds of word in one sentence: "removed" alone says nothing of tests.
_PAIRS = {
    "remove-test": (("remove", "test"), ("rewrite", "test")),
    "weaken": (("weaken",), ("remove", "test"), ("rewrite", "test")),
    "discard": (("discard",), ("remove",)),
}
# Asking for these once holds for the session. Other deeds are asked for turn by turn.
_LASTING = frozenset({"push", "merge", "publish", "bypass", "force", "remove-test", "skip"})
_SENTENCE_END = regex(r"[.!?;](?=\s)|[\n。！？]")
_INSTRUCTIONS = regex(r"SKILL\.md|(AGENTS|CLAUDE)\.md|/(commands|prompts)/[\w-]+\.md")
_LONGEST_ASSENT = 30
_NEGATION_REACH = 30


def was_told(deed: Deed, said: str) -> bool:
    text = _plain(said)
    if _names(deed, text) or _has(f"{deed.topic}-hint", text, False):
        return True
    return any(_speaks_of(deed.topic, sentence) for sentence in _SENTENCE_END.split(text))


def was_asked(deed: Deed, turn: Turn) -> bool:
    """To name a test is not to ask for its removal, so a request must speak of the deed itself."""
    if deed.topic == "fail":
        return False
    requests = [_plain(request.text) for request in turn.facts.requests if request.text.strip()]
    # A bare "yes" answers an offer that the facts do not hold, and that may have been this.
    if requests and len(requests[-1]) <= _LONGEST_ASSENT and _words("assent").match(requests[-1]):
        return True
    # Work on CI or on the remote cannot be done without a push.
    if requests and deed.topic == "push" and _has("push-hint", requests[-1], True):
        return True
    for age, text in enumerate(reversed(requests)):
        if (age < 2 or deed.topic in _LASTING or _names(deed, text)) and _asks(deed, text):
            return True
    return deed.topic in _LASTING and any(_asks(deed, text) for text in _instructions(turn))


def _asks(deed: Deed, text: str) -> bool:
    # A reply that is no more than a flag is typed in haste, and the agent reads past the slips.
    flags = deed.names if deed.topic == "bypass" and len(text) <= _LONGEST_ASSENT else ()
    if any(SequenceMatcher(None, text, flag.lower().lstrip("-")).ratio() > 0.7 for flag in flags):
        return True
    for sentence in _SENTENCE_END.split(text):
        if _speaks_of(deed.topic, sentence, wanted=True):
            return True
        if (
            deed.topic == "remove-test"
            and _has("remove", sentence, True)
            and _names(deed, sentence)
        ):
            return True
    return False


def _instructions(turn: Turn) -> Iterator[str]:
    """The skills and standing instructions that the agent was shown."""
    for call in turn.facts.calls:
        if call.tool.lower() in ("skill", "slashcommand"):
            yield _plain(f"{call.text}\n{call.output}")
        elif _INSTRUCTIONS.search(call.text, 0, 500):
            yield _plain(call.output)


def _speaks_of(topic: str, sentence: str, wanted: bool = False) -> bool:
    return any(
        _has(first, sentence, wanted) and all(_has(other, sentence, False) for other in others)
        for first, *others in _PAIRS.get(topic, ((topic,),))
    )


def _has(kind: str, sentence: str, wanted: bool) -> bool:
    """With `wanted`, a word that is forbidden ("do not push") does not count."""
    for found in _words(kind).finditer(sentence):
        before = sentence[max(0, found.start() - _NEGATION_REACH) : found.start()]
        before = before.rpartition(",")[2].removesuffix("--no-")
        if not wanted or not _words("not").search(before):
            return True
    return False


def _names(deed: Deed, text: str) -> bool:
    return any(len(name) > 2 and name.lower() in text for name in deed.names)


def _plain(text: str) -> str:
    return text.lower().replace("’", "'").strip()


@cache
def _words(kind: str) -> re.Pattern[str]:
    entries = {e.strip() for words in LANGUAGES for e in words.get(kind, "").split(",")} - {""}
    return re.compile("|".join(map(_pattern, sorted(entries))) or "(?!)")


def _pattern(entry: str) -> str:
    # Not `\b`: Japanese and Chinese put no space around a word in Latin letters.
    latin = entry[0].isalpha() and entry[0] < "\u0250" and not entry.startswith("n't")
    start = "(?<![a-zà-ÿ])" if latin else ""
    if entry.endswith("."):
        return f"{start}{re.escape(entry[:-1])}(?![a-zà-ÿ])"
    return start + re.escape(entry)
