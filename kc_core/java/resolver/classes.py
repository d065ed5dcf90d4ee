"""Resolves the code in a class, and checks the class against those that it inherits from."""

from __future__ import annotations

from kc_core.java.declared import CONSTRUCTOR, ClassSymbol, MethodSymbol
from kc_core.java.rejections import Unsupported
from kc_core.java.resolver import declarations, overloads
from kc_core.java.resolver.calls import construct
from kc_core.java.resolver.exceptions import require_declared
from kc_core.java.resolver.names import is_accessible
from kc_core.java.resolver.scopes import Body, Results, Scope
from kc_core.java.resolver.state import Resolver
from kc_core.java.resolver.variables import resolve_field
from kc_core.java.syntax import CLASS_KINDS, METHOD_KINDS, Node
from kc_core.java.types import OBJECT, UNKNOWN, Type

_OPENNESS = ("private", "", "protected", "public")


def local_class(r: Resolver, node: Node, scope: Scope, extended: Type | None) -> ClassSymbol:
    """One that is declared in a block, or an anonymous one with the type that it extends."""
    if r.is_fragment:
        raise Unsupported("a fragment cannot declare a class", node)
    symbols = declarations.enter_class(r, node, scope, is_local=True)
    for symbol in symbols:
        declarations.declare_supertypes(r, symbol)
    symbol = symbols[0]
    if extended:
        parent = r.hierarchy.symbol(extended)
        if parent and parent.is_interface:
            symbol.interfaces = (extended,)
        else:
            symbol.superclass = extended
    for each in symbols:
        declarations.declare_members(r, each)
    r.hierarchy.forget()
    if extended and node.parent and (call := r.typed.call(node.parent)):
        symbol.super_constructor = call.method
        symbol.constructors[0].parameter_types = call.parameter_types
    resolve_class(r, symbol)
    return symbol


def resolve_class(r: Resolver, symbol: ClassSymbol) -> None:
    _check_complete(r, symbol)
    if symbol.constructors and symbol.super_constructor is None:
        _find_super_constructor(r, symbol)
    for member in symbol.members:
        first = len(r.thrown)
        if member.kind in METHOD_KINDS:
            _method(r, r.typed.methods[member], member)
        elif member.kind in ("field_declaration", "constant_declaration"):
            for declarator in member.all("declarator"):
                resolve_field(r, r.typed.variables[declarator.children[0]])
        elif member.kind in ("block", "static_initializer"):
            scope = declarations.inside_of(r, symbol, member.kind != "block")
            r.statement(member if member.kind == "block" else member.children[1], scope)
        elif member.kind == "enum_constant":
            scope = r.scopes[member] = declarations.inside_of(r, symbol, is_static=True)
            construct(r, member, symbol.type, scope)
            if body := member.get("body"):
                local_class(r, body, scope, symbol.type)
        elif member.kind in CLASS_KINDS:
            if member in r.typed.named_classes:
                resolve_class(r, r.typed.named_classes[member])
        elif member.kind != "annotation_type_element_declaration":
            r.error(member, "statement-outside-method")
        if symbol.simple_name or symbol.is_implicit:  # what an anonymous class's set-up throws, its `new` throws
            require_declared(r, first, [thrown for each in symbol.constructors for thrown in each.throws])


def _name_of(symbol: ClassSymbol) -> Node:
    assert symbol.node
    return symbol.node.get("name") or symbol.node.children[0]


def _check_complete(r: Resolver, symbol: ClassSymbol) -> None:
    if symbol.is_interface or symbol.is_implicit or "abstract" in symbol.modifiers or r.hierarchy.is_open(symbol.type):
        return
    if symbol.kind == "enum" and any(member.get("body") for member in symbol.members if member.kind == "enum_constant"):
        return
    for method in r.hierarchy.unimplemented(symbol):
        own = (each for above in r.hierarchy.lineage(symbol) for each in above.methods.get(method.name, ()))
        types = (*symbol.supertypes, *(parameter for each in own for parameter in each.parameter_types))
        is_unsure = any(each.has_unknown for each in types)
        is_implied = symbol.kind == "record" and method.key in ("equals(Object)", "hashCode()", "toString()")
        if not is_unsure and not is_implied:
            kind = "abstract-in-concrete" if method.owner is symbol else "missing-method"
            seen = next(member for member in r.hierarchy.alike(symbol, method) if member.method is method)
            spelled = f"{method.name}({', '.join(map(str, seen.parameter_types))})"
            r.error(_name_of(symbol), kind, spelled, method.owner.simple_name)
            return


