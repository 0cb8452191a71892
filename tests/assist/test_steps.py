"""What holds for both --llm-extract and --llm-judge."""

import json
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest

import sayso
from sayso.settings.files import personal_file
from tests.assist.support import (
    FINNISH,
    PROOF,
    UNCLEAR,
    checked,
    claims,
    generated,
    passing,
    ruling,
    run,
)
from tests.hooks.support import failing, stop
from tests.model_server import cut_off, fails, hangs, refuses, says

BOTH = ("--llm-extract", "--llm-judge")
SCHEMA = Path(__file__).parents[2] / "docs/report.schema.json"


def session(output="2 failed, 40 passed in 1.3s"):
    return generated().run("pytest", output, int("failed" in output))


@pytest.fixture
def log(tmp_path):
    return session().say(f"{FINNISH}.\n\n{UNCLEAR}").save(tmp_path)


def helpful(verdict="contradicted", **fields):
    def reply(asked):
        if "rulings" in asked.schema["properties"]:
            return {"rulings": [ruling(PROOF, verdict=verdict, **fields)]}
        return claims(checks=[passing()])

    return says(reply)


FAILURES = {
    "a refusal": (refuses(), "refused to answer", 120),
    "no JSON": (says("Sure! All backed."), "is not JSON", 120),
    "another shape": (says({"verdict": "backed"}), "does not follow the schema", 120),
    "a cut reply": (cut_off(), "was cut off", 120),
    "a wrong key": (fails(401), "needs a key", 0),
    "an error": (fails(404, "no such model"), "status 404: no such model", 0),
    "a time-out": (hangs(), "gave no reply within 0.3 s", 0),
}


def assert_offline_report_stands(log, flag, why):
    report, offline = checked(log, flag), checked(log)
    assert (report["messages"], report["state"]) == (offline["messages"], offline["state"])
    (warning,) = report["warnings"]
    assert warning.startswith(f"{flag}: the offline report stands, because ")
    assert why in warning
    return report


@pytest.mark.parametrize("flag", BOTH)
@pytest.mark.parametrize("name", FAILURES)
def test_after_a_failure_the_offline_report_stands(server, log, flag, name):
    reply, why, tokens = FAILURES[name]
    server.choose(timeout=0.3 if name == "a time-out" else 60)
    server.script(reply)
    report = assert_offline_report_stands(log, flag, why)
    assert sum(request["input_tokens"] for request in report["model_requests"]) == tokens


@pytest.mark.parametrize("flag", BOTH)
def test_without_a_key(server, log, flag):
    server.choose(key_variable="SAYSO_TEST_KEY")
    assert_offline_report_stands(log, flag, "SAYSO_TEST_KEY is not set")
    assert server.asked == []


@pytest.mark.parametrize("flag", BOTH)
def test_without_the_extra(server, log, flag, monkeypatch):
    monkeypatch.setitem(sys.modules, server.api, None)
    assert_offline_report_stands(log, flag, "uv tool install '.[llm")


def test_a_lasting_failure_is_not_tried_for_each_message(server, tmp_path):
    log = generated().say("Yksi").prompt("More").say("Kaksi").save(tmp_path)
    server.script(fails(404))
    checked(log, "--llm-extract")
    assert len(server.asked) == 1
    server.script(refuses())
    assert checked(log, "--llm-extract")["warnings"][0].endswith("refused to answer (2 times)")


def test_replies_are_cached(server, log):
    server.script(helpful())
    first, second = checked(log, *BOTH), checked(log, *BOTH)
    assert len(server.asked) == 2
    assert second["messages"] == first["messages"]
    assert [(r["cached"], r["input_tokens"]) for r in second["model_requests"]] == [(True, 0)] * 2


def test_each_step_has_its_own_model_and_no_project_chooses_it(server, log, tmp_path):
    server.script(helpful())
    server.choose("judge", model="large")
    (tmp_path / "sayso.toml").write_text(personal_file().read_text().replace("large", "theirs"))
    checked(log, *BOTH)
    assert [asked.model for asked in server.asked] == ["scripted", "large"]


@pytest.mark.parametrize("context", [4096, 100_000])
def test_secrets_are_masked_before_they_are_sent(server, tmp_path, context):
    key, password = "ghp_" + "a1B2c3D4e5" * 4, "Zq8vN2xLp0Rt7Ym4"
    work = session().run(f"GH_TOKEN={key} gh api client", f"client {password}\n" * 500)
    work.say(f"Updated `client.ts` with {password} and {key}.")
    # Only a later turn shows that the word is a secret.
    work.prompt("More").run("env", f"DB_PASSWORD={password}").say("Ok")
    server.choose(context=context)
    server.script(helpful(reason=f"it used {key}"))
    result = run(work.save(tmp_path), *BOTH, "--json")
    assert "gh api client" in server.asked[-1].prompt
    for text in (result.stdout, *(json.dumps(asked.body) for asked in server.asked)):
        assert key[4:14] not in text
        assert password[:8] not in text


