"""Collectors."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from kc_core.interpreter.arithmetic import to_int
from kc_core.interpreter.callbacks import call, to_string
from kc_core.interpreter.library import maps
from kc_core.interpreter.library.checks import failure, present
from kc_core.interpreter.library.functions import function
from kc_core.interpreter.library.hashing import HashMap
from kc_core.interpreter.library.lists import immutable_list
from kc_core.interpreter.library.optionals import Maybe
from kc_core.interpreter.library.sequences import JavaList
from kc_core.interpreter.library.sets import immutable_set, set_over
from kc_core.interpreter.library.summaries import Summary
from kc_core.interpreter.library.texts import characters, joined
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.natives import Table
from kc_core.interpreter.values import Lambda, Long, Native


class _Steps(NamedTuple):
    start: Callable[[], Any]
    add: Callable[[Any, Any], Any]
    finish: Callable[[Any], Any] = lambda result: result


class Collector(Native):
    __slots__ = ("steps",)
    java_class = "Collector"

    def __init__(self, *steps: Callable[..., Any]) -> None:
        self.steps = _Steps(*steps)

    def collect(self, elements: Iterable[Any]) -> Any:
        result = self.steps.start()
        for element in elements:
            self.steps.add(result, element)
        return self.steps.finish(result)


def reduced(elements: Iterator[Any], combine: Callable[[Any, Any], Any], *identity: Any) -> list[Any]:
    """The result alone, or nothing where there is neither an element nor an identity."""
    result = list(identity)
    for element in elements:
        result = [combine(result[0], element) if result else element]
    return result


def picking(side: int, order: Callable[[Any, Any], int]) -> Callable[[Any, Any], Any]:
    """The greater of two for a side of 1 and the lesser for -1; of equals, the first."""
    return lambda left, right: left if order(left, right) * side >= 0 else right


def _gathering(finish: Callable[[list[Any]], Any], change: Callable[[Any], Any] = lambda item: item) -> Collector:
    return Collector(list, lambda items, item: items.append(change(item)), finish)


def _to_collection(machine: Machine, make: Callable[[], Any]) -> Collector:
    return Collector(make, lambda collection, item: call(machine, collection, "add(Object)", item))


def _joining(machine: Machine, separator: Any = "", prefix: Any = "", suffix: Any = "") -> Collector:
    between, before, after = (characters(machine, text) for text in (separator, prefix, suffix))

    def finish(texts: list[str]) -> str:
        return joined(machine, "", (before, joined(machine, between, texts), after))

    return _gathering(finish, partial(to_string, machine))


def _to_map(machine: Machine, keys: Any, values: Any, merger: Any = None, maker: Any = None) -> Collector:
    key_of, value_of = function(machine, keys), function(machine, values)

    def add(owner: Any, item: Any) -> None:
        key, value = key_of(item), present(value_of(item))
        if merger is not None:
            maps.merge(machine, owner, key, value, merger)
        elif (previous := owner.put(key, value)) is not None:
            texts = (to_string(machine, part) for part in (key, previous, value))
            raise failure(
                "IllegalStateException", "Duplicate key {} (attempted merging values {} and {})".format(*texts)
            )

    return Collector(function(machine, maker) if maker else lambda: HashMap(machine), add)


def _grouping(machine: Machine, keys: Any, make: Callable[[], Any], inner: Collector | None = None) -> Collector:
    key_of, steps = function(machine, keys), (inner or _gathering(JavaList)).steps

    def add(groups: Any, item: Any) -> None:
        if (key := key_of(item)) is None:
            raise failure("NullPointerException", "element cannot be mapped to a null key")
        steps.add(maps.update(groups, key, lambda group: steps.start() if group is None else group), item)

    def finish(groups: Any) -> Any:
        for entry in groups.entries():
            entry.value = steps.finish(entry.value)
        return groups

    return Collector(make, add, finish)


def _partitioning(machine: Machine, test: Any, inner: Collector | None = None) -> Collector:
    def make() -> HashMap:
        halves = HashMap(machine, "LinkedHashMap")
        for truth in (False, True):
            halves.put(truth, (inner or _gathering(JavaList)).steps.start())
        return halves

    return _grouping(machine, test, make, inner)


def _through(inner: Collector, expand: Callable[[Any], Iterable[Any]]) -> Collector:
    start, add, finish = inner.steps
    return Collector(start, lambda result, item: [add(result, each) for each in expand(item)], finish)


def _then(machine: Machine, inner: Collector, after: Any) -> Collector:
    start, add, finish = inner.steps
    return Collector(start, add, lambda result: function(machine, after)(finish(result)))


def _reducing(combine: Callable[[Any, Any], Any]) -> Collector:
    return _gathering(lambda items: Maybe(next(iter(reduced(iter(items), combine)), None)))


def _numeric(kind: str, boxer: Callable[[Any], Any]) -> Table:
    def summarising(result: Callable[[Summary], Any], machine: Machine, number_of: Any) -> Collector:
        return _gathering(lambda numbers: result(Summary(machine, kind, numbers)), function(machine, number_of))

    return {
        f"summing{kind}": partial(summarising, lambda summary: boxer(summary.total)),
        f"averaging{kind}": partial(summarising, Summary.average),
        f"summarizing{kind}": partial(summarising, lambda summary: summary),
    }


CLASSES: dict[str, Table] = {
    "Collectors": {
        "toList": lambda _: _gathering(JavaList),
        "toSet": lambda m: _to_collection(m, lambda: set_over(HashMap(m))),
        "toCollection": lambda m, maker: _to_collection(m, function(m, maker)),
        "toUnmodifiableList": lambda m: _gathering(partial(immutable_list, m)),
        "toUnmodifiableSet": lambda m: _gathering(partial(immutable_set, m, duplicate="")),
        "toMap": _to_map,
        "toUnmodifiableMap": lambda m, *how: _then(
            m, _to_map(m, *how), Lambda("Function", partial(maps.immutable_copy, m))
        ),
        "teeing": lambda m, left, right, join: _gathering(
            lambda xs: function(m, join)(left.collect(xs), right.collect(xs))
        ),
        "joining": _joining,
        "counting": lambda _: _gathering(lambda items: Long(len(items))),
        "groupingBy/3": lambda m, keys, maker, inner: _grouping(m, keys, function(m, maker), inner),
        "groupingBy": lambda m, keys, *inner: _grouping(m, keys, lambda: HashMap(m), *inner),
        "partitioningBy": _partitioning,
        "mapping": lambda m, change, inner: _through(inner, lambda item: [function(m, change)(item)]),
        "filtering": lambda m, test, inner: _through(inner, lambda item: [item] if function(m, test)(item) else []),
        "flatMapping": lambda m, change, inner: _through(inner, lambda item: function(m, change)(item).take()),
        "collectingAndThen": _then,
        "maxBy": lambda m, order: _reducing(picking(1, function(m, order))),
        "minBy": lambda m, order: _reducing(picking(-1, function(m, order))),
        "reducing/1": lambda m, combine: _reducing(function(m, combine)),
        "reducing/2": lambda m, start, combine: _gathering(
            lambda xs: reduced(iter(xs), function(m, combine), start)[0]
        ),
        "reducing/3": lambda m, start, change, combine: _gathering(
            lambda items: reduced(iter(items), function(m, combine), start)[0], function(m, change)
        ),
        **_numeric("Int", to_int),
        **_numeric("Long", Long),
        **_numeric("Double", float),
    },
}
