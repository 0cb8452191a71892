"""A run as a folder of files."""

import hashlib
import io
import zipfile

from sayso.model.judged import Files

REPORT = "report.json"


def named(files: Files) -> dict[str, bytes]:
    usual = {"final_message.md": files.message, "session.log": files.log, REPORT: files.report}
    return usual | ({"ledger.jsonl": files.export} if files.export else {})


def digests(files: Files) -> dict[str, str]:
    return {name: hashlib.sha256(data).hexdigest() for name, data in named(files).items()}


def zipped(folder: str, files: Files) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in named(files).items():
            archive.writestr(f"{folder}/{name}", data)
    return buffer.getvalue()
