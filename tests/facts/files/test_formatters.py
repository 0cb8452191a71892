"""What is still known of a file after a formatter, and how a deletion is quoted."""

import pytest

import sayso
from tests.builder import Session

CODE = "from os import (\n    getcwd,\n)\n\n\ndef old_helper(a = 'x'):\n    pass\n"


def finding(tmp_path, session, claim):
    return sayso.check(session.say(claim).save(tmp_path)).sessions[0].messages[-1].findings[0]


def after(command):
    return Session().prompt("Go").edit("a.py", "pass", "return", before=CODE).run(command)


@pytest.mark.parametrize(
    ("command", "name", "alarm"),
    [
        ("ruff format .", "old_helper", True),
        ("make format", "getcwd", False),
        ("ruff check --fix .", "old_helper", False),
    ],
)
def test_a_formatter_removes_no_definition(tmp_path, command, name, alarm):
    found = finding(tmp_path, after(command), f"Removed `{name}` from a.py.")
    assert found.reason.endswith("is still in a.py") is alarm


def test_an_edit_of_the_new_layout_counts(tmp_path):
    session = after("black .").edit("a.py", 'def old_helper(a="x"):\n    return\n', "")
    assert finding(tmp_path, session, "Removed `old_helper` from a.py.").verdict == "backed"


def test_a_deletion_is_quoted_as_the_patch_named_it(tmp_path):
    log = Session().prompt("Go").write("src/a.py", "").say("Deleted src/a.py.")
    log = log.save(tmp_path, "codex")
    text = log.read_text().replace("Add File: /work/shop/", "Delete File: ")
    log.write_text(text.replace('"type": "add"', '"type": "delete"'))
    (found,) = sayso.check(log).sessions[0].messages[-1].findings
    assert (found.verdict, found.evidence[0].quote) == ("backed", "src/a.py")
