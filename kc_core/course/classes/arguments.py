"""The numbers and strings of one sequence. They echo each other, since faults hide where amounts meet exactly."""

import re
from random import Random

from kc_core.course.classes.members import Parameter
from kc_core.course.constants import Constants
from kc_core.course.inputs import REAL, WHOLE, InputMaker
from kc_core.interpreter.shapes import Value
from kc_core.problems.sequences.steps import NEW

_NAMES = ("Bo", "Kim", "Noor", "Elias", "Amelia", "Rosalie", "Ida", "Sam")
_THINGS = ("ox", "pen", "lamp", "brick", "candle", "blanket", "cup", "rope")
# No statement allows a thirteenth month, and solutions may agree by chance on what to do with one.
_RANGES = {
    "day": (1, 28),
    "month": (1, 12),
    "year": (1995, 2004),
    "hour": (0, 23),
    "minute": (0, 59),
    "index": (0, 2),
}
_LONGEST_TEXT = 1_000
MOST_REPEATS = 7_000
LONG_RUNS = 4  # in all of a problem's sequences, since each costs as much as hundreds of others


class ArgumentMaker:
    def __init__(self, constants: Constants, keywords: set[str], random: Random) -> None:
        self._random = random
        self._constants = constants
        self._landmarks = [number for number in constants.numbers if number > 1 or 0 < number < 1]
        self._keywords = [text for text in constants.texts if text in keywords]
        self._numbers: list[float] = []
        self._texts: list[str] = []
        self._largest = 9
        self._long_runs = 0

    def begin(self) -> None:
        self._numbers, self._texts = [], []
        self._largest = self._random.choice((3, 5, 9, 9, 20, 100))

    def make(self, java_type: str, parameter: Parameter) -> Value:
        if java_type in WHOLE | REAL:
            return self._number(java_type, parameter)
        if java_type in ("String", "Object"):
            return self._text(parameter.name)
        return self.together([java_type])[0]

    def together(self, java_types: list[str]) -> list[Value]:
        """Arguments that suit each other, as an array and an index into it do. None is empty or negative."""
        maker = InputMaker(java_types, self._constants, self._random)
        attempts = (maker.fresh() for _ in range(20))
        return next((arguments for arguments in attempts if _is_ordinary(arguments)), maker.fresh())

    def repeats(self) -> int:
        """Enough calls to reach a limit that the solutions mention, as the hands of a clock do."""
        random = self._random
        limits = [round(number) for number in self._landmarks if number >= 3] or [5]
        limit = random.choice(limits)
        if self._long_runs < LONG_RUNS and random.random() < 0.2:
            limit *= random.choice(limits)
            self._long_runs += limit > 500
        return max(2, limit + random.choice((-1, 0, 0, 1))) if limit < MOST_REPEATS else 2

    def _number(self, java_type: str, parameter: Parameter) -> float:
        random = self._random
        last_word = re.split(r"(?=[A-Z])|_", parameter.name)[-1].lower()
        if java_type in WHOLE and last_word in _RANGES:
            return random.randint(*_RANGES[last_word])
        number = self._positive()
        if java_type in REAL:
            number = round(number + (random.choice((0.25, 0.5)) if random.random() < 0.2 else 0.0), 4)
        else:
            number = min(max(1, round(number)), 127 if java_type.lower() == "byte" else 30_000)
        self._numbers.append(number)
        if parameter.is_signed and random.random() < 0.2:
            return random.choice((0, -1, -1)) * number + 0
        return number

    def _positive(self) -> float:
        random, earlier, landmarks = self._random, self._numbers, self._landmarks
        known = earlier + random.sample(landmarks, min(2, len(landmarks)))
        if not known or random.random() < 0.45:
            return random.randint(1, self._largest)
        one, other = random.choice(known), random.choice(known)
        rest = earlier[0] - sum(earlier[1:]) if earlier else one
        number = random.choice((one, one, one, one + other, abs(one - other), rest, sum(earlier)))
        number += random.choice((0, 0, 0, 1, -1))
        return number if number > 0.001 else one

    def _text(self, name: str) -> Value:
        random = self._random
        if self._texts and random.random() < 0.35:
            return self.again(random.choice(self._texts))
        lengths = [round(number) for number in self._landmarks if 3 <= number <= _LONGEST_TEXT]
        if lengths and "length" in self._constants.calls and random.random() < 0.2:
            return "a" * (random.choice(lengths) + random.choice((-1, 0, 1)))
        words = _NAMES if re.search("name|owner|author|sender", name, re.I) else _THINGS
        text = random.choice(self._keywords if self._keywords and random.random() < 0.3 else words)
        self._texts.append(text)
        return text

    def again(self, value: Value) -> Value:
        """The same value. Text that was typed in is never the same object as an equal one, and `==` shows that."""
        is_compared = "equals" in self._constants.calls and isinstance(value, str) and len(value) > 1
        return {NEW: value} if is_compared and self._random.random() < 0.3 else value


def _is_ordinary(value: Value) -> bool:
    if isinstance(value, list):
        return bool(value) and all(map(_is_ordinary, value))
    return value >= 0 if isinstance(value, int | float) else bool(value)
