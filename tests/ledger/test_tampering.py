"""No edit of an export or of the database goes unnoticed."""

import base64
import json
import shutil
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from sayso.chain.envelope import compact
from sayso.ledger import Ledger, verify_export, verify_session
from sayso.ledger.keyring import Keyring
from sayso.model.errors import LedgerError, UsageError
from tests.ledger.support import fill, sql

SIZE = 5
COLUMNS = ("session", "sequence", "kind", "agent", "time", "once", "envelope")


@pytest.fixture(scope="module")
def chain(tmp_path_factory):
    """A session, and lines from elsewhere: another session, another key, and a fork of it."""
    home, fork, stranger = (tmp_path_factory.mktemp("ledger") for _ in range(3))
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("SAYSO_HMAC_SECRET", raising=False)
        early = fill(size=2, home=home)
        shutil.copytree(home, fork, dirs_exist_ok=True)
        lines = fill(size=SIZE - 2, home=home)
        forked = fill(size=SIZE - 2, home=fork, mark="fork")
        others = [*fill("other", SIZE, home), *fill(size=SIZE, home=stranger), *forked[2:]]
    keys = [str(Keyring(home).own().public)]
    return SimpleNamespace(
        home=home, lines=lines, early=early, forked=forked, foreign=[*others, early[-1]], keys=keys
    )


@st.composite
def changed(draw, line):
    """The line with a character changed, or with one of its signed fields."""
    if draw(st.booleans()):
        at = draw(st.integers(0, len(line)))
        new = draw(
            st.text(st.characters(codec="utf-8", exclude_characters="\r\n\ufeff"), max_size=1)
        )
        return line[:at] + new + line[at + draw(st.integers(0, 1)) :]
    envelope = json.loads(line)
    body = json.loads(base64.b64decode(envelope["payload"]))
    body[draw(st.sampled_from([*body, "extra"]))] = draw(st.integers(0, 9) | st.text(max_size=3))
    return compact(envelope | {"payload": base64.b64encode(compact(body).encode()).decode()})


@st.composite
def edited(draw, chain):
    lines = list(chain.lines)
    at, to = draw(st.integers(0, SIZE)), draw(st.integers(0, SIZE + 1))
    match draw(st.sampled_from(["change", "drop", "cut", "repeat", "reorder", "add", "swap in"])):
        case "change":
            lines[at] = draw(changed(lines[at]))
        case "drop":
            del lines[at]
        case "cut":
            del lines[max(at, 1) :]
        case "repeat":
            lines.insert(to, lines[at])
        case "reorder":
            lines = draw(st.permutations(lines))
        case "add":
            lines.insert(to, draw(st.sampled_from(chain.foreign)))
        case "swap in":
            lines[at] = draw(st.sampled_from(chain.foreign))
    assume(lines != chain.lines)
    return lines


def first_difference(lines, original):
    pairs = enumerate(zip([*lines, None], [*original, None], strict=False), 1)
    return next(number for number, (one, other) in pairs if one != other)


def test_the_untouched_chain_verifies(chain):
    result = verify_export(chain.lines, public_keys=chain.keys)
    assert (result.status, result.entries, result.checkpoint) == ("verified", SIZE, chain.lines[-1])
    assert verify_session("s", home=chain.home) == result


@settings(max_examples=300, deadline=None)
@given(data=st.data())
def test_any_edit_of_an_export_fails_at_the_edit(chain, data):
    lines = data.draw(edited(chain))
    result = verify_export(lines, public_keys=chain.keys)
    assert result.status == "broken"
    # A line that the same key signed can be sound in itself. Then the next one exposes it.
    at = first_difference(lines, chain.lines)
    assert result.bad_entry in ((at, at + 1) if set(lines) & set(chain.foreign) else (at,))
    assert result.reason.startswith(f"entry {result.bad_entry}: ")


@pytest.mark.parametrize("at", [0, SIZE])
def test_every_character_of_a_line_counts(chain, at):
    line = chain.lines[at]
    for place, character in enumerate(line):
        lines = list(chain.lines)
        lines[at] = line[:place] + chr(ord(character) ^ 1) + line[place + 1 :]
        assert verify_export(lines, public_keys=chain.keys).bad_entry == at + 1


