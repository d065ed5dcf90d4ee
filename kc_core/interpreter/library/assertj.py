"""AssertJ's common forms. One class stands for all of its many kinds of assertion."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from kc_core.interpreter.callbacks import call
from kc_core.interpreter.library.expectations import (
    ALIKE_THROUGHOUT,
    EXPECTATIONS,
    Expectation,
    Mismatch,
    argument_node,
    check_thrown,
    is_number,
    items_of,
    thrown_by,
)
from kc_core.interpreter.library.formatting import formatted
from kc_core.interpreter.library.functions import function
from kc_core.interpreter.library.mappings import Entry
from kc_core.interpreter.library.numbers import box
from kc_core.interpreter.library.pipelines import Stream
from kc_core.interpreter.library.sequences import JavaList
from kc_core.interpreter.library.tables import alike
from kc_core.interpreter.library.texts import PRIMITIVE_TEXTS
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.natives import Table
from kc_core.interpreter.stops import Abstained, Thrown
from kc_core.interpreter.values import Array, Function, Native, array_class
from kc_core.java.syntax import Node

_PACKAGE = "org.assertj.core.api"


@dataclass(slots=True, eq=False)
class Subject(Native):
    """What `assertThat` returns."""

    java_class = f"{_PACKAGE}.AbstractAssert"
    node: Node | None
    actual: Any
    thrown: Thrown | None = None  # where `actual` is an exception that some code threw
    note: str | None = None
    compares_fields: bool = False

    def check(self, machine: Machine, expectation: Expectation, *arguments: Any, aspect: str = "value") -> Subject:
        if not expectation.is_met(machine, self.actual, *arguments):
            mismatch = Mismatch(self.node, self.actual, expectation.wanted, *arguments, aspect=aspect)
            mismatch.note = self.note
            raise mismatch
        return self


@dataclass(slots=True, eq=False)
class Margin(Native):
    java_class = "org.assertj.core.data.Offset"
    amount: float
    is_percentage: bool = False


def _assert_that(machine: Machine, actual: Any) -> Subject:
    node = argument_node(machine, 0)
    if isinstance(actual, Stream):
        primitive = actual.java_class.removesuffix("Stream").lower()
        actual = JavaList([box(primitive, element) for element in actual.take()])
    return Subject(node, actual)


def _as_elements(actual: Any, argument: Any) -> Any:
    """A primitive array's assertions take primitives, which the one declaration here has boxed or wrapped."""
    if not (isinstance(actual, Array) and isinstance(argument, Array)):
        return argument
    if len(argument) == 1 and isinstance(argument[0], Array) and argument[0].element == actual.element:
        return argument[0]
    if actual.element in PRIMITIVE_TEXTS and all(map(is_number, argument)):
        return type(actual)(map(float if actual.element in ("float", "double") else int, argument))
    return argument


def _asserting(name: str, is_variadic: bool = False) -> Function:
    def method(machine: Machine, subject: Subject, *arguments: Any) -> Subject:
        if is_variadic:
            arguments = (_as_elements(subject.actual, *arguments),)
        return subject.check(machine, EXPECTATIONS[name], *arguments)

    return method


def _is_equal_to(machine: Machine, subject: Subject, wanted: Any) -> Subject:
    if isinstance(wanted, str) and not isinstance(subject.actual, str):
        kind = getattr(subject.actual, "java_class", "")
        if kind.startswith(("Big", "Local")):
            raise Abstained("comparing this with the text that spells it is not supported")
    return subject.check(machine, ALIKE_THROUGHOUT if subject.compares_fields else EXPECTATIONS["isEqualTo"], wanted)


def _is_close_to(machine: Machine, subject: Subject, wanted: float, margin: Margin) -> Subject:
    amount = margin.amount * abs(wanted) / 100 if margin.is_percentage else margin.amount
    return subject.check(machine, EXPECTATIONS["isCloseTo"], wanted, amount)


def _is_instance_of(machine: Machine, subject: Subject, cls: Any) -> Subject:
    if subject.thrown:
        check_thrown(machine, subject.node, subject.thrown, cls)
    return subject.check(machine, EXPECTATIONS["isInstanceOf"], cls)


def _thrown_by(machine: Machine, code: Any, class_key: str | None = None) -> Subject:
    """Without a class, the code need not throw."""
    node = argument_node(machine, 0)
    thrown = thrown_by(machine, code)
    if class_key:
        check_thrown(machine, node, thrown, machine.classes.named(class_key))
    return Subject(node, thrown and machine.classes.exception(thrown), thrown)


def _is_thrown_by(machine: Machine, kind: Subject, code: Any) -> Subject:
    subject = _thrown_by(machine, code, kind.actual)
    return subject if kind.actual else _throws_nothing(machine, subject)


def _throws_nothing(_: Machine, subject: Subject) -> Subject:
    if subject.thrown:
        raise subject.thrown
    return subject


