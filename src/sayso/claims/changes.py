"""Statements that a file or a name in the code was added, removed, renamed or updated."""

from collections.abc import Iterator, Sequence
from typing import cast

from msgspec.structs import replace

from sayso.claims.clauses import Clause, Sentence, body, has_predicate, span_of
from sayso.claims.kept import read_kept
from sayso.claims.roles import Role, roles_of
from sayso.claims.setting import Setting, labelled
from sayso.claims.tokens import Token
from sayso.claims.verbs import is_aimed_at, is_attribute, is_denied, previous, subject_of
from sayso.model.claims import ChangeStatement, ChangeVerb, Strength

_VERBS = ("rename", "move", "remove", "create", "add", "update")
_NOT_CONTENT = ("determiner", "preposition", "filler", "be", "have", "self", "and", "pronoun")


def read_changes(sentence: Sentence, setting: Setting, message: str) -> Iterator[ChangeStatement]:
    label: Clause | None = None
    for index, clause in enumerate(sentence):
        is_label = index + 1 < len(sentence) and sentence[index + 1].joint == "label"
        if setting.admits(clause):
            found = list(read_kept(clause, setting, message))
            if not found and not (is_label and _defers(clause, sentence[index + 1], setting)):
                found = list(_of_clause(clause, setting, message))
            if is_label and _is_order(sentence[index + 1]):
                found = [replace(statement, strength="faint") for statement in found]
            if found and label is not None and clause.joint == "label" and found[0].verb != "keep":
                found[0] = _from(found[0], label, message)
            yield from found
            if (
                any(s.strength == "firm" or s.path or s.own for s in found)
                and clause.mood == "report"
            ):
                yield from _introduced(clause, found, message)
        label = clause if is_label and clause.has("mention") else None
        label = None if label is None or _verb_at(clause.tokens, setting) is not None else label
        if is_label:
            setting = labelled(setting, clause)


def _introduced(
    clause: Clause, found: Sequence[ChangeStatement], message: str
) -> Iterator[ChangeStatement]:
    """Whatever the verb of a change, "a `retry` helper" in it is said to be new."""
    tokens = clause.main
    if found[0].verb in ("keep", "only", "remove") or clause.has("negation", "modal", "earlier"):
        return
    for index, token in enumerate(tokens[:-1]):
        new = any(t.has("indefinite", "new") for t in tokens[max(index - 2, 0) : index])
        kind = next((t for t in tokens[index + 1 : index + 3] if t.has("declared")), None)
        if (
            token.has("code")
            and new
            and kind
            and not any(token.text in s.objects and s.verb in ("add", "create") for s in found)
        ):
            span = (tokens[index - 1].start, kind.end)
            text = message[span[0] : span[1]]
            yield ChangeStatement(
                text=text, span=span, strength="firm", verb="add", objects=(token.text,)
            )


def _is_order(clause: Clause) -> bool:
    """In "a.py: remove the flag" the file may only be due to change."""
    first = body(clause.tokens)[:1]
    return clause.mood == "unreal" or any(
        t.has("base") and t.has("change") and not t.has("past") for t in first
    )


def _defers(label: Clause, described: Clause, setting: Setting) -> bool:
    """Whether a bare label such as "a.py —" is left to the clause after it."""
    return (
        _verb_at(label.tokens, setting) is None
        and sum(token.has("path") for token in label.tokens) <= 1
        and (
            _verb_at(described.tokens, setting) is not None
            or any(token.has("negation", "unchanged") for token in described.tokens[:4])
            or described.has("negation", "unchanged")
        )
    )


def _from(statement: ChangeStatement, label: Clause, message: str) -> ChangeStatement:
    """The statement together with the label that names its target."""
    span = (span_of(label.tokens)[0], statement.span[1])
    names = tuple(token.text for token in label.tokens if token.has("code", "name"))
    objects = statement.objects
    if not objects and statement.verb == "rename":
        objects = names[:1]
    return replace(
        statement,
        span=span,
        text=message[span[0] : span[1]],
        objects=objects,
        names=statement.names + names,
    )


