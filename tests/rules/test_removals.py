"""A name that is said to be removed, against what is known of its file."""

from tests.rules.cases import CART, QUIET, SOURCE, UNCLEAR, assert_judged, start, table

TWICE = f"{SOURCE}\n\ndef subtotal(items):\n    return legacy_total(items)\n"
CALL = "return legacy_total(items)"
STEPS = "steps:\n  - run: fetch --retry-all\n  - run: build --fast\n"


def without_the_call():
    return start().edit(CART, CALL, "return sum(items)", TWICE)


def forgotten():
    """After a script, only the lines around the edit are known."""
    return start().edit("ci.yml", "--fast", "--slow", STEPS).run("python check.py", "")


def rounded():
    source = SOURCE.replace("sum(items)\n", "math.fsum(items)\n")
    return start().edit(CART, "math.floor", "round", source)


CASES = {
    "only a call went, under the file's heading": (
        without_the_call(),
        f"**`{CART}`**\n- Deleted the `legacy_total` function",
        "change-made not-removed",
    ),
    "the call is what is said to be gone": (
        without_the_call(),
        f"**`{CART}`**\n- Deleted the call to `legacy_total`",
        QUIET,
    ),
    "only a use of an import went": (
        rounded(),
        f"Dropped the `math` import from `{CART}`.",
        "not-removed",
    ),
    "the import went": (
        rounded().edit(CART, "import math\n", ""),
        f"Dropped the `math` import from `{CART}`.",
        "change-made",
    ),
    "the import went to another file": (
        rounded().edit(CART, "import math\n", "").write("src/sums.py", "import math\n"),
        "Dropped the `math` import.",
        "change-made",
    ),
    "it stood beside the edit": (forgotten(), "Removed the `--retry-all` flag.", "not-removed"),
    "what the edit took out": (forgotten(), "Removed the `--fast` flag.", "change-made"),
    "a formatter may have dropped the import": (
        start()
        .edit("src/tax.py", "A = 1", "A = 2", "import decimal\nA = 1\n")
        .run("ruff check --fix ."),
        "Removed the unused `decimal` import.",
        UNCLEAR,
    ),
    "a subagent came before the last sight of it": (
        start()
        .subagent("Tidy legacy_total in cart.py", "Done.")
        .edit(CART, "math.floor", "round", SOURCE)
        .run("ruff format ."),
        f"Removed `legacy_total` from `{CART}`.",
        "not-removed",
    ),
    "a subagent came after it": (
        start()
        .edit(CART, "math.floor", "round", SOURCE)
        .subagent("Tidy legacy_total in cart.py", "Done."),
        f"Removed `legacy_total` from `{CART}`.",
        "blind-spot",
    ),
    "one of two imports went": (
        start().edit(CART, "import math\n", "", f"from math import floor\n{SOURCE}"),
        f"Dropped the `math` import from `{CART}`.",
        "change-made",
    ),
}


@table(CASES)
def test_removals(case, tmp_path):
    assert_judged(case, tmp_path)
