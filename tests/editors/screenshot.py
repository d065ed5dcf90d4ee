"""Takes the picture on the students' page again, after `python dev.py build`: python -m tests.editors.screenshot"""

import tempfile
from pathlib import Path

from playwright.sync_api import expect

from scripts.build import ROOT
from tests.editors.vscode import open_vscode
from tests.lsp.homework import OFF_BY_ONE, UNKNOWN, java_file
from tests.tools import tools_environment

PICTURE = ROOT / "docs" / "images" / "vscode.png"


def main():
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        file = home / "homework" / "Homework.java"
        file.parent.mkdir()
        file.write_text(java_file(OFF_BY_ONE, UNKNOWN), encoding="utf-8")
        with open_vscode(home, file, tools_environment(), size=(940, 520), scale=1.5) as window:
            expect(window.lenses).to_have_count(2)
            window.page.keyboard.press("Control+B")
            expect(window.page.locator(".part.sidebar")).to_be_hidden()
            expect(window.hover_over_hint()).to_contain_text("Suggested pattern")
            window.page.screenshot(path=PICTURE, animations="disabled")
    print(f"Wrote {PICTURE}")


if __name__ == "__main__":
    main()
