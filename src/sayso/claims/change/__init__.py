"""Statements that a file or a name in the code was added, removed, renamed or updated."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from sayso.claims.change.kept import read_kept
from sayso.claims.change.lists import by_name
from sayso.claims.change.presumed import presumed_by
from sayso.claims.change.roles import roles_of
from sayso.claims.change.statements import Reading, statements_of
from sayso.claims.change.verb import kind_of, strength_of, verb_at
from sayso.claims.change.verbless import read_verbless
from sayso.claims.clauses import Clause, Sentence, body, from_body, span_of
from sayso.claims.setting import Setting, labelled, with_last_path
from sayso.claims.tags import any_has, has_pair, index_of, texts_of, without
from sayso.claims.verbs import is_aimed_at, is_denied, subject_of
from sayso.model.claims import ChangeStatement

_LONGEST_TITLE = 5  # in words


def read_changes(sentence: Sentence, setting: Setting, message: str) -> Iterator[ChangeStatement]:
    before: Clause | None = None
    found: list[ChangeStatement] = []
    for clause, ahead in zip(sentence, (*sentence[1:], None), strict=False):
        described = ahead if ahead is not None and ahead.joint == "label" else None
        if setting.admits(clause):
            found = list(
                _likewise(clause, found, setting, message) or read_kept(clause, setting, message)
            )
            if not found and not (described and _is_left_to(clause, described, setting)):
                found = list(_of_clause(_with_antecedent(clause, before), setting, message))
            if not found and described and before is None and setting.listed:
                found = _titled(clause, sentence, message)
            if described and _is_order(described):
                found = [replace(statement, strength="faint") for statement in found]
            else:
                found = _presuming(clause, found, setting, message)
            if found and before and _is_target_of(before, clause, setting):
                found[0] = _together(before, found[0], message)
            yield from (one for said in found for one in by_name(said, clause, message))
        before, setting = clause, with_last_path(setting, [clause])
        if clause.mood == "report" and clause.joint != "and":
            setting = replace(setting, spoke=any_has(body(clause.tokens)[:1], "self"))
        if described:
            setting = replace(labelled(setting, clause), ordering=_is_order(described))


def _of_clause(clause: Clause, setting: Setting, message: str) -> Iterator[ChangeStatement]:
    tokens = clause.tokens
    at = verb_at(tokens, setting)
    if at is None:
        reading = read_verbless(clause, setting)
    elif is_denied(tokens, at) or is_aimed_at(tokens, at) or _quotes(clause, at):
        reading = None
    else:
        verb = kind_of(tokens, at)
        own = any_has(tokens[:at], "self")
        own |= setting.spoke and clause.joint == "and" and not subject_of(tokens, at)
        roles = roles_of(tokens, at, verb)
        reading = Reading(verb, roles, strength_of(clause, at, setting, own), own)
    if reading:
        yield from statements_of(tokens, reading, setting, message)


def _titled(label: Clause, sentence: Sentence, message: str) -> list[ChangeStatement]:
    """In a list of what a document now holds, a bullet is headed by the title of a section."""
    words = [token for token in label.main if token.has("word")]
    plain = not any(clause.has("mention", "past", "pass", "negation") for clause in sentence)
    if not plain or not 1 < len(words) <= _LONGEST_TITLE:
        return []
    start, end = span_of(words)
    title = message[start:end]
    return [
        ChangeStatement(text=title, span=(start, end), strength="faint", verb="add", title=title)
    ]


def _likewise(
    clause: Clause, last: Sequence[ChangeStatement], setting: Setting, message: str
) -> list[ChangeStatement]:
    """ "a.py is updated, and so is b.py"."""
    at = index_of(clause.tokens, "likewise")
    if at is None or not last or last[0].verb not in ("update", "remove", "add", "create"):
        return []
    reading = Reading(last[0].verb, roles_of(clause.tokens, at, last[0].verb), last[0].strength)
    if not last[0].whole:  # it is said of the same file
        setting = replace(setting, paths=(last[0].path,) * bool(last[0].path), labelled=True)
    return list(statements_of(clause.tokens, reading, setting, message))


def _quotes(clause: Clause, at: int) -> bool:
    """Whether someone else's words are being retold: the author wrote "…"."""
    quoted = any_has(clause.tokens[at + 1 : at + 2], "quote")
    other = bool(subject_of(clause.tokens, at)) and not clause.has("self")
    return quoted and other and clause.tokens[at].has("create")


