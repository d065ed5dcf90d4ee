"""Code that runs in a frame of its own, and the one way in which it is entered."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from kc_core.interpreter.machine import Code, Frame, Machine
from kc_core.interpreter.signals import NOTHING, UNSET, Jump
from kc_core.interpreter.stack import is_stack_low, on_new_stack
from kc_core.interpreter.stops import Abstained, Interrupted, Thrown
from kc_core.java.declared import ClassSymbol, MethodSymbol
from kc_core.java.syntax import Node
from kc_core.java.typed import TypedTree
from kc_core.java.types import VOID

MAX_DEPTH = 25_000  # past where a JVM with its default stack overflows
_CALLS_PER_CHECK = 16
_FREE_STACKS = MAX_DEPTH // _CALLS_PER_CHECK  # more are needed only by code that keeps crossing from one to the next
_STEPS_PER_STACK = 100
_NODES_PER_STEP = 200

T = TypeVar("T")


def steps_for(node: Node | None) -> int:
    """What one pass through a loop or a method costs, so that long code cannot make a step slow."""
    if node is None or node.end - node.start < _NODES_PER_STEP:
        return 1
    return 1 + sum(1 for _ in node.walk()) // _NODES_PER_STEP


def without_value(signal: Jump | None, is_void: bool) -> None:
    """Checks a body that handed up no value; only patched code can end so in a method that must return one."""
    if signal is not NOTHING and not (signal is None and is_void):
        raise Abstained("the method ends without returning a value")


class Callee:
    """A lambda's body, or a Routine. A patched or traced program has other bodies for some, in `machine.bodies`."""

    __slots__ = ("blanks", "body", "cost", "is_void", "machine")

    def __init__(self, machine: Machine, body: Code, is_void: bool, cost: int) -> None:
        self.machine = machine
        self.body = body
        self.is_void = is_void
        self.cost = cost
        self.blanks: list[Any] = []  # the rest of a new frame, after the arguments

    def enter(self, frame: Frame, node: Node | None) -> Any:
        machine = self.machine
        machine.fuel -= self.cost
        if machine.fuel < 0:
            machine.overdue(node)
        body = machine.bodies.get(self, self.body)
        frame += self.blanks
        machine.depth = depth = machine.depth + 1
        try:
            result = body(frame) if depth % _CALLS_PER_CHECK else _run_deep(machine, body, frame, node)
        except Interrupted as stop:
            stop.call = node or stop.call
            raise
        finally:
            machine.depth = depth - 1
        return result if result is not None and type(result) is not Jump else without_value(result, self.is_void)


def _run_deep(machine: Machine, body: Code, frame: Frame, node: Node | None) -> Any:
    if machine.depth > MAX_DEPTH:
        raise Thrown("StackOverflowError", node=node)
    if not is_stack_low():
        return body(frame)
    stacks = machine.state["stacks"] = machine.state.get("stacks", 0) + 1
    if stacks > _FREE_STACKS:
        machine.spend(_STEPS_PER_STACK)
    return on_new_stack(body, frame)


class Routine(Callee):
    """A method, a constructor, or all of a class's static or instance initialisers. It is compiled when first run.

    Its frame holds `this`, unless it is static, then the arguments, then the other variables. Java lets no local
    variable hide another, so one slot for each name is enough, and a lambda works on a copy of the frame.
    """

    __slots__ = ("_compile", "_given", "_slots", "is_static", "method", "owner", "typed")

    def __init__(
        self,
        machine: Machine,
        typed: TypedTree,
        owner: ClassSymbol,
        method: MethodSymbol | None,
        is_static: bool,
        compile_body: Callable[[Routine], Code],
    ) -> None:
        is_void = method is None or method.returns is VOID
        super().__init__(machine, self._run_first, is_void, steps_for(method.node if method else None))
        self.typed = typed
        self.owner = owner
        self.method = method  # None for initialisers
        self.is_static = is_static
        self._compile = compile_body
        first = 0 if is_static else 1
        self._given = first + (len(method.parameter_types) if method else 0)
        self._slots = {variable.name: at for at, variable in enumerate(method.parameters if method else (), first)}

    def slot(self, name: str) -> int:
        slot = self._slots.get(name)
        if slot is None:
            slot = self._slots[name] = self.size
            self.blanks.append(UNSET)
        return slot

    @property
    def size(self) -> int:
        return self._given + len(self.blanks)

    def _run_first(self, frame: Frame) -> Any:
        self.body = _with_room_to_compile(self._compile, self)
        frame += [UNSET] * (self.size - len(frame))
        return self.body(frame)


class LazyBodies:
    """Bodies that are compiled when they are first entered. `compile_body` gives None to keep the usual one."""

    def __init__(self, compile_body: Callable[[Routine], Code | None]) -> None:
        self._compile = compile_body
        self._bodies: dict[Callee, Code | None] = {}

    def get(self, callee: Callee, usual: Code, /) -> Code:
        if callee not in self._bodies and isinstance(callee, Routine):
            self._bodies[callee] = _with_room_to_compile(self._compile, callee)
        return self._bodies.get(callee) or usual


def _with_room_to_compile(compile_body: Callable[[Routine], T], routine: Routine) -> T:
    """A routine may be compiled in the middle of a deep run, and be nested as deeply as the parser allows."""
    try:
        return compile_body(routine)
    except RecursionError:
        return on_new_stack(compile_body, routine)
