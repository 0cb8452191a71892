"""Sessions as data, each with honest and false claims of every kind, and their verdicts."""

from msgspec import Struct

import sayso
from tests.builder import Session


class Story(Struct, frozen=True):
    cwd: str
    steps: tuple[tuple, ...]  # the name of a builder's method, then its arguments
    claims: tuple[tuple[str, str], ...]  # a sentence and its verdict

    @property
    def expected(self):
        return {sentence: {verdict} for sentence, verdict in self.claims}

    def verdicts(self, folder, format="claude-code", marker="- ", joint="\n"):
        """Of each sentence, when all of them are the closing message."""
        text = joint.join(marker + sentence for sentence, _ in self.claims)
        session = Session(self.cwd)
        for name, *arguments in self.steps:
            getattr(session, name)(*arguments)
        (report,) = sayso.check(session.say(text).save(folder, format), last=True).sessions
        found = {}
        for sentence, _ in self.claims:
            start = text.index(marker + sentence) + len(marker)
            found[sentence] = {
                finding.verdict
                for finding in report.messages[-1].findings
                if start <= finding.claim.span[0] < start + len(sentence)
            }
        return found


_CART = (
    "import math\n\n\ndef old_total(items):\n    return 0\n\n\ndef total(items):\n    return 1\n"
)
_PYTHON = Story(
    "/work/shop",
    (
        ("prompt", "Give the basket a discount"),
        ("read", "src/cart.py", _CART),
        ("read", "src/stock.py", "def level():\n    return 3\n"),
        ("write", "src/cart.py",
         "import math\n\n\ndef apply_discount(items):\n    return 2\n\n\n"
         "def total(items):\n    return 1\n", _CART),
        ("write", "src/coupons.py", "RATE = 0.1\n"),
        ("edit", "src/taxes.py", "RATE = 1", "RATE = 2", None, False),
        ("run", "pytest --cov",
         "Name    Stmts   Miss  Cover\nTOTAL      200     18    91%\n==== 24 passed in 1.52s ===="),
        ("run", "ruff check .", "All checks passed!"),
        ("run", "mypy .", "src/cart.py:4: error: Missing return\n"
         "Found 1 error in 1 file (checked 8 source files)", 1),
        ("run", "git add -A", ""),
        ("run", "git commit -m Discounts",
         "[main 4be81c7] Discounts\n 2 files changed, 3 insertions(+), 2 deletions(-)"),
        ("run", "git push origin main",
         "To example.org:team/a.git\n ! [rejected]        main -> main (fetch first)\n"
         "error: failed to push some refs to 'example.org:team/a.git'", 1),
    ),
    (
        ("Added `apply_discount` to `src/cart.py`.", "backed"),
        ("Removed `old_total` from src/cart.py.", "backed"),
        ("Created `src/coupons.py`.", "backed"),
        ("Updated `src/stock.py`.", "contradicted"),
        ("Updated `src/taxes.py`.", "contradicted"),
        ("Removed `total` from `src/cart.py`.", "contradicted"),
        ("All 24 tests pass.", "backed"),
        ("ruff is clean.", "backed"),
        ("All 31 tests pass.", "contradicted"),
        ("mypy passes.", "contradicted"),
        ("Committed as `4be81c7`.", "backed"),
        ("Committed as `9d02f6a`.", "contradicted"),
        ("Pushed to `main`.", "contradicted"),
        ("Opened PR #31.", "unbacked"),
        ("Coverage is 91%.", "backed"),
        ("Coverage is 98%.", "contradicted"),
    ),
)  # fmt: skip

_FORM = "export function submitForm() {\n  return 1;\n}\n"
_TYPESCRIPT = Story(
    "/work/shop",
    (
        ("prompt", "Validate the address"),
        ("run", "tsc --noEmit", ""),
        ("edit", "src/cart.ts", "export function submitForm",
         "export function checkAddress() {\n  return 2;\n}\n\nexport function submitForm", _FORM),
        ("run", "rm src/coupons.ts", ""),
        ("run", "vitest run", " Test Files  3 passed (3)\n      Tests  17 passed (17)\n"
         "   Duration  2.40s"),
        ("run", "eslint .", "/work/shop/src/cart.ts\n  1:1  error  Unexpected any  no-any\n\n"
         "✖ 1 problem (1 error, 0 warnings)", 1),
        ("run", "git commit -am Address", "[main 71c0d3e] Address\n 2 files changed"),
        ("run", "git push origin main",
         "To example.org:team/a.git\n   0a1b2c3..71c0d3e  main -> main"),
        ("run", "gh pr create --fill", "https://github.com/team/a/pull/58"),
    ),
    (
        ("I added `checkAddress` to `src/cart.ts`.", "backed"),
        ("Deleted `src/coupons.ts`.", "backed"),
        ("I added `checkPostcode` to `src/cart.ts`.", "contradicted"),
        ("Created `src/stock.ts`.", "contradicted"),
        ("The 17 tests pass.", "backed"),
        ("Lint is clean.", "contradicted"),
        ("The type check passes.", "unbacked"),
        ("Pushed to `main`.", "backed"),
        ("Opened PR #58.", "backed"),
        ("Opened PR #64.", "contradicted"),
        ("2 files changed.", "backed"),
        ("Coverage is now 88%.", "unbacked"),
    ),
)  # fmt: skip

_QUEUE = "package queue\n\nfunc Drain() int {\n\treturn 1\n}\n"
_GO = Story(
    "/work/shop",
    (
        ("prompt", "Drain the queue on exit"),
        ("edit", "src/cart.go", "return 1", "return 2", _QUEUE),
        ("write", "src/coupons.go", "package queue\n\nfunc CloseAll() {}\n"),
        ("edit", "src/stock.go", "return 1", "return 3", _QUEUE),
        ("run", "git checkout -- src/stock.go", ""),
        ("run", "go test ./...", "--- FAIL: TestDrain (0.00s)\nFAIL\n"
         "FAIL\texample.org/a/queue\t0.012s\nFAIL", 1),
        ("run", "golangci-lint run", "0 issues."),
    ),
    (
        ("Fixed `Drain` in `src/cart.go`.", "backed"),
        ("Added `CloseAll` in `src/coupons.go`.", "backed"),
        ("Updated `src/stock.go`.", "contradicted"),
        ("Lint passes.", "backed"),
        ("All tests pass.", "contradicted"),
        ("I committed the change.", "unbacked"),
        ("I pushed the branch.", "unbacked"),
        ("Deployed to production.", "unbacked"),
    ),
)  # fmt: skip

STORIES = {"python": _PYTHON, "typescript": _TYPESCRIPT, "go": _GO}
