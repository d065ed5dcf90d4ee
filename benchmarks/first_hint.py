"""How soon a student sees the first hint, in VS Code with the built extension. Run `python dev.py end-to-end` first."""

import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Page

from benchmarks.timing import Row, show
from scripts.build import VSIX
from tests.editors.vscode import open_vscode
from tests.installs.project import write_project
from tests.tools import tools_environment

INSTALLS = 3


def measure() -> list[Row]:
    if not VSIX.exists():
        print(f"Skipped, since {VSIX.name} has not been built.")
        return []
    in_all, once_started = map(statistics.median, zip(*(_after_a_new_install() for _ in range(INSTALLS)), strict=True))
    return [
        Row("New install, VS Code still starting: from opening a file with JUnit tests to its hint", in_all, "s"),
        Row("Of that, after VS Code has shown the extension's status", once_started, "s"),
        Row("The .vsix", VSIX.stat().st_size / 1e6, "MB"),
    ]


def _after_a_new_install() -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        file = write_project(home / "bank")
        environment = tools_environment() | {"XDG_STATE_HOME": name, "XDG_DATA_HOME": name}
        with open_vscode(home, file, environment, workspace=home / "bank") as window:
            started, hinted = (_time_of(window.page, part) for part in ("[id$='kc.status']", ".squiggly-warning"))
            return hinted - window.opened_at, hinted - started


def _time_of(page: Page, selector: str) -> float:
    """Looks at each frame, where a locator would wait longer and longer between looks."""
    page.wait_for_function("selector => document.querySelector(selector)", arg=selector)
    return time.perf_counter()


if __name__ == "__main__":
    show(measure())
