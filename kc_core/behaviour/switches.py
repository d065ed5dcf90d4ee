"""`switch` as a statement and as an expression, with colons or with arrows."""

from __future__ import annotations

from typing import Any

from kc_core.behaviour import types
from kc_core.behaviour.context import Context
from kc_core.behaviour.machine import Abstained, Code, Frame, null_pointer
from kc_core.behaviour.operators import common_type
from kc_core.behaviour.statements import hand_up
from kc_core.behaviour.typed import Typed, assigned, convert
from kc_core.behaviour.values import BREAK, NOTHING, Jump
from kc_core.java.rejections import Unsupported, WouldNotCompile
from kc_core.java.syntax import Node

_SELECTORS = frozenset({"byte", "short", "char", "int", "String"})
_DEFAULT = ("default",)  # a key that no label's value equals


def switch_statement(context: Context, node: Node) -> Code:
    return _switch(context, node, is_value=False)


def switch_expression(context: Context, node: Node) -> Typed:
    outer, context.yields = context.yields, []
    code = _switch(context, node, is_value=True)
    results, context.yields = context.yields, outer
    if not results:
        raise WouldNotCompile("the switch expression has no result", node)
    wanted = context.wanted.get(node)
    java_type = wanted or common_type(*(result for result, _ in results), node=node)
    for result, late in results:
        late.append(hand_up((assigned if wanted else convert)(result, java_type, node)))

    def run(f: Frame) -> Any:
        signal = code(f)
        if signal is NOTHING:
            return None
        if signal is None or type(signal) is Jump:
            raise Abstained("the switch expression ends without a value", node)
        return signal

    return Typed(run, java_type)


def yield_statement(context: Context, node: Node) -> Code:
    return _result(context, node.children[1])


def _result(context: Context, node: Node) -> Code:
    if context.yields is None:
        raise WouldNotCompile("yield needs a switch expression around it", node)
    late: list[Code] = []  # filled once all the results, and so their common type, are known
    context.yields.append((context.expression(node), late))
    return lambda f: late[0](f)


def _switch(context: Context, node: Node, is_value: bool) -> Code:
    selector, outside = context.expression(node["condition"]), context.scope
    if types.unboxed(selector.type) not in _SELECTORS:
        raise WouldNotCompile(f"switch cannot be used on {selector.type}", node["condition"])
    starts: dict[object, int] = {}
    codes: list[Code] = []
    for arm in node["body"].named:
        for part in arm.children:
            if part.kind == "switch_label":
                for key in _keys(context, part, selector.type):
                    if key in starts:
                        raise WouldNotCompile("this case appears twice", part)
                    starts[key] = len(codes)
            elif is_value and arm.kind == "switch_rule" and part.kind == "expression_statement":
                codes.append(_result(context, part.children[0]))
            elif part.kind not in (":", "->"):
                codes.append(context.statement(part))
        if arm.kind == "switch_rule":
            codes.append(lambda f: BREAK)
    context.scope = outside
    if is_value and _DEFAULT not in starts:
        raise WouldNotCompile("a switch expression needs a default", node)
    select, otherwise = selector.code, starts.get(_DEFAULT, len(codes))

    def run(f: Frame) -> Any:
        key = select(f)
        if key is None:
            raise null_pointer(node["condition"])
        for code in codes[starts.get(key, otherwise) :]:
            signal = code(f)
            if signal is not None:
                return None if signal is BREAK else signal
        return None

    return run


def _keys(context: Context, label: Node, java_type: str) -> list[object]:
    values = [context.value(value, types.unboxed(java_type)) for value in label.named]
    for value, node in zip(values, label.named, strict=True):
        if value.value is None:
            raise (Unsupported if context.is_patched(node) else WouldNotCompile)("a case needs a constant", node)
    return [value.value for value in values] or [_DEFAULT]


EXPRESSION_RULES = {"switch_expression": switch_expression}
STATEMENT_RULES = {"switch_expression": switch_statement, "yield_statement": yield_statement}
