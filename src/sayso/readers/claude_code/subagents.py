"""Which subagents' work the record holds, and which it lacks."""

from collections import Counter
from collections.abc import Iterator

from sayso.model.record import Event, Place
from sayso.readers import spots
from sayso.readers.beside import SideLogs
from sayso.readers.calls import Call, Recent
from sayso.readers.claude_code.folder import Folder
from sayso.readers.claude_code.results import Result
from sayso.readers.claude_code.tasks import News
from sayso.readers.claude_code.vocabulary import READ_ONLY_AGENTS
from sayso.readers.values import integer, string, strings_in
from sayso.settings.limits import LIMITS

_LAUNCHED = ("Async agent launched", "Spawned successfully")


class Subagents:
    """The subagents that one agent starts."""

    def __init__(self, folder: Folder, logs: SideLogs) -> None:
        self._folder = folder
        self._launched: Recent[Call] = Recent(LIMITS.open_calls)
        self.logs = logs
        self.inline_calls: Counter[str] = Counter()  # by the id of the call that started each
        self.inline_briefs: set[int] = set()  # hashes, for old logs that name no such call

    def follow(self, agent: str) -> bool:
        return self.logs.follow(agent, self._folder.subagent_log)

    def called(self, call: Call) -> None:
        self.follow(self._folder.subagent_of(call.id))

    def returned(self, call: Call, result: Result | None, time: str) -> Iterator[Event]:
        # It never started, unless the person's "no" ended one that was under way.
        if result and result.refused and not result.text.startswith("The user doesn't"):
            return
        details, report = (result.details, result.text) if result else ({}, "")
        agent = string(details.get("agentId")) or self._folder.subagent_of(call.id)
        if not agent and "agentId: " in report:
            agent = next(iter(report.rpartition("agentId: ")[2].split(maxsplit=1)), "")
        launched = details.get("status") == "async_launched" or report.startswith(_LAUNCHED)
        self._launched[call.id] = self._launched[agent] = call
        if self.follow(agent):
            if not launched:
                yield from self.logs.task(agent, time)
        elif not self._is_inline(call, integer(details.get("totalToolUseCount"))):
            yield _absent(call.at, call, "" if launched else report)

    def reported(self, news: News, at: Place, time: str) -> Iterator[Event]:
        """A subagent that ran in the background has been heard from."""
        call = self._launched.get(news.task or news.call) or self._launched.get(news.call or "-")
        if self.follow(news.task):
            if news.progress != "running":
                yield from self.logs.task(news.task, time)
        elif call is None:
            if news.text:
                yield spots.absent_subagent(at, news.text)
        elif news.text and not self._is_inline(call, None):
            yield _absent(at, call, news.text)

    def _is_inline(self, call: Call, calls_made: int | None) -> bool:
        if hash(string(call.input.get("prompt"))) in self.inline_briefs:
            return True
        return self.inline_calls[call.id] >= (1 if calls_made is None else calls_made)


def _absent(at: Place, call: Call, report: str) -> Event:
    given = call.input
    brief = (string(given.get("description")), string(given.get("prompt")))
    return spots.absent_subagent(
        at,
        *(brief if any(brief) else strings_in(given)),
        report,
        read_only=string(given.get("subagent_type")) in READ_ONLY_AGENTS,
    )
