"""Worker processes for judging. A thread would hold the interpreter's lock, and cannot be stopped.

The standard library's pool can neither end one task nor pass on its progress.
"""

import asyncio
import multiprocessing
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from queue import Empty, LifoQueue
from tempfile import TemporaryDirectory
from typing import TypeVar

from msgspec.structs import replace

from sayso.model.errors import SaysoError
from sayso.model.judged import Judged, Step
from sayso.web.judging import Job, judge

T = TypeVar("T")


class BusyError(SaysoError):
    """Too many checks are waiting."""


class Pool:
    def __init__(self, workers: int, waiting: int, timeout: float) -> None:
        self._threads = ThreadPoolExecutor(workers, "sayso-check")
        self._places = threading.Semaphore(workers + waiting)
        self._idle: LifoQueue[_Worker] = LifoQueue()
        self._timeout = timeout
        self._idle.put(_Worker())  # so that the first check does not wait for imports

    def submit(
        self, job: Job, then: Callable[[Judged], T], told: Callable[[Step], object] = lambda _: None
    ) -> asyncio.Future[T]:
        """Judge the job and hand the result to `then`. That and `told` run in a thread.

        Raises BusyError at once. The future raises SaysoError.
        """
        if not self._places.acquire(blocking=False):
            raise BusyError("too many checks are waiting: try again in a few seconds")
        future = self._threads.submit(lambda: then(self._judge(job, told)))
        future.add_done_callback(lambda _: self._places.release())
        return asyncio.wrap_future(future)

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        while not self._idle.empty():
            self._idle.get().kill()

    def _judge(self, job: Job, told: Callable[[Step], object]) -> Judged:
        if not job.subagents:
            return self._ask(job, told)
        # Made and deleted here, as a worker that is killed could not clear the upload away.
        with TemporaryDirectory(prefix="sayso-") as scratch:
            return self._ask(replace(job, scratch=scratch), told)

    def _ask(self, job: Job, told: Callable[[Step], object]) -> Judged:
        worker = self._take()
        try:
            result = worker.ask(job, told, self._timeout)
        except (EOFError, OSError) as error:
            worker.kill()
            late = f"took longer than the limit of {self._timeout:g} s"
            why = late if isinstance(error, TimeoutError) else "ended early, maybe out of memory"
            raise SaysoError(f"the check {why}: try `sayso check` on the log") from None
        self._idle.put(worker)
        if isinstance(result, SaysoError):
            raise result
        return result

    def _take(self) -> "_Worker":
        with suppress(Empty):
            while not (worker := self._idle.get_nowait()).process.is_alive():
                worker.kill()
            return worker
        return _Worker()


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")  # forking a process with threads is unsafe
        self._pipe, theirs = context.Pipe()
        self.process = context.Process(target=_work, args=[theirs], daemon=True)
        self.process.start()
        theirs.close()
        self._ready = False

    def ask(self, job: Job, told: Callable[[Step], object], timeout: float) -> Judged | SaysoError:
        self._ready = self._ready or self._pipe.recv()  # starting up is not the check's time
        deadline = time.monotonic() + timeout
        self._pipe.send(job)
        while self._pipe.poll(max(0, deadline - time.monotonic())):
            answer: Step | Judged | SaysoError = self._pipe.recv()
            if not isinstance(answer, Step):
                return answer
            told(answer)
        raise TimeoutError

    def kill(self) -> None:
        self.process.kill()
        self.process.join()
        self._pipe.close()


def _work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group
    with suppress(EOFError, OSError):  # the server has gone
        pipe.send(True)
        while True:
            job = pipe.recv()
            try:
                pipe.send(judge(job, pipe.send))
            except SaysoError as error:
                pipe.send(error)
