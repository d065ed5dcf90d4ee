"""A unit's methods, fields and initialisers."""

from __future__ import annotations

from collections.abc import Iterator

from kc_core.behaviour import assignments, calls, exceptions, expressions, loops, operators, statements, switches, types
from kc_core.behaviour.context import Context, Declarations, Method, Variable, modifiers, spelling, type_named
from kc_core.behaviour.machine import Code, Frame
from kc_core.behaviour.values import UNSET, default_value
from kc_core.java.rejections import Unsupported, WouldNotCompile
from kc_core.java.syntax import Node, unwrap
from kc_core.java.units import Unit, parameters_of, signature_of

_EXPRESSION_RULES = {**expressions.RULES, **operators.RULES, **assignments.RULES, **calls.RULES}
_STATEMENT_RULES = {**statements.RULES, **loops.RULES, **exceptions.RULES}
_NEVER_GIVEN = ("Iterator", "Entry", "Exception")
_SET_UP = frozenset({"field_declaration", "static_initializer", "block", "constructor_declaration"})


def declare(unit: Unit) -> Declarations:
    """The methods and fields, before any of their code is read."""
    rules = {**_EXPRESSION_RULES, **switches.EXPRESSION_RULES}, {**_STATEMENT_RULES, **switches.STATEMENT_RULES}
    declared = Declarations(unit, *rules)
    for member in unit.root.named:
        if member.kind == "field_declaration":
            _declare_fields(declared, member)
        elif member.kind not in _SET_UP and member not in unit.methods:
            raise Unsupported(f"{member.kind.replace('_', ' ')} is not supported", member)
    for index, node in enumerate(unit.methods):
        overloads = declared.methods.setdefault(node["name"].text, [])
        method = _method(node, index)
        if any(other.parameters == method.parameters for other in overloads):
            raise WouldNotCompile(f"{node['name'].text} is declared twice", node["name"])
        overloads.append(method)
    return declared


def methods_in_order(declared: Declarations) -> list[Method]:
    return sorted((method for named in declared.methods.values() for method in named), key=lambda method: method.index)


def compile_method(context: Context, method: Method) -> Code:
    context.method, context.scope, context.slots = method, context.declared.fields, 0
    for name, java_type in parameters_of(method.node):
        parameter = next(outer for outer in name.ancestors() if outer.kind.endswith("_parameter"))
        context.declare(name, java_type, statements.is_final(parameter))
    return context.statement(method.node["body"])


def compile_set_up(context: Context) -> Iterator[tuple[Method, Node | None, Code]]:
    """What runs before the method on a new object, in Java's order; each part with its block, if it is one."""
    declared = context.declared
    members = [member for member in declared.unit.root.children if member.kind in _SET_UP]
    members.sort(key=lambda member: (not _is_static(member), member.kind == "constructor_declaration"))
    visible: dict[str, Variable] = {}
    for member in members:
        is_needed = _is_static(member) or not _is_static(declared.unit.entry)
        method = Method(member, -1, is_static=_is_static(member))
        context.method, context.scope, context.slots = method, visible, 0
        if member.kind == "field_declaration":
            for declarator in member.all("declarator"):
                name = declarator["name"].text
                code = _initialise(context, declared.fields[name], declarator.get("value"))
                context.scope = visible = {**visible, name: declared.fields[name]}
                if code and is_needed:
                    yield method, None, code
        elif is_needed and (_is_static(member) or not _needs_arguments(declared.unit)):
            block = member if member.kind == "block" else member.children[-1]
            yield method, block, context.statement(block)


def set_up_code(declared: Declarations, parts: list[tuple[Code, int]]) -> Code | None:
    """Code that puts every field in its first state; each part comes with the size of its frame."""
    fields, defaults = declared.machine.fields, [default_value(field.type) for field in declared.fields.values()]

    def set_up(f: Frame) -> None:
        fields[:] = defaults
        for code, size in parts:
            code([UNSET] * size)

    return set_up if parts or defaults else None


def _method(node: Node, index: int) -> Method:
    if node.get("type_parameters"):
        raise Unsupported("generic methods are not supported", node)
    signature = signature_of(node)
    for java_type in signature.parameters + (signature.returns,) * (signature.returns != "void"):
        types.known(java_type)
    if not index and any(word in java_type for java_type in signature.parameters for word in _NEVER_GIVEN):
        raise Unsupported("an example cannot give such an argument", node["parameters"])
    throws = tuple(spelling(name) for part in node.children if part.kind == "throws" for name in part.named)
    is_variadic = any(parameter.kind == "spread_parameter" for parameter in node["parameters"].children)
    return Method(node, index, signature.parameters, signature.returns, _is_static(node), is_variadic, throws)


def _is_static(member: Node) -> bool:
    return member.kind == "static_initializer" or "static" in modifiers(member)


def _needs_arguments(unit: Unit) -> bool:
    return any(member.kind == "constructor_declaration" and member["parameters"].named for member in unit.root.children)


def _declare_fields(declared: Declarations, member: Node) -> None:
    is_final, is_static, unit = "final" in modifiers(member), _is_static(member), declared.unit
    for declarator in member.all("declarator"):
        name, has_value = declarator["name"].text, declarator.get("value") is not None
        if name in declared.fields:
            raise WouldNotCompile(f"{name} is already declared", declarator)
        field = Variable("", len(declared.fields), is_final, is_field=True, is_static=is_static)
        declared.fields[name] = field
        try:
            field.type = type_named(member["type"], declarator.get("dimensions"))
        except Unsupported as unsupported:
            field.unknown = str(unsupported)
        if not has_value and (is_final or not _is_assigned(unit, name)):
            field.unknown = f"{name} gets its value elsewhere"
        elif not is_static and not is_final and _needs_arguments(unit):
            field.unknown = f"{name} may depend on a constructor's arguments"


def _is_assigned(unit: Unit, name: str) -> bool:
    changes = (node for node in unit.root.walk() if node.kind in assignments.RULES)
    return any(unwrap(change.named[0]).text.rpartition(".")[2] == name for change in changes)


def _initialise(context: Context, field: Variable, value: Node | None) -> Code | None:
    if value is None or field.unknown:
        return None
    initial = context.value(value, field.type)
    if field.is_final and context.is_patched(value):
        raise Unsupported("a constant's value cannot be patched", value)
    if field.is_final:
        field.constant = initial.value
        if not field.is_static and not types.is_immutable(field.type) and _needs_arguments(context.declared.unit):
            field.unknown = "its contents may depend on a constructor's arguments"
    return assignments.store(context.machine, field, initial.code)
