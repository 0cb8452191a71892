"""Judging in processes of their own, where a crash or a hang costs one log and no more."""

import multiprocessing
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import Future
from queue import Empty, SimpleQueue

from pebble import ProcessExpired, ProcessPool

from sayso.audit.results import Mishap, Parcel, Result
from sayso.model.settings import Settings


class Processes:
    def __init__(self, jobs: int) -> None:
        # Forking is not safe beside threads, and macOS and Windows spawn in any case.
        self._pool = ProcessPool(
            jobs, initializer=_load, context=multiprocessing.get_context("spawn")
        )

    def close(self) -> None:
        """At once, whatever is under way."""
        self._pool.stop()  # type: ignore[no-untyped-call]  # pebble leaves it unannotated
        self._pool.join()

    def judge(
        self, batches: Iterable[Sequence[Parcel]], settings: Settings, timeout: float
    ) -> Generator[list[Result], None, None]:
        """Results as they come. A batch that fails is tried again log by log."""
        waiting: dict[Future[list[Result]], Sequence[Parcel]] = {}
        ended: SimpleQueue[Future[list[Result]]] = SimpleQueue()

        def start(batch: Sequence[Parcel]) -> None:
            future = self._pool.schedule(_judge, [batch, settings], timeout=timeout)
            waiting[future] = batch
            future.add_done_callback(ended.put)

        for batch in batches:
            start(batch)
        while waiting:
            try:
                future = ended.get(timeout=0.5)  # on Windows an endless wait ignores Ctrl-C
            except Empty:
                continue
            batch = waiting.pop(future)
            if (error := future.exception()) is None:
                yield future.result()
            elif len(batch) == 1:
                yield [Mishap(source=batch[0].source, reason=_reason(error, timeout))]
            else:
                for parcel in batch:
                    start([parcel])


def _load() -> None:
    """Before any log's time runs."""
    import sayso.audit.judging  # noqa: F401


def _judge(batch: Sequence[Parcel], settings: Settings) -> list[Result]:
    from sayso.audit.judging import judge

    return judge(batch, settings)


def _reason(error: BaseException, timeout: float) -> str:
    if isinstance(error, TimeoutError):
        return f"the check took over {timeout:g} s; --timeout allows more"
    if isinstance(error, ProcessExpired):
        return f"the check's process died with exit code {error.exitcode}"
    return f"the check's process failed ({type(error).__name__})"
