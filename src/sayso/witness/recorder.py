"""One deed from start to receipt: the gate, an entry that announces it, the deed, its receipt."""

import hashlib
import math
import os
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from msgspec import Struct, structs

from sayso.ledger import Ledger
from sayso.ledger.keyring import SECRET_VARIABLE
from sayso.ledger.receipts import RECEIPT, START, receipt_of
from sayso.ledger.store import check_name, check_session
from sayso.masking import Masker
from sayso.masking.words import environment_masker, masked_words
from sayso.model.errors import LedgerError, RefusedError, SaysoError, UsageError
from sayso.model.receipt import Act, Deed, Receipt, Request, Tree
from sayso.readers.worktree import snapshot
from sayso.witness import files, sandbox
from sayso.witness.gate import Approver, admit
from sayso.witness.output import Output, capped
from sayso.witness.process import execute

SESSION_VARIABLE = "SAYSO_SESSION"


def choose_session(given: str | None) -> str:
    """The one given, else `SAYSO_SESSION`, else a new one."""
    if given is not None:
        return given
    return os.environ.get(SESSION_VARIABLE) or os.urandom(8).hex()


class Recorder(Struct, frozen=True, kw_only=True):
    """What `Runtime` and the command line share. Its paths are absolute."""

    agent: str
    session: str
    directory: Path  # with its links resolved
    home: Path
    sandboxed: bool
    readable: tuple[Path, ...] = ()
    approve: Approver | None
    sealed: bool = False  # as `sandbox.confinement` has it
    ledger: Path | None = None  # a ledger apart from the home's

    def __post_init__(self) -> None:
        check_session(self.session)
        check_name("agent", self.agent or "-")
        if self.readable and not self.sandboxed:
            raise UsageError("readable folders are for the sandbox, which is not turned on")

    def run(
        self, argv: Sequence[str], timeout: float | None, *, attached: bool
    ) -> tuple[Receipt, tuple[int, ...]]:
        """The receipt, and the signals that this process got and passed on meanwhile."""
        if not argv or not argv[0] or any("\0" in word for word in argv):
            raise UsageError("a command needs a program's name, and cannot hold a null character")
        if timeout is not None and not 0 < timeout < math.inf:
            raise UsageError("a time limit is a number of seconds above 0")
        masker = environment_masker()
        request = self._request("run", masked_words(argv, masker))
        env = {name: value for name, value in os.environ.items() if name != SECRET_VARIABLE}
        if self.sandboxed:
            argv = [*self.confinement(), *argv]
            env = sandbox.environment(sealed=self.sealed)
        deed = self._begin(request)
        output = Output()
        ended = execute(
            argv,
            directory=self.directory,
            env=env,
            output=output,
            timeout=timeout,
            attached=attached,
        )
        text, cut = output.text(masker)
        deed = structs.replace(
            deed,
            ending=ended.ending,
            exit_code=ended.exit_code,
            signal=ended.signal,
            output=text,
            cut=cut,
            sha256={"stdout": output.sha256("stdout"), "stderr": output.sha256("stderr")},
        )
        return self._finish(deed), ended.received

    def write(self, name: str, content: bytes) -> Receipt:
        if not name or "\0" in name:
            raise UsageError(f"{name!r} is not a file's name")
        path = Path(os.path.realpath(self.directory / name))
        masker = environment_masker()
        request = self._request("write", masked_words([name], masker), _unicode(path))
        try:
            files.check_place(path, self.directory, self.home, confined=self.sandboxed)
        except OSError as error:
            raise RefusedError(f"cannot write {path}: {error.strerror}") from None
        if self.sandboxed:
            self.confinement()  # it refuses wherever a command would be refused
        deed = self._begin(request)
        text, cut = capped(content, masker)
        sha256 = {"content": hashlib.sha256(content).hexdigest()}
        deed = structs.replace(deed, output=text, cut=cut, sha256=sha256, created=not path.exists())
        try:
            files.replace_file(path, content)
        except OSError as error:
            deed = structs.replace(deed, exit_code=1, output=error.strerror or "", cut=False)
        return self._finish(deed)

    def _request(self, action: Act, argv: tuple[str, ...], path: str = "") -> Request:
        if not self.directory.is_dir():
            raise UsageError(f"{self.directory} is not a folder")
        return Request(
            action=action,
            argv=argv,
            path=path,
            directory=_unicode(self.directory),
            sandboxed=self.sandboxed,
            started=_now(),
        )

    def confinement(self) -> list[str]:
        """What goes before a command. Raises RefusedError if the sandbox does not start."""
        with suppress(OSError):  # it must exist to be hidden; the ledger explains a failure
            self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        return sandbox.confinement(self.directory, self.home, self.readable, sealed=self.sealed)

    def _begin(self, request: Request) -> Deed:
        try:
            admit(request, self.agent, self.session, self.home, self.approve)
            request = structs.replace(request, started=_now())  # a person may have taken a while
            with Ledger.open(self.home, file=self.ledger) as ledger:
                start = ledger.append(self.session, START, request, agent=self.agent).sequence
        except LedgerError as error:
            raise RefusedError(f"nothing was done, as it could not be recorded: {error}") from None
        return Deed(**structs.asdict(request), start=start, finished="", before=self._tree()[0])

    def _finish(self, deed: Deed) -> Receipt:
        finished = _now()
        tree, no_tree = self._tree()
        before = None if deed.before == tree else deed.before
        deed = structs.replace(deed, finished=finished, before=before, tree=tree, no_tree=no_tree)
        try:
            with Ledger.open(self.home, file=self.ledger) as ledger:
                return receipt_of(ledger.append(self.session, RECEIPT, deed, agent=self.agent))
        except LedgerError as error:
            lost = f"the {deed.action} ended with status {deed.exit_code}, but has no receipt"
            raise LedgerError(f"{lost}: {error}") from None

    def _tree(self) -> tuple[Tree | None, str]:
        if self.sealed:  # a repository around the folder has nothing to do with it
            return None, ""
        try:
            return snapshot(self.directory, self.home), ""
        except (SaysoError, OSError) as error:  # a broken repository must not stop the work
            return None, _unicode(Masker().cut(str(error)))


def _unicode(text: object) -> str:
    return str(text).encode(errors="replace").decode()


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
