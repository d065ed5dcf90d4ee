"""Compile a unit once, then run it, check it against examples, trace it or patch it, many times."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

from kc_core.behaviour import members, types
from kc_core.behaviour.boundary import export, importer, is_flat
from kc_core.behaviour.calls import without_value
from kc_core.behaviour.compilers import Checking, Compiled, Fragment, Patching, Site, Tracing
from kc_core.behaviour.machine import (
    DEFAULT_STEPS,
    UNWATCHED_STEPS,
    Code,
    Endless,
    Exhausted,
    Frame,
    Interrupted,
    StackFull,
    Thrown,
    room_for_recursion,
)
from kc_core.behaviour.values import Jump
from kc_core.interpreter.outcome import Outcome
from kc_core.interpreter.shapes import Value
from kc_core.java.literals import from_code_units
from kc_core.java.rejections import Rejected, Unsupported, WouldNotCompile
from kc_core.java.syntax import Node
from kc_core.java.units import Signature, Unit
from kc_core.problems.examples import Example, agrees

__all__ = [
    "DEFAULT_STEPS",
    "Case",
    "Code",
    "Frame",
    "Hole",
    "Interrupted",
    "Outcome",
    "Program",
    "Rejected",
    "Unsupported",
    "WouldNotCompile",
    "compile_unit",
]

_CHEAPER_THAN_WATCHING = 20_000  # steps; on a smaller budget an endless loop is best left to run out


def compile_unit(unit: Unit) -> Program:
    """Raises WouldNotCompile or Unsupported, both of which are Rejected."""
    try:
        first = Checking(members.declare(unit))
    except RecursionError:
        raise Unsupported("the code is nested too deeply to run") from None
    return Program(first, first.compiled, {})


class Case:
    """An example made ready for `Program.passes`, on any program of the same signature."""

    __slots__ = ("arguments", "copiers", "example", "expected", "is_simple")

    def __init__(self, signature: Signature, example: Example) -> None:
        self.example = example
        self.arguments: list[Any] = []
        self.copiers: list[tuple[int, Callable[[Any], Any], Any]] = []  # make what a call may modify anew
        for position, (value, java_type) in enumerate(zip(example.arguments, signature.parameters, strict=True)):
            running = importer(java_type)(value)
            self.arguments.append(running)
            if value is not None and not types.is_immutable(java_type):
                is_shallow = types.is_immutable(java_type.removesuffix("[]"))
                self.copiers.append(
                    (position, list.copy, running) if is_shallow else (position, importer(java_type), value)
                )
        only_result = example.after is None and example.printed is None and not example.any_order
        self.is_simple = only_result and example.result is not None and is_flat(signature.returns)
        self.expected = importer(signature.returns)(example.result) if self.is_simple else None


class Program:
    """A unit's method, ready to be called. A program and those opened from it belong to one thread at a time."""

    def __init__(self, first: Checking, compiled: Compiled, holes: Mapping[Node, Site]) -> None:
        self.unit = first.declared.unit
        self.signature = self.unit.signature
        self._first = first
        self._compiled = compiled
        self._holes = holes
        self._machine = first.machine
        self._bodies = compiled.bodies
        self._blanks = first.methods[0].blanks

    @property
    def steps_used(self) -> int:
        """By the latest run of this program or of one that shares its unit's compilation."""
        return self._machine.granted - self._machine.fuel

    def run(self, arguments: Sequence[Value], steps: int = DEFAULT_STEPS) -> Outcome:
        return self._outcome(self._compiled, arguments, steps, min(steps, UNWATCHED_STEPS))

    def case(self, example: Example) -> Case:
        return Case(self.signature, example)

    def passes(self, case: Case, steps: int = DEFAULT_STEPS) -> bool:
        """False also where nothing is known; `run` tells that from a wrong answer."""
        portion = steps if steps <= _CHEAPER_THAN_WATCHING else UNWATCHED_STEPS
        if case.is_simple:
            machine = self._machine  # Machine.start and `_call`, written out because this is the search's inner loop
            machine.bodies = bodies = self._bodies
            machine.limit = steps
            machine.fuel = machine.granted = portion
            machine.watched = 0
            machine.printed = ""
            frame = case.arguments + self._blanks
            for position, copy, source in case.copiers:
                frame[position] = copy(source)
            try:
                if self._compiled.set_up:
                    self._compiled.set_up(frame)
                return bodies[0](frame) == case.expected  # type: ignore[no-any-return]
            except (StackFull, RecursionError):
                pass
            except Interrupted:
                return False
        return agrees(
            self.signature, case.example, self._outcome(self._compiled, case.example.arguments, steps, portion)
        )

    def trace(
        self, arguments: Sequence[Value], steps: int = DEFAULT_STEPS
    ) -> tuple[Outcome, set[Node], set[tuple[Node, bool]]]:
        """The outcome without any patch, the nodes that ran, and the values taken by each boolean expression."""
        tracing = self._tracing
        tracing.reached.clear()
        tracing.branches.clear()
        outcome = self._outcome(tracing.compiled, arguments, steps, min(steps, UNWATCHED_STEPS))
        return outcome, tracing.reached.copy(), tracing.branches.copy()

    def traced(self) -> Traced:
        """The program without any patch, recording what each run covers."""
        return Traced(self._first, self._tracing)

    def type_of(self, node: Node) -> str | None:
        """The static type of an expression or of a variable's name."""
        found = self._first.expressions.get(node) or self._first.variables.get(node)
        return found.type if found else None

    def can_open(self, node: Node) -> bool:
        """Whether the node is a statement, or an expression that is run for its value or its effect."""
        return node in self._first.statements or node in self._first.expressions

    def open(self, node: Node) -> Hole:
        """The program keeps the holes that this one has. Raises Unsupported where Java needs a constant."""
        if not self.can_open(node) or node in self._holes:
            raise Unsupported("there can be no new hole here", node)
        hole = Hole(node)
        holes = {**self._holes, node: hole}
        try:
            hole.program = Program(self._first, Patching(self._first, holes).compiled, holes)
        except (WouldNotCompile, RecursionError):
            raise Unsupported("there can be no hole here", node) from None
        hole.fragments = Fragment(self._first, hole)
        return hole

    def refuel(self, steps: int = DEFAULT_STEPS) -> None:
        """Sets the budget for code that is called outside `run` and `passes`."""
        self._machine.start(self._bodies, steps, steps)

    @cached_property
    def _tracing(self) -> Tracing:
        with room_for_recursion():  # tracing needs more frames a node than the first compilation did
            return Tracing(self._first)

    def _outcome(self, compiled: Compiled, arguments: Sequence[Value], steps: int, portion: int) -> Outcome:
        try:
            try:
                return self._call(compiled, arguments, steps, portion)
            except (StackFull, RecursionError):
                with room_for_recursion():
                    return self._call(compiled, arguments, steps, portion)
        except Thrown as thrown:
            return Outcome(printed=self._printed(), exception=thrown.name, node=thrown.node, detail=thrown.detail)
        except Endless as endless:
            return Outcome(endless=True, node=endless.node)
        except Interrupted as stop:
            return Outcome(abstained=True, exhausted=isinstance(stop, Exhausted), node=stop.node, detail=stop.detail)

    def _call(self, compiled: Compiled, arguments: Sequence[Value], steps: int, portion: int) -> Outcome:
        parameters, returns = self.signature.parameters, self.signature.returns
        given = [importer(java_type)(value) for java_type, value in zip(parameters, arguments, strict=True)]
        self._machine.start(compiled.bodies, steps, portion)
        if compiled.set_up:
            compiled.set_up(given)
        result = compiled.bodies[0](given + self._blanks)
        if result is None or type(result) is Jump:
            without_value(result, returns == "void")
            result = None
        after = list(arguments)
        for position in self._mutable:
            after[position] = export(given[position], parameters[position])
        is_modified = any(after[position] != arguments[position] for position in self._mutable)
        return Outcome(export(result, returns), tuple(after) if is_modified else None, self._printed())

    @cached_property
    def _mutable(self) -> list[int]:
        return [at for at, java_type in enumerate(self.signature.parameters) if not types.is_immutable(java_type)]

    def _printed(self) -> str:
        return from_code_units(self._machine.printed)


