"""The state of the pass, and the steps that every kind of node shares."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from kc_core.java.declared import ClassSymbol, VariableSymbol
from kc_core.java.errors import compile_error
from kc_core.java.resolver.scopes import Scope
from kc_core.java.syntax import Node, unwrap
from kc_core.java.typed import TypedTree, Unknown
from kc_core.java.types import BOOLEAN, NUMERIC, STRING, UNKNOWN, VOID, Type, constant_fits, unboxed

_MOST_REMARKS = 100


@dataclass(frozen=True)
class Rules:
    """How each kind of node is resolved. The modules that hold them need each other only through this."""

    expressions: Mapping[str, Callable[[Resolver, Node, Scope, Type | None], Type]]
    statements: Mapping[str, Callable[[Resolver, Node, Scope], Scope | None]]
    local_class: Callable[[Resolver, Node, Scope, Type | None], ClassSymbol]


class Resolver:
    def __init__(self, typed: TypedTree, rules: Rules, earlier: Resolver | None = None) -> None:
        """`earlier` resolved the project in which this one resolves a fragment."""
        self.typed = typed
        self.hierarchy = typed.hierarchy
        self.rules = rules
        self.is_fragment = earlier is not None
        self.declared_in: dict[ClassSymbol, Scope] = earlier.declared_in if earlier else {}
        self.scopes: dict[Node, Scope] = {}  # at each statement, and wherever else the scope changes
        self.thrown: list[tuple[Type, Node]] = []  # exceptions that nothing has caught or declared yet
        self.guessed: set[Node] = set()  # expressions whose type arguments may differ from those that javac infers
        self.unresolved_fields: set[VariableSymbol] = set()  # whose initialisers are still to do
        self.has_patterns = self.is_fragment

    @property
    def has_said_enough(self) -> bool:
        """Then nothing more is spent on finding what a wrong name may have meant."""
        return len(self.typed.errors) + len(self.typed.unknown) > _MOST_REMARKS

    def expression(self, node: Node, scope: Scope, wanted: Type | None = None) -> Type:
        """`wanted` guides inference and is not checked."""
        rule = self.rules.expressions.get(node.kind)
        java_type = rule(self, node, scope, wanted) if rule else self.unsure(node)
        self.typed.types[node] = java_type
        return java_type

    def value(self, node: Node, scope: Scope, wanted: Type | None = None) -> Type:
        java_type = self.expression(node, scope, wanted)
        return self.error(node, "no-value") if java_type is VOID else java_type

    def statement(self, node: Node, scope: Scope) -> Scope:
        """Gives the scope after it."""
        self.scopes[node] = scope
        rule = self.rules.statements.get(node.kind)
        if rule is None:
            self.error(node.children[0] if node.children else node, "misplaced", node.tokens()[0].text)
            return scope
        return rule(self, node, scope) or scope

    def assign(self, node: Node, scope: Scope, target: Type) -> None:
        self.convert(node, self.expression(node, scope, target), target)

    def condition(self, node: Node, scope: Scope) -> None:
        java_type = self.value(node, scope, BOOLEAN)
        self.typed.conversions[node] = BOOLEAN
        if java_type is not BOOLEAN and not self.hierarchy.is_assignable(java_type, BOOLEAN):
            inner = unwrap(node)
            is_assignment = inner.kind == "assignment_expression" and inner.children[1].kind == "="
            self.error(inner, "assignment-as-condition" if is_assignment else "not-a-condition", java_type)

    def convert(self, node: Node, source: Type, target: Type) -> None:
        """As for an assignment."""
        if source is target:
            return
        self.typed.conversions[node] = target
        if source is VOID:
            self.error(node, "no-value")
        elif not self.fits(node, source, target):
            if unwrap(node) in self.guessed and self.hierarchy.is_assignable(source.erasure, target.erasure):
                self.unsure(node)
            elif source in NUMERIC and target in NUMERIC:
                self.error(node, "lossy-conversion", source, target)
            else:
                is_text = source is STRING and unboxed(target) in NUMERIC
                self.error(node, "text-as-number" if is_text else "wrong-type", source, target)

    def fits(self, node: Node, source: Type, target: Type) -> bool:
        constant = self.typed.constants.get(node)
        return self.hierarchy.is_assignable(source, target) or constant_fits(constant, source, target)

    def error(self, node: Node, kind: str, *words: object) -> Type:
        self.typed.errors.append(compile_error(node, kind, *words))
        return UNKNOWN

    def unsure(self, node: Node) -> Type:
        """For code that may be right, and cannot be typed here."""
        self.typed.unknown.append(Unknown(node.span, node.text))
        self.thrown.append((UNKNOWN, node))
        return UNKNOWN

    def gap(self, node: Node) -> Type:
        """For code that uses a value of unknown type. The cause is mostly on record already."""
        if not self.typed.errors and not self.typed.unknown:
            return self.unsure(node)
        self.thrown.append((UNKNOWN, node))
        return UNKNOWN