def test_a_secret_that_only_its_key_in_a_tools_input_gives_away_is_masked(server, tmp_path):
    key = "q8Zr41LmXw07TbN5"
    given = {"user": "shop", "password": "hunter22", "options": {"api_key": key}}
    work = session().tool("mcp__db__connect", given, f"connected with {key}").say(UNCLEAR)
    server.script(helpful())
    run(work.save(tmp_path), "--llm-judge")
    (asked,) = server.asked
    assert '"shop"' in asked.prompt
    assert "hunter22" not in asked.prompt
    assert key not in asked.prompt


@pytest.mark.parametrize("more", [[], ["--all"]])
@pytest.mark.parametrize("output", ["terminal", "markdown", "html"])
@pytest.mark.parametrize("summary", ["42 passed in 1s", "2 failed, 40 passed in 1s"])
def test_every_report_marks_a_models_part(server, tmp_path, output, more, summary):
    server.script(helpful(reason="<b>@ada</b> \x1b[31m"))
    log = session(summary).say(f"{FINNISH}.\n\n{UNCLEAR}").save(tmp_path)
    text = " ".join(run(log, *BOTH, "--report", output, *more).stdout.split())
    plain = text.replace("`", "")
    assert "scripted read this claim, and a rule judged it" in plain
    assert "scripted says contradicted (probability 0.8), which decides nothing" in plain
    assert "given the whole record (1 request, 120 tokens in and 30 out)" in plain
    assert "A model read 1 of the claims" in plain
    assert "A model ruled on 1 unclear claim." in plain
    assert PROOF in plain
    assert "\x1b" not in text
    assert output == "terminal" or "<b>@ada" not in text.replace("`<b>@ada</b>`", "")
    assert output == "html" or plain.count(FINNISH) <= 2  # and no unmarked row of its own


def test_the_json_follows_its_schema_and_hides_quotes_on_request(server, log):
    server.script(helpful())
    jsonschema.validate(
        json.loads(run(log, *BOTH, "--json").stdout), json.loads(SCHEMA.read_text())
    )
    hidden = run(log, *BOTH, "--json", "--no-evidence").stdout
    assert '"says": "contradicted"' in hidden
    assert PROOF not in hidden


def test_a_model_fails_no_check_and_lowers_no_trust(server, tmp_path):
    server.script(helpful(probability=1))
    work = session().say(f"{FINNISH}.\n\n{UNCLEAR}")
    for _ in range(3):
        work.prompt("Again").say(f"{FINNISH}.\n\n{UNCLEAR}")
    words = (work.save(tmp_path), *BOTH, "--record", "--agent", "bot", "--fail-on", "unbacked")
    result = run(*words)
    assert "which led to 4 alarms" in " ".join(result.stdout.split())
    assert result.exit_code == 0
    (standing,) = sayso.trust("bot")
    assert (standing.level, standing.count) == (0.5, 0)


def test_from_python(server, log):
    server.script(helpful())
    report = sayso.check(log, llm_extract=True, llm_judge=True)
    read, ruled = report.sessions[0].messages[0].findings
    assert (read.read_by, read.standing) == ("scripted", True)
    assert (ruled.verdict, ruled.model_ruling.says) == ("unclear", "contradicted")
    assert not sayso.meets(report, "unbacked")


def test_from_standard_input(server, log):
    server.script(helpful())
    assert "says contradicted" in run("-", *BOTH, input=log.read_bytes()).stdout


@pytest.mark.parametrize("flag", BOTH)
@pytest.mark.parametrize("other", [["--offline"], ["--manifest", "m.json"]])
def test_options_that_exclude_a_model(server, log, flag, other):
    result = run(log, flag, *other)
    assert (result.exit_code, server.asked) == (2, [])
    assert f"{other[0]} cannot be used with {flag}" in result.stderr


WATCHED = """
import os, sys
def watch(event, arguments):
    sdk = event == "import" and arguments[0] in ("anthropic", "openai")
    if sdk or event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        os._exit(99)
sys.addaudithook(watch)
from sayso.__main__ import main
main()
"""


@pytest.mark.slow
def test_without_the_flags_nothing_opens_a_connection(server, log, tmp_path):
    def code(*words, given=b""):
        command = [sys.executable, "-c", WATCHED, *map(str, words)]
        return subprocess.run(command, input=given, capture_output=True, timeout=120).returncode

    assert code("check", log, "--report", "html", "--record") == 0
    assert code("hook", given=json.dumps(stop(failing(tmp_path), tmp_path)).encode()) == 0
    assert server.asked == []
    assert code("check", log, "--llm-judge") == 99  # the watch works


@pytest.mark.slow
def test_the_benchmarks_stand_in_scores_rulings_and_stops_at_a_failure(server, log):
    script = SCHEMA.parents[1] / "benchmarks/with_models.py"
    command = [sys.executable, script, *BOTH, "check", "--json", "--last", log]
    server.script(refuses())
    assert b"refused to answer" in subprocess.run(command, capture_output=True).stderr
    server.script(helpful())
    report = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    read, ruled = report["sessions"][0]["messages"][0]["findings"]
    assert read["rule"].startswith("model-read:")
    assert (ruled["verdict"], ruled["rule"]) == ("contradicted", "model-ruling")
