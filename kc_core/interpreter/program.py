"""Compile a unit once, then run it, trace it or patch it, many times."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from kc_core.interpreter.compilation import Compilation
from kc_core.interpreter.display import shown
from kc_core.interpreter.machine import DEFAULT_STEPS, Bodies, Code, Frame, Machine
from kc_core.interpreter.marshalling import SAME_INSIDE, export, importer
from kc_core.interpreter.outcome import Outcome
from kc_core.interpreter.patching import Site, is_expression, is_statement, patched_bodies
from kc_core.interpreter.recording import MOST_STEPS, RecordedStep, Recorder
from kc_core.interpreter.routines import Routine, without_value
from kc_core.interpreter.shapes import Value
from kc_core.interpreter.signals import Jump
from kc_core.interpreter.stops import Abstained, Endless, Exited, Interrupted, NeedsSeed, OutOfBudget, Thrown
from kc_core.interpreter.tracing import Coverage
from kc_core.interpreter.values import array_class
from kc_core.interpreter.world import NO_WORLD, World
from kc_core.java.declared import MethodSymbol
from kc_core.java.literals import from_code_units
from kc_core.java.project import Project
from kc_core.java.rejections import Rejected, Unsupported, WouldNotCompile
from kc_core.java.syntax import Node
from kc_core.java.types import VOID, Type, is_immutable
from kc_core.java.units import Unit

__all__ = [
    "DEFAULT_STEPS",
    "Code",
    "Frame",
    "Hole",
    "Interrupted",
    "Outcome",
    "Program",
    "Recorded",
    "Rejected",
    "Traced",
    "Unsupported",
    "World",
    "WouldNotCompile",
    "compile_unit",
]

_UNWATCHED_STEPS = 512  # most runs end sooner, and so never pay for the search for an endless loop
_CHEAPER_THAN_WATCHING = 20_000  # steps; where only a right answer counts, a smaller budget is best left to run out
_MARSHALLING_STEPS = 200_000
# Python's own errors come from patched code that uses a variable without a value, or from a very deep expression.
_STOPS = (Interrupted, TypeError, AttributeError, RecursionError)


def compile_unit(unit: Unit) -> Program:
    """Raises WouldNotCompile or Unsupported, both of which are Rejected.

    Methods are compiled when they are first run, and what is not supported abstains only when it is reached.
    """
    if errors := unit.typed.errors:
        span = errors[0].span
        around = [node for node in unit.root.walk() if node.span.contains(span)]
        raise WouldNotCompile(errors[0].sentence, around[-1] if around else None)
    return Program(Compilation(unit), {}, {})


class Program:
    """Every run starts from fresh static fields. A program and those made from it belong to one thread at a time."""

    def __init__(self, compilation: Compilation, bodies: Bodies, holes: Mapping[Node, Site]) -> None:
        self.unit = compilation.unit
        self.signature = compilation.signature
        self.machine = compilation.machine
        self._compilation = compilation
        self._bodies = bodies
        self._holes = holes
        self._traced: Traced | None = None
        self._records = type(self) is not Program  # so that each run must begin with `_start`
        self._entrance: tuple[Routine, Code] | None = None

    @property
    def method(self) -> MethodSymbol:
        """The entry."""
        return self._compilation.method

    @property
    def steps_used(self) -> int:
        """By the latest run of this program or of one that shares its unit's compilation."""
        return self.machine.granted - self.machine.fuel

    def refuel(self, steps: int = DEFAULT_STEPS) -> None:
        """Sets the budget for code that is called outside a run. Static fields stay as the last run left them."""
        self.machine.bodies = self._bodies
        self.machine.set_budget(steps, steps)

    def run(self, arguments: Sequence[Value], steps: int = DEFAULT_STEPS, world: World = NO_WORLD) -> Outcome:
        """Calls the entry method, on a new object unless it is static."""
        parameters, returns = self.method.parameter_types, self.method.returns
        after = list(arguments)

        def action(machine: Machine) -> Value:
            machine.set_budget(_MARSHALLING_STEPS, _MARSHALLING_STEPS)
            given = [importer(wanted)(machine, value) for wanted, value in zip(parameters, arguments, strict=True)]
            machine.set_budget(steps, min(steps, _UNWATCHED_STEPS))
            result = self._enter(given)
            used = self.steps_used
            machine.set_budget(_MARSHALLING_STEPS, _MARSHALLING_STEPS)
            try:
                for position, java_type in enumerate(parameters):
                    if not is_immutable(java_type):
                        after[position] = export(machine, given[position], java_type)
                return result if returns in SAME_INSIDE and type(result) is int else export(machine, result, returns)
            finally:
                machine.granted, machine.fuel = used, 0

        outcome = self.drive(action, world, steps)
        if outcome.exit_status is not None:
            return Outcome(abstained=True, node=outcome.node, detail="the method ends the whole program")
        if outcome.returned and after != list(arguments):
            outcome.after = tuple(after)
        return outcome

    def returns(self, arguments: list[Any], expected: Any, steps: int) -> bool:
        """Whether the entry method gives a result that is `==` to `expected`, all as running values.

        This is the repair search's inner loop, so it makes no Outcome, and resets only what the last run touched.
        """
        machine, bodies = self.machine, self._bodies
        if machine.statics or machine.state or machine.output or self._records:
            self._start(steps, steps, NO_WORLD)
        machine.bodies, machine.limit, machine.watched = bodies, steps, 0
        machine.fuel = machine.granted = steps if steps <= _CHEAPER_THAN_WATCHING else _UNWATCHED_STEPS
        entry, first_frame = self._entrance or self._find_entrance()
        try:
            return bodies.get(entry, entry.body)(first_frame(arguments) + entry.blanks) == expected  # type: ignore[no-any-return]
        except _STOPS:
            return False

    def run_main(self, world: World = NO_WORLD, steps: int = DEFAULT_STEPS, transcript: bool = False) -> Outcome:
        outcome = self.drive(self._main, world, steps, transcript)
        if outcome.printed_unknown and outcome.returned:
            outcome.abstained, outcome.detail = True, "how a number is written depends on the JDK"
        return outcome

    def drive(
        self,
        action: Callable[[Machine], Any],
        world: World = NO_WORLD,
        steps: int = DEFAULT_STEPS,
        transcript: bool = False,
    ) -> Outcome:
        """Runs Python that uses the program through `invoker`. What it returns is the Outcome's `result`."""
        machine = self.machine
        self._start(steps, min(steps, _UNWATCHED_STEPS), world)
        if transcript:
            machine.transcript = []
        try:
            outcome = Outcome(action(machine))
        except _STOPS as stop:
            outcome = _stopped(stop)
        if machine.output:
            printed = "".join(machine.output)
            outcome.printed_unknown = machine.printed_unknown
            outcome.printed = printed if printed.isascii() else from_code_units(printed)
        outcome.read_past_input, outcome.overflowed = machine.read_past_input, machine.overflowed
        outcome.transcript = machine.transcript or ()
        machine.transcript, machine.world = None, NO_WORLD
        return outcome

    def invoker(self, method: MethodSymbol) -> Callable[..., Any]:
        """Takes any receiver and the arguments, as running values. A constructor's gives the new object, and
        takes any outer object first.

        It serves every form of this program, and runs the one that is being driven.
        """
        return self._compilation.invoker(method)

    def linked(self, tests: Project) -> Program:
        """Lets `invoker` take the methods of a project that uses this one, in every form of this program."""
        self._compilation.classes.add(tests.typed)
        return self

    def traced(self) -> Traced:
        """The program without any patch, recording what each run covers."""
        if self._traced is None:
            self._traced = Traced(self._compilation, Coverage(self._compilation))
        return self._traced

    def recorded(self, most: int = MOST_STEPS) -> Recorded:
        """The program without any patch, recording what each statement of a run does."""
        return Recorded(self._compilation, Recorder(self._compilation, most))

    def show(self, value: Any, java_type: Type) -> str:
        """A running value, such as one from a frame, in a few words of Java. None of the program's code runs."""
        return shown(self.machine, value, java_type)

    def type_of(self, node: Node) -> Type | None:
        """The static type of an expression or of a variable's name."""
        typed = self._compilation.typed
        if variable := typed.variable(node):
            return typed.types.get(node, variable.type)
        return typed.types.get(node) if is_expression(typed, node) else None

    def can_open(self, node: Node) -> bool:
        """Whether the node is a statement, or an expression that is run for its value or its effect."""
        is_code = is_statement(node) or is_expression(self._compilation.typed, node)
        return is_code and self._compilation.classes.routine_at(node) is not None

    def open(self, node: Node) -> Hole:
        """The program keeps the holes that this one has. Raises Unsupported where Java needs a constant."""
        compilation = self._compilation
        routine = compilation.classes.routine_at(node)
        if routine is None or node in self._holes or not self.can_open(node):
            raise Unsupported("there can be no new hole here", node)
        hole = Hole(compilation, node, routine)
        holes = {**self._holes, node: hole}
        hole.program = Program(compilation, patched_bodies(compilation, holes), holes)
        hole.program._traced = self._traced
        return hole

    def _start(self, steps: int, first_portion: int, world: World) -> None:
        self.machine.bodies = self._bodies
        self.machine.start(steps, first_portion, world)

    def _find_entrance(self) -> tuple[Routine, Code]:
        self._entrance = self._compilation.classes.routine(self.method), self._compilation.first_frame
        return self._entrance

    def _enter(self, arguments: list[Any]) -> Any:
        """The entry's own call costs no step."""
        if self.method.is_constructor:
            raise Abstained("there is no method to run")
        entry, first_frame = self._entrance or self._find_entrance()
        result = self._bodies.get(entry, entry.body)(first_frame(arguments) + entry.blanks)
        if result is None or type(result) is Jump:
            return without_value(result, self.method.returns is VOID)
        return result

    def _main(self, machine: Machine) -> None:
        if not self._compilation.has_main:
            raise Abstained("the program has no main method")
        self._enter([array_class("String")() for _ in self.method.parameter_types])


