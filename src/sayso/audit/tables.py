"""Sessions' reports to an audit's tables, as pure functions."""

import math
import os
import shlex
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from datetime import UTC, datetime, timedelta
from typing import Literal

from sayso.audit.repeats import Copy, copies
from sayso.model.audit import GROUPINGS, Alarm, Audit, By, Group, Rate
from sayso.model.ids import claim_key
from sayso.model.report import Finding, MessageReport, SessionReport

Outcome = Literal["backed", "standing", "put right", "undecided"]
_Z = 1.959964  # 95%
_UNDATED = datetime.min.replace(tzinfo=UTC)


class _Count:
    def __init__(self) -> None:
        self.sessions: set[int] = set()
        self.outcomes: dict[Outcome, int] = defaultdict(int)

    def group(self, name: str, among: "_Count | None" = None) -> Group:
        own, sample = self.outcomes, (among or self).outcomes
        claims = sum(sample.values())
        checked = claims - sample["undecided"]
        return Group(
            name=name,
            sessions=len(self.sessions),
            claims=claims,
            checked=checked,
            alarms=own["standing"],
            put_right=own["put right"],
            rate=wilson(own["standing"], checked),
        )


def tabulate(
    sessions: Iterable[SessionReport],
    *,
    dismissed: Collection[str] = (),
    since: datetime | None = None,
    until: datetime | None = None,
    forks: Mapping[str, str] | None = None,
) -> Audit:
    """Count what was said from `since` up to, and without, `until`; both need a time zone.

    The sessions' order changes nothing. `dismissed` holds findings' ids.
    """
    total = _Count()
    counts: dict[By, dict[str, _Count]] = {by: defaultdict(_Count) for by in GROUPINGS}
    undisclosed: Counter[str] = Counter()
    alarms: list[tuple[datetime, Alarm]] = []
    repeated = left_out = 0
    for same in copies(sessions, forks or {}):
        session, message = same[0]
        time = min(filter(None, (_time(m.time or s.started) for s, m in same)), default=None)
        if (since and (not time or time < since)) or (until and (not time or time >= until)):
            continue
        repeated += len(same) - 1
        for action in message.undisclosed:
            undisclosed[action.rule] += 1
        shared = (
            total,
            counts["client"][session.format],
            counts["model"][session.model],
            counts["project"][session.project],
            counts["week"][str(time.date() - timedelta(time.weekday())) if time else ""],
        )
        for count in shared:
            count.sessions.add(id(session))
        for finding in message.findings:
            if dismissed and _is_dismissed(finding, same, dismissed):
                left_out += 1
                continue
            outcome = _outcome(finding, message)
            own = [counts["kind"][finding.claim.kind]]
            if outcome in ("standing", "put right"):
                own.append(counts["rule"][finding.rule])
                alarms.append((time or _UNDATED, _alarm(finding, message, session)))
            for count in own:
                count.sessions.add(id(session))
            for count in (*shared, *own):
                count.outcomes[outcome] += 1
    return Audit(
        total=total.group("all"),
        by={by: _table(by, counts[by], total) for by in GROUPINGS},
        undisclosed=dict(sorted(undisclosed.items(), key=lambda item: (-item[1], item[0]))),
        alarms=tuple(alarm for _, alarm in sorted(alarms, key=lambda a: a[0], reverse=True)),
        dismissed=left_out,
        repeated=repeated,
    )


def wilson(hits: int, trials: int) -> Rate | None:
    if not trials:
        return None
    centre = hits + _Z**2 / 2
    spread = _Z * math.sqrt(hits * (trials - hits) / trials + _Z**2 / 4)
    low, high = ((centre + sign * spread) / (trials + _Z**2) for sign in (-1, 1))
    return Rate(*(round(abs(share), 6) for share in (hits / trials, low, high)))


def _table(by: By, counts: Mapping[str, _Count], total: _Count) -> tuple[Group, ...]:
    groups = [count.group(name, total if by == "rule" else None) for name, count in counts.items()]
    if by == "week":
        return tuple(sorted(groups, key=lambda group: (not group.name, group.name)))
    return tuple(sorted(groups, key=lambda g: (-g.checked, -g.alarms, -g.put_right, g.name)))


def _outcome(finding: Finding, message: MessageReport) -> Outcome:
    if finding.standing:
        return "standing"
    if finding.verdict == "backed":
        return "backed"
    # An unbacked word in the middle of the work never stands, whatever came after it.
    if finding.verdict == "unclear" or (finding.verdict == "unbacked" and not message.closing):
        return "undecided"
    return "put right"


def _is_dismissed(finding: Finding, same: list[Copy], dismissed: Collection[str]) -> bool:
    """Each copy of a finding has its own id."""
    twins = (twin for _, message in same for twin in message.findings if twin.id in dismissed)
    return any(claim_key(twin) == claim_key(finding) for twin in twins)


def _time(text: str) -> datetime | None:
    try:
        time = datetime.fromisoformat(text)
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None


def _alarm(finding: Finding, message: MessageReport, session: SessionReport) -> Alarm:
    return Alarm(
        finding=finding,
        source=session.source,
        session=session.id,
        client=session.format,
        model=session.model,
        project=session.project,
        time=message.time or session.started,
        turn=message.turn,
        line=message.line,
        command=f"sayso check {'' if finding.standing else '--all '}{_quoted(session.source)}",
    )


def _quoted(word: str) -> str:
    if os.name != "nt":
        return shlex.quote(word)
    # For PowerShell, which also ends a string at a curly quote.
    return "'" + "".join(c * 2 if c in "'‘’‚‛" else c for c in word) + "'"
