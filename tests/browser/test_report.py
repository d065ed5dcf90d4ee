"""The report in a real Chromium."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from kc_core.cli.findings import Findings
from kc_core.cli.report_page.page import render
from tests.tui.fixed_class import HOSTILE, NAMES, fixed_analysis, fixed_model

MARKUP = "</pre><img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser, tmp_path):
    """The report of a class with hostile-looking names. Nothing may be fetched, run or logged while it is open."""
    analysis = fixed_analysis([*NAMES, *HOSTILE], title="</title><script>", remark=MARKUP, simulated=True)
    (path := tmp_path / "report.html").write_bytes(render(Findings(analysis, fixed_model().kcs)).encode())
    page, events = browser.new_page(), []
    for event in ("request", "dialog", "console", "pageerror"):
        page.on(event, lambda happened: events.append(getattr(happened, "url", happened)))
    page.goto(path.as_uri())
    yield page
    page.close()
    assert events == [path.as_uri()]


def test_names_and_code_stay_text(page):
    assert page.title() == "</title><script>: class report (simulated)"
    assert set(HOSTILE[:-1]) <= set(page.locator(".heatmap tbody th").all_inner_texts())
    page.locator("summary").first.click()
    assert MARKUP in page.locator("pre").first.inner_text()
    assert page.locator("script, img").count() == 0


def test_the_heatmap_tells_weak_from_not_met(page):
    cells = page.locator(".heatmap tbody tr").nth(1).locator("th, td")
    assert cells.all_inner_texts() == ["Ada", "13", "13", "·", "·"]
    shades = cells.evaluate_all("cells => cells.map(cell => getComputedStyle(cell).backgroundColor)")
    assert shades[2] != shades[3]


def test_a_kc_leads_to_its_curve_and_the_code_of_a_mistake(page):
    page.locator("#reteach a").first.click()
    kc = page.locator("article:target")
    assert kc.locator("circle").count() == 4
    assert kc.locator("polyline.fit").bounding_box()["width"] > 100
    assert not kc.locator("mark").first.is_visible()
    kc.locator("summary").first.click()
    assert kc.locator("mark").first.inner_text() == "n > limit"


def test_a_phone_needs_no_sideways_scrolling(page):
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
