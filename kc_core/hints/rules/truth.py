"""Truth tables of conditions, over values that stand for every case that matters."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise, product

from kc_core.hints.rules.facts import Facts
from kc_core.hints.rules.forms import arguments_of
from kc_core.java.folding import COMPARISONS
from kc_core.java.layout import operator_of
from kc_core.java.patterns import one_line
from kc_core.java.syntax import Node, unwrap
from kc_core.java.types import NUMERIC, STRING, unboxed

_MOST_WORLDS = 600
_World = Mapping[str, float]  # each term's and flag's value, by its text
_Side = str | float


def truth_table(conditions: Sequence[Node], facts: Facts) -> Iterator[list[bool]]:
    """A row of the conditions' values for each case; none where that is not known."""
    for condition in conditions:
        if condition not in facts.formulas:
            facts.formulas[condition] = _Formula(condition, facts) if facts.is_pure(condition) else None
    formulas: list[_Formula] = [facts.formulas[condition] for condition in conditions]
    if not all(formulas):
        return
    terms = sorted({term for formula in formulas for term in formula.terms})
    flags = sorted({flag for formula in formulas for flag in formula.flags})
    constants = sorted({constant for formula in formulas for constant in formula.constants} or {0})
    # Between and around the constants there is room for each term to be above or below any other.
    gap = min((high - low for low, high in pairwise(constants)), default=1) / (len(terms) + 1)
    values = sorted({constant + step * gap for constant in constants for step in range(-len(terms), len(terms) + 1)})
    count = len(values) ** len(terms) * 2 ** len(flags)
    if count <= _MOST_WORLDS and facts.may_spend(count):
        for choice in product(*[values] * len(terms), *[(0, 1)] * len(flags)):
            world = dict(zip(terms + flags, choice, strict=True))
            yield [formula.holds(world) for formula in formulas]


def comparison(node: Node, facts: Facts) -> tuple[_Side, str, _Side] | None:
    """A test as two sides and an operator. A text or an enum constant stands as a number of its own."""
    node, typed = unwrap(node), facts.typed
    sign, (owner, name) = operator_of(node), facts.library_call(node)
    if sign == "!" and (inner := comparison(node["operand"], facts)) and inner[1] in ("==", "!="):
        return inner[0], "!=" if inner[1] == "==" else "==", inner[2]
    if owner == "String" and name in ("equals", "equalsIgnoreCase"):
        pair, sign = [node["object"], *arguments_of(node)], "=="
    elif sign in COMPARISONS:
        pair = [node["left"], node["right"]]
    else:
        return None
    sides: list[_Side] = []
    for side in map(unwrap, pair):
        constant, variable = typed.constant(side), typed.variable(side)
        if isinstance(constant, str):
            sides.append(_number_for(constant.lower() if name == "equalsIgnoreCase" else constant))
        elif variable and "enum" in variable.modifiers:
            sides.append(_number_for(variable.name))
        elif constant is not None and abs(constant) < 2**40:  # beyond that, floats cannot tell neighbours apart
            sides.append(float(constant))
        else:
            # `==` and the two kinds of `equals` are different questions about one string.
            is_number = unboxed(typed.type_of(side)) in NUMERIC
            sides.append(one_line(side) + ("" if is_number else f" {name}"))
    is_about_one = sides[0] != sides[1] and any(isinstance(side, str) for side in sides)
    is_identity = not name and all(typed.type_of(side) is STRING and typed.constant(side) is None for side in pair)
    return (sides[0], sign, sides[1]) if is_about_one and not is_identity else None


def _number_for(text: str) -> float:
    return float(zlib.crc32(text.encode("utf-8", "surrogatepass")))


class _Formula:
    def __init__(self, condition: Node, facts: Facts) -> None:
        self._facts = facts
        self.terms: set[str] = set()
        self.flags: set[str] = set()
        self.constants: set[float] = set()
        self.holds = self._read(condition)

    def _read(self, node: Node) -> Callable[[_World], bool]:
        node = unwrap(node)
        sign = operator_of(node)
        if sign in ("&&", "||"):
            first, second = map(self._read, node.named)
            if sign == "&&":
                return lambda world: first(world) and second(world)
            return lambda world: first(world) or second(world)
        if sign == "!":
            inner = self._read(node["operand"])
            return lambda world: not inner(world)
        if compared := comparison(node, self._facts):
            left, holds, right = self._side(compared[0]), COMPARISONS[compared[1]], self._side(compared[2])
            return lambda world: holds(left(world), right(world))
        flag = "?" + one_line(node)
        self.flags.add(flag)
        return lambda world: bool(world[flag])

    def _side(self, side: _Side) -> Callable[[_World], float]:
        if isinstance(side, str):
            self.terms.add(side)
            return lambda world: world[side]
        self.constants.add(side)
        return lambda world: side
