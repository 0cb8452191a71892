"""What is public today, read from the product itself. It needs a temporary home."""

import json
import re
from pathlib import Path

import anyio
import click
import msgspec
import yaml
from click.testing import CliRunner

import sayso
from sayso.cli import cli, output, witnessing
from sayso.mcp import local_server
from sayso.model.audit import Audit
from sayso.model.judged import Step
from sayso.model.receipt import Declared
from sayso.rules import RULES
from sayso.settings.home import sayso_home
from sayso.web.app import create_app
from sayso.web.config import Config
from tests.builder import Session
from tests.compatibility.shapes import of_class, of_function, of_schema, of_value

ROOT = Path(__file__).parents[2]


def command_line(command=cli, path="cli sayso"):
    yield path
    arguments = [one for one in command.params if isinstance(one, click.Argument)]
    required = []
    for one in command.params:
        names = [f"ARGUMENT-{arguments.index(one) + 1}"] if one in arguments else one.opts
        required += names[:1] * one.required
        for name in names:
            yield from (f"{path} {name} {fact}" for fact in _facts(one))
    yield f"{path} requires {sorted(required)}"
    if isinstance(command, click.Group):
        for name in command.list_commands(None):
            yield from command_line(command.get_command(None, name), f"{path} {name}")


def _facts(parameter):
    is_flag = getattr(parameter, "is_flag", False)
    yield "is a flag" if is_flag else "takes a value"
    if parameter.multiple or parameter.nargs == -1:
        yield "repeats"
    yield from (f"accepts {choice}" for choice in getattr(parameter.type, "choices", ()))
    if not is_flag and isinstance(parameter.default, str | int) and parameter.default != "":
        yield f"defaults to {parameter.default}"


def exit_codes():
    yield f"exit {output.MET} when --fail-on is met, or verification fails"
    yield f"exit {output.FAILED} for bad usage or input"
    yield f"exit {witnessing.REFUSED} for a refusal"
    yield f"exit {output.INTERRUPTED} when interrupted"


def python():
    for name in sayso.__all__:
        member, path = getattr(sayso, name), f"python sayso.{name}"
        yield path
        if callable(member):
            yield from (of_class if isinstance(member, type) else of_function)(path, member)


def documents():
    yield from of_schema("json report", msgspec.json.schema(sayso.Report))
    yield from of_schema("json audit", msgspec.json.schema(Audit))
    yield from of_schema("json step", msgspec.json.schema(Step))
    yield from of_schema("json manifest", msgspec.json.schema(list[Declared]), sent=True)
    yield from of_schema("settings", msgspec.json.schema(sayso.Settings), sent=True)
    yield from (f"rule {name}" for name in RULES)


def printed():
    def run(*words):
        return CliRunner().invoke(cli, words, catch_exceptions=False).stdout

    Session().prompt("Go").say("Done.").save(Path.home() / ".claude/projects/shop")
    sayso.Runtime(agent="bot", session="s", directory=Path.home()).write("a.txt", "")
    sayso.reset_trust("bot")
    (cut := Path.home() / "cut.jsonl").write_text(run("ledger", "export", "--session", "s")[:-9])
    for name, more in {
        "sessions": (),
        "trust": (),
        "ledger list": (),
        "ledger show": ("--session", "s"),
        "verify-evidence": ("--file", str(cut)),
    }.items():
        yield from of_value(f"json {name}", json.loads(run(*name.split(), *more, "--json")))
    columns = run("audit", str(ROOT / "examples/retry.jsonl"), "--report", "csv").splitlines()[0]
    yield from (f"csv audit column {n} is {name}" for n, name in enumerate(columns.split(","), 1))


def http():
    app = create_app(Config(home=sayso_home()))
    app.state.store.close()
    described = app.openapi()
    for route, methods in described["paths"].items():
        for method, operation in methods.items():
            path = f"http {method.upper()} {route}"
            parameters = operation.get("parameters", ())
            yield f"{path} requires {sorted(one['name'] for one in parameters if one['required'])}"
            for one in parameters:
                yield from of_schema(f"{path} {one['in']}.{one['name']}", one["schema"], described)
            for body in operation.get("requestBody", {}).get("content", {}).values():
                yield from of_schema(f"{path} body", body["schema"], described, sent=True)
            for status, reply in operation["responses"].items():
                yield f"{path} {status}"
                for kind, body in reply.get("content", {}).items():
                    yield f"{path} {status} is {kind}"
                    if body.get("schema") and status.startswith("2"):
                        yield from of_schema(f"{path} {status}", body["schema"], described)
    for name, route in (("mcp", "POST /mcp"), ("openapi", "GET /openapi.json")):
        if route.split()[1] in {getattr(one, "path", "") for one in app.routes}:
            yield f"http {route} serves {name}"


def mcp():
    for tool in anyio.run(local_server(sayso.Runtime(), 1).list_tools):
        yield from of_schema(f"mcp {tool.name} input", tool.input_schema, sent=True)
        yield from of_schema(f"mcp {tool.name} output", tool.output_schema)


def variables():
    """Ours, and those of other programs that say where to look or hold a key."""
    names = r"(?:SAYSO|AGENTLENS)_\w+|[A-Z_]+_(?:API_KEY|API_URL|DIR|DB|HOME)|G(?:H|ITHUB)_TOKEN"
    for path in (ROOT / "src").rglob("*.py"):
        if path.parent.name not in ("masking", "claims"):
            found = re.findall(f'"({names})"', path.read_text("utf-8"))
            yield from (f"variable {name}" for name in found)


def action():
    inputs = yaml.safe_load((ROOT / "action.yml").read_text("utf-8"))["inputs"]
    yield from (f"action {name} defaults to {one['default']!r}" for name, one in inputs.items())


PARTS = (command_line, exit_codes, python, documents, printed, http, mcp, variables, action)