def _with_antecedent(clause: Clause, before: Clause | None) -> Clause:
    """Reads "a.py, which I updated" as "I updated a.py", and "`f` was dead, so it is gone"."""
    tokens = clause.tokens
    words, head = body(tokens), body(before.tokens)[:1] if before else []
    if (
        head
        and head[0].has("mention")
        and words[1:]
        and words[0].text == "it"
        and words[1].has("resulting")
    ):
        return replace(clause, tokens=(head[0], *words[1:]), mood="report")
    relative = any(token.text.lower() in ("which", "that") for token in tokens[:2])
    at = index_of(tokens, "past")
    named = [token for token in before.main[-2:] if token.has("mention")] if before else []
    if not (relative and named and at and any_has(tokens[:at], "self")):
        return clause
    if any_has(tokens[at + 1 : at + 2], "determiner", "mention", "pronoun"):
        return clause
    # "Two variables in a.py, which I removed" leaves the file itself.
    placed = before.main[-2:] if before and has_pair(before.main[-2:], "in", "path") else named[-1:]
    return replace(clause, tokens=(*tokens[: at + 1], *placed, *tokens[at + 1 :]))


def _is_left_to(label: Clause, described: Clause, setting: Setting) -> bool:
    """Whether a bare label such as "a.py —" says nothing without the clause after it."""
    if verb_at(label.tokens, setting) is not None or sum(t.has("path") for t in label.tokens) > 1:
        return False
    near = described.main if label.has("path") else described.tokens[:4]
    if any_has(without((*described.tokens[:4], *near), "preposition"), "negation", "unchanged"):
        return True
    at = verb_at(described.tokens, setting)
    return at is not None and not is_aimed_at(described.tokens, at)


def _is_order(clause: Clause) -> bool:
    """In "a.py: remove the flag" the file may only be due to change."""
    first = body(clause.tokens)[:1]
    bare_verb = any(t.has("base") and t.has("change") and not t.has("past") for t in first)
    return bare_verb or clause.mood == "unreal"


def _is_target_of(label: Clause, clause: Clause, setting: Setting) -> bool:
    bare = label.has("mention") and verb_at(label.tokens, setting) is None
    return bare and clause.joint == "label" and not clause.has("unchanged")


def _together(label: Clause, statement: ChangeStatement, message: str) -> ChangeStatement:
    """The statement with the label that names its target."""
    start, end = span_of(label.tokens)[0], statement.span[1]
    names = texts_of(label.tokens, "code", "name")
    # "a.py — deleted" and "`f` — renamed to `g`" are said of the label itself.
    of_label = not statement.objects and not statement.names and len(statement.words) <= 1
    return replace(
        statement,
        span=(start, end),
        text=message[start:end],
        whole=statement.whole or (of_label and not names),
        objects=names[:1] if of_label and statement.verb == "remove" else statement.objects,
        names=statement.names + names,
        presumed=statement.presumed + names * (statement.verb in ("add", "create")),
    )


def _presuming(
    clause: Clause, found: list[ChangeStatement], setting: Setting, message: str
) -> list[ChangeStatement]:
    """The clause's statements, of which the first answers for the names that it presumes."""
    if any(said.verb in ("keep", "only", "remove") for said in found):
        return found
    told = any(said.strength != "faint" for said in found)
    if not (names := presumed_by(clause, setting, told)):
        return found
    if found and names[0] in found[0].text:
        return [replace(found[0], presumed=names), *found[1:]]
    start, end = span_of(from_body(clause.tokens))
    presuming = ChangeStatement(
        text=message[start:end], span=(start, end), strength="faint", verb="update",
        names=names, presumed=names,
    )  # fmt: skip
    return [*found, presuming]
