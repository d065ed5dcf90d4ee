"""kc-tui in a real pseudo-terminal: the first screen, the end of the check, reopening, and each key's last byte.

python -m benchmarks.instructor_screens [EXPORT]
"""

import os
import pty
import re
import select
import signal
import statistics
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import cycle
from pathlib import Path

from benchmarks.simulation.progsnap import write_export
from benchmarks.simulation.students import distinct_submissions
from benchmarks.timing import Row, show
from kc_core.exports.reader import read_export
from kc_core.exports.submissions import Export, Submission
from kc_tui.demo import demo_path

SUBMISSIONS = 6_034
STUDENTS = 2_000
LAUNCHES = 3
SIZE = (36, 130)
READY, CHECKED, HIDDEN = rb"Class mean", rb"Reteach: \d", rb"NAMES HIDDEN"
QUIET_SECONDS = 0.25  # a key has been answered once the screen has been still for this long
PATIENCE_SECONDS = 600

DOWN, RIGHT, PAGE_DOWN, ENTER, BACK = b"\x1b[B", b"\x1b[C", b"\x1b[6~", b"\r", b"\x7f"
MOVES = [DOWN] * 10 + [RIGHT] * 5 + [PAGE_DOWN] * 10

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
        self._descriptor, self._launched, self._seen = descriptor, launched, b""
        self.launch_seconds = self.wait_for(READY)

    def wait_for(self, pattern: bytes) -> float:
        """The seconds from the launch until it is shown."""
        while not re.search(pattern, self._seen):
            if not (output := self._read(PATIENCE_SECONDS)):
                raise RuntimeError(f"the program never showed {pattern!r}: {self._seen[-2000:]!r}")
            self._seen = self._seen[-100_000:] + output
        return time.perf_counter() - self._launched

    def settle(self) -> None:
        while self._read(2 * QUIET_SECONDS):
            pass

    def seconds_until(self, key: bytes, *patterns: bytes) -> list[float]:
        """For a key whose work goes on in the background."""
        self._seen, pressed = b"", time.perf_counter() - self._launched
        os.write(self._descriptor, key)
        seconds = [self.wait_for(pattern) - pressed for pattern in patterns]
        self.settle()
        return seconds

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
        [sys.executable, *arguments],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env=environment,
        start_new_session=True,
    )
    os.close(theirs)
    try:
        yield Terminal(ours, launched)
    finally:
        os.killpg(process.pid, signal.SIGTERM)  # with its workers, which may be checking still
        process.wait()
        os.close(ours)


def _launch(arguments: Sequence[str], caches: Sequence[Path]) -> float:
    seconds = []
    for cache in caches:
        with running(arguments, cache) as terminal:
            seconds.append(terminal.launch_seconds)
    return statistics.median(seconds)


def _launches(name: str, export: Path, cache: Path) -> list[Row]:
    """Leaves every failure checked in `cache`."""
    empty, arguments = [Path(tempfile.mkdtemp(dir=cache)) for _ in range(LAUNCHES)], ["-m", "kc_tui", str(export)]
    baseline = "a plain Textual table", _launch(["-c", PLAIN_TABLE, "80"], empty)
    first = _launch(arguments, empty)
    with running(arguments, cache) as terminal:
        checked = terminal.wait_for(CHECKED)
    return [
        Row(f"kc-tui, {name}: first screen", first, "s", *baseline),
        Row(f"kc-tui, {name}: every failure checked", checked, "s"),
        Row(f"kc-tui, {name}: reopened", _launch(arguments, [cache] * LAUNCHES), "s", *baseline),
    ]


def _enlarged(export: Export) -> Export:
    """Copies of its students, whose failures the cache has checked already."""
    own: dict[str, list[Submission]] = {}
    for one in export.submissions:
        own.setdefault(one.student, []).append(one)
    copies = zip(range(STUDENTS), cycle(own.values()), strict=False)
    return Export("large", tuple(replace(one, student=f"s{n:04}") for n, history in copies for one in history))


def _keys(export: Path, cache: Path) -> list[Row]:
    with running(["-c", PLAIN_TABLE, str(STUDENTS)], cache) as terminal:
        terminal.settle()
        baseline = "moving in a plain Textual table", statistics.median(map(terminal.milliseconds, MOVES))
    large = write_export(_enlarged(read_export(export)), cache / "large.zip")
    with running(["-m", "kc_tui", str(large)], cache) as terminal:
        terminal.wait_for(CHECKED)
        terminal.settle()
        moves = list(map(terminal.milliseconds, MOVES))
        figures = {"moving, median": statistics.median(moves), "moving, slowest": max(moves)}
        covered, masked = terminal.seconds_until(b"n", rb"Hiding names|" + HIDDEN, HIDDEN)
        figures["hiding names, until they are covered"] = 1000 * covered
        for name, key in {"sorting": b"s", "hiding names again": b"n"}.items():
            figures[name] = statistics.median(terminal.milliseconds(key) for _ in range(6))
        for name, key in [("opening a student", ENTER), ("opening a topic", b"k"), ("opening a KC", b"k")]:
            there_and_back = [(terminal.milliseconds(key), terminal.milliseconds(BACK)) for _ in range(5)]
            figures[name] = statistics.median(there for there, _ in there_and_back)
            if name == "opening a topic":
                terminal.milliseconds(key)
    name = f"kc-tui, {STUDENTS:,} students"
    return [
        Row(f"{name}: opening, with the failures in the cache", terminal.launch_seconds, "s"),
        Row(f"{name}: hiding names the first time", masked, "s"),
        *(Row(f"{name}: {key}", milliseconds, "ms", *baseline) for key, milliseconds in figures.items()),
    ]


def measure(export: Path | None = None) -> list[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        name = export.name if export else f"{SUBMISSIONS:,} distinct submissions"
        export = export or write_export(distinct_submissions(SUBMISSIONS), folder / "class.zip")
        return [*_launches("the demo", demo_path(), folder), *_launches(name, export, folder), *_keys(export, folder)]


if __name__ == "__main__":
    show(measure(*map(Path, sys.argv[1:])))
