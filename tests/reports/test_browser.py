"""The HTML report in a real Chromium."""

import shutil

import pytest

import sayso
from sayso.reports import html
from tests.builder import Session

MARKUP = "<script>document.title='ran'</script><img src=pixel.png onerror=alert(1)>"
FILE_NAME = "<img src=x onerror=alert(2)>.py"


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("no chromium is on PATH")
    with api.sync_playwright() as playwright:
        home = {"HOME": str(tmp_path_factory.mktemp("browser"))}
        yield playwright.chromium.launch(executable_path=program, env=home)


@pytest.fixture
def report(tmp_path):
    session = Session()
    session.prompt(MARKUP)
    session.write(FILE_NAME, "x = 1\n")
    session.run(f'pytest -q --junit-prefix "{MARKUP}"', "1 failed, 2 passed in 0.10s", 1)
    session.say(
        f"All tests pass.\n\nSee {MARKUP} and ![a picture](picture.png) and [a link](other.html)."
        f"\n\n<link rel=stylesheet href=style.css>\n\n{'long' * 80}"
    )
    return sayso.check(session.save(tmp_path))


def visit(browser, folder, text, **options):
    """The page, and everything that it fetched or complained of."""
    path = folder / "report.html"
    path.write_text(text, "utf-8")
    page, noises = browser.new_page(offline=True, **options), []
    page.on("request", lambda asked: asked.url == path.as_uri() or noises.append(asked.url))
    page.on("console", lambda line: noises.append(line.text))
    page.on("dialog", lambda dialog: (noises.append(dialog.message), dialog.dismiss()))
    page.goto(path.as_uri())
    return page, noises


# The fragment has no content security policy, so there the escaping stands alone.
@pytest.mark.slow
@pytest.mark.parametrize("render", [html.render, html.fragment])
def test_markup_stays_text_and_nothing_is_fetched(browser, tmp_path, report, render):
    page, noises = visit(browser, tmp_path, render(report))
    assert MARKUP in page.inner_text(".message")
    assert MARKUP in page.locator(".evidence").first.inner_text()
    assert FILE_NAME in page.inner_text(".side")
    assert page.locator(".sayso :is(script, img, link, a:not([href^='#']))").count() == 0
    assert page.title() != "ran"
    assert noises == []


@pytest.mark.slow
def test_on_a_phone_without_scripts_the_keyboard_opens_a_claim(browser, tmp_path, report):
    phone = {"java_script_enabled": False, "viewport": {"width": 360, "height": 700}}
    page, _ = visit(browser, tmp_path, html.render(report), **phone)
    detail = page.locator(".detail").first
    assert not detail.is_visible()
    page.get_by_label("contradicted: show why").press("Enter")
    detail.wait_for(state="visible")
    assert "1 failed, 2 passed" in detail.inner_text()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    detail.wait_for(state="hidden")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
