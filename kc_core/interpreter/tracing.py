"""Code that records the nodes that it reaches, and the value of each condition."""

from __future__ import annotations

from typing import Any

from kc_core.interpreter.compilation import Compilation
from kc_core.interpreter.compiler.bodies import compile_body
from kc_core.interpreter.compiler.compilers import Compiler
from kc_core.interpreter.compiler.operands import Operand
from kc_core.interpreter.machine import Code, Frame
from kc_core.interpreter.patching import is_expression
from kc_core.interpreter.routines import LazyBodies, Routine
from kc_core.java.syntax import Node
from kc_core.java.types import BOOLEAN


class Coverage:
    """Of the latest run. Linked tests are left out."""

    def __init__(self, compilation: Compilation) -> None:
        self.reached: set[Node] = set()
        self.branches: set[tuple[Node, bool]] = set()
        self.bodies = LazyBodies(self._compile)
        self._compilation = compilation

    def _compile(self, routine: Routine) -> Code | None:
        compilation = self._compilation
        return compile_body(_Tracing(compilation, routine, self)) if routine.typed is compilation.typed else None


class _Tracing(Compiler):
    def __init__(self, compilation: Compilation, routine: Routine, coverage: Coverage) -> None:
        super().__init__(compilation.classes, routine)
        self._coverage = coverage

    def expression(self, node: Node) -> Operand:
        operand = super().expression(node)
        reach, branch, code = self._coverage.reached.add, self._coverage.branches.add, operand.code
        if self.constant(node) is not None:
            reach_all, parts, value = self._coverage.reached.update, self._parts(node), operand.value
            return Operand(lambda f: reach_all(parts) or value, operand.type)

        def decide(f: Frame) -> Any:
            reach(node)
            truth = code(f)
            branch((node, truth))
            return truth

        return Operand(decide if operand.type is BOOLEAN else lambda f: reach(node) or code(f), operand.type)

    def statement(self, node: Node) -> Code:
        reach, code = self._coverage.reached.add, super().statement(node)
        return lambda f: reach(node) or code(f)

    def is_plain(self, node: Node) -> bool:
        return False

    def _parts(self, constant: Node) -> list[Node]:
        """The expressions that went into a constant, those that initialise the variables in it too."""
        parts, seen = [constant], {constant}
        for node in parts:
            variable = self.typed.variable(node)
            inner = [part for part in node.children if is_expression(self.typed, part)]
            if variable and variable.initialiser:
                inner.append(variable.initialiser)
            parts += [part for part in inner if part not in seen]
            seen.update(inner)
        return parts
