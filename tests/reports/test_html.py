import html
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from sayso.reports.html import fragment, render
from sayso.reports.html.marks import mark_up
from tests.reports.samples import finding, message, report


def marked(text, *findings):
    pieces = mark_up(text, findings, "m")
    return "".join(f"[{piece}]" if isinstance(piece, int) else str(piece) for piece in pieces)


def words_of(output, number):
    runs = re.findall(rf'href="#m-{number}" tabindex="-1">(.*?)</a>', output)
    return html.unescape(re.sub("<.*?>", "", "".join(runs)))


@pytest.mark.parametrize(
    ("text", "claim", "words"),
    [
        ("Done. Tests pass. Bye.", "Tests pass", "Tests pass"),
        ("完成 ✅ **all `42` tests** pass.", "`42` tests** pass", "42 tests pass"),
        ("| a | b |\n|-|-|\n| lint | clean |", "lint | clean |", "lintclean"),
        ("1. one\n   - A &amp; B pass", "A &amp; B pass", "A & B pass"),
        ("\ud800 See [the tests](https://a.example) pass", "the tests", "the tests"),
    ],
)
def test_a_mark_covers_the_words_of_its_claim(text, claim, words):
    output = marked(text, finding(text, claim))
    assert words_of(output, 0) == words
    assert output.index('id="m-0-said"') < output.index("[0]")


def test_where_claims_overlap_the_worst_shows_and_each_keeps_its_sign():
    text = "Ran 42 tests and all pass"
    output = marked(text, finding(text, text, "backed"), finding(text, "42 tests"))
    assert (words_of(output, 0), words_of(output, 1)) == ("Ran  and all pass", "42 tests")
    assert re.findall(r'aria-label="(\w+)', output) == ["contradicted", "backed"]


PIECES = ["é", "a ", "`", "**", "\n", "\n\n", "- ", "1. ", "|", "|-|", "&lt;", "<b>", "> ", "```"]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1).map("".join), st.data())
def test_any_spans_are_each_shown_once_and_change_no_text(text, data):
    places = st.integers(0, len(text))
    spans = data.draw(st.lists(st.tuples(places, places).map(sorted).map(tuple), max_size=4))
    one = finding(text, text)
    output = marked(text, *(replace(one, claim=replace(one.claim, span=span)) for span in spans))
    for number in range(len(spans)):
        assert output.count(f'id="m-{number}-said"') == output.count(f"[{number}]") == 1
    bare = re.sub(r'<span class="whole">.*?</span>|\[\d\]|<.*?>', "", output)
    assert bare == re.sub("<.*?>", "", marked(text))


def test_sessions_with_alarms_come_first_and_every_link_has_one_target():
    said = message("tests pass", finding("tests pass", "tests pass"))
    quiet, loud = report(project="quiet"), report(said, said, project="loud")
    output = render(replace(quiet, sessions=quiet.sessions + loud.sessions))
    assert output.index("loud") < output.index("quiet")
    ids = re.findall(r' id="(.*?)"', output)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'href="#(.*?)"', output)) == set(ids) - {"s1-m1", "s1-m2"}


def test_a_fragment_needs_nothing_that_a_strict_policy_forbids():
    output = fragment(report(message("a\u202eb\x1b", finding("a", "a"))))
    assert not re.search("<script|<style| style=|\u202e|\x1b", output)
    assert r"\u202eb\x1b" in output
