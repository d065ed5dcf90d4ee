"""The compiler that applies the rules, and its form that keeps what it has compiled."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NoReturn

from kc_core.interpreter.classes import ClassTable
from kc_core.interpreter.compiler import (
    arrays,
    assignments,
    calls,
    exceptions,
    lambdas,
    loops,
    objects,
    operators,
    patterns,
    statements,
    switches,
    variables,
)
from kc_core.interpreter.compiler.context import Context, abstaining
from kc_core.interpreter.compiler.operands import Operand, constant
from kc_core.interpreter.machine import Code
from kc_core.interpreter.routines import Routine
from kc_core.java.rejections import Unsupported
from kc_core.java.syntax import Node

EXPRESSION_RULES: Mapping[str, Callable[[Context, Node], Operand]] = {
    **variables.RULES,
    **arrays.RULES,
    **operators.RULES,
    **patterns.RULES,
    **assignments.RULES,
    **calls.RULES,
    **lambdas.RULES,
    **objects.EXPRESSION_RULES,
    **switches.EXPRESSION_RULES,
}
STATEMENT_RULES: Mapping[str, Callable[[Context, Node], Code]] = {
    **statements.RULES,
    **loops.RULES,
    **exceptions.RULES,
    **objects.STATEMENT_RULES,
    **switches.STATEMENT_RULES,
}


class Compiler(Context):
    """What is not supported becomes code that abstains when it is reached."""

    def expression(self, node: Node) -> Operand:
        typed = self.typed
        if operand := self.locals.get(typed.variables.get(node)):
            return operand
        if node in typed.constants and (value := self.constant(node)) is not None:
            return constant(value, typed.types[node])
        try:
            return EXPRESSION_RULES.get(node.kind, _unsupported)(self, node)
        except Unsupported as unsupported:
            java_type = self.typed.type_of(node).erasure
            if java_type.has_unknown:  # what stands around it cannot be compiled either
                raise
            return Operand(self.in_place_of(unsupported, node), java_type)

    def statement(self, node: Node) -> Code:
        try:
            return STATEMENT_RULES.get(node.kind, _unsupported)(self, node)
        except Unsupported as unsupported:
            return self.in_place_of(unsupported, node)

    def in_place_of(self, unsupported: Unsupported, node: Node) -> Code:
        return abstaining(str(unsupported), unsupported.node or node)


class Kept:
    """The code of each node of a program as it was written, so that a patched form need redo only what changes."""

    def __init__(self) -> None:
        self.expressions: dict[Node, Operand] = {}
        self.statements: dict[Node, Code] = {}


class Keeping(Compiler):
    def __init__(self, classes: ClassTable, routine: Routine, kept: Kept) -> None:
        super().__init__(classes, routine)
        self.kept = kept

    def expression(self, node: Node) -> Operand:
        operand = self.kept.expressions.get(node)
        if operand is None:
            operand = self.kept.expressions[node] = super().expression(node)
        return operand

    def statement(self, node: Node) -> Code:
        code = self.kept.statements.get(node)
        if code is None:
            code = self.kept.statements[node] = super().statement(node)
        return code


def _unsupported(context: Context, node: Node) -> NoReturn:
    raise Unsupported(f"{node.kind.replace('_', ' ')} is not supported", node)
