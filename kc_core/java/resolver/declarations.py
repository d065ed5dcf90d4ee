"""Makes the symbols of classes and their members, before any code that may use them is resolved."""

from __future__ import annotations

from itertools import count

from kc_core.java.declared import CONSTRUCTOR, ClassSymbol, MethodSymbol, VariableSymbol
from kc_core.java.resolver.exceptions import exception_type
from kc_core.java.resolver.scopes import Body, Scope
from kc_core.java.resolver.state import Resolver
from kc_core.java.resolver.type_names import dimensions, value_type, written_type
from kc_core.java.resolver.variables import check_name, declare_parameters, modifiers_of
from kc_core.java.syntax import CLASS_KINDS, METHOD_KINDS, Node
from kc_core.java.types import OBJECT, STRING, UNKNOWN, VOID, Type, array_of, class_type, type_variable

_PUBLIC = frozenset({"public"})
_CONSTANT = frozenset({"public", "static", "final"})


def enter_class(r: Resolver, node: Node, scope: Scope, is_local: bool = False) -> list[ClassSymbol]:
    """A declared class or an anonymous one's body: its symbol, then those of the classes inside it."""
    outer, package = scope.body.owner, scope.body.imports.package
    is_declared = node.kind in CLASS_KINDS
    simple_name = check_name(r, node["name"]) if is_declared else ""
    kind = CLASS_KINDS.get(node.kind, "class")
    modifiers = modifiers_of(r, node) if is_declared else frozenset()
    if not outer and (wrong := modifiers & {"static", "private", "protected"}):
        r.error(node["name"], "modifier-on-top-level", min(wrong))
    if outer and is_local:
        names = (f"{outer.name}${number}{simple_name}" for number in count(1))
        name = next(name for name in names if name not in r.hierarchy.classes)
    else:
        name = ".".join(filter(None, (outer.name if outer else package, simple_name)))
    if name in r.typed.classes:
        r.error(node["name"], "duplicate-class", simple_name)
        return []
    if outer and (kind != "class" or (outer.is_interface and not is_local)):
        modifiers |= {"static"}
    if kind == "record":
        modifiers |= {"final"}
    symbol = ClassSymbol(name, simple_name, kind, package, modifiers, node=node, outer=outer, is_local=is_local)
    symbol.has_outer_instance = bool(outer) and "static" not in modifiers and not scope.body.is_static
    if "static" in modifiers:
        scope = Scope(Body(scope.body.imports, outer, is_static=True), scope.variables, scope.types)
    if is_local and is_declared:
        scope = scope.with_types({simple_name: class_type(name)})
    symbol.type_parameters = _type_variables(node, name)
    return enter_body(r, symbol, node["body"] if is_declared else node, scope)


def enter_body(r: Resolver, symbol: ClassSymbol, body: Node, scope: Scope) -> list[ClassSymbol]:
    assert symbol.node
    r.typed.classes[symbol.name] = r.hierarchy.classes[symbol.name] = symbol
    r.typed.named_classes[symbol.node], r.declared_in[symbol] = symbol, scope
    found = [symbol]
    for child in body.named:
        if child.kind not in ("import_declaration", "package_declaration"):
            symbol.members += child.named if child.kind == "enum_body_declarations" else [child]
    for member in symbol.members:
        if member.kind in CLASS_KINDS and (inner := enter_class(r, member, Scope(Body(scope.body.imports, symbol)))):
            symbol.classes[inner[0].simple_name] = inner[0]
            found += inner
    return found


def _type_variables(node: Node, declared_by: str) -> tuple[Type, ...]:
    written = node.get("type_parameters")
    if written is None:
        return ()
    names = (next(part for part in each.children if part.kind == "type_identifier") for each in written.named)
    return tuple(type_variable(name.text, declared_by + written.text) for name in names)


def _bound_variables(r: Resolver, node: Node, variables: tuple[Type, ...], scope: Scope) -> None:
    for variable, written in zip(variables, node["type_parameters"].named if variables else (), strict=True):
        bounds = written.children[-1]
        variable.bounds = ()
        types = [written_type(r, bound, scope) for bound in bounds.named] if bounds.kind == "type_bound" else []
        variable.bounds = tuple(bound for bound in types if not _leads_to(bound, variable))


def _leads_to(bound: Type, variable: Type) -> bool:
    return bound is variable or any(_leads_to(further, variable) for further in bound.bounds)


def inside_of(r: Resolver, symbol: ClassSymbol, is_static: bool = False) -> Scope:
    return Scope(Body(r.declared_in[symbol].body.imports, symbol, is_static))


def declare_supertypes(r: Resolver, symbol: ClassSymbol) -> None:
    node = symbol.node
    assert node
    scope = inside_of(r, symbol)
    if symbol.kind == "enum":
        symbol.superclass = class_type("java.lang.Enum", (symbol.type,))
    elif not symbol.is_interface:
        symbol.superclass = class_type("java.lang.Record") if symbol.kind == "record" else OBJECT
    if node.kind not in CLASS_KINDS:
        return
    if node.kind == "annotation_type_declaration":
        symbol.interfaces, symbol.is_partial = (class_type("java.lang.annotation.Annotation"),), True
    _bound_variables(r, node, symbol.type_parameters, scope)
    for part in node.children:
        if part.kind == "superclass":
            symbol.superclass = _supertype(r, symbol, part.children[1], scope, wants_interface=False)
        elif part.kind in ("super_interfaces", "extends_interfaces"):
            symbol.interfaces = tuple(_supertype(r, symbol, each, scope, True) for each in part.children[1].named)
    r.hierarchy.forget()


