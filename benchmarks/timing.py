"""What every benchmark reports, and how it is timed and printed."""

import statistics
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from rich.console import Console
from rich.table import Table
from rich.text import Text

KC = (sys.executable, "-m", "kc_core.cli")


@dataclass(frozen=True)
class Row:
    what: str
    value: float
    unit: str
    baseline: str = ""  # the peer or baseline, measured in the same run and the same unit
    baseline_value: float | None = None


def median_seconds(work: Callable[[], object], repeats: int = 3) -> float:
    seconds = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - started)
    return statistics.median(seconds)


def show(rows: Iterable[Row]) -> None:
    table = Table("What", "Measured", "Baseline", "Its figure", "Ratio")
    for row in rows:
        against = row.baseline_value
        compared = (_spell(against, row.unit), f"{row.value / against:.3g}") if against else ("", "")
        table.add_row(*map(Text, (row.what, _spell(row.value, row.unit), row.baseline, *compared)))
    Console(width=150).print(table)


def _spell(value: float, unit: str) -> str:
    return f"{value:{',.0f' if value >= 1000 else '.3g'}} {unit}"
