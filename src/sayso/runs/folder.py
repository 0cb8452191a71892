"""A run as a folder of files."""

import hashlib
import io
import zipfile

from sayso.model.judged import Files


def digests(files: Files) -> dict[str, str]:
    return {name: hashlib.sha256(data).hexdigest() for name, data in files.named().items()}


def zipped(folder: str, files: Files) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.named().items():
            archive.writestr(f"{folder}/{name}", data)
    return buffer.getvalue()
