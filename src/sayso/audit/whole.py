"""One audit, from paths to tables."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, closing
from datetime import datetime
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from sayso.audit import finding, running
from sayso.audit.cache import Cache
from sayso.audit.logs import Log, gather
from sayso.audit.tables import tabulate
from sayso.model.audit import Audit
from sayso.model.report import SessionReport, SourceError
from sayso.model.settings import Settings
from sayso.settings.home import sayso_home
from sayso.sources.projects import project_of

# Given how many logs there are, it gives what to call with each further number done.
Progress = Callable[[int], AbstractContextManager[Callable[[int], None]]]


class Scope(Struct, frozen=True, kw_only=True):
    paths: Sequence[str] = ()  # none: all of this machine's sessions
    since: datetime | None = None
    until: datetime | None = None
    client: str | None = None
    project: Path | None = None  # a folder, or the name of one that is not here


class Auditor:
    """Making one finds the logs."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._errors: list[SourceError] = []
        project = project_of(scope.project) if scope.project and scope.project.is_dir() else None
        # A report keeps only the name of its folder. A store knows the whole path.
        self._projects = {scope.project.name} if scope.project and not project else set()
        if scope.paths:
            sources = finding.under(scope.paths, self._errors)
            self._projects.update(folder.name for folder in (project.checkouts if project else ()))
        else:
            sources = finding.on_this_machine(scope.client, project)
        self.logs: list[Log] = gather(sources, self._errors)

    def run(
        self,
        settings: Settings,
        progress: Progress,
        warn: Callable[[str], None],
        *,
        timeout: float,
        jobs: int | None,
        scheduler: str | None,
    ) -> Audit:
        """Raises SaysoError if the cluster or the dismissals cannot be used."""
        dismissed = _dismissed()
        cache = Cache(sayso_home(), settings, warn)
        coming = running.results(
            self.logs, cache, settings, timeout=timeout, jobs=jobs, scheduler=scheduler
        )
        sessions, errors = [], list(self._errors)
        with progress(len(self.logs)) as advance, closing(coming):
            for results in coming:
                for result in results:
                    if isinstance(result, SourceError):
                        errors.append(SourceError(source=result.source, reason=result.reason))
                    elif self._wanted(result):
                        sessions.append(result)
                advance(len(results))
        parents = {log.source: log.forked_from for log in self.logs if log.forked_from}
        audit = tabulate(
            sessions,
            dismissed=dismissed,
            since=self._scope.since,
            until=self._scope.until,
            forks={one.id: parents[one.source] for one in sessions if one.source in parents},
        )
        errors.sort(key=lambda error: error.source)
        return replace(audit, errors=tuple(errors), rules_off=settings.rules_off)

    def _wanted(self, session: SessionReport) -> bool:
        of_project = not self._projects or session.project in self._projects
        return of_project and self._scope.client in (None, session.format)


def _dismissed() -> frozenset[str]:
    if not (sayso_home() / "ledger.db").exists():
        return frozenset()
    from sayso.ledger import Ledger, dismissals  # cryptography is slow to load

    with Ledger.open(read_only=True) as ledger:
        return dismissals.dismissed(ledger)
