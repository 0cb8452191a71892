"""Each message once, although resuming and forking copy a session's past into a new log."""

from collections.abc import Iterable, Mapping

from sayso.model.report import MessageReport, SessionReport

Copy = tuple[SessionReport, MessageReport]


def copies(sessions: Iterable[SessionReport], forks: Mapping[str, str]) -> list[list[Copy]]:
    """The copies of each message. The first is from the log that went on longest, which knows
    best what was put right. `forks` gives a parent's id by its fork's.
    """
    families = {name: _ancestor(name, forks) for pair in forks.items() for name in pair}
    found: dict[object, list[Copy]] = {}
    for session in sorted(sessions, key=lambda one: (-len(one.messages), one.source, one.id)):
        family = families.get(session.id)
        said: dict[object, int] = {}
        for message in session.messages:
            # A copy keeps its time, except in the forks that name their parent.
            when = message.time
            if family or not when:
                when = f"{family or session.id or session.source} {message.turn}"
            key = (session.format, when, message.text)
            said[key] = said.get(key, 0) + 1  # a log that says the same twice does say it twice
            found.setdefault((key, said[key]), []).append((session, message))
    return list(found.values())


def _ancestor(name: str, forks: Mapping[str, str]) -> str:
    seen = set()
    while name in forks and name not in seen:
        seen.add(name)
        name = forks[name]
    return name
