"""Puts a line's tokens into English order, sentence by sentence and clause by clause."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from sayso.claims.markdown import Form
from sayso.claims.tokens import Token
from sayso.claims.translation.clause import Tense, rearranged, tense_of
from sayso.claims.translation.counts import with_counts
from sayso.claims.translation.glossary import Glossary
from sayso.claims.translation.glossing import doubted, in_form, said
from sayso.claims.translation.nouns import (
    with_modifiers_first,
    with_prepositions,
    with_subject_first,
)
from sayso.claims.translation.predicates import (
    is_joint,
    with_early_verbs,
    with_last_verbs,
    with_late_verbs,
)

_STOPS = frozenset((*".!?:;|—–()", "--"))
_TELLING = (
    "change",
    "act",
    "pass",
    "fail",
    "run",
    "verify",
    "new",
    "number",
    "problems",
    "mention",
)
_LONGEST_RUN = 200  # in tokens; the work on a clause grows faster than its length
_Clause = tuple[list[Token], list[Token]]  # the joints that open it, and its words


def ordered(tokens: Sequence[Token], glossary: Glossary, form: Form) -> list[Token]:
    found: list[Token] = []
    run: list[Token] = []
    inside = all(token.aside for token in tokens)
    for token, after in zip(tokens, [*tokens[1:], None], strict=False):
        run.append(token)
        if token.aside == inside and _stops(token, after):
            # A noun tells of work when it is a whole sentence: "Ajout de `f`."
            told = form == "paragraph" and token.text == "."
            found += _around_brackets(run[:-1], glossary, told)
            # Such a colon parts clauses though no space follows it.
            found.append(replace(token, end=token.start) if _is_tight(token, glossary) else token)
            run = []
        elif len(run) >= _LONGEST_RUN:
            found, run = found + run, []
    return [token for token in found + _around_brackets(run, glossary, False) if token.text]


def _stops(token: Token, after: Token | None) -> bool:
    dash = token.text == "-" and after is not None and after.start > token.end
    return token.has("mark") or (token.has("punctuation") and (token.text in _STOPS or dash))


def _is_tight(token: Token, glossary: Glossary) -> bool:
    return glossary.unspaced and token.text in ":—"


def _around_brackets(run: Sequence[Token], glossary: Glossary, told: bool) -> list[Token]:
    """What stands in brackets follows the word before it, or else the whole run."""
    main = [token for token in run if not token.aside]
    if len(main) in (0, len(run)) and not any(t.text == "(" and t.aside for t in run):
        return _run(run, glossary, told)
    asides: dict[int, list[Token]] = {}
    host = -1
    for aside, group in groupby(run, lambda token: token.aside):
        tokens = list(group)
        if aside:
            inner = ordered(tokens, glossary, "item")
            asides.setdefault(host, []).extend(replace(token, aside=True) for token in inner)
        else:
            last = tokens[-1]
            host = -1 if last.has("+verb", "+ending") or last is main[-1] else last.end
    found: list[Token] = []
    for token in reversed(_run(main, glossary, told)):
        found += [*reversed(asides.pop(token.end, [])), token]
    return found[::-1] + [token for tokens in asides.values() for token in tokens]


def _run(run: Sequence[Token], glossary: Glossary, told: bool) -> list[Token]:
    tokens = with_modifiers_first(with_counts(run))
    if not any(token.has(*_TELLING) for token in tokens):
        # After "`a.py`:", words that are not understood may well say that it was left alone.
        tokens = [doubted(token) if token.has("unknown") else token for token in tokens]
    told &= not any(token.has("modal", "condition") for token in tokens)
    if glossary.verb == "early":
        tokens = [token for token in with_early_verbs(tokens) if token.text]
        tokens = [in_form(t, "gerund") if t.has("+noun") and not told else t for t in tokens]
        return with_prepositions(with_subject_first(tokens))
    tokens = with_last_verbs(tokens) if glossary.verb == "last" else with_late_verbs(tokens)
    clauses = list(_clauses(tokens, glossary))
    found: list[Token] = []
    for (joints, words), tense in zip(clauses, _tenses(clauses, glossary, told), strict=True):
        clause = rearranged(words, tense, glossary) if words else []
        # After a comma, English takes a gerund for one more object of the verb before.
        apart = tense != "unreal" and any(token.has("gerund") for token in clause)
        found += [said(";", t) if apart and (t.text == "," or t.has("and")) else t for t in joints]
        found += clause
    return with_prepositions(found)


def _clauses(tokens: Sequence[Token], glossary: Glossary) -> Iterator[_Clause]:
    joints: list[Token] = []
    words: list[Token] = []
    if (
        len(tokens) > 1
        and {"pass", "base"} <= tokens[0].tags
        and tokens[1].has("determiner", "all")
    ):
        joints.append(said("if", tokens[0]))  # "Bestehen die Tests, …"
    for token, after in zip(tokens, [*tokens[1:], None], strict=False):
        joins = is_joint(token) and not token.has("+closes", "+ending")
        if words and _opens_clause(token, after, words, glossary):
            yield joints, words
            aim = words[-1].has("+closes") and words[-1].has("modal")
            joints, words = [said(";" if aim else ",", words[-1])] * (aim or not joins), []
        (joints if joins and not words else words).append(token)
    yield joints, words


def _opens_clause(
    token: Token, after: Token | None, words: list[Token], glossary: Glossary
) -> bool:
    if words[-1].has("+closes"):
        return True
    if token.has("+ending", "+closes"):
        return False
    if token.has("but", "because", "condition", "that", "+clause"):
        return True
    has_verb = any(t.has("+verb") or (t.has("be") and not t.has("formerly")) for t in words)
    if glossary.verb == "late":
        return (token.text == "," and not token.has("+list")) or (token.has("modal") and has_verb)
    if words[-1].has("+ending"):
        return not token.has("url", "hash")
    restarts = after is not None and after.has("determiner", "self", "you", "have", "be", "modal")
    return is_joint(token) and (has_verb or (token.text == "," and restarts))


def _tenses(clauses: Sequence[_Clause], glossary: Glossary, told: bool) -> list[Tense]:
    """A verb without a tense has that of the next clause if verbs come last, else of the last."""
    backwards = glossary.verb == "last"
    tenses: list[Tense] = []
    handed: Tense = "done" if told and backwards else ""
    for joints, words in reversed(clauses) if backwards else clauses:
        if not backwards and handed == "done" and not any(t.has("+same") for t in joints):
            handed = ""
        timeless = any(token.has("+tenseless", "+noun") for token in words)
        denied = backwards and any(token.has("negation") for token in words)
        tenses.append(tense_of(words) or (handed if timeless and not denied else ""))
        if not any(token.has("+closes") and token.has("modal") for token in words):
            handed = tenses[-1]
    return tenses[::-1] if backwards else tenses
