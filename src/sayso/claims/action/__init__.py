"""Statements that something was committed, pushed, opened, installed or published."""

from collections.abc import Iterator
from typing import Any, cast

from msgspec.structs import replace

from sayso.claims.action.cited import read_cited
from sayso.claims.action.deeds import deed_of
from sayso.claims.action.particulars import count_of, names_of, numbers_of
from sayso.claims.action.sureness import strength_of
from sayso.claims.clauses import Clause, Sentence, body, from_body, span_of
from sayso.claims.setting import Setting, labelled
from sayso.claims.tokens import Token
from sayso.claims.verbs import is_aimed_at, is_attribute, is_denied, subject_of
from sayso.model.claims import ActionStatement


def read_actions(sentence: Sentence, setting: Setting, message: str) -> Iterator[ActionStatement]:
    claimed: set[str] = set()
    for index, clause in enumerate(sentence):
        ahead = sentence[index + 1] if index + 1 < len(sentence) else None
        label = ahead is not None and ahead.joint == "label"
        if setting.admits(clause):
            tokens = list(clause.tokens)
            if (
                ahead
                and label
                and any(t.has("hash", "url", "reference") for t in body(ahead.tokens)[:1])
            ):
                tokens += body(ahead.tokens)[:1]
            found = list(_told(clause, tokens, setting))
            if _describes(sentence, index):
                found = [replace(statement, strength="faint") for statement in found]
            claimed |= {
                value
                for one in found
                for value in (*one.hashes, *one.numbers, *(n for n in one.names if "/" in n))
            }
            found += read_cited(clause, setting, claimed)
            for statement in found:
                yield replace(statement, text=message[statement.span[0] : statement.span[1]])
        if label:
            setting = labelled(setting, clause)


def _describes(sentence: Sentence, index: int) -> bool:
    """Whether the participle that opens a clause belongs to a noun, and tells of no deed."""
    clause = sentence[index]
    words = body(clause.tokens)
    if (
        len(words) < 2
        or not words[0].has("past")
        or words[1].has("determiner", "preposition", "pronoun")
    ):
        return False
    if clause.joint == "and":  # "it picks between the source and installed `x` binary"
        return not any(
            c.has("past", "self", "be", "have", "pass", "finished") for c in sentence[:index]
        )
    return any(
        t.has("base", "be") and not t.has("work") for t in words[2:3]
    )  # "stashed files lose it"


def _told(clause: Clause, tokens: list[Token], setting: Setting) -> Iterator[ActionStatement]:
    for index, token in enumerate(tokens):
        deed = deed_of(tokens, index) if token.has("past", "standing", "have", "on") else None
        if deed is None or is_denied(tokens, index):
            continue
        if is_attribute(tokens, index) or is_aimed_at(tokens, index):
            continue
        if any(t.has("modal") and not t.aside for t in tokens[index + 1 :]) and not clause.has(
            "self", "be", "have"
        ):
            continue  # "an amended commit would …"
        kind, verb = deed
        near = [t for t in tokens if t.aside] if token.aside else tokens
        yield ActionStatement(
            text="",
            span=span_of(from_body(near)),
            strength=strength_of(clause, tokens, index, kind, setting),
            own=clause.has("self") or not (subject_of(tokens, index) or setting.hearsay),
            kind=cast(Any, kind),
            verb=verb,
            hashes=tuple(t.text for t in near if t.has("hash")),
            names=names_of(tokens, index, kind),
            numbers=numbers_of(near, kind),
            count=count_of(near) if kind == "commit" else None,
        )
        return
    words = body(tokens)
    tree = any(t.has("tree") for t in (*words, *setting.lead[:2] * (clause.joint == "label")))
    if tree and any(t.text.lower() == "clean" for t in words) and not clause.has("negation"):
        yield ActionStatement(text="", span=span_of(words), strength="loose", kind="clean-tree")
