"""How simple and how ordinary an input looks: the first example that fails is the one a student reads."""

from collections.abc import Sequence
from typing import Any

from kc_core.course.constants import Constants
from kc_core.course.texts import CASE_CALLS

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


def is_unusual(arguments: Sequence[Any], constants: Constants) -> bool:
    """Whether the input is of a kind that problem statements often rule out, and that the code does not mention."""
    minds_case = bool(constants.calls & CASE_CALLS) or any(text != text.lower() for text in constants.texts)

    def unusual(value: Any) -> bool:
        if isinstance(value, list):
            is_ragged = len({len(row) for row in value if isinstance(row, list)}) > 1
            return not value or is_ragged or any(map(unusual, value))
        if isinstance(value, str):
            return not value or (not minds_case and value != value.lower())
        return isinstance(value, int | float) and value < 0 and not constants.signed

    return any(map(unusual, arguments))


def _length_cost(length: int) -> float:
    return (_EMPTY, 3.5, 3.2)[length] if length < 3 else float(length)
