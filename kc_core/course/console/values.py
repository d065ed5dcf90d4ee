"""The numbers and words of one made-up session. They repeat now and then, so that searches hit and ties happen."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum, auto
from random import Random

from kc_core.course.console.formats import Format, Kind

FILE_NAME = "data.txt"
MISSING_FILE = "missing.txt"

# Unlikely in a prompt, and of many lengths and initials.
_WORDS = ("Ivy", "Omar", "Priya", "Mateus", "Natalia", "Bo", "Wolfgang", "kiwi", "fig", "mango", "avocado", "lavender")
_FRACTIONS = (".5", ".25", ".75", ".0", ".2", "")
_REPEAT = 0.15
_NEAR_BOUND = 0.45


class Scale(Enum):
    TINY = auto()
    SMALL = auto()
    LARGE = auto()
    INDICES = auto()  # the first number is a size, and the others do not pass it
    LARGE_SIZE = auto()  # the first number is large and the others are not, which finds counts that overflow
    CONSTANTS = auto()  # around the numbers that the solution holds
    SIGNED = auto()
    NEGATIVE = auto()
    SIZE_THEN_NEGATIVE = auto()  # finds a maximum that starts at 0 where a count is read first


_RANGES = {Scale.TINY: (1, 4), Scale.LARGE: (10, 120), Scale.SIGNED: (-9, 9), Scale.NEGATIVE: (-30, -2)}
_SCALES = {
    Scale.TINY: 2,
    Scale.SMALL: 5,
    Scale.LARGE: 4,
    Scale.INDICES: 3,
    Scale.LARGE_SIZE: 1,
    Scale.CONSTANTS: 3,
    Scale.SIGNED: 2,
    Scale.NEGATIVE: 1,
    Scale.SIZE_THEN_NEGATIVE: 2,
}


class Values:
    def __init__(self, random: Random, constants: Sequence[float], untried: dict[Format, list[int]]) -> None:
        """`untried` lasts from session to session, so that each side of each bound gets its turn."""
        self._untried = untried
        self._random = random
        self._constants = constants
        self.scale = random.choices(list(_SCALES), list(_SCALES.values()))[0]
        self._words = random.sample(_WORDS, random.choice((2, 4, 8)))
        self._numbers: list[int] = []
        self.is_at_bound = False
        self.is_odd = False  # a file is missing, or a number that nothing asks for is not positive

    def text(self, wanted: Format, kind: Kind | None = None, seen: Sequence[float] = ()) -> str:
        """`seen` are the numbers that the assignment's samples have in this place."""
        kind = kind or wanted.kind
        if kind is Kind.INT:
            return str(self._number(wanted, seen))
        if kind is Kind.DECIMAL:
            return f"{self._number(wanted, seen)}{self._random.choice(_FRACTIONS)}"
        if kind is Kind.BOOLEAN:
            return self._random.choice(("true", "false"))
        if kind is Kind.FILE_NAME:
            is_missing = self._random.random() < 0.05
            self.is_odd |= is_missing
            return MISSING_FILE if is_missing else FILE_NAME
        word = self._random.choice(self._words)
        if wanted.pieces and self._random.random() < 0.5:
            cut = self._random.choice((0, 1, len(word)))
            return word[:cut] + self._random.choice(sorted(wanted.pieces)) + word[cut:]
        return word

    def _number(self, wanted: Format, seen: Sequence[float]) -> int:
        random = self._random
        if wanted.bounds and random.random() < _NEAR_BOUND and self.scale is not Scale.INDICES:
            number = self._around(wanted)
        elif self.scale is Scale.SIZE_THEN_NEGATIVE:
            number = random.randint(*_RANGES[Scale.NEGATIVE]) if self._numbers else random.randint(2, 4)
        elif self._numbers and random.random() < _REPEAT:
            number = random.choice(self._numbers) + random.choice((0, 0, 0, 1))
        elif seen and self.scale in (Scale.SMALL, Scale.LARGE, Scale.CONSTANTS):
            number = random.randint(int(min(seen)), int(max(seen)) + (len(seen) == 1))
        elif self.scale is Scale.INDICES:
            number = random.randint(1, max(1, self._numbers[0])) if self._numbers else random.randint(3, 8)
        elif self.scale is Scale.LARGE_SIZE:
            number = random.randint(1, 5) if self._numbers else random.randint(33, 50)
        elif self.scale is Scale.CONSTANTS and self._constants:
            constant = int(random.choice(self._constants))
            number = random.choice((constant * random.randint(1, 20), constant + random.randint(-1, 1)))
        else:
            number = random.randint(*_RANGES.get(self.scale, (1, 12)))
        self.is_odd |= number <= 0 and str(number) not in wanted.keywords and number not in seen
        self._numbers.append(number)
        return number

    def _around(self, wanted: Format) -> int:
        bounds = sorted(wanted.bounds)
        if self._random.random() < 0.8:
            if not self._untried.get(wanted):
                edges = sorted({int(bound) + step for bound in bounds for step in (-1, 0, 1)})
                self._untried[wanted] = self._random.sample(edges, len(edges))
            self.is_at_bound = True
            return self._untried[wanted].pop()
        at = self._random.randrange(len(bounds))
        bound = int(bounds[at])
        following = int(bounds[at + 1]) if at + 1 < len(bounds) else 2 * abs(bound) + 10
        return self._random.randint(bound, max(bound, following))
