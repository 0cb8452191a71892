import re

import pytest
from msgspec.structs import replace
from rich.cells import cell_len

from sayso.model.facts import Evidence
from sayso.model.report import Undisclosed
from sayso.reports.terminal import Screen, render
from tests.reports.samples import finding, message, report


def shown(*messages, screen=None, everything=False, **fields):
    return render(report(*messages, **fields), screen or Screen(), everything=everything)


def underlined(output):
    """The words that stand over carets, going by the cells that a terminal would fill."""
    lines, pieces = output.split("\n"), []
    for number, line in enumerate(lines):
        if carets := re.fullmatch(r"  [│|] +?(\^+)", line):
            above = lines[number - 1]
            cells = range(*carets.span(1))
            pieces.append("".join(c for i, c in enumerate(above) if cell_len(above[:i]) in cells))
    return " ".join(pieces)


def test_an_alarm_has_its_claim_evidence_and_help():
    text = "Done.\nIt works. All tests pass. Enjoy.\nBye."
    assert shown(message(text, finding(text, "All tests pass", help="run them"))).startswith(
        "Codex\n"
        "log\n"
        "\n"
        "contradicted[a-rule]: a reason\n"
        "  │ It works. All tests pass. Enjoy.\n"
        "  │           ^^^^^^^^^^^^^^\n"
        "  │ line 8   $ pytest -q\n"
        "  │ line 10  1 failed, 2 passed\n"
        "  = help: run them\n"
        "  = confidence: 0.5\n"
        "\n"
        "Where the work stands\n"
    )


@pytest.mark.parametrize("width", [40, 80])
@pytest.mark.parametrize(
    ("before", "claim", "after"),
    [
        ("完成了。✅ ", "所有 42 个测试通过", "。"),
        ("word " * 60, "all tests pass", " word" * 60),
        ("宽" * 90, "all tests pass", "宽" * 90),
        ("\tIndented:\t", "all tests pass", ""),
        ("So ", "every test passes " * 5 + "now", "."),
        ("So ", "all tests\n   pass", "."),
    ],
)
def test_the_underline_is_under_the_claim(before, claim, after, width):
    text = before + claim + after
    output = shown(message(text, finding(text, claim)), screen=Screen(width=width))
    assert underlined(output) == " ".join(claim.split())
    assert max(map(cell_len, output.split("\n"))) <= width


def test_a_narrow_encoding_gets_stand_ins_that_keep_the_underline_in_place():
    text = "完成 … all tests pass"
    output = shown(message(text, finding(text, "all tests pass")), screen=Screen(encoding="ascii"))
    assert output.isascii()
    assert "  | ?? ... all tests pass" in output
    assert underlined(output) == "all tests pass"


def test_escapes_and_markup_stay_text():
    text = "\x1b]0;x\x07[red]\u202e :smile: tests pass"
    alarm = finding(text, "tests pass", reason=text, help=text, evidence=(Evidence(text, text, 1),))
    output = shown(message(text, alarm), title=text, project=text, warnings=(text,))
    assert not re.search("[\x1b\x07\u202e]", output)
    assert r"\x1b]0;x\x07[red]\u202e :smile: tests pass" in output
    assert underlined(output) == "tests pass"


def test_colour_adds_nothing_but_colour():
    one = message("tests pass", finding("tests pass", "tests pass"))
    coloured = shown(one, screen=Screen(colour=True))
    assert coloured != shown(one) == re.sub(r"\x1b\[[\d;]*m", "", coloured)


def test_what_needs_no_action_is_folded_after_what_does():
    text = "Edited a.py. Lint is clean. Tidied up. It builds. Tests pass."
    one = message(
        text,
        finding(text, "Edited a.py", "backed", "change"),
        finding(
            text, "Lint is clean", "backed", evidence=(Evidence("== no  issues ==", "log", 4),)
        ),
        finding(text, "Tidied up", "unclear"),
        finding(text, "It builds", "unbacked", standing=False),
        finding(text, "Tests pass"),
        undisclosed=(Undisclosed(rule="skip", reason="skipped a test"),),
    )
    output = shown(one, warnings=("line 3: not JSON",))
    assert underlined(output) == "Tests pass"
    assert (
        "undisclosed[skip]: skipped a test\n"
        "\n"
        "backed   Lint is clean  no issues  line 4\n"
        "         1 edit found, behaviour not judged (--all lists it)\n"
        "unclear  1 claim that the record cannot settle (--all lists it)\n"
        "past     1 alarm settled later or raised mid-turn (--all lists it)\n"
        "\n"
        "warning: line 3: not JSON\n"
    ) in output
    assert output.endswith("Found 1 alarm in 5 claims.\n")

    unfolded = shown(one, everything=True)
    assert underlined(unfolded) == "Tests pass Edited a.py Lint is clean Tidied up It builds"
    assert "does not stand: later evidence settled it" in unfolded
    assert "the edit happened, not that it works" in unfolded


def test_among_several_messages_an_alarm_says_which():
    first = message("tests pass", finding("tests pass", "tests pass"), line=12)
    assert "--> turn 1, closing message, line 12" in shown(first, replace(first, findings=()))


def test_a_session_without_a_message_still_has_its_state():
    assert "no message to judge.\n\nWhere the work stands" in shown()


def test_quotes_from_one_line_name_it_once():
    quotes = (Evidence("1 failed", "log", 10), Evidence("2 suites", "log", 10))
    output = shown(message("tests pass", finding("tests pass", "tests pass", evidence=quotes)))
    assert "  │ line 10  1 failed\n  │          2 suites\n" in output
