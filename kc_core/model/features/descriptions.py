"""What the KCs' VAE is told about a subtree: its structure, its variables' roles, and its place in the flow of control.

A description holds nothing of the problem, no name or constant of the student's, and no construct. So the same plan
has the same description in any program, and which plans there are is left for the VAE and k-means to find.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from kc_core.java.layout import LOOPS, operator_of
from kc_core.java.syntax import METHOD_KINDS, Node, unwrap
from kc_core.java.units import Unit
from kc_core.model.features.operations import STORES, Operation, enclosing, operation_of, store_of, type_class
from kc_core.model.features.roles import Roles
from kc_core.model.features.subtrees import is_subtree, operation_at

Description = tuple[str, ...]

# By a feature's first letter. Links weigh most, since they are what makes a plan of a construct.
WEIGHTS = {
    "F": 3.0,  # the family of its operation
    "D": 2.0,  # the operation in detail
    "O": 1.5,  # what an operand is
    "T": 1.0,  # an operand's type
    "V": 1.0,  # a fact about one of its variables
    "P": 1.0,  # what takes its value
    "E": 0.7,  # an effect of the code that it controls
    "L": 8.0,  # a link between its variables and those of the code that it controls, or that controls it
    "C": 1.0,  # what it stands inside
}
_MOST_EFFECTS = 3  # of a branch; a longer one is many things, and no part of one plan
_LARGEST_NODE = 400  # characters of an operand or a condition whose variables are looked at
_EXITS = frozenset({"return_statement", "break_statement", "continue_statement", "throw_statement"})
_CONTROLS = LOOPS | {"if_statement", "ternary_expression"}
_OBJECT_METHODS = frozenset({"toString", "equals", "hashCode", "compareTo"})


def describe(subtree: Node, unit: Unit) -> Description:
    return _describer(unit).describe(core_of(operation_at(subtree)))


def core_of(node: Node) -> Node:
    """Code that only passes on a value is that value, and a loop or a lone `if` is its condition."""
    inner = None
    if node.kind in STORES:
        target, value, operator = store_of(node)
        inner = None if operator or target.kind == "array_access" else value
    elif node.kind == "return_statement" and node.named:
        inner = node.named[0]
    elif operator_of(node) == "!":
        inner = node["operand"]
    elif node.kind in _CONTROLS and not node.get("alternative") and node.field != "alternative":
        inner = node.get("condition")
    if inner and is_subtree(inner := unwrap(inner)) and (inner.kind != "field_access" or node.kind in _CONTROLS):
        return core_of(inner)
    return node


@lru_cache(maxsize=4)
def _describer(unit: Unit) -> _Describer:
    return _Describer(unit)


class _Describer:
    def __init__(self, unit: Unit) -> None:
        self._typed = unit.typed
        self._roles = Roles(unit)
        self._known: dict[Node, Description] = {}

    def describe(self, node: Node) -> Description:
        while node.parent and self._operation(node).family == self._operation(node.parent).family == "join":
            node = node.parent
        if node not in self._known:
            operation = self._operation(node)
            features = {f"F{operation.family}", f"D{operation}", *self._operands(node), *self._context(node)}
            self._known[node] = tuple(sorted(features))
        return self._known[node]

    def _operation(self, node: Node) -> Operation:
        return operation_of(node, self._typed)

    def _operands(self, node: Node) -> Iterator[str]:
        """Each is told together with the operation's family: a constant to print is not like one to compare with."""
        family, typed = self._operation(node).family, self._typed
        if family == "join":
            return  # its operands are only the two pieces that happen to come last
        operands = [unwrap(operand) for operand in _operands_of(node)]
        for operand in operands:
            variable = typed.variable(operand)
            if variable and not variable.declaration and variable.constant is None:
                continue  # System.out, which the operation has told
            yield f"T{family} {type_class(typed.type_of(operand), typed)}"
            if typed.constant(operand) is not None or operand.kind == "null_literal":
                yield f"O{family} constant"
            elif variable:
                kind = self._roles.kind(variable)
                yield f"O{family} {kind if kind in ('field', 'counter') else 'variable'}"
                yield from (f"V{fact}" for fact in self._roles.facts(variable))
            else:
                yield f"O{family} {self._operation(core_of(operand)).family}"
        if family == "logic" and self._shared(*operands):
            yield "Lboth sides test one variable"

    def _context(self, node: Node) -> Iterator[str]:
        method = enclosing(node, METHOD_KINDS)
        if method and method.kind != "method_declaration":
            yield "Cconstructor"
        elif method and method["name"].text in _OBJECT_METHODS:
            yield f"C{method['name'].text}"
        control = controlled_by(node)
        if control:
            yield from self._as_condition(node, control)
        elif node.kind in _CONTROLS:
            yield from self._effects(node)
        elif node.kind in STORES or node.kind in _EXITS or _parent(node).kind == "expression_statement":
            yield from self._as_statement(node)
        else:
            yield f"P{self._operation(_parent(node)).family}"

    def _as_condition(self, node: Node, control: Node) -> Iterator[str]:
        if control.kind in LOOPS:
            yield "Lends a loop"
            return
        parent = _parent(node)
        if self._operation(parent).family == "logic" and self._shared(parent["left"], parent["right"]):
            yield "Lone of two tests of a variable"
        if control.kind == "if_statement":
            yield from self._effects(control)

    def _effects(self, control: Node) -> Iterator[str]:
        """What a branch or a loop's body does, and whether it changes what was tested."""
        statements = statements_of(control.get("consequence") or control["body"])
        if control.kind in LOOPS:
            statements = [inner for one in statements for inner in statements_of(one.get("consequence") or one)]
        elif len(statements) == 1 and statements[0].kind in _EXITS and not control.get("alternative"):
            following = [one for one in statements_of(_parent(control)) if one.start > control.start]
            if any(self._operation(one).family == "store field" for one in following):
                yield "Lguards a field"
        for statement in statements[-_MOST_EFFECTS:]:
            operation = self._operation(statement)
            if statement.kind in ("break_statement", "continue_statement"):
                yield f"L{statement.kind}"
            elif operation.family == "store field":
                yield "Lguards a field"
            elif statement.kind in STORES and (condition := control.get("condition")):
                is_tested = self._shared(store_of(statement).target, condition)
                yield f"Lchanges what it tests by {operation.detail}" if is_tested else f"E{operation.family}"
            else:
                yield f"E{operation.family}"

    def _as_statement(self, node: Node) -> Iterator[str]:
        if node.field in ("init", "update"):
            yield "Lin a for loop's head"
            return
        if enclosing(node, LOOPS):
            yield "Cloop"
        guard = enclosing(node, _CONTROLS)
        if guard and guard.kind == "if_statement":
            yield "Cbranch"
            if node.kind in STORES and self._shared(store_of(node).target, guard["condition"]):
                yield "Lchanges what was tested"

    def _shared(self, first: Node, second: Node) -> bool:
        if max(first.end - first.start, second.end - second.start) > _LARGEST_NODE:
            return False
        return not self._roles.variables_in(first).isdisjoint(self._roles.variables_in(second))


