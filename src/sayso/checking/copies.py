"""A whole log without its secrets, to store or to send. It reads as before, line for line."""

import json
import re
from contextlib import suppress
from itertools import groupby

from sayso.masking import Masker
from sayso.readers.evidence.text import without_escapes

_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_MEMBER = re.compile(rf'(?P<label>"[\w-]{{1,80}}+"[ ]?:[ ]?)?(?P<value>{_STRING})')


def masked_copy(text: str, masker: Masker | None = None) -> str:
    """In a line of JSON each string is masked as it reads, which escapes would hide or break."""
    masker = masker or Masker()
    if not (text.lstrip().startswith(("{", "[")) or '\n{"' in text):
        masker.learn(without_escapes(text))
        return masker.fill(text)
    runs = [(True, text)] if _is_json(text) else _runs(text)
    members = {m[0]: _read(m) for is_json, run in runs if is_json for m in _MEMBER.finditer(run)}
    for label, value in members.values():
        masker.learn(f'{label}"{without_escapes(value)}"')
    for is_json, run in runs:
        if not is_json:
            masker.learn(without_escapes(run))
    changed = {}
    for member, (label, value) in members.items():
        # With its key, which may be all that shows the value to be a secret.
        masked = masker.fill(f'{label}"{value}"')[len(label) + 1 : -1]
        if masked != value:
            changed[member] = label + json.dumps(masked)
    return "\n".join(
        _MEMBER.sub(lambda m: changed.get(m[0], m[0]), run) if is_json else masker.fill(run)
        for is_json, run in runs
    )


def _runs(text: str) -> list[tuple[bool, str]]:
    """Neighbouring lines stay together, because a private key spans many."""
    return [(key, "\n".join(lines)) for key, lines in groupby(text.split("\n"), _is_json)]


def _is_json(text: str) -> bool:
    with suppress(ValueError, RecursionError):
        return text.lstrip().startswith(("{", "[")) and bool(json.loads(text))
    return False


def _read(member: re.Match[str]) -> tuple[str, str]:
    return member["label"] or "", json.loads(member["value"])
