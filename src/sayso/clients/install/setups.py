"""What `sayso install` would register here and now."""

from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import get_args

from sayso.clients.install.commands import program
from sayso.clients.install.places import Scope, Setup
from sayso.model.settings import DEFAULTS, Settings
from sayso.settings.extras import how_to_get
from sayso.sources.projects import project_of

GET_MCP = f"it needs an extra: {how_to_get('mcp')}, then `sayso install` again"


def setups(settings: Settings = DEFAULTS) -> dict[Scope, Setup]:
    root = project_of(Path.cwd()).checkouts[0]
    # There a project's files would be the user's own.
    scopes = ("user",) if root == Path.home().resolve() else get_args(Scope)
    gate = settings.trust.hooks  # one person's choice, so not for a file that is committed
    return {
        scope: Setup(scope=scope, root=root, program=program(), gate=gate and scope != "project")
        for scope in scopes
    }


def has_mcp() -> bool:
    try:
        return int(version("mcp").partition(".")[0]) >= 2
    except PackageNotFoundError:
        return False
