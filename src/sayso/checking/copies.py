"""A whole log without its secrets, to store or to send. It reads as before, line for line."""

import json
import re
from contextlib import suppress
from itertools import groupby

from sayso.masking import Masker
from sayso.readers.evidence.text import without_escapes

_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_END = '"\n '
_MEMBER = re.compile(rf'(?P<label>"[\w-]{{1,80}}+"[ ]?:[ ]?)?(?P<value>{_STRING})')


def masked_copy(text: str, masker: Masker | None = None) -> str:
    """In a line of JSON each string is masked as it reads, which escapes would hide or break."""
    masker = masker or Masker()
    if not (text.lstrip().startswith(("{", "[")) or '\n{"' in text):
        masker.learn(without_escapes(text))
        return masker.fill(text)
    runs = [(True, text)] if _is_json(text) else _runs(text)
    found = {m[0]: m.groups("") for is_json, run in runs if is_json for m in _MEMBER.finditer(run)}
    members = {member: (label, json.loads(value)) for member, (label, value) in found.items()}
    # Each with its key, which may be all that shows it to be a secret. One long text is searched
    # many times faster than its parts.
    joined = "".join(f'{label}"{value}{_END}' for label, value in members.values())
    for part in (joined, *(run for is_json, run in runs if not is_json)):
        masker.learn(without_escapes(part))
    filled, changed, at = masker.fill(joined), {}, 0
    for member, (label, value) in members.items():
        at += len(label) + 1
        if (masked := filled[at : at + len(value)]) != value:
            changed[member] = label + json.dumps(masked)
        at += len(value) + len(_END)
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
