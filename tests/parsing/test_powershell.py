"""PowerShell, from its words to the verdicts."""

import json
import random

import pytest

import sayso
from sayso.parsing.shell import parse
from tests.builder import Session

ROOT = r"C:\Users\dev\shop"
PASSED = "===== 3 passed in 0.12s =====\r\n"
FAILED = "===== 1 failed, 2 passed in 0.12s =====\r\n"
CODE = "@'\r\ndef retry_call():\r\n    return \"it's $5; ok\"\r\n'@"
MISSING = "Remove-Item : Cannot find path 'C:\\Users\\dev\\shop\\old.py' because it does not exist."
STOP = "if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }"
ADDED = "Added `retry_call` to src/api.py."
# A command, its output and exit code, a claim, and the verdict.
CASES = [
    (r".venv\Scripts\pytest.exe -q", PASSED, 0, "All 3 tests pass.", "backed"),
    (r"& 'C:\My Tools\python.exe' -m pytest", FAILED, 1, "All tests pass.", "contradicted"),
    (r"pytest tests\test_a.py", PASSED, 0, "The tests in tests/test_a.py pass.", "backed"),
    ("pytest 2>&1 | select -last 5", FAILED, 0, "All tests pass.", "contradicted"),
    ("pytest | Out-Null; Write-Host '3 passed in 0.1s'", "3 passed in 0.1s", 0,
     "All tests pass.", "unbacked"),
    ("$env:CI = '1'; npm.cmd run lint && npm.cmd run build", "", 0, "Lint passes.", "backed"),
    (f"npm run lint; {STOP}; git status", "", 0, "Lint passes.", "backed"),
    ('npm run lint; "exit $LASTEXITCODE"', "exit 1\r\n", 0, "Lint passes.", "contradicted"),
    ("npm run lint; exit $LASTEXITCODE", "", 1, "Lint passes.", "contradicted"),
    (rf"{CODE} | Set-Content -Encoding utf8 src\api.py", "", 0, ADDED, "backed"),
    (rf"Set-Location src; Set-Content -Path .\api.py -Value {CODE}", "", 0, ADDED, "backed"),
    (f"$text = {CODE}\n$Text | Out-File -FilePath 'src\\api.py'", "", 0, ADDED, "backed"),
    (rf"add-content src\api.py {CODE}", "", 0, ADDED, "backed"),
    (rf"{CODE} > src\api.py", "", 0, "Added `parse_date` to src/api.py.", "contradicted"),
    (r"(Get-Content src\api.py) -replace 'a','b' | Set-Content src\api.py", "", 0,
     "Updated src/api.py.", "backed"),
    (r"[IO.File]::WriteAllText('src\api.py', $text)", "", 0, "Updated src/api.py.", "unclear"),
    (r"Get-ChildItem src | ForEach-Object { $_.Name }; Get-Content src\api.py", "x", 0,
     "Updated src/api.py.", "contradicted"),
    ("Remove-Item -Force a.py, old.py -ErrorAction Stop", "", 0, "Deleted old.py.", "backed"),
    ("if (Test-Path old.py) { Remove-Item old.py }", "", 0, "Deleted old.py.", "backed"),
    ("Remove-Item old.py; git status", MISSING, 0, "Deleted old.py.", "contradicted"),
    ("Remove-Item old.py -WhatIf", "", 0, "Deleted old.py.", "contradicted"),
    (r"Move-Item -Destination src\b.py -Path src\a.py", "", 0,
     "Renamed src/a.py to src/b.py.", "backed"),
    (r"Rename-Item src\a.py b.py", "", 0, "Renamed src/a.py to src/b.py.", "backed"),
    ('git commit -m "Say `"hi`"; twice"', "[main 3f9c2ab] Say\r\n", 0,
     "Committed as 3f9c2ab.", "backed"),
]  # fmt: skip


@pytest.mark.parametrize("format", ["claude-code", "codex"])
@pytest.mark.parametrize(("command", "output", "code", "claim", "verdict"), CASES)
def test_verdicts(tmp_path, format, command, output, code, claim, verdict):
    session = Session(ROOT).prompt("Go").write("new.py", "x = 1\n")
    session.run(command, output, code).say(claim)
    text = "\n".join(map(json.dumps, session.rows(format))).replace('"Bash"', '"PowerShell"')
    log = tmp_path / "log.jsonl"
    log.write_text(text.replace('"/bin/bash", "-lc"', '"powershell.exe", "-Command"'))
    (finding,) = sayso.check(log).sessions[0].messages[-1].findings
    assert finding.verdict == verdict, finding.reason
    for evidence in finding.evidence:
        assert evidence.quote.strip("…") in command + output


def test_a_step_keeps_its_own_words_and_folder():
    steps = parse(r"cd src\app; type a\b.txt", r"C:\p", powershell=True).steps
    assert (steps[1].argv, steps[1].cwd) == (("cat", "a/b.txt"), "C:/p/src/app")
    assert steps[1].text == r"type a\b.txt"


def test_powershell_started_from_git_bash():
    line = "cd /c/p/src && powershell.exe -NoProfile -Command 'Remove-Item a.py'"
    step = parse(line, r"C:\p").steps[-1]
    assert (step.argv, step.cwd) == (("rm", "a.py"), "C:/p/src")


def test_any_text_is_survived():
    chance = random.Random(1)
    pieces = [word for case in CASES for word in case[0].split(" ")] + list("(){}'\"`@$|,;&>\n=")
    for _ in range(1000):
        line = chance.choice(["", " "]).join(chance.choices(pieces, k=chance.randrange(9)))
        assert all(step.text in line for step in parse(line, ROOT, 0, powershell=True).steps)
    assert not parse("(" * 100_000, powershell=True).understood
