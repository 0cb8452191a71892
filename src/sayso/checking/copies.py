"""A whole log without its secrets, to store or to send. It reads as before, line for line."""

import json
import re
from contextlib import suppress
from itertools import groupby

from sayso.masking import Masker
from sayso.readers.evidence.text import without_escapes

_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_END = '"\n '
# All that `without_escapes` drops starts here, so it leaves the end of each part.
_BEFORE_ESCAPE = re.compile(r"(?=\x1b|\^\[|\ufeff)")
_MEMBER = re.compile(rf'(?P<label>"[\w-]{{1,80}}+"[ ]?:[ ]?)?(?P<value>{_STRING})')


def masked_copy(text: str, masker: Masker | None = None) -> str:
    """In a line of JSON each string is masked as it reads, which escapes would hide or break."""
    masker = masker or Masker()
    if not (text.lstrip().startswith(("{", "[")) or '\n{"' in text):
        masker.learn(without_escapes(text))
        return _filled(text, masker)
    runs = [(True, text)] if _is_json(text) else _runs(text)
    found = {m[0]: m.groups("") for is_json, run in runs if is_json for m in _MEMBER.finditer(run)}
    members = {member: (label, json.loads(value)) for member, (label, value) in found.items()}
    # Each with its key, which may be all that shows it to be a secret. One long text is searched
    # many times faster than its parts.
    joined = "".join(f'{label}"{value}{_END}' for label, value in members.values())
    for part in (joined, *(run for is_json, run in runs if not is_json)):
        masker.learn(without_escapes(part))
    filled, changed, at = _filled(joined, masker), {}, 0
    for member, (label, value) in members.items():
        at += len(label) + 1
        if (masked := filled[at : at + len(value)]) != value:
            changed[member] = label + json.dumps(masked)
        at += len(value) + len(_END)
    return "\n".join(
        _MEMBER.sub(lambda m: changed.get(m[0], m[0]), run) if is_json else _filled(run, masker)
        for is_json, run in runs
    )


def _filled(text: str, masker: Masker) -> str:
    """Colours can split a secret, or part it from its label, as `grep --color` does. They stay."""
    if "\x1b" in text:
        parts = _BEFORE_ESCAPE.split(text)
        words = [without_escapes(part) for part in parts]
        filled, at = masker.fill("".join(words)), 0
        for index, (part, shown) in enumerate(zip(parts, words, strict=True)):
            parts[index] = part[: len(part) - len(shown)] + filled[at : at + len(shown)]
            at += len(shown)
        text = "".join(parts)
    return masker.fill(text)


def _runs(text: str) -> list[tuple[bool, str]]:
    """Neighbouring lines stay together, because a private key spans many."""
    return [(key, "\n".join(lines)) for key, lines in groupby(text.split("\n"), _is_json)]


def _is_json(text: str) -> bool:
    with suppress(ValueError, RecursionError):
        return text.lstrip().startswith(("{", "[")) and bool(json.loads(text))
    return False
