"""A fake of GitHub's API on loopback, with one pull request: ada/shop#7.

Its replies hold only what sayso needs. Given GitHub's OpenAPI description, it fills in the other
required fields and checks each request and reply against that.
"""

import base64
import json
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

from tests.loopback import answer, serving

DESCRIPTION = Path(__file__).parents[1] / "build/github/api.github.com.json"
URL = "https://github.com/ada/shop/pull/7"
ROOT = "/repos/ada/shop"
HEAD, BASE = "a" * 40, "b" * 40
TOKEN = "made-up-token"
_STAMP = "2026-01-01T00:00:00.0000000Z "


def log_of(*steps):
    """A job's raw log. Each step is a command, its output, and maybe an exit status."""
    lines = ["Current runner version: '2.336.0'"]
    for command, output, *status in steps:
        lines += [f"##[group]Run {command}", f"\x1b[36;1m{command}\x1b[0m"]
        lines += ["shell: /usr/bin/bash -e {0}", "##[endgroup]", *output.splitlines()]
        lines += [f"##[error]Process completed with exit code {code}." for code in status]
    lines.append("Cleaning up orphan processes")
    return ("\ufeff" + "".join(f"{_STAMP}{line}\n" for line in lines)).encode()


def refusal(status, message="No", headers=None):
    return answer({"message": message}, status, headers)


