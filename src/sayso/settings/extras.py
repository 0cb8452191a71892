"""The optional parts of an installation."""

from importlib.util import find_spec

_MODULES = {"cluster": "distributed", "llm": "anthropic", "mcp": "mcp", "web": "alembic"}


def how_to_get(extra: str) -> str:
    """sayso is on no index, where its name may be someone else's.

    uv removes each extra that an install does not name, so those that are here are named again.
    """
    here = (name for name, module in _MODULES.items() if name != extra and find_spec(module))
    return f"uv tool install '.[{','.join([extra, *here])}]' in sayso's checkout"
