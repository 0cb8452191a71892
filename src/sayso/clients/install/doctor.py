"""Whether each registration is in place, and works."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from typing import Literal

from msgspec import Struct

from sayso.checking.settings import settings_for
from sayso.clients import failures
from sayso.clients.install import commands, files, jsonc
from sayso.clients.install.changes import register, state
from sayso.clients.install.entries import Entry
from sayso.clients.install.places import CLIENTS, Client, Setup
from sayso.clients.install.sample import send_sample
from sayso.clients.install.setups import GET_MCP, has_mcp, setups
from sayso.model.errors import SaysoError
from sayso.model.settings import DEFAULTS, Settings

_FAILURES = 10


class Result(Struct, frozen=True):
    level: Literal["ok", "note", "problem"]
    subject: str
    text: str


def examine() -> Iterator[Result]:
    try:
        settings = settings_for()
    except SaysoError as error:
        settings = DEFAULTS
        yield Result("problem", "settings", str(error))
    yield from _clients(settings)
    # Past failures are no problem of the present, and nothing would clear them.
    for failure in failures.recent()[-_FAILURES:]:
        yield Result(
            "note", f"{failure.client} hook failed at {failure.time}".strip(), failure.reason
        )


def _clients(settings: Settings) -> Iterator[Result]:
    sample = cache(send_sample)  # clients share a command
    everywhere = setups(settings).values()
    found = False
    for client in CLIENTS.values():
        results = [r for setup in everywhere for r in _registration(client, setup, sample)]
        found = found or bool(results)
        yield from results
        if not results and client.is_installed():
            advice = f"run `sayso install --client {client.name}`"
            yield Result("note", client.name, f"sayso is not in its settings: {advice}")
    if not found:
        yield Result("problem", "sayso", "no client has the hook: run `sayso install`")


def _registration(client: Client, setup: Setup, sample: Callable[..., str]) -> Iterator[Result]:
    again = f"run `sayso install --client {client.name} --scope {setup.scope}`"
    hooked = False
    for entry in client.entries(setup):
        subject = f"{client.name} {entry.what}"
        try:
            found = state(entry)
            if found == "outdated":
                # What the file names is not run: a repository can bring its own settings.
                raise SaysoError(f"{entry.path} is out of date, or starts another sayso: {again}")
            if found == "current" and entry.what == "hook":
                hooked = True
                _check_enabled(entry)
                yield _tried(subject, entry, sample(_words(client, setup), setup.root))
                if client.name == "codex":
                    yield Result("note", subject, "it runs only once you trust it in /hooks")
            elif found == "current" and not has_mcp():
                raise SaysoError(f"{entry.path} starts it, but {GET_MCP}")
            elif found == "current":
                yield Result("ok", subject, str(entry.path))
            elif hooked:
                yield Result("note", subject, _why_absent(entry, again))
        except SaysoError as error:
            yield Result("problem", subject, str(error))


def _why_absent(entry: Entry, again: str) -> str:
    try:
        register(entry, dry_run=True)
    except SaysoError as error:  # installing again would not help
        return str(error)
    return f"not registered; {again if has_mcp() else GET_MCP}"


def _tried(subject: str, entry: Entry, outcome: str) -> Result:
    if outcome == "let through":
        why = "see the `hook` and `rules-off` settings, and SAYSO_HOOK"
        return Result("problem", subject, f"{entry.path}: a false claim was let through; {why}")
    return Result("ok", subject, f"{entry.path}: a sample false claim was {outcome}")


def _words(client: Client, setup: Setup) -> tuple[str, ...]:
    if setup.scope == "project":
        if not (found := shutil.which("sayso")):
            raise SaysoError("sayso is not on PATH, so the project's hook does nothing")
        return (found, "hook")
    return (
        (*setup.program, "hook") if commands.WINDOWS else ("/bin/sh", "-c", client.command(setup))
    )


def _check_enabled(entry: Entry) -> None:
    with suppress(ValueError):  # OpenCode's is not JSON
        content = jsonc.load(files.read(entry.path).text or "")
        if content.get("disableAllHooks") or content.get("hooksConfig") == {"enabled": False}:
            raise SaysoError(f"{entry.path} turns all hooks off")