def _verb_at(tokens: Sequence[Token], setting: Setting) -> int | None:
    order = reversed(range(len(tokens))) if setting.verb_last else range(len(tokens))
    opening = [token for token in body(tokens) if not token.has("filler", "existence")][:3]
    for index in order:
        token = tokens[index]
        if token.aside:
            continue
        if token.has("change") and token.has("past"):
            # A guessed verb is only known for one by its place: first, or after "I".
            placed = all(t.has("self") for t in subject_of(tokens, index))
            if setting.verb_last or (
                not is_attribute(tokens, index) and (placed or not token.has("guessed"))
            ):
                return index
        elif token.has("change") and not token.has("weak", "past-only"):
            before = previous(tokens, index)
            opens = before is None or before.has("punctuation", "and")
            if token.has("gerund") and (
                (opens and setting.listed) or (before and before.has("by"))
            ):
                return index
            if token.has("present") and not token.has("changes") and before and before.has("path"):
                return index
        elif token.has("new") and token in opening and not has_predicate(tokens[index + 1 :]):
            if not any(earlier.has("base") for earlier in opening[: opening.index(token)]):
                return index
    return None


def _of_clause(clause: Clause, setting: Setting, message: str) -> Iterator[ChangeStatement]:
    tokens = clause.tokens
    at = _verb_at(tokens, setting)
    if at is None:
        yield from _verbless(clause, setting, message)
        return
    if (
        any(token.has("quote") for token in tokens[at + 1 : at + 2])
        and not setting.listed
        and subject_of(tokens, at)
        and not clause.has("self")
    ):
        return  # 'the author wrote "…"'
    if is_denied(tokens, at, setting.verb_last) or is_aimed_at(tokens, at):
        return
    verb = cast(ChangeVerb, tokens[at].first(_VERBS) or "add")
    own = any(token.has("self") for token in tokens[:at])
    roles = roles_of(tokens, at, verb, setting.verb_last)
    direct = [t for t in tokens[at + 1 : at + 3] if not tokens[at].has("guessed", "weak")]
    if (
        verb == "update"
        and len(direct) == 2
        and direct[0].has("indefinite")
        and direct[1].has("code")
    ):
        verb = "add"  # "set a `timeout`"
    strength = _strength(clause, at, setting, own)
    yield from _statements(tokens, verb, roles, strength, own, setting, message)


def _strength(clause: Clause, at: int, setting: Setting, own: bool) -> Strength:
    tokens, verb = clause.tokens, clause.tokens[at]
    if setting.verb_last:
        return "loose" if setting.hearsay else "firm"
    if verb.has("guessed") and (
        setting.topic in ("background", "plans") or clause.has("fault", "problems", "by")
    ):
        return "faint"
    if own:
        return "loose" if verb.has("weak") else "firm"
    subject = subject_of(tokens, at)
    if clause.mood == "reason" or (
        setting.topic == "background" and (subject or not verb.has("past"))
    ):
        return "faint"
    if setting.hearsay or any(
        t.has("already", "earlier", "delegate", "you", "hash") for t in subject
    ):
        return "loose"
    if (
        verb.has("base") and not subject and clause.joint != "start"
    ):  # "set" and "put" may be orders
        return "loose"
    if verb.has("weak") or (verb.has("guessed") and not clause.has("in", "from", "to")):
        return "loose" if not subject else "faint"
    if not verb.has("past"):
        return (
            "firm"
            if setting.topic == "changes"
            or (verb.has("new") and (setting.listed or clause.has("existence")))
            else "loose"
        )
    auxiliaries = [token for token in tokens[:at] if token.has("be", "have") and not token.aside]
    if any(token.has("be") for token in auxiliaries) and not any(
        token.has("formerly", "have") for token in auxiliaries
    ):
        # "`x` is removed on close" says how the code works; no code updates a source file.
        return "firm" if subject[-1:] and subject[-1].has("path") and verb.has("touch") else "faint"
    after = tokens[at + 1] if at + 1 < len(tokens) else None
    if (after is not None and after.has("by")) or any(
        t.has("already", "earlier") for t in tokens[:at]
    ):
        return "loose"
    acts = after is not None and after.has("determiner", "mention") and not auxiliaries
    acts &= not verb.text.startswith("gain")
    return "loose" if subject and acts else "firm"  # "the migration added `x`" has another doer


