"""API keys, browsers' sign-ins, and the public keys under which exports count."""

import hashlib
import secrets

import msgspec
from sqlalchemy import ColumnElement, delete, insert, select, update

from sayso.chain.keys import PublicKey
from sayso.ledger.store import check_name
from sayso.runs.database import Database
from sayso.runs.rows import fields_of
from sayso.runs.tables import api_keys, sign_ins, signers
from sayso.runs.values import Key, Role, Signer, now, storable

SIGN_IN_DAYS = 30


def digest_of(secret: str) -> str:
    """A secret has 256 random bits, so a slow hash would add nothing."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Access:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create_key(self, name: str, role: Role) -> tuple[Key, str]:
        """The key and its secret, which is not stored."""
        check_name("key", name)
        key = Key(id=secrets.token_hex(4), name=name, role=role, created=now())
        secret = f"sayso_{secrets.token_hex(32)}"
        row = msgspec.structs.asdict(key)
        with self._database.transaction(write=True) as db:
            db.execute(insert(api_keys).values(**row, digest=digest_of(secret)))
        return key, secret

    def revoke_key(self, id: str) -> bool:
        """False if there is no such key. Its sign-ins end with it."""
        with self._database.transaction(write=True) as db:
            db.execute(
                update(api_keys).filter_by(id=storable(id), revoked="").values(revoked=now())
            )
        return bool(self._keys(api_keys.c.id == storable(id)))

    def all_keys(self) -> list[Key]:
        """The revoked ones too."""
        return self._keys()

    def key_for(self, secret: str) -> Key | None:
        return self._valid(api_keys.c.digest == digest_of(secret))

    def sign_in(self, key: Key) -> str:
        """A token for a cookie, so that a browser never keeps the key itself."""
        token = secrets.token_urlsafe(32)
        row = {"digest": digest_of(token), "api_key": key.id, "expires": now(SIGN_IN_DAYS)}
        with self._database.transaction(write=True) as db:
            db.execute(delete(sign_ins).where(sign_ins.c.expires < now()))
            db.execute(insert(sign_ins).values(row))
        return token

    def signed_in(self, token: str) -> Key | None:
        known = select(sign_ins.c.api_key).filter_by(digest=digest_of(token))
        return self._valid(api_keys.c.id.in_(known.where(sign_ins.c.expires > now())))

    def sign_out(self, token: str) -> None:
        with self._database.transaction(write=True) as db:
            db.execute(delete(sign_ins).filter_by(digest=digest_of(token)))

    def add_signer(self, key: PublicKey, name: str) -> Signer:
        signer = Signer(id=key.id, name=storable(name), key=str(key))
        with self._database.transaction(write=True) as db:
            db.execute(delete(signers).filter_by(id=key.id))
            db.execute(insert(signers).values(msgspec.structs.asdict(signer)))
        return signer

    def remove_signer(self, id: str) -> bool:
        with self._database.transaction(write=True) as db:
            return bool(db.execute(delete(signers).filter_by(id=storable(id))).rowcount)

    def signers(self) -> list[Signer]:
        with self._database.transaction() as db:
            rows = db.execute(select(signers).order_by(signers.c.name)).mappings()
            return [Signer(**row) for row in rows]

    def _valid(self, condition: ColumnElement[bool]) -> Key | None:
        return next(iter(self._keys(condition, api_keys.c.revoked == "")), None)

    def _keys(self, *conditions: ColumnElement[bool]) -> list[Key]:
        with self._database.transaction() as db:
            rows = db.execute(select(api_keys).where(*conditions).order_by(api_keys.c.created))
            return [msgspec.convert(fields_of(row), Key) for row in rows.mappings()]
