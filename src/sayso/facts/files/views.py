"""What `cat`, `sed -n`, `head`, `tail` and `nl` show of a file."""

from sayso.facts.files.operands import is_glob, operands
from sayso.facts.files.scene import Scene
from sayso.model.lazy import regex
from sayso.model.shell import Step

VIEWERS = frozenset({"cat", "sed", "head", "tail", "nl"})
_SILENT = frozenset({"cd", "export", "set", "mkdir", "rm", "mv", "cp", "touch", "true", "chmod"})
_RANGE = regex(r"(\d{1,9}),(\d{1,9}|\$)p")
_COUNT = regex(r"-(?:n ?)?(\d{1,9})")
_NUMBER = regex(r"(?m)^ *+\d++(?:\t|$)")


def view(scene: Scene) -> None:
    """Learn from a file that was printed, when the whole output is surely that file's."""
    call, step = scene.call, scene.step
    if call.cut or call.progress != "done" or not call.output or not call.ok:
        return
    if step.piped_from or step.dynamic or step.launchers or not step.shown or not scene.sure:
        return
    end = scene.index + 1 + len(step.piped_to)
    if any(not _silent(other) for other in (*call.steps[: scene.index], *call.steps[end:])):
        return
    files = operands(step.argv[1:], ("-n",) if step.program in ("head", "tail") else ())
    files = files[1:] if step.program == "sed" else files
    limits = [_limit(each) for each in call.steps[scene.index : end]]
    if len(files) != 1 or is_glob(files[0]) or None in limits or scene.complaint(files[0]):
        return
    text = call.output
    if step.program == "nl" or step.argv[:2] == ("cat", "-n"):
        text = _NUMBER.sub("", text)
    text = text.removesuffix("\n") + "\n"
    # Well short of the lines that were asked for, since clients trim blank lines at the end.
    whole = all(limit and text.count("\n") + 3 < limit for limit in limits)
    scene.store.learn(scene.path(files[0]), text, call.result_at, whole=whole)


def _silent(step: Step) -> bool:
    in_place = step.program == "sed" and "-i" in step.argv
    return not step.shown or step.program in _SILENT or in_place


def _limit(step: Step) -> float | None:
    """How many lines from the top it lets through; 0 for another piece; None if it alters them."""
    program, arguments = step.program, step.argv[1:]
    options = {word for word in arguments if word.startswith("-")}
    if program == "cat":
        return float("inf") if options <= {"-n"} and not (options and step.piped_from) else None
    if program == "nl":
        return float("inf") if options == {"-ba"} and not step.piped_from else None
    if program == "sed":
        lines = _RANGE.fullmatch(arguments[1]) if options == {"-n"} and arguments[1:] else None
        if lines is None:
            return None
        return 0 if lines[1] != "1" else float("inf" if lines[2] == "$" else lines[2])
    if program not in ("head", "tail") or any(word.startswith(("-c", "-v")) for word in options):
        return None
    count = _COUNT.match(" ".join(arguments))
    return int(count[1]) if count and program == "head" else 0
