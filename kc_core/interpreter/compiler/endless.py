"""Showing that a loop never ends: everything that could make it end is again as it was on an earlier pass.

A total or a string that only grows cannot end a loop, so such variables are left out of the comparison.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from kc_core.interpreter.compiler.context import Context
from kc_core.interpreter.machine import Frame
from kc_core.interpreter.shapes import is_plain_data
from kc_core.interpreter.signals import UNSET
from kc_core.interpreter.stops import Endless
from kc_core.interpreter.values import Class, Instance, Native
from kc_core.java.declared import VariableSymbol
from kc_core.java.syntax import Node, unwrap
from kc_core.java.types import STRING

_REPEATS = 3  # more than one, because strings are compared by value and `==` can tell equal ones apart
_LARGEST_STATE = 300  # values; comparing more on every pass would cost more than running
_PLAIN = (int, str)
_JUMPS = frozenset({"break_statement", "continue_statement", "return_statement", "throw_statement", "yield_statement"})
_MAY_STOP = frozenset(
    {"array_access", "array_creation_expression", "object_creation_expression", "enhanced_for_statement"}
    | {"try_statement", "try_with_resources_statement", "switch_expression", "assert_statement"}
    | {"instanceof_expression", "while_statement", "do_statement", "for_statement"}
)
_CHANGES = frozenset({"assignment_expression", "update_expression", "variable_declarator"})
_DIVISIONS = frozenset({"/", "%", "/=", "%="})
_PRINTS = frozenset({"PrintStream.print", "PrintStream.println", "IO.print", "IO.println"})
_GROWS = frozenset({"StringBuilder.append", "List.add", "ArrayList.add"})
_PURE_CLASSES = frozenset({"String", "Math", "Character", "Integer", "Long", "Double", "Boolean"})


class _Cycle:
    """Brent's cycle detection."""

    def __init__(self) -> None:
        self.repeats = 0
        self._kept: list[object] | None = None
        self._looks = 0

    def see(self, state: list[object] | None) -> None:
        self._looks += 1
        if state is not None and state == self._kept:
            self.repeats += 1
        elif not self.repeats and self._looks.bit_count() == 1:
            self._kept = state


class CycleSearch:
    """For one run of one loop. Objects are dear to compare, so that waits until the numbers and strings repeat."""

    def __init__(self) -> None:
        self.plain = _Cycle()
        self.whole = _Cycle()
        self.is_hopeless = False


class _Deciding(NamedTuple):
    """What can bear on whether the loop ends or throws."""

    slots: list[int]
    fields: bool  # `this` and the static fields
    world: bool  # the library's state, such as the place in the input


