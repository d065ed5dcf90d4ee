"""The methods of Stream, IntStream, LongStream and DoubleStream. `kind` is "", "Int", "Long" or "Double"."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, dropwhile, islice, takewhile
from typing import Any

from kc_core.interpreter.arithmetic import to_int
from kc_core.interpreter.library.checks import failure, illegal, present
from kc_core.interpreter.library.collectors import Collector, picking, reduced
from kc_core.interpreter.library.containers import Lookahead, to_array
from kc_core.interpreter.library.functions import function
from kc_core.interpreter.library.hashing import HashMap
from kc_core.interpreter.library.optionals import Maybe
from kc_core.interpreter.library.ordering import in_order
from kc_core.interpreter.library.pipelines import Stream, in_parallel, metered, stream_of
from kc_core.interpreter.library.sequences import frozen_list
from kc_core.interpreter.library.summaries import Summary
from kc_core.interpreter.library.tables import alike, itself, nothing
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.natives import Table
from kc_core.interpreter.values import Function, Long, array_class

Elements = Iterator[Any]


def _stage(work: Callable[..., Elements], kind: str | None = None, keeps_size: bool = False) -> Function:
    """An intermediate operation, from a function of the machine, the elements and the operation's arguments."""

    def method(machine: Machine, stream: Stream, *arguments: Any) -> Stream:
        elements = work(machine, stream.take(), *arguments)
        java_class = stream.java_class if kind is None else f"{kind}Stream"
        return Stream(java_class, metered(machine, elements), stream.size if keeps_size else None)

    return method


def _map(machine: Machine, elements: Elements, change: Any) -> Elements:
    apply = function(machine, change)
    return (apply(element) for element in elements)


def _filter(machine: Machine, elements: Elements, test: Any) -> Elements:
    holds = function(machine, test)
    return (element for element in elements if holds(element))


def _peek(machine: Machine, elements: Elements, action: Any) -> Elements:
    act = function(machine, action)
    for element in elements:
        act(element)
        yield element


def _flat_map(machine: Machine, elements: Elements, change: Any) -> Elements:
    for inner in _map(machine, elements, change):
        if inner is not None:
            yield from inner.take()


def _sorted(machine: Machine, elements: Elements, *comparator: Any) -> Elements:
    yield from in_order(machine, list(elements), *map(present, comparator))


def _distinct(machine: Machine, elements: Elements) -> Elements:
    seen = HashMap(machine)
    return (element for element in elements if seen.put(element, True) is None)


def _slice(is_limit: bool, machine: Machine, stream: Stream, count: int) -> Stream:
    if count < 0:
        raise illegal(str(count))
    elements, size = islice(stream.take(), *((count,) if is_limit else (count, None))), stream.size
    if size is None:
        return Stream(stream.java_class, elements)
    return Stream(stream.java_class, elements, lambda: min(size(), count) if is_limit else max(size() - count, 0))


def _iterate(machine: Machine, value: Any, *steps: Any) -> Elements:
    *tests, following = (function(machine, step) for step in steps)
    while all(holds(value) for holds in tests):
        yield value
        value = following(value)


def _generate(machine: Machine, supplier: Any) -> Elements:
    while True:
        yield function(machine, supplier)()


def _concat(_: Machine, first: Stream, second: Stream) -> Stream:
    left, right = present(first).size, present(second).size
    size = (lambda: left() + right()) if left and right else None
    return Stream(first.java_class, chain(first.take(), second.take()), size)


def _count(_: Machine, stream: Stream) -> int:
    elements = stream.take()
    return stream.size() if stream.size else sum(1 for _ in elements)


def _for_each(machine: Machine, stream: Stream, action: Any) -> None:
    for _ in _map(machine, stream.take(), action):
        pass


def _collect_into(machine: Machine, stream: Stream, supplier: Any, accumulator: Any, _: Any) -> Any:
    return Collector(function(machine, supplier), function(machine, accumulator)).collect(stream.take())


def _found(kind: str, values: list[Any]) -> Maybe:
    return Maybe(present(values[0]) if values else None, f"Optional{kind}")


def _to_array(machine: Machine, stream: Stream, maker: Any) -> Any:
    items = list(stream.take())
    target = function(machine, maker)(len(items))
    if len(target) != len(items):
        raise failure("IllegalStateException")
    return to_array(machine, items, target)


