"""Scripts in Python, JavaScript and the like: which files can they write?

Their text is searched, never run. A path counts only where a literal leads straight to the write.
"""

import re

from sayso.facts.files.lines import Lines
from sayso.facts.files.operands import operands
from sayso.facts.files.programs import run_named
from sayso.facts.files.redirects import piped_text
from sayso.facts.files.scene import Scene
from sayso.model.lazy import regex
from sayso.model.shell import Step

_INTERPRETER = regex(r"(?:python|pypy)[\d.]*+|py|node|tsx|ts-node|ruby|php|perl|Rscript")

_LITERAL = r"""r?(?:'[^'\n]{1,300}+'|"[^"\n]{1,300}+")"""
_VALUE = rf"(?:{_LITERAL}|[\w$]++)"
_PATH = rf"(?:(?:pathlib\.)?Path\({_VALUE}\)|{_VALUE})"
_MODE = r"""['"](?:[wax][bt+]{0,2}|r[bt]?\+|>>?)['"]"""
_ARGUMENT = r"(?:[^(),\n]|\([^()\n]{0,200}+\)){1,300}+"
_WRITE = regex(
    rf"\.(?P<method>write_text|write_bytes|unlink|touch)\(|\.open\((?P<opened>{_MODE})"
    rf"|open\(\s*+(?P<open>{_ARGUMENT}),\s*+(?:encoding=[^,)]{{1,20}}+,\s*+)?(?:mode ?= ?)?{_MODE}"
    r"|(?:(?:write|append)File(?:Sync)?|createWriteStream|(?:File|IO|Bun)\.write|writeTextFile\w*"
    r"|file_put_contents|\.(?:to_csv|to_parquet|savefig|save)|os\.remove|unlinkSync|rmSync|rmtree)"
    rf"\(\s*+(?P<first>{_ARGUMENT})"
    r"|shutil\.(?:copy|move)|os\.(?:rename|replace)|\.rename(?:Sync)?\(|copyFile|cpSync|FileUtils"
    r"|inplace ?= ?True|\.extractall\(|urlretrieve"
)
# Cheap to look for, and part of everything that `_WRITE` finds.
_HINTS = ("rite", "open", "unlink", "touch", "File", "file_put", ".to_", ".save", "os.re", "rm")
_MORE_HINTS = ("shutil", "rename", "cpSync", "inplace", "extractall", "urlretrieve")
_RECEIVER = regex(rf"(?<![\w.$]){_PATH}\Z")
_STARTS_PROGRAMS = regex(r"subprocess\.|os\.system|child_process|\bexec\(open|runpy\.")
_WRITING_PROGRAMS = regex(
    r"""['" ](?:sed|mv|cp|rm|patch|apply_patch|apply|checkout|restore|--write|--fix|format)['" ]"""
)
_REPLACES = regex(r"\.(?:replace(?:All)?|g?subn?!?|splice|pop|index|find|remove)\(|\bdel(?:ete)? ")
_MOST_WRITES = 200


def is_interpreter(step: Step) -> bool:
    if step.program in ("bun", "deno"):  # also package managers and task runners
        given = [word for word in operands(step.argv[1:]) if word != "run"]
        script = re.search(r"\.[cm]?[jt]sx?$", "".join(given[:1]))
        return bool(script) or step.argv[1:2] in (("-e",), ("--eval",), ("eval",))
    return _INTERPRETER.fullmatch(step.program) is not None


def run_interpreter(scene: Scene) -> None:
    arguments = scene.arguments
    code: str | None = None
    for index, word in enumerate(arguments[:-1]):
        if re.fullmatch(r"-[A-Za-z]{0,3}[ce]|-[pE]|--eval|--print|eval", word) or (
            word == "-r" and scene.step.program == "php"
        ):
            code = arguments[index + 1]
            break
    files = operands(arguments, ("--import", "--require", "-r", "--loader", "-W", "-X", "-I"))
    files = files[1:] if files[:1] == ["run"] else files
    if code is None and ("-" in arguments or not files):
        code = piped_text(scene)
    elif code is None:
        code = scene.store.get(scene.path(files[0])).current
    if code is not None:
        _run_code(scene, code)
    elif files and not {"--test", "--check", "-c", "-l"}.intersection(arguments):
        run_named(scene, files[0], arguments[arguments.index(files[0]) + 1 :])


