"""When code goes wrong: a simple condition on the arguments that describes the failing calls."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from kc_core.interpreter.program import Program
from kc_core.problems.calls import CallCase
from kc_core.problems.case import Case, Suite

Arguments = Sequence[Any]

_STEPS = 5000
_ODD = re.compile("None|NaN|Infinity")
_FEWEST_CASES = 3
_EXPLAINED = 0.8  # the share of the failing calls that the condition must take in


class _Condition(NamedTuple):
    words: str
    holds: Callable[[Arguments], bool]


def failing_condition(program: Program, suite: Suite, shown: Case, names: Sequence[str]) -> str | None:
    """A condition that the shown call meets, and under which every example fails."""
    if not isinstance(shown, CallCase) or len(names) != len(shown.example.arguments) or _is_odd(shown):
        return None
    failing: list[Arguments] = []
    passing: list[Arguments] = []
    for case, arguments in _calls(suite.cases):
        (passing if case.passes(program, _STEPS) else failing).append(arguments)
        if program.steps_used >= _STEPS:  # it may only be slow
            return None
    if not passing or len(failing) < (2 if suite.is_exhaustive else _FEWEST_CASES):
        return None
    enough = _EXPLAINED * len(failing)
    common = [c for c in _conditions(shown.example.arguments, failing, names) if sum(map(c.holds, failing)) >= enough]
    for condition in (*common, *(_both(*pair) for pair in combinations(common, 2))):
        if not any(map(condition.holds, passing)) and sum(map(condition.holds, failing)) >= enough:
            further = (case for case, arguments in _calls(suite.confirmations) if condition.holds(arguments))
            if not any(case.passes(program, _STEPS) for case in further):
                return condition.words
    return None


def _calls(cases: Sequence[Case]) -> Iterator[tuple[Case, Arguments]]:
    calls = (case for case in cases if isinstance(case, CallCase))
    return ((case, case.example.arguments) for case in calls if not _is_odd(case))


def _is_odd(case: CallCase) -> bool:
    """Whether an argument is null or not finite, and so cannot be compared with others of its type."""
    return _ODD.search(repr(case.example.arguments)) is not None


def _conditions(shown: Arguments, failing: Sequence[Arguments], names: Sequence[str]) -> list[_Condition]:
    """Those that the shown arguments meet, the plainest first."""
    found = [c for at, name in enumerate(names) for c in _of_one(at, name, shown[at], [call[at] for call in failing])]
    for first, second in combinations(range(len(names)), 2):
        if type(shown[first]) is type(shown[second]) and not isinstance(shown[first], bool | type(None)):
            found += _of_two(first, second, names, isinstance(shown[first], int | float))
    return [condition for condition in found if condition.holds(shown)]


def _of_one(at: int, name: str, value: Any, failing: Sequence[Any]) -> Iterator[_Condition]:
    if isinstance(value, bool):
        yield _Condition(f"{name} is {str(value).lower()}", lambda call: call[at] is value)
    elif isinstance(value, int):
        yield _Condition(f"{name} is {value}", lambda call: call[at] == value)
        yield _Condition(f"{name} is negative", lambda call: call[at] < 0)
        least, most = min(failing), max(failing)
        yield _Condition(f"{name} is {least} or more", lambda call: call[at] >= least)
        yield _Condition(f"{name} is {most} or less", lambda call: call[at] <= most)
        yield _Condition(f"{name} is from {least} to {most}", lambda call: least <= call[at] <= most)
        yield _Condition(f"{name} is {'odd' if value % 2 else 'even'}", lambda call: call[at] % 2 == value % 2)
    elif isinstance(value, str | list):
        size = len(value)
        length = f"has length {size}" if size else "is empty"
        yield _Condition(f"{name} {length}", lambda call: len(call[at]) == size)
        yield _Condition(f"{name} is not empty", lambda call: len(call[at]) > 0)
        yield _Condition(f"{name} has length {size} or more", lambda call: len(call[at]) >= size > 0)
        if isinstance(value, str):
            yield _Condition(f"{name} has a capital letter", lambda call: call[at] != call[at].lower())
        elif value and all(type(element) is int for element in value):
            yield _Condition(f"all of {name} are negative", lambda call: max(call[at], default=0) < 0)


def _of_two(first: int, second: int, names: Sequence[str], are_numbers: bool) -> Iterator[_Condition]:
    a, b = names[first], names[second]
    size: Callable[[Any], Any] = (lambda number: number) if are_numbers else len
    more, less = ("greater", "less") if are_numbers else ("longer", "shorter")
    yield _Condition(f"{a} equals {b}", lambda call: call[first] == call[second])
    yield _Condition(f"{a} is {more} than {b}", lambda call: size(call[first]) > size(call[second]))
    yield _Condition(f"{a} is {less} than {b}", lambda call: size(call[first]) < size(call[second]))


def _both(first: _Condition, second: _Condition) -> _Condition:
    return _Condition(f"{first.words} and {second.words}", lambda call: first.holds(call) and second.holds(call))
