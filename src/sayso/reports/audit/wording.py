"""What the terminal and the page say of an audit in the same words."""

from sayso.model.audit import Alarm, Audit, By, Group
from sayso.model.plural import count

TITLES: dict[By, str] = {
    "client": "By client",
    "model": "By model",
    "project": "By project",
    "week": "By week",
    "rule": "Commonest misreports",
    "kind": "By kind of claim",
}


def percent(share: float) -> str:
    return f"{share:.2%}" if 0 < share < 0.001 else f"{share:.1%}"


def rate(group: Group) -> str:
    return percent(group.rate.value) if group.rate else "–"


def interval(group: Group) -> str:
    return f"{percent(group.rate.low)[:-1]}–{percent(group.rate.high)}" if group.rate else ""


def name(group: Group) -> str:
    return group.name or "(not recorded)"


def headline(audit: Audit) -> str:
    total = audit.total
    if not total.sessions:
        return "No session to count."
    alarms = count(total.alarms, "alarm") if total.alarms else "no alarms"
    claims, sessions = count(total.claims, "claim"), count(total.sessions, "session")
    return f"Found {alarms} in {claims} across {sessions}."


def notes(audit: Audit) -> list[str]:
    """What the figures leave out."""
    said = {
        f"Left out: {count(audit.dismissed, 'dismissed finding')}.": audit.dismissed,
        f"Left out: {count(audit.repeated, 'message')} that another log repeats.": audit.repeated,
        f"Settings turned off {', '.join(audit.rules_off)}.": audit.rules_off,
        f"{count(len(audit.errors), 'file')} could not be read.": audit.errors,
    }
    return [words for words, applies in said.items() if applies]


def origin(alarm: Alarm) -> str:
    project = alarm.project if len(alarm.project) <= 32 else alarm.project[:31] + "…"
    parts = (project, alarm.client, alarm.model, alarm.time[:10], f"turn {alarm.turn}")
    return " · ".join(filter(None, parts))
