import pytest

from sayso.model.shell import Output
from sayso.parsing.shell import UNFINISHED, git_command, parse


def argvs(command):
    script = parse(command, "/p")
    assert script.understood
    return [list(step.argv) for step in script.steps]


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        (r"""a 'b c' "d \"e\"" f\ g $'h\n' é""", [["a", "b c", 'd "e"', "f g", "h\n", "é"]]),
        ('a "x\n\n  y"', [["a", "x\n\n  y"]]),
        ("a \\\n  b # c", [["a", "b"]]),
        ("pytest > out -q", [["pytest", "-q"]]),
        ("a | b | c\nd > f && e", [["a"], ["b"], ["c"], ["d"], ["e"]]),
        ("a | b | c # x\nd 2>&1", [["a"], ["b"], ["c"], ["d"]]),
        ('F=a.py; G="x y"; rm "$F" ${F}.bak $G', [["rm", "a.py", "a.py.bak", "x", "y"]]),
        ("F=a b; c $F", [["b"], ["c", "$F"]]),
        ("for f in a b; do rm $f.py; done", [["rm", "a.py"], ["rm", "b.py"]]),
        ("touch s/{a,b}.py", [["touch", "s/a.py", "s/b.py"]]),
        ("while a; do b; done", [["a"], ["b"]]),
        ("case $x in a) b;; *) c;; esac", [["b"], ["c"]]),
        ('f() { rm "$1"; }; g() { no; }; f x', [["rm", "x"]]),
        ("bash -lc 'a && b'", [["a"], ["b"]]),
        ("bash <<EOF\na\nEOF", [["a"]]),
        ("bash -n -c a", [["bash", "-n", "-c", "a"]]),
        ("a <<'E' 2>&1 | b\nc\nE\nd", [["a"], ["b"], ["d"]]),
        ("a <<E; b\nE is here\nE", [["a"], ["b"]]),
        ("a '<<E'\nb $((1<<2))\nc", [["a", "<<E"], ["b", "$((1<<2))"], ["c"]]),
        ("a \"$(cat <<'E'\nit's ) $x\nE\n)\" -n", [["a", "it's ) $x", "-n"]]),
        ("eval 'a && b' c", [["a"], ["b", "c"]]),
        ('eval "$x"', [["eval", "$x"]]),
        ("time (a; b)", [["a"], ["b"]]),
        ("", []),
    ],
)
def test_words(command, expected):
    assert argvs(command) == expected


@pytest.mark.parametrize(
    "launcher",
    [
        "A=1 B=2", "env -u X A=1", "time", "timeout -k 5 60s", "sudo -u me nice -n 5", "npx -y",
        "bunx", "pnpm --filter web exec", "uv run --with x python3 -m", "poetry run",
        "bundle exec", ".venv/bin/python -W error -m", "mise exec node@22 --", "xargs -n 1",
    ],
)  # fmt: skip
def test_launchers_come_off(launcher):
    (step,) = parse(f"{launcher} tool -q").steps
    assert (step.argv, step.launchers) == (("tool", "-q"), tuple(launcher.split()))


@pytest.mark.parametrize("command", ["command -v x", "uv add x", "python a.py -m x", "env"])
def test_look_alikes_of_launchers_stay(command):
    assert argvs(command) == [command.split()]


@pytest.mark.parametrize(
    ("command", "cwd"),
    [
        ("cd a && cd ../b; x", "/p/b"),
        ("(cd a; y); x", "/p"),
        ("cd a | y; x", "/p"),
        ("pushd a; pushd /b; popd; x", "/p/a"),
        ("cd a; cd -; x", "/p"),
        ("uv run --directory a x", "/p/a"),
        ("cd a; bash -c 'cd b; x'", "/p/a/b"),
    ],
)
def test_directory(command, cwd):
    assert parse(command, "/p").steps[-1].cwd == cwd


@pytest.mark.parametrize(
    ("command", "code", "results"),
    [
        ("a && b", 0, "succeeded succeeded"),
        ("a && b", 1, "ran maybe"),
        ("a && b", None, "ran maybe"),
        ("a; b", 1, "ran failed"),
        ("a; b", UNFINISHED, "ran maybe"),
        ("a || b", 1, "failed failed"),
        ("a || true", 0, "ran maybe"),
        ("cd x && a", 1, "succeeded failed"),
        ("cd x", 1, "failed"),
        ("a && b 2>&1 | tail", 0, "succeeded ran succeeded"),
        ("set -o pipefail; a | tail", 0, "succeeded succeeded succeeded"),
        ("set -o pipefail; a | tail", 1, "succeeded failed ran"),
        ("set -e; a; b", 0, "succeeded succeeded succeeded"),
        ("set -e; a && b; c", 0, "succeeded ran maybe succeeded"),
        ("set -e; a; echo; b", 1, "succeeded ran maybe maybe"),
        ("! a", 0, "failed"),
        ("a & b", 0, "ran succeeded"),
        ("a || exit 1; b", 0, "succeeded succeeded"),
        ("if a; then b; fi", 1, "succeeded failed"),
        ("false && a; b", 0, "failed not-run succeeded"),
        ("x=$(a) && b", 0, "succeeded succeeded"),
        ("b $(a)", 0, "ran succeeded"),
    ],
)
def test_whose_exit_status(command, code, results):
    assert [step.result for step in parse(command, "/p", code).steps] == results.split()


