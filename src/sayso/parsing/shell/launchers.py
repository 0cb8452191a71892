"""Programs whose only job is to start another."""

from collections.abc import Sequence

from msgspec import Struct

from sayso.model.lazy import regex
from sayso.model.shell import bare_name


class _Launcher(Struct, frozen=True):
    verbs: str = ""  # one of these must follow its name
    valued: str = ""  # its options that take the next word
    chdir: str = ""  # those that also name the directory to run in
    operands: int = 0  # words before the command, such as a duration
    idle: str = ""  # with one of these it starts nothing
    dashes: bool = False  # the command comes after `--`, where there is one
    modes: str = ""  # one of these may stand before the command
    after: str = ""  # the command comes only after one of these options


_UV = (
    "--with --with-requirements --with-editable --python -p --extra --group --only-group --package "
    "--project --env-file --from --index --index-url --no-group --cache-dir -w"
)
_NPX = _Launcher(valued="-p --package -w --workspace")
_TIMEOUT = _Launcher(valued="-s -k --signal --kill-after", operands=1)
_CONDA = _Launcher("run", "-n --name -p --prefix", "--cwd")
_LAUNCHERS = {
    "env": _Launcher(valued="-u --unset", chdir="-C --chdir"),
    "time": _Launcher(valued="-f -o --format --output"),
    "timeout": _TIMEOUT,
    "gtimeout": _TIMEOUT,
    "sudo": _Launcher(valued="-u -g -p -h --user --group", chdir="-D", idle="-l -v"),
    "doas": _Launcher(valued="-u"),
    "nice": _Launcher(valued="-n"),
    "ionice": _Launcher(valued="-c -n"),
    "taskset": _Launcher(operands=1),
    "flock": _Launcher(valued="-w", operands=1),
    "stdbuf": _Launcher(valued="-i -o -e"),
    "nohup": _Launcher(),
    "setsid": _Launcher(),
    "exec": _Launcher(valued="-a"),
    "builtin": _Launcher(),
    "command": _Launcher(idle="-v -V"),
    "caffeinate": _Launcher(valued="-t -w"),
    "unbuffer": _Launcher(),
    "xvfb-run": _Launcher(valued="-s -n --server-args"),
    "xcrun": _Launcher(valued="--sdk -sdk", idle="-f --find"),
    "cross-env": _Launcher(),
    "corepack": _Launcher(idle="enable disable prepare install use"),
    "xargs": _Launcher(valued="-I -n -P -L -d -a -s -E -J"),
    "npx": _NPX,
    "pnpx": _NPX,
    "bunx": _NPX,
    "uvx": _Launcher(valued=_UV, chdir="--directory"),
    "uv": _Launcher("run", _UV, "--directory"),
    "npm": _Launcher("exec x", "-w --workspace --package", "--prefix"),
    "pnpm": _Launcher("exec dlx", "--filter -F --package", "-C --dir"),
    "yarn": _Launcher("exec dlx", "-p", "--cwd"),
    "bun": _Launcher("x", "-p", "--cwd"),
    "poetry": _Launcher("run", "-P --project", "-C --directory"),
    "pipenv": _Launcher("run"),
    "pipx": _Launcher("run", "--spec --python"),
    "pdm": _Launcher("run", "-p"),
    "rye": _Launcher("run"),
    "hatch": _Launcher("run", "-e --env"),
    "pixi": _Launcher("run", "-e --environment --manifest-path"),
    "conda": _CONDA,
    "mamba": _CONDA,
    "micromamba": _CONDA,
    "bundle": _Launcher("exec"),
    "composer": _Launcher("exec"),
    "rbenv": _Launcher("exec"),
    "pyenv": _Launcher("exec"),
    "asdf": _Launcher("exec"),
    "rustup": _Launcher("run", operands=1),
    "direnv": _Launcher("exec", operands=1),
    "mise": _Launcher("exec x", chdir="-C --cd", dashes=True),
    "fnm": _Launcher("exec", "--using", dashes=True),
    "dotenv": _Launcher(valued="-e -f -c -v", dashes=True, modes="run", idle="list get set unset"),
    "doppler": _Launcher("run", dashes=True),
    "op": _Launcher("run", dashes=True),
    "devbox": _Launcher("run", dashes=True),
    "nix": _Launcher("develop shell", after="-c --command"),
    "sayso": _Launcher("run", "--agent --session --session-id --timeout --readable", idle="-h"),
    "rtk": _Launcher(modes="proxy test err summary", idle="gain init discover config"),
}
_SHELLS = frozenset({"bash", "sh", "zsh", "dash", "ksh", "ash"})
_PYTHON = regex(r"(python|pypy)[\d.]*+|py")
_ASSIGNMENT = regex(r"[A-Za-z_]\w*+=")
_MOST = 32


