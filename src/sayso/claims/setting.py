"""What the headings, lead-ins and labels above a clause say of it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from sayso.claims.clauses import Clause, Sentence, body
from sayso.claims.grounding import Grounding
from sayso.claims.markdown import Form, Line
from sayso.claims.tags import any_has, any_past, has_pair, tags_of, without
from sayso.claims.tokens import Token

Topic = Literal["", "changes", "checks", "plans", "background", "unticked"]
_LONGEST_TITLE = 7  # in words


class Setting(Struct, frozen=True, kw_only=True):
    form: Form = "paragraph"
    topic: Topic = ""
    paths: tuple[str, ...] = ()  # the files that the lines below are about
    labelled: bool = False  # the paths come from a label on the same line
    last_path: str = ""  # what "it" may stand for: the file that the line last named
    verb: Token | None = None  # "Removed:" above a list of names
    lead: tuple[Token, ...] = ()  # the words just above, or before the colon
    untouched: bool = False  # "Unchanged:" above a list of files
    ticked: bool = False
    ordering: bool = False  # the sentence began with an order: "a.py: remove it, set `x`"
    spoke: bool = False  # the sentence began with "I", which "and added …" goes on from
    hearsay: bool = False  # someone else's work is being retold

    @property
    def listed(self) -> bool:
        return self.form in ("item", "row")

    def admits(self, clause: Clause) -> bool:
        """Whether the clause may report something. Among plans, only a plain past tense does."""
        if clause.mood == "unreal" or self.topic == "unticked":
            return False
        if self.topic != "plans" or self.untouched:
            return True
        opens_in_past = any_has(body(clause.tokens)[:1], "past")
        told = not self.listed and any_past(clause.main, "act", "touch", "measure")
        return opens_in_past or told or clause.has("self")


def lists_of_changes(lines: Mapping[Line, Sequence[Token]], ground: Grounding) -> set[Line | None]:
    """The heads of lists whose files were nearly all changed. Such a list tells of changes."""
    changed: dict[Line | None, list[bool]] = defaultdict(list)
    for line, tokens in lines.items():
        if line.form in ("item", "row") and (first := body(tokens)[:1]) and first[0].has("path"):
            changed[line.parent].append(ground.is_changed(first[0].text))
    return {head for head, were in changed.items() if sum(were) >= max(2, len(were) - 1)}


def entering(line: Line, above: Setting, among_changes: bool) -> Setting:
    """The setting of a line, from that which its parent hands down."""
    if line.afterword:
        above = Setting()
    topic: Topic = above.topic or ("changes" if among_changes else "")
    if line.ticked is not None:
        topic = "unticked" if not line.ticked else "" if topic == "plans" else topic
    setting = replace(above, form=line.form, topic=topic, ticked=bool(line.ticked), labelled=False)
    return setting if setting.listed else replace(setting, verb=None, untouched=False)


def below(setting: Setting, sentences: Sequence[Sentence], *, ends: bool) -> Setting:
    """What a line hands down to those under it. `ends`: it is a paragraph with a full stop."""
    clauses = [clause for sentence in sentences[-1:] for clause in sentence]
    if not clauses:
        return setting
    if setting.form == "header":
        return replace(setting, lead=(*setting.lead, *(t for c in clauses for t in c.tokens)))
    handed = setting
    for clause in clauses:
        handed = labelled(handed, clause)
    if ends and any(clause.has("negation", "pass") for clause in clauses):
        # "It is written, but I did not run it." is a remark of its own, and no label.
        topic = setting.topic if handed.topic == "plans" else handed.topic
        handed = replace(handed, topic=topic, hearsay=setting.hearsay)
    if clauses[-1].mood == "reason" and handed.topic == "changes":
        handed = replace(handed, topic="", verb=None)  # the list belongs to the explanation
    if clauses[0].mood == "unreal" and not any_has(clauses[-1].tokens, "self"):
        # "Let me summarise:" promises a report, where "I would change:" promises a plan.
        reports = clauses[0].has("summary", "now") or (
            clauses[0].has("you") and clauses[0].has("new")
        )
        handed = replace(handed, topic=setting.topic if reports else "plans")
    return replace(handed, lead=tuple(token for clause in clauses for token in clause.tokens))


def with_settings(sentence: Sentence, setting: Setting) -> Iterator[tuple[Clause, Setting]]:
    """Each clause, in the setting that the labels before it have made."""
    for index, clause in enumerate(sentence):
        if index and clause.joint == "label":
            setting = labelled(setting, sentence[index - 1])
        yield clause, setting


def with_last_path(setting: Setting, clauses: Sequence[Clause]) -> Setting:
    """The setting of what follows these clauses in their line."""
    naming = next((clause for clause in reversed(clauses) if clause.has("mention")), None)
    if naming is None:
        return setting
    last = next(token for token in reversed(naming.main) if token.has("mention"))
    return replace(setting, last_path=last.text if last.has("path") else "")


def labelled(setting: Setting, label: Clause) -> Setting:
    """The setting of what follows `label`."""
    paths = tuple(dict.fromkeys(token.text for token in label.tokens if token.has("path")))
    words = body(label.tokens)
    negated = _denies(words)
    untouched = label.has("unchanged") or (negated and label.has("touch"))
    verbs = [
        token
        for token in words
        if token.has("change") and token.has("past") and not token.has("guessed")
    ]
    placed = len(words) == 3 and has_pair(words, "remove", "from")  # "Removed from a.py:"
    return replace(
        setting,
        topic=_topic(label, setting),
        paths=paths or setting.paths,
        untouched=untouched and not paths,
        labelled=bool(paths) or setting.labelled,
        verb=verbs[-1] if verbs and not negated and (placed or not label.has("mention")) else None,
        lead=label.tokens,
        hearsay=setting.hearsay or _is_of_another(words),
    )


def _denies(words: Sequence[Token]) -> bool:
    """ "Instead of" and "without" deny only what follows them, and not the label's verb."""
    return any(token.has("negation") and not token.has("preposition") for token in words)


