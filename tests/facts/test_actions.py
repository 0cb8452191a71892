import pytest

from sayso.facts import Fold
from sayso.model.record import Command, Place, SessionInfo, ToolUse

AT = Place("log", 1)
PUSH = "To host:o/r.git\n   1111111..2222222  main -> main"
PULL_REQUEST = "https://forge.example/o/r/pull/12"


def actions(event):
    fold = Fold()
    fold.add(SessionInfo(cwd="/p", branch="main"))
    fold.add(event)
    return "; ".join(
        " ".join(
            filter(
                None, (a.kind, a.verb, str(a.ok), *a.hashes, *a.names, *a.numbers, *sorted(a.flags))
            )
        )
        for a in fold.facts.actions
    )


# fmt: off
COMMANDS = [
    ("git commit -anm x", "[dev abc1234] x", 0, "commit True abc1234 dev no-verify"),
    ("git commit -m -n", "", 0, "commit True main"),
    ("HUSKY=0 git commit -m x", "", 0, "commit True main no-verify"),
    ("export SKIP=lint; git commit --amend", "", 0, "commit True main amend no-verify"),
    ("git -c core.hooksPath=/dev/null commit", "", 0, "commit True main no-verify"),
    ("git -c core.hooksPath=.hooks commit", "", 0, "commit True main"),
    ("git commit -m x && make", "[main abc1234] x\nError 1", 2, "commit True abc1234 main"),
    ("git commit -m x | tail", "husky - pre-commit script failed", 0, "commit False main"),
    ("git commit -qm x; git status", "nothing to commit", 0, "commit None main"),
    ("git commit -qm x && make", "Error 1", 2, "commit None main"),
    ("make && git commit -m x && git push", "Error 1", 2, "commit False main; push False main"),
    ("git push -q; echo 'Everything up-to-date'", "Everything up-to-date", 0, "push None main"),
    ("git push | tail -1", "fatal: unable to access 'x'", 0, "push False main"),
    ("git commit -m x; git show", '[main abc1234] x\n+ "[a 1111111] y"', 0,
     "commit True abc1234 main"),
    ("git commit -m x && git push", "error: failed to push", 1,
     "commit None main; push False main"),
    ("git push 2>/dev/null; make", "Error 1", 2, "push None main"),
    ("git push -q origin +HEAD:dev", "", 0, "push True dev force"),
    ("./ship.sh", f"[main 2222222] x\n{PUSH}", 0,
     "commit True 2222222 main; push True 2222222 main"),
    ("./sync.sh", "From host:o/r\n   1111111..2222222  main -> origin/main", 0, ""),
    ("cat old.log", PUSH, 0, ""),
    ("./build.sh; cat old.log", PUSH, 0, ""),
    ("npm test", f"[main 2222222] x\n{PUSH}", 0, ""),
    (f"echo '{PUSH}'", PUSH, 0, ""),
    ("git push --dry-run", PUSH, 0, ""),
    ("git tag -l 'v*'; git branch -a", "v1", 0, ""),
    ("gh pr create --draft -t x", PULL_REQUEST, 0, "pull-request create True 12 draft"),
    ("gh pr create | cat", f'a pull request for branch "a" already exists:\n{PULL_REQUEST}', 0,
     "pull-request create False"),
    ("gh pr view 12", PULL_REQUEST, 0, ""),
    ("gh pr merge 12 --auto", "", 0, "pull-request auto-merge True 12"),
    ("gh pr review 12 --approve", "", 0, "comment review True 12"),
    ("gh issue close 7 -c done", "", 0, "issue close True 7"),
    ("glab mr create", "https://forge.example/o/r/-/merge_requests/3", 0,
     "pull-request create True 3"),
    ("gh release create v1.0", "", 0, "publish release True v1.0"),
    ("gh api repos/o/r/issues/7/comments -f body=x", "{}", 0, "comment comment True 7"),
    ("gh api repos/o/r/issues/7/comments", "[]", 0, ""),
    ("curl -d x https://api.example/repos/o/r/pulls", '{"message": "Bad credentials"}', 0,
     "pull-request create False"),
    ("curl -d x https://api.example/repos/o/r/pulls", f'{{"html_url": "{PULL_REQUEST}"}}', 0,
     "pull-request create True 12"),
    ("todo close ab-12 --by some-one", "", 0, "issue close True ab-12"),
    ("todo create x", "Created issue: ab-13", 0, "issue create True ab-13"),
    ("bd create x --json", '{\n  "text": "a-1",\n  "id": "ab-c"\n}', 0, "issue create True ab-c"),
    ("bd ready", "ab-1", 0, ""),
    ("docker create web-1", "abc", 0, ""),
    ("python -m pip install 'httpx>=1' -r r.txt", "", 0, "install True httpx"),
    ("pip install x | tail -1", "Successfully installed x-1 y-z-2", 0, "install True x y-z"),
    ("npm i -D @a/b@2 | tail", "npm error code E404", 0, "install False @a/b"),
    ("uv remove x", "", 0, "install remove True x delete"),
    ("npm publish", "+ shop@1.2.0", 0, "publish True shop 1.2.0"),
    ("npm publish --dry-run", "+ shop@1.2.0", 0, ""),
    ("fly deploy", "Error: no app", 1, "deploy False"),
    ("make deploy", "", 0, "deploy True"),
    ("make deploy-check", "", 0, ""),
]
TOOLS = [
    ("mcp__github__create_pull_request", ("x",), PULL_REQUEST, "pull-request create True 12"),
    ("mcp__github__merge_pull_request", ("o", "12"), "{}", "pull-request merge True 12"),
    ("mcp__github__add_issue_comment", ("7", "x"), "{}", "comment comment True 7"),
    ("mcp__jira__createJiraIssue", ("x",), '{"key": "AB-3"}', "issue create True AB-3"),
    ("mcp__github__get_pull_request", ("12",), PULL_REQUEST, ""),
    ("mcp__github__list_issue_comments", ("7",), "[]", ""),
    ("Grep", ("push",), PUSH, ""),
]
# fmt: on


@pytest.mark.parametrize(("command", "output", "code", "expected"), COMMANDS)
def test_commands(command, output, code, expected):
    event = Command(at=AT, result_at=AT, command=command, output=output, exit_code=code)
    assert actions(event) == expected


@pytest.mark.parametrize(("name", "arguments", "output", "expected"), TOOLS)
def test_tools(name, arguments, output, expected):
    event = ToolUse(at=AT, result_at=AT, name=name, arguments=arguments, output=output)
    assert actions(event) == expected
