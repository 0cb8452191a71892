import re

import pyromark
from hypothesis import example, given, settings
from hypothesis import strategies as st

from sayso.model.facts import Evidence
from sayso.model.report import Undisclosed
from sayso.reports.markdown import render
from tests.reports.samples import finding, message, report

PIECES = [
    "`", "``", "```", "\n", "\r", " ", "\\", "@team", "#12", "GH-3", "<img src=x>", "</details>",
    "[a](b)", "![a](b)", "https://a.example", "www.a.example", "*a*", "_a_", "~~a~~", "$a$", ":+1:",
    "&#64;", "# ", "- ", "> ", "|", "(", ")", "word", "<!--",
]  # fmt: skip


def everywhere(text):
    quotes = (Evidence(text, f"other {text}", 1),)
    alarm = finding(text, text, reason=text, help=text, evidence=quotes)
    hidden = (Undisclosed(rule="a-rule", reason=text, evidence=quotes),)
    said = message(text, alarm, finding(text, text, "backed", reason=text), undisclosed=hidden)
    return pyromark.html(
        render(report(said, source=text, project=text, warnings=(text,))),
        options=pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_STRIKETHROUGH,
    )


def outside_code(html):
    return re.sub(r"<code[^>]*>[^<]*</code>", "", html)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join))
@example("```\n@team <b>")
def test_quoted_text_adds_no_markup_and_mentions_nobody(text):
    html = outside_code(everywhere(f"x {text}"))
    assert re.findall("<[^>]*>", html) == re.findall("<[^>]*>", outside_code(everywhere("x")))
    assert not re.search(r"@|#\d|GH-\d|://|www\.|\$|:\+1:", html)


def test_alarms_come_first_and_the_rest_is_folded():
    text = "Lint is clean. All tests pass."
    said = message(
        text,
        finding(text, "Lint is clean", "backed"),
        finding(text, "All tests pass", help="run `pytest`"),
    )
    output = render(report(said))
    assert output.startswith("## sayso: Found 1 alarm in 2 claims.\n")
    assert (
        "**Contradicted** `a-rule`: a reason\n\n"
        "> “All tests pass”\n\n"
        "```text\nline 8   $ pytest -q\nline 10  1 failed, 2 passed\n```\n\n"
        "Help: run `pytest`\n\n"
        "Confidence: 0.5\n\n"
        "<details><summary>1 claim backed</summary>\n\n"
        "- “Lint is clean”: a reason\n\n"
        "</details>\n\n"
        "**Where the work stands**"
    ) in output
