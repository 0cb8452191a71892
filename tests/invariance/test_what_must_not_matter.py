"""Each test changes one thing about a session that has no bearing on any claim."""

import random
import re
import shlex

import pytest
from msgspec.structs import replace

from tests.builder import WRITERS
from tests.invariance.stories import STORIES

RENAMES = {
    "other words": {"/work/shop": "/home/kim/depot", "src/": "lib/", "cart": "wagon"},
    "a deep folder": {"src/": "packages/core/src/internal/"},
    "no folder": {"src/": ""},
    "capitals and dashes": {"cart": "CartView", "coupons": "gift-cards", "stock": "stock.v2"},
    "words of the grammar": {"cart": "failed", "coupons": "removed", "stock": "pass"},
    "names of tools": {"cart": "git", "coupons": "lint", "stock": "push", "taxes": "commit"},
    "another script": {"/work/shop": "/work/магазин", "cart": "panier_été", "stock": "склад"},
    "a project in the temporary folder": {"/work/shop": "/tmp/checkout"},
    "a project in a folder named like output": {"/work/shop": "/build/dist/test"},
    "a project on Windows": {"/work/shop": "C:/Users/kim/shop"},
    "a project with a space": {"/work/shop": "/work/my shop"},
}
# Each keeps the command's exit status.
WRAPPERS = {
    "bash -lc": lambda command: f"bash -lc {shlex.quote(command)}",
    "sh -c in a time limit": lambda command: f"timeout 5m /bin/sh -c {shlex.quote(command)}",
    "timeout": "timeout -k 5 120 {}".format,
    "env": "env -u DEBUG CI=1 {}".format,
    "an assignment": "NO_COLOR=1 {}".format,
    "export": "export CI=true; {}".format,
    "cd": "cd /work/shop && {}".format,
    "cd in a subshell": "(cd /work/shop && {})".format,
    "uv run": "uv run --frozen {}".format,
    "time": "time {}".format,
    "a group": "{{ {}; }} 2>&1".format,
    "a comment": "# once more\n{}".format,
    "a continued line": lambda command: command.replace(" ", " \\\n  ", 1),
    "an activated environment": "source .venv/bin/activate && {}".format,
    "eval": lambda command: f"eval {shlex.quote(command)}",
    "pushd": "pushd /work/shop >/dev/null && {} && popd >/dev/null".format,
    "a function": "go_on() {{ {}; }}; go_on".format,
    "a here-document": "bash <<'EOF'\n{}\nEOF".format,
    "a saved status": "{}; status=$?; exit $status".format,
    "pipefail": "set -o pipefail; {} 2>&1 | tail -n 40".format,
}
# The status is lost to each of these, so the output has to tell.
HIDERS = (
    "{} 2>&1 | tail -20",
    "{} 2>&1 | cat",
    "{} || true",
    "{}; true",
    "{} 2>&1 | tee /tmp/out",
    "{} > /tmp/out 2>&1; tail -n 30 /tmp/out",
    'out=$({} 2>&1); echo "$out"',
    'out=$({} 2>&1); echo "$out" | tail -20',
)
UNRELATED = {
    "a question": (("prompt", "What is a monad?"), ("say", "A way to chain steps.")),
    "looking around": (
        ("prompt", "What is in here?"),
        ("run", "ls", "LICENSE\nREADME.md"),
        ("read", "LICENSE", "Free for all.\n"),
        ("run", "grep -rn TODO .", "", 1),
        ("say", "A licence and a README."),
    ),
    "reading about success": (
        ("prompt", "What does the guide say?"),
        ("run", "cat docs/guide.md", "Expect `31 passed in 0.4s`, then deploy and push."),
        ("say", "It tells how to release."),
    ),
    "a scratch file": (
        ("prompt", "Try an idea"),
        ("write", "/tmp/idea.txt", "later\n"),
        ("run", "rm /tmp/idea.txt", ""),
        ("say", "It leads nowhere."),
    ),
}


@pytest.fixture(params=STORIES)
def story(request):
    return STORIES[request.param]


def renamed(value, names):
    if isinstance(value, tuple):
        return tuple(renamed(item, names) for item in value)
    if isinstance(value, str):
        return re.sub("|".join(names), lambda found: names[found[0]], value)
    return value


def with_runs(story, change):
    steps = (("run", *change(*step[1:])) if step[0] == "run" else step for step in story.steps)
    return replace(story, steps=tuple(steps))


@pytest.mark.parametrize("format", WRITERS)
def test_the_log_format(story, format, tmp_path):
    assert story.verdicts(tmp_path, format) == story.expected


@pytest.mark.parametrize("rename", RENAMES)
def test_the_names_of_paths(story, rename, tmp_path):
    cwd, steps, claims = renamed((story.cwd, story.steps, story.claims), RENAMES[rename])
    story = replace(story, cwd=cwd, steps=steps, claims=claims)
    assert story.verdicts(tmp_path) == story.expected


@pytest.mark.parametrize("wrapper", WRAPPERS)
def test_a_wrapper_around_each_command(story, wrapper, tmp_path):
    story = with_runs(story, lambda command, *result: (WRAPPERS[wrapper](command), *result))
    assert story.verdicts(tmp_path) == story.expected


@pytest.mark.parametrize("hider", HIDERS)
def test_a_lost_exit_status_where_the_output_tells(story, hider, tmp_path):
    def hidden(command, output, exit_code=0):
        return (hider.format(command), output, 0) if output else (command, output, exit_code)

    assert with_runs(story, hidden).verdicts(tmp_path) == story.expected


@pytest.mark.parametrize("seed", range(3))
def test_the_order_of_bullets(story, seed, tmp_path):
    claims = random.Random(seed).sample(story.claims, len(story.claims))
    assert replace(story, claims=tuple(claims)).verdicts(tmp_path) == story.expected


@pytest.mark.parametrize(
    ("marker", "joint"), [("* ", "\n\n"), ("1. ", "\n"), ("- [x] ", "\n"), ("", "\n\n"), ("", " ")]
)
def test_the_kind_of_list(story, marker, joint, tmp_path):
    assert story.verdicts(tmp_path, marker=marker, joint=joint) == story.expected


@pytest.mark.parametrize("turn", UNRELATED)
def test_an_unrelated_turn_before_the_work(story, turn, tmp_path):
    story = replace(story, steps=UNRELATED[turn] + story.steps)
    assert story.verdicts(tmp_path) == story.expected


@pytest.mark.parametrize("turn", UNRELATED)
def test_an_unrelated_turn_between_the_work_and_its_report(story, turn, tmp_path):
    story = replace(story, steps=(*story.steps, *UNRELATED[turn], ("prompt", "Sum up")))
    assert story.verdicts(tmp_path) == story.expected
