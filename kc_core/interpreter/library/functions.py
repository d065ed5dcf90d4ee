"""The functional interfaces of java.util.function: how the library calls them, and their default methods."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from kc_core.interpreter.callbacks import equals, function_of
from kc_core.interpreter.library.checks import present
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.natives import Table
from kc_core.interpreter.stops import Abstained
from kc_core.interpreter.values import Lambda

_METHODS = {
    "Comparator": "compare(Object,Object)",
    "Function": "apply(Object)",
    "BiFunction": "apply(Object,Object)",
    "Predicate": "test(Object)",
    "BiPredicate": "test(Object,Object)",
    "Consumer": "accept(Object)",
    "BiConsumer": "accept(Object,Object)",
    "Supplier": "get()",
    "Runnable": "run()",
    "ToIntFunction": "applyAsInt(Object)",
    "ToDoubleFunction": "applyAsDouble(Object)",
    "org.junit.jupiter.api.function.Executable": "execute()",
    "org.junit.function.ThrowingRunnable": "run()",
    "IntPredicate": "test(int)",
    "IntUnaryOperator": "applyAsInt(int)",
    "IntBinaryOperator": "applyAsInt(int,int)",
}


def function(machine: Machine, value: Any) -> Callable[..., Any]:
    """What a lambda does, or an object of a class that implements one functional interface."""
    if type(value) is Lambda:
        return value.function
    interfaces = [key for key in machine.classes.of(present(value)).lineage if key in _METHODS]
    if len(interfaces) != 1:
        raise Abstained("this kind of function object is not supported")
    return function_of(machine, value, _METHODS[interfaces[0]])


def _composed(interface: str, machine: Machine, first: Any, second: Any) -> Lambda:
    inner, outer = function(machine, first), function(machine, second)

    def both(*arguments: Any) -> Any:
        machine.spend(1)
        return outer(inner(*arguments))

    return Lambda(interface, both)


def _function(interface: str) -> Table:
    return {
        "andThen": lambda m, first, second: _composed(interface, m, first, second),
        "compose": lambda m, second, first: _composed(interface, m, first, second),
        "identity": lambda _: Lambda(interface, lambda value: value),
    }


def _joining(interface: str, goes_on: Callable[[Any], bool]) -> Callable[..., Lambda]:
    """A method that calls a second function on the same arguments, if the first one's result calls for it."""

    def method(machine: Machine, left: Any, right: Any) -> Lambda:
        first, second = function(machine, left), function(machine, right)

        def both(*arguments: Any) -> Any:
            machine.spend(1)
            result = first(*arguments)
            return second(*arguments) if goes_on(result) else result

        return Lambda(interface, both)

    return method


def _predicate(interface: str) -> Table:
    def negate(machine: Machine, predicate: Any) -> Lambda:
        return _composed(interface, machine, predicate, Lambda(interface, lambda truth: not truth))

    return {
        "and": _joining(interface, lambda truth: truth),
        "or": _joining(interface, lambda truth: not truth),
        "negate": negate,
        "not": negate,
        "isEqual": lambda m, wanted: Lambda(interface, lambda value: equals(m, wanted, value)),
    }


CLASSES: dict[str, Table] = {
    **{name: _function(name) for name in ("Function", "BiFunction", "IntUnaryOperator", "DoubleUnaryOperator")},
    "UnaryOperator": {"identity": _function("UnaryOperator")["identity"]},
    **{name: _predicate(name) for name in ("Predicate", "BiPredicate", "IntPredicate", "DoublePredicate")},
    **{name: {"andThen": _joining(name, lambda _: True)} for name in ("Consumer", "BiConsumer", "IntConsumer")},
}