def store(home, lines):
    """Put the lines in the session's place, with index columns that agree with them."""
    sql("CREATE TABLE was AS SELECT * FROM entries", home=home)
    sql("DELETE FROM entries WHERE session = 's'", home=home)
    sql("DELETE FROM checkpoints WHERE session = 's'", home=home)
    for number, line in enumerate(lines[:-1], 1):
        time = sql("SELECT time FROM was WHERE envelope = ?", line, home=home) or [("",)]
        row = "('s', ?, 'receipt', 'ada', ?, '', ?)"
        sql(f"INSERT INTO entries VALUES {row}", number, time[0][0], line, home=home)
    sql("INSERT INTO checkpoints VALUES ('s', ?)", lines[-1], home=home)


@pytest.fixture
def copy(chain, tmp_path):
    return shutil.copytree(chain.home, tmp_path / "copy")


def test_storing_the_untouched_lines_verifies(chain, copy):
    store(copy, chain.lines)
    assert verify_session("s", home=copy).verified


@pytest.mark.slow
@settings(max_examples=100, deadline=None)
@given(data=st.data())
def test_the_same_edits_in_the_database_are_found(chain, data):
    with tempfile.TemporaryDirectory() as folder:
        home = shutil.copytree(chain.home, Path(folder, "copy"))
        store(home, data.draw(edited(chain)))
        assert verify_session("s", home=home).status == "broken"


@pytest.mark.parametrize("column", COLUMNS)
@pytest.mark.parametrize("value", ["x", 99, b"\xff"])
@pytest.mark.parametrize("at", [1, SIZE])
def test_a_changed_column_is_found(copy, column, value, at):
    where = "session = 's' AND sequence = ?"
    sql(f"UPDATE entries SET {column} = ? WHERE {where}", value, at, home=copy)
    assert verify_session("s", home=copy).bad_entry == at
    with Ledger.open(copy) as ledger:
        assert ledger.sessions()
        with pytest.raises(LedgerError, match=f"broken at entry {at}"):
            ledger.entries("s")


def test_a_rollback_is_exposed_only_by_a_pinned_checkpoint(chain, copy):
    store(copy, chain.early)
    assert verify_session("s", home=copy).verified
    result = verify_session("s", home=copy, checkpoint=chain.lines[-1])
    assert result.reason == "entry 3: it is missing: the pinned checkpoint counts 5"
    fill(size=SIZE, home=copy, mark="written over")
    assert verify_session("s", home=copy, checkpoint=chain.lines[-1]).bad_entry == SIZE


def test_a_pin_allows_growth_and_exposes_a_fork_or_another_session(chain):
    def verify(lines, pin):
        return verify_export(lines, public_keys=chain.keys, checkpoint=pin)

    assert verify(chain.lines, "\n".join(chain.early) + "\n").verified
    assert verify(chain.forked, chain.lines[-1]).bad_entry == SIZE
    assert "of session 'other'" in verify(chain.lines, chain.foreign[SIZE]).reason
    for pin in ("", "nonsense", chain.lines[0]):
        with pytest.raises(UsageError, match="pinned checkpoint"):
            verify(chain.lines, pin)


def test_a_new_entry_does_not_hide_a_deleted_one(copy):
    sql("DELETE FROM entries WHERE session = 's' AND sequence = ?", SIZE, home=copy)
    fill(size=1, home=copy)
    assert verify_session("s", home=copy).bad_entry == SIZE


@pytest.mark.parametrize(
    "edit", ["DELETE FROM checkpoints", "UPDATE checkpoints SET envelope = 'x'"]
)
def test_a_chain_without_a_sound_checkpoint_is_not_added_to(copy, edit):
    sql(edit, home=copy)
    assert verify_session("s", home=copy).bad_entry == SIZE + 1
    with pytest.raises(LedgerError, match="cannot add to session 's'"):
        fill(home=copy)


def test_nothing_passes_by_being_empty_or_of_another_session(chain):
    assert verify_export([], public_keys=chain.keys).status == "empty"
    assert verify_session("nobody", home=chain.home).status == "absent"
    assert verify_export(chain.lines, public_keys=[]).bad_entry == 1
    assert verify_export(chain.lines, public_keys=chain.keys, session="other").bad_entry == 1


def test_an_export_survives_windows_line_ends(chain):
    data = ("\ufeff" + "\r\n".join(chain.lines) + "\r\n").encode()
    assert verify_export(data.splitlines(keepends=True), public_keys=chain.keys).verified