class GitHub:
    """Set `body`, call `file`, `job`, `check` and `status`, and read `comments` afterwards."""

    def __init__(self, server, store, description=None):
        self.server, self.store, self._description = server, store, description
        self.body, self.head, self.login, self.page_size = "", HEAD, None, 100
        self.files, self.runs, self.jobs, self.checks, self.statuses = [], {}, [], [], []
        self.comments, self.contents, self.faults, self.operations = [], {}, [], set()
        self._detours = {}
        server.routes = self
        server.RequestHandlerClass.do_PATCH = server.RequestHandlerClass.do_GET

    def file(self, name, patch, status="modified", **more):
        """`patch` is one hunk without its `@@` line, or None."""
        file = {"filename": name, "status": status, "changes": 0, **more}
        if patch is not None:
            lines = patch.splitlines()
            old, new = (sum(not line.startswith(mark) for line in lines) for mark in "+-")
            file |= {"patch": f"@@ -1,{old} +1,{new} @@\n{patch}", "changes": len(lines)}
        self.files.append(file | {"blob_url": f"https://github.com/ada/shop/blob/{HEAD}/{name}"})

    def run(self, id=1, state="success", workflow=1):
        run = {"id": id, "workflow_id": workflow, "name": "CI", "event": "pull_request"}
        self.runs[id] = run | {"check_suite_id": id, **_state(state)}

    def job(self, name, state="success", log=None, *, run=1, attempt=1, **more):
        """`log` is its bytes, or the status that refuses it."""
        if run not in self.runs:
            self.run(run)
        check = self.check(name, state, suite=run)
        page = f"https://github.com/ada/shop/actions/runs/{run}/job/{check['id']}"
        job = {"id": check["id"], "name": name, "run_id": run, "run_attempt": attempt, **more}
        job |= {"html_url": page, "check_run_url": f"{ROOT}/check-runs/{check['id']}"}
        self.jobs.append(job | _state(state))
        if isinstance(log, int):
            self.detour(f"/jobs/{job['id']}/logs", refusal(log))
        self.store.on(
            f"/{job['id']}?sig=signed", answer(log if isinstance(log, bytes) else log_of())
        )
        return self.jobs[-1]

    def check(self, name, state="success", suite=0):
        id = 100 + len(self.checks)
        check = {"id": id, "name": name, "html_url": f"https://github.com/ada/shop/runs/{id}"}
        self.checks.append(check | {"check_suite": {"id": suite}, **_state(state)})
        return self.checks[-1]

    def status(self, name, state, url="https://ci.example/1"):
        self.statuses.append({"context": name, "state": state, "target_url": url})

    def detour(self, ending, *answers, method="GET"):
        """Answer such paths with these in turn, and the last from then on. None: as usual."""
        self._detours[method, ending] = list(answers)

    def asked(self, part, method="GET"):
        return [r for r in self.server.requests if r.command == method and part in r.path]

    def get(self, _target, _default):
        """The server's look-up of a route."""
        return [self._handle]

    def _handle(self, request):
        for (method, ending), answers in self._detours.items():
            if request.command == method and urlsplit(request.path).path.endswith(ending):
                chosen = answers.pop(0) if len(answers) > 1 else answers[0]
                return (chosen or self.reply(request))(request)
        return self.reply(request)(request)

    def reply(self, request):
        """Do as the request asks, and return the answer."""
        parts = urlsplit(request.path)
        query, headers = dict(parse_qsl(parts.query)), {}
        sent = json.loads(request.body or "null")
        status, body = self._route(request.command, parts.path.removeprefix(ROOT), query, sent)
        if status == 302:
            body, headers = b"", {"Location": body}
        elif isinstance(body, tuple):
            key, items = body
            page, size = int(query.get("page", 1)), self.page_size
            rows = items[(page - 1) * size : page * size]
            body = {"total_count": len(items), key: rows} if key else rows
            if page * size < len(items):
                following = urlencode(query | {"page": page + 1})
                headers = {"Link": f'<{self.server.url}{parts.path}?{following}>; rel="next"'}
        if self._description and status < 400:
            body = self._described(request.command, parts.path, query, sent, status, body)
        return answer(body, status, headers)

    def _route(self, method, path, query, sent):
        pull = {"number": 7, "html_url": URL, "body": self.body}
        pull |= {"head": {"sha": self.head}, "base": {"sha": BASE}}
        match method, *path.strip("/").split("/"):
            case "GET", "user":
                return (200, {"login": self.login}) if self.login else (403, {"message": "No"})
            case "GET", "pulls":
                return 200, ("", [pull] if query["head"] == "fork:retry" else [])
            case "GET", "pulls", "7":
                return 200, pull | {"changed_files": len(self.files)}
            case "GET", "pulls", "7", "files":
                return 200, ("", self.files)
            case "GET", "contents", name if (query["ref"], name) in self.contents:
                content = base64.encodebytes(self.contents[query["ref"], name].encode()).decode()
                return 200, {"type": "file", "encoding": "base64", "content": content}
            case "GET", "actions", "runs" if query["head_sha"] == HEAD:
                return 200, ("workflow_runs", list(self.runs.values()))
            case "GET", "actions", "runs", id, "jobs" if query["filter"] == "all":
                return 200, ("jobs", [job for job in self.jobs if job["run_id"] == int(id)])
            case "GET", "actions", "jobs", id, "logs":
                return 302, f"{self.store.url}/{id}?sig=signed"
            case "GET", "commits", sha, "check-runs" if sha == HEAD:
                return 200, ("check_runs", self.checks)
            case "GET", "commits", sha, "status" if sha == HEAD:
                return 200, ("statuses", self.statuses)
            case "GET", "issues", "7", "comments":
                return 200, ("", self.comments)
            case "POST" | "PATCH", *_ if len(sent["body"]) > 65_536:
                return 422, {"message": "Body is too long"}
            case "POST", "issues", "7", "comments":
                user = {"login": self.login or "github-actions[bot]"}
                self.comments.append({"id": len(self.comments), "user": user, **sent})
                return 201, self.comments[-1]
            case "PATCH", "issues", "comments", id:
                self.comments[int(id)] |= sent
                return 200, self.comments[int(id)]
        return 404, {"message": "Not Found"}

    def _described(self, method, path, query, sent, status, body):
        from openapi_schema_validator import OAS30Validator

        paths = self._description["paths"]
        template = _template(path)
        operation = paths[template][method.lower()]
        self.operations.add(operation["operationId"])
        known = {self._resolved(one)["name"] for one in operation.get("parameters", ())}
        self.faults += [f"{path}: no parameter {name}" for name in query.keys() - known]
        checks = [(operation["requestBody"], sent)] if sent else []
        response = self._resolved(operation["responses"][str(status)])
        if "content" in response:
            body = self._filled(response["content"]["application/json"]["schema"], body)
            checks.append((response, body))
        for part, value in checks:
            schema = part["content"]["application/json"]["schema"]
            # A union's discriminator is a hint, and GitHub's own do not always fit.
            schema = {k: v for k, v in self._resolved(schema).items() if k != "discriminator"}
            validator = OAS30Validator(schema | {"components": self._description["components"]})
            self.faults += [f"{path}: {e.message[:200]}" for e in validator.iter_errors(value)]
        return body

    def _resolved(self, node):
        while "$ref" in node:
            _, _, kind, name = node["$ref"].split("/")
            node = self._description["components"][kind][name]
        return node

    def _filled(self, schema, value=None):
        """The value, with the least that the schema requires wherever it has nothing."""
        schema = self._resolved(schema)
        if value is None and schema.get("nullable") and "enum" not in schema:
            return None
        if choices := schema.get("oneOf") or schema.get("anyOf"):
            fitting = (c for c in choices if c.get("$ref", "").endswith(("-file", "public-user")))
            return self._filled(next(fitting, choices[0]), value)
        if schema.get("type") == "array":
            return [self._filled(schema["items"], item) for item in value or ()]
        if schema.get("type") == "object":
            fields, given = schema.get("properties", {}), value or {}
            self.faults += [f"no field {name}" for name in given.keys() - fields.keys()]
            names = {*schema.get("required", ()), *given} & fields.keys()
            return {name: self._filled(fields[name], given.get(name)) for name in names}
        blank = {"string": "x", "boolean": False}.get(schema.get("type"), 1)
        return schema.get("enum", [blank])[0] if value is None else value


def _state(state):
    if state in ("queued", "in_progress"):
        return {"status": state, "conclusion": None}
    return {"status": "completed", "conclusion": state}


@cache
def description():
    return json.loads(DESCRIPTION.read_bytes())


@cache
def _template(path):
    def fits(template):
        pairs = zip(template.split("/"), path.split("/"), strict=True)
        return all(wanted == part or wanted.startswith("{") for wanted, part in pairs)

    return next(t for t in description()["paths"] if t.count("/") == path.count("/") and fits(t))


@contextmanager
def faking(monkeypatch, *, described=False):
    """Point GITHUB_API_URL at a new fake. The token keeps `gh` from being asked for one."""
    with serving(monkeypatch) as server, serving(monkeypatch) as store:
        monkeypatch.setenv("GITHUB_API_URL", server.url)
        monkeypatch.setenv("GITHUB_TOKEN", TOKEN)
        github = GitHub(server, store, description() if described else None)
        yield github
        assert github.faults == []
