"""A span counts code points, and points at the claim's own words."""

import random

import pytest

from sayso.claims import read_claims
from sayso.facts import Fold
from tests.rules.cases import green, messages, table

CLAIM = "All 42 tests pass"
LEADS = {
    "nothing": "",
    "another sentence": "Here is where things stand. ",
    "emoji": "🎉🎉 Good news! ",
    "joined emoji": "👩‍💻 Hello.\n\n",
    "CJK": "お待たせしました。𠮷野さんへ。\n\n",
    "a lone surrogate": "Hello \ud83d. ",
    "combining marks": "Cafe\u0301 time. ",
    "Windows line ends": "Hello.\r\n\r\nNews:\r\n\r\n- ",
    "entities and escapes": "Q&amp;A \\*first\\*. ",
    "a code block": "```\né = '😀'\n```\n\n",
    "a ticked box": "## 概要\n\n- [x] ",
}


@table(LEADS)
def test_a_span_is_exact_after(case, tmp_path):
    (message,) = messages(green().say(f"{case}{CLAIM}. Anything else?"), tmp_path)
    (finding,) = message.findings
    start, end = finding.claim.span
    assert (start, message.text[start:end].rstrip(".")) == (len(case), CLAIM)


def test_two_claims_in_a_sentence_have_their_own_spans(tmp_path):
    (message,) = messages(green().say("🚀 42 tests pass and ruff is clean."), tmp_path)
    tests, lint = (finding.claim for finding in message.findings)
    assert "42 tests pass" in tests.text
    assert "ruff is clean" in lint.text
    assert tests.span[1] <= lint.span[0]


WORDS = (
    "I", "Added", "removed", "renamed", "to", "from", "in", "and", "but", "not", "no", "only",
    "all", "tests", "pass", "failed", "unchanged", "pre-existing", "Committed", "pushed", "PR",
    "#12", "3f9c2ab", "coverage", "is", "93%", "4.1 s", "42", "42/42", "0/0", "1,204", "1e999",
    "9" * 400, "²", "٤٢", "`src/a.py`", "b.ts", "`retry()`", "`npm test`", "``", "C:\\a\\b.cs",
    "[a.py](a.py:3)", "j'ai", "modifié", "概要", "を修正しました", "テスト", "İ", "ß",
)  # fmt: skip
MARKS = (
    ".", ",", ":", ";", "?", "。", "(", ")", '"', "`", "**", "–", "→", "✅", "❌", "👩‍💻", "|",
    "\n", "\n\n", "\r\n", "\r", "\t", "\n- ", "\n  - ", "\n- [x] ", "\n1. ", "\n## ", "\n> ",
    "\n```\n", "\n| a | b |\n|---|---|\n| ", "<b>", "&amp;", "\\", "\x00", "\u2028", "\ufeff",
)  # fmt: skip


@pytest.mark.parametrize("seed", range(4))
def test_any_text_is_read_and_every_span_holds_its_claim(seed):
    rng = random.Random(seed)
    facts = Fold().facts
    found = 0
    for _ in range(250):
        pieces = (rng.choice(rng.choice((WORDS, WORDS, MARKS))) for _ in range(rng.randrange(40)))
        text = "".join(piece + rng.choice(("", " ", " ", " ")) for piece in pieces)
        for statement in read_claims(text, facts):
            start, end = statement.span
            assert 0 <= start < end <= len(text), text
            assert text[start:end] == statement.text, text
            found += 1
    assert found > 20


ODD_TEXTS = {
    "empty": "",
    "deep quotation": ">" * 2000 + " Tests pass.",
    "deep brackets": "(" * 2000 + "Tests pass" + ")" * 2000,
    "deep lists": "".join(f"{'  ' * depth}- Updated a.py\n" for depth in range(100)),
    "a huge number": "9" * 5000 + " tests pass.",
    "an endless sentence": "Added `a` and " * 300,
}


@table(ODD_TEXTS)
def test_odd_text_is_read(case):
    for statement in read_claims(case, Fold().facts):
        assert case[slice(*statement.span)] == statement.text
