"""The tables as they are now. A change here needs a new file in `migrations/versions`."""

from sqlalchemy import Boolean, Column, Integer, LargeBinary, MetaData, Table, Text

metadata = MetaData()


def _texts(*names: str) -> list[Column[str]]:
    return [Column(name, Text, nullable=False) for name in names]


OUTCOMES = ("backed", "contradicted", "unbacked", "unclear", "undisclosed")
_FILES = ("report", "message", "export", "log", "live")

runs = Table(
    "runs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("fingerprint", Text, nullable=False, unique=True),
    Column("created", Text, nullable=False, index=True),
    Column("session", Text, nullable=False, index=True),
    Column("owner", Text, nullable=False, index=True),
    *_texts("title", "name", "format", "project", "model", "agent", "started", "submitter"),
    Column("published", Boolean, nullable=False),
    *(Column(name, Integer, nullable=False) for name in OUTCOMES),
)
files = Table(
    "files",
    metadata,
    Column("run", Text, primary_key=True),
    *(Column(name, LargeBinary, nullable=False) for name in _FILES),
)
entries = Table(
    "entries",
    metadata,
    Column("session", Text, primary_key=True),
    Column("sequence", Integer, primary_key=True, autoincrement=False),
    *_texts("once", "envelope"),
)
checkpoints = Table(
    "checkpoints",
    metadata,
    Column("session", Text, primary_key=True),
    Column("time", Text, nullable=False, index=True),
    *_texts("envelope"),
)
api_keys = Table(
    "api_keys",
    metadata,
    Column("id", Text, primary_key=True),
    Column("digest", Text, nullable=False, unique=True),
    *_texts("name", "role", "created", "revoked"),
)
sign_ins = Table(
    "sign_ins", metadata, Column("digest", Text, primary_key=True), *_texts("api_key", "expires")
)
signers = Table("signers", metadata, Column("id", Text, primary_key=True), *_texts("name", "key"))
