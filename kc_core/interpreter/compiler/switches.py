"""`switch` as a statement and as an expression, with colons or with arrows, on constants or on patterns."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from kc_core.interpreter.callbacks import call
from kc_core.interpreter.compiler.context import Context, known
from kc_core.interpreter.compiler.operands import Operand
from kc_core.interpreter.compiler.patterns import Matcher, matcher
from kc_core.interpreter.compiler.statements import condition, hand_up
from kc_core.interpreter.machine import Code, Frame
from kc_core.interpreter.signals import BREAK, NOTHING, Jump
from kc_core.interpreter.stops import Abstained, null_pointer
from kc_core.interpreter.values import EnumConstant
from kc_core.java.syntax import Node
from kc_core.java.types import STRING, Type, unboxed


def switch_statement(context: Context, node: Node) -> Code:
    return _switch(context, node, is_value=False)


def switch_expression(context: Context, node: Node) -> Operand:
    code = _switch(context, node, is_value=True)

    def run(f: Frame) -> Any:
        signal = code(f)
        if signal is NOTHING:
            return None
        if signal is None or type(signal) is Jump:
            raise Abstained("the switch expression ends without a value", node)
        return signal

    return Operand(run, context.type_of(node))


class _Labels:
    """Where in the list of a switch's statements each label starts."""

    def __init__(self, context: Context, selector: Type) -> None:
        self.context = context
        self.selector = selector
        self.constants: dict[object, int] = {}  # an enum constant goes by its name
        self.patterns: list[tuple[Matcher, Code | None, int]] = []
        self.default: int | None = None

    def add(self, label: Node, start: int) -> None:
        context, parts = self.context, [part for part in label.named if part.kind != "guard"]
        guard = condition(context, label.named[-1].named[0]) if len(parts) < len(label.named) else None
        if not parts:
            self.default = start
        for part in parts:
            if part.kind == "pattern":
                self.patterns.append((matcher(context, part, self.selector), guard, start))
            elif part.text == "default":
                self.default = start
            else:
                self.constants[self._key(part)] = start

    def _key(self, node: Node) -> object:
        if node.kind == "null_literal":
            return None
        value = self.context.typed.constant(node)
        return known(self.context.typed.variable(node), node).name if value is None else value

    def keyed(self) -> Callable[[Any], object] | None:
        """What makes a selector's value a key of `constants`, where it is not one as it stands."""
        machine, selector = self.context.machine, self.selector
        if selector.is_primitive or selector is STRING:
            return None
        if unboxed(selector).is_primitive:
            return int
        if self.patterns:  # only an enum's constants can stand beside these
            return lambda value: value.name if isinstance(value, EnumConstant) else ...
        return lambda value: value.name if isinstance(value, EnumConstant) else call(machine, value, "name()")


def _switch(context: Context, node: Node, is_value: bool) -> Code:
    selector = context.expression(node["condition"])
    labels = _Labels(context, selector.type)
    codes: list[Code] = []
    for arm in node["body"].named:
        for part in arm.children:
            if part.kind == "switch_label":
                labels.add(part, len(codes))
            elif is_value and arm.kind == "switch_rule" and part.kind == "expression_statement":
                codes.append(hand_up(context.value(part.children[0])))
            elif part.kind not in (":", "->"):
                codes.append(context.statement(part))
        if arm.kind == "switch_rule":
            codes.append(lambda f: BREAK)
    select, keyed, constants, patterns = selector.code, labels.keyed(), labels.constants, labels.patterns
    otherwise = len(codes) if labels.default is None else labels.default

    def matching(f: Frame, value: Any) -> int:
        for matches, guard, start in patterns:
            if matches(f, value) and (guard is None or guard(f)):
                return start
        return otherwise

    def run(f: Frame) -> Any:
        value = select(f)
        if value is None and None not in constants:
            raise null_pointer(node["condition"])
        start = constants.get(keyed(value) if keyed and value is not None else value)
        for code in codes[matching(f, value) if start is None else start :]:
            signal = code(f)
            if signal is not None:
                return None if signal is BREAK else signal
        return None

    return run


EXPRESSION_RULES = {"switch_expression": switch_expression}
STATEMENT_RULES = {"switch_expression": switch_statement}
