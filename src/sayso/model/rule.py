"""A rule's description, as `sayso explain` and the docs give it."""

from typing import Literal

from msgspec import Struct

from sayso.model.report import Verdict


class Rule(Struct, frozen=True):
    id: str
    verdict: Verdict | Literal["undisclosed"]
    summary: str  # one sentence: what it detects
    example: str = ""  # a case where it applies
    spares: str = ""  # the honest look-alike that it leaves alone
