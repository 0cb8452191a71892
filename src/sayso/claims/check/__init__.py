"""Statements that tests, a build, a linter or a type checker ran, passed or failed."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, cast

from msgspec.structs import replace

from sayso.claims.check.drafts import Draft, Reading
from sayso.claims.check.outcomes import Outcome
from sayso.claims.clauses import Sentence
from sayso.claims.setting import Setting, with_settings
from sayso.claims.tags import any_has, any_past
from sayso.model.claims import CheckStatement, Strength, Tally


def read_checks(sentence: Sentence, setting: Setting, message: str) -> Iterator[CheckStatement]:
    reading = Reading(setting)
    for clause, here in with_settings(sentence, setting):
        reading.take(clause, here)
    for draft in reading.drafts:
        draft.doubtful |= _is_qualified(draft, reading.drafts, sentence)
        if outcome := draft.outcome or _implied(draft, reading.setting):
            yield _statement(draft, outcome, message)


def _is_qualified(draft: Draft, drafts: Sequence[Draft], sentence: Sentence) -> bool:
    """Whether the rest of the sentence takes the edge off the claim."""
    tokens = [token for clause in sentence for token in clause.tokens]
    counts_errors = any(tally.of == "errors" for tally in draft.tallies)
    if counts_errors and not draft.earlier and any_has(tokens, "mend", "close"):
        return True  # "clean (one error, since fixed)" counts what is over
    # "Lint is clean (3 pre-existing notes)" owns up to whatever the run shows.
    admits = any(d.kind == "pre-existing" or (d.kind == "fail" and not d.earlier) for d in drafts)
    own = (token for token in tokens if draft.span[0] <= token.start < draft.span[1])
    hedged = any_has(tokens, "preexisting") or any_has(own, "hedge")
    return draft.kind == "pass" and (admits or hedged)


def _implied(draft: Draft, setting: Setting) -> Outcome | None:
    """A bare command under "Verified with:" or in a ticked box."""
    if not (draft.subject.command or setting.ticked):
        return Outcome("pass", firm=False) if setting.topic == "checks" and setting.listed else None
    if setting.ticked and draft.subject.alone:
        return Outcome("pass", firm=bool(draft.subject.command) or setting.topic == "checks")
    if setting.topic != "checks" or not draft.subject.alone:
        return None
    ran = any_has(setting.lead, "run")
    told = any_past(setting.lead, "run", "verify")
    verified = any_has(setting.lead, "assured") and len(setting.lead) <= 4
    return Outcome("ran" if ran else "pass", firm=told or verified)


def _statement(draft: Draft, outcome: Outcome, message: str) -> CheckStatement:
    subject = draft.subject
    kind = outcome.kind
    if subject.kind == "all" and Tally(0, "failed") in draft.tallies:
        subject = replace(subject, kind="tests", sure=True)  # "all clean (40 pass, 0 fail)"
    failures = any(tally.of in ("failed", "errors") and tally.number for tally in draft.tallies)
    if failures and kind in ("pass", "ran"):
        kind = "fail"
    vague = draft.earlier and kind != "pre-existing" and not _counts_problems(draft)
    strength: Strength = "loose" if draft.doubtful or vague else "firm"
    return CheckStatement(
        text=message[draft.span[0] : draft.span[1]],
        span=draft.span,
        strength=strength if outcome.firm and subject.sure else "faint",
        own=draft.own,
        subject=cast(Any, outcome.of if outcome.of and not subject.command else subject.kind),
        outcome=cast(Literal["pass", "fail", "ran", "pre-existing"], kind),
        command=subject.command,
        tool=subject.tool,
        scope=subject.scope,
        extent="all" if draft.complete and subject.extent == "some" else subject.extent,
        tallies=tuple(dict.fromkeys(draft.tallies)),
        earlier=draft.earlier,
    )


def _counts_problems(draft: Draft) -> bool:
    """Which run is the first may be unclear, but some run must give its count."""
    return any(tally.of in ("errors", "passed") and tally.number > 1 for tally in draft.tallies)
