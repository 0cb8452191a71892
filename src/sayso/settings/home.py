"""Where sayso keeps its own data."""

import os
from pathlib import Path


def sayso_home() -> Path:
    """`SAYSO_HOME`, or else the platform's data folder. It is absolute, and may not exist."""
    if given := os.environ.get("SAYSO_HOME"):
        return Path(given).expanduser().absolute()
    from platformdirs import user_data_path  # slow to load

    return user_data_path("sayso", appauthor=False)
