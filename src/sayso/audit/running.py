"""Logs to results: from the cache where it can, else from this machine's cores or a cluster's."""

import os
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing

from sayso.audit.cache import Cache
from sayso.audit.logs import Log
from sayso.audit.results import Parcel, Result
from sayso.model.settings import Settings

_BATCH_LOGS, _BATCH_BYTES = 32, 1_000_000
_LARGEST_SENT = 256_000_000  # bytes; a scheduler holds what is sent in memory


def results(
    logs: Sequence[Log],
    cache: Cache,
    settings: Settings,
    *,
    timeout: float,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Generator[list[Result], None, None]:
    """Some at a time, each cached before it is given. Close it to stop the workers."""
    by_source = {log.source: log for log in logs}
    known = cache.known(by_source)
    yield list(known.values())
    # The largest first, so that no core is left alone with one at the end.
    new = sorted((log for log in logs if log.source not in known), key=lambda log: -log.size)
    if scheduler and (sent := [log for log in new if _may_travel(log)]):
        from sayso.audit import cluster

        new = [log for log in new if not _may_travel(log)]
        for done in cluster.judge(scheduler, _batches(sent), settings, timeout):
            cache.keep(done, by_source)
            yield done
    if new:
        from sayso.audit.processes import Processes

        batches = [[Parcel(log.source) for log in batch] for batch in _batches(new)]
        with closing(Processes(min(jobs or _cores(), len(batches)))) as processes:
            for done in processes.judge(batches, settings, timeout):
                cache.keep(done, by_source)
                yield done


def _may_travel(log: Log) -> bool:
    # OpenCode's database also holds its accounts' secrets.
    return log.size <= _LARGEST_SENT and not log.in_database


def _batches(logs: Sequence[Log]) -> Iterator[list[Log]]:
    batch: list[Log] = []
    for log in logs:
        batch.append(log)
        if len(batch) == _BATCH_LOGS or sum(one.size for one in batch) >= _BATCH_BYTES:
            yield batch
            batch = []
    if batch:
        yield batch


def _cores() -> int:
    """Those that this process may use."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1
