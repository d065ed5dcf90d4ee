"""Tests of a value's class: casts, `instanceof` and patterns."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from kc_core.interpreter.compiler.calls import invocation_of
from kc_core.interpreter.compiler.context import Context, known
from kc_core.interpreter.compiler.operands import INLINE, Operand, convert, local, mapped
from kc_core.interpreter.library_classes import type_key
from kc_core.interpreter.machine import Code, Frame
from kc_core.interpreter.stops import Thrown
from kc_core.java.rejections import Unsupported
from kc_core.java.syntax import Node
from kc_core.java.types import BOOLEAN, INT, LONG, OBJECT, Type, boxed, unboxed

Matcher = Callable[[Frame, Any], bool]  # binds the pattern's variables where the value matches


def cast(context: Context, node: Node) -> Operand:
    return cast_to(context, context.expression(node["value"]), context.type_of(node), node)


def cast_to(context: Context, operand: Operand, target: Type, node: Node) -> Operand:
    source = operand.type
    if source is LONG and target is INT and operand.slot != INLINE:
        return mapped(context.machine.wraps[INT], operand, INT)
    if unboxed(source).is_primitive or context.routine.typed.hierarchy.is_subtype(source, target):
        return convert(operand, target, node)
    code, key, classes = operand.code, type_key(boxed(target)), context.classes

    def checked(f: Frame) -> Any:
        value = code(f)
        if value is None or classes.is_instance(value, key):
            return value
        raise Thrown("ClassCastException", f"{classes.of(value).simple_name} is not {boxed(target)}", node)

    return convert(Operand(checked, boxed(target)), target, node)


def instance_of(context: Context, node: Node) -> Operand:
    left = context.expression(node["left"])
    pattern = node.get("pattern")
    if pattern:
        matches = matcher(context, pattern, left.type)
    else:
        matches = _type_matcher(context, node["right"], node.get("name"), left.type)
    code = left.code
    return Operand(lambda f: (value := code(f)) is not None and matches(f, value), BOOLEAN)


def matcher(context: Context, pattern: Node, source: Type) -> Matcher:
    """Null matches only a pattern of a type that every `source` has."""
    parts = [part for part in pattern.named if part.kind != "modifiers"]
    if pattern.kind == "underscore_pattern" or parts[0].kind == "underscore_pattern":
        return lambda f, value: True
    if pattern.kind == "pattern":
        return matcher(context, parts[0], source)
    if pattern.kind == "record_pattern":
        return _record_matcher(context, pattern)
    return _type_matcher(context, parts[0], parts[-1], source, pattern)


def _type_matcher(
    context: Context, written: Node, name: Node | None, source: Type, pattern: Node | None = None
) -> Matcher:
    wanted = source if written.text == "var" else context.type_of(pattern or written)
    if wanted is not source and (wanted.is_primitive or source.is_primitive):
        raise Unsupported("a pattern of a primitive type is not supported", written)
    is_total = wanted is source or context.routine.typed.hierarchy.is_subtype(source, wanted)
    key, is_instance = type_key(wanted), context.classes.is_instance
    slot = context.declare(name) if name else None

    def matches(f: Frame, value: Any) -> bool:
        if not is_total and (value is None or not is_instance(value, key)):
            return False
        if slot is not None:
            f[slot] = value
        return True

    return matches


def _record_matcher(context: Context, pattern: Node) -> Matcher:
    java_type = context.type_of(pattern)
    record = known(context.routine.typed.hierarchy.symbol(java_type), pattern)
    parts: list[tuple[Code, Matcher]] = []
    for field, inner in zip(record.components, pattern.named[-1].named, strict=True):
        accessor = next(method for method in record.methods[field.name] if not method.parameter_types)
        read = invocation_of(context.classes, accessor, [local(0, OBJECT)], pattern)
        parts.append((read, matcher(context, inner, field.type.erasure)))
    key, is_instance = type_key(java_type), context.classes.is_instance

    def matches(f: Frame, value: Any) -> bool:
        if value is None or not is_instance(value, key):
            return False
        return all(inner_matches(f, read([value])) for read, inner_matches in parts)

    return matches


RULES = {"cast_expression": cast, "instanceof_expression": instance_of}
