"""Arguments to try a problem's solutions on, made from its signature and the constants in passing code."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice, product
from random import Random
from typing import Any

from kc_core.course.constants import Constants
from kc_core.course.texts import TextMaker
from kc_core.interpreter.shapes import fits_in_example, shape_of
from kc_core.java.libraries import parse_type
from kc_core.java.types import BOOLEAN, unboxed

Arguments = list[Any]

WHOLE = frozenset({"int", "Integer", "long", "Long", "short", "Short", "byte", "Byte"})
REAL = frozenset({"double", "Double", "float", "Float"})
_CHARACTER = frozenset({"char", "Character"})
_TEXT = frozenset({"String", "StringBuilder"})
_LENGTHS = (0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 7, 8)
_PRIMES = (2, 3, 5, 7, 7, 11, 11, 13, 13, 17, 19)
_MOST_CORNERS = 54
_SIDES = (1, 2, 2, 2, 3, 3, 3, 4)


def element_type(java_type: str) -> str | None:
    """What an array or a list holds."""
    parsed = parse_type(java_type)
    return str(parsed.element) if shape_of(parsed) in ("array", "list") else None


def can_generate(java_type: str) -> bool:
    return fits_in_example(parse_type(java_type))


class InputMaker:
    """Each input draws its numbers from one small palette, so that equal and neighbouring values are common."""

    def __init__(self, parameters: Sequence[str], constants: Constants, random: Random) -> None:
        self._types = parameters
        self._random = random
        self._texts = TextMaker(constants, random)
        self._signed = constants.signed
        self._landmarks = [round(number) for number in constants.numbers if abs(number) > 2]
        self._fractions = [number for number in constants.numbers if number % 1]
        self._has_sequence = any(element_type(java_type) or java_type == "String" for java_type in parameters)
        self._palettes: list[Callable[[], list[int]]] = [self._tiny, self._tiny, self._small, self._small]
        self._palettes += [self._spread, self._progression, self._negative]
        if self._signed:
            self._palettes.append(self._negative)
        if constants.seeks_divisors and not self._has_sequence:
            self._palettes += [self._products, self._products]
        self._palettes += [self._boundaries] * 3 + [self._sums, self._around] if self._landmarks else []
        if 10 in self._landmarks and not self._has_sequence:
            self._palettes += [self._many_digits, self._many_digits]
        self._palette = [0]
        self._unused: list[int] = []
        self._made: Arguments = []

    def fresh(self) -> Arguments:
        self._begin([])
        return self._all_arguments()

    def large(self) -> Arguments:
        """An input on which sums, products or powers may outgrow an int."""
        self._begin([])
        high = self._random.choice((20, 60, 3_000, 100_000, 2_000_000_000))
        round_to = 10 ** max(0, len(str(high)) - 2)
        self._palette, self._unused = [n // round_to * round_to for n in self._draw(high // 2, high)], []
        return self._all_arguments()

    def corners(self) -> list[Arguments]:
        """Two or three numbers all at or beside one limit, which chance seldom gives."""
        if not (2 <= len(self._types) <= 3 and set(self._types) <= {"int", "long"}):
            return []
        near = (range(limit - 1, limit + 2) for limit, _ in Counter(self._landmarks).most_common())
        every = (list(corner) for values in near for corner in product(values, repeat=len(self._types)))
        return list(islice(every, _MOST_CORNERS))

    def _all_arguments(self) -> Arguments:
        for java_type in self._types:
            self._made.append(self._argument(java_type))
        return self._made

    def varied(self, arguments: Arguments) -> Arguments:
        """A neighbour of an input that did something rare."""
        self._begin(list(arguments))
        if arguments:
            position = self._random.randrange(len(arguments))
            self._made[position] = self._vary(arguments[position], self._types[position])
        if len(arguments) > 1 and self._random.random() < 0.3:
            one, other = self._random.sample(range(len(arguments)), 2)
            if self._types[one] == self._types[other]:
                self._made[one], self._made[other] = self._made[other], self._made[one]
        return self._made

    def _begin(self, made: Arguments) -> None:
        self._palette = self._random.choice(self._palettes)()
        self._texts.begin()
        self._made = made
        self._unused = self._random.sample(self._palette, len(self._palette)) if self._random.random() < 0.7 else []

    def _argument(self, java_type: str) -> Any:
        random = self._random
        earlier = list(zip(self._types, self._made, strict=False))
        alike = [value for kind, value in earlier if kind == java_type]
        sequences = [(kind, value) for kind, value in earlier if (element_type(kind) or kind == "String") and value]
        if alike and java_type == "String" and random.random() < 0.7:
            return self._texts.related(random.choice(alike))
        if alike and element_type(java_type) and random.random() < 0.7:
            other = random.choice(alike)
            return self._vary(other, java_type) if random.random() < 0.3 else self._same_shape(other, java_type)
        if sequences and random.random() < 0.6:
            kind, sequence = random.choice(sequences)
            element = parse_type(element_type(kind) or "char")
            if unboxed(element) is unboxed(parse_type(java_type)) and random.random() < 0.7:
                return random.choice(sequence)
            if java_type in WHOLE:
                return random.randint(0, len(sequence))
        if java_type in WHOLE and self._has_sequence and random.random() < 0.4:
            return random.randint(1, 4)
        return self._value(java_type)

    def _value(self, java_type: str, inside: bool = False) -> Any:
        random = self._random
        parsed = parse_type(java_type)
        shape, inner = shape_of(parsed), [str(argument) for argument in parsed.arguments]
        if shape in ("set", "map"):
            keys = sorted(set(self._sequence(inner[0])))
            return keys if shape == "set" else [[key, self._value(inner[1], inside=True)] for key in keys]
        if inner:
            return self._grid(inner[0]) if element_type(inner[0]) else self._sequence(inner[0])
        if unboxed(parsed) is BOOLEAN:
            return random.random() < 0.5
        if java_type in _CHARACTER:
            return self._texts.character()
        if java_type in _TEXT:
            return self._texts.word() if inside else self._texts.text()
        number = self._unused.pop() if self._unused else random.choice(self._palette)
        if java_type in REAL:
            if self._fractions and random.random() < 0.2:
                return random.choice(self._fractions)
            return number + random.choice((0.0, 0.0, 0.0, 0.5, 0.5, -0.5 * (number != 0), 0.25))
        return max(-128, min(127, number)) if java_type.lower() in ("byte", "short") else number

    def _sequence(self, element: str) -> list[Any]:
        random = self._random
        items = [self._value(element, inside=True) for _ in range(random.choice(_LENGTHS))]
        shape = random.random()
        if shape < 0.22:
            return sorted(items)
        if shape < 0.26:
            return sorted(items, reverse=True)
        if shape < 0.32:
            half = items[: (len(items) + 1) // 2]
            return half + half[::-1][len(items) % 2 :]
        if shape < 0.38:
            return [items[0] if position % 2 == (shape < 0.35) else item for position, item in enumerate(items)]
        if shape < 0.44 and element in WHOLE - {"byte", "Byte"} and items:
            total = [sum(items[1:])]
            return total + items[1:] if shape < 0.41 else items[1:] + total
        return items

    def _grid(self, row_type: str) -> list[Any]:
        random, cell = self._random, element_type(row_type) or ""
        rows = random.choice(_SIDES)
        columns = rows if random.random() < 0.5 else random.choice(_SIDES)
        widths = [random.choice(_SIDES) for _ in range(rows)] if random.random() < 0.1 else [columns] * rows
        grid = [[self._value(cell, inside=True) for _ in range(width)] for width in widths]
        if set(widths) == {rows} and random.random() < 0.2:
            return [[grid[min(r, c)][max(r, c)] for c in range(rows)] for r in range(rows)]
        return grid

    def _same_shape(self, value: Any, java_type: str) -> Any:
        element = element_type(java_type)
        if not element:
            return self._value(java_type, inside=True)
        items = [self._same_shape(item, element) for item in value]
        return sorted(items) if value == sorted(value) else items

    def _vary(self, value: Any, java_type: str) -> Any:
        random, element = self._random, element_type(java_type)
        if java_type == "String":
            return self._texts.varied(value)
        if java_type in (WHOLE | REAL) - {"byte", "Byte"} and random.random() < 0.7:
            return value + random.choice((1, -1, 1, -1, 2, -2, 5))
        if not element or not value:
            return self._value(java_type, inside=True)
        at, change = random.randrange(len(value)), random.random()
        if change < 0.4:
            return [*value[:at], self._vary(value[at], element), *value[at + 1 :]]
        if change < 0.55:
            return value[:at] + value[at + 1 :]
        if change < 0.85:
            at = random.randint(0, len(value))
            extra = random.choice((random.choice(value), self._same_shape(value[0], element)))
            return [*value[:at], extra, *value[at:]]
        return value[::-1] if change < 0.93 else random.sample(value, len(value))

    def _draw(self, low: int, high: int, most: int = 6) -> list[int]:
        return [self._random.randint(low, high) for _ in range(self._random.randint(2, most))]

    def _tiny(self) -> list[int]:
        return self._draw(self._random.randint(0, 1), self._random.randint(2, 4))

    def _small(self) -> list[int]:
        return self._random.sample(range(self._random.randint(0, 1), 13), self._random.randint(3, 9))

    def _spread(self) -> list[int]:
        return self._draw(1, self._random.choice((20, 30, 100)))

    def _negative(self) -> list[int]:
        landmark = [-self._random.choice(self._landmarks)] if self._landmarks else []
        return self._draw(-9, self._random.choice((-1, 5, 9))) + landmark * self._signed

    def _products(self) -> list[int]:
        shared = self._random.choice(_PRIMES)
        return [shared * self._random.choice((1, shared, *_PRIMES)) for _ in range(3)]

    def _progression(self) -> list[int]:
        start, step = self._random.randint(1, 10), self._random.randint(1, 4)
        terms = [start + step * position for position in range(max(3, len(self._types)))]
        terms[-1] += self._random.choice((0, 0, 0, 1, -1))
        return terms

    def _boundary(self) -> int:
        random = self._random
        landmark = random.choice(self._landmarks)
        if random.random() < 0.3:
            other = random.choice(self._landmarks)
            landmark = random.choice((landmark + other, abs(landmark - other), landmark * min(abs(other), 5)))
        return landmark + random.choice((-1, 0, 0, 1))

    def _boundaries(self) -> list[int]:
        return [self._boundary() for _ in range(self._random.randint(1, 3))] + self._draw(1, 9)[:2]

    def _sums(self) -> list[int]:
        total = self._boundary()
        part = self._random.randint(min(0, total), max(0, total))
        return [part, total - part]

    def _around(self) -> list[int]:
        return self._draw(min(0, *self._landmarks), max(10, *self._landmarks) * 5 // 4 + 2)

    def _many_digits(self) -> list[int]:
        digits = [str(self._random.choice(self._draw(0, 9, 3))) for _ in range(self._random.randint(1, 2))]
        ends = str(self._random.randint(1, 9))
        return [int(ends + "".join(digits) + self._random.choice((ends, "", "0", "7"))), *self._draw(10, 999, 2)]
