"""kc check as a whole command, beside a peer on the same files.

python -m benchmarks.command_line [EXPORT]

The peer is PMD's error-prone rules if its `bin` is on PATH, or else javac. The methods are the export's, or simulated.
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.language_server import homework
from benchmarks.sample_projects import LARGE_LINES, simulated_projects
from benchmarks.simulation.students import simulate
from benchmarks.timing import KC, Row, median_seconds, show
from kc_core.exports.reader import read_export
from kc_core.problems.folders import java_files

FILES = 7
PASSING_FILES = 3
FOLDER_FILES = 200
CHECKED = (0, 1, 4)  # exit codes: nothing found; found by kc or javac; found by PMD
PMD_OPTIONS = ("check", "--no-cache", "--no-progress", "-R", "category/java/errorprone.xml", "-d")


def _seconds(command: Callable[[Path], Sequence[object]], paths: Sequence[Path]) -> float:
    def run(path: Path) -> None:
        words = list(map(str, command(path)))
        result = subprocess.run(words, capture_output=True, check=False)
        if result.returncode not in CHECKED or b"Error" in result.stderr:
            raise RuntimeError(f"{words[0]} did not check {path.name}: {result.stderr!r}")

    return statistics.median(median_seconds(partial(run, path), 1) for path in paths)


def _row(what: str, paths: Sequence[Path]) -> Row:
    ours = _seconds(lambda path: [*KC, "check", path], paths)
    if pmd := shutil.which("pmd"):
        return Row(f"kc check, {what}", ours, "s", "PMD", _seconds(lambda path: [pmd, *PMD_OPTIONS, path], paths))
    with tempfile.TemporaryDirectory() as out:
        theirs = _seconds(lambda path: ["javac", "-d", out, *(java_files(path) if path.is_dir() else [path])], paths)
    return Row(f"kc check, {what}", ours, "s", "javac", theirs)


def _written(folder: Path, codes: Sequence[str]) -> list[Path]:
    folder.mkdir()
    paths = [folder / f"Homework{number}.java" for number in range(len(codes))]
    for path, code in zip(paths, codes, strict=True):
        path.write_text(code if "class " in code else f"class {path.stem} {{\n{code}\n}}\n", encoding="utf-8")
    return paths


def _apart(folder: Path, codes: Sequence[str]) -> list[Path]:
    """A few files in one folder would be taken for one project."""
    return [_written(folder.with_name(f"{folder.name}{number}"), [code])[0] for number, code in enumerate(codes)]


def measure(export: Path | None = None) -> list[Row]:
    submissions = (read_export(export) if export else simulate(30, seed=3).export).submissions
    failing, passing = (
        Random(0).sample([one.code for one in submissions if one.passed is side and one.score], FOLDER_FILES)
        for side in (False, True)
    )
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        _written(folder / "many", passing)
        return [
            _row(f"a failing method, median of {FILES}", _apart(folder / "failing", failing[:FILES])),
            _row(f"a passing method, median of {PASSING_FILES}", _apart(folder / "passing", passing[:PASSING_FILES])),
            _row(f"a failing program, median of {FILES}", simulated_projects(folder / "wrong", FILES, False)),
            _row(
                f"a passing program, median of {PASSING_FILES}",
                simulated_projects(folder / "right", PASSING_FILES, True),
            ),
            _row(
                f"{LARGE_LINES:,} lines",
                _written(folder / "large", [homework(LARGE_LINES, True).removeprefix("public ")]) * 3,
            ),
            _row(f"a folder of {FOLDER_FILES} passing submissions", [folder / "many"]),
        ]


if __name__ == "__main__":
    show(measure(*map(Path, sys.argv[1:])))
