"""Simple conditions as a table of their values at a location, and the ones that best separate its visits."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import eq, ge, gt, le, lt, ne
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kc_core.hints.repair.candidate import Location
from kc_core.hints.repair.idioms import RARE
from kc_core.hints.repair.ingredients import Ingredient
from kc_core.hints.repair.mutations import OPPOSITES
from kc_core.interpreter.program import Code, Interrupted
from kc_core.java.edits import TextEdit, apply
from kc_core.java.layout import PRECEDENCE, UNARY, bracket, operator_of
from kc_core.java.syntax import parse_expression
from kc_core.java.types import BOOLEAN, DOUBLE, INT, Type

Gains = NDArray[np.float32]
Column = NDArray[np.bool_]

_WRITTEN = 110  # conditions that the student or the class wrote
_TERMS, _CONSTANTS = 9, 6  # of the comparisons that nobody wrote
_FIRST_OF_PAIRS = 12
_UNEXPLAINED, _INEXACT = 16, 5  # in tokens: for leaving all failures, and for leaving any
_COMPARISONS: dict[str, Callable[..., Any]] = {"==": eq, "!=": ne, "<": lt, ">": gt, "<=": le, ">=": ge}
_HAS_EFFECT = re.compile(r"\+\+|--|[^=!<>]=[^=]|\b(next|read|add|remove|put|set|poll|pop|push|random)\w*\(")


@dataclass(frozen=True)
class Predicate:
    text: str
    binds: int
    rarity: float
    loss: float  # its length, plus a charge for the failures that it leaves


class Probe:
    """The values and conditions that are worth watching at a location."""

    def __init__(self, location: Location) -> None:
        self._budget = location.context.budget
        self.written = self._compiled(location, location.ingredients(BOOLEAN)[:_WRITTEN], BOOLEAN)
        numbers = [number for number in location.ingredients(INT) if number.size <= 5]
        numbers += [number for number in location.ingredients(DOUBLE) if number.size <= 3 and not number.is_constant]
        terms = sorted((n for n in numbers if not n.is_constant), key=lambda term: term.rarity + term.size / 4)
        constants = [number for number in numbers if number.is_constant]
        if location.context.is_weak:  # any other would single out one of the few inputs
            constants = [constant for constant in constants if constant.text == "0"]
        self.numbers = self._compiled(location, terms[:_TERMS] + constants[:_CONSTANTS], DOUBLE)
        self._codes = [code for _, code in self.written + self.numbers]

    def __len__(self) -> int:
        return len(self._codes)

    def read(self, frame: Any) -> list[float]:
        """Each value now; NaN, which compares false, where there is none."""
        self._budget.spent += 0.5 * len(self._codes)
        row = []
        for code in self._codes:
            try:
                row.append(code(frame) + 0)  # the sum fails on a variable that has no value yet
            except (Interrupted, RecursionError, TypeError):
                row.append(np.nan)
        return row

    @staticmethod
    def _compiled(location: Location, values: Sequence[Ingredient], java_type: Type) -> list[tuple[Ingredient, Code]]:
        pure = (value for value in values if not _HAS_EFFECT.search(value.text))
        return [(value, code) for value in pure if (code := location.compile(value.text, java_type))]


class PredicateTable:
    def __init__(self, location: Location, probe: Probe, readings: Sequence[Sequence[float]]) -> None:
        self._budget = location.context.budget
        # A program has few examples for its size, so two unusual conditions together can fit them by chance.
        self._rarest_pair = RARE if location.candidate.unit.is_whole else np.inf
        columns = np.array(readings, float).reshape(len(readings), len(probe)).T
        rows = list(_comparisons([number for number, _ in probe.numbers], columns[len(probe.written) :]))
        for (condition, _), column in zip(probe.written, columns, strict=False):
            rows += (condition, column == 1), (_opposite(condition), column == 0)
        rows.sort(key=lambda row: row[0].size + row[0].rarity)
        distinct: dict[bytes, tuple[Ingredient, Column]] = {}
        for condition, values in rows:
            distinct.setdefault(values.tobytes(), (condition, values))
        for constant in (np.zeros, np.ones):
            distinct.pop(constant(len(readings), bool).tobytes(), None)
        self._budget.spend(200 + 3 * len(rows))
        self._conditions = [condition for condition, _ in distinct.values()]
        self._values = np.array([values for _, values in distinct.values()], np.float32).reshape(-1, len(readings))
        self._sizes = np.array([condition.size for condition in self._conditions], np.float32)
        self._costs = self._sizes + np.array([condition.rarity for condition in self._conditions], np.float32)

    def best(self, gains: Gains, base: float | np.float32, tokens: float, count: int = 2) -> Iterator[Predicate]:
        """Conditions, and pairs joined by && or ||, within `tokens`.

        One removes the share `base` of the candidate's failures, plus `gains` at each visit where it is true.
        """
        if not self._conditions or tokens < 1:
            return
        values = self._values
        self._budget.spend(150 + values.size / 150)
        single = values @ gains
        losses = _loss(single + base, self._costs, self._sizes <= tokens)
        for row in _lowest(losses, count):
            condition = self._conditions[row]
            yield Predicate(condition.text, condition.binds, condition.rarity, float(losses[row]))
        if tokens < 3:
            return
        coverage = values @ np.where(gains > 0, 4 * gains, gains)
        for operator, promise in (("&&", coverage), ("||", single)):
            firsts = np.argsort(self._costs / 40 - promise, kind="stable")[:_FIRST_OF_PAIRS]
            both = (values[firsts] * gains) @ values.T
            gain = both if operator == "&&" else single[firsts, None] + single - both
            fits = self._sizes[firsts, None] + self._sizes < tokens
            losses = _loss(gain + base, self._costs[firsts, None] + self._costs + 1.5, fits).ravel()
            for pair in _lowest(losses, 1):
                parts = self._conditions[firsts[pair // len(values)]], self._conditions[pair % len(values)]
                level = PRECEDENCE[operator]
                text = f" {operator} ".join(bracket(part.text, part.binds, level) for part in parts)
                if (rarity := sum(part.rarity for part in parts)) <= self._rarest_pair:
                    yield Predicate(text, level, rarity, float(losses[pair]))


def _comparisons(numbers: Sequence[Ingredient], columns: NDArray[np.float64]) -> Iterator[tuple[Ingredient, Column]]:
    for position, left in enumerate(numbers):
        for operator, compare in _COMPARISONS.items() if not left.is_constant else ():
            results = compare(columns[position], columns[position + 1 :])
            for right, values in zip(numbers[position + 1 :], results, strict=True):
                singles_out_a_value = operator in ("==", "!=") and right.is_constant and right.text not in ("0", "-1")
                if not singles_out_a_value:
                    rarity = RARE + (left.rarity + right.rarity) / 2
                    yield Ingredient(f"{left.text} {operator} {right.text}", left.size + right.size + 1, rarity), values


def _loss(gain: NDArray[np.floating[Any]], cost: Gains, fits: Column) -> Gains:
    loss: Gains = np.where(fits & (gain > 0.01), cost + _UNEXPLAINED * (1 - gain) + _INEXACT * (gain < 0.999), np.inf)
    return loss.round(2)  # sums differ in their last bits from one processor to another


def _lowest(losses: Gains, count: int) -> list[int]:
    order = [losses.argmin()] if count == 1 else np.argsort(losses, kind="stable")[:count]
    return [int(index) for index in order if losses[index] < np.inf]


@lru_cache(maxsize=4096)
def _opposite(condition: Ingredient) -> Ingredient:
    node = parse_expression(condition.text)
    assert node
    operator, rarity = operator_of(node), condition.rarity + 0.5
    if operator in OPPOSITES:
        flipped = apply(node.source, [TextEdit(node["operator"].span, OPPOSITES[operator])], node.span)
        return Ingredient(flipped, condition.size, rarity)
    if operator == "!":
        return Ingredient(node["operand"].text, condition.size - 1, rarity)
    negated = "!" + bracket(condition.text, condition.binds, UNARY)
    return Ingredient(negated, condition.size + len(negated) - len(condition.text), rarity)
