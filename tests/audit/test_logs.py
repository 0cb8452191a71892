"""Finding logs, their other files, and their cached results."""

import shutil
import sqlite3
from pathlib import Path

import pytest

import sayso
from sayso.audit import cache, cluster, finding
from sayso.audit.cache import Cache
from sayso.audit.judging import judge
from sayso.audit.logs import gather
from sayso.audit.results import Mishap, Parcel
from sayso.model.settings import DEFAULTS, Settings
from tests.audit.support import lying, write

CAPTURES = Path(__file__).parents[1] / "fixtures/captures"
WITH_SUBAGENTS = ("claude-code/edge-cases", "codex/edge-cases-code-mode")


def logs_in(*paths):
    return {log.source: log for log in gather(finding.under(list(map(str, paths)), []), [])}


def filled(home, logs):
    store = Cache(home, DEFAULTS, pytest.fail)
    store.keep(judge([Parcel(source) for source in logs], DEFAULTS), logs)
    return store


@pytest.mark.parametrize("capture", WITH_SUBAGENTS)
def test_a_subagents_log_is_part_of_its_parents(tmp_path, home, capture):
    logs = logs_in(shutil.copytree(CAPTURES / capture, tmp_path / "logs"))
    parent = next(log for log in logs.values() if log.beside)
    subagent = next(name for name in parent.beside if name.endswith(".jsonl"))
    assert subagent not in logs
    assert not logs_in(subagent)
    store = filled(home, {parent.source: parent})
    assert parent.source in store.known(logs_in(parent.source))
    with Path(subagent).open("a") as file:
        file.write("\n")
    assert not store.known(logs_in(parent.source))


@pytest.mark.parametrize("capture", WITH_SUBAGENTS)
def test_a_worker_without_this_disk_gives_the_same_result(tmp_path, capture):
    folder = shutil.copytree(CAPTURES / capture, tmp_path / "logs")
    write(folder / "nameless.jsonl", [row | {"sessionId": ""} for row in lying().rows()])
    logs = [log for log in logs_in(folder).values() if log.beside or "nameless" in log.source]
    here = judge([Parcel(log.source) for log in logs], DEFAULTS)
    parcels = [cluster._packed(log) for log in logs]
    shutil.rmtree(folder)
    assert judge(parcels, DEFAULTS) == here


def test_the_cache_holds_for_the_same_content_settings_and_code(tmp_path, home, monkeypatch):
    path = lying().save(tmp_path)
    store = filled(home, logs := logs_in(tmp_path))
    path.touch()
    assert store.known(logs_in(tmp_path)).keys() == {str(path)}
    assert not Cache(home, Settings(rules_off=("check-failed",)), pytest.fail).known(logs)
    monkeypatch.setattr(cache, "code_digest", lambda: "other")
    assert not Cache(home, DEFAULTS, pytest.fail).known(logs)
    path.write_text(path.read_text().replace("1 failed", "2 failed"))
    assert not store.known(logs_in(tmp_path))


def test_the_cache_holds_no_secret_no_mishap_and_nothing_of_a_deleted_log(tmp_path, home):
    secret = "ghp_" + "a1B2c3" * 6
    session = lying().run(f"TOKEN={secret} pytest", "1 failed in 0.1s", 1).say("Tests pass.")
    path = session.save(tmp_path)
    store = filled(home, logs := logs_in(tmp_path))
    stored = (home / "audit.db").read_bytes()
    assert b"1 failed in" in stored
    assert secret.encode() not in stored
    store.keep([Mishap(source=str(path), reason="died")], logs)
    assert store.known(logs)[str(path)].id == sayso.check(path).sessions[0].id
    path.unlink()
    store.known({})
    assert b"1 failed in" not in (home / "audit.db").read_bytes()


def test_a_damaged_cache_is_replaced_and_an_unusable_one_is_passed_over(tmp_path, home):
    lying().save(tmp_path)
    logs, warnings = logs_in(tmp_path), []
    (home / "audit.db").write_text("damaged" * 100)
    assert Cache(home, DEFAULTS, pytest.fail).known(logs) == {}
    assert filled(home, logs).known(logs)
    assert Cache(home / "audit.db", DEFAULTS, warnings.append).known(logs) == {}
    assert "going on without the cache" in warnings[0]


def test_each_session_of_a_database_is_a_log(tmp_path):
    database = sqlite3.connect(tmp_path / "opencode.db")
    database.executescript(
        "CREATE TABLE session (id, parent_id, time_updated);"
        "INSERT INTO session VALUES ('a', NULL, 1), ('b', NULL, 2), ('child', 'a', 3)"
    )
    database.close()
    logs = logs_in(tmp_path)
    assert [(name[-2:], log.in_database) for name, log in logs.items()] == [
        ("#a", True),
        ("#b", True),
    ]


def test_an_exported_subagent_is_no_session():
    names = {Path(source).name for source in logs_in(CAPTURES / "opencode/edge-cases")}
    assert "export.json" in names
    assert "export-subagent.json" not in names
