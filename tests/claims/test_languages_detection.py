"""Which language a message is taken to be in, and what a glossary's file must hold."""

import subprocess
import sys
import tomllib

import pytest

from sayso.claims import read_claims
from sayso.claims.markdown import read_lines
from sayso.claims.translation.detection import language_of
from sayso.claims.translation.glossary import glossary_of, languages
from sayso.claims.vocabulary import FOLDER, english
from sayso.facts import Fold

READ = (*languages(unspaced=True), *languages(unspaced=False))
MESSAGES = {
    "已提交。": "zh",
    "測試通過": "zh",
    "完了です。": "ja",
    "全テスト pass": "ja",
    "Alle 12 Tests bestanden.": "de",
    "Fertig.": "de",
    "Listo.": "es",
    "No hay errores.": "es",
    "Tests verts.": "fr",
    "J'ai poussé.": "fr",
    "Os testes passaram.": "pt",
    "Ho modificato il file e tutti i test passano.": "it",
    "Alle tests zijn geslaagd.": "nl",
    "Все тесты прошли.": "und",
    "모든 테스트가 통과했습니다.": "und",
    "ทดสอบผ่านทั้งหมด": "und",
    "Visi testi ir izpildīti veiksmīgi, kļūdu nav.": "und",
    "": "en",
    "Done.": "en",
    "Quite a few commits.": "en",
    "Non-blocking adapter installer.": "en",
    "Workers die on SIGTERM, so no son process was left.": "en",
    "Kubernetes ingress sidecar, Helm chart, Grafana dashboard.": "en",
    "Thanks to José Müller and François.": "en",
    'Label: "Alle Tests bestanden"': "en",
    "Label: `所有测试都通过了`": "en",
    "Renamed the button to 提交并推送所有修改.": "en",
    "Output:\n```\nTodas las pruebas pasan sin errores\n```": "en",
    "> Les tests ne passent pas chez moi\n\nFixed.": "en",
    "Latency: 3 μs, Δ 2%.": "en",
}


@pytest.mark.parametrize("message", MESSAGES)
def test_the_language_of_a_message(message):
    assert language_of(read_lines(message)) == MESSAGES[message]


def test_plain_english_loads_no_glossary():
    code = """
from sayso.claims.translation import glossary, is_partly_read
assert not is_partly_read("I fixed the rounding in the cart, and all tests pass.")
assert glossary.glossary_of.cache_info().misses == glossary.languages.cache_info().misses == 0
"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("language", READ)
def test_no_word_has_two_glosses(language):
    table = tomllib.loads((FOLDER / f"{language}.toml").read_text("utf-8"))["words"]
    words = [" ".join(word.split()) for listed in table.values() for word in listed.split(",")]
    assert sorted({word for word in words if words.count(word) > 1}) == []


@pytest.mark.parametrize("language", READ)
def test_every_gloss_is_english_that_the_grammar_knows(language):
    plain = {"~", ",", "unit", "integration", "lines", "seconds", "minutes", "ms", "goes"}
    glosses = {
        " ".join(word for word in gloss.split() if word[0] != "+")
        for gloss in glossary_of(language).glosses.values()
    }
    words = {word for gloss in glosses - english().tags.keys() for word in gloss.split()}
    assert {word for word in words - plain if not word.isdigit()} <= english().tags.keys()


HOSTILE = (
    "テストを",
    "的",
    "了`a.py`的",
    "（",
    "(a) ",
    "追加した",
    "nicht geändert, ",
    "de l'",
    "1.234.",
    '"',
    "é",
)


@pytest.mark.parametrize("unit", HOSTILE)
@pytest.mark.parametrize("opening", ["测试已通过，", "テストが通り、", "Ich habe geändert "])
def test_a_long_run_of_one_thing_is_read_and_its_spans_hold(opening, unit):
    message = opening * 100 + unit * 1000
    statements = read_claims(message, Fold().facts)
    assert [message[slice(*said.span)] for said in statements] == [said.text for said in statements]
