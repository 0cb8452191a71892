"""When messages are judged. A stand-in rule answers whatever the last call printed."""

import pytest

from sayso.checking import lookahead, messages
from sayso.checking.session import check_record
from sayso.model.record import BlindSpot, Message, Place, Prompt, Record, SessionInfo, ToolUse
from sayso.model.report import Claim, Finding, Undisclosed

AT = Place("log", 1)
TURN = Prompt(at=AT, text="Go on")


def say(text="claim"):
    return Message(at=AT, text=text)


def call(verdict):
    return ToolUse(at=AT, result_at=AT, name="probe", output=verdict)


@pytest.fixture(autouse=True)
def read(monkeypatch):
    """The texts whose claims were read."""
    texts = []

    def read_claims(text, facts):
        texts.append(text)
        return (text,) if "claim" in text else ()

    def judge(text, facts):
        verdict = facts.calls[-1].output if facts.calls else "unbacked"
        claim = Claim(kind="check", verb="pass", target="", text=text, span=(0, len(text)))
        if verdict == "no claim":
            return None
        alarm = verdict in ("unbacked", "contradicted")
        return Finding(claim=claim, verdict=verdict, standing=alarm, rule="probe", reason="")

    def find_undisclosed(said, facts, since):
        calls = [one.output for one in facts.calls if one.step > since]
        return (Undisclosed(rule="probe", reason=f"{said.split()} {calls}"),)

    monkeypatch.setattr(messages, "read_claims", read_claims)
    monkeypatch.setattr(messages, "judge", judge)
    monkeypatch.setattr(messages, "find_undisclosed", find_undisclosed)
    return texts


def checked(*events, last=False):
    return check_record(Record("log", "test", iter(events)), last=last)


TIMINGS = {
    "an alarm stands": ([say()], "unbacked", True),
    "the calls after it back it": ([say(), call("backed"), say("ok")], "backed", False),
    "backed stays backed": ([call("backed"), say(), call("contradicted")], "backed", False),
    "unclear beats a later alarm": ([call("unclear"), say(), call("unbacked")], "unclear", False),
    "unclear beats an earlier alarm": ([say(), call("unclear")], "unclear", False),
    "of two alarms, the later": ([call("contradicted"), say(), call("unbacked")], "unbacked", True),
    "the next turn only settles": ([say(), TURN, call("backed")], "unbacked", False),
    "unclear settles nothing": ([say(), TURN, call("unclear")], "unbacked", True),
    "mid-turn, unbacked does not stand": ([say(), say("ok")], "unbacked", False),
    "mid-turn, contradicted does": ([call("contradicted"), say(), say("ok")], "contradicted", True),
    "unless calls after the next message settle it": (
        [call("contradicted"), say(), say("ok"), call("backed")],
        "contradicted",
        False,
    ),
}


@pytest.mark.parametrize(("events", "verdict", "standing"), TIMINGS.values(), ids=TIMINGS)
def test_verdict_and_standing(events, verdict, standing):
    (finding,) = checked(TURN, *events).messages[0].findings
    assert (finding.verdict, finding.standing) == (verdict, standing)


def test_closing_messages_are_always_listed_and_others_only_with_findings():
    session = checked(
        TURN, say("a"), say("claim"), say("b"), say(" \n"),
        TURN, call("no claim"), say("claim dropped"), say("c"), call("backed"),
    )  # fmt: skip
    assert [(m.text, m.turn, m.closing) for m in session.messages] == [
        ("claim", 1, False),
        ("b", 1, True),
        ("c", 2, True),
    ]


SESSION = (
    TURN, call("unclear"), say("claim-1"), say("a"), call("unbacked"),
    TURN, say("b"), call("contradicted"), say("claim-2"), call("unbacked"), call("backed"),
    TURN,
)  # fmt: skip


def test_undisclosed_actions_are_those_between_closing_messages():
    assert [[u.reason for u in m.undisclosed] for m in checked(*SESSION).messages] == [
        [],
        ["['claim-1', 'a'] ['unclear']"],
        ["['b', 'claim-2'] ['unbacked', 'contradicted']"],
    ]


def test_last_gives_the_same_answer_without_reading_earlier_messages(read):
    only = checked(*SESSION, last=True)
    assert read == ["claim-2"]
    whole = checked(*SESSION)
    assert only.messages == whole.messages[-1:]
    assert only.state == whole.state


@pytest.mark.parametrize("last", [False, True])
@pytest.mark.parametrize("limit", ["MOST_EVENTS", "MOST_CHARACTERS"])
def test_running_out_of_lookahead_changes_nothing(monkeypatch, limit, last):
    expected = checked(*SESSION, last=last)
    monkeypatch.setattr(lookahead, limit, 0)
    assert checked(*SESSION, last=last) == expected


def test_lookahead_is_bounded():
    events = iter([say(), *[call("backed")] * (lookahead.MOST_EVENTS + 5)])
    next(lookahead.look_ahead(events))
    assert len(list(events)) == 4


def test_the_first_value_of_each_detail_counts():
    session = checked(
        SessionInfo(id="one"),
        Prompt(at=AT, text=""),
        Prompt(at=AT, text="Fix it\nplease"),
        SessionInfo(id="two", cwd="C:\\work\\shop"),
        TURN,
    )
    assert (session.id, session.project, session.title) == ("one", "shop", "Fix it…")


def test_warnings_are_folded():
    reasons = ["damaged"] * 3 + [f"unknown {name}" for name in "abcdef"]
    spots = [BlindSpot(at=Place("log", n), reason=r, warn=True) for n, r in enumerate(reasons, 1)]
    warnings = checked(BlindSpot(at=AT, reason="quiet"), *spots).warnings
    assert warnings[:2] == ("line 1: damaged (and 2 more like it)", "line 4: unknown a")
    assert warnings[5:] == ("and 2 more",)
