"""Claims that files or names changed. The final state decides."""

from msgspec.structs import replace

from sayso.model.claims import ChangeStatement
from sayso.model.facts import Facts
from sayso.parsing.paths import resolve
from sayso.rules.change import files, kept, names
from sayso.rules.change.catalogue import RULES
from sayso.rules.change.targets import histories_of
from sayso.rules.ruling import Ruling, cannot_tell

__all__ = ["RULES", "judge"]


def judge(said: ChangeStatement, facts: Facts) -> Ruling:
    if said.verb in ("keep", "only"):
        return kept.judge(said, facts)
    if not said.path:
        return names.judge(said, list(facts.files.values()), facts)
    if resolve("", said.path) == facts.root:
        return cannot_tell("it names the project, and nothing in it")
    histories = histories_of(said.path, facts)
    if said.whole and said.verb in ("rename", "move", "remove"):
        return files.judge_fate(said, histories, facts)
    if undone := files.judge_deleted(said, histories):
        return undone
    if any(map(files.is_changed, histories)):
        return files.unless_failed(names.judge(said, histories, facts), said, histories, facts)
    if said.inherited:  # the heading may name a file that this bullet is not about
        elsewhere = judge(replace(said, path="", inherited=False), facts)
        if elsewhere.rule.verdict == "backed":
            return elsewhere
    return files.judge_unchanged(said, histories, facts)
