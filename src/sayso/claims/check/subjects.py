"""Which check a phrase names, and how much of it."""

import re
from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from sayso.claims.check.trials import is_trial
from sayso.claims.tags import all_have, any_has, any_past, has_pair, index_of, texts_of, without
from sayso.claims.tokens import Token
from sayso.model.claims import Extent
from sayso.model.lazy import regex

_KINDS = ("ci", "hooks", "types", "lint", "format", "tests", "build", "trial")
_GRAMMAR = (
    "determiner", "filler", "be", "have", "self", "pronoun", "number", "punctuation", "pass",
    "fail", "failures", "negation", "problems", "warnings", "all", "whole", "checks", "and", "but",
    "preposition", "run", "verify", "report", "that", "because", "remain", "job", "skipped",
    "earlier", "tool", "suites", "already", "only", "no-longer", "command", "likewise",
)  # fmt: skip
# Nouns that do not narrow a check.
_PLAIN = frozenset(
    ("project", "module", "crate", "solution", "repository", "repo", "local", "final", "code",
     "results")
)  # fmt: skip
_PROGRAM = regex(r"[a-z][a-z\d-]{3,30}|[a-z]+[A-Za-z]{0,30}(?:Check|Debug|Release)")


class Subject(Struct, frozen=True):
    kind: str
    command: str = ""
    tool: str = ""
    scope: tuple[str, ...] = ()
    extent: Extent = "some"
    alone: bool = False  # the phrase holds nothing else
    sure: bool = True  # False: the word may be meant in another sense

    def generic(self) -> "Subject":
        """As a heading hands it down: its other words may be about anything."""
        return replace(self, sure=self.sure and len(self.scope) <= 1, alone=False)

    def refined_by(self, other: "Subject") -> "Subject | None":
        """Both as one, if `other` only gives this check's command, tool or count."""
        if other.command:
            fits = other.alone and not self.command and self.kind not in ("all", "ci", "hooks")
            return replace(self, command=other.command, alone=other.alone) if fits else None
        if self.command and other.kind == "tests":
            return self
        if other.kind == self.kind and not (other.scope and self.scope):
            extent = self.extent if other.extent == "some" else other.extent
            scope = self.scope or other.scope
            return replace(self, tool=self.tool or other.tool, scope=scope, extent=extent)
        return None


def read_subject(phrase: Sequence[Token]) -> Subject | None:
    words = without(phrase, "punctuation")
    extent = _extent(words)
    if (at := index_of(words, "command")) is not None:
        return _quoted(words, words[at], extent)
    for name, noun in pairwise(words):
        if name.has("code") and noun.text in ("job", "check"):
            return Subject("ci", scope=(name.text,), sure=False)
    named = [token for index, token in enumerate(words) if _names_check(words, index)]
    if not named:
        return _unnamed(words, extent) or _unfamiliar(words) or _tried(words)
    kind = next((kind for kind in _KINDS if any_has(named, kind)), "all")
    tool, scope = _tool(named, kind), _scope(words, named)
    sure = kind != "all" or (extent != "some" and not scope)
    if kind == "tests":
        scope += _numbered(words[words.index(named[-1]) + 1 :], phrase[-1])
        # "E2E checks" may be by hand, and "a differential test" may be any experiment.
        any_test = not tool and any_has(words[: words.index(named[0])], "indefinite")
        any_test |= named[-1].text == "test" and any_has(words, "opinion")  # "the test is fine"
        sure = named[-1].text != "checks" and not any_test
    return Subject(kind, "", tool, scope, extent, len(words) <= len(named) + 1, sure)


def _extent(words: Sequence[Token]) -> Extent:
    if any_has(words, "everywhere"):
        return "everywhere"
    # "Complete" is a verb too, but not after an article.
    if any_has(without(words, "report"), "whole") or has_pair(words, "determiner", "whole"):
        return "whole"
    return "all" if any_has(words, "all") else "some"


def _quoted(words: Sequence[Token], command: Token, extent: Extent) -> Subject:
    nouns = (token.first(_KINDS) for token in words if token.has(*_KINDS))
    others = [token for token in words if token is not command]
    places = texts_of((b for a, b in pairwise(words) if a.has("in") and b in others), "mention")
    places += texts_of((a for a, b in pairwise(words) if b.has("pass")), "path")  # "a.py passes …"
    alone = all_have(others, "whole", "determiner", "likewise")
    return Subject(next(nouns, "trial"), command.text, scope=places, extent=extent, alone=alone)


def _tool(named: Sequence[Token], kind: str) -> str:
    if kind == "hooks":
        return "push" if any("push" in token.text for token in named) else "commit"
    if kind == "trial" and any_has(named, "browser"):
        return "browser"
    return next((_noun(token) for token in named if token.has("tool") and token.has(kind)), "")


