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
from playwright.sync_api import Browser, Locator, Page, Route, ViewportSize, expect, sync_playwright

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


def press(page: Page, key: str, times: int = 1) -> None:
    for _ in range(times):
        page.keyboard.press(key)


def shown(explorer: Locator, rule: str, column: str = "posterior") -> list[float]:
    """One column of a rule's table in the disagreement explorer."""
    return [float(text) for text in explorer.locator(f"[data-rule={rule}] [data-show={column}]").all_inner_texts()]


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_disagreement_explorer_by_keyboard(browser: Browser, site: str, size: ViewportSize) -> None:
    linear, quadratic = [0.3176, 0.5236, 0.1588], [0.5465, 0.1802, 0.2733]
    with visit(browser, f"{site}/tutorial/worked_examples.html", size) as (page, problems):
        explorer = page.locator("#disagreement-explorer")
        status, curve = explorer.get_by_role("status"), explorer.locator("[data-rule=QDA] polyline.class1")
        wide = curve.get_attribute("points")

        # Each slider in turn leaves the worked example and comes back to it.
        explorer.get_by_label("Observation x").focus()
        press(page, "End")
        expect(status).to_have_text("LDA assigns class 3. QDA assigns class 2.")
        assert shown(explorer, "QDA", "distance") == [-12.5, -0.32, -4.5]
        press(page, "ArrowLeft", 40)
        assert (shown(explorer, "LDA"), shown(explorer, "QDA")) == (linear, quadratic)

        press(page, "Tab")
        press(page, "ArrowLeft", 6)
        expect(explorer.get_by_label("Variance of class 2")).to_have_attribute("aria-valuetext", "1")
        assert shown(explorer, "QDA") == linear
        assert curve.get_attribute("points") != wide
        press(page, "ArrowRight", 6)

        press(page, "Tab")
        press(page, "ArrowRight", 3)
        expect(explorer.get_by_label("Prior of class 2")).to_have_attribute("aria-valuetext", "0.7")
        expect(status).to_have_text("LDA assigns class 2. QDA assigns class 2.")
        assert shown(explorer, "QDA") == [0.3768, 0.4348, 0.1884]  # weights 0.2 / √e, 0.7 / 5 and 0.1 / √e
        press(page, "ArrowLeft", 3)

        assert (shown(explorer, "LDA"), shown(explorer, "QDA")) == (linear, quadratic)
        assert shown(explorer, "QDA", "scale") == [0, -1.61, 0]
        expect(status).to_have_text("LDA assigns class 2. QDA assigns class 1.")
    assert not problems, "\n".join(problems)


def test_dragging_a_chart_moves_the_observation(browser: Browser, site: str) -> None:
    with visit(browser, f"{site}/tutorial/worked_examples.html") as (page, _):
        chart = page.locator("[data-rule=QDA] svg")
        chart.get_by_text("0", exact=True).drag_to(chart.get_by_text("-2", exact=True))
        expect(page.get_by_label("Observation x")).to_have_attribute("aria-valuetext", "-2")


def test_bending_explorer_redraws(browser: Browser, site: str) -> None:
    with visit(browser, f"{site}/tutorial/geometry.html", PHONE) as (page, problems):
        explorer, errors, drawings = page.locator("#bending-explorer"), [], []
        for key in "Home", "ArrowRight", "End":
            explorer.get_by_label("From LDA (0) to QDA (1)").press(key)
            errors += map(float, re.findall(r"([\d.]+)%", explorer.get_by_role("status").inner_text()))
            drawings += explorer.locator("path").evaluate_all("paths => paths.map(path => path.getAttribute('d'))")
    assert all(drawings) and len(set(drawings)) == 3 * 6  # a region and a ring for each class, new at each position
    assert errors[-1] < errors[0]
    assert not problems, "\n".join(problems)


def test_solutions_fold_out(browser: Browser, site: str) -> None:
    with visit(browser, f"{site}/tutorial/bayes.html") as (page, _):
        solution = page.locator("details.solution").first
        expect(solution.locator("div.sourceCode")).to_be_hidden()
        solution.locator("summary").press("Enter")
        expect(solution.locator("div.sourceCode")).to_be_visible()
