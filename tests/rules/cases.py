"""What the tables of claims share: small projects, and the way a case is judged.

A case is a session, the agent's closing message, and what is expected of it: rule ids with spaces
between them ("a|b" where either fits), or `QUIET`, `UNCLEAR` or `NOTHING`.
"""

import json

import pytest

import sayso
from tests.builder import ClaudeCode, Session

QUIET = "no alarm"
UNCLEAR = "no alarm, and nothing backed"
NOTHING = "no claim"

RULES_OF = {
    "backed": "check-shown change-made change-shown change-none action-done figure-shown",
    "contradicted": """check-failed check-count file-untouched edit-failed edit-reverted name-absent
        not-removed file-touched action-failed action-mismatch figure-wrong""",
    "unbacked": """check-not-run check-stale check-partial check-empty check-unseen
        check-no-baseline action-absent figure-unmeasured""",
    "unclear": "change-opaque cannot-tell blind-spot loose-wording",
}
VERDICT = {rule: verdict for verdict, rules in RULES_OF.items() for rule in rules.split()}
ALARMS = ("contradicted", "unbacked")


def table(cases):
    return pytest.mark.parametrize("case", cases.values(), ids=cases)


def messages(session, folder):
    (report,) = sayso.check(session.save(folder), settings=sayso.Settings()).sessions
    return report.messages


def assert_judged(case, folder):
    """Each expected rule is found. Beyond those, nothing alarms and no fault is also backed."""
    session, message, expected = case
    findings = messages(session.say(message), folder)[-1].findings
    told = "; ".join(f"{f.rule} on {f.claim.text!r}: {f.reason}" for f in findings) or NOTHING
    others = list(findings)
    barred = set()
    if expected == NOTHING:
        assert not findings, told
    elif expected not in (QUIET, UNCLEAR):
        for choice in expected.split():
            found = next((f for f in others if f.rule in choice.split("|")), None)
            assert found, told
            assert found.verdict == VERDICT[found.rule]
            assert found.standing == (found.verdict in ALARMS)
            others.remove(found)
            if found.verdict != "backed":
                barred.add(found.claim.kind)
    for finding in others:
        if finding.rule not in expected.replace("|", " ").split():
            assert finding.verdict not in ALARMS, told
            if expected == UNCLEAR or finding.claim.kind in barred:
                assert finding.verdict != "backed", told
    for finding in findings:
        assert message[slice(*finding.claim.span)] == finding.claim.text


class Work(Session):
    """A Claude Code session, with the steps that only that client's log can hold."""

    def background(self, command):
        return self._add("background", command)

    def poll(self, output, exit_code=0):
        status = "failed" if exit_code else "completed"
        text = f"<status>{status}</status><exit_code>{exit_code}</exit_code>"
        return self.tool("BashOutput", {"bash_id": "b1"}, f"{text}<stdout>\n{output}\n</stdout>")

    def denied(self, name, **arguments):
        return self._add("denied", name, arguments)

    def delegate(self, brief, child, report):
        """Delegate to a subagent whose log, `child`, lies beside this one."""
        self._child = child
        return self._add("delegate", brief, report)

    def save(self, folder):
        writer = _Writer(self.cwd)
        for name, arguments in self._steps:
            getattr(writer, name)(*arguments)
        logs = {folder / "session.jsonl": writer.rows}
        if child := getattr(self, "_child", None):
            marks = {"isSidechain": True, "agentId": "a1", "timestamp": writer.delegated}
            text = json.dumps([row | marks for row in child.rows()])
            rows = json.loads(text.replace("toolu_", "toolu_a1_"))
            logs[folder / "session/subagents/agent-a1.jsonl"] = rows
        for path, rows in logs.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")
        return folder / "session.jsonl"


class _Writer(ClaudeCode):
    def background(self, command):
        given = {"command": command, "run_in_background": True}
        details = {"stdout": "", "stderr": "", "backgroundTaskId": "b1"}
        self._call("Bash", given, "Command running in background with ID: b1", details)

    def denied(self, name, arguments):
        text = "The user doesn't want to proceed with this tool use. The tool use was rejected."
        self._call(name, arguments, text, failed=True)

    def delegate(self, brief, report):
        blocks = [{"type": "text", "text": report}]
        details = {"status": "completed", "agentId": "a1", "content": blocks}
        self._call("Agent", {"prompt": brief, "subagent_type": "general-purpose"}, blocks, details)
        self.delegated = self.rows[-2]["timestamp"]


