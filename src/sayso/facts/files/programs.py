"""Programs that may write without saying what, each with the narrowest honest reach."""

import posixpath
import re
from collections.abc import Sequence

from sayso.facts.files import vocabulary as words
from sayso.facts.files.operands import has_flag, is_glob, operands, reach_of, value_of
from sayso.facts.files.scene import Kind, Scene
from sayso.model.lazy import regex
from sayso.parsing.paths import is_test, relative

_SHELLS = frozenset({"bash", "sh", "zsh", "dash", "pwsh", "powershell"})
_HOOK_RUNNERS = frozenset({"pre-commit", "pre_commit", "prek", "lefthook", "lint-staged"})
_ONLY_ASKS = frozenset({"--help", "--version", "--dry-run", "--list"})
_SNAPSHOTS = ("*.snap", "*snapshots*", "*testdata/*", "*.golden")
_DATABASES = ("*.sqlite", "*.sqlite3", "*.db")
# What is left of a line in another shell's syntax is no program.
_PROGRAM = regex(r"\w[\w.+@-]*+|\$\{?[A-Z_]++\}?")
_WRITES = regex(r"\b(?:sed -i|perl -\w*i|mv |cp |rm |tee |patch |git (?:apply|checkout))")


def run_program(scene: Scene) -> None:
    program, arguments = scene.step.program, scene.arguments
    if not _ONLY_ASKS.isdisjoint(arguments) or arguments in (("-h",), ("-v",), ("-V",)):
        return
    if f"{program}: command not found" in scene.call.output and program not in words.HARMLESS:
        return
    if program in _SPECIAL:
        _SPECIAL[program](scene)
    elif program in words.HARMLESS:
        _harmless(scene)
    elif program in words.FORMATTERS or program in words.FIXERS:
        _formatter(scene)
    elif program in words.TOOLCHAINS:
        _toolchain(scene)
    elif program in _HOOK_RUNNERS:
        if "install" not in arguments:
            scene.blind("formatter", scene.project)
    elif program in _SHELLS:
        if (files := operands(arguments)) and "-n" not in arguments:
            run_named(scene, files[0], files[1:])
    elif _PROGRAM.fullmatch(program) and not _is_tracker(program, arguments):
        run_named(scene, scene.step.argv[0], arguments)


def _is_tracker(program: str, arguments: Sequence[str]) -> bool:
    installed = "." not in program
    return installed and bool(
        words.TRACKER.search(program) or not words.TRACKER_FLAGS.isdisjoint(arguments)
    )


def run_named(scene: Scene, name: str, arguments: Sequence[str]) -> None:
    """A script or program that is known only by its name, and by its verb if it has one."""
    if not _ONLY_ASKS.isdisjoint(arguments):
        return
    verbs = [word for word in operands(arguments)[:2] if re.fullmatch(r"[\w:-]+", word)]
    stem = posixpath.splitext(posixpath.basename(name))[0]
    if stem in ("manage", "artisan") and verbs[:1] == ["migrate"]:
        scene.blind("generator", *(posixpath.join(scene.project, glob) for glob in _DATABASES))
        return
    kind = _kind_of_task([stem, *verbs], arguments)
    if kind == "script" and is_test(relative(scene.path(name), scene.root)):
        return
    if kind == "formatter" and not words.name_words(name) & (words.FORMATTING - {"fix"}):
        kind = "script"  # a script that fixes something may change more than layout
    if kind:
        scene.blind(kind, scene.project)


def _kind_of_task(names: Sequence[str], arguments: Sequence[str]) -> Kind | None:
    named = words.name_words(" ".join(names))
    if "--fix" in arguments or "--write" in arguments:
        return "formatter"
    if named & words.CHECKING and "fix" not in named:
        return None
    if not words.CHECK_FLAGS.isdisjoint(arguments):
        return None
    if named & words.FORMATTING or {"spotless", "apply"} <= named:
        return "formatter"
    if named & words.GENERATING and not named & {"test", "tests"}:
        return "generator"
    return None if named & words.LOOKING else "script"


def _harmless(scene: Scene) -> None:
    program, arguments = scene.step.program, scene.arguments
    if program in ("jest", "vitest", "pytest", "playwright"):
        _snapshots(scene)
    elif program in ("yq", "awk") and has_flag(arguments, "i", "--inplace"):
        scene.blind("script", *_places(scene, operands(arguments)[-1:], ""))
    elif program == "gh" and arguments[:2] == ("pr", "checkout"):
        scene.blind("git", scene.project)
    elif program == "sort" and (target := value_of(arguments, "-o")):
        scene.blind("script", scene.path(target))
    elif program == "tsc" and "--init" in arguments:
        scene.blind("generator", scene.path("tsconfig.json"))
    elif program == "eval" and scene.step.dynamic and _WRITES.search(scene.call.text):
        scene.blind("script", scene.project)


def _snapshots(scene: Scene) -> None:
    if not words.SNAPSHOT_FLAGS.isdisjoint(scene.arguments):
        scene.blind("generator", *(posixpath.join(scene.project, glob) for glob in _SNAPSHOTS))


