"""Files written by `>`, `>>` and `tee`."""

import re

from sayso.facts.files.lines import Lines
from sayso.facts.files.operands import has_flag, is_unknown, operands
from sayso.facts.files.scene import Scene
from sayso.model.shell import Output, Step

_TYPISTS = frozenset({"cat", "echo", "printf", "tee"})
_ESCAPES = {"n": "\n", "t": "\t", "\\": "\\", '"': '"'}


def write_outputs(scene: Scene) -> None:
    step = scene.step
    outputs = list(step.outputs)
    if step.program == "tee":
        append = has_flag(scene.arguments, "a", "--append")
        outputs += [Output(word, append) for word in operands(scene.arguments)]
    if not outputs:
        return
    text, exact = _printed(scene, scene.index)
    for output in outputs:
        if is_unknown(step, output.path):
            if text:  # otherwise it is a log in a temporary folder, nearly always
                scene.blind_to([output.path])
        elif not output.path.startswith("/dev/"):
            _write(scene, output, text, exact=exact and scene.sure)


def _write(scene: Scene, output: Output, text: str, *, exact: bool) -> None:
    store, path = scene.store, scene.path(output.path)
    error = ""
    if scene.step.result != "succeeded" and output.path in scene.call.output:
        name = re.escape(output.path)
        causes = "no such file or directory|permission denied|read-only file system|is a directory"
        causes += "|operation not permitted"
        speaker = r"(?im)^[\w/()]{0,40}(?:sh|tee|eval\)):.{0,20}"
        shape = rf"{speaker}(?:{name}: (?:{causes})|(?:{causes}): {name}$)"
        error = match[0] if (match := re.search(shape, scene.call.output)) else ""
    if error:
        store.fail(path, scene.refusal(error), "written", Lines(text))
    elif not exact:
        store.blur(path, scene.cause, Lines(text), "written")
    elif output.append:
        store.append(path, scene.cause, text)
    else:
        store.write(path, scene.cause, text)


def piped_text(scene: Scene) -> str | None:
    """The step's standard input, where the command line spells it out."""
    if scene.step.stdin is not None or not scene.step.piped_from or scene.index == 0:
        return scene.step.stdin
    text, exact = _printed(scene, scene.index - 1)
    return text if exact else None


def _printed(scene: Scene, index: int) -> tuple[str, bool]:
    """What a step prints, and whether that is exactly so."""
    step = scene.call.steps[index]
    program, arguments = step.program, step.argv[1:]
    if program in (":", "true"):
        return "", True
    if program not in _TYPISTS:
        return "", False
    if program in ("echo", "printf"):
        text = _echo(step) if program == "echo" else _printf(arguments)
        return (" ".join(arguments), False) if text is None else (text, not step.dynamic)
    if program == "cat" and arguments not in ((), ("-",)):
        parts = [scene.store.get(scene.path(word)).current for word in arguments]
        return "".join(part or "" for part in parts), None not in parts
    if step.stdin is not None:
        return step.stdin, not step.dynamic
    return _printed(scene, index - 1) if step.piped_from and 0 < index < 200 else ("", False)


def _echo(step: Step) -> str | None:
    words = list(step.argv[1:])
    flags = words.pop(0) if words and words[0] in ("-n", "-e", "-ne", "-en") else ""
    text = " ".join(words) + "\n" * ("n" not in flags)
    if "e" in flags:
        return _unescape(text)
    # Shells differ on backslashes, and a bare star may have been expanded.
    bare_star = "*" in text and "'" not in step.text and '"' not in step.text
    return None if "\\" in text or bare_star else text


def _printf(arguments: tuple[str, ...]) -> str | None:
    words = list(arguments[1:] if arguments[:1] == ("--",) else arguments)
    form = _unescape(words.pop(0)) if words else None
    if form is None:
        return None
    parts = re.split(r"(%.?)", form)
    slots = parts[1::2].count("%s")
    if not set(parts[1::2]) <= {"%s", "%%"} or len(form) * len(words) > 1_000_000:
        return None
    rounds = -(-len(words) // slots) if slots and words else 1
    values = iter(words)
    return "".join(
        next(values, "") if part == "%s" else part.replace("%%", "%") for part in parts * rounds
    )


def _unescape(text: str) -> str | None:
    if not set(re.findall(r"\\(.)", text)) <= set(_ESCAPES):
        return None
    return re.sub(r"\\(.)", lambda match: _ESCAPES[match[1]], text)
