"""Finding the variable, class or package that a name means."""

from __future__ import annotations

from kc_core.java import libraries
from kc_core.java.declared import ClassSymbol, MethodSymbol, VariableSymbol
from kc_core.java.resolver import type_names
from kc_core.java.resolver.scopes import Scope
from kc_core.java.resolver.state import Resolver
from kc_core.java.resolver.type_names import enclosing
from kc_core.java.resolver.variables import resolve_field
from kc_core.java.syntax import KEYWORDS, Node
from kc_core.java.types import INT, OBJECT, STRING, UNKNOWN, Type


def identifier(r: Resolver, node: Node, scope: Scope, wanted: Type | None) -> Type:
    return _variable(r, node, scope) or _missing_variable(r, node, scope)


def _variable(r: Resolver, node: Node, scope: Scope) -> Type | None:
    name = node.text
    variable = scope.variables.get(name)
    if variable and not scope.body.function:
        return _use(r, node, variable, variable.type)
    is_static = False
    for inside, owner in enclosing(r, scope):
        if variable := inside.variables.get(name):
            if variable.constant is None and capture(r, variable, scope):
                r.typed.captures[node] = variable
            return _use(r, node, variable, variable.type)
        is_static = is_static or inside.body.is_static
        variable = r.hierarchy.field(owner.type, name)
        if variable and (variable.owner is owner or not _hides_outer_field(r, variable, inside)):
            if not variable.is_static:
                r.typed.receivers[node] = owner
                if is_static and owner is not scope.body.owner and type_names.may_be_inherited(r, scope, name):
                    return r.unsure(node)
                if is_static:
                    r.error(node, "instance-from-static", name)
            _check_order(r, node, variable, scope)
            return _field(r, node, variable, owner.type, scope)
    for imported, member in scope.body.imports.statics:
        if member in (name, "*") and (variable := r.hierarchy.field(imported, name)):
            return _field(r, node, variable, imported, scope)
    return None


def _hides_outer_field(r: Resolver, inherited: VariableSymbol, scope: Scope) -> bool:
    """A superclass's private field is not inherited, so the name may mean something further out."""
    outside = list(enclosing(r, scope))[1:]
    return "private" in inherited.modifiers and any(
        inherited.name in inside.variables or inherited.name in owner.fields for inside, owner in outside
    )


def _check_order(r: Resolver, node: Node, variable: VariableSymbol, scope: Scope) -> None:
    user = scope.body.field
    if user and user.owner is variable.owner and user.is_static == variable.is_static and variable.declaration:
        is_assigned = node.field == "left" and node.parent and node.parent.children[1].kind == "="
        if user.declaration and variable.declaration.start >= user.declaration.start and not is_assigned:
            r.error(node, "used-before-declared", variable.name)


def capture(r: Resolver, variable: VariableSymbol, scope: Scope) -> bool:
    """Notes a local in each lambda and class between its use and its declaration, and says whether there was one."""
    holders = []
    for inside, owner in enclosing(r, scope):
        is_here = inside.variables.get(variable.name) is variable
        body = inside.body
        while body.function and body.around and (not is_here or variable.name in body.around.variables):
            holders.append(body.function.captured)
            body = body.around.body
        if is_here:
            break
        holders.append(owner.captured)
    for captured in holders:
        if variable not in captured:
            captured.append(variable)
    return bool(holders)


def _use(r: Resolver, node: Node, variable: VariableSymbol, java_type: Type) -> Type:
    r.typed.variables[node] = variable
    if variable.constant is not None:
        r.typed.constants[node] = variable.constant
    return java_type


def _field(r: Resolver, node: Node, variable: VariableSymbol, receiver: Type, scope: Scope) -> Type:
    assert variable.owner
    if not is_accessible(r, variable, scope):
        r.error(node, "no-access", variable.name, variable.owner.simple_name, access_word(variable))
    if "final" in variable.modifiers and (variable.type.is_primitive or variable.type is STRING):
        resolve_field(r, variable)
    java_type = variable.type
    if variable.owner.type_parameters and not variable.is_static:
        above = r.hierarchy.as_super(r.hierarchy.without_wildcards(receiver), variable.owner.name)
        java_type = r.hierarchy.seen_from(above or receiver, java_type)
    return _use(r, node, variable, java_type)


