"""Serves the built site from a sub-folder, and opens its pages in Chromium on a phone and on a laptop."""

import os
import re
import shutil
import threading
from collections.abc import Callable, Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import Browser, Page, Route, sync_playwright
from shown import NBS

LOOPBACK = "127.0.0.1"
SCREENS = {
    "phone": {"viewport": {"width": 390, "height": 844}, "has_touch": True},
    "laptop": {"viewport": {"width": 1280, "height": 800}, "has_touch": True},
}


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        """Keep the access log out of the test report."""


@pytest.fixture(scope="session")
def site(tmp_path_factory: pytest.TempPathFactory) -> Iterator[str]:
    """The site's address. Nothing else is on its server, so a link from the server's root finds nothing."""
    root: Path = tmp_path_factory.mktemp("server")
    (root / "course").symlink_to(NBS.parent / "_docs")
    with ThreadingHTTPServer((LOOPBACK, 0), partial(QuietHandler, directory=root)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://{LOOPBACK}:{server.server_port}/course"
        server.shutdown()


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    """The browser that the CHROMIUM variable names, or else `chromium` on PATH."""
    executable = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    if executable is None:
        raise FileNotFoundError("Chromium is not on PATH. Install it, or set CHROMIUM to its location.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=executable,
            args=["--disable-quic", f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {LOOPBACK}"],
        )


@pytest.fixture(params=SCREENS)
def screen(request: pytest.FixtureRequest) -> str:
    return request.param


@pytest.fixture
def visit(browser: Browser, site: str, screen: str) -> Iterator[Callable[[str], Page]]:
    """A function that opens a page. A script error, a missing file or a request to another host fails the test."""
    problems: list[str] = []

    def stop(route: Route) -> None:
        problems.append(f"outside request: {route.request.url}")
        route.abort()

    def open_page(name: str) -> Page:
        page = context.new_page()
        page.on("pageerror", lambda error: problems.append(f"script error: {error}"))
        page.on("console", lambda note: note.type == "error" and problems.append(f"{note.text} {note.location['url']}"))
        page.goto(f"{site}/{name}")
        page.evaluate("document.fonts.ready")
        return page

    with browser.new_context(**SCREENS[screen], reduced_motion="reduce") as context:
        context.set_default_timeout(15_000)
        context.route(re.compile(f"^(?!{re.escape(site.removesuffix('course'))})"), stop)
        yield open_page
    assert not problems, "\n".join(problems)
