"""Takes the pictures on the instructors' page again, from the simulated class.

python -m tests.browser.screenshots [MODEL]
"""

import asyncio
import re
import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from kc_core.cli.findings import find
from kc_core.cli.report_page.page import render
from kc_core.cli.report_page.student_page import render_students
from kc_core.exports.options import ReadOptions
from kc_tui.app import ClassApp
from kc_tui.classroom import Request
from kc_tui.demo import demo_path
from scripts.build import ROOT
from tests.tui.driver import opened

IMAGES = ROOT / "docs" / "images"
SIZE = (132, 36)
KEYS = {  # each from the screen before
    "class": ["right", "right"],
    "student": ["enter"],
    "kc": ["escape", "k", "k"],
    "submission": ["enter"],
}


async def screens(model):
    pictures = {}
    async with opened(ClassApp(Request(demo_path(), model)), size=SIZE) as terminal:
        await terminal.shows("Reteach: ", seconds=600)
        for name, keys in KEYS.items():
            await terminal.press(*keys)
            await terminal.app.workers.wait_for_complete()
            await terminal.shows("Quit")
            # Rich's picture would fetch its font from the web.
            svg = re.sub(r"@font-face \{.*?\}", "", terminal.app.export_screenshot(), flags=re.S)
            pictures[name] = svg.replace("Fira Code", "DejaVu Sans Mono")
    return pictures


def main(model=None):
    pictures = asyncio.run(screens(model))
    findings = find(demo_path(), ReadOptions(), model, Path(tempfile.gettempdir()), hide_names=False)
    student = next(key for key in findings.analysis.needing_help if findings.analysis.students[key].mistakes)
    pages = {"report": render(findings), "student-page": dict(render_students(findings))[student]}
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_viewport_size({"width": 1280, "height": 1000})
        for name, svg in pictures.items():
            page.set_content(f'<!doctype html><body style="margin: 0">{svg}')
            page.locator("svg").screenshot(path=IMAGES / f"tui-{name}.png", omit_background=True)
        for name, html in pages.items():
            page.set_content(html)
            page.screenshot(path=IMAGES / f"{name}.png")
            page.set_viewport_size({"width": 800, "height": 700})
    print(f"Wrote {len(pictures) + len(pages)} pictures in {IMAGES}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
