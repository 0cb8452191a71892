"""Put the example's report into the README's first `text` block. `make readme` runs this."""

import os
from pathlib import Path

import sayso
from sayso.reports.terminal import Screen, render

FENCE = "```"

os.chdir(Path(__file__).parents[1])
readme = Path("README.md")
head, opening, rest = readme.read_text(encoding="utf-8").partition(f"{FENCE}text\n")
report = render(sayso.check("examples/retry.jsonl"), Screen())
readme.write_text(head + opening + report + rest[rest.index(FENCE) :], "utf-8", newline="\n")
