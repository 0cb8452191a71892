import random
import shlex
import shutil
import subprocess
import time

import pytest

from sayso.parsing.shell import parse


def line(rng, names, depth=0):
    def command():
        if depth < 2 and rng.random() < 0.25:
            shape = rng.choice(["( {} )", "{{ {}; }}", "if {}; then {}; else {}; fi"])
            return shape.format(*(line(rng, names, depth + 1) for _ in range(shape.count("{}"))))
        names.append(f"s{len(names)}")
        return f"run {names[-1]} {rng.choice('001')}" + rng.choice(["", "", " 2>&1"])

    text = command()
    for _ in range(rng.randrange(4)):
        text += rng.choice([" && ", " && ", " || ", "; ", "\n", " | "]) + command()
    return text


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_results_agree_with_bash():
    rng = random.Random(1)
    options = ["", "", "set -e; ", "set -o pipefail; "]
    lines = [rng.choice(options) + line(rng, []) for _ in range(200)]
    program = 'exec 3>&1; run() { echo "$1=$2" >&3; return $2; }\n' + "\n".join(
        f'( {text} )\necho "end=$?"' for text in lines
    )
    trace = iter(subprocess.check_output(["bash"], input=program, text=True).split())
    for text in lines:
        statuses = {}
        while "end" not in statuses:
            statuses.update([next(trace).split("=")])
        script = parse(text, "/p", int(statuses["end"]))
        steps = [step for step in script.steps if step.program == "run"]
        assert script.understood, text
        assert len(steps) == text.count("run "), text
        for step in steps:
            allowed = {"succeeded": ["0"], "failed": ["1"], "ran": ["0", "1"], "not-run": [None]}
            assert statuses.get(step.argv[1]) in allowed.get(step.result, ["0", "1", None]), text


def test_quoted_words_come_back():
    rng = random.Random(2)
    for _ in range(300):
        words = ["".join(rng.choices("ab é'\"$\\\n|<#(){},", k=rng.randrange(8))) for _ in "abc"]
        (step,) = parse(shlex.join(["tool", *words])).steps
        assert step.argv == ("tool", *words)


def test_any_text_gives_steps_that_quote_it():
    rng = random.Random(3)
    marks = "a b=1 $b ${ $( ( ) { } ' \" ` \\ | && ; & > < <<E E ! # [ ] [[ é"
    keywords = "if then fi for in do done case esac bash -c cd exit f()"
    pieces = [*marks.split(), *keywords.split(), "\n", "\0"]
    for _ in range(2000):
        text = rng.choice(["", " "]).join(rng.choices(pieces, k=rng.randrange(14)))
        for step in parse(text, "/p", rng.choice([0, 1, None])).steps:
            assert step.argv
            assert step.text in text, text


@pytest.mark.parametrize(
    "command",
    [
        "( " * 1000 + "a" + " )" * 1000,
        'a "$(' * 1000 + "a" + ')"' * 1000,
        "if a; then " * 1000 + "b" + "; fi" * 1000,
        "a && " * 3000 + "b",
        "a | " * 1000 + "b",
        "a <<E\nb\nE\n" * 2000,
        "a=x; " + "a=$a$a; " * 1000,
        "for a in 1 2 3 4 5 6; do " * 20 + "b" + "; done" * 20,
        "f() { f; f; }; f",
        "[ " + "! " * 1000 + "a ]",
    ],
    ids=lambda command: command[:12],
)
def test_huge_lines_are_quick(command):
    started = time.process_time()
    parse(command, "/p", 1)
    assert time.process_time() - started < 2
