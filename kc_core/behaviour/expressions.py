"""Literals, names, fields and arrays."""

from __future__ import annotations

from typing import Any

from kc_core.behaviour import types
from kc_core.behaviour.context import Context, Variable, spelling, type_named
from kc_core.behaviour.library import CONSTANTS
from kc_core.behaviour.machine import Code, Frame, Machine, Thrown, null_pointer, out_of_range
from kc_core.behaviour.typed import Typed, assigned, constant, local
from kc_core.behaviour.values import default_value
from kc_core.java.literals import read_literal
from kc_core.java.rejections import Unsupported, WouldNotCompile
from kc_core.java.syntax import Node


def literal(context: Context, node: Node) -> Typed:
    return constant(*read_literal(node.kind, node.text))


def null(context: Context, node: Node) -> Typed:
    return Typed(lambda f: None, "null")


def parenthesized(context: Context, node: Node) -> Typed:
    return context.expression(node.children[1])


def identifier(context: Context, node: Node) -> Typed:
    return read(context.machine, context.variable(node, context.scope))


def read(machine: Machine, variable: Variable) -> Typed:
    if variable.constant is not None:
        return constant(variable.constant, variable.type)
    if not variable.is_field:
        return local(variable.slot, variable.type)
    fields, slot = machine.fields, variable.slot
    return Typed(lambda f: fields[slot], variable.type)


def class_named(context: Context, node: Node) -> str | None:
    """What stands before a dot, if that is a name such as `this`, `Math` or `System.out` and not a value."""
    first = node
    while first.kind == "field_access":
        first = first.children[0]
    if first.kind == "this" or first.text == context.declared.unit.owner:
        if first.kind == "this" and context.method.is_static:
            raise WouldNotCompile("static code has no `this`", node)
        return "this" if first is node else None
    if first.kind != "identifier" or first.text in context.scope:
        return None
    name = spelling(node)
    return name if name[0].isupper() and name not in CONSTANTS else None


def own_field(context: Context, node: Node) -> Variable | None:
    """The field that `this.name` or `Owner.name` stands for."""
    target, name = node.children[0], node.children[-1]
    if class_named(context, target) != "this":
        return None
    if name.text not in context.declared.fields:
        raise Unsupported(f"{name.text} is declared elsewhere, if at all", name)
    variable = context.variable(name, context.declared.fields)
    if target.kind != "this" and not variable.is_static:
        raise WouldNotCompile(f"{name.text} is not static", node)
    return variable


def field_access(context: Context, node: Node) -> Typed:
    target, name = node.children[0], node.children[-1].text
    if variable := own_field(context, node):
        typed = read(context.machine, variable)
        return Typed(typed.code, typed.type) if target.kind == "this" else typed  # `this.x` is never a constant
    if owner := class_named(context, target):
        if f"{owner}.{name}" not in CONSTANTS:
            raise Unsupported(f"{owner}.{name} is not supported", node)
        return constant(*CONSTANTS[f"{owner}.{name}"])
    array = context.expression(target)
    if name != "length" or not array.type.endswith("[]"):
        rejection = Unsupported if name.isupper() else WouldNotCompile
        raise rejection(f"{array.type} has no field {name}", node)
    return length_of(array, node)


def length_of(sequence: Typed, node: Node) -> Typed:
    """Of an array or a String."""
    code, slot = sequence.code, sequence.slot

    def length(f: Frame) -> int:
        try:
            return len(f[slot] if slot >= 0 else code(f))
        except TypeError:
            raise null_pointer(node) from None

    return Typed(length, "int")


def subscript(context: Context, node: Node) -> tuple[Typed, Typed]:
    """The array and the index of `array[index]`."""
    array = context.expression(node.children[0])
    if not array.type.endswith("[]"):
        raise WouldNotCompile(f"{array.type} is not an array", node)
    return array, assigned(context.expression(node.children[2]), "int", node)


def bad_subscript(items: list[Any] | None, at: int, node: Node) -> Thrown:
    return null_pointer(node) if items is None else out_of_range("ArrayIndexOutOfBoundsException", at, len(items), node)


def array_access(context: Context, node: Node) -> Typed:
    array, index = subscript(context, node)
    array_code, index_code, array_slot, index_slot = array.code, index.code, array.slot, index.slot

    def element(f: Frame) -> Any:
        items = f[array_slot] if array_slot >= 0 else array_code(f)
        at = f[index_slot] if index_slot >= 0 else index_code(f)
        if at >= 0:
            try:
                return items[at]
            except (IndexError, TypeError):
                pass
        raise bad_subscript(items, at, node)

    return Typed(element, array.type[:-2])


def array_initializer(context: Context, node: Node) -> Typed:
    java_type = context.wanted.get(node, "")
    if not java_type.endswith("[]"):
        raise WouldNotCompile("values between { and } need an array type", node)
    return array_of(context.machine, [context.value(child, java_type[:-2]).code for child in node.named], java_type)


def array_of(machine: Machine, codes: list[Code], java_type: str) -> Typed:
    def build(f: Frame) -> list[Any]:
        machine.spend_on_elements(len(codes))
        return [code(f) for code in codes]

    return Typed(build, java_type)


def array_creation(context: Context, node: Node) -> Typed:
    dimensions = node.all("dimensions")
    sized = [dimension for dimension in dimensions if dimension.kind == "dimensions_expr"]
    innermost = type_named(node["type"], dimensions[-1] if len(sized) < len(dimensions) else None)
    if "<" in innermost:
        raise WouldNotCompile("an array of a generic type cannot be created", node)
    if not sized:
        return context.value(node["value"], innermost)
    codes = [assigned(context.expression(size.children[-2]), "int", size).code for size in sized]
    machine, filler = context.machine, default_value(innermost)

    def allocate(sizes: list[int]) -> list[Any]:
        machine.spend(1)
        machine.spend_on_elements(sizes[0])
        return [allocate(sizes[1:]) for _ in range(sizes[0])] if len(sizes) > 1 else [filler] * sizes[0]

    def create(f: Frame) -> list[Any]:
        sizes = [code(f) for code in codes]
        if min(sizes) < 0:
            raise Thrown("NegativeArraySizeException", str(min(sizes)), node)
        return allocate(sizes)

    return Typed(create, types.known(innermost + "[]" * len(sized)))


_LITERALS = ("string", "character", "decimal_floating_point", "decimal_integer", "hex_integer", "octal_integer")
RULES = {
    **dict.fromkeys(("true", "false", "binary_integer_literal", *(f"{kind}_literal" for kind in _LITERALS)), literal),
    "null_literal": null,
    "parenthesized_expression": parenthesized,
    "identifier": identifier,
    "field_access": field_access,
    "array_access": array_access,
    "array_initializer": array_initializer,
    "array_creation_expression": array_creation,
}
