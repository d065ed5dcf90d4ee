"""Simple conditions as a table of their values at a site, and the ones that best separate the site's visits."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kc_core.behaviour.program import Code, Interrupted
from kc_core.hints.repair.draft import Site
from kc_core.hints.repair.pool import Piece, Pool
from kc_core.hints.repair.slips import OPPOSITES
from kc_core.java.edits import TextEdit, apply
from kc_core.java.layout import PRECEDENCE, UNARY, bracket, operator_of
from kc_core.java.syntax import parse_expression

Weights = NDArray[np.float32]

_SHARED_ATOMS = 110
_TERMS = 9
_CONSTANTS = 6
_FIRST_ATOMS = 12
_INVENTED = 2.5  # the surcharge on a comparison that nobody wrote
_COMPARISONS = {"==": np.equal, "!=": np.not_equal, "<": np.less, ">": np.greater}
_COMPARISONS |= {"<=": np.less_equal, ">=": np.greater_equal}


@dataclass(frozen=True)
class Condition:
    text: str
    binds: int
    surcharge: float
    merit: float  # lower is better


class Atoms:
    def __init__(self, site: Site, pool: Pool, frames: Sequence[Any]) -> None:
        self._site = site
        self._frames = frames
        shared = pool.pieces(site.scope, "boolean")[:_SHARED_ATOMS]
        terms = [piece for piece in pool.pieces(site.scope, "int") if piece.size <= 5]
        rows = [*self._shared(shared), *self._comparisons(terms)]
        rows.sort(key=lambda row: row[0].size + row[0].surcharge)
        distinct: dict[bytes, tuple[Piece, NDArray[np.bool_]]] = {}
        for piece, values in rows:
            distinct.setdefault(values.tobytes(), (piece, values))
        for constant in (np.zeros, np.ones):
            distinct.pop(constant(len(frames), bool).tobytes(), None)
        site.draft.bench.spend(200 + 3 * len(rows))
        self._pieces = [piece for piece, _ in distinct.values()]
        self._values = np.array([values for _, values in distinct.values()], np.float32).reshape(-1, len(frames))
        self._sizes = np.array([piece.size for piece in self._pieces], np.float32)
        self._costs = self._sizes + np.array([piece.surcharge for piece in self._pieces], np.float32)

    def best(self, gains: Weights, base: float, tokens: float, count: int = 2) -> Iterator[Condition]:
        """Atoms, and pairs joined by && or ||, within `tokens`.

        A condition removes the share `base` of the draft's failures, plus `gains` at each visit where it is true.
        """
        if not self._pieces or tokens < 1:
            return
        values = self._values
        self._site.draft.bench.spend(150 + values.size / 150)
        single = values @ gains
        merits = _merit(single + base, self._costs, self._sizes <= tokens)
        for atom in _lowest(merits, count):
            piece = self._pieces[atom]
            yield Condition(piece.text, piece.binds, piece.surcharge, float(merits[atom]))
        if tokens < 3:
            return
        coverage = values @ np.where(gains > 0, 4 * gains, gains)
        for operator, promise in (("&&", coverage), ("||", single)):
            firsts = np.argsort(self._costs / 40 - promise, kind="stable")[:_FIRST_ATOMS]
            both = (values[firsts] * gains) @ values.T
            gain = both if operator == "&&" else single[firsts, None] + single - both
            fits = self._sizes[firsts, None] + self._sizes < tokens
            merits = _merit(gain + base, self._costs[firsts, None] + self._costs + 1.5, fits).ravel()
            for pair in _lowest(merits, 1):
                parts = self._pieces[firsts[pair // len(values)]], self._pieces[pair % len(values)]
                level = PRECEDENCE[operator]
                text = f" {operator} ".join(bracket(part.text, part.binds, level) for part in parts)
                yield Condition(text, level, sum(part.surcharge for part in parts) + 0.5, float(merits[pair]))

    def _shared(self, pieces: Sequence[Piece]) -> Iterator[tuple[Piece, NDArray[np.bool_]]]:
        for piece in pieces:
            if code := self._site.compile(piece.text, "boolean"):
                column = np.array(self._column(code))
                yield piece, column == 1
                yield _opposite(piece), column == 0

    def _comparisons(self, pieces: Sequence[Piece]) -> Iterator[tuple[Piece, NDArray[np.bool_]]]:
        constants = [piece for piece in pieces if piece.text.lstrip("-").isdecimal()]
        terms = sorted((p for p in pieces if p not in constants), key=lambda p: p.surcharge + p.size / 4)[:_TERMS]
        coded = [(p, code) for p in terms + constants[:_CONSTANTS] if (code := self._site.compile(p.text, "int"))]
        columns = np.array([self._column(code) for _, code in coded], float)
        for position, (left, _) in enumerate(coded):
            if left in terms:
                for operator, compare in _COMPARISONS.items():
                    results = compare(columns[position], columns[position + 1 :])
                    for (right, _), values in zip(coded[position + 1 :], results, strict=True):
                        surcharge = _INVENTED + (left.surcharge + right.surcharge) / 2
                        yield (
                            Piece(f"{left.text} {operator} {right.text}", left.size + right.size + 1, surcharge),
                            values,
                        )

    def _column(self, code: Code) -> list[float]:
        """The code's value at each visit; NaN, which compares false, where it has none."""
        self._site.draft.bench.spend(8 + 0.4 * len(self._frames))
        self._site.hole.program.refuel(50 * len(self._frames))
        column = []
        for frame in self._frames:
            try:
                column.append(code(frame) + 0)  # the sum fails on a variable that has no value yet
            except (Interrupted, RecursionError):
                column.append(np.nan)
        return column


def _merit(gain: NDArray[np.floating[Any]], cost: Weights, fits: NDArray[np.bool_]) -> Weights:
    merit: Weights = np.where(fits & (gain > 0.01), cost + 16 * (1 - gain) + 5 * (gain < 0.999), np.inf)
    return merit.round(2)  # sums differ in their last bits from one processor to another


def _lowest(merits: Weights, count: int) -> list[int]:
    order = [merits.argmin()] if count == 1 else np.argsort(merits, kind="stable")[:count]
    return [int(index) for index in order if merits[index] < np.inf]


@lru_cache(maxsize=4096)
def _opposite(piece: Piece) -> Piece:
    node = parse_expression(piece.text)
    assert node
    operator = operator_of(node)
    if operator in OPPOSITES:
        flipped = apply(node.source, [TextEdit(node["operator"].span, OPPOSITES[operator])], node.span)
        return Piece(flipped, piece.size, piece.surcharge + 0.7)
    negated = "!" + bracket(piece.text, piece.binds, UNARY)
    return Piece(negated, piece.size + len(negated) - len(piece.text), piece.surcharge + 0.5)
