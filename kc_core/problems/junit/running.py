"""Running one test as JUnit would, within a run of the interpreter."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from kc_core.interpreter.callbacks import call
from kc_core.interpreter.library.expectations import Mismatch, check_thrown
from kc_core.interpreter.library.junit import EXPECTED_CLASS, EXPECTED_MESSAGE
from kc_core.interpreter.library_classes import type_key
from kc_core.interpreter.program import Program
from kc_core.interpreter.stops import Abstained, Thrown
from kc_core.problems.junit.annotations import class_literal, elements_of
from kc_core.problems.junit.discovery import TestClass, TestMethod
from kc_core.problems.junit.parameters import converted, parameter_types, rows_of


class Runner:
    """Raises Unsupported for a test whose annotations cannot be followed."""

    def __init__(self, test: TestMethod) -> None:
        self.test = test
        self.rows = rows_of(test)
        self.parameter_types = parameter_types(test)
        expected = elements_of(test.marks["Test"]).get("expected") if "Test" in test.marks else None
        self.expected = class_literal(test.owner.typed, expected[0], test.body) if expected else None

    def arguments(self, program: Program, row: int) -> list[Any]:
        if not self.parameter_types:
            return []
        try:
            values = self.rows(program)[row]
            return [converted(program.machine, values[at], wanted) for at, wanted in enumerate(self.parameter_types)]
        except (IndexError, Thrown):
            raise Abstained("the test's arguments cannot be made") from None

    def run(self, program: Program, row: int, earlier: Sequence[tuple[Runner, int]] = ()) -> None:
        """Raises Thrown if the test fails. `earlier` are tests of the same class to run first, whatever they do."""
        owner, shared = self.test.owner, None
        if owner.has_one_instance:
            shared = _instances(program, owner, [])
        for level, each in enumerate(owner.nesting):
            for method in each.set_up_once:
                program.invoker(method)(*([shared[level]] if shared and not method.is_static else ()))
        for runner, its_row in earlier:
            with suppress(Thrown):
                runner._run_alone(program, its_row, shared)
        self._run_alone(program, row, shared)

    def _run_alone(self, program: Program, row: int, shared: list[Any] | None) -> None:
        owner, arguments = self.test.owner, self.arguments(program, row)
        for_constructor, for_method = (arguments, []) if owner.runner == "Parameterized" else ([], arguments)
        instances = shared or _instances(program, owner, for_constructor)
        levels = list(zip(owner.nesting, instances, strict=True))
        for each, instance in levels:
            for method in each.set_up:
                program.invoker(method)(instance)
        try:
            program.invoker(self.test.method)(instances[-1], *for_method)
        except Mismatch:
            raise
        except Thrown as thrown:
            self._judge(program, thrown)
        else:
            self._judge(program, None)
        for each, instance in reversed(levels):
            for method in each.tear_down:
                program.invoker(method)(instance)

    def _judge(self, program: Program, thrown: Thrown | None) -> None:
        """By JUnit 4's two ways of expecting an exception."""
        machine = program.machine
        wanted, text = machine.state.pop(EXPECTED_CLASS, None), machine.state.pop(EXPECTED_MESSAGE, None)
        if self.expected or (text and not wanted):
            wanted = machine.classes.named(type_key(self.expected) if self.expected else "Throwable")
        if wanted is None:
            if thrown:
                raise thrown
            return
        exception = check_thrown(machine, self.test.body, thrown, wanted)
        if text is not None and text not in ((message := call(machine, exception, "getMessage()")) or ""):
            raise Mismatch(self.test.body, message, "it to contain {}", text, aspect="message")


def _instances(program: Program, owner: TestClass, arguments: list[Any]) -> list[Any]:
    """One of each class in which the test is nested, outermost first."""
    instances: list[Any] = []
    for each in owner.nesting:
        instances.append(program.invoker(each.symbol.constructors[0])(*instances[-1:], *arguments))
    return instances
