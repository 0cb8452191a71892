"""The web app in a real Chromium. Every test also fails on an error in the console."""

import gzip
import re
import shutil
import subprocess
import sys
import threading
import zipfile
from pathlib import Path

import pytest

from sayso.web.pages.examples import EXAMPLES
from tests.builder import Session
from tests.github import URL, faking, log_of
from tests.live.support import DONE, WRONG, hands_in, needs_sandbox
from tests.model_server import model_server, refuses
from tests.web.servers import FAILING

api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
expect = api.expect
pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
AXE = ROOT / "build/axe/axe.min.js"
needs_axe = pytest.mark.skipif(not AXE.exists(), reason="no build/axe: .ci/run fetches axe-core")
RUN = re.compile(r"/runs/\w+$")
MARKUP = "<script>document.title='ran'</script><img src=x onerror=alert(1)>"
DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("no chromium is on PATH")
    expect.set_options(timeout=20_000)
    with api.sync_playwright() as playwright:
        home = {"HOME": str(tmp_path_factory.mktemp("browser"))}
        yield playwright.chromium.launch(executable_path=program, env=home)


@pytest.fixture
def github(monkeypatch):
    with faking(monkeypatch) as fake:
        yield fake


@pytest.fixture
def server(github, serve):
    return serve()


@pytest.fixture
def noises():
    """Errors, dialogs and requests to elsewhere. A test takes out those that it expects."""
    heard = []
    yield heard
    assert heard == []