def unwrap(argv: Sequence[str]) -> tuple[int, str]:
    """Where the real command begins, and the directory that a launcher moved to."""
    at, directory = 0, ""
    for _ in range(_MOST):
        while at < len(argv) - 1 and _ASSIGNMENT.match(argv[at]):
            at += 1
        name = bare_name(argv[at])
        if launcher := _LAUNCHERS.get(name):
            start, moved = _after(launcher, argv, at + 1)
        elif _PYTHON.fullmatch(name):
            start, moved = _module(argv, at + 1), ""
        else:
            break
        if not 0 < start < len(argv):
            break
        at, directory = start, moved or directory
    return at, directory


def _after(launcher: _Launcher, argv: Sequence[str], at: int) -> tuple[int, str]:
    verbs, operands, directory = launcher.verbs.split(), launcher.operands, ""
    valued, chdir, idle = launcher.valued.split(), launcher.chdir.split(), launcher.idle.split()
    modes = launcher.modes.split()
    while at < len(argv):
        word = argv[at]
        option, equals, value = word.partition("=")
        if word in idle or word in ("--help", "--version"):
            break
        if word == "--" and not verbs:
            return at + 1, directory
        if word in launcher.after.split() and not verbs:
            return at + 1, directory
        if option in chdir:
            directory = value if equals else "".join(argv[at + 1 : at + 2])
        if word.startswith("-"):
            at += word in valued or word in chdir
        elif verbs:
            if word not in verbs:
                break
            verbs = []
        elif operands:
            operands -= 1
        elif launcher.after or word in modes:
            modes = []
        elif launcher.dashes and "--" in argv[at:]:
            return argv.index("--", at) + 1, directory
        else:
            return at, directory
        at += 1
    return 0, ""


def _module(argv: Sequence[str], at: int) -> int:
    while at < len(argv) and argv[at].startswith("-") and argv[at] not in ("-", "-c"):
        if argv[at] == "-m":
            return at + 1
        at += 2 if argv[at] in ("-W", "-X") else 1
    return 0


def written_by_sayso(argv: Sequence[str]) -> str:
    """The path of a `sayso write PATH`, which does what `cat > PATH` does."""
    if bare_name(argv[0]) != "sayso":
        return ""
    at, _ = _after(_Launcher("write", _LAUNCHERS["sayso"].valued, idle="-h"), argv, 1)
    return "".join(argv[at : at + 1]) if at else ""


def inner_powershell(argv: Sequence[str]) -> tuple[str, Sequence[str]] | None:
    """The script that PowerShell or cmd is given in place, and the words before it."""
    if bare_name(argv[0].lower()) in ("powershell", "pwsh", "cmd"):
        for at, word in enumerate(argv[1:-1], 2):
            if word.lower() in ("-c", "-command", "/c"):
                return " ".join(argv[at:]), argv[:at]
    return None


def inner_script(argv: Sequence[str], stdin: str | None) -> tuple[str, Sequence[str]] | None:
    """The script that a shell is given in place, and the words before it."""
    if bare_name(argv[0]) not in _SHELLS:
        return None
    given = False
    for at, word in enumerate(argv[1:], 1):
        if word.startswith("-"):
            if not word.startswith("--") and "n" in word:
                return None  # only the syntax is checked
            given |= not word.startswith("--") and "c" in word
        elif not (argv[at - 1].startswith("-") and argv[at - 1].endswith("o")):
            return (word, argv[:at]) if given else None
    return None if stdin is None else (stdin, argv)
