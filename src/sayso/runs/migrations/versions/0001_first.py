"""The first tables. A released migration never changes, so it shares no code with `tables`."""

from alembic import op
from sqlalchemy import Boolean, Column, Integer, LargeBinary, Text

revision = "0001"
down_revision = None


def _texts(*names: str) -> list[Column[str]]:
    return [Column(name, Text, nullable=False) for name in names]


def upgrade() -> None:
    outcomes = ("backed", "contradicted", "unbacked", "unclear", "undisclosed")
    files = ("report", "message", "export", "log", "live")
    op.create_table(
        "runs",
        Column("id", Text, primary_key=True),
        Column("fingerprint", Text, nullable=False, unique=True),
        Column("created", Text, nullable=False, index=True),
        Column("session", Text, nullable=False, index=True),
        Column("owner", Text, nullable=False, index=True),
        *_texts("title", "name", "format", "project", "model", "agent", "started", "submitter"),
        Column("published", Boolean, nullable=False),
        *(Column(name, Integer, nullable=False) for name in outcomes),
    )
    op.create_table(
        "files",
        Column("run", Text, primary_key=True),
        *(Column(name, LargeBinary, nullable=False) for name in files),
    )
    op.create_table(
        "entries",
        Column("session", Text, primary_key=True),
        Column("sequence", Integer, primary_key=True, autoincrement=False),
        *_texts("once", "envelope"),
    )
    op.create_table(
        "checkpoints",
        Column("session", Text, primary_key=True),
        Column("time", Text, nullable=False, index=True),
        *_texts("envelope"),
    )
    op.create_table(
        "api_keys",
        Column("id", Text, primary_key=True),
        Column("digest", Text, nullable=False, unique=True),
        *_texts("name", "role", "created", "revoked"),
    )
    op.create_table(
        "sign_ins", Column("digest", Text, primary_key=True), *_texts("api_key", "expires")
    )
    op.create_table("signers", Column("id", Text, primary_key=True), *_texts("name", "key"))
