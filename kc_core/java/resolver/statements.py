"""Statements, but for `switch` and `try`."""

from __future__ import annotations

from kc_core.java.flow import can_complete
from kc_core.java.resolver.functions import give_result
from kc_core.java.resolver.matching import with_bindings
from kc_core.java.resolver.scopes import Scope
from kc_core.java.resolver.state import Resolver
from kc_core.java.resolver.type_names import dimensions, value_type
from kc_core.java.resolver.variables import check_name, declare, initialise, local_modifiers
from kc_core.java.syntax import CLASS_KINDS, KEYWORDS, STATEMENT_EXPRESSIONS, Node, unwrap
from kc_core.java.types import NULL, OBJECT, UNKNOWN, VOID, Type, array_of, class_type


def _block(r: Resolver, node: Node, scope: Scope) -> None:
    for statement in node.children[1:-1]:
        scope = r.statement(statement, scope)


def _branch(r: Resolver, node: Node, scope: Scope) -> None:
    """The body of an `if` or a loop."""
    if node.kind == "local_variable_declaration" or node.kind in CLASS_KINDS:
        r.error(node, "declaration-without-braces")
    r.statement(node, scope)


def _locals(r: Resolver, node: Node, scope: Scope) -> Scope:
    modifiers, written = local_modifiers(r, node), node["type"]
    base = None if written.kind == "type_identifier" and written.text == "var" else value_type(r, written, scope)
    for declarator in node.all("declarator"):
        name, value = declarator.children[0], declarator.get("value")
        if base is None:
            java_type = r.value(value, scope) if value else NULL
            java_type = r.typed.types[written] = r.error(name, "var-without-type") if java_type is NULL else java_type
        else:
            java_type = array_of(base, dimensions(declarator.get("dimensions")))
        variable = declare(r, name, java_type, scope, "local", modifiers)
        variable.initialiser = value
        scope = scope.with_variables([variable])
        if value:
            r.scopes[value] = scope
            if base is not None:
                initialise(r, variable, value, scope)
            elif "final" in modifiers:
                variable.constant = r.typed.constant(value)
    return scope


def effect(r: Resolver, node: Node, scope: Scope) -> None:
    """An expression that stands as a statement."""
    if node.kind == "switch_expression":
        r.statement(node, scope)
    elif node.kind in STATEMENT_EXPRESSIONS or node.text in KEYWORDS - {"this", "true", "false", "null"}:
        r.expression(node, scope)
    else:
        is_comparison = node.kind == "binary_expression" and node.children[1].kind == "=="
        r.error(node, "comparison-as-statement" if is_comparison else "not-a-statement")
        r.expression(node, scope)


def _expression_statement(r: Resolver, node: Node, scope: Scope) -> None:
    effect(r, node.children[0], scope)


def _if(r: Resolver, node: Node, scope: Scope) -> Scope:
    _, condition, then, *rest = node.children
    r.condition(condition, scope)
    when_true, when_false = with_bindings(r, scope, condition, True), with_bindings(r, scope, condition, False)
    _branch(r, then, when_true)
    if rest:
        _branch(r, rest[1], when_false)
    if when_false is not scope and not can_complete(then, r.typed):
        return when_false
    return when_true if when_true is not scope and rest and not can_complete(rest[1], r.typed) else scope


def _while(r: Resolver, node: Node, scope: Scope) -> Scope:
    r.condition(node["condition"], scope)
    _branch(r, node["body"], with_bindings(r, scope, node["condition"], True))
    return with_bindings(r, scope, node["condition"], False)


def _do(r: Resolver, node: Node, scope: Scope) -> Scope:
    _branch(r, node["body"], scope)
    r.condition(node["condition"], scope)
    return with_bindings(r, scope, node["condition"], False)


def _for(r: Resolver, node: Node, scope: Scope) -> None:
    for part in node.children:
        if part.kind == "local_variable_declaration" and part.field == "init":
            scope = r.statement(part, scope)
        elif part.field == "condition":
            r.scopes[part] = scope
            r.condition(part, scope)
            scope = with_bindings(r, scope, part, True)
        elif part.field in ("init", "update"):
            r.scopes[part] = scope
            effect(r, part, scope)
    _branch(r, node.children[-1], scope)


def _for_each(r: Resolver, node: Node, scope: Scope) -> None:
    written, value = node["type"], node["value"]
    java_type = element = element_type(r, value, r.value(value, scope))
    if written.text != "var":
        java_type = array_of(value_type(r, written, scope), dimensions(node.get("dimensions")))
        if not r.hierarchy.is_assignable(element, java_type):
            r.error(value, "wrong-element-type", element, java_type)
    r.typed.types[node] = element
    variable = declare(r, node["name"], java_type, scope, "local", local_modifiers(r, node))
    variable.initialiser = value
    _branch(r, node["body"], scope.with_variables([variable]))


def element_type(r: Resolver, node: Node, items: Type) -> Type:
    if items.is_array:
        return items.element
    if iterable := r.hierarchy.as_super(r.hierarchy.without_wildcards(items), "java.lang.Iterable"):
        return iterable.arguments[0] if iterable.arguments else OBJECT
    if r.hierarchy.is_subtype(items, class_type("java.lang.Iterable")):
        return r.gap(node)
    return r.error(node, "not-iterable", items)


def _return(r: Resolver, node: Node, scope: Scope) -> None:
    results, value = scope.body.returns, node.children[1]
    if results is None or scope.yields:
        r.error(node.children[0], "misplaced", "return")
    elif not value.is_named:
        if results.wanted not in (VOID, UNKNOWN):
            r.error(node, "return-without-value", results.wanted)
    elif results.wanted is VOID:
        r.error(value, "return-with-value")
    else:
        give_result(r, value, scope, results)


def _labeled(r: Resolver, node: Node, scope: Scope) -> None:
    label = node.children[0]
    if label.text == "default":
        r.error(label, "misplaced", "default")
    check_name(r, label)
    _branch(r, node.children[2], scope)


def _assert(r: Resolver, node: Node, scope: Scope) -> None:
    condition, *detail = node.named
    r.condition(condition, scope)
    for value in detail:
        r.value(value, scope)


def _synchronized(r: Resolver, node: Node, scope: Scope) -> None:
    if r.value(node.children[1], scope).is_primitive:
        r.error(node.children[1], "wrong-operand", "synchronized", r.typed.type_of(unwrap(node.children[1])))
    r.statement(node["body"], scope)


def _local_class(r: Resolver, node: Node, scope: Scope) -> Scope:
    symbol = r.rules.local_class(r, node, scope, None)
    return scope.with_types({symbol.simple_name: class_type(symbol.name)})


def _nothing(r: Resolver, node: Node, scope: Scope) -> None:
    """Where a jump goes is checked with the flow."""


STATEMENTS = dict.fromkeys(CLASS_KINDS, _local_class) | {
    "block": _block,
    "constructor_body": _block,
    "local_variable_declaration": _locals,
    "expression_statement": _expression_statement,
    "if_statement": _if,
    "while_statement": _while,
    "do_statement": _do,
    "for_statement": _for,
    "enhanced_for_statement": _for_each,
    "return_statement": _return,
    "labeled_statement": _labeled,
    "assert_statement": _assert,
    "synchronized_statement": _synchronized,
    "break_statement": _nothing,
    "continue_statement": _nothing,
    ";": _nothing,
}
