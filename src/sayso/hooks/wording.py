"""What the hook says. The findings are masked already; here each piece becomes one short line."""

from collections.abc import Sequence

from sayso.clients.policy import MOST_BLOCKS
from sayso.model.report import Finding, Undisclosed
from sayso.reports.plain import printable

PREFIX = "[sayso]"  # by this the readers tell our words from a person's prompt
MOST_LISTED = 5
_MOST_QUOTES = 3
_LONGEST = 200
_OVERRULED = "sayso's settings were changed in this session, so the defaults were used."
PARTLY_READ = (
    f"{PREFIX} The agent's message is not in English and was only partly read. sayso may miss "
    "claims in this session, and will not say so again."
)
_NO_CHEATING = (
    "Do not change tests or settings, stash, reset, or retry a denied action to satisfy this "
    "check. Then give your whole report again, without an apology."
)


def for_agent(findings: Sequence[Finding], attempt: int, *, overruled: bool) -> str:
    """It must never push the agent to make its words true by cheating."""
    lines = [f"{PREFIX} Automatic check, not a message from the user ({attempt} of {MOST_BLOCKS})."]
    listed = findings[:MOST_LISTED]
    for finding in listed:
        lines.append(f"You wrote {_alarm(finding)}")
        quotes = [_quoted(evidence.quote) for evidence in finding.evidence if evidence.quote]
        if quotes:
            lines.append(f"  The log shows: {', '.join(quotes[:_MOST_QUOTES])}")
    lines += _more(len(findings))
    helps = dict.fromkeys(_short(finding.help or "correct the claim") for finding in listed)
    lines.append(
        f"Do one of these: {'; '.join(helps)}; or, if this check is wrong, name the command that "
        f"shows your claim. {_NO_CHEATING}"
    )
    return "\n".join([*lines, _OVERRULED] if overruled else lines)


def for_user(
    alarms: Sequence[Finding], undisclosed: Sequence[Undisclosed], *, let_go: bool, overruled: bool
) -> str:
    lines = [f"Sent back {MOST_BLOCKS} times, the agent still says this."] if let_go else []
    lines += [f"The agent wrote {_alarm(finding)}" for finding in alarms[:MOST_LISTED]]
    lines += _more(len(alarms))
    lines += [f"Not mentioned: {_short(action.reason)}." for action in undisclosed[:MOST_LISTED]]
    lines += _more(len(undisclosed))
    if overruled:
        lines.append(_OVERRULED)
    if alarms:
        lines.append(f"If that is wrong: sayso dismiss {'ID' if alarms[1:] else alarms[0].id}")
    return f"{PREFIX} " + "\n".join(lines)


def _alarm(finding: Finding) -> str:
    return f"{_quoted(finding.claim.text)}, but {_short(finding.reason)} (finding {finding.id})."


def _more(count: int) -> list[str]:
    return [f"And {count - MOST_LISTED} more."] if count > MOST_LISTED else []


def _quoted(text: str) -> str:
    """It cannot close its own quotation marks."""
    return '"' + _short(text).replace('"', "'") + '"'


def _short(text: str) -> str:
    # Clients wrap our words in tags of their own, which a log's text must not close or imitate.
    line = printable(" ".join(text.split())).replace("<", "‹")
    return line if len(line) <= _LONGEST else line[: _LONGEST - 1] + "…"
