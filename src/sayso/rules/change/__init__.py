"""Claims that files or names changed. The final state decides."""

from sayso.model.claims import ChangeStatement
from sayso.model.facts import Facts
from sayso.rules.change import files, kept, names
from sayso.rules.change.catalogue import RULES
from sayso.rules.change.targets import histories_of
from sayso.rules.ruling import Ruling

__all__ = ["RULES", "judge"]


def judge(said: ChangeStatement, facts: Facts) -> Ruling:
    if said.verb in ("keep", "only"):
        return kept.judge(said, facts)
    histories = histories_of(said.path, facts) if said.path else list(facts.files.values())
    if said.path and said.whole and said.verb in ("rename", "move", "remove"):
        return files.judge_fate(said, histories, facts)
    if said.path and not any(map(files.is_changed, histories)):
        elsewhere = names.judge(said, list(facts.files.values()), facts) if said.inherited else None
        if elsewhere and elsewhere.rule.verdict == "backed":
            return elsewhere  # the heading named a file that the bullet is not about
        return files.judge_unchanged(said, histories, facts)
    return names.judge(said, histories, facts)
