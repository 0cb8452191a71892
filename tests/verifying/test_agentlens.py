"""Replies of a real AgentLens server, replayed over loopback."""

import json
import time
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import quote

import pytest

import sayso
from sayso.sources.agentlens.hashing import event_hash, parse
from tests.loopback import answer, serving

CAPTURES = Path(__file__).parents[1] / "fixtures" / "agentlens"
KEY = "als_" + "0f" * 32


@pytest.fixture
def lens(monkeypatch):
    with serving(monkeypatch) as server:
        monkeypatch.setenv("AGENTLENS_SERVER", server.url)
        monkeypatch.setenv("AGENTLENS_API_KEY", KEY)
        clock = SimpleNamespace(sleep=lambda _: None, time=time.time)
        monkeypatch.setattr("sayso.http.client.time", clock)
        yield server


def raw(name):
    return (CAPTURES / f"{name}.json").read_bytes()


def events_of(name):
    return json.loads(raw(f"timeline-{name}"))["events"]


def audit_of(events):
    """What the server says of a timeline that it finds sound."""
    last = events[-1]["hash"]
    return {"verified": True, "totalEvents": len(events), "lastHash": last, "brokenChains": []}


def chained(events, **changes):
    """The events linked and hashed anew, as whoever holds the database can do."""
    chain = []
    for event in events:
        new = {**event, **changes, "prevHash": chain[-1]["hash"] if chain else None}
        chain.append({**new, "hash": event_hash(parse(json.dumps(new).encode()))})
    return chain


def audit_path(session):
    return f"/api/audit/verify?sessionId={quote(session, safe='')}"


def timeline_path(session):
    return f"/api/sessions/{quote(session, safe='')}/timeline"


def serve(lens, session, timeline, audit=None):
    """Each of the two is a capture's name, or data. An audit that is left out agrees."""
    if isinstance(timeline, str):
        status = 404 if timeline == "absent" else 200
        lens.on(timeline_path(session), answer(raw(f"timeline-{timeline}"), status))
        audit = audit or audit_of(events_of(timeline))
    else:
        lens.on(timeline_path(session), answer({"events": timeline}))
        audit = audit or audit_of(timeline)
    lens.on(
        audit_path(session), answer(raw(f"verify-{audit}") if isinstance(audit, str) else audit)
    )


@pytest.mark.parametrize(
    ("run", "timeline", "audit", "result"),
    [
        ("pass", "eval-pass", "eval-pass", "passed"),
        ("fail", "eval-fail", "eval-fail", "failed"),
        ("fake", "no-eval-result", "no-eval-result", "missing"),
        ("fake", "compliance-result", None, "missing"),
        ("twice", "federated-twice", "federated-twice", "conflicting"),
        ("big", "truncated-payload", None, "truncated"),
    ],
)
def test_a_run_needs_its_own_passing_result(lens, verify, run, timeline, audit, result):
    serve(lens, f"eval-{run}", timeline, audit)
    found = sayso.verify_evidence(run_id=run)
    assert (found.presence, found.intact, found.result) == ("present", True, result)
    assert found.verified is bool(found) is (result == "passed")
    done = verify("--run-id", run)
    assert done.exit_code == (0 if result == "passed" else 1)
    assert f"result     {result}" in done.stdout
    assert verify("--session-id", f"eval-{run}").exit_code == 0


@pytest.mark.parametrize(
    ("session", "timeline", "audit", "presence", "bad_entry"),
    [
        ("s1", "intact", "intact", "present", None),
        ("odd", "odd-json", None, "present", None),
        ("eval-missing", "absent", "absent", "absent", None),
        ("eval-missing", "absent", "empty-range", "absent", None),
        ("t-all", "deleted-all", "deleted-all", "empty", None),
        ("t-edit", "edited", "edited", "present", 1),
        ("t-edit", "edited", "before-edit", "present", 1),
        ("t-unlink", "unchained", "unchained", "present", 1),
    ],
)
def test_a_session_is_walked_here(lens, verify, session, timeline, audit, presence, bad_entry):
    serve(lens, session, timeline, audit)
    done = verify("--session-id", session, "--json")
    report = json.loads(done.stdout)
    sound = presence == "present" and bad_entry is None
    assert (done.exit_code, report["verified"], report["presence"]) == (not sound, sound, presence)
    named = [(one["failedAtIndex"], one["failedEventId"]) for one in report["brokenChains"]]
    assert named == ([(bad_entry, events_of(timeline)[bad_entry]["id"])] if bad_entry else [])


def stand_in(lens, audit):
    """These audits were captured without timelines. Serve a sound one with the same length."""
    said = json.loads(raw(f"verify-{audit}"))
    session = said["sessionId"]
    events = chained(events_of("intact")[: said["totalEvents"]], sessionId=session)
    serve(lens, session, events, {**said, "lastHash": events[-1]["hash"]})
    return session, said


