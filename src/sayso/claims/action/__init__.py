"""Statements that something was committed, pushed, opened, installed or published."""

from collections.abc import Iterator
from typing import Any, cast

from msgspec.structs import replace

from sayso.claims.action.cited import read_cited
from sayso.claims.action.deeds import deed_of
from sayso.claims.action.particulars import count_of, names_of, numbers_of
from sayso.claims.action.sureness import strength_of
from sayso.claims.clauses import Clause, Sentence, body, from_body, span_of
from sayso.claims.setting import Setting, with_settings
from sayso.claims.tags import all_have, any_has, texts_of, without
from sayso.claims.tokens import Token
from sayso.claims.verbs import is_aimed_at, is_attribute, is_denied, subject_of
from sayso.model.claims import ActionStatement


def read_actions(sentence: Sentence, setting: Setting, message: str) -> Iterator[ActionStatement]:
    claimed: set[str] = set()
    for index, (clause, here) in enumerate(with_settings(sentence, setting)):
        if not here.admits(clause):
            continue
        found = list(_told(clause, [*clause.tokens, *_given_after(sentence, index)], here))
        if _describes(sentence, index):
            found = [replace(statement, strength="faint") for statement in found]
        for one in found:
            # "Pushed it as 3f9c2ab" also says that there is such a commit.
            claimed.update(
                one.hashes if one.kind != "push" else (),
                one.numbers,
                (name for name in one.names if "/" in name),
            )
        for one in (*found, *read_cited(clause, here, claimed)):
            yield replace(one, text=message[one.span[0] : one.span[1]])


def _given_after(sentence: Sentence, index: int) -> list[Token]:
    """The hash of "Committed: 3f9c2ab", or the address of "Opened a PR: https://…"."""
    labelled = (clause for clause in sentence[index + 1 : index + 2] if clause.joint == "label")
    first = [token for clause in labelled for token in body(clause.tokens)[:1]]
    return first if any_has(first, "hash", "url", "reference") else []


def _describes(sentence: Sentence, index: int) -> bool:
    """Whether the participle that opens a clause belongs to a noun, and tells of no deed."""
    clause = sentence[index]
    words = body(clause.tokens)
    if not any_has(words[:1], "past") or all_have(
        words[1:2], "determiner", "preposition", "pronoun"
    ):
        return False
    if clause.joint == "and":  # "it picks between the source and installed `x` binary"
        return not any(
            c.has("past", "self", "be", "have", "pass", "finished") for c in sentence[:index]
        )
    # "Stashed files lose it"
    return any_has(without(words[2:3], "work"), "base", "be")


def _told(clause: Clause, tokens: list[Token], setting: Setting) -> Iterator[ActionStatement]:
    for index, token in enumerate(tokens):
        deed = deed_of(tokens, index) if token.has("past", "standing", "have", "on") else None
        if deed is None or is_denied(tokens, index):
            continue
        if is_attribute(tokens, index) or is_aimed_at(tokens, index):
            continue
        modal = any(t.has("modal") and not t.aside for t in tokens[index + 1 :])
        if modal and not clause.has("self", "be", "have", "track"):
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
            hashes=texts_of(near, "hash"),
            names=names_of(tokens, index, kind),
            numbers=numbers_of(near, kind),
            count=count_of(near) if kind == "commit" else None,
        )
        return
    words = body(tokens)
    tree = any_has((*words, *setting.lead[:2] * (clause.joint == "label")), "tree")
    if tree and any(t.text.lower() == "clean" for t in words) and not clause.has("negation"):
        yield ActionStatement(text="", span=span_of(words), strength="loose", kind="clean-tree")
