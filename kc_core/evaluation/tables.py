"""Results as plain tables, and the intervals in their cells."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from statistics import fmean, stdev

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from scipy import stats

RESAMPLES = 400

Rows = NDArray[np.intp]


class Cell(Struct, frozen=True, omit_defaults=True):
    value: float | None  # None reads "n/a": the data cannot support it
    interval: tuple[float, float] | None = None  # 95%
    folds: tuple[float | None, ...] = ()


Cells = dict[str, Cell]
NOT_AVAILABLE = Cell(None)


class Table(Struct, frozen=True):
    title: str
    rows: dict[str, Cells]  # by row, then by column
    note: str = ""

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(column for cells in self.rows.values() for column in cells))


def transposed(columns: Mapping[str, Cells]) -> dict[str, Cells]:
    names = dict.fromkeys(name for cells in columns.values() for name in cells)
    return {name: {column: cells.get(name, NOT_AVAILABLE) for column, cells in columns.items()} for name in names}


def over_folds(folds: Sequence[Cells]) -> Cells:
    """Each figure's mean with Student's t interval. A lone fold keeps the intervals that it came with."""
    if len(folds) == 1:
        return folds[0]
    combined = {}
    for name, cells in transposed({str(number): fold for number, fold in enumerate(folds)}).items():
        each = tuple(cell.value for cell in cells.values())
        values = [value for value in each if value is not None]
        mean, interval = fmean(values) if values else None, None
        if mean is not None and len(values) > 1:
            reach = float(stats.t.ppf(0.975, len(values) - 1) * stdev(values) / len(values) ** 0.5)
            interval = mean - reach, mean + reach
        combined[name] = Cell(mean, interval, each)
    return combined


def resamples(students: Sequence[Hashable], count: int) -> Iterable[Rows]:
    """Rows of students drawn with replacement, since one student's rows are not independent. Always the same draws."""
    groups: dict[Hashable, list[int]] = {}
    for row, student in enumerate(students):
        groups.setdefault(student, []).append(row)
    rows = [np.array(group) for group in groups.values()]
    draws = np.random.default_rng(0).integers(len(rows), size=(count, len(rows)))
    return (np.concatenate([rows[index] for index in draw]) for draw in draws)


def estimate(statistic: Callable[[Rows], float | None], students: Sequence[Hashable]) -> Cell:
    """A statistic of some rows, whose students are given, with a bootstrap interval over those students."""
    value = statistic(np.arange(len(students))) if len(students) else None
    if value is None or len(set(students)) < 2:
        return Cell(value)
    draws = [draw for draw in map(statistic, resamples(students, RESAMPLES)) if draw is not None]
    low, high = np.percentile(draws, [2.5, 97.5]).tolist()
    return Cell(value, (low, high))


def mean_of(values: Sequence[float], students: Sequence[Hashable]) -> Cell:
    array = np.array(values, dtype=float)
    return estimate(lambda rows: float(array[rows].mean()), students)
