"""What was said: Markdown to clauses to typed statements."""

from sayso.claims.actions import read_actions
from sayso.claims.changes import read_changes
from sayso.claims.checks import read_checks
from sayso.claims.clauses import read_sentences
from sayso.claims.figures import read_figures
from sayso.claims.grounding import Grounding
from sayso.claims.markdown import Line, read_lines
from sayso.claims.setting import Setting, below, entering, lists_of_changes
from sayso.claims.tokens import read_tokens
from sayso.claims.vocabulary import vocabulary_for
from sayso.model.claims import Statement
from sayso.model.facts import Facts


def read_claims(text: str, facts: Facts) -> tuple[Statement, ...]:
    """The statements in a message, in order. `facts` only tells what the paths in it are."""
    words = vocabulary_for(text)
    ground = Grounding(facts, lambda word: bool({"program", "tool"} & words.tags.get(word, set())))
    lines = {line: read_tokens(line, text, words, ground) for line in read_lines(text)}
    of_changes = lists_of_changes(lines, ground)
    handed: dict[Line | None, Setting] = {None: Setting(verb_last=words.verb_last)}
    found: list[Statement] = []
    for line, tokens in lines.items():
        setting = entering(line, handed[line.parent], line.parent in of_changes)
        sentences = list(read_sentences(tokens, words.verb_last))
        handed[line] = below(setting, sentences)
        for sentence in sentences if line.form != "header" else ():
            checks = list(read_checks(sentence, setting, text))
            found += checks
            found += read_changes(sentence, setting, text)
            found += read_actions(sentence, setting, text)
            found += read_figures(sentence, setting, text, checks)
    return tuple(sorted(found, key=lambda statement: statement.span))
