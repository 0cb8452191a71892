"""How often each rule was right on logs that it was not fitted on."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from sayso.model.report import UNMEASURED

ANY_RULE = "*"  # what holds for a rule of that verdict with no cases of its own


def confidence_of(rule: str, verdict: str) -> float:
    """Above 0 and below 1. `verdict` may also be "undisclosed"."""
    rules = _table().get(verdict, {})
    row = rules.get(rule) or rules.get(ANY_RULE)
    return row["confidence"] if row else UNMEASURED


@cache
def _table() -> Mapping[str, Mapping[str, Mapping[str, float]]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