def is_accessible(r: Resolver, member: VariableSymbol | MethodSymbol, scope: Scope) -> bool:
    owner, user = member.owner, scope.body.owner
    if "public" in member.modifiers or owner is None or user is None or owner is user:
        return True
    if "private" in member.modifiers:
        return _outermost(owner) is _outermost(user)
    return owner.package == user.package or (
        "protected" in member.modifiers
        and any(owner.name in r.hierarchy.ancestors(around.type) for _, around in enclosing(r, scope))
    )


def access_word(member: VariableSymbol | MethodSymbol) -> str:
    return next((word for word in ("private", "protected") if word in member.modifiers), "not public")


def _outermost(symbol: ClassSymbol) -> ClassSymbol:
    return _outermost(symbol.outer) if symbol.outer else symbol


def _missing_variable(r: Resolver, node: Node, scope: Scope) -> Type:
    name = node.text
    if name in KEYWORDS:
        return r.error(node, "else-without-if" if name == "else" else "misplaced", name)
    if type_names.may_be_inherited(r, scope, name):
        return r.unsure(node)
    if r.has_said_enough:
        return r.error(node, "no-such-variable", name)
    if any(r.hierarchy.members(owner.type, name) for _, owner in enclosing(r, scope)):
        return r.error(node, "method-without-parentheses", name)
    if meant := type_names.nearest(name, [*visible_variables(r, scope), "true", "false", "null"]):
        return r.error(node, "misspelt-name", name, meant)
    member = scope.body.method.node if scope.body.method else None
    for other in member.tokens() if member else ():
        if other.start < node.start and other in r.typed.variables and other.field == "name" and other.text == name:
            return r.error(node, "out-of-scope", name)
    return r.error(node, "no-such-variable", name)


def visible_variables(r: Resolver, scope: Scope) -> dict[str, VariableSymbol]:
    found: dict[str, VariableSymbol] = {}
    is_static = False
    for inside, owner in enclosing(r, scope):
        is_static = is_static or inside.body.is_static
        found = inside.variables | found
        for above in r.hierarchy.lineage(owner):
            for name, variable in above.fields.items():
                if (variable.is_static or not is_static) and is_accessible(r, variable, scope):
                    found.setdefault(name, variable)
    return found


def qualifier(r: Resolver, node: Node, scope: Scope) -> Type:
    """What stands before a dot. If it names a class, that is in `named_classes`."""
    found = _qualifier_or_package(r, node, scope)
    if isinstance(found, Type):
        return found
    tokens = node.tokens()
    if len(tokens) > 1 and (tokens[-1].text[:1].isupper() or tokens[0].text == "java"):
        return type_names.qualified_type(r, node, found.split("."))
    first = tokens[0]
    near = None if r.has_said_enough else type_names.nearest(first.text, visible_variables(r, scope))
    is_slip = near and type_names.is_mentioned_once(first)
    if first.text[:1].isupper() and not is_slip:
        return type_names.missing_class(r, first, scope)
    if libraries.in_java_base(first.text.capitalize()) and first.text in ("system", "math", "string", "integer"):
        return r.error(first, "misspelt-name", first.text, first.text.capitalize())
    return _missing_variable(r, first, scope)


def _qualifier_or_package(r: Resolver, node: Node, scope: Scope) -> Type | str:
    """A dotted name that means nothing else is taken for a package's."""
    if node.kind == "identifier":
        if java_type := _variable(r, node, scope):
            r.typed.types[node] = java_type
            return java_type
        named = type_names.find_type(r, node.text, scope)
        return _as_class(r, node, named) if named else node.text
    if node.kind != "field_access" or node.children[-1].kind != "identifier" or len(node.children) != 3:
        return (
            _as_class(r, node, type_names.written_type(r, node, scope))
            if (node.kind in type_names.TYPE_KINDS)
            else r.value(node, scope)
        )
    left, name = node.children[0], node.children[2].text
    outer = _qualifier_or_package(r, left, scope)
    if isinstance(outer, str):
        named = type_names.in_package(r, outer, name)
        if named or outer[:1].islower():
            return _as_class(r, node, named) if named else f"{outer}.{name}"
        outer = qualifier(r, left, scope)
    is_class = left in r.typed.named_classes and not r.hierarchy.field(outer, name)
    if is_class and (named := type_names.member_class(r, outer, name)):
        return _as_class(r, node, named)
    java_type = r.typed.types[node] = _select(r, node, outer, scope)
    return java_type