def _formatter(scene: Scene) -> None:
    program, arguments = scene.step.program, scene.arguments
    given = operands(arguments, words.VALUED_OPTIONS - {"-w", "-F", "-c"})
    verb = (
        given.pop(0)
        if given[:1] and given[0] in ("check", "format", "fmt", "lint", "run", "fix")
        else ""
    )
    if not words.CHECK_FLAGS.isdisjoint(arguments):
        return
    if program in words.FIXERS:
        by_verb = verb in ("format", "fmt", "fix") and program not in ("biome", "swift-format")
        if not by_verb and words.FIX_FLAGS.isdisjoint(arguments):
            return
    elif verb == "check":
        return
    endings = words.FORMATTERS.get(program) or words.FIXERS.get(program, "")
    scene.blind("formatter", *_places(scene, given, endings))


def _places(scene: Scene, given: Sequence[str], endings: str) -> list[str]:
    """The files named, and in the folders named those that have one of `endings`."""
    places = []
    for word in given or ["."]:
        place = reach_of(scene.step, word, scene.cwd)
        if not endings or is_glob(place) or (posixpath.splitext(word)[1] and word != ".."):
            places.append(place)
        else:
            places += [posixpath.join(place, "*" + ending) for ending in endings.split()]
    return places


def _toolchain(scene: Scene) -> None:
    program, arguments = scene.step.program, scene.arguments
    endings, manifests, locks = words.TOOLCHAINS[program]
    own = arguments[: arguments.index("--")] if "--" in arguments else arguments
    given = [w for w in operands(own, words.VALUED_OPTIONS) if "=" not in w and w[0] != "+"]
    verb = given[0] if given else "install" if program in ("yarn", "bundle") else "build"
    fetches = given[:2] == ["audit", "fix"] or (verb == "init" and not manifests)
    if locks and (verb in words.INSTALL_VERBS or fetches):
        if has_flag(own, "g", "--global", "--frozen-lockfile", "--frozen", "--locked", "--no-save"):
            return
        if verb == "version" and len(given) == 1:
            return
        named = len(given) > 1 or verb in ("update", "up", "upgrade")
        files = (f"{manifests} {locks}" if named else locks).split()
        if verb != "install" or program not in ("cargo", "go"):
            scene.blind("installer", *(posixpath.join(scene.project, "*" + f) for f in files))
        return
    if verb in ("run", "run-script", "task", "run-many") and program not in ("cargo", "go"):
        given = given[1:] or [value_of(own, "-t", "--target") or "run"]
    elif verb == "run":
        given = [value_of(own, "--bin", "--example") or "run", *given[1:2]]
        given += operands(arguments[len(own) :])[:1]
    # Only task runners take several tasks; after another's verb come its own arguments.
    tasks = given[: 2 if verb == "run" and endings else 1 if locks else 4] or [verb]
    kinds = {_kind_of_task([task], arguments) for task in tasks}
    if verb == "run" and endings:
        kinds = {_kind_of_task(tasks, arguments)}
    if "formatter" in kinds:
        scene.blind("formatter", *_places(scene, [scene.project], endings))
    elif "generator" in kinds:
        scene.blind("generator", scene.project)
    elif "script" in kinds:
        scene.blind("script", scene.project)
    else:
        _snapshots(scene)


def _find(scene: Scene) -> None:
    arguments = scene.arguments
    started = value_of(arguments, "-exec", "-execdir", "-ok")
    harmless = not started or started in words.HARMLESS
    if started in ("sed", "sh", "bash"):
        harmless = _WRITES.search(" ".join(arguments)) is None
    if harmless and "-delete" not in arguments:
        return
    options = next((i for i, word in enumerate(arguments) if word[:1] in "-(!"), len(arguments))
    folders = [reach_of(scene.step, word, scene.cwd) for word in arguments[:options] or (".",)]
    name = value_of(arguments, "-name")
    if name and {"-o", "-or", "!", "-not"}.isdisjoint(arguments) and name.count("*") < 4:
        globs = [f"*{name.lstrip('*')}", f"*{name.lstrip('*')}/*"]
        folders = [posixpath.join(folder, glob) for folder in folders for glob in globs]
    scene.blind("script", *folders)


def _download(scene: Scene) -> None:
    arguments, curl = scene.arguments, scene.step.program == "curl"
    letter = "o" if curl else "O"
    flags = [word for word in arguments if re.fullmatch(rf"-[a-zA-Z]*{letter}", word)]
    target = value_of(arguments, *flags, "--output", "--output-document")
    if not target and (
        has_flag(arguments, "O", "--remote-name") if curl else "-qO-" not in arguments
    ):
        urls = [word for word in arguments if "://" in word]
        target = posixpath.basename(urls[0].partition("?")[0]) if urls else ""
    if target and target != "-" and not target.startswith(("/dev/", "$")):
        scene.blind("script", reach_of(scene.step, target, scene.cwd))


def _unpack(scene: Scene) -> None:
    arguments = scene.arguments
    if scene.step.program == "tar":
        extracts = has_flag(
            ("-" + "".join(arguments[:1]).lstrip("-"), *arguments), "x", "--extract"
        )
        extracts = extracts and not has_flag(arguments, "O")
    else:
        extracts = not has_flag(arguments, "lptZ")
    if extracts:
        folder = value_of(arguments, "-C", "--directory", "-d") or "."
        scene.blind("script", reach_of(scene.step, folder, scene.cwd))


def _last_operand(scene: Scene) -> None:
    if given := operands(scene.arguments)[-1:]:
        scene.blind("script", reach_of(scene.step, given[0], scene.cwd))


_SPECIAL = {
    "find": _find,
    **dict.fromkeys(("curl", "wget"), _download),
    **dict.fromkeys(("tar", "unzip"), _unpack),
    **dict.fromkeys(("rsync", "scp", "install", "truncate", "dos2unix", "sponge"), _last_operand),
}
