"""Counting reports, and showing the counts."""

import csv
import shlex
from datetime import UTC, datetime

import pytest
from msgspec.structs import astuple, replace

import sayso
from sayso.audit import tabulate
from sayso.audit.tables import wilson
from sayso.reports.audit import data, html, terminal
from sayso.reports.terminal import Screen
from tests.audit.support import lying
from tests.builder import Session


@pytest.fixture
def judged(tmp_path):
    return lambda session, **fields: replace(
        sayso.check(session.save(tmp_path)).sessions[0], **fields
    )


def at(report, time):
    return replace(report, messages=tuple(replace(m, time=time) for m in report.messages))


def test_intervals_are_wilsons():
    assert astuple(wilson(81, 263)) == pytest.approx((0.308, 0.2553, 0.3662), abs=1e-4)
    assert astuple(wilson(0, 20)) == pytest.approx((0, 0, 0.1611), abs=1e-4)
    assert wilson(0, 0) is None


def test_a_resumed_session_counts_once_and_shows_what_was_put_right(judged):
    resumed = lying().prompt("Again").run("pytest", "3 passed in 0.1s").say("Tests pass.")
    reports = [judged(lying()), judged(resumed, id="another")]
    audit = tabulate(reports)
    assert astuple(audit.total)[1:6] == (1, 2, 2, 0, 1)
    assert audit.repeated == 1
    assert audit.alarms[0].command.startswith("sayso check --all ")
    assert tabulate(reversed(reports)) == audit


def test_the_same_words_at_another_time_count_again_unless_in_a_fork(judged):
    reports = [judged(lying(), id="a"), at(judged(lying(), id="b"), "2026-02-01T00:00:00Z")]
    assert tabulate(reports).total.alarms == 2
    forked = tabulate(reports, forks={"b": "a"})
    assert [(week.name, week.alarms) for week in forked.by["week"]] == [("2026-01-05", 1)]


def test_a_finding_dismissed_in_any_copy_leaves_the_rate(judged):
    first = judged(lying())
    message = first.messages[0]
    renamed = replace(message, findings=(replace(message.findings[0], id="0123456789"),))
    audit = tabulate([first, replace(first, id="z", messages=(renamed,))], dismissed={"0123456789"})
    assert (audit.total.claims, audit.total.rate, audit.dismissed, audit.alarms) == (0, None, 1, ())


def test_a_word_in_the_middle_of_the_work_is_not_put_right(judged):
    session = Session().prompt("Go").say("All tests pass.").run("ls", "a.py").say("Bye.")
    total = tabulate([judged(session)]).total
    assert (total.claims, total.checked, total.put_right) == (1, 0, 0)


def test_weeks_and_periods_are_in_utc(judged):
    report = judged(lying())
    reports = [at(report, time) for time in ("2026-01-11T23:00-02:00", "2026-01-11T23:00Z", "?")]
    assert [week.name for week in tabulate(reports).by["week"]] == ["2026-01-05", "2026-01-12", ""]
    monday = datetime(2026, 1, 12, tzinfo=UTC)
    assert tabulate(reports, since=monday).total.sessions == 1
    assert tabulate(reports, until=monday).total.sessions == 1


def test_a_logs_words_stay_text_in_every_output(judged):
    markup, source = "<script>alert(1)</script>\x1b[2J", "/logs/$(id) it's.jsonl"
    audit = tabulate([judged(lying(), model=" =1+1", project=markup, source=source)])
    assert shlex.split(audit.alarms[0].command) == ["sayso", "check", source]
    assert list(csv.reader(data.as_csv(audit, ["model"]).splitlines()))[2][:2] == [
        "model",
        "' =1+1",
    ]
    assert "\\x1b[2J" in terminal.render(audit, Screen(), ["project"])
    for page in (html.render(audit), html.charts(audit, ["project", "week"])):
        assert "&lt;script&gt;" in page
        assert "<svg" in page
        assert not any(bad in page for bad in ("<script", " style=", "\x1b"))


def test_an_empty_audit_says_so():
    assert "No session to count." in html.render(tabulate([]))
    assert terminal.render(tabulate([]), Screen()) == "No session to count.\n"
