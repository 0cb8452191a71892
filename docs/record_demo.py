"""Record the web app's tour as a captioned video, and take the docs' pictures.

It starts its own server on loopback in an empty home, so only the made-up examples are shown.
"""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from playwright.sync_api import Browser, sync_playwright

ROOT = Path(__file__).parents[1]
FOLDER = click.Path(file_okay=False, path_type=Path)
WORDS_A_SECOND = 3.5


@click.command(help=__doc__)
@click.option("--video", type=FOLDER, default=ROOT / "build/demo", help="For demo.mp4, demo.vtt.")
@click.option("--pictures", type=FOLDER, default=ROOT / "docs/images", help="For the PNG files.")
def main(video: Path, pictures: Path) -> None:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium or not shutil.which("ffmpeg"):
        raise click.ClickException("chromium and ffmpeg must be on PATH")
    for folder in (video, pictures):
        folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as home, serving(home) as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, env={"HOME": home})
        take_pictures(browser, url, pictures)
        encode(film(browser, url, Path(home)), video)
    click.echo(f"Wrote {video / 'demo.mp4'} and the pictures in {pictures}")


@contextmanager
def serving(home: str) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = free.getsockname()
    command = [sys.executable, "-m", "sayso", "serve", "--port", str(address[1])]
    variables = {"HOME": home, "SAYSO_HOME": f"{home}/sayso", "PATH": os.defpath}
    with subprocess.Popen(command, env=variables, cwd=home, stdout=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None and not listens(address):
                time.sleep(0.1)
            if server.returncode is not None:
                raise click.ClickException("the server did not start")
            yield f"http://127.0.0.1:{address[1]}"
        finally:
            server.terminate()


def listens(address: tuple[str, int]) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(address) == 0


def take_pictures(browser: Browser, url: str, folder: Path) -> None:
    page = browser.new_page(base_url=url, viewport={"width": 1160, "height": 820})
    for example in ("honest", "skipped", "failing", "retry"):
        page.goto("/")
        page.click(f"[data-example={example}]")
        if example == "failing":
            page.mouse.move(0, 0)
            page.screenshot(path=folder / "check.png")
        page.click("#submit")
        page.wait_for_url(re.compile("/runs/"))
    page.set_viewport_size({"width": 1160, "height": 960})
    page.screenshot(path=folder / "run.png")
    page.set_viewport_size({"width": 1160, "height": 660})
    page.emulate_media(color_scheme="dark")
    page.goto("/runs")
    page.screenshot(path=folder / "gallery.png")


def film(browser: Browser, url: str, folder: Path) -> dict[Path, str]:
    """One frame for each step, with its caption."""
    page = browser.new_page(viewport={"width": 1280, "height": 720}, device_scale_factor=1.5)
    page.goto(f"{url}/demo")
    page.wait_for_selector("#tour[data-step]")
    frames = {}
    for step in range(int(page.inner_text("#tour-count").split()[-1])):
        page.wait_for_selector(f"#tour[data-step='{step}']")
        page.screenshot(path=(frame := folder / f"{step:02}.png"))
        frames[frame] = f"{page.inner_text('#tour-title')}\n{page.inner_text('#tour-text')}"
        page.keyboard.press("ArrowRight")
    return frames


def encode(frames: dict[Path, str], folder: Path) -> None:
    """Each frame stays as long as its caption takes to read."""
    listing, captions, now = "", "WEBVTT\n", 0
    for frame, caption in frames.items():
        seconds = 1 + round(len(caption.split()) / WORDS_A_SECOND)
        listing += f"file '{frame.name}'\nduration {seconds}\n"
        captions += f"\n{stamp(now)} --> {stamp(now + seconds)}\n{caption}\n"
        now += seconds
    # ffmpeg ignores the last file's duration, so the last frame comes twice.
    (script := frame.with_name("frames.txt")).write_text(f"{listing}file '{frame.name}'\n")
    (folder / "demo.vtt").write_text(captions, "utf-8")
    inputs = ["-f", "concat", "-i", script, "-i", folder / "demo.vtt"]
    coding = ["-vf", "fps=2,format=yuv420p", "-preset", "veryfast", "-c:s", "mov_text"]
    output = ["-t", str(now), "-movflags", "+faststart", folder / "demo.mp4"]
    subprocess.run(["ffmpeg", "-y", "-v", "error", *inputs, *coding, *output], check=True)


def stamp(seconds: int) -> str:
    return f"{seconds // 60:02}:{seconds % 60:02}.000"


if __name__ == "__main__":
    main()
