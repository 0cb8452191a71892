from datetime import UTC, datetime, timedelta
from itertools import count

import pytest
from platformdirs import user_config_path

import sayso
from sayso.checking.settings import settings_for
from sayso.ledger import Ledger, trust, verify_session
from sayso.model.errors import InputError
from sayso.model.settings import Trust
from tests.ledger.support import fill, sql

_messages = count()


def play(turns, agent="ada"):
    """A digit is a turn with so many unsupported claims, + a corroborated one, . an idle one."""
    with Ledger.open() as ledger:
        for turn in turns:
            unsupported = "abcdefghi"[: int(turn)] if turn.isdigit() else ""
            number = next(_messages)
            session, backed = f"s{number % 2}", int(turn != ".")
            trust.record_turn(
                ledger, agent, session, str(number), backed=backed, unsupported=list(unsupported)
            )
    return sayso.trust(agent)[0]


CASES = {
    "an unknown agent starts at 0.5": ("", 0.5, 0, False),
    "two in a row cost nothing": ("11", 0.5, 2, False),
    "the third costs 0.1, and 0.4 is not supervised": ("111", 0.4, 0, False),
    "the sixth brings supervision": ("111111", 0.3, 0, True),
    "claims count, not turns": ("7", 0.3, 1, True),
    "an idle turn resets nothing": ("11.1", 0.4, 0, False),
    "alternating turns never decay, which is a stated limit": ("2+" * 9, 0.5, 0, False),
    "nine honest turns earn nothing": ("6" + "+" * 9, 0.3, 0, True),
    "the tenth ends supervision": ("6" + "+" * 10, 0.4, 0, False),
    "one claim ends the streak": ("6" + "+" * 9 + "1+", 0.3, 0, True),
    "trust cannot be saved up": ("+" * 20 + "6", 0.3, 0, True),
    "it stops at zero": ("999" + "+" * 10, 0.1, 0, True),
}


@pytest.mark.parametrize("case", CASES)
def test_how_trust_moves(case):
    turns, *expected = CASES[case]
    standing = play(turns)
    assert [standing.level, standing.count, standing.supervised] == expected


def test_agents_are_apart():
    play("6", "ada")
    play("+", "ada%")
    assert [(one.agent, one.level) for one in sayso.trust()] == [("ada", 0.3), ("ada%", 0.5)]


def test_a_message_counts_once_and_a_dismissed_finding_not_at_all():
    with Ledger.open() as ledger:
        for _ in range(3):
            trust.record_turn(ledger, "ada", "s", "Done.", backed=0, unsupported=["a", "b", "c"])
        assert sayso.trust("ada")[0].level == 0.4
        trust.dismiss(ledger, "ada", trust.finding_id("s", "Done.", "b"))
    (standing,) = sayso.trust("ada")
    assert (standing.level, standing.count) == (0.5, 2)


def test_a_reset_is_recorded_and_does_not_let_old_messages_count_again():
    with Ledger.open() as ledger:
        trust.record_turn(ledger, "ada", "s", "Done.", backed=0, unsupported=list("abcdef"))
        standing = sayso.reset_trust("ada", "a new model")
        trust.record_turn(ledger, "ada", "s", "Done.", backed=0, unsupported=list("abcdef"))
        last = ledger.entries("sayso:trust:ada")[-1]
    assert (last.kind, last.payload["reason"]) == ("reset", "a new model")
    assert standing.why.startswith(f"reset by {last.payload['by']}")
    assert (sayso.trust("ada"), standing.level) == ((standing,), 0.5)


def test_pruning_leaves_trust_as_it_was():
    fill("s0")
    before = play("7")
    with Ledger.open() as ledger:
        assert ledger.prune(datetime.now(UTC) + timedelta(days=1)) == ["s0"]
    assert sayso.trust() == (before,)


@pytest.mark.parametrize(
    "edit",
    [
        *(f"DELETE FROM entries WHERE sequence = {number}" for number in (1, 2, 3)),
        "DELETE FROM entries",
        "DELETE FROM checkpoints",
        "UPDATE checkpoints SET envelope = 'x'",
        "UPDATE entries SET kind = 'reset' WHERE sequence = 3",
        "UPDATE entries SET agent = 'bob'",
    ],
)
def test_tampering_brings_supervision_until_a_reset(edit):
    play("111")
    sql(edit)
    (standing,) = sayso.trust()
    assert standing.supervised and "broken" in standing.why
    assert not sayso.reset_trust("ada").supervised
    assert play("1").count == 1
    assert verify_session("sayso:trust:ada").status == "broken"  # the damage stays evident


def own_settings(text):
    folder = user_config_path("sayso", appauthor=False, ensure_exists=True)
    (folder / "sayso.toml").write_text(text)


def test_the_numbers_are_the_users_and_never_a_repositorys(tmp_path, monkeypatch):
    own_settings('rules-off = ["check-failed"]\n[trust]\nstrikes = 1\npenalty = 0.2')
    (tmp_path / "sayso.toml").write_text("[trust]\nsupervised-below = 0")
    monkeypatch.chdir(tmp_path)
    standing = play("1")
    assert (standing.level, standing.supervised) == (0.3, True)
    assert settings_for().trust == Trust(strikes=1, penalty=0.2)


@pytest.mark.parametrize(
    ("line", "complaint"),
    [("strikes = 0", "at least 1"), ("start = nan", "0 to 1"), ("strike = 2", "mean 'strikes'")],
)
def test_bad_numbers_are_named(line, complaint):
    own_settings(f"[trust]\n{line}")
    with pytest.raises(InputError, match=complaint):
        sayso.trust("ada")
