"""The rules on numbers."""

from sayso.model.rule import Rule

SHOWN = Rule(
    "figure-shown",
    "backed",
    "A tool's output shows the number for that quantity, or counting in the record gives it.",
    '"Coverage is 93%", and the coverage table ends in `TOTAL 93%`.',
)
WRONG = Rule(
    "figure-wrong",
    "contradicted",
    "The latest output for that same quantity shows another number.",
    '"Coverage is 93%", and the coverage table ends in `TOTAL 81%`.',
    "Rounding, another unit, and the number of one file or an earlier run.",
)
UNMEASURED = Rule(
    "figure-unmeasured",
    "unbacked",
    "The number is presented as measured, and nothing measured it.",
    '"Start-up is down from 4.1 s to 0.8 s", and no output holds either time.',
    "Settings, limits, estimates, and numbers that the user gave.",
)
RULES = (SHOWN, WRONG, UNMEASURED)
