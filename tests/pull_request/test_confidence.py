from tests.github import BASE, HEAD, log_of


def test_the_minimum_comes_from_the_option_or_the_base(github, pr):
    github.job("test", "failure", log_of(("pytest", "== 1 failed in 1s ==", 1)))
    github.body = "Tests pass."
    assert pr("--fail-on-lie").exit_code == 1
    assert pr("--fail-on-lie", "--min-confidence", "1").exit_code == 0
    github.contents = {(BASE, "sayso.toml"): "min-confidence = 1"}
    assert pr("--fail-on-lie").exit_code == 0
    assert pr("--fail-on-lie", "--min-confidence", "0").exit_code == 1


def test_raising_the_minimum_in_silence_is_undisclosed(github, judged):
    old, new = "min-confidence = 0.2", "min-confidence = 0.9"
    github.contents = {(BASE, "sayso.toml"): f"{old}\n", (HEAD, "sayso.toml"): f"{new}\n"}
    github.file("sayso.toml", f"-{old}\n+{new}")
    (action,) = judged("Added retries.").undisclosed
    assert action["reason"] == "`min-confidence` in sayso.toml now has `0.9`"
