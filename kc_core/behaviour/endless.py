"""Showing that a loop never ends: everything that could make it end is again as it was on an earlier pass.

A total or a string that only grows cannot end a loop, so such variables are left out of the comparison.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from kc_core.behaviour.context import Context, Variable
from kc_core.behaviour.hashing import Table
from kc_core.behaviour.machine import Endless, Frame
from kc_core.behaviour.values import UNSET, Builder, JavaList
from kc_core.java.syntax import Node, unwrap

_REPEATS = 3  # more than one, because states are compared by value and `==` can tell equal objects apart
_LARGEST_STATE = 300  # values; comparing more on every pass would cost more than running
_JUMPS = frozenset({"break_statement", "continue_statement", "return_statement", "throw_statement", "yield_statement"})
_MAY_THROW = frozenset({"array_access", "array_creation_expression", "object_creation_expression"})
_DIVISIONS = frozenset({"/", "%", "/=", "%="})
_PRINTS = frozenset({"System.out.print", "System.out.println"})


@dataclass(slots=True)
class Sightings:
    """Brent's cycle detection, for one run of one loop."""

    kept: list[object] | None = None
    looks: int = 0
    repeats: int = 0


class Watch:
    def __init__(self, loop: Node, context: Context) -> None:
        self._loop = loop
        self._variables = context.variables
        self._expressions = context.expressions
        self._fields = context.machine.fields

    def look(self, frame: Frame, seen: Sightings | None) -> Sightings:
        seen = seen or Sightings()
        slots, with_fields = self._deciding
        state = _flatten([frame[slot] for slot in slots] + (self._fields if with_fields else []))
        seen.looks += 1
        if state is not None and state == seen.kept:
            seen.repeats += 1
            if seen.repeats == _REPEATS:
                raise Endless(node=self._loop)
        elif not seen.repeats and seen.looks.bit_count() == 1:
            seen.kept = state
        return seen

    @cached_property
    def _deciding(self) -> tuple[list[int], bool]:
        """The slots of the variables that can bear on whether the loop ends or throws, and whether fields can."""
        starts = self._loop.all("init")
        nodes = [node for part in self._loop.children if part not in starts for node in part.walk()]
        with_fields = bool(self._fields) and any(node.kind == "method_invocation" for node in nodes)
        deciding = {id(variable): variable for variable in self._read(self._loop.get("condition"))}
        while nodes:
            found = {node for node in nodes if self._matters(node, deciding, with_fields)}
            for node in found:
                deciding |= {id(variable): variable for part in self._guards(node) for variable in self._read(part)}
            nodes = [node for node in nodes if node not in found] if found else []
        slots = sorted({variable.slot for variable in deciding.values() if not variable.is_field})
        return slots, with_fields or any(variable.is_field for variable in deciding.values())

    def _matters(self, node: Node, deciding: dict[int, Variable], with_fields: bool) -> bool:
        kind = node.kind
        if kind in _JUMPS or kind in _MAY_THROW or kind in ("try_statement", "switch_expression"):
            return True
        if kind in ("binary_expression", "assignment_expression") and node.children[1].kind in _DIVISIONS:
            return True
        if kind in ("assignment_expression", "update_expression", "variable_declarator"):
            target = unwrap(node.named[0])
            variable = self._variables.get(target)
            return variable is None or id(variable) in deciding or (variable.is_field and with_fields)
        if kind == "method_invocation":
            return with_fields or not self._only_grows(node, deciding)
        return kind == "enhanced_for_statement"

    def _only_grows(self, call: Node, deciding: dict[int, Variable]) -> bool:
        """Whether the call prints, or adds to a kind of object that no deciding variable can hold."""
        target, name = call.get("object"), call["name"].text
        if target and f"{target.text}.{name}" in _PRINTS:
            return True
        if target not in self._expressions or len(call["arguments"].named) != 1 or name not in ("append", "add"):
            return False
        family = "StringBuilder" if name == "append" else "<"
        return not any(family in variable.type for variable in deciding.values())

    def _guards(self, node: Node) -> Iterator[Node | None]:
        """The node, and whatever decides within the loop whether it runs."""
        if node.kind not in _JUMPS:  # what is returned does not bear on whether it is
            yield node
        for outer in node.ancestors():
            yield outer.get("condition")
            if outer is self._loop:
                return
            if outer.kind == "binary_expression" and outer.children[1].kind in ("&&", "||"):
                yield outer.children[0]

    def _read(self, node: Node | None) -> list[Variable]:
        return [self._variables[part] for part in node.walk() if part in self._variables] if node else []


def _flatten(pending: list[Any]) -> list[object] | None:
    """Everything that these values hold, or None where that is too much or of a kind that is not compared."""
    state: list[object] = []
    for value in pending:
        if value is UNSET:
            state.append(...)
        elif value is None or isinstance(value, int | str):
            state.append(value)
        elif isinstance(value, float):
            state.append(value.hex())
        elif isinstance(value, Builder):
            state.append(value.text)
        elif isinstance(value, list | JavaList | Table):
            held = value.items if isinstance(value, JavaList) else value.entries if isinstance(value, Table) else value
            if len(pending) + len(held) > _LARGEST_STATE:
                return None
            state.append(len(held))
            pending += [*held, *held.values()] if isinstance(held, dict) else held
        else:
            return None
    return state
