"""Making arrays, and reading and writing their elements."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from kc_core.interpreter.compiler.context import Context
from kc_core.interpreter.compiler.operands import Operand
from kc_core.interpreter.library_classes import type_key
from kc_core.interpreter.machine import Code, Frame, Machine
from kc_core.interpreter.shapes import is_plain_data
from kc_core.interpreter.stops import Thrown, null_pointer, out_of_range
from kc_core.interpreter.values import Array, array_class, default_value
from kc_core.java.syntax import Node
from kc_core.java.types import INT, Type


def subscript(context: Context, node: Node) -> tuple[Operand, Operand]:
    """The array and the index of `array[index]`."""
    return context.expression(node.children[0]), context.value_as(node.children[2], INT)


def bad_subscript(items: Array | None, at: int, node: Node) -> Thrown:
    return null_pointer(node) if items is None else out_of_range("ArrayIndexOutOfBoundsException", at, len(items), node)


def store_check(context: Context, element: Type, node: Node) -> Callable[[Array, Any], None] | None:
    """An array may be of a narrower type than its variable. None where no narrower one exists."""
    if is_plain_data(element):
        return None
    declared, is_instance = array_class(type_key(element)), context.classes.is_instance

    def check(items: Array, value: Any) -> None:
        if type(items) is not declared and value is not None and not is_instance(value, items.element):
            raise Thrown("ArrayStoreException", node=node)

    return check


def array_access(context: Context, node: Node) -> Operand:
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

    return Operand(element, context.type_of(node))


def array_initializer(context: Context, node: Node) -> Operand:
    java_type = context.type_of(node)
    codes = [context.value_as(child, java_type.element).code for child in node.named]
    return array_of(context.machine, codes, java_type)


def array_of(machine: Machine, codes: Sequence[Code], java_type: Type) -> Operand:
    make = array_class(type_key(java_type.element))

    def build(f: Frame) -> Array:
        machine.spend_on_elements(len(codes))
        return make([code(f) for code in codes])

    return Operand(build, java_type)


def array_creation(context: Context, node: Node) -> Operand:
    sizes = [dimension.children[-2] for dimension in node.children if dimension.kind == "dimensions_expr"]
    if not sizes:
        return context.expression(node["value"])
    codes = [context.value_as(size, INT).code for size in sizes]
    return new_array(context.machine, codes, context.type_of(node), node)


def new_array(machine: Machine, codes: Sequence[Code], java_type: Type, node: Node) -> Operand:
    makers, element = [], java_type
    for _ in codes:
        element = element.element
        makers.append(array_class(type_key(element)))
    filler = [default_value(element.name)]

    def allocate(sizes: list[int], level: int) -> Array:
        size = sizes[level]
        machine.spend(1)
        machine.spend_on_elements(size)
        if level + 1 == len(sizes):
            return makers[level](filler * size)
        return makers[level]([allocate(sizes, level + 1) for _ in range(size)])

    def create(f: Frame) -> Array:
        sizes = [code(f) for code in codes]
        for size in sizes:
            if size < 0:
                raise Thrown("NegativeArraySizeException", str(size), node, str(size))
        return allocate(sizes, 0)

    return Operand(create, java_type)


RULES = {
    "array_access": array_access,
    "array_initializer": array_initializer,
    "array_creation_expression": array_creation,
}
