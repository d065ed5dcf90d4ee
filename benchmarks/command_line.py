"""kc check as a whole command, beside PMD's error-prone rules on the same files.

python -m benchmarks.command_line [EXPORT]

It needs PMD's own `bin` on PATH for the comparison. The files are the export's, or simulated.
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.language_server import LARGE_LINES, homework
from benchmarks.simulation.students import simulate
from benchmarks.timing import KC, Row, median_seconds, show
from kc_core.exports.reader import read_export

FILES = 21
FOLDER_FILES = 200
CHECKED = (0, 1, 4)  # exit codes: nothing found; found by kc; found by PMD
PMD_OPTIONS = ("check", "--no-cache", "--no-progress", "-R", "category/java/errorprone.xml", "-d")


def _seconds(command: Sequence[str], paths: Sequence[Path]) -> float:
    def run(path: Path) -> None:
        result = subprocess.run([*command, str(path)], capture_output=True, check=False)
        if result.returncode not in CHECKED or b"Error" in result.stderr:
            raise RuntimeError(f"{command[0]} did not check {path.name}: {result.stderr!r}")

    return statistics.median(median_seconds(partial(run, path), 1) for path in paths)


def _row(what: str, paths: Sequence[Path]) -> Row:
    ours = _seconds([*KC, "check"], paths)
    pmd = shutil.which("pmd")
    return Row(f"kc check, {what}", ours, "s", "PMD" if pmd else "no PMD", pmd and _seconds([pmd, *PMD_OPTIONS], paths))


def _written(folder: Path, codes: Sequence[str]) -> list[Path]:
    folder.mkdir()
    paths = [folder / f"Homework{number}.java" for number in range(len(codes))]
    for path, code in zip(paths, codes, strict=True):
        path.write_text(code if "class " in code else f"class {path.stem} {{\n{code}\n}}\n", encoding="utf-8")
    return paths


def measure(export: Path | None = None) -> list[Row]:
    submissions = (read_export(export) if export else simulate(20, seed=3).export).submissions
    failing, passing = (
        Random(0).sample([one.code for one in submissions if one.passed is side], FOLDER_FILES)
        for side in (False, True)
    )
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        _written(folder / "many", passing)
        return [
            _row(f"a failing submission, median of {FILES}", _written(folder / "failing", failing[:FILES])),
            _row("a passing submission, median of 7", _written(folder / "passing", passing[:7])),
            _row(f"{LARGE_LINES:,} lines", _written(folder / "large", [homework(LARGE_LINES, True)] * 3)),
            _row(f"a folder of {FOLDER_FILES} passing submissions", [folder / "many"] * 3),
        ]


if __name__ == "__main__":
    show(measure(*map(Path, sys.argv[1:])))