def _is_of_another(words: Sequence[Token]) -> bool:
    """ "The worker changed:", "commit `3f9c2ab` added:", "it ran:"."""
    told = without(words, "filler", "have")
    doers = (
        a
        for a, b in pairwise(told[:6])
        if b.has("past", "present") and not b.has("changes", "tests")
    )
    others = any(doer.has("delegate", "you", "hash") or doer.text.lower() == "it" for doer in doers)
    return others and not any_has(words, "self")


def _topic(label: Clause, setting: Setting) -> Topic:
    words = [token for token in label.main if token.has("word")]
    title = len(words) <= _LONGEST_TITLE and not label.has("self")
    done = any_past((*words[:2], *words[-1:]), "change")
    done = (done or label.has("finished", "mark")) and not label.has("negation", "modal", "need")
    if setting.topic == "unticked":
        return "unticked"

    said = tags_of(words)

    def says(*tags: str) -> bool:
        return not said.isdisjoint(tags)

    if done and title and setting.topic == "plans":
        return ""
    if says("about-plans", "modal") and (title or says("modal", "need")) and not done:
        return "plans"
    undone = any(token.has("past") and not token.has("keep") for token in words)
    if _denies(words) and (undone or says("need")):
        return "plans"
    if says("already") and says("past", "be"):
        return "background"
    if setting.topic == "plans" and setting.form != "heading":
        return "plans"
    within_changes = setting.topic == "changes" and setting.form != "heading"
    if title and says("about-background") and not (says("about-changes") or done or within_changes):
        return "background"
    if says("about-changes") or (says("new") and says("file")):
        return setting.topic if setting.topic in ("plans", "background") else "changes"
    if says("about-checks") and setting.topic != "plans":
        return "checks"
    return setting.topic
