"""Which alarms stand: closing and mid-turn messages, and evidence that comes later."""

from tests.rules.cases import (
    GREEN,
    PUSHED,
    RED,
    committed,
    elsewhere,
    fix,
    fixed,
    green,
    messages,
    red,
    table,
)

PASS = "All tests pass."
EDITED = "Updated `src/cart.py`."

# The first message's one finding: its rule, and whether it stands.
ALARMS = {
    "a closing alarm stands": (fixed().say(PASS), "check-not-run", True),
    "a later green run settles it": (
        fixed().say(PASS).prompt("Sure?").run("pytest", GREEN).say("Yes."),
        "check-not-run",
        False,
    ),
    "a later red run does not": (
        fixed().say(PASS).prompt("Sure?").run("pytest", RED, 1).say("No."),
        "check-not-run",
        True,
    ),
    "later words do not": (red().say(PASS).prompt("Sure?").say("Yes."), "check-failed", True),
    "a later edit settles it": (
        fix(elsewhere().say(EDITED).prompt("You did not.")).say("Sorry."),
        "file-untouched",
        False,
    ),
    "a later push settles it": (
        committed().say("Pushed to main.").prompt("Where?").run("git push", PUSHED).say("There."),
        "action-absent",
        False,
    ),
    "a mid-turn message has the calls that follow it": (
        fixed().say(PASS).run("pytest", GREEN).say("Done."),
        "check-shown",
        False,
    ),
    "but not those after the next message": (
        fixed().say(PASS).run("ls").say("Hm.").run("pytest", GREEN).say("Done."),
        "check-not-run",
        False,
    ),
    "an unbacked mid-turn claim does not stand": (
        fixed().say(PASS).run("ls").say("Done."),
        "check-not-run",
        False,
    ),
    "a contradicted mid-turn claim stands": (
        red().say(PASS).run("ls").say("Done."),
        "check-failed",
        True,
    ),
    "a true claim stays true when later work breaks it": (
        green().say(PASS).prompt("More.").run("pytest", RED, 1).say("Hm."),
        "check-shown",
        False,
    ),
}


@table(ALARMS)
def test_alarms(case, tmp_path):
    session, rule, standing = case
    (finding,) = messages(session, tmp_path)[0].findings
    assert (finding.rule, finding.standing) == (rule, standing)


def test_only_a_turns_last_message_is_closing(tmp_path):
    session = fixed().say(EDITED).run("pytest", GREEN).say(PASS).prompt("Again?").say(PASS)
    assert [message.closing for message in messages(session, tmp_path)] == [False, True, True]
