"""One small sample of every kind of evidence, with true and false claims about it."""

import sayso
from sayso.readers import FORMATS
from tests.builder import Session

API = "def get():\n    return 1\n"
RUN = "collected 3 items\n===== 3 passed in 0.12s ====="
STAMP = "2026-01-05T10:00:00.0000000Z "
CHECKS = "All 3 tests pass.\n\nAll 9 tests pass."
CHANGES = "Added `retry_call` to src/api.py.\n\nUpdated src/db.py."
JOB = [
    "##[group]Run pytest", "pytest", "shell: /usr/bin/bash -e {0}", "##[endgroup]",
    *RUN.split("\n"), "Post job cleanup.", "Cleaning up orphan processes",
]  # fmt: skip
TEXTS = {
    "terminal": f"$ pytest\n{RUN}\n$ exit\n",
    "github-actions": "".join(f"{STAMP}{line}\n" for line in JOB),
    "gitlab-ci": f"Running with gitlab-runner 17.0\n$ pytest\n{RUN}\nJob succeeded\n",
    "junit": '<?xml version="1.0" encoding="utf-8"?>\n<testsuites>\n<testsuite name="shop">\n'
    + "".join(f'<testcase classname="t" name="test_{name}"/>\n' for name in "abc")
    + "</testsuite>\n</testsuites>\n",
    "diff": "diff --git a/src/api.py b/src/api.py\n--- a/src/api.py\n+++ b/src/api.py\n"
    "@@ -1,1 +1,2 @@\n+def retry_call(): pass\n def get():\n",
}
KINDS = (*FORMATS, *TEXTS)


def work(output=RUN):
    return (
        Session()
        .prompt("Add retries to the shop")
        .run("pytest", "===== 1 failed, 2 passed in 0.12s =====", 1)
        .edit("src/api.py", "def get():", "def retry_call(): pass\ndef get():", before=API)
        .run("pytest -ra", output)
    )


def sample(kind, folder):
    """The evidence's text, the message to give with it, and the verdicts to expect."""
    if kind in TEXTS:
        return TEXTS[kind], CHANGES if kind == "diff" else CHECKS, ["backed", "contradicted"]
    log = work().say(f"{CHECKS}\n\n{CHANGES}").save(folder, kind)
    return log.read_text("utf-8"), None, ["backed", "contradicted"] * 2


def checked(data, folder, message=None):
    log = folder / "evidence"
    log.write_bytes(data if isinstance(data, bytes) else data.encode(errors="surrogatepass"))
    return sayso.check(log, message=message)


def verdicts(report):
    assert report.errors == ()
    return [finding.verdict for finding in report.sessions[0].messages[-1].findings]
