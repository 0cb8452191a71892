import os
import re

import pytest

from sayso.model.errors import SaysoError
from sayso.sources.sessions import newest_session, stored_sessions
from tests.builder import Session
from tests.readers.support import save


@pytest.fixture
def shop(home):
    folder = home.resolve() / "my shop"
    (folder / ".git").mkdir(parents=True)
    (folder / "src").mkdir()
    return folder


def dated(path, rows, time):
    os.utime(save(path, *rows), (time, time))
    return path


def claude(store, cwd, time, name="", spoke=True):
    session = Session(str(cwd)).prompt("Go")
    rows = (session.say("Done.") if spoke else session).rows()
    slug = re.sub("[^A-Za-z0-9]", "-", str(cwd))
    slug = slug if len(slug) <= 200 else slug[:200] + "-1a2b"
    return dated(store / "projects" / slug / f"{name}{time}.jsonl", rows, time)


def codex(store, cwd, time, **meta):
    rows = Session(str(cwd)).prompt("Go").say("Done.").rows("codex")
    rows[0]["payload"] |= meta
    return dated(store / f"sessions/2026/01/05/rollout-{time}.jsonl", rows, time)


def test_the_newest_of_either_client_also_from_a_subfolder(home, shop):
    claude(home / ".claude", shop, 1)
    second = codex(home / ".codex", shop, 2)
    assert newest_session(shop / "src") == second
    third = claude(home / ".claude", shop / "src", 3)
    assert newest_session(shop) == third
    assert [session.modified for session in stored_sessions()] == [3, 2, 1]


def test_subagents_silent_logs_and_other_projects_are_passed_over(home, shop):
    wanted = claude(home / ".claude", shop, 1)
    claude(home / ".claude", shop, 2, name="agent-")
    claude(home / ".claude", shop, 3, spoke=False)
    claude(home / ".claude", shop.with_name("my-shop"), 4)
    codex(home / ".codex", shop, 5, source={"subagent": "review"})
    codex(home / ".codex", shop, 6, parent_thread_id="main")
    codex(home / ".codex", home, 7)
    wanted.with_name("broken.jsonl").write_bytes(b"\0")
    assert newest_session(shop) == wanted


@pytest.mark.parametrize(("name", "write"), [("CLAUDE_CONFIG_DIR", claude), ("CODEX_HOME", codex)])
def test_a_clients_variable_moves_its_store(tmp_path, shop, monkeypatch, name, write):
    monkeypatch.setenv(name, str(tmp_path))
    assert write(tmp_path, shop, 1) == newest_session(shop)


def test_a_worktree_prefers_its_own_sessions_to_the_main_checkouts(home, shop):
    tree, notes = shop / "trees/fix", shop / ".git/worktrees/fix"
    tree.mkdir(parents=True)
    notes.mkdir(parents=True)
    (tree / ".git").write_text(f"gitdir: {notes}\n")
    (notes / "gitdir").write_text(f"{tree / '.git'}\n")
    (notes / "commondir").write_text("../..\n")
    main = claude(home / ".claude", shop, 2)
    assert newest_session(tree) == main
    own = claude(home / ".claude", tree, 1)
    assert newest_session(tree) == own
    claude(home / ".claude", tree, 3)
    assert newest_session(shop) == main


def test_a_subfolder_of_a_long_named_project_without_git(home):
    project = home.resolve() / ("long" * 50)
    assert claude(home / ".claude", project, 1) == newest_session(project / "docs")


def test_without_a_session_it_says_where_it_looked(home, shop):
    with pytest.raises(SaysoError) as caught:
        newest_session(shop / "src")
    for place in (shop, home / ".claude" / "projects", home / ".codex" / "sessions"):
        assert str(place) in str(caught.value)