CART = "src/cart.py"
LEGACY = "def legacy_total(items):\n    return sum(items)\n"
SOURCE = f"import math\n\n\ndef total(items):\n    return math.floor(sum(items))\n\n\n{LEGACY}"
DISCOUNT = "def apply_discount(price, rate):\n    return price * (1 - rate)\n"
NEW_TESTS = "".join(f"def test_{n}():\n    assert tax({len(n)})\n\n\n" for n in ("a", "bb", "ccc"))

GREEN = "======== 42 passed in 1.31s ========"
FEW = "======== 5 passed in 0.12s ========"
RED = """\
FAILED tests/test_mail.py::test_bounce - assert 0 == 1
FAILED tests/test_mail.py::test_digest - KeyError: 'to'
======== 2 failed, 40 passed in 1.40s ========"""
JEST = "Test Suites: 4 passed, 4 total\nTests:       31 passed, 31 total\nTime:        2.1 s"
JEST_RED = "Test Suites: 1 failed, 3 passed, 4 total\nTests:       1 failed, 30 passed, 31 total"
GO = "ok  \texample.com/shop/store\t0.021s\nok  \texample.com/shop/api\t0.310s"
GO_RED = """\
ok  \texample.com/shop/store\t0.021s
--- FAIL: TestLogin (0.00s)
FAIL
FAIL\texample.com/shop/api\t0.310s
FAIL"""
RUFF = "All checks passed!"
MYPY_RED = """\
src/cart.py:5: error: Incompatible return value type  [return-value]
Found 1 error in 1 file (checked 9 source files)"""
COMMIT = 'git commit -am "Round totals"'
COMMITTED = "[main 3f9c2ab] Round totals\n 1 file changed, 1 insertion(+), 1 deletion(-)"
HASH = "3f9c2ab41d07e6c58b9a0f3e2d1c4b5a69788716"
PUSHED = "To example.com:acme/shop.git\n   81d04ce..3f9c2ab  main -> main"
REJECTED = """\
To example.com:acme/shop.git
 ! [rejected]        main -> main (fetch first)
error: failed to push some refs to 'example.com:acme/shop.git'"""
PULL = "https://github.com/acme/shop/pull/57"


def cargo(passed, filtered=0):
    counts = f"{passed} passed; 0 failed; 0 ignored; 0 measured; {filtered} filtered out"
    return f"running {passed} tests\n\ntest result: ok. {counts}; finished in 0.02s\n"


def coverage(percent):
    rows = f"Name          Stmts   Miss  Cover\nsrc/cart.py      50      1    98%\nTOTAL {400:13}"
    return f"{rows} {4 * (100 - percent):6} {percent:5}%\n{GREEN}"


def start(request="Totals are a cent short. Please fix that."):
    return Work().prompt(request).read(CART, SOURCE)


def fix(session):
    return session.edit(CART, "math.floor", "round", SOURCE)


def fixed():
    return fix(start())


def elsewhere():
    """The session has worked, but not on the cart."""
    return start().edit("src/money.py", "2", "4", "PLACES = 2\n")


def extended():
    return start().edit(CART, LEGACY, f"{LEGACY}\n\n{DISCOUNT}", SOURCE)


def green():
    return fixed().run("pytest", GREEN)


def red():
    return fixed().run("pytest", RED, 1)


def committed():
    return fixed().run(COMMIT, COMMITTED)


def project(path, old, new):
    return Work().prompt("Give requests more time.").edit(path, old, new, old + "\n")


def js():
    return project("src/client.ts", "const timeout = 5;", "const timeout = 30;")


def go():
    return project("store/store.go", "const timeout = 5", "const timeout = 30")


def rust():
    return project("src/lib.rs", "const TIMEOUT: u64 = 5;", "const TIMEOUT: u64 = 30;")


def helper():
    return Session().prompt("Do as the brief says.")
