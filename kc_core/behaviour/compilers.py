"""The four ways in which code is compiled: whole and checked, again around holes, traced, and as a fragment."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Any

from kc_core.behaviour import members
from kc_core.behaviour.context import Context, Declarations, Method, Scope, Variable
from kc_core.behaviour.flow import check_flow
from kc_core.behaviour.machine import Code, Frame
from kc_core.behaviour.typed import Typed
from kc_core.behaviour.values import UNSET
from kc_core.java.rejections import Unsupported
from kc_core.java.syntax import Node


@dataclass(frozen=True, slots=True)
class Compiled:
    bodies: list[Code]
    set_up: Code | None


class Site:
    """The place of a hole. The code around it calls whatever `code` holds at the time."""

    __slots__ = ("code", "declares", "method", "node", "original", "scope", "type")
    code: Code
    original: Code
    type: str | None
    method: Method
    scope: Scope
    declares: Scope  # the scope after the statement that stood there

    def __init__(self, node: Node) -> None:
        self.node = node


class Checking(Context):
    """The first compilation, which keeps every node's code so that later ones need redo only what changes."""

    def __init__(self, declared: Declarations) -> None:
        super().__init__(declared)
        self.statements: dict[Node, tuple[Code, Scope]] = {}
        self.noted: set[Node] = set()  # expressions whose code gives no value
        self.sizes: dict[Node, int] = {}  # of each member's frame
        self.methods = members.methods_in_order(declared)
        parts = []
        for method, block, code in members.compile_set_up(self):
            self._finish(method, block)
            parts.append((code, self.slots))
        bodies = []
        for method in self.methods:
            bodies.append(members.compile_method(self, method))
            self._finish(method, method.node["body"])
        self.compiled = Compiled(bodies, members.set_up_code(declared, parts))

    def expression(self, node: Node) -> Typed:
        typed = self.expressions[node] = super().expression(node)
        return typed

    def statement(self, node: Node) -> Code:
        code = super().statement(node)
        self.statements[node] = code, self.scope
        return code

    def note(self, node: Node, typed: Typed) -> None:
        self.expressions[node] = typed
        self.noted.add(node)

    def _finish(self, method: Method, body: Node | None) -> None:
        self.sizes[method.node] = self.slots
        method.blanks[:] = [UNSET] * (self.slots - len(method.parameters))
        if body:
            check_flow(body, method.returns != "void", len(method.parameters), self._slot, self._truth)

    def _slot(self, node: Node) -> int | None:
        variable = self.variables.get(node)
        return None if variable is None or variable.is_field else variable.slot

    def _truth(self, node: Node) -> object:
        typed = self.expressions.get(node)
        return typed.value if typed else None


class Again(Context):
    """A later compilation, in which every variable keeps its slot."""

    def __init__(self, first: Checking) -> None:
        super().__init__(first.declared)
        self.first = first

    def slot_for(self, name: Node, java_type: str) -> int:
        return self.first.variables[name].slot

    def set_up(self) -> Code | None:
        parts = [(code, self.first.sizes[method.node]) for method, _, code in members.compile_set_up(self)]
        return members.set_up_code(self.declared, parts)