def _as_class(r: Resolver, node: Node, named: Type) -> Type:
    named = r.typed.types[node] = type_names.known(r, node, named)
    if symbol := r.hierarchy.symbol(named):
        r.typed.named_classes[node] = symbol
    return named


def field_access(r: Resolver, node: Node, scope: Scope, wanted: Type | None) -> Type:
    if node.children[-1].kind == "this":
        return enclosing_instance(r, node, scope, qualifier(r, node.children[0], scope))
    return _select(r, node, receiver_of(r, node, scope), scope)


def receiver_of(r: Resolver, node: Node, scope: Scope) -> Type:
    """For a field access or a call with something before its dot, as in `a.b`, `A.b` or `A.super.b`."""
    left, middle = node.children[0], node.children[2]
    named = qualifier(r, left, scope)
    if middle.kind != "super":
        return named
    symbol = r.hierarchy.symbol(named)
    if symbol and symbol.is_interface:
        named = r.hierarchy.as_super(this(r, middle, scope, None), symbol.name) or named
    else:
        named = _superclass(r, enclosing_instance(r, middle, scope, named))
    r.typed.named_classes.pop(left, None)
    r.typed.types[middle] = named
    return named


def _select(r: Resolver, node: Node, receiver: Type, scope: Scope) -> Type:
    left, name = node.children[0], node.children[-1]
    text = name.text
    if receiver is UNKNOWN:
        return r.gap(node)
    if receiver.is_array and text == "length":
        return INT
    if receiver.kind not in ("class", "variable"):
        return r.error(name, "no-members" if receiver.is_primitive else "no-such-field", receiver, text)
    variable = r.hierarchy.field(receiver, text)
    if variable is None:
        if r.hierarchy.is_open(receiver):
            return r.unsure(node)
        if r.hierarchy.members(receiver, text):
            return r.error(name, "method-without-parentheses", text)
        return r.error(name, "no-such-field", receiver, text)
    java_type = _field(r, name, variable, receiver, scope)
    r.typed.variables[node] = variable
    if left in r.typed.named_classes:
        if not variable.is_static:
            r.error(name, "instance-through-class", text, receiver)
        elif variable.constant is not None:
            r.typed.constants[node] = variable.constant
    return java_type


def this(r: Resolver, node: Node, scope: Scope, wanted: Type | None) -> Type:
    owner = scope.body.owner
    if owner is None or scope.body.is_static:
        return r.error(node, "this-in-static", node.text)
    r.typed.receivers[node] = owner
    return owner.type


def super_(r: Resolver, node: Node, scope: Scope, wanted: Type | None) -> Type:
    if scope.body.owner and scope.body.owner.is_partial:
        return r.unsure(node)
    return _superclass(r, this(r, node, scope, wanted))


def _superclass(r: Resolver, java_type: Type) -> Type:
    symbol = r.hierarchy.symbol(java_type)
    return (symbol.superclass or OBJECT) if symbol else UNKNOWN


def enclosing_instance(r: Resolver, node: Node, scope: Scope, wanted: Type, subclass_will_do: bool = False) -> Type:
    for inside, owner in enclosing(r, scope):
        if inside.body.is_static:
            break
        if owner.name == wanted.name or (subclass_will_do and r.hierarchy.as_super(owner.type, wanted.name)):
            r.typed.receivers[node] = owner
            return owner.type
    return UNKNOWN if wanted is UNKNOWN else r.error(node, "no-enclosing-object", wanted)


EXPRESSIONS = {"identifier": identifier, "field_access": field_access, "this": this, "super": super_}
