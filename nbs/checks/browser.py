"""Opens every page of the built site in Chromium, as a reader would. Run it with `make browser-test`."""

import os
import re
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from html.parser import HTMLParser
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from playwright.sync_api import Browser, Page, Route, ViewportSize, expect, sync_playwright

NBS = Path(__file__).parents[1]
SITE = NBS.parent / "_docs"
# Listed from the notebooks, so that a page the build left out fails instead of going unseen.
# nbdev drops a leading number from the address: tutorial/01_bayes.ipynb becomes tutorial/bayes.html.
PAGES = sorted(
    re.sub(r"\b\d+_", "", path.relative_to(NBS).with_suffix(".html").as_posix())
    for path in NBS.rglob("*.ipynb")
    if path.parent.name not in ("checks", ".ipynb_checkpoints")
)
LOOPBACK = "127.0.0.1"
DESKTOP = ViewportSize(width=1400, height=900)
PHONE = ViewportSize(width=375, height=740)

# Pandoc leaves an equation that it does not recognise in the prose, dollar signs and all.
STRAY_TEX = r"""() => {
    const prose = document.querySelector("main").cloneNode(true);
    prose.querySelectorAll(".math, pre, code, script, style, .gda-report").forEach(node => node.remove());
    return prose.textContent.match(/.{0,30}(\$\$|\$[^$\n]*[\\^_][^$\n]*\$|\\[a-zA-Z]{2,}).{0,30}/g) ?? [];
}"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        """Keep the access log out of the test report."""


@contextmanager
def serve(folder: Path) -> Iterator[str]:
    """Serve `folder` on a free loopback port, and give its address."""
    with ThreadingHTTPServer((LOOPBACK, 0), partial(QuietHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://{LOOPBACK}:{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def launch() -> Iterator[Browser]:
    """The browser that the CHROMIUM variable names, or else `chromium` on PATH."""
    executable = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    if executable is None:
        raise FileNotFoundError("Chromium is not on PATH. Install it, or set CHROMIUM to its location.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=executable,
            args=["--disable-quic", f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {LOOPBACK}"],
        )


@contextmanager
def visit(browser: Browser, url: str, size: ViewportSize = DESKTOP) -> Iterator[tuple[Page, list[str]]]:
    """Open `url`, and give the page and a growing list of its errors. Requests to other hosts are stopped."""
    problems: list[str] = []

    def stop(route: Route) -> None:
        problems.append(f"outside request: {route.request.url}")
        route.abort()

    with browser.new_context(viewport=size) as context:
        context.route(lambda address: urlsplit(address).hostname != LOOPBACK, stop)
        page = context.new_page()
        page.on("pageerror", lambda error: problems.append(f"script error: {error}"))
        page.on("console", lambda note: note.type == "error" and problems.append(f"{note.text} {note.location['url']}"))
        page.goto(url)
        page.evaluate("document.fonts.ready")
        yield page, problems


def page_problems(page: Page) -> list[str]:
    """Unrendered mathematics, missing alt text, and anything that makes the page scroll sideways."""
    # KaTeX marks a formula that it cannot parse with a class, but an unknown command only with its error colour.
    unrendered = page.locator(".math:not(:has(.katex)), .katex-error, .katex-html [style*='rgb(204, 0, 0)']")
    images = page.locator("img:not([alt]), img[alt='']").evaluate_all("images => images.map(image => image.src)")
    excess = page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")
    return [
        *(f"unrendered mathematics: {text}" for text in unrendered.all_text_contents() + page.evaluate(STRAY_TEX)),
        *(f"no alt text: {source[:120]}" for source in images),
        *([f"{excess} pixels wider than the window"] if excess > 0 else []),
    ]


class Outline(HTMLParser):
    """The links on a page, and the anchors that links may point to."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.links: set[str] = set()
        self.anchors = {""}
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        self.anchors.add(attributes.get("id") or "")
        if tag == "a":
            self.links.add(attributes.get("href") or "")


outline = cache(Outline)


def is_broken(link: str, name: str) -> bool:
    """Does `link`, on the page `name`, lead to a file or an anchor that the site lacks?"""
    address = urlsplit(urljoin(name, link))
    if address.scheme:
        return False
    target = SITE / unquote(address.path).lstrip("/")
    if target.is_dir():
        target /= "index.html"
    if not target.exists() or target.suffix == ".ipynb":
        return True
    return target.suffix == ".html" and unquote(address.fragment) not in outline(target).anchors


@pytest.fixture(scope="module")
def site() -> Iterator[str]:
    with serve(SITE) as url:
        yield url


@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    with launch() as chromium:
        yield chromium


@pytest.mark.parametrize("name", PAGES)
def test_page_renders(browser: Browser, site: str, name: str) -> None:
    with visit(browser, f"{site}/{name}", PHONE) as (page, problems):
        problems += page_problems(page)
        page.set_viewport_size(DESKTOP)
        problems += page_problems(page)
    assert not problems, "\n".join(problems)


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name: str) -> None:
    broken = [link for link in outline(SITE / name).links if is_broken(link, name)]
    assert not broken, "\n".join(broken)


def test_sidebar_lists_exactly_the_pages(browser: Browser, site: str) -> None:
    with visit(browser, f"{site}/{PAGES[0]}") as (page, _):
        links = page.locator("#quarto-sidebar a.sidebar-link[href]").evaluate_all("links => links.map(a => a.pathname)")
        # Quarto shows the entry for a missing notebook as its file name.
        assert page.locator("#quarto-sidebar .menu-text", has_text=".ipynb").all_text_contents() == []
    built = [path.relative_to(SITE).as_posix() for path in SITE.rglob("*.html")]
    assert sorted(link.lstrip("/") or "index.html" for link in links) == sorted(built) == PAGES


def test_search_finds_the_penguins(browser: Browser, site: str) -> None:
    with visit(browser, f"{site}/library/display.html") as (page, problems):
        page.locator("#quarto-search input").press_sequentially("Gorman")
        expect(page.locator(".search-result-link[href*='datasets.html']").first).to_be_visible()
    assert not problems, "\n".join(problems)


def test_awkward_names_stay_text(browser: Browser, site: str) -> None:
    with visit(browser, f"{site}/library/display.html") as (page, _):
        cells = page.locator(".gda-report td").all_text_contents()
    assert {"<b>bold</b> & co", "$5 to $10", r"\(x\) \alpha", "*star* `tick`", "{{< meta title >}}"} <= set(cells)
