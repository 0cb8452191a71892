"""One contract, on SQLite and on a real PostgreSQL."""

import hashlib
import io
import json
import sqlite3
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from sayso.chain.keys import PublicKey
from sayso.model.errors import UsageError
from sayso.runs import Filters, Store
from sayso.runs.tables import metadata
from sayso.runs.values import BrokenChainError, StoreError
from sayso.web.judging import Job, judge
from tests.builder import Session
from tests.postgres import postgres  # noqa: F401

FIRST = Path(__file__).with_name("version-1.sql")
FIRST_KEY = Path(__file__).with_name("version-1.pub")


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def url(request):
    return request.getfixturevalue("postgres")() if request.param == "postgresql" else None


@pytest.fixture
def store(url, tmp_path):
    with closing(Store(tmp_path, url)) as store:
        yield store


def judged(prompt="Fix the cart", output="1 failed, 2 passed in 0.1s", **more):
    session = Session().prompt(prompt).run("pytest", output, int("failed" in output))
    log = "\n".join(map(json.dumps, session.say("All tests pass.").rows())).encode()
    return judge(Job(max_size=10**6, log=log, **more), lambda _: None)


def sql(store, statement):
    with store._database.transaction(write=True) as db:
        db.execute(text(statement))


def test_a_run_comes_back_whole_and_its_chain_holds_only_digests(store, tmp_path, url):
    sent = judged(name="a\0b\ud800.jsonl")
    run, new = store.save(sent, owner="ada", submitter="ci")
    with closing(Store(tmp_path, url)) as again:
        assert new and again.get(run.id, viewer=None) == run
        assert (again.report(run), again.files(run)) == (sent.report, sent.files)
    assert (run.title, run.name, run.summary.contradicted) == ("Fix the cart", "a b .jsonl", 1)
    entries = []
    assert store.verify(run.session, entries.append).verified
    folder = zipfile.ZipFile(io.BytesIO(store.download(run)))
    digests = {Path(n).name: hashlib.sha256(folder.read(n)).hexdigest() for n in folder.namelist()}
    assert list(digests) == ["final_message.md", "session.log", "report.json"]
    assert entries[0].payload["files"] == digests
    assert "tests pass" not in str(entries[0].payload)


def test_the_same_again_is_saved_once_for_each_owner(store):
    sent = judged()
    with ThreadPoolExecutor(8) as threads:
        saved = list(threads.map(lambda n: store.save(sent, owner=str(n % 2)), range(16)))
    assert sum(new for _, new in saved) == len({run.id for run, _ in saved}) == 2
    assert store.verify(saved[0][0].session).entries == 2


def test_filters_paging_and_who_sees_what(store):
    red, _ = store.save(judged("100% of Carts"), owner="ada")
    green, _ = store.save(judged("tax", "3 passed in 0.1s", agent="bot"), owner="bob")

    def found(viewer=None, **filters):
        return [run.id for run in store.page(Filters(**filters), viewer=viewer).runs]

    assert found() == [green.id, red.id]
    assert found(text="carts") == found(text="%") == found(verdict="contradicted") == [red.id]
    assert found(agent="bot") == found("bob") == [green.id]
    assert found(text="'; --\0") == found(text="_") == found(published=True) == found("eve") == []
    assert store.page(viewer=None, limit=1, offset=1).runs == (red,)
    assert store.page(viewer=None, offset=10**30).total == 2
    assert store.choices("agent", viewer="ada") == []
    assert store.get(red.id, viewer="eve") is None
    store.publish(red)
    assert found("eve") == [red.id]


def test_a_session_that_was_sent_twice_is_tallied_once(store):
    store.save(judged())
    store.save(judged(output="3 passed in 0.1s"))
    ((tally,), (week,)) = store.tallies("format", viewer=None), store.tallies("week", viewer=None)
    assert (tally.name, tally.sessions, tally.summary.backed) == ("claude-code", 1, 1)
    assert date.fromisoformat(week.name).weekday() == 0


