"""kc export and kc report as whole commands.

python -m benchmarks.class_results [EXPORT]
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.simulation.progsnap import write_export
from benchmarks.simulation.students import simulate, whole_term
from benchmarks.timing import KC, Row, median_seconds, show

STUDENTS = (10, 80)  # on methods, console programs and classes
COMMANDS = ("export mastery", "export mistakes", "export datashop", "report")

# What the paper's pipeline does before it can analyse anything.
PARSE_WITH_JAVALANG = """
import contextlib, sys, javalang
from kc_core.exports.reader import read_export
for code in {submission.code for submission in read_export(sys.argv[1]).submissions}:
    with contextlib.suppress(Exception):
        javalang.parse.parse(code if "class " in code else "class A {" + code + "}")
"""


def _kc(command: str, export: Path, folder: Path) -> list[str]:
    return [*KC, *command.split(), str(export), "--out", str(folder / "out")]


def _commands(name: str, export: Path, folder: Path) -> Iterator[Row]:
    environment = os.environ | {"XDG_CACHE_HOME": tempfile.mkdtemp(dir=folder)}

    def seconds(arguments: list[str], repeats: int) -> float:
        return median_seconds(
            partial(subprocess.run, arguments, env=environment, check=True, capture_output=True), repeats
        )

    baseline = "only parsing it with javalang", seconds([sys.executable, "-c", PARSE_WITH_JAVALANG, str(export)], 1)
    yield Row(f"kc report, {name}: first run", seconds(_kc("report", export, folder), 1), "s", *baseline)
    for command in COMMANDS:
        yield Row(f"kc {command}, {name}: again", seconds(_kc(command, export, folder), 1), "s", *baseline)


def _simulated(folder: Path) -> Iterator[tuple[str, Path]]:
    for students in STUDENTS:
        export = simulate(students, seed=3, distinct=True, exercises=whole_term()).export
        yield f"{len(export.submissions):,} submissions", write_export(export, folder / f"{students}.zip")


def measure(export: Path | None = None) -> list[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        exports = {export.name: export} if export else dict(_simulated(folder))
        return [row for name, path in exports.items() for row in _commands(name, path, folder)]


if __name__ == "__main__":
    show(measure(*map(Path, sys.argv[1:])))
