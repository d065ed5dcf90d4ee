"""Switch statements and expressions."""

from __future__ import annotations

from kc_core.java.flow import is_default
from kc_core.java.resolver.functions import give_result
from kc_core.java.resolver.matching import bound_by, pattern, with_bindings
from kc_core.java.resolver.operators import merge
from kc_core.java.resolver.scopes import Results, Scope
from kc_core.java.resolver.state import Resolver
from kc_core.java.syntax import Node
from kc_core.java.types import BYTE, CHAR, INT, NULL, SHORT, STRING, UNKNOWN, Type, unboxed


def _statement(r: Resolver, node: Node, scope: Scope) -> None:
    _switch(r, node, scope, None)


def _expression(r: Resolver, node: Node, scope: Scope, wanted: Type | None) -> Type:
    values: list[Node] = []
    _switch(r, node, scope, Results(wanted, values))
    if not values:
        return r.error(node.children[0], "switch-without-value")
    if wanted and not wanted.has_unknown and all(r.fits(each, r.typed.types[each], wanted) for each in values):
        r.typed.conversions.update(dict.fromkeys(values, wanted))
        return wanted
    return merge(r, values, wanted)


def _switch(r: Resolver, node: Node, scope: Scope, results: Results | None) -> None:
    selector = r.value(node["condition"], scope)
    if selector.is_primitive and selector not in (BYTE, SHORT, CHAR, INT):
        selector = r.error(node["condition"], "switch-type", selector)
    if results:
        scope = Scope(scope.body, scope.variables, scope.types, results)
    seen: set[object] = set()
    for arm in node["body"].named:
        inside = scope
        for part in arm.children:
            if part.kind == "switch_label":
                inside = _label(r, part, selector, inside, seen)
            elif results and arm.kind == "switch_rule" and part.kind == "expression_statement":
                r.scopes[part] = inside
                give_result(r, part.children[0], inside, results)
            elif part.kind not in (":", "->"):
                inside = r.statement(part, inside)
                if part.kind == "local_variable_declaration":  # it stays in scope in the cases below
                    scope = scope.with_variables(r.typed.variables[d.children[0]] for d in part.all("declarator"))
    if results and not seen & {"default", "pattern"} and selector is not UNKNOWN:
        symbol = r.hierarchy.symbol(selector)
        if symbol is None or symbol.kind != "enum" or not seen.issuperset(symbol.enum_constants):
            r.error(node.children[0], "switch-incomplete")


def _label(r: Resolver, label: Node, selector: Type, scope: Scope, seen: set[object]) -> Scope:
    """`seen` gathers what the labels so far stand for."""
    if label.parent and "_" in label.source[label.end : label.parent.children[1].start].partition("/")[0]:
        r.unsure(label)  # `case A _, B _`, of which the grammar could be shown only the first
    if is_default(label):
        if "default" in seen:
            r.error(label, "duplicate-case", "default")
        seen.add("default")
    for part in label.named:
        if part.kind == "pattern":
            pattern(r, part, selector, scope)
            scope = scope.with_variables(bound_by(r, part))
            seen.add("pattern")
        elif part.kind == "guard":
            r.scopes[part] = scope
            r.condition(part.children[1], scope)
            scope = with_bindings(r, scope, part.children[1], True)
        elif part.text != "default" and (key := _constant(r, part, selector, scope)) is not None:
            if key in seen:
                r.error(part, "duplicate-case", part.text)
            seen.add(key)
    return scope


def _constant(r: Resolver, node: Node, selector: Type, scope: Scope) -> object:
    symbol = r.hierarchy.symbol(selector)
    if node.kind == "identifier" and selector is UNKNOWN:
        return None
    if node.kind == "identifier" and symbol and symbol.kind == "enum":
        if node.text not in symbol.fields:
            r.error(node, "no-such-field", selector, node.text)
            return None
        r.typed.types[node], r.typed.variables[node] = selector, symbol.fields[node.text]
        return symbol.fields[node.text]
    java_type = r.value(node, scope)
    r.convert(node, java_type, unboxed(selector) if java_type is not NULL else selector)
    variable, value = r.typed.variable(node), r.typed.constant(node)
    if variable and "enum" in variable.modifiers:
        return variable
    if value is None and java_type not in (NULL, UNKNOWN) and not r.typed.unknown:
        r.error(node, "case-not-constant")
    return None if value is None else (java_type is STRING, value)


def _yield(r: Resolver, node: Node, scope: Scope) -> None:
    if scope.yields:
        give_result(r, node.children[1], scope, scope.yields)
    else:
        r.error(node.children[0], "misplaced", "yield")


EXPRESSIONS = {"switch_expression": _expression}
STATEMENTS = {"switch_expression": _statement, "yield_statement": _yield}