def _run_code(scene: Scene, code: str) -> None:
    written, unknown = written_paths(code)
    changed = Lines(code, code if _REPLACES.search(code) else "")
    for word, deleted in written.items():
        path = scene.path(word)
        if deleted:
            scene.store.blur(path, scene.cause, Lines(), "deleted", exists=None)
        elif scene.step.result == "failed" and _stopped_before_writing(scene, code):
            error = scene.call.output.strip().rpartition("\n")[2]
            scene.store.fail(path, scene.refusal(error), "modified", changed)
        else:
            scene.store.blur(
                path, scene.cause, changed, "modified" if changed.removed else "written"
            )
    if unknown:
        scene.blind("script", scene.project)
        _note_named(scene, code, changed, written)


def _note_named(scene: Scene, code: str, changed: Lines, written: dict[str, bool]) -> None:
    """Files handed to a helper that the script defines, as in `edit("a.py", old, new)`."""
    helpers = "|".join(re.findall(r"(?m)^(?:def|function) (\w++)", code)[:20])
    if helpers and changed.removed:
        calls = rf"""(?m)^(?:{helpers})\(\s*+['"]([\w./@\[\]-]{{1,300}}+)['"],"""
        for word in dict.fromkeys(re.findall(calls, code)):
            if word not in written and re.search(r"\w\.[a-z]{1,6}$", word) and "chdir" not in code:
                scene.store.blur(scene.path(word), scene.cause, changed)


def _stopped_before_writing(scene: Scene, code: str) -> bool:
    """Whether Python's traceback lies above the script's first write."""
    output = scene.call.output
    lines = re.findall(r'File "<(?:stdin|string)>", line (\d{1,6})', output)
    first = _WRITE.search(code)
    if not lines or first is None or re.search(r"(?m)^\s*+(?:for|while) ", code):
        return bool(lines) and "\nSyntaxError" in output
    return "\nSyntaxError" in output or int(lines[0]) <= code.count("\n", 0, first.start())


def written_paths(code: str) -> tuple[dict[str, bool], bool]:
    """The literal paths written, each with whether it is deleted; and whether there are others."""
    unknown = bool(_STARTS_PROGRAMS.search(code) and _WRITING_PROGRAMS.search(code))
    if not any(hint in code for hint in _HINTS + _MORE_HINTS):
        return {}, unknown
    paths: dict[str, bool] = {}
    for count, match in enumerate(_WRITE.finditer(code)):
        if count == _MOST_WRITES:
            return paths, True
        expression = match["open"] or match["first"] or ""
        if match["method"] or match["opened"]:
            receiver = _RECEIVER.search(code[max(match.start() - 320, 0) : match.start()])
            expression = receiver[0] if receiver else ""
        path = "" if "chdir(" in code else _literal(expression.strip(), code[: match.start()])
        if path:
            verb = match[0].partition("(")[0]
            paths[path] = any(word in verb for word in ("unlink", "remove", "rm"))
        else:
            unknown = True
    return paths, unknown


def _literal(expression: str, above: str, hops: int = 4) -> str:
    """The path that an expression stands for, following plain assignments."""
    if not re.fullmatch(_PATH, expression) or not hops:
        parts = re.fullmatch(rf"({_PATH}) ?/ ?({_LITERAL})", expression) if hops else None
        folder = _literal(parts[1], above, hops - 1) if parts else ""
        return f"{folder}/{parts[2][1:-1]}" if parts and folder else ""
    if expression.endswith(")"):
        expression = expression.partition("(")[2][:-1]
    if expression.endswith(("'", '"')):
        path = expression.removeprefix("r")[1:-1]
        return "" if "$" in path or "#{" in path or "*" in path else path
    name = re.escape(expression)
    bindings = (
        rf"(?:^|;)[ \t]*+(?:const |let |var )?{name} *+=(?!=) *+([^\n;]{{0,400}}+)"
        rf"|\b(?:for|def|function|lambda)\b[^\n:;]{{0,80}}?(?<![\w$]){name}\b(?![.'\"])"
    )
    last = None
    for last in re.finditer(bindings, above, re.MULTILINE):  # noqa: B007
        pass
    if last is None or last[1] is None:
        return ""
    value = re.sub(r", ?\w++ ?=.*", "", last[1]).strip()
    return _literal(value, above[: last.start()], hops - 1)
