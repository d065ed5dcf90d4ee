"""Progress on standard error: bars in a terminal, and plain lines for a log or another program."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from kc_core.progress import Progress

_SECONDS_BETWEEN_LINES = 1.0


@contextmanager
def showing_progress() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield _Lines()
        return
    from rich import progress
    from rich.console import Console

    name = progress.TextColumn("{task.description}", markup=False)
    columns = name, progress.BarColumn(), progress.TaskProgressColumn(), progress.TimeElapsedColumn()
    with progress.Progress(*columns, console=Console(stderr=True), refresh_per_second=4, redirect_stdout=False) as bars:
        tasks: dict[str, progress.TaskID] = {}

        def show(stage: str, done: int, total: int) -> None:
            if stage not in tasks:
                tasks[stage] = bars.add_task(stage, total=total)
            elif not done:
                bars.reset(tasks[stage])
            bars.update(tasks[stage], completed=done, total=total)

        yield show


class _Lines:
    """Prints `STAGE: DONE/TOTAL` as a stage starts and ends, and now and then between."""

    def __init__(self) -> None:
        self._stage = ""
        self._printed = 0.0

    def __call__(self, stage: str, done: int, total: int) -> None:
        now = time.monotonic()
        if stage != self._stage or done == total or now - self._printed >= _SECONDS_BETWEEN_LINES:
            self._stage, self._printed = stage, now
            print(f"{stage}: {done}/{total}", file=sys.stderr, flush=True)
