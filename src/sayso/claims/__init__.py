"""What was said: Markdown to clauses to typed statements."""

from collections.abc import Sequence

from msgspec.structs import replace

from sayso.claims.action import read_actions
from sayso.claims.change import read_changes
from sayso.claims.check import read_checks
from sayso.claims.check.trials import read_sightings
from sayso.claims.clauses import Sentence, body
from sayso.claims.columns import with_columns
from sayso.claims.figures import read_figures
from sayso.claims.grounding import Grounding
from sayso.claims.markdown import Line, read_lines
from sayso.claims.sentences import read_sentences
from sayso.claims.setting import Setting, below, entering, lists_of_changes, with_last_path
from sayso.claims.tags import any_has
from sayso.claims.translation import in_english
from sayso.claims.vocabulary import english
from sayso.model.claims import CheckStatement, Statement
from sayso.model.facts import Facts


def read_claims(text: str, facts: Facts) -> tuple[Statement, ...]:
    """The statements in a message, in order. `facts` only tells what the paths in it are."""
    words = english()
    ground = Grounding(facts, lambda word: bool({"program", "tool"} & words.tags.get(word, set())))
    lines = in_english(read_lines(text), text, ground)
    of_changes = lists_of_changes(lines, ground)
    handed: dict[Line | None, Setting] = {None: Setting()}
    parents = {line.parent for line in lines}
    found: list[Statement] = []
    for line, tokens in lines.items():
        setting = entering(line, handed[line.parent], line.parent in of_changes)
        if line.form == "row" and line.parent is not None:
            tokens = with_columns(tokens, lines[line.parent])
        sentences = list(read_sentences(tokens))
        if line in parents:
            handed[line] = below(
                setting,
                sentences,
                ends=line.form == "paragraph" and bool(tokens) and tokens[-1].text == ".",
            )
        for sentence in sentences if line.form != "header" else ():
            found += _of_sentence(sentence, setting, text)
            setting = with_last_path(setting, sentence)
    return tuple(sorted(found, key=lambda statement: statement.span))


def _of_sentence(sentence: Sentence, setting: Setting, text: str) -> list[Statement]:
    checks = list(read_checks(sentence, setting, text))
    if setting.form == "sample":  # it may show what a run would look like
        return [replace(check, strength="faint") for check in checks]
    actions = list(read_actions(sentence, setting, text))
    # "Created the branch `x`" is no change to a file.
    deeds = {action.span for action in actions if action.strength == "firm"}
    figures = list(read_figures(sentence, setting, text, checks))
    # That a command ran does not bear out the number that it is said to have given.
    given = [figure.span for figure in figures if figure.noun]
    checks = [one for one in checks if not (_only_ran(one) and _is_mostly_in(one.span, given))]
    # Nor does an edit of a file bear out a clause that is about its tests or its size.
    sure_of = (*checks, *(figure for figure in figures if figure.measured))
    taken = [said.span for said in sure_of if said.strength == "firm"]
    changes = [
        change
        for change in read_changes(sentence, setting, text)
        if ((change.path and change.strength != "faint") or change.span not in deeds)
        and (change.strength != "faint" or change.presumed or not _is_mostly_in(change.span, taken))
    ]
    found: list[Statement] = [*checks, *changes, *actions, *figures]
    sure = [said.span for said in found if said.strength != "faint"]
    found += (
        one for one in read_sightings(sentence, setting, text) if not _is_mostly_in(one.span, sure)
    )
    if _is_outside_the_record(sentence):
        return [replace(one, strength="loose") if one.strength == "firm" else one for one in found]
    return found


def _only_ran(check: CheckStatement) -> bool:
    return check.outcome == "ran" and check.strength == "faint"


def _is_outside_the_record(sentence: Sentence) -> bool:
    """Work of another day or another agent, or work that is said to be undone again."""
    others = any(any_has(body(clause.tokens)[:2], "delegate") for clause in sentence[:1])
    undone = any(clause.has("undone") for clause in sentence[1:])
    return others or undone or any(clause.has("before-log", "untranslated") for clause in sentence)


def _is_mostly_in(span: tuple[int, int], others: Sequence[tuple[int, int]]) -> bool:
    start, end = span
    return any(2 * (min(end, last) - max(start, first)) > end - start for first, last in others)
