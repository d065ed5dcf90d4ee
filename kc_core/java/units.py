"""A unit: one method with the helpers and fields that it uses. Everything is judged a unit at a time."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property

from kc_core.java.syntax import Node, parse_members

_BLANK_VALUE = re.compile(r"""(0|-1)(\.0*)?[dfl]?|false|null|" ?"|'( |\\0)'""", re.I)
_TO_DO = re.compile(r"(//|/\*).*(to.?do|your code|replace|implement|stub|placeholder)", re.I)
_LITERAL_WORDS = frozenset({"true", "false", "null_literal"})


@dataclass(frozen=True)
class Signature:
    """Types are Java's spelling without spaces: `int`, `String`, `double[][]`, `ArrayList<Integer>`."""

    name: str
    parameters: tuple[str, ...]
    returns: str


@dataclass(frozen=True)
class Variable:
    name: str
    type: str
    role: str  # "parameter" (of the unit's own method), "index" (declared by a for loop), "local" or "field"
    declaration: Node  # the identifier that declares it


@dataclass(frozen=True, eq=False)
class Unit:
    """`text` is the method's source and then its helpers' and fields'; every node's offsets index it."""

    text: str
    root: Node
    owner: str = ""  # the class's name, which may qualify a call to a helper

    @staticmethod
    def parse(text: str, owner: str = "") -> Unit | None:
        """The unit of the first method in `text`, or None where the syntax is broken or there is no method."""
        root = parse_members(text)
        if root and any(member.kind == "method_declaration" and member.get("body") for member in root.children):
            return Unit(text, root, owner)
        return None

    def __reduce__(self) -> tuple[object, tuple[str, str]]:
        return Unit.parse, (self.text, self.owner)  # worker processes get the text, not the tree

    @cached_property
    def methods(self) -> list[Node]:
        return [member for member in self.root.children if member.kind == "method_declaration" and member.get("body")]

    @property
    def entry(self) -> Node:
        return self.methods[0]

    @cached_property
    def signature(self) -> Signature:
        return signature_of(self.entry)

    @cached_property
    def parameter_names(self) -> tuple[str, ...]:
        return tuple(name.text for name, _ in parameters_of(self.entry))

    @cached_property
    def is_stub(self) -> bool:
        """Whether the method is as a starter file leaves it: empty, or one placeholder statement."""
        statements = self.entry["body"].named
        if len(statements) != 1:
            return not statements
        only = statements[0]
        if only.kind != "return_statement":
            return only.kind == "throw_statement"
        is_marked = bool(_TO_DO.search(self.entry.text))
        return all(_is_placeholder(value) or (is_marked and is_literal(value)) for value in only.named)

    @cached_property
    def variables(self) -> dict[Node, Variable]:
        """The variable behind each identifier that declares or uses one."""
        resolved: dict[Node, Variable] = {}
        fields: dict[str, Variable] = {}
        for member in sorted(self.root.children, key=lambda member: member.kind != "field_declaration"):
            self._resolve(member, fields, resolved)
        return resolved

    def _resolve(self, node: Node, scope: dict[str, Variable], resolved: dict[Node, Variable]) -> None:
        if node.kind in _SCOPES:
            scope = dict(scope)
        for child in node.children:
            if child.children:
                self._resolve(child, scope, resolved)
            elif child.kind == "identifier":
                if child.field == "name" and node.kind in _DECLARERS:
                    scope[child.text] = Variable(child.text, declared_type(child), self._role(node), child)
                if child.text in scope and _names_variable(child, node):
                    resolved[child] = scope[child.text]

    def _role(self, declarer: Node) -> str:
        above = [node.kind for node in declarer.ancestors()]
        if "formal_parameters" in above and self.entry.span.contains(declarer.span):
            return "parameter"
        if above[0] == "field_declaration":
            return "field"
        return "index" if above[:2] == ["local_variable_declaration", "for_statement"] else "local"


_SCOPES = frozenset(
    {"method_declaration", "block", "for_statement", "enhanced_for_statement", "catch_clause", "switch_block"}
)
_DECLARERS = frozenset({"variable_declarator", "formal_parameter", "enhanced_for_statement", "catch_formal_parameter"})


def signature_of(method: Node) -> Signature:
    types = tuple(java_type for _, java_type in parameters_of(method))
    return Signature(method["name"].text, types, declared_type(method["name"]))


def parameters_of(method: Node) -> list[tuple[Node, str]]:
    """The name and type of each parameter; a variable-arity one counts as an array."""
    parameters = [p for p in method["parameters"].named if p.kind != "receiver_parameter"]
    names = [(p.named[-1] if p.kind == "spread_parameter" else p).get("name") for p in parameters]
    return [(name, declared_type(name)) for name in names if name]


def declared_type(name: Node) -> str:
    """The type that the declaration of `name` gives it, with `int a[]` read as `int[] a`."""
    declarer = name.parent
    assert declarer and declarer.parent
    holder = declarer.parent if declarer.kind == "variable_declarator" else declarer
    if holder.kind == "spread_parameter":
        return _spelling(holder.named[-2]) + "[]"
    return _spelling(holder.get("type")) + _spelling(declarer.get("dimensions")) or "Exception"


def is_literal(node: Node) -> bool:
    return node.kind.endswith("_literal") or node.kind in _LITERAL_WORDS


def _spelling(node: Node | None) -> str:
    text = "".join(token.text for token in node.tokens()) if node else ""
    return text.replace("java.util.", "").replace("java.lang.", "")


def _names_variable(identifier: Node, parent: Node) -> bool:
    if identifier.field == "name":
        return parent.kind in _DECLARERS
    if identifier.field == "field":
        return parent["object"].kind == "this"
    return parent.kind not in ("labeled_statement", "break_statement", "continue_statement")


def _is_placeholder(value: Node) -> bool:
    if value.kind in ("array_creation_expression", "object_creation_expression"):
        return all(token.kind != "identifier" for token in value.tokens())
    return bool(_BLANK_VALUE.fullmatch(value.text))
