"""An index of a unit's typed tree, so that a rule asks what lies inside a node without walking it."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from operator import attrgetter
from typing import Any

from kc_core.java.declared import VariableSymbol
from kc_core.java.layout import LOOPS
from kc_core.java.syntax import METHOD_KINDS, Node, unwrap
from kc_core.java.typed import TypedTree
from kc_core.java.units import Unit

_START = attrgetter("start")
_VALUE_CLASSES = frozenset({"String", "Math", "Character", "Integer", "Long", "Double", "Boolean", "Objects"})
_QUERIES = frozenset({"size", "isEmpty", "get", "contains", "containsKey", "indexOf", "length", "charAt", "equals"})
_PRINTS = frozenset({"print", "println", "printf"})
_JUMPS = ("return_statement", "break_statement", "throw_statement", "continue_statement", "yield_statement")
_MOST_WORK = 150_000  # steps of the rules that compare one place with others; a fraction of a second


def inside(nodes: Sequence[Node], outer: Node) -> Sequence[Node]:
    """Those of some nodes, which are in source order, that start within `outer`."""
    return nodes[bisect_left(nodes, outer.start, key=_START) : bisect_left(nodes, outer.end, key=_START)]


def method_around(node: Node) -> Node:
    """The method or constructor; for an initialiser, the member of the class."""
    chain = [node, *node.ancestors()]
    members = (
        each for each in chain if each.kind in METHOD_KINDS or (each.parent and each.parent.kind == "class_body")
    )
    return next(members, chain[-1])


class Facts:
    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.typed: TypedTree = unit.typed
        self.by_kind: dict[str, list[Node]] = defaultdict(list)
        self._work = 0
        self.formulas: dict[Node, Any] = {}  # kept for `truth`
        stack = unit.root.children[::-1]
        while stack:
            node = stack.pop()
            if node.children:
                self.by_kind[node.kind].append(node)
                stack += node.children[::-1]

    def may_spend(self, work: int) -> bool:
        """False once a very large unit has had its share; a rule then stays silent."""
        self._work += work
        return self._work <= _MOST_WORK

    def affordable(self, kind: str) -> list[Node]:
        """All nodes of a kind, or none once the unit has had its share."""
        return self.by_kind[kind] if self.may_spend(len(self.by_kind[kind])) else []

    def within(self, outer: Node, *kinds: str) -> list[Node]:
        present = filter(None, map(self.by_kind.get, kinds))
        return [node for nodes in present for node in inside(nodes, outer) if node.end <= outer.end]

    def variable(self, node: Node | None) -> VariableSymbol | None:
        """The variable that `x` or `this.x` names."""
        node = node and unwrap(node)
        if node is None or (node.kind == "field_access" and node.children[0].kind != "this"):
            return None
        return self.typed.variable(node)

    @cached_property
    def _mentions(self) -> dict[VariableSymbol, list[Node]]:
        found = defaultdict(list)
        for node in sorted(self.typed.variables, key=_START):
            variable = self.typed.variables[node]
            if node.kind == "identifier" and node is not variable.declaration:
                found[variable].append(node)
        return found

    @cached_property
    def _writes(self) -> dict[VariableSymbol | None, list[Node]]:
        found = defaultdict(list)
        for node in sorted(self.by_kind["assignment_expression"] + self.by_kind["update_expression"], key=_START):
            found[self.typed.variable(unwrap(node.named[0]))].append(node)
        return found

    def mentions(self, variable: VariableSymbol, outer: Node | None = None) -> Sequence[Node]:
        """The identifiers that read or write it."""
        return inside(self._mentions[variable], outer) if outer else self._mentions[variable]

    def writes(self, variable: VariableSymbol, outer: Node | None = None) -> Sequence[Node]:
        """The assignments and increments of the variable itself."""
        return inside(self._writes[variable], outer) if outer else self._writes[variable]

    def is_read(self, variable: VariableSymbol, outer: Node | None = None) -> bool:
        return len(self.mentions(variable, outer)) > len(self.writes(variable, outer))

    def values_of(self, variable: VariableSymbol) -> list[Node]:
        """What it is initialised with and assigned; for `+=` or `++`, that expression."""
        writes = self.writes(variable) if self.may_spend(len(self.writes(variable))) else self.writes(variable)[:1]
        values = [write.children[2] if write.children[1].kind == "=" else write for write in writes]
        return [unwrap(value) for value in (variable.initialiser, *values) if value]

    def library_call(self, node: Node) -> tuple[str, str]:
        """The class and the name of the library method that a node calls; else two empty strings."""
        method = self.typed.method(node) if node.kind == "method_invocation" else None
        return (method.owner.simple_name, method.name) if method and method.owner.is_library else ("", "")

    def is_print(self, node: Node) -> bool:
        owner, name = self.library_call(node)
        return owner in ("PrintStream", "PrintWriter", "IO") and name in _PRINTS

    def is_query(self, call: Node) -> bool:
        """Whether a call changes nothing, and gives the same value each time."""
        owner, name = self.library_call(call)
        return name != "random" and (owner in _VALUE_CLASSES or name in _QUERIES) and owner != "Supplier"

    def is_pure(self, node: Node, but_for_prints: bool = False) -> bool:
        """Whether running code twice is sure to do the same as running it once."""
        if self.within(node, "assignment_expression", "update_expression", "object_creation_expression"):
            return False
        calls = self.within(node, "method_invocation")
        return all(self.is_query(call) or (but_for_prints and self.is_print(call)) for call in calls)

    def jumps(self, node: Node) -> list[Node]:
        return self.within(node, *_JUMPS)

    def may_leave(self, loop: Node) -> bool:
        """Whether a loop may end other than by its condition: by a jump, `System.exit` or an exception."""
        if any(jump.kind != "continue_statement" for jump in self.jumps(loop)):
            return True
        return self.may_raise(loop)

    def may_raise(self, node: Node) -> bool:
        """Whether code may be meant to end by `System.exit`, or by an exception."""
        for call in self.within(node, "method_invocation", "object_creation_expression"):
            method = self.typed.method(call)
            if method is None or method.name in ("exit", "halt") or method.throws:
                return True
            if not method.owner.is_library and self._throws_or_exits:
                return True
        catchers = self.by_kind["try_statement"] + self.by_kind["try_with_resources_statement"]
        return any(not node.span.contains(catcher.span) for catcher in catchers)

    @cached_property
    def _throws_or_exits(self) -> bool:
        calls = self.by_kind["method_invocation"]
        return bool(self.by_kind["throw_statement"]) or any(self.library_call(call)[1] == "exit" for call in calls)

    @cached_property
    def _places(self) -> dict[Node, int]:
        holders = (self.by_kind[kind] for kind in ("block", "constructor_body", "switch_block_statement_group"))
        return {child: at for nodes in holders for node in nodes for at, child in enumerate(node.children)}

    def before(self, statement: Node, most: int) -> list[Node]:
        """The statements before it in its block, the nearest first."""
        at = self._places.get(statement, 0)
        siblings = statement.parent.children[max(0, at - most) : at] if statement.parent else []
        return [each for each in reversed(siblings) if each.is_named and each.kind != "switch_label"]

    def after(self, statement: Node, most: int) -> list[Node]:
        if statement not in self._places or statement.parent is None:
            return []
        at = self._places[statement] + 1
        return [each for each in statement.parent.children[at : at + most] if each.is_named]

    def statement_of(self, node: Node) -> Node:
        """The nearest statement that stands in a block."""
        return next((each for each in (node, *node.ancestors()) if each in self._places), node)


def loop_around(node: Node) -> Node | None:
    for above in node.ancestors():
        if above.kind in LOOPS or above.kind in ("lambda_expression", "class_body"):
            return above if above.kind in LOOPS else None
    return None
