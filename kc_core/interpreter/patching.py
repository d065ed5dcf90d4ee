"""Compiling a program again around holes, and compiling code from elsewhere to fill them."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from itertools import chain
from operator import itemgetter
from typing import Any

from kc_core.interpreter.compilation import Compilation
from kc_core.interpreter.compiler.bodies import compile_body
from kc_core.interpreter.compiler.compilers import EXPRESSION_RULES, STATEMENT_RULES, Compiler, Keeping
from kc_core.interpreter.compiler.operands import Operand
from kc_core.interpreter.compiler.statements import effect
from kc_core.interpreter.machine import Bodies, Code, Frame
from kc_core.interpreter.routines import LazyBodies, Routine
from kc_core.interpreter.signals import UNSET
from kc_core.java.flow import is_switch_value, jump_target
from kc_core.java.literals import Constant
from kc_core.java.rejections import Unsupported, WouldNotCompile
from kc_core.java.syntax import Node
from kc_core.java.typed import TypedTree
from kc_core.java.types import VOID, Type

_NEVER_RUN = frozenset({"annotation", "marker_annotation"})
_CHANGES = frozenset({"assignment_expression", "update_expression"})
_HOLD_STATEMENTS = frozenset({"block", "constructor_body", "switch_block_statement_group", "labeled_statement"})


def is_statement(node: Node) -> bool:
    if node.kind not in STATEMENT_RULES:
        return False
    if node.kind == ";":
        return node.field is not None or bool(node.parent and node.parent.kind in _HOLD_STATEMENTS)
    arm = node.parent
    if node.kind == "expression_statement" and arm and arm.kind == "switch_rule":
        return not is_switch_value(list(arm.ancestors())[1])  # or it is the arm's value
    return not is_switch_value(node)


def is_expression(typed: TypedTree, node: Node) -> bool:
    """Whether the node is run for its value or its effect, unlike a name that is declared or assigned."""
    if node not in typed.types or (node.kind not in EXPRESSION_RULES and node not in typed.constants):
        return False
    if node.field in ("name", "field", "constructor") or node.kind == "super" or typed.named_class(node):
        return False
    variable = typed.variable(node)
    if (variable and variable.declaration is node) or (node.parent and node.parent.kind == "record_pattern"):
        return False
    outer = node
    while outer.parent and outer.parent.kind == "parenthesized_expression":
        outer = outer.parent
    is_target = outer.parent and outer.parent.kind in _CHANGES and outer is outer.parent.named[0]
    return not is_target and not any(above.kind in _NEVER_RUN for above in node.ancestors())


class Site:
    """The place of a hole. The code around it calls whatever `code` holds at the time."""

    code: Code
    original: Code

    def __init__(self, compilation: Compilation, node: Node, method: Routine) -> None:
        self.node = node
        self.method = method
        self.type = None if is_statement(node) else compilation.typed.type_of(node)
        self._compilation = compilation

    @cached_property
    def variables(self) -> dict[str, Type]:
        """The type of each name that is in scope."""
        unknown, found = self._compilation.classes.unknown_fields, self._compilation.typed.variables_at(self.node)
        return {name: variable.type for name, variable in found.items() if variable not in unknown}

    def compile(self, fragment: Node, type: Type | None = None) -> Code:
        """An expression as a `type` (by default the hole's), or a statement. Flow is not checked."""
        wanted = None if fragment.parent is None or is_statement(fragment) else type or self.type
        if wanted and fragment.kind == "identifier" and (read := self._locals.get((fragment.text, wanted))):
            return read
        typed = self._compilation.typed.fragment(fragment, self.node, None if wanted is VOID else wanted)
        if typed.errors:
            raise WouldNotCompile(typed.errors[0].sentence)
        if typed.unknown or typed.classes:
            raise Unsupported("a patch may use only what the program has", fragment)
        for jump in fragment.walk() if wanted is None else ():
            if jump.kind in ("break_statement", "continue_statement"):
                jump_target(jump, chain(jump.ancestors(), self.node.ancestors()))
        return self._fragments.compile(fragment, typed, wanted)

    @cached_property
    def _locals(self) -> dict[tuple[str, Type], Code]:
        """The commonest fragments need no typing, unless a lambda or a class would have to capture them."""
        if any(above.kind == "lambda_expression" for above in self.node.ancestors()) or self.method.owner.outer:
            return {}
        found = self._compilation.typed.variables_at(self.node).values()
        return {(v.name, v.type): itemgetter(self.method.slot(v.name)) for v in found if v.kind != "field"}

    @cached_property
    def _fragments(self) -> _Fragment:
        return _Fragment(self._compilation.classes, self.method)


class _Fragment(Compiler):
    _declares = False

    def compile(self, fragment: Node, typed: TypedTree, wanted: Type | None) -> Code:
        self.typed, self._declares = typed, False
        if wanted is None:
            code = self.statement(fragment)
        else:
            code = effect(self, fragment) if wanted is VOID else self.value_as(fragment, wanted).code
        return _with_room(self.routine, code) if self._declares or typed.functions else code

    def declare(self, name: Node) -> int:
        self._declares = True
        return super().declare(name)

    def is_patched(self, node: Node) -> bool:
        return True

    def in_place_of(self, unsupported: Unsupported, node: Node) -> Code:
        raise unsupported


def _with_room(routine: Routine, code: Code) -> Code:
    def run(f: Frame) -> Any:
        f += [UNSET] * (routine.size - len(f))  # a frame that was kept from an earlier run is too short
        return code(f)

    return run


class _Patching(Compiler):
    """Redoes only the nodes above the holes, unless a constant variable may change: its value is in all its uses."""

    def __init__(self, compilation: Compilation, routine: Routine, holes: Mapping[Node, Site], reuses: bool) -> None:
        super().__init__(compilation.classes, routine)
        self._holes = holes
        self._stale = {outer for node in holes for outer in (node, *node.ancestors())}
        self._unchanged = Keeping(compilation.classes, routine, compilation.kept) if reuses else None

    def expression(self, node: Node) -> Operand:
        if self._unchanged and node not in self._stale:
            return self._unchanged.expression(node)
        operand, hole = super().expression(node), self._holes.get(node)
        return Operand(_opened(hole, operand.code), operand.type) if hole else operand

    def statement(self, node: Node) -> Code:
        if self._unchanged and node not in self._stale:
            return self._unchanged.statement(node)
        code, hole = super().statement(node), self._holes.get(node)
        return _opened(hole, code) if hole else code

    def constant(self, node: Node) -> Constant | None:
        value = super().constant(node)
        if value is None or (node in self._stale and node.children):
            return None
        return value if self._unchanged or not _uses_own_variable(self.typed, node) else None

    def is_plain(self, node: Node) -> bool:
        return node not in self._holes

    def is_patched(self, node: Node) -> bool:
        return node in self._stale


def patched_bodies(compilation: Compilation, holes: Mapping[Node, Site]) -> Bodies:
    """Raises Unsupported if a hole is where Java needs a constant, or in code that cannot be run."""
    routines = {hole.method for hole in holes.values()}
    values = compilation.constant_values
    reuses = not any(node.start < value.end and value.start < node.end for node in holes for value in values)

    def compile_routine(routine: Routine) -> Code | None:
        is_changed = routine in routines or (not reuses and routine.typed is compilation.typed)
        return compile_body(_Patching(compilation, routine, holes, reuses)) if is_changed else None

    bodies = LazyBodies(compile_routine)
    changed = {routine: bodies.get(routine, routine.body) for routine in routines}
    for node, hole in holes.items():
        if not hasattr(hole, "original"):
            raise Unsupported("there can be no hole here", node)
    return changed if reuses else bodies


def _opened(hole: Site, code: Code) -> Code:
    if not hasattr(hole, "original"):
        hole.code = hole.original = code
    return lambda f: hole.code(f)


def _uses_own_variable(typed: TypedTree, node: Node) -> bool:
    return any((variable := typed.variable(part)) and variable.declaration for part in node.walk())