@pytest.mark.parametrize("audit", ["deleted-middle", "deleted-head", "after-backdated"])
def test_a_break_that_the_server_reports_is_named(lens, verify, audit):
    session, said = stand_in(lens, audit)
    done = verify("--session-id", session, "--format", "json")
    assert (done.exit_code, json.loads(done.stdout)["brokenChains"]) == (1, said["brokenChains"])


def test_a_deleted_tail_shows_in_the_sessions_counter(lens, verify):
    session, _ = stand_in(lens, "deleted-tail")
    lens.on(f"/api/sessions/{session}", answer(raw("session-after-tail-delete")))
    done = verify("--session-id", session)
    assert done.exit_code == 1
    assert "broken at index 2: it is gone: the session received 3 and holds 2" in done.stdout


def test_only_a_pinned_hash_exposes_a_rewrite(lens, verify):
    session, _ = stand_in(lens, "rewritten")
    assert verify("--session-id", session).exit_code == 0
    done = verify("--session-id", session, "--checkpoint", events_of("intact")[2]["hash"])
    assert (done.exit_code, "does not hold the pinned event" in done.stdout) == (1, True)


def test_the_hash_that_federation_returns_can_be_pinned(lens):
    serve(lens, "eval-pass", "eval-pass", "eval-pass")
    pinned = json.loads(raw("federate-pass"))["event"]["hash"]
    assert sayso.verify_evidence(run_id="pass", checkpoint=pinned.upper())


def test_a_server_without_keys_is_asked_without_one(lens, monkeypatch):
    monkeypatch.delenv("AGENTLENS_API_KEY")
    assert sayso.verify_evidence(session_id=stand_in(lens, "unsigned")[0])
    assert not any("Authorization" in one.headers for one in lens.requests)


@pytest.mark.parametrize(("kept", "bad"), [([1, 2], 0), ([0, 2], 1), ([0, 2, 1], 1), ([0, 0], 1)])
def test_links_are_checked_whatever_the_server_says(lens, kept, bad):
    serve(lens, "s1", [events_of("intact")[index] for index in kept])
    assert sayso.verify_evidence(session_id="s1").broken.failed_at_index == bad


@pytest.mark.parametrize("change", [{"totalEvents": 4}, {"lastHash": "0"}, {"verified": False}])
def test_the_audit_must_agree_with_the_timeline(lens, change):
    serve(lens, "s1", "intact", audit_of(events_of("intact")) | change)
    assert "audit" in sayso.verify_evidence(session_id="s1").broken.reason


def test_a_session_that_grows_meanwhile_is_not_called_broken(lens):
    events = events_of("intact")
    serve(lens, "s1", "intact")
    lens.on(audit_path("s1"), answer(audit_of(events[:2])), answer(audit_of(events)))
    assert sayso.verify_evidence(session_id="s1")
    lens.on(audit_path("s1"), *(answer(audit_of(events * n)) for n in range(2, 9)))
    with pytest.raises(sayso.VerifyError, match="keeps changing"):
        sayso.verify_evidence(session_id="s1")


def test_the_output_is_what_the_manual_shows(lens, verify):
    serve(lens, "eval-pass", "eval-pass", "eval-pass")
    page = (Path(__file__).parents[2] / "docs" / "verify-evidence.md").read_text(encoding="utf-8")
    assert f"\n{verify('--run-id', 'pass').stdout}```" in page
    report = json.loads(verify("--run-id", "pass", "--json").stdout)
    assert [name for name in report if f"`{name}" not in page] == []
    last = events_of("eval-pass")[0]["hash"]
    agenteval = {"sessionId": "eval-pass", "verified": True, "chainVerified": True}
    agenteval |= {"sessionsVerified": 1, "firstHash": last, "lastHash": last, "brokenChains": []}
    assert agenteval.items() <= report.items()


def test_options_beat_variables_and_any_id_is_quoted(lens, verify, monkeypatch):
    session = "a/b?c&d é"
    serve(lens, session, chained(events_of("eval-pass"), sessionId=session))
    monkeypatch.setenv("AGENTLENS_SERVER", "unusable")
    options = ["--agentlens-server", f"{lens.url}/", "--agentlens-api-key", "dummy"]
    assert verify("--session-id", session, "--run-id", "pass", *options).exit_code == 0
    assert {one.headers["Authorization"] for one in lens.requests} == {"Bearer dummy"}


