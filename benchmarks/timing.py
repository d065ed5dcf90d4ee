"""What every benchmark reports, and how it is timed and printed."""

import statistics
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass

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
    """As a Markdown table."""
    print("| What | kc | Baseline | Ratio |\n|---|---|---|---|")
    for row in rows:
        against = row.baseline_value
        baseline = f"{row.baseline}: {_spell(against, row.unit)}" if against else ""
        ratio = _spell(float(f"{row.value / against:.2g}"), "") if against else ""
        print(f"| {row.what} | {_spell(row.value, row.unit)} | {baseline} | {ratio} |", flush=True)


def _spell(value: float, unit: str) -> str:
    return f"{value:{',.0f' if value >= 100 else '.3g'}} {unit}".strip()