def _supertype(r: Resolver, symbol: ClassSymbol, node: Node, scope: Scope, wants_interface: bool) -> Type:
    java_type = written_type(r, node, scope)
    parent = r.hierarchy.symbol(java_type)
    if java_type is UNKNOWN:
        return UNKNOWN
    if parent is None or java_type.kind != "class" or "final" in parent.modifiers or parent.kind == "enum":
        return r.error(node, "cannot-extend", java_type)
    if parent.is_interface != wants_interface:
        return r.error(node, "extends-interface" if parent.is_interface else "implements-class", java_type)
    if symbol.name in r.hierarchy.ancestors(java_type):
        return r.error(node, "cyclic-inheritance", symbol.simple_name)
    return java_type


def declare_members(r: Resolver, symbol: ClassSymbol) -> None:
    assert symbol.node
    scope = inside_of(r, symbol)
    methods: dict[str, list[MethodSymbol]] = {}
    symbol.methods = methods
    if symbol.kind == "record":
        symbol.components = tuple(declare_parameters(r, symbol.node["parameters"], scope))
        for component in symbol.components:
            component.kind, component.owner, component.modifiers = "field", symbol, frozenset({"private", "final"})
            symbol.fields[component.name] = component
    for member in symbol.members:
        if member.kind in METHOD_KINDS:
            method = r.typed.methods[member] = _method(r, symbol, member, scope)
            if any(_same_parameters(method, other) for other in methods.get(method.name, ())):
                r.error(member["name"], "duplicate-method", member["name"].text)
            methods.setdefault(method.name, []).append(method)
        elif member.kind == "enum_constant":
            _field(r, symbol, member["name"], symbol.type, _CONSTANT | {"enum"}).initialiser = member
        elif member.kind in ("field_declaration", "constant_declaration"):
            _fields(r, symbol, member, scope)
    for method in _implied_methods(symbol):
        if not any(_same_parameters(method, other) for other in methods.get(method.name, ())):
            methods.setdefault(method.name, []).append(method)


def _same_parameters(one: MethodSymbol, other: MethodSymbol) -> bool:
    erased = [[each.erasure for each in method.parameter_types] for method in (one, other)]
    return erased[0] == erased[1] and not any(each.has_unknown for each in erased[0])


def _fields(r: Resolver, symbol: ClassSymbol, node: Node, scope: Scope) -> None:
    modifiers = modifiers_of(r, node) | (_CONSTANT if symbol.is_interface else frozenset())
    base = value_type(r, node["type"], scope)
    for declarator in node.all("declarator"):
        java_type = array_of(base, dimensions(declarator.get("dimensions")))
        variable = _field(r, symbol, declarator.children[0], java_type, modifiers)
        variable.initialiser = declarator.get("value")
        if variable.initialiser:
            r.unresolved_fields.add(variable)


def _field(r: Resolver, owner: ClassSymbol, name: Node, java_type: Type, modifiers: frozenset[str]) -> VariableSymbol:
    variable = r.typed.variables[name] = VariableSymbol(check_name(r, name), java_type, "field", name, modifiers, owner)
    r.typed.types[name] = java_type
    if owner.fields.setdefault(variable.name, variable) is not variable:
        r.error(name, "duplicate-variable", variable.name)
    return variable


def _method(r: Resolver, owner: ClassSymbol, node: Node, scope: Scope) -> MethodSymbol:
    name, modifiers = check_name(r, node["name"]), modifiers_of(r, node)
    if owner.is_interface:
        modifiers |= frozenset() if "private" in modifiers else _PUBLIC
        modifiers |= frozenset() if modifiers & {"private", "static", "default"} else {"abstract"}
    variables = _type_variables(node, f"{owner.name}.{name}")
    if variables:
        scope = scope.with_types({variable.name: variable for variable in variables})
        _bound_variables(r, node, variables, scope)
    returns = VOID
    if node.kind == "method_declaration":
        returns = array_of(written_type(r, node["type"], scope), dimensions(node.get("dimensions")))
    elif name != owner.simple_name and not (owner.is_implicit and name[:1].isupper()):
        r.error(node["name"], "missing-return-type", name)
    written = node.get("parameters")
    if written:
        parameters = declare_parameters(r, written, scope)
    else:  # a record's compact constructor
        written = owner.node.get("parameters") if owner.node else None
        parameters = [VariableSymbol(each.name, each.type, "parameter", each.declaration) for each in owner.components]
    clause = next((part for part in node.children if part.kind == "throws"), None)
    return MethodSymbol(
        name if node.kind == "method_declaration" else CONSTRUCTOR,
        owner,
        tuple(parameter.type for parameter in parameters),
        returns,
        modifiers,
        variables,
        tuple(exception_type(r, each, scope) for each in clause.named) if clause else (),
        _ends_in_varargs(written),
        node,
        tuple(parameters),
    )


def _ends_in_varargs(parameters: Node | None) -> bool:
    return parameters is not None and parameters.children[-2].kind == "spread_parameter"


def _implied_methods(symbol: ClassSymbol) -> list[MethodSymbol]:
    assert symbol.node
    found = [MethodSymbol(each.name, symbol, (), each.type, _PUBLIC) for each in symbol.components]
    if symbol.kind == "record":
        types, is_varargs = tuple(each.type for each in symbol.components), _ends_in_varargs(symbol.node["parameters"])
        found.append(MethodSymbol(CONSTRUCTOR, symbol, types, VOID, _PUBLIC, is_varargs=is_varargs))
    elif not symbol.is_interface and not symbol.constructors:
        found.append(MethodSymbol(CONSTRUCTOR, symbol, (), VOID, _PUBLIC))
    if symbol.kind == "enum":
        found.append(MethodSymbol("values", symbol, (), array_of(symbol.type), _PUBLIC | {"static"}))
        found.append(MethodSymbol("valueOf", symbol, (STRING,), symbol.type, _PUBLIC | {"static"}))
    return found
