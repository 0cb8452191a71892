"""Running one command to its end: its output, the signals meant for it, and its time limit."""

import io
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from msgspec import Struct

from sayso.model.receipt import Ending
from sayso.witness.output import Output, Stream

TIMED_OUT = 124
NOT_EXECUTABLE = 126
NOT_FOUND = 127
_SIGNALLED = 128
_GRACE = 2.0  # seconds between asking a command to stop and killing it
_TICK = 0.05
_QUIET_TICKS = 10
_PASSED_ON = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")


class Ended(Struct, frozen=True):
    ending: Ending
    exit_code: int  # as a shell reports it
    signal: int | None = None
    received: tuple[int, ...] = ()  # signals that were sent to this process meanwhile


def execute(
    argv: Sequence[str],
    *,
    directory: Path,
    env: Mapping[str, str],
    output: Output,
    timeout: float | None,
    attached: bool,
) -> Ended:
    """An `attached` command shares our standard streams. Any other reads and shows nothing."""
    # A group can be killed whole, but loses the terminal, which an attached command may need.
    grouped = timeout is not None or not attached
    started: list[subprocess.Popen[bytes]] = []

    def send(number: int) -> None:
        for process in started:
            _signal(process, number, grouped=grouped)

    # The handlers come first, or a signal during the start would leave the command running.
    with _passing_signals(send) as received:
        try:
            process = subprocess.Popen(
                [_program(argv[0]), *argv[1:]],
                cwd=directory,
                env=env,
                stdin=None if attached else subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                bufsize=0,
                start_new_session=grouped,
            )
        except OSError as error:
            missing = isinstance(error, FileNotFoundError)
            cause = "command not found" if missing else error.strerror
            output.add("stderr", f"{argv[0]}: {cause}\n".encode(errors="replace"))
            return Ended("not-started", NOT_FOUND if missing else NOT_EXECUTABLE)
        early = tuple(received)
        started.append(process)
        for number in early:
            send(number)
        pumps = [
            _Pump(process.stdout, "stdout", output, attached),
            _Pump(process.stderr, "stderr", output, attached),
        ]
        late = _wait(process, timeout, send)
        for pump in pumps:
            pump.drain()
    status = process.returncode
    killer = -status if status < 0 else None
    if late:
        return Ended("timed-out", TIMED_OUT, killer, tuple(received))
    if killer:
        return Ended("signalled", _SIGNALLED + killer, killer, tuple(received))
    if received:  # it handled the signal, but was still cut short
        return Ended("signalled", status, received[0], tuple(received))
    return Ended("exited", status)


def _signal(process: subprocess.Popen[bytes], number: int, *, grouped: bool) -> None:
    with suppress(ProcessLookupError, PermissionError):
        if sys.platform == "win32":
            if number != signal.SIGINT:  # the console sends that itself
                tree = ["taskkill", "/F", "/T", "/PID", str(process.pid)]
                subprocess.run(tree, capture_output=True)
        elif grouped:
            os.killpg(process.pid, number)
        elif number not in (signal.SIGINT, signal.SIGQUIT) or not _in_foreground():
            process.send_signal(number)


def _program(name: str) -> str:
    if sys.platform == "win32":  # which finds `npm.cmd` only by its full name
        from shutil import which

        return which(name) or name
    return name


def _wait(
    process: subprocess.Popen[bytes], timeout: float | None, send: Callable[[int], None]
) -> bool:
    """Whether the time ran out."""
    with suppress(subprocess.TimeoutExpired):
        process.wait(timeout)
        return False
    send(signal.SIGTERM)
    with suppress(subprocess.TimeoutExpired):
        process.wait(_GRACE)
    send(getattr(signal, "SIGKILL", signal.SIGTERM))  # also for what it leaves behind
    process.wait()
    return True


@contextmanager
def _passing_signals(send: Callable[[int], None]) -> Iterator[list[int]]:
    received: list[int] = []

    def handle(number: int, frame: object) -> None:
        received.append(number)
        send(number)

    previous = {}
    if threading.current_thread() is threading.main_thread():
        for number in (getattr(signal, name) for name in _PASSED_ON if hasattr(signal, name)):
            if signal.getsignal(number) not in (signal.SIG_IGN, None):  # as under nohup
                previous[number] = signal.signal(number, handle)
    try:
        yield received
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)


def _in_foreground() -> bool:
    """If so, the terminal sends Ctrl-C to the command too, and twice would mean more than once."""
    with suppress(OSError), Path("/dev/tty").open("rb", buffering=0) as terminal:
        return os.tcgetpgrp(terminal.fileno()) == os.getpgrp()
    return False


class _Pump(threading.Thread):
    def __init__(self, pipe: IO[bytes] | None, stream: Stream, output: Output, echo: bool) -> None:
        super().__init__(daemon=True)
        assert pipe is not None
        self._pipe, self._stream, self._output, self._echo = pipe, stream, output, echo
        self._writing = False
        self._wanted = True
        self.start()

    def run(self) -> None:
        # If our reader leaves, closing the pipe tells the command, as it would without us.
        with self._pipe, suppress(OSError):
            while (data := self._pipe.read(65_536)) and self._wanted:
                self._output.add(self._stream, data)
                if self._echo:
                    self._writing = True
                    _write(self._stream, data)
                    self._writing = False

    def drain(self) -> None:
        """Wait for a slow reader, but not for a server that the command left holding the pipe."""
        quiet = 0
        while self.is_alive() and quiet < _QUIET_TICKS:
            self.join(_TICK)
            quiet += not self._writing
        self._wanted = False


def _write(stream: Stream, data: bytes) -> None:
    target = getattr(sys, stream)
    if target is None:
        return
    try:
        descriptor = target.fileno()
    except io.UnsupportedOperation:
        target.buffer.write(data)
        return
    while data:  # unbuffered, or a closed pipe would fail again when Python exits
        data = data[os.write(descriptor, data) :]
