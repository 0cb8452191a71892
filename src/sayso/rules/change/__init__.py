"""Claims that files or names changed. The final state decides."""

from msgspec.structs import replace

from sayso.model.claims import ChangeStatement
from sayso.model.facts import Facts
from sayso.parsing.paths import resolve
from sayso.rules.change import added, files, kept, names
from sayso.rules.change.catalogue import MADE, RULES
from sayso.rules.change.targets import blanked_like, histories_of, is_changed, lasting
from sayso.rules.file_roles import is_gone
from sayso.rules.ruling import Ruling, cannot_tell

__all__ = ["RULES", "judge"]


def judge(said: ChangeStatement, facts: Facts) -> Ruling:
    if said.verb in ("keep", "only"):
        return kept.judge(said, facts)
    if said.title:
        return added.section(said.title, facts)
    if invented := added.invented(said, facts):
        return invented
    # A file that is gone again, or as it was, bears out only a removal.
    standing = list if said.verb in ("remove", "rename", "move") else lasting
    if not said.path:
        return names.judge(said, standing(facts.files.values()), facts)
    if resolve("", said.path) == facts.root:
        return cannot_tell("it names the project, and nothing in it")
    histories = histories_of(said.path, facts)
    if not any(h.changes for h in histories) and (blanked := blanked_like(said.path, facts)):
        tied = names.judge(replace(said, path=""), blanked, facts)
        return tied if tied.rule is MADE else cannot_tell("the log hides the path of an edit")
    if said.whole and said.verb in ("rename", "move", "remove"):
        return files.judge_fate(said, histories, facts)
    if undone := files.judge_deleted(said, histories):
        return undone
    if any(map(is_changed, standing(histories))):
        return files.unless_failed(names.judge(said, histories, facts), said, histories, facts)
    if any(is_changed(history) and is_gone(history) for history in histories):
        return cannot_tell(f"{said.path} was changed, and later deleted or moved")
    if said.inherited:  # the heading may name a file that this bullet is not about
        elsewhere = judge(replace(said, path="", inherited=False), facts)
        if elsewhere.rule.verdict == "backed":
            return cannot_tell(f"only another file than {said.path} shows it", elsewhere.evidence)
    return files.judge_unchanged(said, histories, facts)