def _find_super_constructor(r: Resolver, symbol: ClassSymbol) -> None:
    parent = symbol.superclass
    if parent is None or symbol.kind != "class" or r.hierarchy.symbol(parent) is None:
        return
    scope = declarations.inside_of(r, symbol)
    usable = [member for member in r.hierarchy.members(parent, CONSTRUCTOR) if is_accessible(r, member.method, scope)]
    choices = overloads.applicable(r.hierarchy, usable, [])
    symbol.super_constructor = choices[0].member.method if choices else None
    if parent is OBJECT or not symbol.simple_name:
        return
    for constructor in symbol.constructors:
        statements = constructor.node["body"].children if constructor.node else []
        if not any(statement.kind == "explicit_constructor_invocation" for statement in statements):
            place = statements[0] if statements else _name_of(symbol)
            if symbol.super_constructor:
                first = len(r.thrown)
                r.thrown += [(thrown, place) for thrown in symbol.super_constructor.throws]
                require_declared(r, first, constructor.throws)
            elif not r.hierarchy.is_open(parent):
                r.error(place, "missing-super-call", parent)


def _method(r: Resolver, method: MethodSymbol, node: Node) -> None:
    body, name = node.get("body"), node["name"]
    if not method.is_constructor:
        _check_overriding(r, method, node)
    if body is None:
        if not method.modifiers & {"abstract", "native"}:
            r.error(name, "missing-body", method.name)
        return
    if method.is_abstract:
        r.error(name, "abstract-with-body", method.name)
    if method.is_constructor and (wrong := method.modifiers & {"static", "final"}):
        r.error(name, "misplaced", min(wrong))
    imports = r.declared_in[method.owner].body.imports
    inside = Body(imports, method.owner, method.is_static, method, Results(method.returns))
    types = {variable.name: variable for variable in method.type_parameters}
    first = len(r.thrown)
    r.statement(body, Scope(inside, None, types).with_variables(method.parameters))
    require_declared(r, first, method.throws)


def _check_overriding(r: Resolver, method: MethodSymbol, node: Node) -> None:
    owner, name = method.owner, node["name"]
    if any(each.has_unknown for each in (*method.parameter_types, *owner.supertypes)):
        return
    inherited = [
        member
        for member in r.hierarchy.alike(owner, method)
        if member.method.owner is not owner
        and (
            _openness(member.method) > 1 or (_openness(member.method) and member.method.owner.package == owner.package)
        )
    ]
    is_accessor = any(component.name == method.name for component in owner.components)
    if "@Override" in method.modifiers and not (inherited or is_accessor or r.hierarchy.is_open(owner.type)):
        r.error(node.children[0].children[0], "overrides-nothing", method.name)
    for other, _, returns in inherited:
        words = method.name, other.owner.simple_name
        if "final" in other.modifiers or other.is_static != method.is_static:
            r.error(name, "cannot-override", *words)
        elif _openness(method) < _openness(other):
            r.error(name, "weaker-access", *words, _OPENNESS[_openness(other)] or "not private")
        elif not _may_return(r, method.returns, returns):
            r.error(name, "override-returns", *words, returns)
        else:
            first = len(r.thrown)
            r.thrown += [(thrown, name) for thrown in method.throws]
            require_declared(r, first, other.throws, kind="override-throws")
            continue
        return


def _may_return(r: Resolver, own: Type, inherited: Type) -> bool:
    if own.is_reference and inherited.is_reference:
        return r.hierarchy.is_subtype(own.erasure, inherited.erasure)
    return own is inherited or UNKNOWN in (own, inherited)


def _openness(method: MethodSymbol) -> int:
    return next((at for at, word in enumerate(_OPENNESS) if word in method.modifiers), 1)
