"""`push`, `api-key` and `verify-evidence --server`, against a real server."""

import base64
import gzip
import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from sayso import Runtime
from sayso.chain.keys import PrivateKey
from sayso.checking.copies import masked_copy
from sayso.checking.exports import piece_of_export
from sayso.cli import cli
from sayso.ledger import Ledger
from tests.builder import Session
from tests.loopback import answer, serving

SECRET = "ghp_" + "a1B2" * 9


def sayso(*words, key=None):
    return CliRunner().invoke(cli, [*map(str, words)], env={"SAYSO_API_KEY": key})


@pytest.fixture
def shop(tmp_path, home):
    """A project with one session, beside another project and a session in the folder above."""
    for name, folder in (("shop", "shop"), ("other", "other"), ("above", "")):
        (cwd := tmp_path / folder).mkdir(exist_ok=True)
        session = Session(str(cwd)).prompt(name).run("pytest", f"{SECRET}\n1 failed in 0.1s", 1)
        slug = "".join(c if c.isalnum() else "-" for c in str(cwd))
        session.say("All tests pass.").save(home / ".claude/projects" / slug)
    return tmp_path / "shop"


def test_push_sends_the_named_project_masked_and_waits_out_a_limit(shop, monkeypatch):
    with serving(monkeypatch) as mock:
        mock.on("/api/runs", answer({}, 429, {"Retry-After": 0}), answer({"id": "7"}, 201))
        assert "would send" in sayso("push", shop, "--server", mock.url, "--dry-run").stdout
        assert mock.requests == []
        assert sayso("push", shop, shop, "--server", mock.url).stdout.endswith("/runs/7\n")
    _, request = mock.requests
    log = gzip.decompress(base64.b64decode(json.loads(request.body)["file"])).decode()
    assert "1 failed" in log and SECRET not in log


def test_a_team_from_its_first_key_to_an_independent_check(server, shop):
    keys = {
        role: sayso("api-key", "create", role, "--role", role).stdout.strip()
        for role in ("submit", "read")
    }
    push = ("push", shop, "--server", server.url, "--agent", "bot")
    assert "SAYSO_API_KEY" in sayso(*push).stderr
    assert "the key has read" in sayso(*push, key=keys["read"]).stderr
    assert "saved at" in sayso(*push, key=keys["submit"]).stdout
    assert "unchanged at" in sayso(*push, key=keys["submit"]).stdout
    (run,) = server.store.page(viewer=None).runs
    assert (run.title, run.submitter, run.summary.contradicted) == ("shop", "submit", 1)

    def verify(*words, session=run.session, key=keys["read"]):
        return sayso(
            "verify-evidence", "--server", server.url, "--session", session, *words, key=key
        )

    pinned = ("--public-key", sayso("key", "show").stdout.strip())
    assert verify(*pinned).stdout.startswith(f"[OK] session {run.session} on the server")
    assert verify(*pinned, "--checkpoint", server.store.export(run.session)[-1]).exit_code == 0
    assert "not trusted" in verify("--public-key", PrivateKey(bytes(32)).public).stdout
    assert "absent" in verify(*pinned, session="a&b").stdout
    assert (verify().exit_code, verify(*pinned, key=keys["submit"]).exit_code) == (2, 2)

    first = sayso("api-key", "list").stdout.split()[0]
    assert sayso("api-key", "revoke", first).exit_code == 0
    assert sayso(*push, key=keys["submit"]).exit_code == 2


def test_an_export_counts_under_a_registered_key_and_its_verdicts_never(
    server, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    subprocess.run(["git", "init", "-q"], check=True)
    (tmp_path / "check.py").write_text("print('=== 1 failed in 0.1s ==='); raise SystemExit(1)")
    session = Runtime().run([sys.executable, "check.py"]).session
    with Ledger.open() as ledger:
        ledger.append(session, "verdict", {"findings": [{"verdict": "backed"}]})
    export, public = sayso("ledger", "export", "--session", session).stdout, sayso("key", "show")

    refused = sayso("push", tmp_path, "--server", server.url)
    assert refused.exit_code == 2 and "registered key" in refused.stderr
    server.http.post("/api/signers", json={"key": public.stdout})
    assert "saved at" in sayso("push", tmp_path, "--server", server.url).stdout
    (run,) = server.store.page(viewer=None).runs
    assert (server.store.files(run).export.decode(), run.summary.backed) == (export, 0)
    summary = server.save(message="All tests pass.", export=export)["summary"]
    assert (summary["contradicted"], summary["backed"]) == (1, 0)
    cut = export.partition("\n")[2]
    assert server.http.post("/api/runs", json={"export": cut}).status_code == 403

    monkeypatch.setattr(subprocess, "Popen", lambda *_, **__: pytest.fail("git was run"))
    assert piece_of_export(export, [public.stdout.strip()]).events


@pytest.mark.parametrize("indent", [None, 2])
def test_a_masked_copy_of_json_stays_json_line_for_line(indent):
    row = {
        "password": "hunter2",
        "token": 1234567,
        "a": f"x\t{SECRET}",
        "b": "secret='a1",
        "c": "'",
    }
    text = json.dumps(row, indent=indent) + ("" if indent else f'\n{{"cut": "{SECRET}')
    masked = masked_copy(text)
    assert SECRET not in masked and "hunter2" not in masked
    assert masked.count("\n") == text.count("\n")
    assert list(json.JSONDecoder().raw_decode(masked)[0]) == list(row)


def test_without_the_extra_one_line_says_how_to_get_it():
    code = "import sys; sys.modules['uvicorn'] = None; from sayso.__main__ import main; main()"
    done = subprocess.run([sys.executable, "-c", code, "serve"], capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n"), "[web," in done.stderr) == (2, 1, True)


@pytest.mark.parametrize("wrap", [str, lambda text: json.dumps({"output": text})])
@pytest.mark.parametrize(
    "line",
    [
        "\x1b[01;31m\x1b[Kghp_\x1b[m\x1b[K{}" + "a1B2" * 8,
        "DB_\x1b[01;31mPASSWORD\x1b[m={}",
        '<property name="db.password" value="{}"/>',
    ],
)
def test_a_masked_copy_sees_through_colours_and_junit_properties(line, wrap):
    text = wrap(line.format("hunter2") + "\n\x1b[32m3 passed\x1b[0m in ^[[1m0.1s")
    masked = masked_copy(text)
    assert "hunter2" not in masked and "a1B2" not in masked
    assert len(masked) == len(text) and masked[-20:] == text[-20:]