def _operands_of(node: Node) -> list[Node]:
    if node.kind in STORES:
        target, value, _ = store_of(node)
        return [target, value] if value else [target]
    if node.kind in ("method_invocation", "object_creation_expression"):
        return node["arguments"].named
    if node.kind == "enhanced_for_statement":
        return [node["value"]]
    if node.kind in ("identifier", "field_access"):
        return [node]
    if node.kind in ("binary_expression", "array_access", "return_statement", "ternary_expression"):
        return node.named
    return []


def controlled_by(node: Node) -> Node | None:
    """The `if`, loop or `?:` whose condition this is, or is joined into with &&, || and !."""
    while node.parent and (
        node.parent.kind == "parenthesized_expression" or operator_of(node.parent) in ("&&", "||", "!")
    ):
        node = node.parent
    return node.parent if node.field == "condition" and node.parent and node.parent.kind in _CONTROLS else None


def _parent(node: Node) -> Node:
    """The node that takes its value, or else the node itself."""
    wrappers = ("parenthesized_expression", "argument_list", "variable_declarator")
    return next((above for above in node.ancestors() if above.kind not in wrappers), node)


def statements_of(node: Node) -> list[Node]:
    statements = node.named if node.kind in ("block", "constructor_body") else [node]
    return [one.named[0] if one.kind == "expression_statement" else one for one in statements]
