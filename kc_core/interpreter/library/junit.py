"""The assertions of JUnit 4 and 5, and Hamcrest's simpler matchers."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from kc_core.interpreter.callbacks import equals
from kc_core.interpreter.library.expectations import (
    EQUALS,
    EXPECTATIONS,
    Expectation,
    Mismatch,
    argument_node,
    check_thrown,
    items_of,
    thrown_by,
)
from kc_core.interpreter.library.functions import function
from kc_core.interpreter.library.locales import Named
from kc_core.interpreter.library.numbers import box
from kc_core.interpreter.library.tables import alike
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.natives import Table
from kc_core.interpreter.stops import Abstained
from kc_core.interpreter.values import Array, Function, Lambda, Native, array_class
from kc_core.java.syntax import Node

EXPECTED_CLASS, EXPECTED_MESSAGE = "expected exception", "expected message"  # in the machine's state, by JUnit 4's rule

Assertion = Callable[..., Any]  # takes the machine, the node of the argument at each position, and the arguments
Nodes = Callable[[int], Node | None]


class Matcher(Native):
    __slots__ = ("arguments", "expectation")
    java_class = "org.hamcrest.Matcher"

    def __init__(self, expectation: Expectation, *arguments: Any) -> None:
        self.expectation, self.arguments = expectation, arguments

    def accepts(self, machine: Machine, actual: Any) -> bool:
        return self.expectation.is_met(machine, actual, *self.arguments)


def _expect(expectation: Expectation, machine: Machine, subject: Node | None, actual: Any, *arguments: Any) -> None:
    if not expectation.is_met(machine, actual, *arguments):
        raise Mismatch(subject, actual, expectation.wanted, *arguments)


def _of_one(name: str) -> Assertion:
    return lambda m, nodes, actual: _expect(EXPECTATIONS[name], m, nodes(0), actual)


def _of_two(expectation: Expectation, with_margin: Expectation = EXPECTATIONS["isCloseTo"]) -> Assertion:
    def assertion(machine: Machine, nodes: Nodes, wanted: Any, actual: Any, *margin: Any) -> None:
        _expect(with_margin if margin else expectation, machine, nodes(1), actual, wanted, *margin)

    return assertion


def _are_close(machine: Machine, actual: Array, wanted: Array, margin: float) -> bool:
    is_close = partial(EXPECTATIONS["isCloseTo"].is_met, machine)
    return len(actual) == len(wanted) and all(is_close(*pair, margin) for pair in zip(actual, wanted, strict=True))


def _iterate_alike(machine: Machine, actual: Any, wanted: Any) -> bool:
    if not all(side is not None and "Iterable" in machine.classes.of(side).supertypes for side in (actual, wanted)):
        return equals(machine, wanted, actual)
    left, right = items_of(machine, actual, True), items_of(machine, wanted, True)
    return len(left) == len(right) and all(_iterate_alike(machine, *pair) for pair in zip(left, right, strict=True))


def _throws(machine: Machine, nodes: Nodes, wanted: Any, code: Any, is_exact: bool = False) -> Any:
    thrown = thrown_by(machine, code)
    exception = check_thrown(machine, nodes(1), thrown, wanted)
    if is_exact and exception.cls is not wanted:
        raise Mismatch(nodes(1), thrown, "{}", wanted, aspect="thrown")
    return exception


def _run_all(machine: Machine, _: Nodes, codes: Array) -> None:
    for code in codes:
        function(machine, code)()


def _fail(*_: Any) -> None:
    raise Mismatch(None, None, "", aspect="fail")


def _assuming(wanted: bool) -> Assertion:
    def assume(_: Machine, __: Nodes, holds: bool) -> None:
        if holds != wanted:
            raise Abstained("the test's assumption does not hold")

    return assume


def _opposite(expectation: Expectation) -> Expectation:
    wanted = "something other than {}" if expectation.wanted == "{}" else f"the opposite of: {expectation.wanted}"
    return Expectation(lambda *arguments: not expectation.is_met(*arguments), wanted, True)


_ASSERTIONS: dict[str, Assertion] = {
    **{f"assert{name}": _of_one(f"is{name}") for name in ("True", "False", "Null", "NotNull")},
    "assertEquals": _of_two(EQUALS),
    "assertNotEquals": _of_two(_opposite(EQUALS), _opposite(EXPECTATIONS["isCloseTo"])),
    "assertSame": _of_two(EXPECTATIONS["isSameAs"]),
    "assertNotSame": _of_two(EXPECTATIONS["isNotSameAs"]),
    "assertArrayEquals": _of_two(EXPECTATIONS["isEqualTo"], Expectation(_are_close, "{}, give or take {}")),
    "assertIterableEquals": _of_two(Expectation(_iterate_alike, "{}", True)),
    "assertInstanceOf": lambda m, nodes, cls, actual: (
        _of_two(EXPECTATIONS["isInstanceOf"])(m, nodes, cls, actual) or actual
    ),
    "assertThat": lambda m, nodes, actual, test: _expect(test.expectation, m, nodes(0), actual, *test.arguments),
    "assertThrows": _throws,
    "assertThrowsExactly": partial(_throws, is_exact=True),
    **alike(
        ("assertDoesNotThrow", "assertTimeout", "assertTimeoutPreemptively"), lambda m, _, *a: function(m, a[-1])()
    ),
    "assertAll": _run_all,
    "fail": _fail,
    "assumeTrue": _assuming(True),
    "assumeFalse": _assuming(False),
}


class _Overloads(Mapping[str, Function]):
    """Makes the function for any overload from its signature, as each assertion has dozens.

    A parameter of type String or Supplier is always the test's message: first in JUnit 4, and mostly last in JUnit 5.
    """

    def __getitem__(self, signature: str) -> Function:
        name, is_exact, inside = signature[:-1].partition("(")
        if not is_exact:
            raise KeyError(signature)
        assertion, parameters = _ASSERTIONS[name], inside.split(",") if inside else []
        kept = [at for at, parameter in enumerate(parameters) if parameter not in ("String", "Supplier")]

        def method(machine: Machine, *arguments: Any) -> Any:
            node = machine.node

            def nodes(position: int) -> Node | None:
                machine.node = node
                return argument_node(machine, kept[position])

            try:
                return assertion(machine, nodes, *(box(parameters[at], arguments[at]) for at in kept))
            except Mismatch as mismatch:
                if "String" in parameters and mismatch.note is None:
                    mismatch.note = arguments[parameters.index("String")]
                mismatch.node = mismatch.node or node
                raise

        return method

    def __iter__(self) -> Iterator[str]:
        return iter(_ASSERTIONS)

    def __len__(self) -> int:
        return len(_ASSERTIONS)


def _matcher(value: Any) -> Matcher:
    return value if isinstance(value, Matcher) else Matcher(EXPECTATIONS["isEqualTo"], value)


def _matching(name: str, gathers: bool = False) -> Function:
    """`gathers` is for a matcher of one thing whose expectation takes several."""

    def make(_: Machine, *arguments: Any) -> Matcher:
        if any(
            isinstance(part, Matcher) for each in arguments for part in (each if isinstance(each, Array) else [each])
        ):
            raise Abstained("matchers within this matcher are not supported")
        return Matcher(EXPECTATIONS[name], *([array_class("Object")(arguments)] if gathers else arguments))

    return make


def _combining(combine: Callable[[Any], bool], word: str) -> Function:
    def make(machine: Machine, matchers: Array) -> Matcher:
        wanted = f" {word} ".join(matcher.expectation.wanted for matcher in matchers)
        both = Expectation(lambda m, actual, *_: combine(each.accepts(m, actual) for each in matchers), wanted, True)
        return Matcher(both, *(value for matcher in matchers for value in matcher.arguments))

    return make


def _remember(key: str) -> Function:
    return lambda m, _, value: m.state.update({key: value})


_MATCHERS = {
    "equalTo": "isEqualTo",
    "sameInstance": "isSameAs",
    "instanceOf": "isInstanceOf",
    "hasItems": "contains",
    "nullValue": "isNull",
    "notNullValue": "isNotNull",
    "closeTo": "isCloseTo",
    "hasSize": "hasSize",
    "empty": "isEmpty",
    "contains": "containsExactly",
    "containsInAnyOrder": "containsExactlyInAnyOrder",
    "greaterThan": "isGreaterThan",
    "greaterThanOrEqualTo": "isGreaterThanOrEqualTo",
    "lessThan": "isLessThan",
    "lessThanOrEqualTo": "isLessThanOrEqualTo",
    "equalToIgnoringCase": "isEqualToIgnoringCase",
}
_OF_ONE_PART = {"containsString": "contains", "hasItem": "contains", "startsWith": "startsWith", "endsWith": "endsWith"}
_HAMCREST: Table = {
    **{name: _matching(meaning) for name, meaning in _MATCHERS.items()},
    **{name: _matching(meaning, gathers=True) for name, meaning in _OF_ONE_PART.items()},
    "is": lambda _, value: _matcher(value),
    "not": lambda _, value: Matcher(_opposite(_matcher(value).expectation), *_matcher(value).arguments),
    "allOf": _combining(all, "and"),
    "anyOf": _combining(any, "or"),
}
_ARGUMENTS = "org.junit.jupiter.params.provider.Arguments"
_RULE = "org.junit.rules.ExpectedException"

CLASSES: dict[str, Table] = {
    "org.junit.Assert": _Overloads(),
    "org.junit.Assume": _Overloads(),
    "org.junit.jupiter.api.Assertions": _Overloads(),
    "org.junit.jupiter.api.Assumptions": _Overloads(),
    "org.hamcrest.MatcherAssert": _Overloads(),
    "org.hamcrest.CoreMatchers": _HAMCREST,
    "org.hamcrest.Matchers": _HAMCREST,
    _ARGUMENTS: alike(("of", "arguments"), lambda _, values: Lambda(_ARGUMENTS, lambda: values)),
    _RULE: {
        "none": lambda _: Named(_RULE, "none"),
        "expect": _remember(EXPECTED_CLASS),
        "expectMessage": _remember(EXPECTED_MESSAGE),
    },
    "org.junit.rules.Timeout": alike(("new", "seconds", "millis"), lambda *_: Named("org.junit.rules.Timeout", "")),
}
