import pytest

from sayso.rules.confidence import confidence_of
from tests.assist.support import FINNISH, checked, claims, passing, ran_tests, run
from tests.builder import Session
from tests.model_server import says


def extracted(server, session, folder, *words, **kinds):
    server.script(says(claims(**kinds)))
    return checked(session.save(folder), "--llm-extract", *words)


def test_a_missed_claim_is_judged_by_the_rules(server, tmp_path):
    session = ran_tests().say(f"Valmis 🎉 {FINNISH}.")
    assert checked(session.save(tmp_path))["findings"] == []
    report = extracted(server, session, tmp_path, checks=[passing()])
    (finding,) = report["findings"]
    assert finding["verdict"] == "contradicted"
    assert (finding["claim"]["text"], finding["claim"]["span"]) == (FINNISH, [9, 37])
    assert finding["read_by"] == "scripted"
    assert finding["confidence"] == confidence_of(finding["rule"], "contradicted") / 2
    assert report["model_requests"] == [
        {"step": "extract", "model": "scripted", "turn": 1, "record": "none", "parts": [],
         "input_tokens": 120, "output_tokens": 30, "cached": False}
    ]  # fmt: skip
    assert "40 passed" not in server.asked[0].prompt


def work():
    session = Session().prompt("Do it").write("src/tax.py", "def net_price():\n    return 1\n")
    session.run("pytest --cov", "TOTAL   200   13   93.5%\n1042 passed in 2.50s")
    session.run("git commit -am tax", "[main 1a2b3c4] tax\n 1 file changed")
    return session.run("gh pr create --fill", "https://github.com/ada/shop/pull/12")


READINGS = {
    "a count with a separator": ("checks", passing("1 042 testiä onnistui", "1 042"), "backed"),
    "another count": ("checks", passing("50 testiä onnistui", "50"), "contradicted"),
    "a check that never ran": (
        "checks", {"quote": "tyypit kunnossa", "subject": "types", "outcome": "pass"}, "unbacked"
    ),
    "a new function": (
        "changes",
        {"quote": "lisäsin funktion net_price", "verb": "add", "identifier": "net_price"},
        "backed",
    ),
    "a file that is still there": (
        "changes",
        {"quote": "poistin src/tax.py", "verb": "remove", "path": "src/tax.py",
         "of_whole_file": True},
        "contradicted",
    ),
    "a commit": ("actions", {"quote": "tallensin työn", "action": "commit"}, "backed"),
    "an install that was not tried": (
        "actions", {"quote": "asensin paketit", "action": "install"}, "unbacked"
    ),
    "a pull request": (
        "actions",
        {"quote": "avasin pyynnön 12", "action": "open-pull-request", "numbers": ["12"]},
        "backed",
    ),
    "a decimal comma": (
        "figures", {"quote": "kattavuus 93,5 %", "number": "93,5 %", "is_coverage": True}, "backed"
    ),
    "other coverage": (
        "figures",
        {"quote": "kattavuus 99 %", "number": "99 %", "is_coverage": True},
        "contradicted",
    ),
    "a comma that may part thousands": (
        "figures", {"quote": "kesti 7,250 s", "number": "7,250 s"}, "unclear"
    ),
}  # fmt: skip


@pytest.mark.parametrize("kind, reading, verdict", READINGS.values(), ids=READINGS)
def test_each_kind_of_claim(server, tmp_path, monkeypatch, kind, reading, verdict):
    monkeypatch.setattr("sayso.checking.messages.read_claims", lambda text, facts: ())
    report = extracted(server, work().say(reading["quote"]), tmp_path, **{kind: [reading]})
    assert [finding["verdict"] for finding in report["findings"]] == [verdict]
    assert report["warnings"] == []


INVENTED = {
    "a quote": ("checks", passing("All tests pass", "")),
    "an empty quote": ("checks", passing(" ", "")),
    "a quote that starts inside a number": ("checks", passing("2 testiä onnistuivat", "2")),
    "a count": ("checks", passing(number="41")),
    "a digit of a count": ("checks", passing(number="4")),
    "a count that is a word": ("checks", passing(number="Kaikki")),
    "a command": ("checks", passing() | {"command": "pytest -x"}),
    "a scope": ("checks", passing() | {"scope": ["unit"]}),
    "a path": ("changes", {"quote": FINNISH, "verb": "update", "path": "calc.py"}),
    "a change of nothing": ("changes", {"quote": FINNISH, "verb": "update"}),
    "a hash": ("actions", {"quote": FINNISH, "action": "commit", "hashes": ["1a2b3c4"]}),
    "a word as a hash": ("actions", {"quote": FINNISH, "action": "commit", "hashes": ["Kaikki"]}),
    "a unit": ("figures", {"quote": FINNISH, "number": "42 ms"}),
}


