"""kc-tui in a real pseudo-terminal: launch to the heatmap, cold and reopened, and each key to its last byte of output.

python -m benchmarks.instructor_screens [EXPORT]
"""

import os
import pty
import select
import statistics
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from benchmarks.simulation.progsnap import write_export
from benchmarks.simulation.students import distinct_submissions, simulate
from benchmarks.timing import Row, show
from kc_tui.demo import demo_path

SUBMISSIONS = 6_034
STUDENTS = 2_000
LAUNCHES = 3
SIZE = (36, 130)
READY = b"Class mean"
QUIET_SECONDS = 0.25  # a key has been answered once the screen has been still for this long
PATIENCE_SECONDS = 600

DOWN, RIGHT, PAGE_DOWN, ENTER, BACK = b"\x1b[B", b"\x1b[C", b"\x1b[6~", b"\r", b"\x7f"
MOVES = [DOWN] * 10 + [RIGHT] * 10 + [PAGE_DOWN] * 10

# Textual's own table, with a cell for each student and KC and no analysis behind it.
PLAIN_TABLE = """
import sys
from textual.app import App
from textual.widgets import DataTable
class Plain(App):
    def compose(self):
        table = DataTable()
        table.add_columns("Class mean", *map(str, range(20)))
        table.add_rows([row, *range(20)] for row in range(int(sys.argv[1])))
        yield table
Plain().run()
"""


class Terminal:
    def __init__(self, descriptor: int, launched: float) -> None:
        self._descriptor = descriptor
        seen = b""
        while READY not in seen:
            if not (output := self._read(PATIENCE_SECONDS)):
                raise RuntimeError(f"the program never showed its table: {seen!r}")
            seen = seen[-2000:] + output
        self.launch_seconds = time.perf_counter() - launched
        while self._read(2 * QUIET_SECONDS):
            pass

    def _read(self, seconds: float) -> bytes:
        return os.read(self._descriptor, 1 << 20) if select.select([self._descriptor], [], [], seconds)[0] else b""

    def milliseconds(self, key: bytes) -> float:
        pressed = time.perf_counter()
        os.write(self._descriptor, key)
        if not self._read(10):
            raise RuntimeError(f"{key!r} changed nothing on the screen")
        answered = time.perf_counter()
        while self._read(QUIET_SECONDS):
            answered = time.perf_counter()
        return 1000 * (answered - pressed)


@contextmanager
def running(arguments: Sequence[str], cache: Path) -> Iterator[Terminal]:
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, SIZE)
    environment = os.environ | {"XDG_CACHE_HOME": str(cache), "TERM": "xterm-256color"}
    launched = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, *arguments], stdin=theirs, stdout=theirs, stderr=theirs, env=environment
    )
    os.close(theirs)
    try:
        yield Terminal(ours, launched)
    finally:
        process.terminate()
        process.wait()
        os.close(ours)


def _launch(arguments: Sequence[str], caches: Sequence[Path]) -> float:
    seconds = []
    for cache in caches:
        with running(arguments, cache) as terminal:
            seconds.append(terminal.launch_seconds)
    return statistics.median(seconds)


def _launches(name: str, export: Path, folder: Path) -> list[Row]:
    caches = [Path(tempfile.mkdtemp(dir=folder)) for _ in range(LAUNCHES)]
    baseline = "a plain Textual table", _launch(["-c", PLAIN_TABLE, "80"], caches)
    return [
        Row(f"kc-tui, {name}: {when}", _launch(["-m", "kc_tui", str(export)], caches), "s", *baseline)
        for when in ("first opening", "reopened")
    ]


def _keys(folder: Path) -> list[Row]:
    with running(["-c", PLAIN_TABLE, str(STUDENTS)], folder) as terminal:
        baseline = "moving in a plain Textual table", statistics.median(map(terminal.milliseconds, MOVES))
    export = write_export(simulate(STUDENTS).export, folder / "large.zip")
    with running(["-m", "kc_tui", str(export)], folder) as terminal:
        moves = list(map(terminal.milliseconds, MOVES))
        figures = {"moving, median": statistics.median(moves), "moving, slowest": max(moves)}
        for name, key in {"sorting": b"s", "hiding names": b"n"}.items():
            figures[name] = statistics.median(terminal.milliseconds(key) for _ in range(6))
        for name, key in {"opening a student": ENTER, "opening a KC": b"k"}.items():
            there_and_back = [(terminal.milliseconds(key), terminal.milliseconds(BACK)) for _ in range(5)]
            figures[name] = statistics.median(there for there, _ in there_and_back)
        opening = Row(f"kc-tui, {STUDENTS:,} students: first opening", terminal.launch_seconds, "s")
    return [opening, *(Row(f"kc-tui, {STUDENTS:,} students: {k}", ms, "ms", *baseline) for k, ms in figures.items())]


def measure(export: Path | None = None) -> list[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        name = export.name if export else f"{SUBMISSIONS:,} distinct submissions"
        export = export or write_export(distinct_submissions(SUBMISSIONS), folder / "class.zip")
        return [*_launches("the demo", demo_path(), folder), *_launches(name, export, folder), *_keys(folder)]


if __name__ == "__main__":
    show(measure(*map(Path, sys.argv[1:])))
