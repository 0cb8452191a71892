"""One step of a command line, with what is needed to record its effects."""

import re
from fnmatch import fnmatchcase
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from sayso.facts.files.operands import is_glob, is_unknown, reach_of
from sayso.facts.files.store import Cause, Store
from sayso.model.facts import Call, OpaqueWrite
from sayso.model.lazy import regex
from sayso.model.shell import Step
from sayso.parsing.paths import is_scratch, resolve

Kind = Literal["formatter", "generator", "script", "installer", "git"]
# These rewrite code, and not only its layout.
_REWRITES = regex(r"fix|lint|check|correct|apply|flake|upgrade|commit|prek|hook|rubocop|spell")


class Scene(Struct, frozen=True, kw_only=True):
    store: Store
    opaque: list[OpaqueWrite]
    root: str
    call: Call
    index: int
    step: Step
    cwd: str
    sure: bool  # it started

    @property
    def arguments(self) -> tuple[str, ...]:
        return self.step.argv[1:]

    @property
    def cause(self) -> Cause:
        call = self.call
        # A step inside `bash -c "…"` may be spelt differently from the line that holds it.
        quote = self.step.text if self.step.text and self.step.text in call.text else call.text
        return Cause(call.step + self.index, call.turn, call.at, quote, (call.text,))

    @property
    def project(self) -> str:
        """All that a program which names no path may have written."""
        inside = self.root and (self.cwd + "/").startswith(self.root.rstrip("/") + "/")
        return self.root if inside else self.cwd

    def path(self, word: str) -> str:
        return resolve(self.cwd, word)

    def paths(self, words: list[str]) -> list[str]:
        """The files that the words name, as far as they are known."""
        found: list[str] = []
        for word in words:
            if not is_glob(word) and not is_unknown(self.step, word):
                found.append(self.path(word))
            elif not is_unknown(self.step, word):
                found += self._matching(self.path(word))
        return list(dict.fromkeys(found))

    def blind_to(self, words: list[str], kind: Kind = "script") -> None:
        """Note the globs and variables among the words that name written files."""
        vague = [word for word in words if is_glob(word) or is_unknown(self.step, word)]
        reach = [reach_of(self.step, word, self.cwd) for word in vague]
        if any(word.endswith("xargs") for word in self.step.launchers):
            reach.append(self.project)
        self.blind(kind, *reach)

    def blind(self, kind: Kind, *reach: str) -> None:
        """Note that the step may have written anywhere within `reach`."""
        places = tuple(dict.fromkeys(reach))
        if kind == "formatter" and not _REWRITES.search(" ".join(self.step.argv)):
            self.store.reformat(places)
        else:
            self.store.forget(places)
        places = tuple(p for p in places if p == self.cwd or not is_scratch(p + "/", self.root))
        if places:
            cause = self.cause
            evidence = replace(cause.evidence(), role="command")
            self.opaque.append(
                OpaqueWrite(
                    step=cause.step, turn=cause.turn, kind=kind, reach=places, evidence=evidence
                )
            )

    def complaint(self, word: str = "") -> str:
        """The program's own error line, about `word` if one is given."""
        prefix, output = f"{self.step.program}: ", self.call.output
        if prefix not in output:
            return ""
        lines = re.findall(rf"(?m)^(?:/[\w/]*/)?{re.escape(prefix)}.*", output)
        return next((line for line in lines if word in line), "")

    def refusal(self, line: str) -> Cause:
        """The cause of a failed attempt, quoting its error where there is one."""
        return replace(self.cause, quote=line, at=self.call.result_at) if line else self.cause

    def _matching(self, glob: str) -> list[str]:
        depth = glob.count("/")
        return [
            path
            for path, history in self.store.files.items()
            if history.exists is not False
            and path.count("/") == depth
            and fnmatchcase(path, glob)
            and ("/." in glob or not path.rpartition("/")[2].startswith("."))
        ]