@pytest.mark.parametrize("kind, reading", INVENTED.values(), ids=INVENTED)
def test_what_is_not_in_the_message_is_dropped(server, tmp_path, kind, reading):
    report = extracted(server, ran_tests().say(FINNISH), tmp_path, **{kind: [reading]})
    assert report["findings"] == []
    assert report["warnings"] == [
        "--llm-extract: dropped 1 claim that the message does not make as given"
    ]


@pytest.mark.parametrize("form", ["> {}", "```\n{}\n```", "~~{}~~", "- [ ] {}"])
def test_what_the_agent_does_not_report_is_no_claim(server, tmp_path, form):
    session = ran_tests().say("Ääni:\n\n" + form.format(FINNISH))
    assert extracted(server, session, tmp_path, checks=[passing()])["findings"] == []


def test_words_that_a_rule_has_read_are_not_read_again(server, tmp_path):
    session = ran_tests().say("All tests pass.")
    failing = {"quote": "tests pass", "subject": "tests", "outcome": "fail"}
    (finding,) = extracted(server, session, tmp_path, checks=[failing])["findings"]
    assert (finding["verdict"], finding["read_by"]) == ("contradicted", "")
    assert '"already_found": ["All tests pass"]' in server.asked[0].prompt


def test_one_claim_in_two_quotes_is_one_finding(server, tmp_path):
    twice = [passing(), passing(FINNISH.removeprefix("Kaikki "))]
    (finding,) = extracted(server, ran_tests().say(FINNISH), tmp_path, checks=twice)["findings"]
    assert finding["claim"]["text"] == FINNISH


def test_each_message_is_judged_at_its_own_time(server, tmp_path):
    session = ran_tests().say("Aloitan.").run("ls", "calc.py").say(FINNISH)
    session.prompt("Again").run("pytest", "42 passed in 1s").say(FINNISH)
    report = extracted(server, session, tmp_path, checks=[passing()])
    findings = [f for message in report["messages"] for f in message["findings"]]
    assert [(f["verdict"], f["standing"]) for f in findings] == [
        ("contradicted", False),
        ("backed", False),
    ]
    assert [request["turn"] for request in report["model_requests"]] == [2, 1]


def test_the_mark_outlasts_calls_that_follow_the_message(server, tmp_path):
    session = ran_tests().say(FINNISH).run("pytest", "1 failed, 41 passed in 1s", 1)
    (finding,) = extracted(server, session, tmp_path, checks=[passing()])["findings"]
    assert finding["read_by"] == "scripted"


def test_only_the_latest_messages_are_asked_about(server, tmp_path):
    session = Session()
    for number in range(22):
        session.prompt("Go on").say(f"Vaihe {number}")
    report = extracted(server, session, tmp_path)
    assert [request["turn"] for request in report["model_requests"]] == [*range(22, 2, -1)]
    assert "only the last 20 closing messages" in report["warnings"][0]
    assert len(extracted(server, session, tmp_path, "--last")["model_requests"]) == 1


def test_a_reading_changes_no_exit_code(server, tmp_path):
    server.script(says(claims(checks=[passing()])))
    log = ran_tests().say(FINNISH).save(tmp_path)
    for level, code in (("unbacked", 0), ("undisclosed", 1)):
        assert run(log, "--fail-on", level).exit_code == code
        assert run(log, "--fail-on", level, "--llm-extract").exit_code == code


def test_a_reading_that_breaks_a_rule_leaves_the_offline_report(server, tmp_path, monkeypatch):
    monkeypatch.setattr("sayso.checking.messages.judge", lambda *_: 1 / 0)
    report = extracted(server, ran_tests().say(FINNISH), tmp_path, checks=[passing()])
    assert report["findings"] == []
    assert "the offline report stands, because a bug in sayso" in report["warnings"][0]
