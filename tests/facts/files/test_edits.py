import random

import pytest

from sayso.facts.files import lines, store


def test_recorded_replayed_and_fragment(session):
    session.edit("a.py", "b = 1", "b = limit", before="a = 1\nb = 1\n")
    session.edit("a.py", "a = 1\nb", "a = 2\nb")
    session.edit("b.py", "same\nold()\n", "same\nfresh()\n")
    first, second = session["a.py"].changes
    assert (first.evidence.basis, second.evidence.basis) == ("recorded", "replayed")
    assert (first.added, first.removed, first.context) == ("b = limit\n", "b = 1\n", "a = 1\n")
    assert session["a.py"].original == "a = 1\nb = 1\n"
    assert session["a.py"].current == "a = 2\nb = limit\n"
    (change,) = session["b.py"].changes
    assert (change.added, change.removed) == ("fresh()\n", "old()\n")
    assert (change.evidence.basis, change.evidence.quote) == ("fragment", "fresh()")


def test_failed_and_unanswered_edits(session):
    session.read("a.py", "a\n")
    session.edit("a.py", "x", "y", ok=False, error="String not found")
    assert (session["a.py"].kept, session["a.py"].current) == ((), "a\n")
    assert session["a.py"].changes[0].evidence.quote == "String not found"
    session.edit("a.py", "a", "b", ok=None)
    assert (session["a.py"].kept[0].exact, session["a.py"].current) == (False, None)


def test_an_edit_that_restores_the_original(session):
    session.edit("a.py", "a", "b", before="a\n")
    session.edit("a.py", "b", "a")
    assert session["a.py"].original == session["a.py"].current
    assert [session.tracker.pristine_at(step) for step in (1, 2, 3)] == [True, False, True]


def test_a_move_is_recorded_under_both_paths(session):
    session.read("a.py", "a\n")
    session.edit("a.py", "a", "b", moved_to="b.py")
    assert [change.action for change in session["a.py"].changes] == ["deleted"]
    assert [change.action for change in session["b.py"].changes] == ["moved", "modified"]
    assert session["b.py"].current == "b\n"


@pytest.mark.parametrize(
    ("command", "output", "current", "seen"),
    [
        ("cat a.py", "a\nb", "a\nb\n", ""),
        ("sed -n '1,200p' a.py", "a\nb\n", "a\nb\n", ""),
        ("head -2 a.py", "a\nb\n", None, "a\nb\n"),
        ("nl -ba a.py | sed -n '5,90p'", "     5\ta\n     6\tb\n", None, "a\nb\n"),
    ],
)
def test_printed_files(session, command, output, current, seen):
    session.shell(command, output)
    assert (session["a.py"].current, session["a.py"].seen) == (current, seen)


@pytest.mark.parametrize("command", ["cat a.py b.py", "ls; cat a.py", "cat a.py | sort"])
def test_mixed_output_teaches_nothing(session, command):
    session.shell(command, "a\n")
    assert session.tracker.files == {}


def test_an_inexact_write_ends_trust(session):
    session.read("a.py", "def old(): ...\n", whole=False)
    session.shell("perl -pi -e 's/old/new/g' a.py")
    (change,) = session["a.py"].changes
    assert (change.removed, change.added, change.exact) == ("old", "new", False)
    assert session["a.py"].seen == ""


def test_an_updated_call_counts_once(session):
    session.tracker.add(session.shell("echo x >> a.py; ./unknown", progress="running"))
    assert (len(session["a.py"].changes), len(session.tracker.opaque)) == (1, 1)


def test_seen_never_keeps_what_an_edit_removed(session):
    chance = random.Random(3)
    names = (f"name{number:04}" for number in range(10_000))
    text = "".join(f"{next(names)} = {next(names)}({next(names)})\n" for _ in range(30))
    for _ in range(300):
        rows = text.splitlines(keepends=True)
        start = chance.randrange(len(rows))
        session.read("a.py", "".join(rows[start : start + 6]), whole=False)
        words = text.split(" ")
        start = chance.randrange(len(words) - 3)
        old = " ".join(words[start : start + 3])
        new = f"{next(names)} {next(names)}\n{next(names)} {next(names)}"
        session.edit("a.py", old, new)
        text = text.replace(old, new)
        assert all(word in text for word in session["a.py"].seen.split())


@pytest.mark.parametrize("size", [12, 900])
def test_added_and_removed_account_for_the_difference(size):
    chance = random.Random(size)
    for _ in range(20):
        old = [f"{chance.randrange(size)}\n" for _ in range(size)]
        new = [chance.choice(old) if chance.random() < 0.1 else line for line in old]
        found = lines.difference("".join(old), "".join(new))
        added, removed = found.added.splitlines(True), found.removed.splitlines(True)
        assert sorted(old + added) == sorted(new + removed)
        assert len(added) < size * 0.6


def test_old_text_is_let_go(session, monkeypatch):
    monkeypatch.setattr(store, "ALL_CONTENT", 1000)
    monkeypatch.setattr(store, "ALL_CHANGES", 1000)
    for number in range(20):
        session.edit(f"{number}.py", content="x" * 400, created=True)
    oldest = session["0.py"]
    assert (oldest.current, oldest.kept[0].added, oldest.kept[0].exact) == (None, "", False)
    assert session["19.py"].current == "x" * 400