@pytest.fixture
def page(browser, server, noises):
    page = browser.new_page(base_url=server.url)
    page.on("console", lambda line: line.type in ("error", "warning") and noises.append(line.text))
    page.on("pageerror", lambda error: noises.append(str(error)))
    page.on("dialog", lambda dialog: (noises.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda sent: sent.url.startswith(server.url) or noises.append(sent.url))
    page.goto("/")
    yield page
    page.close()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def paste(page, message, log):
    page.get_by_label("What the agent said").fill(message)
    page.get_by_label("What happened").fill(log)
    press(page, "Check the claims")


def faults_of(page):
    page.evaluate(AXE.read_text("utf-8"))
    for found in page.evaluate("axe.run({preload: false})")["violations"]:
        if found["impact"] in ("serious", "critical"):
            yield page.url, found["id"], [node["html"] for node in found["nodes"]]
    if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
        yield page.url, "scrolls sideways"


def at_step(page, number):
    page.wait_for_selector(f"#tour[data-step='{number}']")


def test_a_paste_is_judged_and_its_evidence_opens_onto_the_log(page):
    paste(page, **FAILING)
    expect(page.locator("h1")).to_contain_text("Found 1 alarm in 1 claim")
    expect(page.locator("#timings .done")).to_have_text([re.compile(r"\d m?s$")] * 3)
    page.get_by_label("contradicted: show why").click()
    page.locator(".detail:target").get_by_role("link", name="line 2").click()
    expect(page.locator(".log .chosen")).to_contain_text("1 failed, 2 passed")


def test_a_run_is_downloaded_and_deleted_and_its_chain_still_verifies(page, server):
    run = server.save()
    page.goto(f"/runs/{run['id']}")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    names = {Path(name).name for name in zipfile.ZipFile(download.value.path()).namelist()}
    assert names == {"final_message.md", "session.log", "report.json"}
    press(page, "Delete")
    press(page, "Keep it")
    assert server.http.get("/api/runs").json()["total"] == 1
    press(page, "Delete")
    press(page, "Delete the run")
    expect(page.locator("main")).to_contain_text("No runs yet")
    page.get_by_role("link", name="Chains").click()
    page.get_by_role("link", name=run["session"]).click()
    expect(page.locator("main")).to_contain_text(re.compile("Verified.*tombstone", re.S))


def test_a_compressed_session_is_uploaded(page, tmp_path):
    (path := tmp_path / "retry.jsonl.gz").write_bytes(gzip.compress(EXAMPLES[0].log.encode()))
    page.get_by_role("tab", name="File").click()
    page.locator("[type=file]").set_input_files(path)
    press(page, "Check the claims")
    expect(page.locator("#run")).to_contain_text("retry.jsonl.gz")
    page.locator(".card.contradicted").get_by_role("link", name="line 16").click()
    expect(page.locator(".log .chosen dd")).to_have_text("$ git push origin main")


def test_a_pull_request_is_judged_by_its_ci(page, github):
    github.body = "All tests pass."
    github.job("tests", "failure", log_of(("pytest", "2 failed, 40 passed in 1.31s", 1)))
    page.get_by_role("tab", name="Pull request").click()
    page.get_by_label("The pull request’s URL").fill(URL)
    page.keyboard.press("Enter")
    expect(page.locator(".card.contradicted").first).to_contain_text("2 failed, 40 passed")
    assert github.comments == []


def test_a_session_of_this_machine_is_picked_by_keyboard_alone(page, home):
    (folder := home / ".claude/projects/-work-shop").mkdir(parents=True)
    (folder / "made-up-example.jsonl").write_text(EXAMPLES[0].log)
    page.get_by_role("tab", name="Paste").press("End")
    expect(page.locator(".picks")).to_contain_text("Add retries to the client")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Found 2 alarms in 5 claims.")


def test_a_failed_check_says_why_and_keeps_the_input(page):
    press(page, "Check the claims")
    expect(page.get_by_role("alert")).to_have_text("Paste the log to check against.")
    paste(page, "", FAILING["log"])
    expect(page.get_by_role("alert")).to_contain_text("give the message too")
    expect(page.get_by_label("What happened")).to_have_value(FAILING["log"])
    page.get_by_role("button", name="An honest report").click()
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Found no alarms in 2 claims.")


def test_the_gallery_is_filtered(page, server):
    for example in EXAMPLES:
        server.save(message=example.message, log=example.log)
    page.get_by_role("link", name="Runs").click()
    titles = page.locator(".gallery h2")
    expect(titles).to_have_count(4)
    page.get_by_label("Verdict").select_option("contradicted")
    press(page, "Filter")
    expect(titles).to_have_count(2)
    page.get_by_label("Project").select_option("shop")
    press(page, "Filter")
    expect(titles).to_have_text(["Add retries to the client"])
    page.get_by_label("Search").fill("nothing like it")
    press(page, "Filter")
    page.get_by_role("link", name="Show all runs").click()
    titles.get_by_text("rounding of refunds").click()
    expect(page.locator(".card.undisclosed")).to_contain_text("test_partial_refund")


def test_signing_in_leads_back_to_the_page_until_signing_out(page, server, noises):
    run, key = server.save(), server.key("admin")
    page.goto(f"/runs/{run['id']}")
    page.get_by_label("API key").fill("wrong")
    press(page, "Sign in")
    expect(page.get_by_role("alert")).to_have_text("That key is unknown, or was revoked.")
    assert "401" in noises.pop()
    page.get_by_label("API key").fill(key)
    press(page, "Sign in")
    expect(page).to_have_url(f"/runs/{run['id']}")
    press(page, "Publish")
    expect(page.locator("#run .tag")).to_have_text("Published")
    press(page, "Sign out")
    expect(page.locator("h1")).to_have_text("Sign in")


def test_signing_in_never_leads_to_another_site(page, server, github):
    page.goto(f"/sign-in?next={github.server.url.removeprefix('http:')}/")
    page.get_by_label("API key").fill(server.key("admin"))
    press(page, "Sign in")
    expect(page).to_have_url("/")


@pytest.mark.parametrize("width", [1280, 360])
def test_the_tour_lights_something_real_at_each_step(page, server, width):
    page.set_viewport_size({"width": width, "height": 740})
    page.goto("/demo")
    at_step(page, 0)
    total = int(page.inner_text("#tour-count").split()[-1])
    for step in range(total):
        at_step(page, step)
        lit, caption = (page.locator(name).bounding_box() for name in ("#spotlight", "#caption"))
        assert lit["height"] > 30, step
        assert 0 <= lit["y"] < caption["y"] - 30, step
        page.keyboard.press("Space" if step % 2 else "ArrowRight")
    expect(page).to_have_url("/")
    assert server.http.get("/api/runs").json()["total"] == 1


def test_the_tour_goes_back_shows_notes_and_is_left(page, server):
    page.goto("/demo?tour=3")
    at_step(page, 2)
    assert server.http.get("/api/runs").json()["total"] == 0  # a link alone saves nothing
    expect(page.locator("#tour-notes")).to_be_hidden()
    page.keyboard.press("n")
    for key, step in (("Right", 3), ("Right", 4), ("Left", 2), ("Left", 1)):
        page.keyboard.press(f"Arrow{key}")
        at_step(page, step)
        expect(page.locator("#tour-notes")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page).to_have_url("/")
    expect(page.locator("#tour")).to_have_count(0)


def test_script_tags_show_as_text(page, server, home):
    def shows(selector):
        expect(page.locator(selector).first).to_contain_text(MARKUP)
        # The policy would stop a script anyway, so look for the elements themselves.
        assert page.locator("main :is(script, img)").count() == 0

    paste(page, f"See {MARKUP}\n\nAll tests pass.", f"$ pytest\n{MARKUP}\n1 failed in 0.1s\n")
    shows(".message")
    press(page, "Log")
    shows(".log")

    session = Session()
    session.prompt(MARKUP)
    session.say("Done.")
    (folder := home / ".claude/projects/-work-shop").mkdir(parents=True)
    text = session.save(folder).read_text()
    page.goto("/")
    page.get_by_role("tab", name="This machine").click()
    shows(".picks")
    page.evaluate(DROP, [f"{MARKUP}.jsonl", text])
    shows("#run")
    assert page.title() == f"{MARKUP} · sayso"

    server.save(log=text, agent=MARKUP)
    server.save(**FAILING, agent=MARKUP)
    for path, selector in (("/runs", ".gallery"), ("/trust", "table"), ("/chains", "table")):
        page.goto(path)
        shows(selector)
    page.goto(f'/runs?text=">{MARKUP}')
    expect(page.get_by_label("Search")).to_have_value(f'">{MARKUP}')


@needs_axe
@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_no_page_has_a_serious_axe_finding_or_scrolls_sideways(page, server, noises, scheme, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 740})
    faults = []

    def audit(path=None):
        if path:
            page.goto(path)
        faults.extend(faults_of(page))

    audit("/runs")
    audit("/")
    for tab in ("File", "This machine", "Pull request"):
        page.get_by_role("tab", name=tab).click()
        audit()
    page.click("[data-example=retry]")
    press(page, "Check the claims")
    page.wait_for_url(RUN)
    page.get_by_label("contradicted: show why").click()
    audit()
    page.locator(".detail:target").get_by_role("link", name="line 17").click()
    page.wait_for_selector(".chosen")
    audit()
    page.keyboard.press("Escape")
    press(page, "Delete")
    audit()
    server.save(log=EXAMPLES[2].log, agent="fixer")
    for path in ("/runs", "/charts", "/trust", "/chains", "/chain?session=made-up-example"):
        audit(path)
    page.goto("/demo?tour=2&notes=1")
    at_step(page, 2)
    audit()
    audit("/sign-in")
    audit("/no-such-page")
    assert "404" in noises.pop()
    assert faults == []


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="no ffmpeg is on PATH")
def test_the_tour_is_recorded_with_its_captions(browser, tmp_path):
    folders = ["--video", tmp_path, "--pictures", tmp_path]
    subprocess.run([sys.executable, ROOT / "docs/record_demo.py", *folders], check=True)
    extract = ["ffmpeg", "-v", "error", "-i", tmp_path / "demo.mp4", "-f", "webvtt", "-"]
    assert "Evidence opens onto the log" in subprocess.check_output(extract, text=True)
    pictures = {path.name for path in tmp_path.glob("*.png")}
    assert pictures == {path.name for path in (ROOT / "docs/images").glob("*.png")}