class Traced(Program):
    """`reached` and `branches` hold the latest run's nodes, and the values of its conditions."""

    def __init__(self, compilation: Compilation, coverage: Coverage) -> None:
        super().__init__(compilation, coverage.bodies, {})
        self.reached, self.branches = coverage.reached, coverage.branches
        self._traced = self

    def _start(self, steps: int, first_portion: int, world: World) -> None:
        self.reached.clear()
        self.branches.clear()
        super()._start(steps, first_portion, world)


class Recorded(Program):
    def __init__(self, compilation: Compilation, recorder: Recorder) -> None:
        super().__init__(compilation, recorder.bodies, {})
        self._recorder = recorder

    @property
    def steps(self) -> list[RecordedStep]:
        """Of the latest run. A long one keeps its first and last steps, so their numbers have a gap."""
        return [*self._recorder.first, *self._recorder.last]

    def _start(self, steps: int, first_portion: int, world: World) -> None:
        self._recorder.clear()
        super()._start(steps, first_portion, world)


class Hole(Site):
    """`program` runs `code` where `node` stood: assign any callable to `code`, and nothing is compiled again.

    An expression's code returns its value. A statement's returns None to go on, or a signal to hand up untouched.
    A hole is never a constant expression, so a string that is joined to one is not interned.
    """

    program: Program


def _stopped(stop: Exception) -> Outcome:
    if isinstance(stop, Thrown):
        return Outcome(exception=stop.name, node=stop.node, detail=stop.detail)
    if isinstance(stop, Exited):
        return Outcome(exit_status=stop.status, node=stop.node)
    if isinstance(stop, Endless):
        return Outcome(endless=True, node=stop.node)
    if isinstance(stop, OutOfBudget):
        return Outcome(abstained=True, exhausted=True, node=stop.loop or stop.node, detail=stop.detail)
    if isinstance(stop, Interrupted):
        return Outcome(abstained=True, needs_seed=isinstance(stop, NeedsSeed), node=stop.node, detail=stop.detail)
    return Outcome(abstained=True, detail=f"the interpreter cannot go on ({stop})")
