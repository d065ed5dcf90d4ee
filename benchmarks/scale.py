"""kc train and kc report on ten times the benchmark's size: their time, and the memory of all their processes.

python -m benchmarks.scale [EXPORT]

With an export, it only trains on that.
"""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from benchmarks.simulation.progsnap import write_export
from benchmarks.simulation.students import distinct_submissions
from benchmarks.timing import KC, Row, show

SIZE = 6_000
SAMPLING_SECONDS = 0.2


def cost(folder: Path, *arguments: object) -> tuple[float, float]:
    """Seconds, and the peak of the resident gigabytes added up over the command and its workers."""
    environment = os.environ | {"XDG_CACHE_HOME": tempfile.mkdtemp(dir=folder)}
    started, peak = time.perf_counter(), 0
    with (log := folder / "log").open("wb") as output:
        process = psutil.Popen([*KC, *map(str, arguments)], env=environment, stdout=output, stderr=subprocess.STDOUT)
        while process.poll() is None:
            with contextlib.suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(one.memory_info().rss for one in (process, *process.children(recursive=True))))
            time.sleep(SAMPLING_SECONDS)
    if process.returncode:
        raise RuntimeError(log.read_text(encoding="utf-8"))
    return time.perf_counter() - started, peak / 1e9


def measure(export: Path | None = None) -> list[Row]:
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if export:
            figures = cost(folder, "train", export, "--out", folder / "model")
            return [
                Row(f"kc train, {export.name}", value, unit) for value, unit in zip(figures, ("s", "GB"), strict=True)
            ]
        exports = [write_export(distinct_submissions(size), folder / f"{size}.zip") for size in (10 * SIZE, SIZE)]
        for command in "train", "report":
            large, small = (cost(folder, command, path, "--out", folder / command) for path in exports)
            for ours, tenth, unit in zip(large, small, ("s", "GB"), strict=True):
                rows.append(Row(f"kc {command}, {10 * SIZE:,} distinct submissions", ours, unit, f"{SIZE:,}", tenth))
    return rows


if __name__ == "__main__":
    show(measure(*map(Path, sys.argv[1:])))
