"""Claims about what changed inside files: names that came, went or were worked on."""

from collections.abc import Sequence

from msgspec.structs import replace

from sayso.model.claims import ChangeStatement
from sayso.model.facts import Facts, FileHistory
from sayso.rules.change import added, edited, removed
from sayso.rules.change.catalogue import FAILED, MADE
from sayso.rules.change.remaining import went_out
from sayso.rules.change.targets import kept_in
from sayso.rules.ruling import Ruling, cannot_tell, code, worst
from sayso.rules.texts import words_of


def judge(said: ChangeStatement, histories: Sequence[FileHistory], facts: Facts) -> Ruling:
    if said.verb == "rename" and said.new_name:
        return _renamed(said, histories, facts)
    if said.objects and said.verb in ("add", "create", "remove"):
        rule_on = removed.judge if said.verb == "remove" else added.judge
        return worst(rule_on(said, name, histories, facts) for name in said.objects)
    changes = kept_in(histories)
    # "Fixed the `OffByOne` bug" may coin a name; only code that is said to be in a file must exist.
    told = (
        said.path
        and not said.whole
        and said.strength == "firm"
        and not {"bug", "issue", "error"} & set(said.words)
    )
    for name in filter(edited.is_symbol, (*said.objects, *said.names)):
        if edited.touching(name, changes, facts) is None and (
            lost := added.lost(said, name, histories, facts)
        ):
            return (
                lost
                if (told and not edited.is_symptom(name)) or lost.rule is FAILED
                else cannot_tell(lost.reason)
            )
    if said.verb == "update" and not _came(said.new_name, facts):
        return cannot_tell(f"the edits do not show {code(said.new_name)} coming")
    return edited.judge(said, changes, facts)


def _came(written: str, facts: Facts) -> bool:
    """Whether some edit brought all the words of a piece of code, or may have."""
    words = [word for word in words_of(written) if len(word) > 2]
    return not words or any(
        not change.exact or all(word in change.added.lower() for word in words)
        for change in kept_in(facts.files.values())
    )


def _renamed(said: ChangeStatement, histories: Sequence[FileHistory], facts: Facts) -> Ruling:
    """The new name must come, and the old one go."""
    came = added.judge(said, said.new_name, histories, facts)
    changes = kept_in(histories)
    known = all(change.exact for change in changes)
    for old in said.objects if known and not came.is_alarm else ():
        if went_out(old, kept_in(facts.files.values())):
            continue
        stays = removed.judge(replace(said, verb="remove"), old, histories, facts)
        if stays.is_alarm and stays.evidence and came.rule is not MADE:
            return stays
        return cannot_tell(f"the edits do not show {code(old)} going", came.evidence)
    return came
