"""What a test can expect of a value, by AssertJ's names. JUnit's and Hamcrest's assertions are built on these too."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from kc_core.interpreter.callbacks import call, compare, equals, is_instance, same_string, to_string
from kc_core.interpreter.library import regexes
from kc_core.interpreter.library.arrays import boxed, deep_equals
from kc_core.interpreter.library.containers import elements, unordered
from kc_core.interpreter.library.functions import function
from kc_core.interpreter.library.mappings import Entry, JavaMap, View
from kc_core.interpreter.library.optionals import Maybe
from kc_core.interpreter.library.ordering import order_of, sign
from kc_core.interpreter.library.texts import characters
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.stops import Abstained, Thrown
from kc_core.interpreter.values import Array, Class, Instance
from kc_core.java.syntax import Node


class Mismatch(Thrown):
    """A failed assertion. `wanted` says what was expected, with `{}` for each of the `values`."""

    def __init__(self, subject: Node | None, got: Any, wanted: str, *values: Any, aspect: str = "value") -> None:
        super().__init__("AssertionError")
        self.subject = subject  # the expression that gave `got`, or the lambda that was run
        self.got, self.wanted, self.values = got, wanted, values
        # "value"; "thrown", where `got` is the Thrown or None; an exception's "message"; or "fail", with no subject
        self.aspect = aspect
        self.note: str | None = None  # the test's own message


class Expectation(NamedTuple):
    holds: Callable[..., Any]  # takes the machine, the value, and the assertion's arguments
    wanted: str
    allows_null: bool = False

    def is_met(self, machine: Machine, actual: Any, *arguments: Any) -> bool:
        return (actual is not None or self.allows_null) and bool(self.holds(machine, actual, *arguments))


def argument_node(machine: Machine, position: int) -> Node | None:
    """Of the call of the library that is running."""
    written = machine.node and machine.node.get("arguments")
    return written.named[position] if written and position < len(written.named) else None


def thrown_by(machine: Machine, code: Any) -> Thrown | None:
    try:
        function(machine, code)()
    except Mismatch:
        raise
    except Thrown as thrown:
        return thrown
    return None


def check_thrown(machine: Machine, subject: Node | None, thrown: Thrown | None, wanted: Class) -> Any:
    if thrown is None or not is_instance(machine, machine.classes.exception(thrown), wanted.key):
        raise Mismatch(subject, thrown, "{}", wanted, aspect="thrown")
    return machine.classes.exception(thrown)


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def items_of(machine: Machine, value: Any, is_ordered: bool = False) -> list[Any]:
    if isinstance(value, Array):
        machine.spend_on_elements(len(value))
        return list(boxed(value))
    return (elements if is_ordered else unordered)(
        machine, View(value, "entry") if isinstance(value, JavaMap) else value
    )


def _is_text(machine: Machine, value: Any) -> bool:
    return is_instance(machine, value, "CharSequence")


def _size(machine: Machine, value: Any) -> int:
    if isinstance(value, Maybe):
        return int(value.value is not None)
    return len(characters(machine, value)) if _is_text(machine, value) else len(items_of(machine, value))


def _is_same(machine: Machine, left: Any, right: Any) -> bool:
    if isinstance(left, str) and isinstance(right, str):
        return same_string(left, right)
    if is_number(left) and equals(machine, left, right):
        raise Abstained("whether two equal wrappers are the same object is up to the JVM")
    return left is right


def _is_equal(machine: Machine, actual: Any, wanted: Any) -> bool:
    """AssertJ's overloads widen a number to the type of the other."""
    return (
        is_number(actual) and is_number(wanted) and sign(actual, wanted) == 0 and not math.isnan(actual + wanted)
    ) or (deep_equals(machine, actual, wanted))


def _compare(machine: Machine, actual: Any, other: Any) -> int:
    return sign(actual, other) if is_number(actual) and is_number(other) else compare(machine, actual, other)


def _is_close(machine: Machine, actual: float, wanted: float, margin: float) -> bool:
    return _is_equal(machine, actual, wanted) or abs(actual - wanted) <= margin


