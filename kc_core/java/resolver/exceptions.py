"""`throw` and `try`, and that each checked exception is caught or declared."""

from __future__ import annotations

from collections.abc import Sequence

from kc_core.java.resolver.scopes import Scope
from kc_core.java.resolver.state import Resolver
from kc_core.java.resolver.type_names import dimensions, value_type
from kc_core.java.resolver.variables import declare, local_modifiers
from kc_core.java.syntax import Node, unwrap
from kc_core.java.types import THROWABLE, UNKNOWN, Type, array_of, class_type

_UNCHECKED = (class_type("java.lang.RuntimeException"), class_type("java.lang.Error"))


def _is_among(r: Resolver, thrown: Type, handled: Sequence[Type]) -> bool:
    return any(r.hierarchy.is_subtype(thrown, each) for each in handled)


def require_declared(r: Resolver, first: int, declared: Sequence[Type], kind: str = "unhandled-exception") -> None:
    """Settles what has been thrown since `r.thrown` had `first` items."""
    handled = [*_UNCHECKED, *(each.erasure for each in declared)]
    for thrown, node in r.thrown[first:]:
        if not _is_among(r, thrown, handled):
            r.error(node, kind, thrown)
    del r.thrown[first:]


def exception_type(r: Resolver, node: Node, scope: Scope) -> Type:
    java_type = value_type(r, node, scope)
    return java_type if r.hierarchy.is_subtype(java_type, THROWABLE) else r.error(node, "not-throwable", java_type)


def _throw(r: Resolver, node: Node, scope: Scope) -> None:
    value = node.children[1]
    java_type = r.value(value, scope)
    if not r.hierarchy.is_subtype(java_type, THROWABLE):
        java_type = r.error(value, "not-throwable", java_type)
    variable = r.typed.variable(unwrap(value))
    declarer = variable.declaration.parent if variable and variable.declaration else None
    # A caught exception that is thrown again is only what its `try` could throw, which is narrower than its type.
    is_rethrown = declarer is not None and declarer.kind == "catch_formal_parameter"
    r.thrown.append((UNKNOWN if is_rethrown else java_type, node))


def _try(r: Resolver, node: Node, scope: Scope) -> None:
    first, inside = len(r.thrown), scope
    resources = node.get("resources")
    for resource in resources.named if resources else ():
        inside = _resource(r, resource, inside)
    r.statement(node["body"], inside)
    thrown = r.thrown[first:]
    del r.thrown[first:]
    caught: list[Type] = []
    for clause in node.children:
        if clause.kind == "catch_clause":
            caught += _catch(r, clause, scope, caught, [each for each, _ in thrown])
        elif clause.kind == "finally_clause":
            r.statement(clause.children[1], scope)
    r.thrown += [(each, at) for each, at in thrown if each is UNKNOWN or not _is_among(r, each, caught)]


def _resource(r: Resolver, node: Node, scope: Scope) -> Scope:
    written = node.get("type")
    if written is None:
        java_type = r.value(node.children[0], scope)
    else:
        if written.text == "var":
            java_type = r.value(node["value"], scope)
        else:
            java_type = array_of(value_type(r, written, scope), dimensions(node.get("dimensions")))
            r.assign(node["value"], scope, java_type)
        variable = declare(r, node["name"], java_type, scope, "local", frozenset({"final"}))
        variable.initialiser = node["value"]
        scope = scope.with_variables([variable])
    if not r.hierarchy.is_subtype(java_type, class_type("java.lang.AutoCloseable")):
        r.error(node, "wrong-type", java_type, "AutoCloseable")
    closers = (member.method for member in r.hierarchy.members(java_type, "close") if not member.parameter_types)
    r.thrown += [(thrown, node) for method in closers for thrown in method.throws]
    return scope


def _catch(r: Resolver, clause: Node, scope: Scope, earlier: list[Type], thrown: list[Type]) -> list[Type]:
    parameter = clause.children[2]
    written = next(child for child in parameter.children if child.kind == "catch_type")
    types = [exception_type(r, each, scope) for each in written.named]
    for node, java_type in zip(written.named, types, strict=True):
        if r.hierarchy.is_open(java_type):
            continue
        if any(each is not UNKNOWN and r.hierarchy.is_subtype(java_type, each) for each in earlier):
            r.error(node, "already-caught", java_type)
        elif not r.typed.unknown and not any(
            r.hierarchy.is_subtype(each, java_type) or r.hierarchy.is_subtype(java_type, each)
            for each in (*thrown, *_UNCHECKED)
        ):
            r.error(node, "never-thrown", java_type)
    common = r.hierarchy.common_supertype(types)
    variable = declare(r, parameter["name"], common, scope, "parameter", local_modifiers(r, parameter))
    r.statement(clause["body"], scope.with_variables([variable]))
    return types


STATEMENTS = {"throw_statement": _throw, "try_statement": _try, "try_with_resources_statement": _try}
