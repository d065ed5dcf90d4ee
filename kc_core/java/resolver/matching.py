"""`instanceof`, patterns, and where the variables that they bind are in scope."""

from __future__ import annotations

from kc_core.java.declared import VariableSymbol
from kc_core.java.resolver.scopes import Scope
from kc_core.java.resolver.state import Resolver
from kc_core.java.resolver.type_names import value_type
from kc_core.java.resolver.variables import declare
from kc_core.java.syntax import Node, unwrap
from kc_core.java.types import BOOLEAN, UNKNOWN, Type, class_type


def instanceof(r: Resolver, node: Node, scope: Scope, wanted: Type | None) -> Type:
    tested = r.value(node.children[0], scope)
    if tested.is_primitive:
        tested = r.error(node.children[0], "wrong-operand", "instanceof", tested)
    if record := node.get("pattern"):
        pattern(r, record, tested, scope)
    else:
        _type_pattern(r, node["right"], node.get("name"), tested, scope)
    return BOOLEAN


def pattern(r: Resolver, node: Node, tested: Type, scope: Scope) -> Type:
    r.has_patterns = True
    parts = node.named
    if node.kind == "pattern":
        java_type = pattern(r, parts[0], tested, scope)
    elif node.kind == "record_pattern":
        java_type = _type_pattern(r, parts[0], None, tested, scope)
        record, components = r.hierarchy.symbol(java_type), parts[1].named
        types = [r.hierarchy.seen_from(java_type, field.type) for field in record.components] if record else []
        if len(types) != len(components):
            types = [r.error(node, "record-pattern", java_type) if record else UNKNOWN] * len(components)
        for component, component_type in zip(components, types, strict=True):
            pattern(r, component, component_type, scope)
    else:
        java_type = _type_pattern(r, parts[0], parts[1], tested, scope) if len(parts) == 2 else tested
    r.typed.types[node] = java_type
    return java_type


def _type_pattern(r: Resolver, written: Node, name: Node | None, tested: Type, scope: Scope) -> Type:
    java_type = r.typed.types[written] = tested if written.text == "var" else value_type(r, written, scope)
    if not r.hierarchy.is_castable(tested, java_type):
        r.error(written, "bad-cast", tested, java_type)
    record = r.hierarchy.symbol(java_type)
    if record and record.kind == "record" and record.type_parameters and not java_type.arguments:
        inferred = tested.arguments if tested.name == record.name else (UNKNOWN,) * len(record.type_parameters)
        java_type = r.hierarchy.without_wildcards(class_type(record.name, inferred))
    if name:
        r.has_patterns = True
        declare(r, name, java_type, scope, "local")
    return java_type


def bound_by(r: Resolver, pattern_node: Node) -> list[VariableSymbol]:
    return [r.typed.variables[token] for token in pattern_node.tokens() if token in r.typed.variables]


def with_bindings(r: Resolver, scope: Scope, condition: Node, truth: bool) -> Scope:
    """The scope in which the condition is known to be true, or false."""
    if not r.has_patterns:
        return scope
    node = unwrap(condition)
    if node.kind == "instanceof_expression" and truth:
        return scope.with_variables(bound_by(r, node.children[-1]))
    if node.kind == "unary_expression":
        return with_bindings(r, scope, node.children[1], not truth)
    if node.kind == "binary_expression" and node.children[1].kind == ("&&" if truth else "||"):
        return with_bindings(r, with_bindings(r, scope, node.children[0], truth), node.children[2], truth)
    return scope


EXPRESSIONS = {"instanceof_expression": instanceof}
