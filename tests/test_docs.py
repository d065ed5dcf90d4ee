import doctest
import re
from pathlib import Path

import pytest

from tests.commands import kc

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "pretrained" / "README.md"]


def test_the_api_examples_run():
    failed, attempted = doctest.testfile(str(ROOT / "docs" / "api.md"), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)


def test_the_readmes_example_gets_the_hint_that_it_shows(monkeypatch):
    monkeypatch.chdir(ROOT)
    ran = kc("check", "docs/RainGauge.java")
    assert ran.code == 1
    assert ran.out.replace("\\", "/") in (ROOT / "README.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