def _stream(kind: str) -> Table:
    java_class = f"{kind}Stream"
    return {
        "of": lambda m, item: stream_of(m, [item], java_class),
        f"of({kind.lower() or 'Object'}[])": lambda m, items: stream_of(m, present(items), java_class),
        "empty": lambda m: stream_of(m, [], java_class),
        "iterate": lambda m, *arguments: stream_of(m, _iterate(m, *arguments), java_class),
        "generate": lambda m, supplier: stream_of(m, _generate(m, supplier), java_class),
        "concat": _concat,
        "map": _stage(_map, keeps_size=True),
        **{f"mapTo{to or 'Obj'}": _stage(_map, to, keeps_size=True) for to in ("", "Int", "Long", "Double")},
        "flatMap": _stage(_flat_map),
        **{f"flatMapTo{to}": _stage(_flat_map, to) for to in ("Int", "Long", "Double")},
        "filter": _stage(_filter),
        "peek": _stage(_peek, keeps_size=True),
        "sorted": _stage(_sorted, keeps_size=True),
        "distinct": _stage(_distinct),
        "limit": partial(_slice, True),
        "skip": partial(_slice, False),
        "takeWhile": _stage(lambda m, elements, test: takewhile(function(m, test), elements)),
        "dropWhile": _stage(lambda m, elements, test: dropwhile(function(m, test), elements)),
        "sequential": itself,
        "parallel": in_parallel,
        "close": nothing,
        **alike(("forEach", "forEachOrdered"), _for_each),
        "count": _count,
        "anyMatch": lambda m, stream, test: any(_map(m, stream.take(), test)),
        "allMatch": lambda m, stream, test: all(_map(m, stream.take(), test)),
        "noneMatch": lambda m, stream, test: not any(_map(m, stream.take(), test)),
        **alike(("findFirst", "findAny"), lambda _, stream: _found(kind, list(islice(stream.take(), 1)))),
        "reduce/1": lambda m, stream, combine: _found(kind, reduced(stream.take(), function(m, combine))),
        "reduce": lambda m, stream, start, combine, *_: reduced(stream.take(), function(m, combine), start)[0],
        "collect/3": _collect_into,
    }


def _numbers(kind: str, boxer: Callable[[Any], Any]) -> Table:
    def summarising(result: Callable[[Summary], Any], machine: Machine, stream: Stream) -> Any:
        return result(Summary(machine, kind, stream.take()))

    def optional(java_class: str, result: Callable[[Summary], Any]) -> Function:
        return partial(summarising, lambda summary: Maybe(result(summary) if summary.count else None, java_class))

    def converting(convert: Callable[[Any], Any], to: str) -> Function:
        return _stage(lambda _, elements: map(convert, elements), to, keeps_size=True)

    def counting(machine: Machine, start: int, end: int) -> Stream:
        return stream_of(machine, iter(range(start, end)), f"{kind}Stream", lambda: max(end - start, 0))

    return {
        **_stream(kind),
        "range": counting,
        "rangeClosed": lambda m, start, end: counting(m, start, end + 1),
        "boxed": converting(boxer, ""),
        "asLongStream": converting(int, "Long"),
        "asDoubleStream": converting(float, "Double"),
        "sum": partial(summarising, lambda summary: to_int(summary.total) if kind == "Int" else summary.total),
        "min": optional(f"Optional{kind}", lambda summary: summary.least),
        "max": optional(f"Optional{kind}", lambda summary: summary.greatest),
        "average": optional("OptionalDouble", Summary.average),
        "summaryStatistics": partial(summarising, lambda summary: summary),
        "toArray": lambda _, stream: array_class(kind.lower())(stream.take()),
    }


CLASSES: dict[str, Table] = {
    "Stream": {
        **_stream(""),
        "ofNullable": lambda m, item: stream_of(m, [] if item is None else [item]),
        "collect/1": lambda _, stream, collector: present(collector).collect(stream.take()),
        "toList": lambda _, stream: frozen_list(list(stream.take())),
        "toArray/0": lambda m, stream: to_array(m, list(stream.take())),
        "toArray/1": _to_array,
        "max": lambda m, stream, order: _found("", reduced(stream.take(), picking(1, function(m, order)))),
        "min": lambda m, stream, order: _found("", reduced(stream.take(), picking(-1, function(m, order)))),
        "iterator": lambda _, stream: Lookahead(stream.take()),
    },
    "IntStream": _numbers("Int", int),
    "LongStream": _numbers("Long", Long),
    "DoubleStream": _numbers("Double", float),
}