def _has(machine: Machine, whole: Any, part: Any) -> bool:
    if _is_text(machine, whole):
        return characters(machine, part) in characters(machine, whole)
    if isinstance(whole, Maybe):
        return equals(machine, whole.value, part)
    return any(deep_equals(machine, item, part) for item in items_of(machine, whole))


def _has_all(machine: Machine, whole: Any, parts: Any) -> bool:
    wanted = items_of(machine, parts)
    return all(_has(machine, whole, part) for part in wanted) if wanted else not _size(machine, whole)


def _has_any(machine: Machine, whole: Any, parts: Any) -> bool:
    return any(_has(machine, whole, part) for part in items_of(machine, parts))


def _has_only(machine: Machine, whole: Any, parts: Any) -> bool:
    return _has_all(machine, whole, parts) and _has_all(machine, parts, whole)


def _in_step(machine: Machine, left: list[Any], right: list[Any]) -> bool:
    return len(left) == len(right) and all(deep_equals(machine, *pair) for pair in zip(left, right, strict=True))


def _has_exactly(machine: Machine, whole: Any, parts: Any) -> bool:
    return _in_step(machine, items_of(machine, whole, True), items_of(machine, parts, True))


def _has_in_any_order(machine: Machine, whole: Any, parts: Any) -> bool:
    left = items_of(machine, whole)
    for part in items_of(machine, parts):
        machine.spend(len(left))
        index = next((at for at, item in enumerate(left) if deep_equals(machine, item, part)), None)
        if index is None:
            return False
        del left[index]
    return not left


def _has_at_end(end: int, machine: Machine, whole: Any, parts: Any) -> bool:
    if _is_text(machine, whole):
        text, part = characters(machine, whole), characters(machine, parts[0])
        return text.endswith(part) if end < 0 else text.startswith(part)
    wanted = items_of(machine, parts, True)[::end]
    return _in_step(machine, items_of(machine, whole, True)[::end][: len(wanted)], wanted)


