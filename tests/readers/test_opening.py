"""Opening a log, whatever is wrong with it."""

import gzip
import io
import json
import random
import sys

import msgspec
import pytest

from sayso.model.errors import InputError, UsageError
from sayso.model.record import BlindSpot, Command, Edit, Event, Message
from sayso.readers import FORMATS, open_record, read_bytes
from sayso.readers.values import decode
from tests.builder import Session
from tests.readers.support import CAPTURES, event, jsonl, only, read, read_file, says

DONE = jsonl([says("Done.")])
LOGS = sorted(CAPTURES.glob("*/*/s*.jsonl"))
BAD_FILES = {
    "the file is empty": b" \n\n",
    "the file holds binary data": bytes(range(256)) * 4,
    "the file is nested too deeply": b"[" * 100_000,
    "the compressed data is damaged or cut short": gzip.compress(DONE)[:-12],
    "not a session log": b'{"name": "shop"}\nhello\n',
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_an_unreadable_file_is_named_with_its_cause(cause):
    with pytest.raises(InputError, match=f"^log: {cause}"):
        read_bytes(BAD_FILES[cause], "log")


def test_an_absent_file_and_a_folder(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        open_record(str(tmp_path / "absent"))
    with pytest.raises(InputError):
        open_record(str(tmp_path))


def test_a_format_that_is_wrong_or_unknown():
    with pytest.raises(InputError, match="not a codex log"):
        read_bytes(DONE, "log", "codex")
    with pytest.raises(UsageError, match=FORMATS[0]):
        read_bytes(DONE, "log", "other")


def test_standard_input_is_read_and_left_open(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(DONE)))
    assert [(said.text, said.at.source) for said in read_file("-")] == [("Done.", "-")]
    assert not sys.stdin.closed


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_encodings_and_line_ends(encoding):
    text = json.dumps(says("é\u2028✓"), ensure_ascii=False) + "\r\n"
    assert [m.text for m in read_bytes(text.encode(encoding), "log").events] == ["é\u2028✓"]


def test_numbers_that_strict_json_lacks_are_read():
    assert decode('{"cost": Infinity, "size": 1e999}') == dict.fromkeys(("cost", "size"), 1e999)


def test_only_lone_surrogates_are_replaced():
    assert read(says("\ud83d 😀 \\ud83d \udc00"))[0].text == "\ufffd 😀 \\ud83d \ufffd"


@pytest.mark.parametrize("line", [b'{"type": "us', b"[1]", b"\0\0", b"[" * 100_000], ids=len)
def test_a_damaged_line_is_a_warning_that_hides_everything(line):
    _, spot, said = read_bytes(DONE + line + b"\n" + DONE, "log").events
    assert (spot.at.line, spot.warn, spot.about, said.at.line) == (2, True, None, 3)


@pytest.mark.parametrize(
    "rows", [(says("Hi"), {"type": "novel", "path": "a.py"}), (event("novel", path="a.py"),)]
)
def test_an_unknown_record_is_a_warning_that_hides_what_it_names(rows):
    spot = read(*rows)[-1]
    assert (spot.warn, spot.about) == (True, "novel\na.py")


@pytest.mark.parametrize("format", ["claude-code", "codex"])
def test_the_builder_says_the_same_in_each_format(tmp_path, format):
    session = Session().prompt("Go").write("a.py", "x\n").edit("a.py", "x", "y", before="x\n")
    session.edit("b.py", "p", "q", ok=False).run("pytest", "1 failed", 1)
    events = read_file(session.subagent("Lint", "Clean").say("Done.").save(tmp_path, format))
    assert [e.ok for e in only(Edit, events)] == [True, True, False]
    assert [(c.output, c.exit_code) for c in only(Command, events)] == [("1 failed", 1)]
    about = "".join(spot.about for spot in only(BlindSpot, events))
    assert "Lint" in about
    assert "Clean" in about
    assert events[-1].text == "Done."


def spoilt(value, chance):
    if chance.random() < 0.04:
        return chance.choice([None, True, 7, 1.5, "", "\ud800", [], [None], {}, {"type": []}])
    if isinstance(value, dict):
        return {key: spoilt(item, chance) for key, item in value.items()}
    if isinstance(value, list):
        return [spoilt(item, chance) for item in value]
    return value


@pytest.mark.parametrize("seed", range(6))
def test_fields_of_any_type_and_rows_in_any_order_give_well_typed_events(seed):
    chance = random.Random(seed)
    for log in LOGS:
        rows = [spoilt(json.loads(line), chance) for line in log.read_bytes().splitlines()]
        if seed % 2:
            chance.shuffle(rows)
        for found in read_bytes(jsonl(rows), "log").events:
            assert isinstance(found, Event)
            assert msgspec.json.decode(msgspec.json.encode(found), type=type(found)) == found


@pytest.mark.parametrize("seed", range(3))
def test_a_log_cut_anywhere_warns_and_keeps_its_earlier_commands(seed):
    chance = random.Random(seed)
    for log in LOGS:
        data = log.read_bytes()
        kept = data[: chance.randrange(len(data) // 2, len(data))].rstrip(b"}\n")
        whole, cut = (list(read_bytes(part, "log").events) for part in (data, kept))
        last = kept.count(b"\n") + 1
        assert [spot.at.line for spot in only(BlindSpot, cut) if spot.warn] == [last]
        assert all(ran in cut for ran in only(Command, whole) if ran.result_at.line < last - 2)
        assert all(said.at.line < last for said in only(Message, cut))
