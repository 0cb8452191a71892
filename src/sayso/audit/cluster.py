"""The same work on a Dask cluster, whose workers need not share this disk."""

import multiprocessing
import os
import threading
import warnings
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import CancelledError
from itertools import islice
from multiprocessing.util import Finalize
from pathlib import Path
from typing import Any

from msgspec import Struct

from sayso.audit.logs import Log
from sayso.audit.processes import Processes
from sayso.audit.results import Mishap, Parcel, Result, code_digest
from sayso.model.errors import UsageError
from sayso.model.settings import Settings
from sayso.settings.extras import how_to_get

_PATIENCE = 30  # seconds, for the scheduler and then for a first worker
_thread = threading.local()


class _Task(Struct, frozen=True):
    """One object, so that Dask does not search it for keys and nested tasks."""

    parcels: list[Parcel]
    settings: Settings
    timeout: float
    code: str


def judge(
    address: str, batches: Iterable[Sequence[Log]], settings: Settings, timeout: float
) -> Generator[list[Result], None, None]:
    """Results as they come. Raises UsageError if the cluster cannot be used."""
    dask = _distributed()
    unsent = iter(batches)
    sent: dict[Any, Sequence[Log]] = {}
    with _connect(dask, address) as client:
        ended = dask.as_completed(loop=client.loop)
        while True:
            # A few for each thread keep the workers busy, and most logs out of memory.
            room = 3 * max(1, sum(client.nthreads().values())) - len(sent)
            for batch in islice(unsent, max(0, room)):
                # The task holds its own data, so the scheduler can give it to another worker.
                task = _Task([_packed(log) for log in batch], settings, timeout, code_digest())
                with warnings.catch_warnings(action="ignore"):  # that the task is large
                    future = client.submit(_on_worker, task, pure=False)
                sent[future] = batch
                ended.add(future)
            if not sent:
                return
            batch = sent.pop(future := next(ended))
            try:
                yield future.result()
            except dask.KilledWorker:
                reason = "the cluster's workers kept dying while they had it"
                yield [Mishap(source=log.source, reason=reason) for log in batch]
            except CancelledError:
                raise UsageError(f"lost the scheduler at {address}; run again to go on") from None


def _distributed() -> Any:
    try:
        import distributed
    except ImportError:
        raise UsageError(f"--scheduler needs Dask: {how_to_get('cluster')}") from None
    return distributed


def _connect(dask: Any, address: str) -> Any:
    try:
        client = dask.Client(address, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise UsageError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    try:
        client.wait_for_workers(1, timeout=_PATIENCE)
        # A builtin, as a worker without sayso could not even unpack a function of ours.
        client.submit(exec, "import sayso.audit.cluster", {}, pure=False).result()
    except (TimeoutError, ImportError) as error:
        client.close()
        cause = "workers without sayso" if isinstance(error, ImportError) else "no worker"
        raise UsageError(f"the cluster at {address} has {cause}") from None
    return client


def _packed(log: Log) -> Parcel:
    files = {}
    for name in (log.source, *log.beside):
        try:
            files[name] = Path(name).read_bytes()
        except OSError:  # it has just gone, and the reader will say that it is empty
            files[name] = b""
    return Parcel(log.source, os.path.realpath(log.source), files)


def _on_worker(task: _Task) -> list[Result]:
    if task.code != code_digest():
        raise UsageError("a worker has another version of sayso or of its parsers than this one")
    if not hasattr(_thread, "processes"):
        # Dask's workers are daemons, which Python allows no children. Ours end with their pipe.
        multiprocessing.current_process().daemon = False
        _thread.processes = Processes(1)
        # A worker that is leaving waits for its children, and runs no `atexit` function first.
        Finalize(None, _thread.processes.close, exitpriority=1)
    done = _thread.processes.judge([task.parcels], task.settings, task.timeout)
    return [result for results in done for result in results]
