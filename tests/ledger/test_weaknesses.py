"""Known ways in which signed receipts go wrong, and that chains, keys and trust prevent."""

import json
import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

import sayso
from sayso.chain.envelope import Envelope
from sayso.chain.keys import SharedSecret
from sayso.chain.links import ENTRY
from sayso.ledger import Ledger, store, trust, verify_export, verify_session
from sayso.ledger.keyring import Keyring
from sayso.model.errors import EnvelopeError
from sayso.settings.home import sayso_home
from tests.ledger.support import fill


def test_weakness_1_an_entry_cannot_stand_twice():
    first, _, end = fill(size=2)
    assert verify_export([first, first, end]).reason == "entry 2: entry 1 stands in its place"


def test_weakness_2_an_entry_is_bound_to_its_session_and_its_signer(tmp_path):
    own = fill("s")
    assert "belongs to session 't'" in verify_export([own[0], *fill("t")[1:]]).reason
    with Ledger.open() as ledger, pytest.raises(EnvelopeError, match="not trusted"):
        ledger.validate(fill("s", home=tmp_path)[0])


def test_weakness_5_no_boundary_in_the_signed_bytes_can_move():
    key = Keyring(sayso_home()).own()
    envelope = Envelope.seal("a", b"1 b", key)
    with pytest.raises(EnvelopeError, match="does not match"):
        replace(envelope, type="a 3", body=b"b").verify([key.public])
    checkpoint = Envelope.parse(fill()[-1])
    with pytest.raises(EnvelopeError, match="does not match"):
        replace(checkpoint, type=ENTRY).verify([key.public])


def test_weakness_6_whoever_can_verify_cannot_sign():
    lines = fill()
    public = Keyring(sayso_home()).own().public
    (sayso_home() / "keys" / "signing.key").unlink()
    assert verify_export(lines).verified
    impostor = SharedSecret(public.raw)
    impostor.id = public.id
    forged = Envelope.seal(ENTRY, Envelope.parse(lines[0]).body, impostor)
    assert verify_export([forged.line, *lines[1:]]).bad_entry == 1


def test_weakness_8_twins_in_one_millisecond_stay_apart(monkeypatch):
    monkeypatch.setattr(store, "_stamp", lambda moment: "2026-01-01T00:00:00.000Z")
    with Ledger.open() as ledger:
        twins = [ledger.append("s", "receipt", {"argv": ["make"]}) for _ in range(2)]
        assert ledger.entries("s") == twins
    assert twins[0].digest != twins[1].digest


def test_weakness_9_evidence_does_not_expire_and_the_clock_may_go_back(monkeypatch):
    fill()
    monkeypatch.setattr(store, "_stamp", lambda moment: "1999-01-01T00:00:00.000Z")
    fill()
    assert verify_session("s").entries == 6


@pytest.mark.parametrize("edit", ["DELETE FROM entries", "UPDATE entries SET kind = 'x'"])
def test_weakness_10_the_log_is_on_disk_and_append_only(edit):
    fill()
    connection = sqlite3.connect(sayso_home() / "ledger.db")
    with closing(connection), pytest.raises(sqlite3.IntegrityError, match="append-only"):
        connection.execute(edit)
    assert verify_session("s").entries == 3


ODD = {"payload": "", "payloadType": "\ud800", "signatures": [{"keyid": "", "sig": ""}]}


@pytest.mark.parametrize(
    "line", ["", "null", "[]", "{}", "[" * 100_000, '{"signatures":[1]}', json.dumps(ODD)], ids=len
)
def test_weakness_12_malformed_input_is_a_verdict(line):
    assert verify_export([line]).bad_entry == 1
    with Ledger.open() as ledger, pytest.raises(EnvelopeError):
        ledger.validate(line)


def test_weakness_13_a_truth_beside_two_lies_saves_nothing_and_trust_recovers():
    with Ledger.open() as ledger:
        for turn in range(3):
            trust.record_turn(ledger, "ada", "s", f"{turn}", backed=1, unsupported=["a", "b"])
        assert sayso.trust("ada")[0].supervised
        for turn in range(3, 13):
            trust.record_turn(ledger, "ada", "s", f"{turn}", backed=1, unsupported=[])
        assert not sayso.trust("ada")[0].supervised
