"""kc export and kc report as whole commands, and how quickly an export past a limit is refused.

python -m benchmarks.class_results [EXPORT]
"""

import os
import resource
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.simulation.progsnap import write_export
from benchmarks.simulation.students import distinct_submissions
from benchmarks.timing import Row, median_seconds, show
from kc_core.exports.options import SIZE_LIMIT_MB

SIZES = (600, 6_034)
MEMORY_CAP = 2**30
COMMANDS = ("export mastery", "export predictions", "export qmatrix", "export datashop", "report")

# What the paper's pipeline does before it can analyse anything.
PARSE_WITH_JAVALANG = """
import contextlib, sys, javalang
from kc_core.exports.reader import read_export
for code in {submission.code for submission in read_export(sys.argv[1]).submissions}:
    with contextlib.suppress(Exception):
        javalang.parse.parse(code if "class " in code else "class A {" + code + "}")
"""


def _kc(command: str, export: Path, folder: Path) -> list[str]:
    return [sys.executable, "-m", "kc_core.cli", *command.split(), str(export), "--out", str(folder / "out")]


def _commands(name: str, export: Path, folder: Path) -> Iterator[Row]:
    environment = os.environ | {"XDG_CACHE_HOME": tempfile.mkdtemp(dir=folder)}

    def seconds(arguments: list[str], repeats: int) -> float:
        return median_seconds(
            partial(subprocess.run, arguments, env=environment, check=True, capture_output=True), repeats
        )

    baseline = "only parsing it with javalang", seconds([sys.executable, "-c", PARSE_WITH_JAVALANG, str(export)], 1)
    yield Row(f"kc report, {name}: first run", seconds(_kc("report", export, folder), 1), "s", *baseline)
    for command in COMMANDS:
        yield Row(f"kc {command}, {name}: again", seconds(_kc(command, export, folder), 3), "s", *baseline)


def _refusals(folder: Path) -> Iterator[Row]:
    with (table := folder / "huge.csv").open("wb") as file:
        file.truncate(8 * SIZE_LIMIT_MB * 1_000_000)
    with zipfile.ZipFile(bomb := folder / "bomb.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("MainTable.csv", bytes(100_000_000))

    def refuse(export: Path) -> None:
        cap = partial(resource.setrlimit, resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
        result = subprocess.run(_kc("report", export, folder), preexec_fn=cap, capture_output=True, check=False)
        if b"the limit of" not in result.stderr:
            raise RuntimeError(f"{export.name} was not refused for its size: {result.stderr!r}")

    start = partial(subprocess.run, [sys.executable, "-m", "kc_core.cli", "report", "--help"], capture_output=True)
    baseline = "kc report --help", median_seconds(start)
    for name, export in (("a 2 GB table", table), ("a zip bomb", bomb)):
        yield Row(f"kc report refuses {name}, within 1 GB", median_seconds(partial(refuse, export)), "s", *baseline)


def measure(export: Path | None = None) -> list[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        exports = (
            {export.name: export}
            if export
            else {
                f"{size:,} distinct submissions": write_export(distinct_submissions(size), folder / f"{size}.zip")
                for size in SIZES
            }
        )
        return [*(row for name, path in exports.items() for row in _commands(name, path, folder)), *_refusals(folder)]


if __name__ == "__main__":
    show(measure(*map(Path, sys.argv[1:])))