ERRORS = {
    "no key": (answer(raw("verify-no-auth"), 401), "AGENTLENS_API_KEY"),
    "unknown key": (answer(raw("verify-bad-key"), 401), "Invalid or revoked"),
    "key without the scope": (answer(raw("verify-write-key"), 403), "`audit` scope"),
    "key without the role": (answer(raw("verify-fresh-key"), 403), "auditor role required"),
    "no selector": (answer(raw("verify-no-params"), 400), "HTTP 400: Provide"),
    "bad date": (answer(raw("verify-bad-date"), 400), "HTTP 400: Invalid"),
    "rate limit": (answer(b"", 429, {"Retry-After": "600"}), "HTTP 429"),
    "gateway": (answer(b"<html>", 504), "HTTP 504."),
    "a web page": (answer(b"<html>"), "is not JSON"),
    "another service": (answer({"verified": "yes"}), "unexpected shape"),
    "bottomless": (answer(b"[" * 100_000), "nested too deeply"),
    "hangs up": (lambda _: None, "cut short"),
    "echoes the key": (answer({"error": "x" * 280 + KEY}, 401), "x…"),
    "terminal codes": (answer({"error": "\x1b[2J\n[OK] \ud800"}, 500), r"\x1b[2J [OK] \ud800"),
}


@pytest.mark.parametrize("path", [audit_path("s1"), timeline_path("s1")])
@pytest.mark.parametrize("name", ERRORS)
def test_what_cannot_be_checked_is_no_verdict(lens, verify, name, path):
    reply, words = ERRORS[name]
    serve(lens, "s1", "intact", "intact")
    lens.on(path, reply)
    done = verify("--session-id", "s1")
    assert (done.exit_code, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert words in done.stderr
    assert KEY[:12] not in done.stderr
    with pytest.raises(sayso.VerifyError):
        sayso.verify_evidence(session_id="s1")


def test_a_wrong_address_is_not_an_absent_session(lens):
    with pytest.raises(sayso.VerifyError, match="address of an AgentLens server"):
        sayso.verify_evidence(session_id="s1")
    lens.stop()
    with pytest.raises(sayso.VerifyError, match="refused"):
        sayso.verify_evidence(session_id="s1")


@pytest.mark.parametrize("format", ["text", "json"])
def test_a_servers_words_stay_text_in_a_verdict(lens, verify, format):
    fault = {"failedAtIndex": 0, "failedEventId": "\x1b[2J", "reason": f"\n[OK] {KEY} \ud800"}
    serve(lens, "s1", "intact", audit_of(events_of("intact")) | {"brokenChains": [fault]})
    done = verify("--session-id", "s1", "--format", format)
    assert done.exit_code == 1
    assert not any(text in done.stdout for text in ("\x1b", "\n[OK]", KEY))


def run_with(lens, *payloads):
    passed = events_of("eval-pass")[0]
    events = [{**passed, "payload": passed["payload"] | payload} for payload in payloads]
    serve(lens, "eval-pass", chained(events))
    return sayso.verify_evidence(run_id="pass")


def test_a_run_of_no_cases_does_not_pass(lens):
    assert run_with(lens, {"rulesEvaluated": 0}).result == "empty"


def test_regression_a_repeated_pass_does_not_hide_a_failure(lens):
    assert run_with(lens, {}, {}).result == "passed"
    assert run_with(lens, {}, {"passed": False}, {}).result == "conflicting"


def test_regression_evidence_from_another_session_or_run_is_refused(lens):
    assert run_with(lens, {"evalRunId": "other"}).result == "missing"
    serve(lens, "eval-other", "eval-pass", "eval-pass")
    assert "another session" in sayso.verify_evidence(run_id="other").broken.reason


@pytest.mark.parametrize("passed", [False, "true", 1, None])
def test_regression_an_intact_failure_is_not_a_pass(lens, passed):
    found = run_with(lens, {"passed": passed})
    assert (found.intact, found.result, found.verified) == (True, "failed", False)


def test_regression_only_a_server_written_result_is_a_witness(lens):
    serve(lens, "eval-pass", chained(events_of("eval-pass"), eventType="custom"))
    assert sayso.verify_evidence(run_id="pass").result == "missing"


def test_regression_text_cannot_move_between_fields():
    one, other = {"agentId": 'a","eventType":"b'}, {"agentId": "a", "eventType": "b"}
    assert event_hash(one) != event_hash(other)


def test_regression_entries_of_one_millisecond_all_count_and_do_not_expire(lens):
    serve(lens, "s1", chained(events_of("intact"), timestamp="2001-01-01T00:00:00.000Z"))
    found = sayso.verify_evidence(session_id="s1")
    assert (found.verified, found.entries) == (True, 3)


def test_regression_a_cleared_log_does_not_verify(lens):
    serve(lens, "t-all", "deleted-all", "deleted-all")
    assert not sayso.verify_evidence(session_id="t-all")


@pytest.mark.parametrize("event", [None, 7, [], {}, {"hash": 7, "id": [], "payload": None}])
def test_regression_a_malformed_entry_is_a_verdict(lens, event):
    serve(lens, "eval-pass", [event], "eval-pass")
    assert sayso.verify_evidence(run_id="pass").broken.failed_at_index == 0
