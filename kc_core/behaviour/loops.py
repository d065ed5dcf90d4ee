"""The four loops."""

from __future__ import annotations

from typing import Any

from kc_core.behaviour import types
from kc_core.behaviour.context import Context, spelling, type_named
from kc_core.behaviour.endless import Watch
from kc_core.behaviour.iteration import iterate
from kc_core.behaviour.machine import Code, Frame, Interrupted, null_pointer, steps_for
from kc_core.behaviour.statements import do_nothing, effect, is_final, sequence, substatement
from kc_core.behaviour.typed import assigned, local
from kc_core.behaviour.values import BREAK, CONTINUE, Jump
from kc_core.java.rejections import WouldNotCompile
from kc_core.java.syntax import Node


def while_statement(context: Context, node: Node) -> Code:
    holds = context.condition(node["condition"])
    return _loop(context, node, None, holds, holds, None)


def do_statement(context: Context, node: Node) -> Code:
    return _loop(context, node, None, _always, context.condition(node["condition"]), None)


def for_statement(context: Context, node: Node) -> Code:
    outside = context.scope
    starts = [
        context.statement(start) if start.kind == "local_variable_declaration" else effect(context, start)
        for start in node.all("init")
    ]
    condition = node.get("condition")
    holds = context.condition(condition) if condition else _always
    advance = sequence([effect(context, update) for update in node.all("update")])
    code = _loop(context, node, sequence(starts), holds, holds, None if advance is do_nothing else advance)
    context.scope = outside
    return code


def enhanced_for_statement(context: Context, node: Node) -> Code:
    source, outside = context.expression(node["value"]), context.scope
    name, inner = types.split(source.type)
    if len(inner) != 1 or name == "Iterator":
        raise WouldNotCompile(f"a for-each loop cannot go through {source.type}", node["value"])
    java_type = inner[0] if spelling(node["type"]) == "var" else type_named(node["type"], node.get("dimensions"))
    slot = context.declare(node["name"], java_type, is_final(node)).slot
    converted = assigned(local(slot, inner[0]), java_type, node).code if java_type != inner[0] else None
    body = substatement(context, node["body"])
    context.scope = outside
    machine, source_code, continues, is_array = context.machine, source.code, _continues(node), name == "[]"
    cost = steps_for(node)

    def run(f: Frame) -> Any:
        items = source_code(f)
        if items is None:
            raise null_pointer(node["value"])
        try:
            for f[slot] in items if is_array else iterate(machine, inner[0], items):
                machine.fuel -= cost
                if machine.fuel < 0:
                    machine.overdue(node)
                if converted:
                    f[slot] = converted(f)
                signal = body(f)
                if signal is not None and signal is not CONTINUE and signal not in continues:
                    return None if signal is BREAK else signal
        except Interrupted as stop:
            stop.node = stop.node or node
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


def _loop(context: Context, node: Node, start: Code | None, enters: Code, holds: Code, advance: Code | None) -> Code:
    body, machine, continues = substatement(context, node["body"]), context.machine, _continues(node)
    watch, cost = None if context.is_patched(node) else Watch(node, context), steps_for(node)

    def run(f: Frame) -> Any:
        if start:
            start(f)
        if not enters(f):
            return None
        seen = None
        while True:
            machine.fuel = fuel = machine.fuel - cost
            if fuel < 0:
                machine.overdue(node)
                seen = watch.look(f, seen) if watch else None
            signal = body(f)
            if signal is not None and signal is not CONTINUE and signal not in continues:
                return None if signal is BREAK else signal
            if advance:
                advance(f)
            if not holds(f):
                return None

    return run


RULES = {
    "while_statement": while_statement,
    "do_statement": do_statement,
    "for_statement": for_statement,
    "enhanced_for_statement": enhanced_for_statement,
}
