"""Mutation operators on declarations. Each needs a new compilation, so each is made only where the code invites it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from rapidfuzz.distance import DamerauLevenshtein

from kc_core.hints.repair.mutations import in_order
from kc_core.hints.repair.patch import Mutation
from kc_core.java.declared import ClassSymbol, MethodSymbol
from kc_core.java.edits import TextEdit
from kc_core.java.syntax import Node, Span
from kc_core.java.units import Unit
from kc_core.problems.case import Result

_MISSPELT = 2  # letters
_MOST_WIDENED = 4
_FRACTION = re.compile(r"\d\.\d")


def declaration_mutations(unit: Unit, failure: Result) -> Iterator[Mutation]:
    for owner in unit.typed.classes.values():
        yield from _unshared_fields(owner)
        yield from _shadowed_fields(unit, owner)
        for method in (method for overloads in owner.methods.values() for method in overloads):
            yield from _renamings(unit, method, failure.missing)
    if _FRACTION.search(failure.expected):
        yield from _widenings(unit, "double")
    elif failure.outcome.overflowed:
        yield from _widenings(unit, "long")


def _renamings(unit: Unit, method: MethodSymbol, missing: str) -> Iterator[Mutation]:
    """A method that nearly has the name of one that is needed or inherited, and a constructor with a result type."""
    node, typed = method.node, unit.typed
    if node is None or node.kind != "method_declaration":
        return
    if method.name == method.owner.simple_name:
        yield Mutation(node, (TextEdit(Span(node["type"].start, node["name"].start), ""),), "constructor")
    inherited = [name for above in typed.hierarchy.lineage(method.owner)[1:] for name in above.methods]
    if method.name in inherited:
        return
    for name in dict.fromkeys((*re.findall(r"\w+", missing.partition("(")[0])[-1:], *inherited)):
        letters = DamerauLevenshtein.distance(name.lower(), method.name.lower())
        if name not in method.owner.methods and letters <= min(_MISSPELT, len(name) // 4):
            calls = (call for call in unit.root.walk() if call.kind == "method_invocation")
            names = [node["name"], *(call["name"] for call in calls if typed.method(call) is method)]
            yield Mutation(node, in_order(TextEdit(each.span, name) for each in names), "name")


def _unshared_fields(owner: ClassSymbol) -> Iterator[Mutation]:
    """A static field that changes is one value for all objects."""
    has_objects = any(constructor.node for constructor in owner.constructors)
    for field in owner.fields.values() if has_objects else ():
        if field.is_static and field.declaration and (field.is_reassigned or "final" not in field.modifiers):
            holder = next(above for above in field.declaration.ancestors() if above.kind.endswith("declaration"))
            for keyword, following in pairwise(holder.tokens()):
                if keyword.kind == "static":
                    yield Mutation(holder, (TextEdit(Span(keyword.start, following.start), ""),), "static")


def _shadowed_fields(unit: Unit, owner: ClassSymbol) -> Iterator[Mutation]:
    """A local that was meant to be the field of its name."""
    for node in (node for member in owner.members for node in member.walk()):
        declarators = node.all("declarator") if node.kind == "local_variable_declaration" else []
        if len(declarators) == 1 and declarators[0]["name"].text in owner.fields and declarators[0].get("value"):
            yield Mutation(node, (TextEdit(Span(node.start, declarators[0].start), ""),), "shadow")


def _widenings(unit: Unit, wider: str) -> Iterator[Mutation]:
    """An int that holds a result of arithmetic, and so perhaps a fraction or a large number."""
    holders = dict.fromkeys(
        declaration
        for use, variable in unit.variables.items()
        if variable.role != "index" and _is_calculated(use)
        for declaration in variable.declaration.ancestors()
        if declaration.kind in ("local_variable_declaration", "field_declaration") and declaration["type"].text == "int"
    )
    for holder in list(holders)[:_MOST_WIDENED]:
        yield Mutation(holder, (TextEdit(holder["type"].span, wider),), "type")


def _is_calculated(use: Node) -> bool:
    parent = use.parent
    if parent is None or use.field not in ("left", "name") or parent.kind == "binary_expression":
        return False
    return any(token.kind in ("+=", "*=", "/=", "+", "*", "/") for token in parent.tokens())