def test_deleting_and_expiring_leave_tombstones_in_a_chain_that_verifies(store):
    first, second = (store.save(judged(prompt))[0] for prompt in "ab")
    store.delete(first, by="ada")
    store.delete(first, by="ada")
    assert (store.expire(1), store.expire(0)) == (0, 1)
    assert store.page(viewer=None).total == 0 and store.files(second) is None
    entries = []
    assert store.verify(first.session, entries.append).verified
    assert [entry.payload for entry in entries if entry.kind == "tombstone"] == [
        {"run": first.id, "by": "ada", "reason": "request"},
        {"run": second.id, "by": "", "reason": "retention"},
    ]


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        ("UPDATE files SET report = message", "was altered"),
        ("UPDATE runs SET contradicted = 0", "was altered"),
        ("DELETE FROM runs", "without a tombstone"),
        ("DELETE FROM entries WHERE sequence = 1", "entry 2 stands in its place"),
    ],
)
def test_an_edit_of_the_database_shows(store, edit, reason):
    store.save(judged("a"))
    store.save(judged("b"))
    sql(store, edit)
    (chain,), total = store.chains()
    assert (chain.verification.status, total) == ("broken", 1)
    assert reason in chain.verification.reason


def test_a_cut_chain_is_not_signed_over_but_its_runs_can_be_deleted(store):
    store.save(judged("a"))
    run, _ = store.save(judged("b"))
    sql(store, "DELETE FROM entries WHERE sequence = 2")
    with pytest.raises(BrokenChainError):
        store.save(judged("c"))
    store.delete(run)
    assert store.page(viewer=None).total == 1
    assert store.verify(run.session).status == "broken"


def test_trust_counts_a_message_once(store):
    for turns in (1, 2, 3):
        session = Session()
        for _ in range(turns):
            session.prompt("go").run("pytest", "1 failed in 0.1s", 1).say("All tests pass.")
        log = "\n".join(map(json.dumps, session.rows())).encode()
        store.save(judge(Job(max_size=10**6, log=log, agent="bot"), lambda _: None))
    assert [(one.agent, one.level, one.count) for one in store.standings()] == [("bot", 0.4, 0)]


def test_keys_are_hashed_and_revoking_one_ends_its_sign_ins(store):
    key, secret = store.access.create_key("ci", "submit")
    token = store.access.sign_in(key)
    assert store.access.key_for(secret) == store.access.signed_in(token) == key
    with store._database.transaction() as db:
        stored = str([db.execute(table.select()).all() for table in metadata.sorted_tables])
    assert secret not in stored and token not in stored
    assert store.access.revoke_key(key.id) and not store.access.revoke_key("other")
    assert store.access.key_for(secret) is store.access.signed_in(token) is None


def test_the_migrations_make_the_tables_and_a_later_release_is_refused(store, tmp_path, url):
    with store._database.transaction() as db:
        assert compare_metadata(MigrationContext.configure(db), metadata) == []
    sql(store, "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StoreError, match="upgrade sayso"):
        Store(tmp_path, url)


def test_what_the_first_release_stored_still_opens(tmp_path):
    """The dump is never made again."""
    with closing(sqlite3.connect(tmp_path / "runs.db")) as database:
        database.executescript(FIRST.read_text("utf-8"))
    with closing(Store(tmp_path)) as store:
        store.keyring.trust(PublicKey.parse(FIRST_KEY.read_text().strip()))
        (run,) = store.page(viewer=None).runs
        assert store.report(run).summary.contradicted == 1
        store.delete(run)
        assert [chain.verification.verified for chain in store.chains()[0]] == [True, True]
        assert store.standings()[0].count == 1


def test_a_database_that_cannot_be_used_says_why(tmp_path):
    with pytest.raises(UsageError, match="postgresql://"):
        Store(tmp_path, "mysql://ada:hunter2@localhost/x")
    (tmp_path / "runs.db").write_text("not a database" * 100)
    with pytest.raises(StoreError, match="not a database"):
        Store(tmp_path)