def _verbless(clause: Clause, setting: Setting, message: str) -> Iterator[ChangeStatement]:
    """A bare name under "Removed:", a file in a list of changes, or "`f` now returns …"."""
    tokens, words = clause.tokens, body(clause.tokens)
    checked = any(
        token.has("pass", "fail", "run", "verify") and token.has("past") for token in words
    )
    if not words or checked or setting.topic == "background":
        return
    if setting.topic == "checks" and clause.has("command", "pass", "fail"):
        return
    if any(token.has("look") and token.has("past") for token in words[:3]):
        return
    if any(token.has("negation", "unchanged", "already") for token in words[:4]):
        return
    bare = words[0].has("mention") and not has_predicate(tokens) and clause.joint == "start"
    verb: ChangeVerb = "update"
    if setting.verb is not None and words[0].has("mention") and not has_predicate(tokens):
        verb = cast(ChangeVerb, setting.verb.first(_VERBS))
    if any(token.has("new") and token.aside for token in tokens[:4]):
        verb = "create"
    told = setting.topic == "changes" and not setting.hearsay
    qualified = any(t.has("negation", "unchanged", "already", "modal", "look") for t in tokens)
    if bare and told and setting.listed and words[0].has("path") and not qualified:
        strength: Strength = "firm"
    elif len(words) > 2 and words[0].has("path") and words[1].has("now") and not qualified:
        strength = "loose" if setting.hearsay or clause.mood == "reason" else "firm"
    elif (
        setting.listed
        or clause.has("now", "no-longer", "arrow")
        or clause.joint == "label"
        or (any(token.has("path") for token in tokens) and clause.mood == "report")
    ):
        strength = "faint"
    else:
        return
    roles: dict[int, Role] = {
        index: "object"
        if token is words[0] or (token.has("path") and strength != "firm")
        else "other"
        for index, token in enumerate(tokens)
        if token.has("mention", "quote")
    }
    if roles or (setting.paths and told and clause.joint == "start"):
        yield from _statements(tokens, verb, roles, strength, False, setting, message)


def _statements(
    tokens: Sequence[Token],
    verb: ChangeVerb,
    roles: dict[int, Role],
    strength: Strength,
    own: bool,
    setting: Setting,
    message: str,
) -> Iterator[ChangeStatement]:
    def having(*wanted: Role, path: bool) -> list[Token]:
        named = (tokens[index] for index in sorted(roles) if roles[index] in wanted)
        return [token for token in named if token.has("path") == path]

    span = span_of(
        (body(tokens) and [t for t in tokens if t.start >= body(tokens)[0].start]) or tokens
    )
    results = having("result", path=False) + having("result", path=True)
    statement = ChangeStatement(
        text=message[span[0] : span[1]],
        span=span,
        strength=strength,
        own=own,
        verb=verb,
        direct=not setting.listed and not setting.topic and tokens[0].has("past"),
        declared=any(t.has("declared") for t in tokens)
        and not any(t.has("surplus") for t in tokens),
        objects=tuple(token.text for token in having("object", path=False)),
        new_name=results[0].text if results else "",
        names=tuple(token.text for token in having("other", "place", path=False)),
        words=tuple(t.text.lower() for t in tokens if t.has("word") and not t.has(*_NOT_CONTENT)),
    )
    places, things = having("place", path=True), having("object", path=True)
    if places and things and verb in ("add", "remove"):  # "added a.log to .gitignore"
        statement = replace(statement, objects=statement.objects + tuple(t.text for t in things))
        things = []
    targets = [(token, strength) for token in things + places]
    if targets and verb != "update":
        pointed = tuple(token.text for token in having("other", path=True))
        statement = replace(statement, names=statement.names + pointed)
    # Later paths may be further targets, unless the first one is what they were put into.
    if not targets or verb == "update":
        targets += [(token, "faint") for token in having("other", path=True)]
    if not things and not places:
        if len(setting.paths) == 1:
            yield replace(statement, path=setting.paths[0], inherited=not setting.labelled)
        elif statement.objects or statement.names or statement.new_name:
            yield statement
        elif not targets and strength == "firm" and (own or body(tokens)[0].has("past")):
            if not any(t.has("issue", "pull-request", "commits", "branch") for t in tokens[:5]):
                yield statement
    for count, (token, sureness) in enumerate(targets):
        first = count == 0 and (
            bool(things or places) or not (statement.objects or statement.names)
        )
        part = span if first else (token.start, token.end)
        if first and len(things + places) > 1:
            part = (span[0], max(token.end, span[0] + 1))
        yield replace(
            statement,
            text=message[part[0] : part[1]],
            span=part,
            strength=sureness,
            verb=verb if token in things or token in places else "update",
            path=token.text,
            whole=token in things,
            objects=statement.objects if token in places else (),
        )