class Patching(Again):
    """Redoes only the nodes above the holes."""

    def __init__(self, first: Checking, holes: Mapping[Node, Site]) -> None:
        super().__init__(first)
        self.holes = holes
        self.stale = {outer for node in holes for outer in (node, *node.ancestors())}
        # Code that was compiled after a constant holds its value, and so cannot be reused once that may change.
        self.reuses = not any(
            variable.constant is not None and name.parent and name.parent.parent in self.stale
            for name, variable in first.variables.items()
            if variable.is_final and name.field == "name"
        )
        bodies = [
            members.compile_method(self, method) if method.node in self.stale else body
            for method, body in zip(first.methods, first.compiled.bodies, strict=True)
        ]
        in_set_up = any(
            node.parent is first.declared.unit.root and node.kind != "method_declaration" for node in self.stale
        )
        self.compiled = Compiled(bodies, self.set_up() if in_set_up else first.compiled.set_up)

    def expression(self, node: Node) -> Typed:
        if node not in self.stale and self.reuses and self.yields is None and node not in self.first.noted:
            return self.first.expressions[node]
        typed = super().expression(node)
        hole = self.holes.get(node)
        if hole is None:
            return typed
        patched = Typed(self._open(hole, typed.code, typed.type, self.scope), typed.type)
        patched.stands_for = typed.value
        return patched

    def statement(self, node: Node) -> Code:
        if node not in self.stale and self.reuses and self.yields is None:
            code, self.scope = self.first.statements[node]
            return code
        before, code = self.scope, super().statement(node)
        hole = self.holes.get(node)
        return self._open(hole, code, None, before) if hole else code

    def is_plain(self, node: Node) -> bool:
        return node not in self.holes

    def is_patched(self, node: Node) -> bool:
        return node in self.stale or node.kind.endswith("_statement")  # redone loops lack what a watch needs

    def _open(self, hole: Site, code: Code, java_type: str | None, scope: Scope) -> Code:
        if not hasattr(hole, "original"):
            hole.code = hole.original = code
            hole.type, hole.method, hole.scope, hole.declares = java_type, self.method, scope, self.scope
        return lambda f: hole.code(f)


class Tracing(Again):
    """Code that records the nodes that it reaches, and the value of each condition."""

    def __init__(self, first: Checking) -> None:
        super().__init__(first)
        self.reached: set[Node] = set()
        self.branches: set[tuple[Node, bool]] = set()
        set_up = self.set_up()
        self.compiled = Compiled([members.compile_method(self, method) for method in first.methods], set_up)

    def expression(self, node: Node) -> Typed:
        typed = self.expressions[node] = super().expression(node)
        reached, branches, code = self.reached, self.branches, typed.code

        def decide(f: Frame) -> Any:
            reached.add(node)
            truth = code(f)
            branches.add((node, truth))
            return truth

        is_condition = typed.type == "boolean" and typed.value is None
        return Typed(decide if is_condition else self._recording(node, code), typed.type, typed.value)

    def statement(self, node: Node) -> Code:
        return self._recording(node, super().statement(node))

    def is_plain(self, node: Node) -> bool:
        return False

    def _recording(self, node: Node, code: Code) -> Code:
        reach = self.reached.add
        return lambda f: reach(node) or code(f)


class Fragment(Context):
    """Compiles code from elsewhere as if it stood at a hole."""

    def __init__(self, first: Checking, site: Site) -> None:
        super().__init__(first.declared)
        self.site = site
        self.method = site.method
        self.size = first.sizes.get(site.method.node, 0)

    def compile(self, fragment: Node, java_type: str | None) -> Code:
        self.scope, self.slots, self.yields = self.site.scope, self.size, None
        self.variables.clear()
        self.wanted.clear()
        code = self.statement(fragment) if java_type is None else self.value(fragment, java_type).code
        size = self.slots
        if size == self.size:
            return code

        def with_room(f: Frame) -> Any:
            f += [UNSET] * (size - len(f))
            return code(f)

        return with_room

    def is_patched(self, node: Node) -> bool:
        return node.kind.endswith("_statement")

    def enclosing(self, node: Node) -> Iterator[Node]:
        return chain(node.ancestors(), self.site.node.ancestors())

    def slot_for(self, name: Node, java_type: str) -> int:
        """A declaration that takes the place of another takes its slot, which the code after it reads."""
        replaced: Variable | None = self.site.declares.get(name.text)
        if replaced is None or replaced is self.site.scope.get(name.text):
            return super().slot_for(name, java_type)
        if replaced.type != java_type:
            raise Unsupported("a patch cannot change a variable's type", name)
        return replaced.slot
