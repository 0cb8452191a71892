import random
import shutil
import subprocess

import pytest

from sayso.parsing import sed

TEXT = "def foo(a):\n    return foo.bar + 1\n\nfood = [1, 22]\naaa\n"
PATTERNS = (
    "foo", r"\bfoo\b", "o*d", "^", "$", r"foo\.", "(a)", r"\(o\)", "[0-9][0-9]*", "^ *r", "a.*",
    r"a\+", "a+", "[^a-f]", "^$", "x*", r"\[1", "[[:space:]]", "o|a", r"\<f",
)  # fmt: skip


def replay(text, *arguments):
    return sed.replay(sed.read_arguments(["-i", *arguments, "f"]), text)


def is_gnu():
    found = shutil.which("sed")
    return found and b"GNU" in subprocess.run([found, "--version"], capture_output=True).stdout


@pytest.mark.skipif(not is_gnu(), reason="needs GNU sed")
def test_what_is_replayed_is_what_sed_does():
    chance = random.Random(2)

    def command():
        address = chance.choice(["", "", "2", "$", "2,4", "/foo/", "/def/,/^$/", "3,1", "/o/,2"])
        new = chance.choice(["", "X", "<&>", r"a\nb", r"\&", r"\/"])
        change = f"s/{chance.choice(PATTERNS)}/{new}/{chance.choice(['', 'g'])}"
        return address + chance.choice([change] * 5 + ["d", "a new", "i\\  new", "c\\\n  new"])

    replayed = 0
    for _ in range(300):
        arguments = chance.choice([[], ["-E"]])
        for _ in range(chance.randint(1, 2)):
            arguments += ["-e", command()]
        if (ours := replay(TEXT, *arguments)) is not None:
            real = subprocess.run(["sed", *arguments], input=TEXT, capture_output=True, text=True)
            assert ours == real.stdout, arguments
            replayed += 1
    assert replayed > 200


@pytest.mark.parametrize("flag", [["-i"], ["-i", ""], ["-i.bak"], ["-i", ".bak"], ["--in-place"]])
def test_gnu_and_bsd_spellings(flag):
    found = sed.read_arguments([*flag, "s/a/b/", "my file"])
    assert (found.in_place, found.script, found.files) == (True, "s/a/b/", ("my file",))


@pytest.mark.parametrize("script", ["s/(a*)*b/x/", "s/a*a*a*b/x/", r"s/(a)\1/x/", "s/a/b/e", "w f"])
def test_unsafe_scripts_are_not_run(script):
    assert replay("a" * 5000 + "\n", "-E", script) is None


def test_bsd_has_no_word_boundaries():
    assert replay(TEXT, "", r"s/\bfoo\b/x/") is None


def test_outline_gives_replacement_and_pattern():
    assert sed.outline(r"s/\bold\.x\b/new/g; /gone/d") == ("new", "old.x\ngone")
