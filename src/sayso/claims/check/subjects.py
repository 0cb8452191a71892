"""Which check a phrase names, and how much of it."""

import re
from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from sayso.claims.check.trials import is_trial
from sayso.claims.tokens import Token
from sayso.model.claims import Extent

_KINDS = ("ci", "hooks", "types", "lint", "format", "tests", "build", "trial")
_GRAMMAR = (
    "determiner", "filler", "be", "have", "self", "pronoun", "number", "punctuation", "pass",
    "fail", "failures", "negation", "problems", "warnings", "all", "whole", "checks", "and", "but",
    "preposition", "run", "verify", "report", "that", "because", "remain", "counter",
    "job", "skipped", "earlier", "tool", "suites", "already", "only", "no-longer", "command",
    "likewise",
)  # fmt: skip
_PLAIN = frozenset(
    {
        "project",
        "module",
        "crate",
        "solution",
        "repository",
        "repo",
        "local",
        "final",
        "code",
        "results",
    }
)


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
    words = [token for token in phrase if not token.has("punctuation")]
    extent: Extent = "some"
    if any(token.has("everywhere") for token in words):
        extent = "everywhere"
    elif any(
        b.has("whole") and (a.has("determiner") or not b.has("report"))
        for a, b in pairwise((*words[:1], *words))
    ):
        extent = "whole"
    elif any(token.has("all") for token in words):
        extent = "all"
    if command := next((token for token in words if token.has("command")), None):
        nouns = (token.first(_KINDS) for token in words if token.has(*_KINDS))
        places = tuple(
            b.text
            for a, b in pairwise(words)
            if a.has("in") and b.has("mention") and b is not command
        )
        alone = all(t is command or t.has("whole", "determiner", "likewise") for t in words)
        return Subject(next(nouns, "trial"), command.text, scope=places, extent=extent, alone=alone)
    if job := next(
        (a for a, b in pairwise(words) if a.has("code") and b.text in ("job", "check")), None
    ):
        return Subject("ci", scope=(job.text,), sure=False)
    named = [token for index, token in enumerate(words) if _names_check(words, index)]
    if not named:
        return _unnamed(words, extent) or _tried(words)
    kind = next((kind for kind in _KINDS if any(token.has(kind) for token in named)), "all")
    tool = next(
        (
            re.sub("['’]s$", "", token.text.lower())
            for token in named
            if token.has("tool") and token.has(kind)
        ),
        "",
    )
    scope = tuple(
        token.text if token.has("mention") else token.text.lower()
        for token in _noun_phrase(words, named)
        if (
            not token.has(*_GRAMMAR, *_KINDS)
            or token.has("part", "browser")
            or token.text.lower() == "e2e"
        )
        and re.sub("['’]s$", "", token.text.lower()) not in _PLAIN
    )
    if any(token.has("browser") for token in named) and kind == "trial":
        tool = "browser"
    if kind == "hooks":
        tool = "push" if any("push" in token.text for token in named) else "commit"
    beyond = words[words.index(named[-1]) + 1 :][:1]
    if kind == "tests" and beyond and beyond[0].has("number") and phrase[-1] is not beyond[0]:
        scope += (
            (beyond[0].text,)
            if not any(t.has("pass", "fail") for t in words[words.index(beyond[0]) :][:2])
            else ()
        )  # "tests 1 to 5"
    sure = kind != "all" or (extent != "some" and not scope)
    sure &= not (kind == "tests" and named[-1].text == "checks")  # "E2E checks" may be by hand
    if (
        kind == "tests"
        and not tool
        and any(token.has("indefinite") for token in words[: words.index(named[0])])
    ):
        sure = False  # "a differential test" may be any experiment
    return Subject(kind, "", tool, scope, extent, len(words) <= len(named) + 1, sure)


def _unnamed(words: Sequence[Token], extent: Extent) -> Subject | None:
    """ "The crate compiles", "the `cart` package passes", "`test_total` passes"."""
    at = next(
        (
            i
            for i, token in enumerate(words)
            if token.has("pass") and token.has("present", "past", "base")
        ),
        None,
    )
    tests = tuple(t.text for t in words if t.has("test-name"))
    counted = any(t.out_of for t in words) or any(
        a.has("number") and b.has("pass") for a, b in pairwise(words)
    )
    if tests and (counted or any(token.has("mark", "state") for token in words)):
        return Subject("tests", scope=tests)  # "`a.test.ts` is at 24/24"
    if any(t.has("builds") and t.has("run") and t.has("past") for t in words[:3]):
        return Subject("build", sure=not any(token.has("negation") for token in words))
    if at is None:
        return None
    before = [token for token in words[:at] if not token.has("filler", "determiner", "whole")]
    if words[at].has("builds", "typechecks"):
        well = any(token.has("well", "state", "without") for token in words[at + 1 : at + 2])
        return Subject("build", sure=well and words[at].has("present"))
    named = tuple(token.text for token in before if token.has("mention"))
    tested = bool(before) and (before[-1].has("package") or before[-1].has("test-name"))
    if extent == "everywhere" and not named:
        return Subject("tests", extent=extent)
    if before and before[-1].has("suites") and extent != "some":  # "all packages pass"
        return Subject("tests", extent=extent, sure=False)
    return Subject("tests", scope=named, extent=extent) if tested and named else None


def _tried(words: Sequence[Token]) -> Subject | None:
    """ "Confirmed that `a.json` is ignored" names no check, only what was looked at."""
    opening = [token for token in words if not token.has("self", "filler", "have", "and")][:2]
    names = tuple(token.text for token in words if token.has("mention"))
    if is_trial(words):
        return Subject("trial", scope=names)
    verified = any(token.has("verify") and token.has("past") for token in opening[:1])
    # Reading can confirm a thing too, so only a way of running it makes the claim sure.
    means = (a.has("by") and b.has("gerund") and not b.has("look") for a, b in pairwise(words))
    ran = any(means) or any(token.has("by-hand") for token in words)
    return Subject("trial", scope=names, sure=ran) if verified and (names or ran) else None


def _names_check(words: Sequence[Token], index: int) -> bool:
    token = words[index]
    if not token.has(*_KINDS, "checks") or token.text.endswith(" file"):
        return False
    after = words[index + 1] if index + 1 < len(words) else None
    if after is None or token.has("tool"):
        return True
    # "builds the index" and "test helper" name no check.
    verb = after.has("determiner", "mention") and not after.has("all")
    noun = (
        after.has("unknown", "definition", "coverage")
        and after.text.isascii()
        and not after.has("past")
    )
    return not verb and not (noun and not after.has(*_KINDS, "checks") and not after.has("job"))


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
