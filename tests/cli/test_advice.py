import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_nothing_advises_installing_sayso_by_name():
    """It is on no index."""
    pages = [*ROOT.glob("src/**/*.py"), *ROOT.glob("docs/*.md"), ROOT / "README.md"]
    by_name = re.compile(r"""(?:pipx?|uv tool) install ['"]?sayso\b""")
    assert [page.name for page in pages if by_name.search(page.read_text("utf-8"))] == []
