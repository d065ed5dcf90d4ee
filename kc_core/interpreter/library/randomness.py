"""Random, with the JDK's generator. One that the program does not seed takes its seed from the World."""

from __future__ import annotations

import math
from collections.abc import Callable
from itertools import count
from typing import Any

from kc_core.interpreter.arithmetic import to_int, to_long
from kc_core.interpreter.library.checks import check_seeded, illegal
from kc_core.interpreter.library.pipelines import Stream, stream_of
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.natives import Table
from kc_core.interpreter.stops import Thrown
from kc_core.interpreter.values import Native

_MULTIPLIER, _INCREMENT, _MASK = 0x5DEECE66D, 11, (1 << 48) - 1  # fixed by the specification of java.util.Random
_INT_RANGE = 1 << 31


class Generator(Native):
    __slots__ = ("java_class", "seed", "spare")

    def __init__(self, seed: int, java_class: str = "Random") -> None:
        self.java_class = java_class
        self.set_seed(seed)

    def set_seed(self, seed: int) -> None:
        self.seed = (seed ^ _MULTIPLIER) & _MASK
        self.spare: float | None = None

    def bits(self, number: int) -> int:
        self.seed = (self.seed * _MULTIPLIER + _INCREMENT) & _MASK
        return to_int(self.seed >> (48 - number))

    def below(self, bound: int) -> int:
        if bound <= 0:
            raise illegal("bound must be positive")
        if bound.bit_count() == 1:
            return bound * self.bits(31) >> 31
        return self._evenly(bound, lambda: self.bits(31))

    def between(self, origin: int, bound: int) -> int:
        _check_bounds(origin, bound)
        span = bound - origin
        if span.bit_count() == 1:
            return origin + self.bits(32) % span
        if span < _INT_RANGE:
            return origin + self._evenly(span, lambda: self.bits(32) >> 1 & _INT_RANGE - 1)
        while not origin <= (number := self.bits(32)) < bound:
            pass
        return number

    def next_double(self, origin: float = 0.0, bound: float = 1.0) -> float:
        _check_bounds(origin, bound)
        fraction = ((self.bits(26) << 27) + self.bits(27)) / (1 << 53)
        return min(fraction * (bound - origin) + origin, math.nextafter(bound, -math.inf))

    def gaussian(self) -> float:
        if self.spare is not None:
            number, self.spare = self.spare, None
            return number
        while True:
            x, y = 2 * self.next_double() - 1, 2 * self.next_double() - 1
            if 0 < (square := x * x + y * y) < 1:
                scale = math.sqrt(-2 * math.log(square) / square)
                self.spare = y * scale
                return x * scale

    @staticmethod
    def _evenly(bound: int, draw: Callable[[], int]) -> int:
        """Draws from the last, incomplete stretch of `bound` numbers are thrown away."""
        while (number := draw()) - number % bound + bound > _INT_RANGE:
            pass
        return number % bound


def _check_bounds(origin: float, bound: float) -> None:
    if not 0 < bound - origin < math.inf:
        raise Thrown("IllegalArgumentException", "bound must be greater than origin")


def shared_generator(machine: Machine) -> Generator:
    if "random" not in machine.state:
        # The JDK's first draws from neighbouring seeds are almost equal, so the seed is spread first.
        machine.state["random"] = Generator(check_seeded(machine, "a random number") * 0x9E3779B97F4A7C15 >> 16)
    generator: Generator = machine.state["random"]
    return generator


def generator_of(machine: Machine, random: Generator | Unseeded) -> Generator:
    return random if isinstance(random, Generator) else random.seeded or shared_generator(machine)


class Unseeded(Native):
    """Draws from the run's shared generator, so that making one and never using it does not abstain."""

    __slots__ = ("java_class", "seeded")

    def __init__(self, java_class: str) -> None:
        self.java_class = java_class
        self.seeded: Generator | None = None


def _set_seed(_: Machine, random: Generator | Unseeded, seed: int) -> None:
    if isinstance(random, Generator):
        random.set_seed(seed)
    else:
        random.seeded = Generator(seed)


def _ints(machine: Machine, random: Any, size: int | None, origin: int, bound: int) -> Stream:
    if size is not None and size < 0:
        raise illegal("size must be non-negative")
    _check_bounds(origin, bound)
    generator = generator_of(machine, random)
    draws = (generator.between(origin, bound) for _ in (count() if size is None else range(size)))
    return stream_of(machine, draws, "IntStream", None if size is None else lambda: size)


_DRAWS: dict[str, Callable[..., Any]] = {
    "nextInt/0": lambda generator: generator.bits(32),
    "nextInt/1": Generator.below,
    "nextInt/2": Generator.between,
    "nextLong/0": lambda generator: to_long((generator.bits(32) << 32) + generator.bits(32)),
    "nextBoolean": lambda generator: generator.bits(1) != 0,
    "nextFloat/0": lambda generator: generator.bits(24) / (1 << 24),
    "nextDouble/0": Generator.next_double,
    "nextDouble/1": lambda generator, bound: generator.next_double(0.0, bound),
    "nextDouble/2": Generator.next_double,
    "nextGaussian/0": Generator.gaussian,
}


def _drawing(draw: Callable[..., Any]) -> Callable[..., Any]:
    return lambda m, random, *bounds: draw(generator_of(m, random), *bounds)


_RANDOM: Table = {
    **{key: _drawing(draw) for key, draw in _DRAWS.items()},
    "ints/2": lambda m, random, origin, bound: _ints(m, random, None, origin, bound),
    "ints/3": _ints,
}

CLASSES: dict[str, Table] = {
    "Random": {
        **_RANDOM,
        "new()": lambda _: Unseeded("Random"),
        "new(long)": lambda _, seed: Generator(seed),
        "setSeed": _set_seed,
    },
    "ThreadLocalRandom": {**_RANDOM, "current": lambda _: Unseeded("ThreadLocalRandom"), "setSeed": None},
}
