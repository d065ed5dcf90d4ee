"""Declaring variables, with their modifiers and first values."""

from __future__ import annotations

from kc_core.java import folding
from kc_core.java.declared import VariableSymbol
from kc_core.java.resolver import type_names
from kc_core.java.resolver.scopes import Body, Scope
from kc_core.java.resolver.state import Resolver
from kc_core.java.syntax import KEYWORDS, Node
from kc_core.java.types import Type, array_of

_NO_MODIFIERS: frozenset[str] = frozenset()


def modifiers_of(r: Resolver, declaration: Node) -> frozenset[str]:
    """Keywords, and annotations such as `@Override`."""
    holder = next((child for child in declaration.children[:3] if child.kind == "modifiers"), None)
    if holder is None:
        return _NO_MODIFIERS
    words = ["@" + word["name"].text if word.is_named else word.kind for word in holder.children]
    for at, word in enumerate(words):
        if word in words[:at] and word[0] != "@":
            r.error(holder.children[at], "repeated-modifier", word)
        elif word[1:] in KEYWORDS and word[0] == "@":
            r.error(holder.children[at], "misplaced", "@")
        elif word[0] == "@" and type_names.nearest(word, ["@Override"]):
            r.error(holder.children[at], "misspelt-name", word, "@Override")
    if len({"public", "protected", "private"}.intersection(words)) > 1:
        r.error(holder, "misplaced", holder.text)
    return frozenset(words)


def local_modifiers(r: Resolver, declaration: Node) -> frozenset[str]:
    modifiers = modifiers_of(r, declaration)
    for word in sorted(modifiers):
        if word != "final" and word[0] != "@":
            r.error(declaration.children[0], "modifier-on-local", word)
    return modifiers


def check_name(r: Resolver, name: Node) -> str:
    text = name.text
    if text in KEYWORDS:
        r.error(name, "keyword-as-name", text)
    return text


def declare(
    r: Resolver, name: Node, java_type: Type, scope: Scope, kind: str, modifiers: frozenset[str] = _NO_MODIFIERS
) -> VariableSymbol:
    variable = r.typed.variables[name] = VariableSymbol(check_name(r, name), java_type, kind, name, modifiers)
    r.typed.types[name] = java_type
    if variable.name in scope.variables:
        r.error(name, "duplicate-variable", variable.name)
    return variable


def declare_parameters(r: Resolver, parameters: Node, scope: Scope) -> list[VariableSymbol]:
    found: list[VariableSymbol] = []
    for parameter in parameters.named:
        if parameter.kind == "receiver_parameter":
            continue
        if parameter.kind == "spread_parameter":
            written = next(child for child in parameter.children if child.kind in type_names.TYPE_KINDS)
            name, extra = parameter.children[-1]["name"], 1
        else:
            written, name = parameter["type"], parameter["name"]
            extra = type_names.dimensions(parameter.get("dimensions"))
        java_type = array_of(type_names.value_type(r, written, scope), extra)
        found.append(declare(r, name, java_type, scope, "parameter", local_modifiers(r, parameter)))
        scope = scope.with_variables(found[-1:])
    return found


def initialise(r: Resolver, variable: VariableSymbol, value: Node, scope: Scope) -> None:
    r.assign(value, scope, variable.type)
    if "final" in variable.modifiers and value in r.typed.constants:
        variable.constant = folding.cast(r.typed.constants[value], variable.type)


def resolve_field(r: Resolver, variable: VariableSymbol) -> None:
    """Its initialiser, once; before its turn if other code may need its constant value."""
    if variable in r.unresolved_fields and variable.owner and variable.initialiser:
        r.unresolved_fields.remove(variable)
        imports = r.declared_in[variable.owner].body.imports
        scope = r.scopes[variable.initialiser] = Scope(
            Body(imports, variable.owner, variable.is_static, field=variable)
        )
        initialise(r, variable, variable.initialiser, scope)
