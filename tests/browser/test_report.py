"""The report in a real Chromium."""

import io
import shutil

import pytest
from msgspec.structs import replace
from playwright.sync_api import sync_playwright
from pypdf import PdfReader

from kc_core.cli.findings import Findings
from kc_core.cli.report_page.page import render
from tests.tui.fixed_class import HOSTILE, NAMES, ROSTER, fixed_analysis, fixed_model

MARKUP = "</pre><img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser, tmp_path):
    """The report of a class with hostile-looking names. Nothing may be fetched, run or logged while it is open."""
    analysis = fixed_analysis([*NAMES, *HOSTILE], title="</title><script>", remark=MARKUP, simulated=True, **ROSTER)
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
    assert set(HOSTILE[:-1]) <= set(page.locator("#heatmap tbody th").all_inner_texts())
    assert MARKUP in page.locator("pre.listing").first.inner_text()
    assert page.locator("script, img").count() == 0


def test_it_opens_with_what_to_reteach_and_who_needs_help(page):
    reteach = page.locator("#reteach article").first
    assert reteach.locator("h3, dd").all_inner_texts() == [
        "14 students stop a range one short, in 4 problems",
        "return n > limit;",
        "return n >= limit;",
        "f(1, 1) is false",
    ]
    assert "Ada · Ben" in reteach.inner_text()
    assert page.locator("#help tr", has_text="Ada").inner_text().startswith("Ada\tstuck on oldEnough (3 tries)")
    assert page.locator("#help").bounding_box()["y"] < 300
    assert "Submitted nothing: Olo\n\nNot on the roster: Zed Quill (99)" in page.locator("#roster").inner_text()
    scrolls = "all => all.filter(one => /auto|scroll/.test(getComputedStyle(one).overflow)).length"
    assert page.locator("body *").evaluate_all(scrolls) == 0


def test_the_heatmap_opens_on_topics_and_goes_down_to_kcs(page):
    assert page.locator("#heatmap thead a").all_inner_texts() == ["deciding", "working with values"]
    *_, weak, not_met = page.locator("#heatmap tr", has_text="Ada").locator("td").all()
    assert (weak.get_attribute("class"), not_met.inner_text()) == ("weak", "·")
    assert "has submitted nothing" in page.locator("#heatmap tr", has_text="Olo").inner_text()
    page.locator("#heatmap thead a").last.click()
    page.locator(":target summary").click()
    assert set(page.locator(":target thead a").all_inner_texts()) == {"adding up", "cutting text"}


def test_a_mistake_leads_to_its_code_and_the_curve_of_its_kc(page):
    page.locator("#reteach a").first.click()
    assert page.locator(":target mark").inner_text() == "n > limit"
    page.locator(":target a").click()
    assert page.locator(":target circle").count() == 4
    assert page.locator(":target polyline.fit").bounding_box()["width"] > 100


def test_every_link_leads_somewhere(page):
    assert page.locator("a").evaluate_all("all => all.map(a => a.hash).filter(to => !document.querySelector(to))") == []


def test_a_phone_needs_no_sideways_scrolling(page):
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_printed_it_has_the_listings_and_two_pages_are_enough_for_a_lecture(browser):
    analysis = fixed_analysis([f"Alexandra Longfamilyname {number}" for number in range(120)])
    mistakes = tuple(replace(analysis.reteach[0], title=f"make slip {letter}") for letter in "ABCDEFGH")
    analysis = replace(analysis, reteach=mistakes, needing_help=tuple(analysis.students)[:24])
    page = browser.new_page()
    page.set_content(render(Findings(analysis, fixed_model().kcs)))
    pages = [" ".join(one.extract_text().split()) for one in PdfReader(io.BytesIO(page.pdf())).pages]
    opening, rest = " ".join(pages[:2]), " ".join(pages[2:])
    assert opening.count("return n > limit;") == opening.count("return n >= limit;") == 6
    assert "Alexandra Longfamilyname 0 stuck on" in opening
    assert "6 more follow" in opening
    assert pages[2].startswith("Who else needs help")
    assert rest.count("(int n, int limit) {") == len(mistakes)
