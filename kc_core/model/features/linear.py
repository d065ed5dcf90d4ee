"""Values as sums of named terms, so that `i + 2 < n`, `n - 2 > i` and `i <= n - 3` all become the same test."""

from __future__ import annotations

import zlib
from functools import lru_cache
from typing import NamedTuple

_LONGEST_NAME = 120  # `x = x * x` over and over would otherwise double the name each time
_UNBOUNDED = 1 << 70
_CACHED = 1 << 14


class Value(NamedTuple):
    terms: tuple[tuple[str, int], ...]  # sorted names with their factors
    constant: int = 0


class Test(NamedTuple):
    """`quantity <= bound`, or `quantity == bound`; the comparison holds when that is `positive`."""

    quantity: str  # empty where both sides were constant
    bound: int
    is_equality: bool
    positive: bool


class Interval(NamedTuple):
    low: int = -_UNBOUNDED
    high: int = _UNBOUNDED
    excluded: tuple[int, ...] = ()


ZERO, ONE = Value((), 0), Value((), 1)


@lru_cache(_CACHED)
def named(name: str) -> Value:
    if len(name) > _LONGEST_NAME:
        name = f"{name[:8]}#{zlib.crc32(name.encode(errors='replace'))}"
    return Value(((name, 1),))


@lru_cache(_CACHED)
def add(left: Value, right: Value, factor: int = 1) -> Value:
    """`left + factor * right`."""
    terms = dict(left.terms)
    for name, count in right.terms:
        terms[name] = terms.get(name, 0) + factor * count
    kept = tuple(sorted((name, _wrapped(count)) for name, count in terms.items() if count))
    return Value(kept, _wrapped(left.constant + factor * right.constant))


@lru_cache(_CACHED)
def spell(value: Value) -> str:
    terms = "".join(f"+{name}" if count == 1 else f"{count:+}{name}" for name, count in value.terms)
    return (f"{terms}{value.constant:+}" if value.constant or not terms else terms).removeprefix("+")


@lru_cache(_CACHED)
def comparison(left: Value, operator: str, right: Value) -> Test:
    """The comparison's one spelling, reading both sides as whole numbers."""
    difference = add(left, right, -1)
    if difference.terms and difference.terms[0][1] < 0:
        difference = add(ZERO, difference, -1)
        operator = operator.translate({ord("<"): ">", ord(">"): "<"})
    bound = -difference.constant - (operator in ("<", ">="))
    quantity = spell(Value(difference.terms)) if difference.terms else ""
    return Test(quantity, bound, operator in ("==", "!="), operator in ("<", "<=", "=="))


@lru_cache(_CACHED)
def narrow(known: Interval, test: Test, holds: bool) -> Interval | None:
    """What is known of the quantity once the comparison has come out as `holds`; None if it cannot."""
    low, high, excluded = known if test.quantity else Interval(0, 0)
    if holds == test.positive:
        low, high = max(low, test.bound) if test.is_equality else low, min(high, test.bound)
    elif test.is_equality:
        excluded = tuple(sorted({*excluded, test.bound}))
    else:
        low = max(low, test.bound + 1)
    while low in excluded:
        low += 1
    while high in excluded:
        high -= 1
    return Interval(low, high, tuple(value for value in excluded if low < value < high)) if low <= high else None


@lru_cache(_CACHED)
def spell_interval(known: Interval) -> str:
    low, high = ("" if abs(end) == _UNBOUNDED else end for end in known[:2])
    return f"[{low},{high}]" + "".join(f"!{value}" for value in known.excluded)


def room(known: Interval, test: Test) -> str:
    """How far an ordering is from failing, given what is known: 0 is exactly safe, and below 0 it can fail."""
    low, high, _ = known if test.quantity else Interval(0, 0)
    spare = test.bound - high if test.positive else low - test.bound - 1
    return "?" if spare < -_UNBOUNDED // 2 else str(max(-2, min(spare, 2)))


def _wrapped(number: int) -> int:
    return (number + (1 << 63)) % (1 << 64) - (1 << 63)