class Traced(Program):
    """`reached` and `branches` hold the latest run's nodes, and the values of its conditions."""

    def __init__(self, first: Checking, tracing: Tracing) -> None:
        super().__init__(first, tracing.compiled, {})
        self.reached, self.branches = tracing.reached, tracing.branches

    def run(self, arguments: Sequence[Value], steps: int = DEFAULT_STEPS) -> Outcome:
        self.reached.clear()
        self.branches.clear()
        return super().run(arguments, steps)

    def passes(self, case: Case, steps: int = DEFAULT_STEPS) -> bool:
        self.reached.clear()
        self.branches.clear()
        return super().passes(case, steps)


class Hole(Site):
    """`program` runs `code` where `node` stood: assign any callable to `code`, and nothing is compiled again.

    An expression's code returns its value. A statement's returns None to go on, or a signal to hand up untouched.
    A hole is never a constant expression, so a string that is joined to one is not interned.
    """

    __slots__ = ("fragments", "program")
    program: Program
    fragments: Fragment

    @property
    def variables(self) -> dict[str, str]:
        """The type of each name that is in scope."""
        usable = {name: found for name, found in self.scope.items() if not found.unknown}
        is_static = self.method.is_static
        return {name: v.type for name, v in usable.items() if v.is_static or not (v.is_field and is_static)}

    def compile(self, fragment: Node, type: str | None = None) -> Code:
        """An expression as a `type` (by default the hole's), or a statement. Flow is not checked."""
        is_statement = fragment.parent is None or fragment.kind.endswith(("_statement", "_declaration", "block"))
        return self.fragments.compile(fragment, None if is_statement else type or self.type)
