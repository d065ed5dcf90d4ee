"""The four loops."""

from __future__ import annotations

from typing import Any

from kc_core.interpreter.callbacks import iterate
from kc_core.interpreter.compiler.assignments import counter_of
from kc_core.interpreter.compiler.context import Context
from kc_core.interpreter.compiler.endless import Watch
from kc_core.interpreter.compiler.operands import convert, local
from kc_core.interpreter.compiler.statements import condition, do_nothing, effect, sequence
from kc_core.interpreter.machine import Code, Frame, Machine
from kc_core.interpreter.routines import steps_for
from kc_core.interpreter.signals import BREAK, CONTINUE, Jump
from kc_core.interpreter.stops import Interrupted, OutOfBudget, null_pointer
from kc_core.java.syntax import Node
from kc_core.java.types import INT, type_variable

_ELEMENT = type_variable("T", "java.lang.Iterable")


def while_statement(context: Context, node: Node) -> Code:
    holds = condition(context, node["condition"])
    return _loop(context, node, None, holds, holds, None)


def do_statement(context: Context, node: Node) -> Code:
    return _loop(context, node, None, _always, condition(context, node["condition"]), None)


def for_statement(context: Context, node: Node) -> Code:
    starts = [
        context.statement(start) if start.kind == "local_variable_declaration" else effect(context, start)
        for start in node.all("init")
    ]
    test = node.get("condition")
    holds = condition(context, test) if test else _always
    updates = node.all("update")
    if len(updates) == 1 and context.is_plain(updates[0]) and (counter := counter_of(context, updates[0])):
        return _loop(context, node, sequence(starts), holds, holds, None, counter)
    advance = sequence([effect(context, update) for update in updates])
    return _loop(context, node, sequence(starts), holds, holds, None if advance is do_nothing else advance)


def enhanced_for_statement(context: Context, node: Node) -> Code:
    source, slot = context.expression(node["value"]), context.declare(node["name"])
    variable, stored = context.typed.variable(node["name"]), local(slot, context.type_of(node))
    item = stored if source.type.is_array else context.generic_result(stored.code, _ELEMENT, stored.type, node)
    converted = convert(item, variable.type, node) if variable else item
    conversion = None if converted.code is stored.code else converted.code
    machine, source_code, is_array = context.machine, source.code, source.type.is_array
    body, continues, cost = context.statement(node["body"]), _continues(node), steps_for(node)

    def run(f: Frame) -> Any:
        items = source_code(f)
        if items is None:
            raise null_pointer(node["value"])
        began = machine.granted - machine.fuel
        try:
            for f[slot] in items if is_array else iterate(machine, items):
                machine.fuel -= cost
                if machine.fuel < 0:
                    machine.overdue(node)
                if conversion:
                    f[slot] = conversion(f)
                signal = body(f)
                if signal is not None and signal is not CONTINUE and (not continues or signal not in continues):
                    return None if signal is BREAK else signal
        except Interrupted as stop:
            _blame(machine, stop, node, began)
            raise
        return None

    return run


def _always(f: Frame) -> bool:
    return True


def _continues(loop: Node) -> tuple[Jump, ...]:
    """The labelled `continue` statements that mean this loop."""
    parent = loop.parent
    if parent and parent.kind == "labeled_statement":
        return Jump("continue", parent.children[0].text), *_continues(parent)
    return ()


def _loop(
    context: Context,
    node: Node,
    start: Code | None,
    enters: Code,
    holds: Code,
    advance: Code | None,
    counter: tuple[int, int] = (0, 0),
) -> Code:
    """A `counter`, which is a slot and a step, advances without a call."""
    (slot, step), wrap = counter, context.machine.wraps[INT]
    body, machine, continues = context.statement(node["body"]), context.machine, _continues(node)
    watch, cost = None if context.is_patched(node) else Watch(node, context), steps_for(node)

    def run(f: Frame) -> Any:
        if start:
            start(f)
        if not enters(f):
            return None
        seen, began = None, machine.granted - machine.fuel
        try:
            while True:
                machine.fuel = fuel = machine.fuel - cost
                if fuel < 0:
                    machine.overdue(node)
                    seen = watch.look(f, seen) if watch else None
                signal = body(f)
                if signal is not None and signal is not CONTINUE and (not continues or signal not in continues):
                    return None if signal is BREAK else signal
                if step:
                    n = f[slot] + step
                    f[slot] = n if -0x3FFFFFFF < n < 0x3FFFFFFF else wrap(n)
                elif advance:
                    advance(f)
                if not holds(f):
                    return None
        except OutOfBudget as stop:
            _blame(machine, stop, node, began)
            raise

    return run


def _blame(machine: Machine, stop: Interrupted, loop: Node, began: int) -> None:
    stop.node = stop.node or loop
    if isinstance(stop, OutOfBudget) and stop.loop is None and 2 * began <= machine.granted - machine.fuel:
        stop.loop = loop


RULES = {
    "while_statement": while_statement,
    "do_statement": do_statement,
    "for_statement": for_statement,
    "enhanced_for_statement": enhanced_for_statement,
}
