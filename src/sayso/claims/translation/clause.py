"""One clause whose verb comes late or last, as subject, helpers, verb, object and the rest."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec.structs import replace

from sayso.claims.tokens import Token
from sayso.claims.translation.glossary import Glossary
from sayso.claims.translation.glossing import doubted, in_form, is_noun, said
from sayso.claims.translation.nouns import names_files, with_owners_last
from sayso.claims.translation.predicates import as_noun, is_transitive

# "": the clause does not say when. Its verb is then a gerund, which reports only among changes.
Tense = Literal["done", "unreal", ""]
_Phrase = list[Token]
_HELPERS = ("condition", "self", "modal", "have", "be", "negation", "earlier", "filler")


def tense_of(tokens: Sequence[Token]) -> Tense:
    if any(token.has("modal", "condition") for token in tokens):
        return "unreal"
    return "done" if any(token.has("+done") for token in tokens) else ""


def rearranged(tokens: Sequence[Token], tense: Tense, glossary: Glossary) -> list[Token]:
    at = _verb_at(tokens, glossary)
    reach = len(tokens) if glossary.verb == "last" or at is None else at
    helping = {i for i, t in enumerate(tokens) if i != at and _is_helper(t, i < reach)}
    helpers = sorted((tokens[i] for i in sorted(helping) if tokens[i].text), key=_rank)
    if tense == "unreal" and not any(token.has("modal", "condition") for token in helpers):
        helpers.insert(0, said("would", tokens[0]))
    rest = [None if i == at or i in helping else _as_argument(t) for i, t in enumerate(tokens)]
    opening = [token for token in helpers if token.has("condition", "self")]
    helpers = [token for token in helpers if not token.has("condition", "self")]
    if at is None:
        return [*opening, *_without_verb(tokens, rest, helpers)]
    verb = _in_tense(tokens, at, tense)
    before, after = list(_phrases(rest[:at])), list(_phrases(rest[at + 1 :]))
    if is_transitive(verb):
        agent = _has_agent(tokens, glossary) and not opening
        subjects, objects, others = _of_deed(before, after, helpers, agent)
    else:
        subjects, objects, others = _of_state(before, after)
    placed = any(token.has("path") for phrase in others for token in phrase)
    subject, its_owners = _joined(subjects, placed)
    thing, owners = _joined(objects, placed)
    if glossary.unspaced and thing and _takes_article(verb, thing[0]):
        thing.insert(0, said("the", thing[0]))
    last = [token for phrase in others for token in _prepositional(phrase)]
    return [*opening, *subject, *its_owners, *helpers, verb, *thing, *last, *owners]


def _verb_at(tokens: Sequence[Token], glossary: Glossary) -> int | None:
    verbs = [i for i, token in enumerate(tokens) if token.has("+verb") and not token.has("unknown")]
    if glossary.verb == "last":
        return verbs[-1] if verbs else None
    told = (i for i in verbs if any(t.has("+done") for t in tokens[max(i - 1, 0) : i + 2]))
    return next(told, verbs[0] if verbs else None)


def _is_helper(token: Token, in_reach: bool) -> bool:
    if token.has("+ending", "+done") and not token.has("+object", "unknown"):
        return True
    determines = token.has("all", "determiner", "preposition") or token.text in ("no", "my")
    return in_reach and token.has(*_HELPERS) and not determines and not token.has("+verb")


def _rank(helper: Token) -> int:
    return _HELPERS.index(helper.first(_HELPERS) or "filler")


def _as_argument(token: Token) -> Token:
    return as_noun(token) if token.has("+tenseless", "+noun") and is_transitive(token) else token


def _in_tense(tokens: Sequence[Token], at: int, tense: Tense) -> Token:
    """The verb, stretched over the words beside it that gave its tense."""
    verb = tokens[at]
    for token in (*tokens[max(at - 1, 0) : at], *tokens[at + 1 :]):
        if token.has("+ending", "+done"):
            verb = replace(verb, start=min(verb.start, token.start), end=max(verb.end, token.end))
    denied = any(token.has("negation") for token in tokens[: None if verb.has("+noun") else at])
    timeless = verb.has("+tenseless", "+noun") and is_transitive(verb) and not denied
    return in_form(verb, "gerund") if timeless and tense != "done" else verb


def _takes_article(verb: Token, noun: Token) -> bool:
    """ "Pushed the …" is surely about git, which the push of an unknown thing is not."""
    return (
        is_noun(noun)
        and not noun.has("determiner")
        and not (verb.has("act") and noun.has("unknown"))
    )


def _has_agent(tokens: Sequence[Token], glossary: Glossary) -> bool:
    """Whether what stands first is the doer: "der Linter hat …"."""
    return glossary.verb == "late" or any(token.has("have") for token in tokens[1:])


def _phrases(tokens: Sequence[Token | None]) -> Iterator[_Phrase]:
    """Noun phrases, each led by its preposition or particle if it has one. None parts them."""
    phrase: _Phrase = []
    for token in (*tokens, None):
        led = bool(phrase) and phrase[0].has("preposition", "+object")
        if token and token.has("+after"):
            yield from [phrase if led else [token, *phrase]] * bool(phrase)
            phrase = []
            continue
        leads = token is None or (token.has("preposition", "+object") and not token.has("+of"))
        follows = token and token.has("determiner", "mention", "number", "negation", "new")
        if phrase and (leads or (led and follows and phrase[-1].has("mention"))):
            yield phrase
            phrase = []
        if token and (phrase or token.text != ","):
            phrase.append(token)


def _of_deed(
    before: list[_Phrase], after: list[_Phrase], helpers: Sequence[Token], agent: bool
) -> tuple[list[_Phrase], list[_Phrase], list[_Phrase]]:
    """The subjects, objects and other phrases of a verb that takes an object."""
    others = [phrase for phrase in (*before, *after) if phrase[0].has("preposition")]
    marked = [phrase for phrase in before if phrase[0].has("+object")]
    bare = [phrase for phrase in before if not phrase[0].has("preposition", "+object")]
    topics = [p for p in bare if p[0].has("+topic", "+subject") or (agent and p is before[0])]
    later = [phrase for phrase in after if not phrase[0].has("preposition")]
    unplaced = [phrase for phrase in bare if phrase not in topics]
    if later:  # then an unknown word before the verb is an adverb, and may be "almost"
        unplaced = [[doubted(t) if t.has("unknown") else t for t in p] for p in unplaced]
    # Of two marked objects, the first belongs to a verb that is not known.
    objects = marked[-1:] + later + unplaced
    if any(token.has("be") for token in helpers):
        return topics + objects, [], others
    doers = [p for p in topics if p[0].has("+subject") or any(t.has("you", "delegate") for t in p)]
    if not objects:
        return doers, [phrase for phrase in topics if phrase not in doers], others
    files = [phrase for phrase in topics if names_files(phrase)]
    others += [[said("in", phrase[0]), *phrase] for phrase in files]
    return [phrase for phrase in topics if phrase not in files], objects, others


def _of_state(
    before: list[_Phrase], after: list[_Phrase]
) -> tuple[list[_Phrase], list[_Phrase], list[_Phrase]]:
    """The same for "pass" and its like, whose subject may follow them or come with a "to"."""
    others = [phrase for phrase in (*before, *after) if phrase[0].has("preposition")]
    subjects = [phrase for phrase in before if phrase not in others]
    objects = [phrase for phrase in after if phrase not in others]
    if len(subjects) > 1 and all(t.has("unknown", "about-plans", "+after") for t in subjects[0]):
        subjects[0] = [doubted(token) for token in subjects[0]]  # "the goal is …"
    if not subjects and not objects and others and others[-1][0].has("+after"):
        return [others[-1][1:]], [], others[:-1]
    return (subjects, objects, others) if subjects else (objects, [], others)


def _joined(phrases: Sequence[_Phrase], placed: bool) -> tuple[list[Token], list[Token]]:
    parts = [with_owners_last(phrase, placed) for phrase in phrases]
    heads = [token for head, _ in parts for token in head if token.text]
    return heads, [token for _, owners in parts for token in owners]


def _prepositional(phrase: _Phrase) -> list[Token]:
    head, owners = with_owners_last(phrase[1:], placed=not phrase[0].has("in", "to", "from"))
    return [phrase[0], *head, *owners]


def _without_verb(
    tokens: Sequence[Token], rest: Sequence[Token | None], helpers: list[Token]
) -> list[Token]:
    """A label, or a clause whose verb is not known. "Is" keeps that from being read as a label."""
    words = [token for phrase in _phrases(rest) for token in phrase]
    if any(t.has("+ending", "+verb") for t in tokens) and not any(t.has("be") for t in helpers):
        helpers = [*helpers, said("is", tokens[-1])]
    doubts = [token for token in helpers if not token.has("be", "have", "filler")]
    return [*doubts, *words, *(token for token in helpers if token not in doubts)]
