"""Puts a clause's tokens into English order."""

from collections.abc import Iterator, Sequence

from sayso.claims.markdown import Form
from sayso.claims.tokens import Token
from sayso.claims.translation.glossary import Glossary
from sayso.claims.translation.glossing import said

_STOPS = frozenset(".!?。！？:：;；|—–()（）")


def ordered(tokens: list[Token], glossary: Glossary, form: Form) -> list[Token]:
    if not glossary.verb_last:
        return tokens
    found: list[Token] = []
    run: list[Token] = []
    for token in tokens:
        if token.has("punctuation") and token.text in _STOPS:
            found += [*_sentence(run, form), token]
            run = []
        else:
            run.append(token)
    return [*found, *_sentence(run, form)]


def _sentence(tokens: Sequence[Token], form: Form) -> Iterator[Token]:
    if tokens and tokens[-1].has("+unfinished"):
        yield said("if", tokens[-1])
    first = 0
    for index, token in enumerate(tokens):
        if token.text == "、" and index and tokens[index - 1].has("+verb", "+ending"):
            yield from (*_clause(tokens[first:index], form), token)
            first = index + 1
    yield from _clause(tokens[first:], form)


def _clause(tokens: Sequence[Token], form: Form) -> list[Token]:
    at = next((i for i in reversed(range(len(tokens))) if tokens[i].has("+verb")), None)
    if at is None:
        return list(tokens)
    verb, endings = tokens[at], tokens[at + 1 :]
    told = endings[0].has("+ending") if endings else form != "heading"
    if not told and not verb.has("pass"):
        return [said("~ +noun", t) if t.has("change", "act") else t for t in tokens]
    objects: list[Token] = []
    others: list[Token] = []
    phrase: list[Token] = []
    for token in tokens[:at]:
        if token.has("+object"):
            objects, phrase = objects + phrase, []
        elif token.has("+after"):
            others, phrase = [*others, token, *phrase], []
        elif token.has("+verb"):
            phrase.append(said("changes", token))
        elif phrase or token.text != "、":
            phrase.append(token)
    helpers = [token for token in endings if token.has("negation", "modal")]
    rest = [said("also", token) for token in endings[-1:]]
    if verb.has("change", "act", "run", "verify"):
        return [said("i", verb), *helpers, verb, *objects, *phrase, *others, *rest]
    return [*objects, *phrase, *helpers, verb, *others, *rest]
