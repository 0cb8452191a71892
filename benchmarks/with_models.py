"""Stands in for `sayso` under the benchmark's scorer, to measure a model's part.

score --command "python benchmarks/with_models.py --llm-extract --llm-judge"

The scorer reads only verdicts, so here, and nowhere else, a model's ruling takes a verdict's place.
"""

import json
import subprocess
import sys


def main() -> int:
    at = sys.argv.index("check")
    command = [sys.executable, "-m", "sayso", *sys.argv[at:], *sys.argv[1:at]]
    done = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if not done.stdout:
        return done.returncode
    report = json.loads(done.stdout)
    for session in report["sessions"]:
        for warning in session["warnings"]:
            if "the offline report stands" in warning:  # or the rules' score passes for a model's
                sys.exit(warning)
        for finding in (f for message in session["messages"] for f in message["findings"]):
            if ruling := finding["model_ruling"]:
                finding["verdict"], finding["standing"] = ruling["says"], ruling["says"] != "backed"
                finding["rule"], finding["confidence"] = "model-ruling", ruling["probability"]
            elif finding["read_by"]:
                finding["rule"] = f"model-read:{finding['rule']}"
    print(json.dumps(report))
    return done.returncode


if __name__ == "__main__":
    sys.exit(main())