class Watch:
    def __init__(self, loop: Node, context: Context) -> None:
        self._loop = loop
        self._typed = context.typed
        self._routine = context.routine
        self._machine = context.machine

    def look(self, frame: Frame, seen: CycleSearch | None) -> CycleSearch:
        seen, machine, deciding = seen or CycleSearch(), self._machine, self._deciding
        roots = [frame[slot] for slot in deciding.slots]
        if not seen.plain.repeats:
            seen.plain.see([machine.lines_read, *[root for root in roots if isinstance(root, _PLAIN)]])
            if not seen.plain.repeats:
                return seen
        if deciding.fields:
            roots += [*machine.statics.values(), None if self._routine.is_static else frame[0]]
        if deciding.world:
            roots += [machine.lines_read, *machine.state.values()]
        state = None if seen.is_hopeless else _flatten(roots)
        seen.is_hopeless = state is None
        seen.whole.see(state)
        if seen.whole.repeats == _REPEATS:
            raise Endless(node=self._loop)
        return seen

    @cached_property
    def _deciding(self) -> _Deciding:
        starts = self._loop.all("init")
        nodes = [node for part in self._loop.children if part not in starts for node in part.walk()]
        runs_code = any(self._may_do_anything(node) for node in nodes)
        deciding = set(self._read(self._loop.get("condition")))
        while found := {node for node in nodes if self._matters(node, deciding, runs_code)}:
            deciding.update(variable for node in found for part in self._guards(node) for variable in self._read(part))
            nodes = [node for node in nodes if node not in found]
        slots = sorted({self._routine.slot(variable.name) for variable in deciding if variable.kind != "field"})
        is_inner = self._routine.owner.outer is not None  # captured variables are reached through `this`
        uses_this = any(node.kind in ("this", "super") for node in self._loop.walk())
        with_fields = runs_code or is_inner or uses_this or any(variable.kind == "field" for variable in deciding)
        return _Deciding(slots, with_fields, runs_code)

    def _may_do_anything(self, node: Node) -> bool:
        """Whether the node may run other code of the program, or use the library's state."""
        if node.kind in ("binary_expression", "assignment_expression") and self._typed.type_of(node) is STRING:
            return not all(is_plain_data(self._typed.type_of(part)) for part in node.named)
        if node.kind == "enhanced_for_statement":
            return not self._typed.type_of(node["value"]).is_array
        if node.kind not in ("method_invocation", "object_creation_expression"):
            return node.kind in ("try_with_resources_statement", "record_pattern")
        method, name = self._typed.method(node), self._library_name(node)
        is_pure = bool(name and method and method.owner.simple_name in _PURE_CLASSES and method.name != "random")
        takes_data = all(is_plain_data(self._typed.type_of(part)) for part in node["arguments"].named)
        return not (takes_data and (is_pure or name in _PRINTS or name in _GROWS))

    def _library_name(self, call: Node) -> str:
        method = self._typed.method(call)
        return f"{method.owner.simple_name}.{method.name}" if method and method.owner.is_library else ""

    def _matters(self, node: Node, deciding: set[VariableSymbol], runs_code: bool) -> bool:
        kind = node.kind
        if kind in _JUMPS or kind in _MAY_STOP or self._may_do_anything(node):
            return True
        if kind in ("binary_expression", "assignment_expression") and node.children[1].kind in _DIVISIONS:
            return True
        if kind == "cast_expression" or (kind == "field_access" and node["object"].kind != "this"):
            operand = node.children[-1 if kind == "cast_expression" else 0]
            return self._typed.type_of(operand).is_reference and not self._typed.named_class(operand)
        may_be_reached = runs_code or not all(is_plain_data(variable.type) for variable in deciding)
        if kind in _CHANGES:
            target = unwrap(node.named[0])
            variable = self._typed.variable(target)
            if variable is None or variable in deciding:
                return True
            return variable.kind == "field" and (may_be_reached or any(v.kind == "field" for v in deciding))
        if kind == "method_invocation":
            name = self._library_name(node)
            only_grows = name in _GROWS and len(node["arguments"].named) == 1 and not may_be_reached
            return not (name in _PRINTS or only_grows)
        typed = self._typed
        return kind == "identifier" and typed.converted(node).is_primitive and typed.type_of(node).is_reference

    def _guards(self, node: Node) -> Iterator[Node | None]:
        """The node, and whatever decides within the loop whether it runs."""
        if node.kind in ("while_statement", "do_statement", "for_statement"):
            yield node.get("condition")
        elif node.kind not in _JUMPS:  # what is returned does not bear on whether it is
            yield node
        for outer in node.ancestors():
            yield outer.get("condition")
            if outer is self._loop:
                return
            if outer.kind == "binary_expression" and outer.children[1].kind in ("&&", "||"):
                yield outer.children[0]

    def _read(self, node: Node | None) -> list[VariableSymbol]:
        found = [self._typed.variable(part) for part in node.walk()] if node else []
        return [variable for variable in found if variable and not (variable.owner and variable.owner.is_library)]


def _flatten(pending: list[Any]) -> list[object] | None:
    """Everything that these values hold, or None where that is too much or of a kind that is not compared."""
    state: list[object] = []
    numbers: dict[int, int] = {}  # of the objects met so far, which shows the ones that are shared
    for value in pending:
        if value is UNSET:
            state.append(...)
        elif value is None or isinstance(value, int | str | Class):
            state.append(value)
        elif isinstance(value, float):
            state.append(value.hex())
        elif id(value) in numbers:
            state.append((numbers[id(value)],))
        else:
            held = _contents(value)
            if held is None or len(pending) + len(held) > _LARGEST_STATE:
                return None
            numbers[id(value)] = len(numbers)
            state.append((value.cls if isinstance(value, Instance) else type(value), len(held)))
            pending += held
    return state


def _contents(value: Any) -> list[Any] | None:
    if isinstance(value, Instance):
        return [*value.fields, getattr(value, "ordinal", None), getattr(value, "message", None)]
    if isinstance(value, Native):
        return value.state()
    return value if isinstance(value, list) else None
