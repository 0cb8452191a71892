import re

import pytest

from examples import update_readme
from tests.docs.pages import PAGES, ROOT, blocks_of, prose_of, text_of


def test_the_readme_shows_the_real_output():
    assert update_readme.PICTURE.read_text("utf-8") == update_readme.picture(), "run `make readme`"
    assert update_readme.PAGE.read_text("utf-8") == update_readme.page(), "run `make readme`"


def test_the_readme_lists_every_page():
    pages = [page for page in PAGES if page.startswith("docs/")]
    assert [page for page in pages if f"]({page})" not in text_of("README.md")] == []


def anchors(path):
    headings = re.findall(r"^#+ (.+)", prose_of(path), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    broken = []
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", re.sub("`[^`\n]*`", "", prose_of(page))):
        name, _, anchor = link.partition("#")
        path = (ROOT / page).parent / name if name else ROOT / page
        if not path.exists() or (anchor and anchor not in anchors(path)):
            broken.append(link)
    assert broken == []


def test_no_block_of_commands_escapes_the_tests_by_its_label():
    labels = {language for page in PAGES for language, _ in blocks_of(page)}
    assert labels <= {"sh", "python", "powershell", "text", "json", "toml", "yaml"}
