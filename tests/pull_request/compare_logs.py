"""Real logs as a job's log: `pr` must agree with `check`. CI_LOGS names their folder.

They are other people's, so only .ci/run collects this file, and only where it has them.
"""

import os
from pathlib import Path

import pytest

import sayso
from sayso.checking.pull_request import check_pull_request
from tests.github import URL

BODY = """\
- All tests pass
- Lint passes
- Type checks pass
- The build succeeds
- Formatting passes
- `pytest` passes
- `go test ./...` passes
- `cargo test` passes
- mypy is clean
- The tests fail
- CI is green
"""


def _verdicts(report):
    findings = report.sessions[0].messages[0].findings
    return [(finding.claim.text, finding.verdict) for finding in findings]


@pytest.mark.parametrize("log", sorted(Path(os.environ["CI_LOGS"]).glob("*.log")), ids=str)
def test_verdicts_match(log, github):
    github.body = BODY
    github.job("job", "failure", log.read_bytes())
    expected = _verdicts(sayso.check(log, message=BODY))
    assert len(expected) > 8
    assert _verdicts(check_pull_request(URL).report) == expected
