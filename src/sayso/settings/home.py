"""Where sayso keeps its own data, and where the clients keep theirs."""

import os
from pathlib import Path


def sayso_home() -> Path:
    """`SAYSO_HOME`, or else the platform's data folder. It is absolute, and may not exist."""
    if given := os.environ.get("SAYSO_HOME"):
        return Path(given).expanduser().absolute()
    from platformdirs import user_data_path  # slow to load

    return user_data_path("sayso", appauthor=False)


def client_home(variable: str, default: str) -> Path:
    """The folder that the variable names, or else `default` in the user's home."""
    given = os.environ.get(variable)
    return Path(given).expanduser() if given else Path.home() / default