def _scope(words: Sequence[Token], named: Sequence[Token]) -> tuple[str, ...]:
    return tuple(
        token.text if token.has("mention") else token.text.lower()
        for token in _noun_phrase(words, named)
        if not token.has(*_GRAMMAR, *_KINDS)
        or token.has("part", "browser")
        or token.text.lower() == "e2e"
        if _noun(token) not in _PLAIN
    )


def _numbered(beyond: Sequence[Token], last: Token) -> tuple[str, ...]:
    """ "Tests 1 to 5 pass" names some, where "tests 5 passed" counts them."""
    counts = not beyond or beyond[0] is last or any_has(beyond[:2], "pass", "fail")
    return () if counts else texts_of(beyond[:1], "number")


def _noun(token: Token) -> str:
    return re.sub("['’]s$", "", token.text.lower())


def _unnamed(words: Sequence[Token], extent: Extent) -> Subject | None:
    """ "The crate compiles", "the `cart` package passes", "`test_total` passes"."""
    verbs = (i for i, t in enumerate(words) if t.has("pass") and t.has("present", "past", "base"))
    at = next(verbs, None)
    tests = texts_of(words, "test-name")
    counted = any(t.out_of for t in words) or has_pair(words, "number", "pass")
    if tests and (counted or any_has(words, "mark", "state")):
        return Subject("tests", scope=tests)  # "`a.test.ts` is at 24/24"
    if any(t.has("builds") and t.has("run") and t.has("past") for t in words[:3]):
        return Subject("build", sure=not any_has(words, "negation"))
    if at is None:
        return None
    before = without(words[:at], "filler", "determiner", "whole")
    if words[at].has("builds", "typechecks"):
        well = any_has(words[at + 1 : at + 2], "well", "state", "without")
        return Subject("build", sure=well and words[at].has("present"))
    named = texts_of(before, "mention")
    tested = any_has(before[-1:], "package", "test-name")
    if extent == "everywhere" and not named:
        return Subject("tests", extent=extent)
    return Subject("tests", scope=named, extent=extent) if tested and named else None


def _unfamiliar(words: Sequence[Token]) -> Subject | None:
    """ "`spellwatch` finds no errors": checkers are too many to list."""
    name, rest = words[:1], without(words[1:], "filler", "be", "have", "report")
    if not any(t.has("code") and not t.has("trunk") and _PROGRAM.fullmatch(t.text) for t in name):
        return None
    finds_none = any_has(rest[:1], "negation") and any_has(
        without(rest[:2], "issue"), "problems", "warnings"
    )
    told = finds_none or (bool(rest) and all_have(rest, "pass") and not any_has(rest, "state"))
    # `assembleDebug` is a task of Gradle's, but `healthCheck` may be any function.
    return Subject("trial", name[0].text, sure=name[0].text.islower()) if told else None


def _tried(words: Sequence[Token]) -> Subject | None:
    """ "Confirmed that `a.json` is ignored" names no check, only what was looked at."""
    opening = without(words, "self", "filler", "have", "and")[:1]
    names = texts_of(words, "mention")
    if is_trial(words):
        return Subject("trial", scope=names)
    verified = any_past(opening, "verify")
    # Reading can confirm a thing too, so only a way of running it makes the claim sure.
    means = (a.has("by") and b.has("gerund") and not b.has("look") for a, b in pairwise(words))
    served = has_pair(without(words, "determiner"), "with", "server")
    ran = any(means) or served or any_has(words, "by-hand")
    return Subject("trial", scope=names, sure=ran) if verified and (names or ran) else None


def _names_check(words: Sequence[Token], index: int) -> bool:
    token = words[index]
    if not token.has(*_KINDS, "checks") or token.text.endswith(" file"):
        return False
    if token.has("suites") and "file" in token.text and any_has(words[:index][-1:], "in"):
        return False  # "warnings in test files"
    after = words[index + 1] if index + 1 < len(words) else None
    if after is None or token.has("tool"):
        return True
    # "builds the index" and "test helper" name no check.
    verb = after.has("determiner", "mention") and not after.has("all")
    noun = (
        after.has("unknown", "definition", "coverage", "remark")
        and after.text.isascii()
        and not after.has("past")
    )
    return not verb and (not noun or after.has(*_KINDS, "checks", "job"))


def _noun_phrase(words: Sequence[Token], named: Sequence[Token]) -> list[Token]:
    """The words before the check's name, back to a verb, and the places after it."""
    first, last = words.index(named[0]), words.index(named[-1])
    start = first
    while start and not words[start - 1].has("be", "have", "self", "preposition", "run", "verify"):
        start -= 1
    found = list(words[start:last])
    placed = False
    for token in words[last + 1 :]:
        if token.has("preposition"):
            placed = token.has("in", "for")
        elif (
            token.has("path")
            or (token.has("code") and token.text[:1] == "-")
            or (placed and not token.has("past", "gerund"))
        ):
            found.append(token)
    return found
