"""Names: local variables, those that a local class captures, fields, and `this`."""

from __future__ import annotations

from typing import Any

from kc_core.interpreter import natives
from kc_core.interpreter.compiler.context import Context, known
from kc_core.interpreter.compiler.operands import LENGTH, Operand, constant, local
from kc_core.interpreter.library import CLASSES
from kc_core.interpreter.library_classes import class_key, library_runtime_class, type_key
from kc_core.interpreter.machine import Code, Frame
from kc_core.interpreter.routines import Routine
from kc_core.interpreter.stops import null_pointer
from kc_core.interpreter.values import Function
from kc_core.java.declared import ClassSymbol, VariableSymbol
from kc_core.java.rejections import Unsupported
from kc_core.java.syntax import Node
from kc_core.java.types import INT, NULL, OBJECT, Type


def null(context: Context, node: Node) -> Operand:
    return constant(None, NULL)


def parenthesized(context: Context, node: Node) -> Operand:
    return context.expression(node.children[1])


def class_literal(context: Context, node: Node) -> Operand:
    return constant(context.classes.named(type_key(context.type_of(node.children[0]))), context.type_of(node))


def this(context: Context, node: Node) -> Operand:
    """Also for `super`, `Outer.this` and a member that is named without an object."""
    wanted = context.typed.receiver(node) or context.routine.owner
    return enclosing_object(context, wanted, node)


def enclosing_object(context: Context, wanted: ClassSymbol, node: Node | None) -> Operand:
    if context.routine.is_static:
        raise Unsupported("there is no enclosing object here", node)
    found, current = local(0, OBJECT), context.routine.owner
    while current is not wanted:
        if not current.has_outer_instance or current.outer is None:
            raise Unsupported("there is no enclosing object here", node)
        found = _field_of(found, context.classes.program_class(current).outer_slot, OBJECT, node)
        current = current.outer
    return Operand(found.code, wanted.type.erasure, found.slot)


def enclosing_frame(context: Context, wanted: Routine, node: Node | None) -> Code:
    """The frame of this routine, or the copy of an enclosing one's that an object of a local class was made with."""
    if wanted is context.routine:
        return lambda f: f
    current: ClassSymbol | None = context.routine.owner
    while current:
        if current.is_local and current.node and context.classes.routine_at(current.node) is wanted:
            holder = enclosing_object(context, current, node)
            return _field_of(holder, context.classes.program_class(current).frame_slot, OBJECT, node).code
        current = current.outer
    raise Unsupported("a variable of enclosing code cannot be reached from here", node)


def identifier(context: Context, node: Node) -> Operand:
    variable, java_type = known(context.typed.variable(node), node), context.type_of(node)
    if variable.kind == "field":
        return _field(context, node, variable, java_type)
    if context.routine.owner.outer and variable.declaration:
        declarer = context.classes.routine_at(variable.declaration)
        if declarer and declarer is not context.routine:
            frame, slot = enclosing_frame(context, declarer, node), declarer.slot(variable.name)
            return Operand(lambda f: frame(f)[slot], java_type)
    operand = local(context.routine.slot(variable.name), java_type)
    if variable.constant is None:
        context.locals[variable] = operand
    return operand


def field_access(context: Context, node: Node) -> Operand:
    target, name = node.children[0], node.children[-1]
    if name.kind == "this":
        wanted = context.typed.receiver(node) or context.typed.named_class(target)
        return enclosing_object(context, known(wanted, node), node)
    if name.text == "length" and context.typed.type_of(target).is_array:
        return length_of(context.expression(target), node)
    return _field(context, node, known(context.typed.variable(node), node), context.type_of(node))


def length_of(sequence: Operand, node: Node) -> Operand:
    """Of an array or a String."""
    code, slot = sequence.code, sequence.slot

    def length(f: Frame) -> int:
        held = f[slot] if slot >= 0 else code(f)
        try:
            return len(held)
        except TypeError:
            raise null_pointer(node) from None

    return Operand(length, INT, LENGTH, slot) if slot >= 0 else Operand(length, INT)


def field_place(context: Context, node: Node, field: VariableSymbol) -> tuple[Operand, int]:
    """The object and the slot of the instance field that a name or a field access means."""
    _check_known(context, node, field)
    if field.owner is None or field.owner.is_library:
        raise Unsupported(f"the field {field.name} is not supported", node)
    return _holder(context, node), context.classes.program_class(field.owner).slots[field]


def _holder(context: Context, node: Node) -> Operand:
    return this(context, node) if node.kind == "identifier" else context.expression(node.children[0])


def _library_field(field: VariableSymbol, node: Node) -> Function:
    owner = known(field.owner, node)
    read = natives.find_field(CLASSES, library_runtime_class(class_key(owner.name)).lineage, field.name)
    if read is None:
        raise Unsupported(f"{owner.simple_name}.{field.name} is not supported", node)
    return read


def before_static(context: Context, node: Node, field: VariableSymbol) -> Code | None:
    """Any object through which a static field is named, which Java works out and drops."""
    _check_known(context, node, field)
    return dropped_target(context, node.children[0]) if node.kind == "field_access" else None


def dropped_target(context: Context, target: Node | None) -> Code | None:
    if target is None or target.kind in ("identifier", "this", "super") or context.typed.named_class(target):
        return None
    return context.expression(target).code


def _check_known(context: Context, node: Node, field: VariableSymbol) -> None:
    if reason := context.classes.unknown_fields.get(field):
        raise Unsupported(reason, node)


def _field(context: Context, node: Node, field: VariableSymbol, java_type: Type) -> Operand:
    if not field.is_static and field.owner and field.owner.is_library:
        holder, read, machine = _holder(context, node).code, _library_field(field, node), context.machine
        return Operand(lambda f: read(machine, holder(f)), java_type)
    if not field.is_static:
        value = _field_of(*field_place(context, node, field), java_type, node)
        return context.generic_result(value.code, field.type, java_type, node)
    before, code = before_static(context, node, field), static_field(context, node, field)
    return Operand((lambda f: (before(f), code(f))[1]) if before else code, java_type)


def static_field(context: Context, node: Node, field: VariableSymbol) -> Code:
    machine, owner = context.machine, known(field.owner, node)
    if owner.is_library:
        if field.constant is not None:
            return constant(field.constant, field.type).code
        read = _library_field(field, node)
        return lambda f: read(machine)
    statics, first_read = machine.statics, context.classes.static_value
    return lambda f: statics[field] if field in statics else first_read(field)


def _field_of(holder: Operand, slot: int, java_type: Type, node: Node | None) -> Operand:
    code, holder_slot = holder.code, holder.slot

    def read(f: Frame) -> Any:
        instance = f[holder_slot] if holder_slot >= 0 else code(f)
        if instance is None:
            raise null_pointer(node)
        return instance.fields[slot]

    return Operand(read, java_type)


RULES = {
    "null_literal": null,
    "parenthesized_expression": parenthesized,
    "class_literal": class_literal,
    "this": this,
    "super": this,
    "identifier": identifier,
    "field_access": field_access,
}
