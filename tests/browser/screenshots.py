"""Takes the pictures on the instructors' page again, from the simulated class: python -m tests.browser.screenshots"""

import asyncio
import re
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from kc_core.cli.findings import find
from kc_core.cli.report_page.page import render
from kc_core.exports.options import ReadOptions
from kc_tui.app import ClassApp
from kc_tui.classroom import Request
from kc_tui.demo import demo_path
from scripts.build import ROOT
from tests.tui.driver import opened

IMAGES = ROOT / "docs" / "images"
SIZE = (124, 30)
KEYS = {  # each from the screen before
    "class": ["right", *["down"] * 3],
    "student": ["enter"],
    "kc": ["escape", "k"],
    "submission": ["enter"],
}


async def screens():
    pictures = {}
    async with opened(ClassApp(Request(demo_path())), size=SIZE) as terminal:
        for name, keys in KEYS.items():
            await terminal.press(*keys)
            await terminal.app.workers.wait_for_complete()
            await terminal.shows("Quit")
            # Rich's picture would fetch its font from the web.
            svg = re.sub(r"@font-face \{.*?\}", "", terminal.app.export_screenshot(), flags=re.S)
            pictures[name] = svg.replace("Fira Code", "DejaVu Sans Mono")
    return pictures


def main():
    pictures = asyncio.run(screens())
    report = render(find(demo_path(), ReadOptions(), None, Path(tempfile.gettempdir()), hide_names=False))
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_viewport_size({"width": 1280, "height": 1000})
        for name, svg in pictures.items():
            page.set_content(f'<!doctype html><body style="margin: 0">{svg}')
            page.locator("svg").screenshot(path=IMAGES / f"tui-{name}.png", omit_background=True)
        page.set_content(report)
        page.screenshot(path=IMAGES / "report.png")
    print(f"Wrote {len(pictures) + 1} pictures in {IMAGES}")


if __name__ == "__main__":
    main()
