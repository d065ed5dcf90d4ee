"""Sums, averages and the summary statistics of streams. `kind` is "Int", "Long" or "Double"."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any

from kc_core.interpreter.arithmetic import to_long
from kc_core.interpreter.library.maths import extreme
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.natives import Table
from kc_core.interpreter.values import Native

_GREATEST = {"Int": 2**31 - 1, "Long": 2**63 - 1}


class Summary(Native):
    __slots__ = ("count", "greatest", "java_class", "least", "total")

    def __init__(self, machine: Machine, kind: str, values: Iterable[Any]) -> None:
        numbers = list(values)
        self.java_class, self.count = f"{kind}SummaryStatistics", len(numbers)
        if kind != "Double":
            self.total: Any = to_long(sum(numbers))
            self.least: float = min(numbers, default=_GREATEST[kind])
            self.greatest: float = max(numbers, default=-_GREATEST[kind] - 1)
            return
        self.total, self.least, self.greatest = _compensated_sum(numbers), math.inf, -math.inf
        for number in numbers:
            self.least = extreme(min, machine, self.least, number)
            self.greatest = extreme(max, machine, self.greatest, number)

    def average(self) -> float:
        return float(self.total) / self.count if self.count else 0.0


def _compensated_sum(numbers: list[float]) -> float:
    """Kahan's summation, which the JDK's streams use."""
    total = error = plain = 0.0
    for number in numbers:
        corrected = number - error
        raised = total + corrected
        total, error, plain = raised, (raised - total) - corrected, plain + number
    return plain if math.isnan(total - error) and math.isinf(plain) else total - error


_SUMMARY: Table = {
    "getCount": lambda _, summary: summary.count,
    "getSum": lambda _, summary: summary.total,
    "getMin": lambda _, summary: summary.least,
    "getMax": lambda _, summary: summary.greatest,
    "getAverage": lambda _, summary: summary.average(),
}

CLASSES: dict[str, Table] = {f"{kind}SummaryStatistics": _SUMMARY for kind in ("Int", "Long", "Double")}
