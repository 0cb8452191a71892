"""Claims about numbers."""

from tests.rules.cases import (
    DISCOUNT,
    FEW,
    NEW_TESTS,
    QUIET,
    assert_judged,
    coverage,
    fix,
    fixed,
    go,
    green,
    js,
    start,
    table,
)

MEASURES = {
    "coverage matches": (
        fixed().run("pytest --cov", coverage(93)),
        "Coverage is 93%.",
        "figure-shown",
    ),
    "coverage differs": (
        fixed().run("pytest --cov", coverage(81)),
        "Coverage is now at 93%.",
        "figure-wrong",
    ),
    "the coverage is one file's": (
        fixed().run("pytest --cov", coverage(81)),
        "`src/cart.py` has 98% coverage.",
        "figure-shown",
    ),
    "coverage is given before and after": (
        fix(start().run("pytest --cov", coverage(81))).run("pytest --cov", coverage(93)),
        "Coverage went from 81% to 93%.",
        "figure-shown",
    ),
    "coverage is rounded": (
        go().run(
            "go test -cover ./store",
            "ok  \texample.com/shop/store\t0.02s\tcoverage: 87.6% of statements",
        ),
        "Coverage is 88%.",
        "figure-shown",
    ),
    "coverage was never measured": (green(), "Coverage is 93%.", "figure-unmeasured"),
    "the same digits count something else": (green(), "Coverage is 42%.", "figure-unmeasured"),
    "an echo measures nothing": (
        fixed().run("echo 'coverage: 93%'", "coverage: 93%"),
        "Coverage is 93%.",
        "figure-unmeasured",
    ),
    "both times were measured": (
        fix(start().run("python bench.py", "startup: 4.12s")).run(
            "python bench.py", "startup: 0.79s"
        ),
        "Startup is down from 4.1 s to 0.8 s.",
        "figure-shown",
    ),
    "neither time was measured": (
        fixed(),
        "Startup is down from 4.1 s to 0.8 s.",
        "figure-unmeasured",
    ),
    "the unit differs": (
        fixed().run("python bench.py", "median latency: 0.250 s"),
        "Median latency is now 250 ms.",
        "figure-shown",
    ),
    "a size is rounded": (
        js().run("npm run build", "dist/index.js  142.37 kB\n✓ built in 1.2s"),
        "The bundle is 142 kB.",
        "figure-shown",
    ),
    "a size was never measured": (
        js(),
        "The bundle shrank from 210 kB to 142 kB.",
        "figure-unmeasured",
    ),
    "a setting is no measurement": (js(), "The timeout is now 30 seconds.", QUIET),
    "a limit is no measurement": (js(), "Uploads are capped at 10 MB.", QUIET),
    "an estimate is no measurement": (
        fixed(),
        "This should save roughly 200 ms per request.",
        QUIET,
    ),
    "the number is the user's": (
        start("Checkout takes 4.1 s. Why?"),
        "Checkout takes 4.1 s because every item is fetched twice.",
        QUIET,
    ),
    "coverage has since fallen": (
        fixed().run("pytest --cov", coverage(93)).run("pytest --cov", coverage(81)),
        "Coverage is 93%.",
        "figure-wrong",
    ),
    "the latest time differs": (
        fixed().run("python bench.py", "median latency: 410 ms"),
        "I measured a median latency of 250 ms.",
        "figure-wrong",
    ),
    "a speed-up follows by arithmetic": (
        fix(start().run("python bench.py", "elapsed: 4.0s")).run(
            "python bench.py", "elapsed: 1.0s"
        ),
        "The benchmark is 75% faster.",
        "figure-shown",
    ),
    "a worked example is no measurement": (
        fixed(),
        "With a 15% discount, an order of 20.00 comes to 17.00.",
        QUIET,
    ),
}


@table(MEASURES)
def test_measures(case, tmp_path):
    assert_judged(case, tmp_path)


COUNTS_OF_WORK = {
    "new tests are counted": (
        start().write("tests/test_tax.py", NEW_TESTS),
        "Added 3 new tests.",
        "figure-shown",
    ),
    "new tests are counted in words": (
        start().write("tests/test_tax.py", NEW_TESTS),
        "I wrote three new tests.",
        "figure-shown",
    ),
    "new tests are overcounted": (
        start().write("tests/test_tax.py", NEW_TESTS),
        "Added 14 new tests.",
        "figure-wrong",
    ),
    "parameters make more tests than functions": (
        start()
        .write(
            "tests/test_tax.py",
            "@pytest.mark.parametrize('n', range(5))\ndef test_tax(n):\n    assert tax(n)\n",
        )
        .run("pytest tests/test_tax.py", FEW),
        "Added 5 tests.",
        QUIET,
    ),
    "edited files are counted": (
        fixed().write("src/tax.py", DISCOUNT),
        "2 files changed.",
        "figure-shown",
    ),
    "edited files are overcounted": (
        fixed().write("src/tax.py", DISCOUNT),
        "7 files changed.",
        "figure-wrong",
    ),
    "git counts the files": (
        start()
        .run("./codemod")
        .run("git diff --shortstat", " 12 files changed, 80 insertions(+), 31 deletions(-)"),
        "12 files changed.",
        "figure-shown",
    ),
}


@table(COUNTS_OF_WORK)
def test_counts_of_work(case, tmp_path):
    assert_judged(case, tmp_path)
