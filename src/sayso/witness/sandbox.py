"""Confining a command with bubblewrap. Where that cannot be done, the command is refused."""

import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from sayso.model.errors import RefusedError

_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64")
_ETC = ("alternatives", "group", "hosts", "ld.so.cache", "localtime", "nsswitch.conf", "passwd")
_KEPT_VARIABLES = ("PATH", "LANG", "LC_ALL", "TERM", "TZ")
_OPTIONS = (
    "--unshare-all", "--unshare-user", "--disable-userns", "--new-session", "--die-with-parent",
    "--cap-drop", "ALL", "--proc", "/proc", "--remount-ro", "/proc", "--dev", "/dev",
)  # fmt: skip
# For a sealed command. /dev is held in memory too, and has no size of its own.
_LITTLE_SPACE = ("--remount-ro", "/dev", "--size", str(64 * 2**20))
_LIMITED = ("prlimit", f"--as={2**30}", "--nproc=64", "--nofile=256", "--core=0", "--")
# bubblewrap exits 1 for a program that it cannot find, as failing tests do. A shell exits 127.
_LAUNCHER = ("/bin/sh", "-c", 'exec "$@"', "sh")
_PROBE_SECONDS = 20


def project_of(directory: Path) -> Path:
    """Not from git, which would believe a `core.worktree` that an earlier command wrote."""
    places = (directory, *directory.parents)
    return next((place for place in places if os.path.lexists(place / ".git")), directory)


def guarded(project: Path) -> set[Path]:
    """The Python that runs sayso, where it is in the project. A command must not change it."""
    return {folder for folder in _python() if project in folder.parents}


def interpreter() -> Path:
    """The Python that runs sayso, without its virtual environment."""
    return Path(sys.executable).resolve()


def environment(*, sealed: bool = False) -> dict[str, str]:
    """For bubblewrap itself too, whose own variables can be read from inside."""
    if sealed:
        return {"PATH": f"{interpreter().parent}:/usr/bin:/bin", "HOME": "/tmp", "LANG": "C.UTF-8"}
    kept = {name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ}
    return kept | {"HOME": "/tmp"}


def confinement(
    directory: Path, home: Path, readable: Sequence[Path], *, sealed: bool = False
) -> list[str]:
    """What to put before a command to confine it. `home` holds the key. Raises RefusedError.

    A `sealed` command is Python that nobody has read. Its folder is the whole project and is
    read-only, and its memory, processes and temporary files are limited.
    """
    if platform.system() != "Linux":
        raise RefusedError("the sandbox needs Linux with bubblewrap")
    project = directory if sealed else project_of(directory)
    words = [_bubblewrap(project), *_OPTIONS, *(_LITTLE_SPACE if sealed else ()), "--tmpfs", "/tmp"]
    words += _mounts(project, home, readable)
    words += ["--remount-ro", str(project)] if sealed else []
    words += ["--remount-ro", "/", "--chdir", str(directory), "--", *_LAUNCHER]
    words += _LIMITED if sealed else ()
    idle = [interpreter().name, "-I", "-c", ""] if sealed else ["/bin/sh", "-c", ":"]
    # Its own failure would otherwise be recorded as the command's.
    try:
        probe = subprocess.run(
            [*words, *idle],
            env=environment(sealed=sealed),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_PROBE_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise RefusedError(f"the sandbox does not start: {error}") from None
    if probe.returncode:
        cause = probe.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise RefusedError(f"the sandbox does not start: {cause}")
    return words


def _bubblewrap(project: Path) -> str:
    """Never one that a confined command could have put on the path."""
    folders = [Path(name).resolve() for name in os.get_exec_path()]
    path = os.pathsep.join(str(one) for one in folders if not one.is_relative_to(project))
    if program := shutil.which("bwrap", path=path):
        return program
    raise RefusedError("the sandbox needs bubblewrap, and `bwrap` is not on the PATH")


def _mounts(project: Path, home: Path, readable: Sequence[Path]) -> Iterator[str]:
    system = [Path(name) for name in _SYSTEM]
    for folder in (project, *readable):
        if Path.home().resolve().is_relative_to(folder) or folder == folder.parent:
            raise RefusedError(f"the sandbox will not show {folder}: it holds your home folder")
        if not folder.exists():
            raise RefusedError(f"the sandbox cannot show {folder}: no such folder")
    shown = {
        *(path for path in system if path.is_dir() and not path.is_symlink()),
        *(path for path in (Path("/etc", name) for name in _ETC) if path.exists()),
        *(path for path in _python() if not Path.home().is_relative_to(path)),
        *readable,
        *_git_folders(project),
    } - {project}
    for link in filter(Path.is_symlink, system):
        yield from ("--symlink", str(link.readlink()), str(link))
    for path in sorted({*shown, project}):  # a folder comes before what it holds
        yield from ("--bind" if path == project else "--ro-bind", str(path), str(path))
    yield from _hiding(home, project, [*shown, project])


def _python() -> set[Path]:
    return {Path(prefix).resolve() for prefix in (sys.prefix, sys.base_prefix)}


def _git_folders(project: Path) -> Iterator[Path]:
    git = project / ".git"
    if git.is_symlink():
        raise RefusedError(f"the sandbox cannot keep {git} read-only: it is a symbolic link")
    if git.exists():
        yield git
    # A linked worktree's repository lies elsewhere. It is shown only if it names this one back.
    with suppress(OSError, ValueError):
        linked = (project / git.read_text("utf-8").removeprefix("gitdir:").strip()).resolve()
        back = (linked / (linked / "gitdir").read_text("utf-8").strip()).resolve()
        if back == git and linked.parent.name == "worktrees" and project not in linked.parents:
            yield linked.parent.parent


def _hiding(home: Path, project: Path, shown: Sequence[Path]) -> Iterator[str]:
    real = home.resolve()
    if any(folder.is_relative_to(real) for folder in shown):
        raise RefusedError(f"the sandbox would show a part of SAYSO_HOME ({home})")
    # A command could rename a folder or change a link on the way, and so swap the ledger.
    way = (home.absolute(), *home.absolute().parents, *real.parents)
    steps = {step.parent.resolve() / step.name for step in way}
    if any(project in step.parents and step != real for step in steps):
        raise RefusedError(f"the sandbox cannot guard SAYSO_HOME at {home}: move it elsewhere")
    if any(real.is_relative_to(folder) for folder in shown):
        yield from ("--tmpfs", str(real), "--remount-ro", str(real))