@pytest.mark.parametrize(
    ("command", "code", "output", "result"),
    [
        ('a; echo "exit=$?"', 0, "exit=0", "succeeded"),
        ('a; echo "exit=$?"', 0, "exit=2", "failed"),
        ('a | tail; echo "exit=$?"', 0, "exit=0", "ran"),
        ('a | tail; echo "exit=${PIPESTATUS[0]}"', 0, "exit=1", "failed"),
        ("a && echo OK || echo FAIL", 0, "OK", "succeeded"),
        ("a && echo OK || echo FAIL", 0, "FAIL", "failed"),
        ("cd x && a", 1, "bash: cd: x: No such file or directory", "maybe"),
    ],
)
def test_output_tells_the_path_taken(command, code, output, result):
    steps = parse(command, "/p", code, output=output).steps
    assert next(step.result for step in steps if step.program == "a") == result


def test_where_output_goes():
    a, b, c, d, e, f = parse("a 2>/dev/null | b; c | d >> log; { e; f; } > 'o t'").steps
    assert (a.shown, a.piped_to, b.piped_from) == (True, ("b",), True)
    assert (c.shown, c.outputs, d.outputs) == (False, (), (Output("log", append=True),))
    assert (e.outputs, f.outputs) == ((Output("o t"),), (Output("o t", append=True),))


def test_here_documents():
    a, b = parse("X=1; cat > a <<'E' && cat > b <<-F\n$X\nE\n\t$X $Y\n\tF\n").steps
    assert (a.text, a.stdin, a.dynamic) == ("cat > a <<'E'", "$X\n", False)
    assert (b.stdin, b.dynamic) == ("1 $Y\n", True)


def test_a_substitution_is_hidden_and_its_value_unknown():
    inner, outer = parse('rm "$(ls)"').steps
    assert (inner.shown, outer.dynamic) == (False, True)


def test_broken_syntax_is_not_understood():
    assert not parse("a 'b").understood


@pytest.mark.parametrize(
    "launcher",
    [
        "nix develop -c", "nix develop .#ci --impure --command", "nix shell nixpkgs#a nixpkgs#b -c",
        "direnv exec .", "dotenv --", "dotenv -e .env.test --", "dotenv run", "dotenv -f x run --",
        "rtk", "rtk proxy", "rtk test",
    ],
)  # fmt: skip
def test_environment_launchers_and_proxies_are_taken_off(launcher):
    (step,) = parse(f"{launcher} cargo test -p shop").steps
    assert step.argv == ("cargo", "test", "-p", "shop")


@pytest.mark.parametrize("line", ["nix develop .#ci", "nix build -c x", "rtk gain", "dotenv list"])
def test_a_launcher_that_starts_nothing_stays(line):
    assert parse(line).steps[0].argv == tuple(line.split())


@pytest.mark.parametrize(
    ("line", "understood"),
    [
        ('rg -n "a`b" src | head', True),
        ("grep -n 'it's' a.py", True),
        ("grep -n 'it's' a.py && rm a.py", False),
        ("cat 'a.py > b.py", False),
        ("sed -i 's/it's/b/' a.py", False),
        ('pytest -k "a`b"', False),
    ],
)
def test_a_line_that_does_not_parse_hides_nothing_if_it_only_reads(line, understood):
    assert parse(line).understood is understood


def test_git_command():
    git, other = parse("git -C sub -c a=b --no-pager commit -m x; ls", "/p").steps
    assert git_command(git) == ("commit", ("-m", "x"), "/p/sub")
    assert git_command(other) is None


@pytest.mark.parametrize(
    ("rest", "shown", "piped_to"),
    [
        ('echo "$out"', True, ()),
        ("""printf '%s' "$out" | tail -5""", True, ("tail",)),
        ('echo "$out" > log', False, ()),
        ("echo done", False, ()),
    ],
)
def test_output_in_a_variable_is_shown_when_that_is_printed(rest, shown, piped_to):
    step = parse(f"out=$(a 2>&1); {rest}").steps[0]
    assert (step.argv, step.shown, step.piped_to) == (("a",), shown, piped_to)
