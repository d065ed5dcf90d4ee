"""BitSet."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from kc_core.interpreter.library.checks import failure, present
from kc_core.interpreter.library.pipelines import stream_of
from kc_core.interpreter.library.texts import listed
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.natives import Table
from kc_core.interpreter.stops import Thrown
from kc_core.interpreter.values import Function, Native


class Bits(Native):
    """A byte for each bit, up to the highest one that was ever touched."""

    __slots__ = ("flags",)
    java_class = "BitSet"

    def __init__(self, _: Machine, capacity: int = 0) -> None:
        if capacity < 0:
            raise failure("NegativeArraySizeException", f"nbits < 0: {capacity}")
        self.flags = bytearray()

    def put(self, machine: Machine, start: int, end: int, is_set: bool) -> None:
        _check(start, end)
        machine.spend_on_elements(end - min(start, len(self.flags)))
        self.flags += bytes(max(end - len(self.flags), 0))
        self.flags[start:end] = bytes([is_set]) * (end - start)

    def get(self, index: int) -> bool:
        _check(index, index)
        return index < len(self.flags) and self.flags[index] == 1

    def indices(self, machine: Machine) -> list[int]:
        machine.spend_on_elements(len(self.flags))
        return [index for index, flag in enumerate(self.flags) if flag]

    def state(self) -> list[Any]:
        return [self.flags.hex()]


def _check(start: int, end: int) -> None:
    if not 0 <= start <= end:
        raise Thrown("IndexOutOfBoundsException", f"from {start} to {end}")


def _next(machine: Machine, bits: Bits, start: int, is_set: bool) -> int:
    _check(start, start)
    index = bits.flags.find(is_set, start)
    machine.spend_on_moves(max((len(bits.flags) if index < 0 else index) - start, 0))
    return index if is_set or index >= 0 else max(start, len(bits.flags))


def _combining(combine: Callable[[set[int], set[int]], set[int]]) -> Function:
    def method(machine: Machine, bits: Bits, other: Bits) -> None:
        result = combine(set(bits.indices(machine)), set(present(other).indices(machine)))
        bits.flags = bytearray(index in result for index in range(max(result, default=-1) + 1))

    return method


CLASSES: dict[str, Table] = {
    "BitSet": {
        "new": Bits,
        "get(int)": lambda _, bits, index: bits.get(index),
        "set(int,int)": lambda m, bits, start, end: bits.put(m, start, end, True),
        "set/3": lambda m, bits, start, end, is_set: bits.put(m, start, end, is_set),
        "set": lambda m, bits, index, is_set=True: bits.put(m, index, index + 1, is_set),
        "clear/0": lambda _, bits: bits.flags.clear(),
        "clear/1": lambda m, bits, index: bits.put(m, index, index + 1, False),
        "clear/2": lambda m, bits, start, end: bits.put(m, start, end, False),
        "flip/1": lambda m, bits, index: bits.put(m, index, index + 1, not bits.get(index)),
        "nextSetBit": lambda m, bits, start: _next(m, bits, start, True),
        "nextClearBit": lambda m, bits, start: _next(m, bits, start, False),
        "cardinality": lambda m, bits: len(bits.indices(m)),
        "isEmpty": lambda m, bits: not bits.indices(m),
        "length": lambda m, bits: max(bits.indices(m), default=-1) + 1,
        "and": _combining(operator.and_),
        "or": _combining(operator.or_),
        "xor": _combining(operator.xor),
        "andNot": _combining(operator.sub),
        "stream": lambda m, bits: stream_of(m, bits.indices(m), "IntStream"),
        "toString": lambda m, bits: listed(m, map(str, bits.indices(m)), "{}"),
        "equals": lambda m, bits, other: isinstance(other, Bits) and bits.indices(m) == other.indices(m),
        "hashCode": None,
    },
}
