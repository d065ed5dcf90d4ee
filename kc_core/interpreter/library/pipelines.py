"""A stream, as the classes that make one need it. Its methods are in `streams`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from kc_core.interpreter.library.checks import check_seeded, failure
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.values import Native

STREAM_CLASSES = {"int": "IntStream", "long": "LongStream", "double": "DoubleStream"}


class Stream(Native):
    """Elements pass through all the stages one at a time, and only once a terminal operation asks, as in Java."""

    __slots__ = ("elements", "java_class", "size")

    def __init__(self, java_class: str, elements: Iterator[Any], size: Callable[[], int] | None = None) -> None:
        self.java_class = java_class
        self.elements: Iterator[Any] | None = elements
        self.size = size  # where it is known beforehand, `count` runs no stage

    def take(self) -> Iterator[Any]:
        elements, self.elements = self.elements, None
        if elements is None:
            raise failure("IllegalStateException", "stream has already been operated upon or closed")
        return elements


def stream_of(
    machine: Machine, source: Iterable[Any], java_class: str = "Stream", size: Callable[[], int] | None = None
) -> Stream:
    if isinstance(source, list | range):
        size = source.__len__
    return Stream(java_class, metered(machine, source), size)


def in_parallel(machine: Machine, stream: Stream) -> Stream:
    """One element after another is one of the ways in which a parallel stream may run."""
    check_seeded(machine, "the order of a parallel stream")
    return stream


def metered(machine: Machine, source: Iterable[Any]) -> Iterator[Any]:
    for element in source:
        machine.spend(1)
        yield element
