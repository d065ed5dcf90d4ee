"""How simple an input looks: the first example that fails is the one a student reads."""

from typing import Any

_EMPTY = 7.0  # an empty string or array is shown only where short ordinary ones all pass


def complexity(value: Any) -> float:
    if isinstance(value, bool):
        return 0.1 * value
    if isinstance(value, int | float):
        digits = len(f"{abs(value):g}".replace(".", ""))
        return float(digits + min(abs(value), 1000) / 100 + 2.5 * (value < 0) + 0.6 * (value == 0))
    if isinstance(value, str):
        return _length_cost(len(value)) + sum(0.3 * (not letter.islower()) + 0.02 * (letter > "c") for letter in value)
    if isinstance(value, tuple):
        return sum(map(complexity, value))
    return _length_cost(len(value)) + sum(complexity(item) - 1 for item in value) if value is not None else _EMPTY


def _length_cost(length: int) -> float:
    return (_EMPTY, 3.5, 3.2)[length] if length < 3 else float(length)
