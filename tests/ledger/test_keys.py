import base64
import hmac
import json
import sys

import pytest

from sayso.ledger import Ledger, verify_export, verify_session
from sayso.ledger.keyring import SECRET_VARIABLE, Keyring, read_public_key
from sayso.model.errors import LedgerError, UsageError
from sayso.settings.home import sayso_home
from tests.ledger.support import fill

SECRET = "a made-up secret of some length, for tests"


def test_securesystemslib_verifies_our_envelopes():
    dsse = pytest.importorskip("securesystemslib.dsse")
    from securesystemslib.exceptions import VerificationError
    from securesystemslib.signer import SSlibKey

    lines = fill(mark="日本")
    public = Keyring(sayso_home()).own().public
    key = SSlibKey(public.id, "ed25519", "ed25519", {"public": public.raw.hex()})
    for line in lines:
        envelope = dsse.Envelope.from_dict(json.loads(line))
        assert list(envelope.verify([key], 1)) == [public.id]
        envelope.payload += b" "
        with pytest.raises(VerificationError):
            envelope.verify([key], 1)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no permission bits")
def test_only_the_owner_can_read_the_key_and_the_ledger():
    with Ledger.open() as ledger:
        ledger.append("s", "receipt", {})
        paths = [sayso_home(), *sayso_home().rglob("*")]
        assert [path for path in paths if path.stat().st_mode & 0o077] == []


def test_a_chain_outlives_a_rotation_in_its_midst():
    keyring = Keyring(sayso_home())
    with Ledger.open() as ledger:
        ledger.append("s", "receipt", {})
        old, new = keyring.own().public, keyring.rotate().public
        assert new.id in ledger.append("s", "receipt", {}).envelope
        lines = ledger.export("s")
    assert verify_session("s").verified
    assert verify_export(lines, public_keys=[str(old), str(new)]).verified
    assert verify_export(lines, public_keys=[str(old)]).bad_entry == 2


def test_a_damaged_key_is_never_replaced_unasked():
    fill()
    path = sayso_home() / "keys" / "signing.key"
    path.write_text("oops")
    with pytest.raises(LedgerError, match="sayso key rotate"):
        fill()
    assert path.read_text() == "oops"
    Keyring(sayso_home()).rotate()
    fill()
    assert verify_session("s").entries == 6


def test_a_shared_secret_signs_with_hmac_sha256(monkeypatch, tmp_path):
    monkeypatch.setenv(SECRET_VARIABLE, SECRET)
    lines = fill()
    envelope = json.loads(lines[0])
    body = base64.b64decode(envelope["payload"])
    signed = b"DSSEv1 32 application/vnd.sayso.entry+json %d %b" % (len(body), body)
    expected = hmac.digest(SECRET.encode(), signed, "sha256")
    assert base64.b64decode(envelope["signatures"][0]["sig"]) == expected
    assert verify_export(lines, home=tmp_path).verified
    assert not (sayso_home() / "keys").exists()

    monkeypatch.setenv(SECRET_VARIABLE, SECRET + "!")
    assert "not trusted" in verify_session("s").reason
    with pytest.raises(LedgerError, match=r"hmac-\w+', which is not trusted"):
        fill()
    monkeypatch.setenv(SECRET_VARIABLE, "short")
    with pytest.raises(UsageError, match="at least 32"):
        fill()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_public_key_is_read_as_any_shell_saves_it(tmp_path, encoding):
    public = Keyring(sayso_home()).own().public
    (tmp_path / "key").write_text(f"{public}\r\n", encoding)
    assert read_public_key(tmp_path / "key").id == public.id


@pytest.mark.parametrize("given", ["ed25519:AAAA", "ed25519:é", "no-such-file", __file__, "."])
def test_what_is_no_public_key_is_refused(given):
    with pytest.raises(UsageError, match="public key"):
        read_public_key(given)
