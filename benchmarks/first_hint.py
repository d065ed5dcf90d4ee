"""How soon a student sees the first hint, in VS Code with the built extension. Run `python dev.py end-to-end` first."""

import statistics
import tempfile
import time
from pathlib import Path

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
    seconds = [_after_a_new_install() for _ in range(INSTALLS)]
    return [
        Row("VS Code, new install: from opening a file with JUnit tests to its hint", statistics.median(seconds), "s"),
        Row("The .vsix", VSIX.stat().st_size / 1e6, "MB"),
    ]


def _after_a_new_install() -> float:
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        file = write_project(home / "bank")
        environment = tools_environment() | {"XDG_STATE_HOME": name, "XDG_DATA_HOME": name}
        with open_vscode(home, file, environment, workspace=home / "bank") as window:
            window.page.wait_for_function("document.querySelector('.squiggly-warning')")
            return time.perf_counter() - window.opened_at


if __name__ == "__main__":
    show(measure())
