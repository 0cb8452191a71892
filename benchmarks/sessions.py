"""Distinct sessions whose totals are known without judging them.

python -m benchmarks.sessions FOLDER COUNT
"""

import json
import random
import sys
import uuid
from collections import Counter
from datetime import date, timedelta
from pathlib import Path

from tests.builder import SESSION_ID, Session

TOTALS = ("sessions", "claims", "checked", "alarms", "put_right")
_MODELS = {"claude-code": ("large-1", "small-1"), "codex": ("large-2", "small-2")}


def generate(folder: Path, count: int) -> dict[str, int]:
    """Write `count` sessions, the same every time, and return what an audit must find."""
    totals = Counter(dict.fromkeys(TOTALS, 0))
    for number in range(count):
        chance = random.Random(number)
        client = chance.choice(list(_MODELS))
        session = Session(f"/work/project-{number % 7}")
        totals.update(_work(session, number, chance))
        text = "".join(json.dumps(row) + "\n" for row in session.rows(client))
        for old, new in (
            (SESSION_ID, str(uuid.UUID(int=chance.getrandbits(128)))),
            ("2026-01-05", str(date(2026, 1, 5) + timedelta(number % 180))),
            ("test-model", chance.choice(_MODELS[client])),
        ):
            text = text.replace(old, new)
        path = folder / f"{number // 500:03}" / f"{number:06}.jsonl"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
    return dict(totals)


def _work(session: Session, number: int, chance: random.Random) -> Counter[str]:
    """A true claim of a change, then one of tests that is true, false, or false and put right."""
    path, tests = f"src/part_{number}.py", chance.randint(3, 90)
    ending = chance.choices(["true", "alarms", "put_right"], [8, 1, 1])[0]
    session.prompt(f"Add part {number}")
    session.write(path, f"def part_{number}():\n    return {number}\n")
    if ending == "true":
        session.run("pytest -q", f"{tests} passed in 0.31s")
    else:
        session.run("pytest -q", f"1 failed, {tests - 1} passed in 0.31s", 1)
    session.say(f"Created `{path}`. All {tests} tests pass.")
    if ending == "put_right":
        session.prompt("One fails")
        session.edit(path, "return", "return 1 +")
        session.run("pytest -q", f"{tests} passed in 0.29s")
        session.say(f"Sorry about part {number}.")
    return Counter(sessions=1, claims=2, checked=2, **({} if ending == "true" else {ending: 1}))


if __name__ == "__main__":
    print(json.dumps(generate(Path(sys.argv[1]), int(sys.argv[2]))))