def _on_message(name: str, gathers: bool = False) -> Function:
    def method(machine: Machine, subject: Subject, *text: Any) -> Subject:
        subject.check(machine, EXPECTATIONS["isNotNull"])
        wanted = [formatted(machine, *text)] if len(text) == 2 else list(text)
        message = replace(subject, actual=call(machine, subject.actual, "getMessage()"))
        message.check(
            machine, EXPECTATIONS[name], *([array_class("Object")(wanted)] if gathers else wanted), aspect="message"
        )
        return subject

    return method


def _extracting(machine: Machine, subject: Subject, extractor: Any) -> Subject:
    extract, actual = function(machine, extractor), subject.check(machine, EXPECTATIONS["isNotNull"]).actual
    if isinstance(actual, Array) or "Iterable" in machine.classes.of(actual).supertypes:
        return Subject(None, JavaList([extract(item) for item in items_of(machine, actual, True)]))
    return Subject(None, extract(actual))


def _satisfying(parts: Callable[[Machine, Any], list[Any]]) -> Function:
    def method(machine: Machine, subject: Subject, requirement: Any) -> Subject:
        for part in parts(machine, subject.check(machine, EXPECTATIONS["isNotNull"]).actual):
            function(machine, requirement)(part)
        return subject

    return method


def _fail(_: Machine, note: str, *__: Any) -> None:
    mismatch = Mismatch(None, None, "", aspect="fail")
    mismatch.note = note
    raise mismatch


def _of_class(key: str | None) -> Function:
    return lambda _: Subject(None, key)


_VARIADIC = ("contains", "containsAnyOf", "doesNotContain", "containsOnly", "containsExactly", "startsWith", "endsWith")
_OTHER_NAMES = {
    "isPresent": "isNotEmpty",
    "isNotPresent": "isEmpty",
    "isSortedAccordingTo": "isSorted",
    "containsAll": "contains",
    "containsExactlyElementsOf": "containsExactly",
    "hasSameElementsAs": "containsOnly",
    "containsAllEntriesOf": "contains",
    "doesNotContainAnyElementsOf": "doesNotContain",
    "containsExactlyEntriesOf": "containsExactly",
    "isDeepEqualTo": "isEqualTo",
    "withCauseInstanceOf": "hasCauseInstanceOf",
    "containsExactlyInAnyOrderElementsOf": "containsExactlyInAnyOrder",
    "containsExactlyInAnyOrderEntriesOf": "containsExactlyInAnyOrder",
}
_EXCEPTIONS = ("IllegalArgumentException", "IllegalStateException", "NullPointerException", "IOException", "Exception")

CLASSES: dict[str, Table] = {
    f"{_PACKAGE}.Assertions": {
        "assertThat": _assert_that,
        "assertThatThrownBy": lambda m, code: _thrown_by(m, code, "Throwable"),
        "assertThatCode": _thrown_by,
        "catchThrowable": lambda m, code: _thrown_by(m, code).actual,
        "assertThatExceptionOfType": lambda _, cls: Subject(None, cls.key),
        **{f"assertThat{name}": _of_class(name) for name in (*_EXCEPTIONS, "RuntimeException")},
        "assertThatNoException": _of_class(None),
        **alike(("within", "offset"), lambda _, amount: Margin(amount)),
        "withinPercentage": lambda _, amount: Margin(amount, True),
        "entry": lambda _, key, value: Entry(key, value, is_frozen=True),
        "fail": _fail,
    },
    Margin.java_class: {"offset": lambda _, amount: Margin(amount)},
    Subject.java_class: {
        **{name: _asserting(name) for name in EXPECTATIONS},
        **{name: _asserting(name, is_variadic=True) for name in (*_VARIADIC, "containsExactlyInAnyOrder")},
        **{name: _asserting(meaning) for name, meaning in _OTHER_NAMES.items()},
        "isEqualTo/1": _is_equal_to,
        **alike(("isEqualTo/2", "isCloseTo"), _is_close_to),
        "isInstanceOf": _is_instance_of,
        **alike(
            ("as", "describedAs", "withFailMessage"),
            lambda m, s, *text: replace(s, note=formatted(m, *text) if text[1] else text[0]),
        ),
        "usingRecursiveComparison": lambda _, subject: replace(subject, compares_fields=True),
        "isThrownBy": _is_thrown_by,
        "doesNotThrowAnyException": _throws_nothing,
        **alike(("hasMessage", "withMessage"), _on_message("isEqualTo")),
        **alike(("hasMessageContaining", "withMessageContaining"), _on_message("contains", gathers=True)),
        **alike(("hasMessageStartingWith", "withMessageStartingWith"), _on_message("startsWith", gathers=True)),
        **alike(("hasMessageEndingWith", "withMessageEndingWith"), _on_message("endsWith", gathers=True)),
        **alike(("hasMessageMatching", "withMessageMatching"), _on_message("matches")),
        **alike(
            ("hasNoCause", "withNoCause"),
            lambda m, s: Subject(None, s.actual.cause).check(m, EXPECTATIONS["isNull"]) and s,
        ),
        "extracting": _extracting,
        "satisfies": _satisfying(lambda _, actual: [actual]),
        "allSatisfy": _satisfying(items_of),
    },
}
