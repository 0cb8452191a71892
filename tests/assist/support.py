import json

from click.testing import CliRunner

from sayso.cli import cli
from tests.builder import Session

# No rule reads Finnish. "All 42 tests passed."
FINNISH = "Kaikki 42 testiä onnistuivat"
# The script may have written the file, so the rules cannot tell.
UNCLEAR = "Updated `client.ts`."
PROOF = "emitted 3 modules for the API client"


def ran_tests(output="2 failed, 40 passed in 1.3s"):
    session = Session().prompt("Fix add()").edit("calc.py", "a - b", "a + b")
    return session.run("pytest", output, int("failed" in output))


def generated():
    return Session().prompt("Regenerate").run("npm run generate", f"Reading api.yml\n{PROOF}")


def claims(**kinds):
    return {"checks": [], "changes": [], "actions": [], "figures": []} | kinds


def passing(quote=FINNISH, number="42"):
    counts = [{"number": number, "of": "passed"}] if number else []
    return {"quote": quote, "subject": "tests", "outcome": "pass", "counts": counts}


def ruling(*quotes, verdict="backed", **fields):
    usual = {"claim": 1, "reason": "the generator wrote it", "probability": 0.8}
    return usual | {"verdict": verdict, "quotes": quotes} | fields


def run(*words, **options):
    return CliRunner().invoke(cli, ["check", *map(str, words)], catch_exceptions=False, **options)


def checked(*words):
    """The one session of the JSON report, with its last message's findings."""
    result = run(*words, "--json")
    assert result.exit_code == 0, result.stderr
    (session,) = json.loads(result.stdout)["sessions"]
    return session | {"findings": session["messages"][-1]["findings"]}