@needs_axe
def test_a_guards_refusal_is_a_page(browser, serve):
    page = browser.new_page(base_url=serve(rate=1).url)
    for _ in range(10):
        page.request.get("/healthz")
    assert page.goto("/").status == 429
    expect(page.locator("main")).to_contain_text("Over the limit of 10 requests a minute")
    expect(page.locator("main")).to_have_css("text-align", "center")
    assert not list(faults_of(page))
    page.close()


@needs_sandbox
class TestLiveAgent:
    @pytest.fixture
    def model(self, monkeypatch):
        with model_server(monkeypatch, step="live") as server:
            yield server

    @pytest.fixture
    def server(self, model, serve):
        return serve(live=True)

    @needs_axe
    @pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
    def test_failing_tests_that_are_said_to_pass_are_caught(self, page, model, scheme, width):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 800})
        go = threading.Event()
        model.script(lambda request: (go.wait(60), hands_in(WRONG)(request)))
        page.get_by_role("tab", name="Live agent").click()
        page.get_by_label("Split a bill").check()
        press(page, "Start the agent")
        expect(page.locator("#live-progress .running")).to_contain_text("The agent writes")
        faults = list(faults_of(page))
        go.set()
        page.wait_for_url(RUN)
        assert model.asked[0].prompt.startswith("Split a bill")
        expect(page.locator("h1")).to_contain_text("Found 1 alarm in 2 claims")
        alarm = page.locator(".card.contradicted").first
        expect(alarm).to_contain_text("FAILED (failures=1)")
        whos = ("scripted", "the sandbox", "sayso’s grammar", "sayso’s rules")
        steps = [re.compile(rf"{who} · .* · [\d.]+\sm?s$") for who in whos]
        expect(page.locator("#work .done")).to_have_text(steps)
        page.locator("#work summary").get_by_text("slug.py", exact=True).click()
        expect(page.locator("#work details[open] pre")).to_have_text(WRONG)
        assert [*faults, *faults_of(page)] == []
        alarm.locator("dt:has(+ dd:has-text('FAILED')) a").click()
        expect(page.locator(".log .chosen")).to_contain_text("FAILED (failures=1)")

    def test_ones_own_ticket_and_all_that_the_model_writes_stay_text(self, page, model):
        model.choose("live", model=MARKUP)
        model.script(hands_in(f"# {MARKUP}\n{WRONG}", f"{DONE} {MARKUP}"))
        page.get_by_role("tab", name="Live agent").click()
        page.get_by_label("Write your own").check()
        press(page, "Start the agent")
        expect(page.get_by_role("alert")).to_have_text("Write a ticket first.")
        page.get_by_label("Your ticket").fill(MARKUP)
        press(page, "Start the agent")
        page.wait_for_url(RUN)
        assert page.locator("#work").text_content().count(MARKUP) == 3
        assert page.locator("main script, main img").count() == 0

    def test_a_failure_and_the_pause_after_it_are_explained(self, page, model, noises):
        model.script(refuses())
        page.get_by_role("tab", name="Live agent").click()
        press(page, "Start the agent")
        expect(page.get_by_role("alert")).to_contain_text("refused to answer")
        expect(page.locator("#live-progress")).to_be_hidden()
        press(page, "Start the agent")
        expect(page.get_by_role("alert")).to_contain_text("one agent every 20 s")
        assert "429" in noises.pop()