def _has_no_duplicates(machine: Machine, whole: Any) -> bool:
    items = items_of(machine, whole)
    machine.spend(len(items) ** 2 // 2)
    return not any(deep_equals(machine, item, other) for at, item in enumerate(items) for other in items[:at])


def _is_sorted(machine: Machine, whole: Any, comparator: Any = None) -> bool:
    items, order = items_of(machine, whole, True), order_of(machine, comparator)
    return all(order(items[at - 1], items[at]) <= 0 for at in range(1, len(items)))


def _matches(machine: Machine, actual: Any, test: Any) -> Any:
    if isinstance(test, str | regexes.Pattern):
        pattern = regexes.Pattern(machine, test) if isinstance(test, str) else test
        return pattern.find(machine, characters(machine, actual), how="fullmatch")
    return function(machine, test)(actual)


def _texts_alike(simplify: Callable[[str], str]) -> Callable[..., bool]:
    return lambda m, actual, wanted: simplify(characters(m, actual)) == simplify(characters(m, wanted))


def _tests(machine: Machine, whole: Any, test: Any) -> list[bool]:
    return [function(machine, test)(item) for item in items_of(machine, whole)]


def _alike_throughout(machine: Machine, left: Any, right: Any) -> bool:
    machine.spend(1)
    if left is not right and type(left) is Instance and type(right) is Instance:
        if left.cls is not right.cls:
            raise Abstained("comparing the fields of objects of different classes is not supported")
        return all(_alike_throughout(machine, *pair) for pair in zip(left.fields, right.fields, strict=True))
    if deep_equals(machine, left, right):
        return True
    if any(is_instance(machine, left, kind) for kind in ("Set", "Map", "Optional")):
        raise Abstained("comparing the fields of what these hold is not supported")
    if not all(isinstance(side, Array) or is_instance(machine, side, "Iterable") for side in (left, right)):
        return False
    mine, theirs = items_of(machine, left, True), items_of(machine, right, True)
    return len(mine) == len(theirs) and all(_alike_throughout(machine, *p) for p in zip(mine, theirs, strict=True))


EQUALS = Expectation(lambda m, actual, wanted: equals(m, wanted, actual), "{}", True)
ALIKE_THROUGHOUT = Expectation(_alike_throughout, "{}", True)
_ORDERS: dict[str, tuple[tuple[int, ...], str]] = {
    "isGreaterThan": ((1,), "more than {}"),
    "isGreaterThanOrEqualTo": ((0, 1), "at least {}"),
    "isLessThan": ((-1,), "less than {}"),
    "isLessThanOrEqualTo": ((-1, 0), "at most {}"),
    "isEqualByComparingTo": ((0,), "{}"),
    "isPositive": ((1,), "more than 0"),
    "isNegative": ((-1,), "less than 0"),
    "isNotPositive": ((-1, 0), "at most 0"),
    "isNotNegative": ((0, 1), "at least 0"),
    "isZero": ((0,), "0"),
    "isNotZero": ((-1, 1), "something other than 0"),
}


def _ordered(sides: tuple[int, ...], wanted: str) -> Expectation:
    return Expectation(lambda m, actual, other=0: sign(_compare(m, actual, other)) in sides, wanted)


EXPECTATIONS: dict[str, Expectation] = {
    **{name: _ordered(*order) for name, order in _ORDERS.items()},
    "isEqualTo": Expectation(_is_equal, "{}", True),
    "isNotEqualTo": Expectation(lambda m, a, b: not deep_equals(m, a, b), "something other than {}", True),
    "isSameAs": Expectation(_is_same, "the very object {}", True),
    "isNotSameAs": Expectation(lambda m, a, b: not _is_same(m, a, b), "another object than {}", True),
    "isNull": Expectation(lambda _, actual: actual is None, "null", True),
    "isNotNull": Expectation(lambda *_: True, "something other than null"),
    "isTrue": Expectation(lambda _, actual: actual, "true"),
    "isFalse": Expectation(lambda _, actual: not actual, "false"),
    "isInstanceOf": Expectation(lambda m, actual, cls: is_instance(m, actual, cls.key), "an object of {}"),
    "isNotInstanceOf": Expectation(lambda m, actual, cls: not is_instance(m, actual, cls.key), "no object of {}"),
    "isExactlyInstanceOf": Expectation(lambda m, actual, cls: m.classes.of(actual) is cls, "an object of {}"),
    "isIn": Expectation(lambda m, actual, choices: _has(m, choices, actual), "one of {}", True),
    "isNotIn": Expectation(lambda m, actual, choices: not _has(m, choices, actual), "none of {}", True),
    "hasToString": Expectation(lambda m, actual, text: to_string(m, actual) == text, "something that prints as {}"),
    "hasSameHashCodeAs": Expectation(
        lambda m, a, b: call(m, a, "hashCode()") == call(m, b, "hashCode()"), "the hash code of {}"
    ),
    "isOne": Expectation(lambda m, actual: _compare(m, actual, 1) == 0, "1"),
    "isEven": Expectation(lambda _, actual: actual % 2 == 0, "an even number"),
    "isOdd": Expectation(lambda _, actual: actual % 2 == 1, "an odd number"),
    "isNaN": Expectation(lambda _, actual: math.isnan(actual), "NaN"),
    "isBetween": Expectation(lambda m, a, low, high: _compare(m, a, low) >= 0 >= _compare(m, a, high), "from {} to {}"),
    "isCloseTo": Expectation(_is_close, "{}, give or take {}"),
    "isEmpty": Expectation(lambda m, actual: not _size(m, actual), "it to be empty"),
    "isNullOrEmpty": Expectation(lambda m, actual: actual is None or not _size(m, actual), "it to be empty", True),
    "isNotEmpty": Expectation(_size, "it not to be empty"),
    "hasSize": Expectation(lambda m, actual, size: _size(m, actual) == size, "a size of {}"),
    "hasSizeGreaterThan": Expectation(lambda m, actual, size: _size(m, actual) > size, "a size of more than {}"),
    "hasSizeLessThan": Expectation(lambda m, actual, size: _size(m, actual) < size, "a size of less than {}"),
    "hasSizeGreaterThanOrEqualTo": Expectation(lambda m, a, size: _size(m, a) >= size, "a size of at least {}"),
    "hasSizeLessThanOrEqualTo": Expectation(lambda m, a, size: _size(m, a) <= size, "a size of at most {}"),
    "isSubsetOf": Expectation(
        lambda m, whole, parts: not _size(m, whole) or _has_all(m, parts, whole), "only some of {}"
    ),
    "doesNotContainNull": Expectation(lambda m, whole: not _has(m, whole, None), "it not to contain null"),
    "hasCauseInstanceOf": Expectation(lambda m, actual, cls: is_instance(m, actual.cause, cls.key), "a cause of {}"),
    "hasSameSizeAs": Expectation(lambda m, actual, other: _size(m, actual) == _size(m, other), "the size of {}"),
    "contains": Expectation(_has_all, "it to contain {}"),
    "containsAnyOf": Expectation(_has_any, "it to contain one of {}"),
    "doesNotContain": Expectation(lambda m, whole, parts: not _has_any(m, whole, parts), "it not to contain {}"),
    "containsOnly": Expectation(_has_only, "only {}"),
    "containsExactly": Expectation(_has_exactly, "{}"),
    "containsExactlyInAnyOrder": Expectation(_has_in_any_order, "{} in any order"),
    "startsWith": Expectation(lambda m, whole, parts: _has_at_end(1, m, whole, parts), "it to start with {}"),
    "endsWith": Expectation(lambda m, whole, parts: _has_at_end(-1, m, whole, parts), "it to end with {}"),
    "doesNotHaveDuplicates": Expectation(_has_no_duplicates, "no duplicates"),
    "isSorted": Expectation(_is_sorted, "it to be sorted"),
    "allMatch": Expectation(lambda m, whole, test: all(_tests(m, whole, test)), "every element to pass {}"),
    "anyMatch": Expectation(lambda m, whole, test: any(_tests(m, whole, test)), "some element to pass {}"),
    "noneMatch": Expectation(lambda m, whole, test: not any(_tests(m, whole, test)), "no element to pass {}"),
    "matches": Expectation(_matches, "it to match {}"),
    "hasValue": Expectation(_has, "it to hold {}"),
    "containsKey": Expectation(lambda _, owner, key: owner.find(key), "it to have the key {}"),
    "doesNotContainKey": Expectation(lambda _, owner, key: not owner.find(key), "it not to have the key {}"),
    "containsKeys": Expectation(lambda m, owner, keys: _has_all(m, View(owner, "key"), keys), "the keys {} in it"),
    "containsOnlyKeys": Expectation(lambda m, owner, keys: _has_only(m, View(owner, "key"), keys), "only the keys {}"),
    "containsValue": Expectation(lambda m, owner, value: _has(m, View(owner, "value"), value), "the value {} in it"),
    "containsEntry": Expectation(lambda m, owner, *pair: _has(m, owner, Entry(*pair)), "it to map {} to {}"),
    "isBlank": Expectation(lambda m, actual: actual is None or not characters(m, actual).strip(), "only spaces", True),
    "isNotBlank": Expectation(lambda m, actual: characters(m, actual).strip(), "more than spaces"),
    "isEqualToIgnoringCase": Expectation(_texts_alike(str.lower), "{}, in any case"),
    "isEqualToIgnoringWhitespace": Expectation(_texts_alike(lambda text: "".join(text.split())), "{}, spacing aside"),
    "isEqualToIgnoringNewLines": Expectation(
        _texts_alike(lambda text: re.sub(r"\r?\n", "", text)), "{}, line ends aside"
    ),
    "isEqualToNormalizingNewlines": Expectation(_texts_alike(lambda text: text.replace("\r\n", "\n")), "{}"),
    "isEqualToNormalizingWhitespace": Expectation(
        _texts_alike(lambda text: " ".join(text.split())), "{}, spacing aside"
    ),
    "containsIgnoringCase": Expectation(lambda m, a, b: b.lower() in characters(m, a).lower(), "it to contain {}"),
    "containsPattern": Expectation(lambda m, a, b: regexes.Pattern(m, b).find(m, characters(m, a)), "it to contain {}"),
}
