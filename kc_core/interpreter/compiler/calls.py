"""Calls of the program's methods and of the library's."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from kc_core.interpreter.classes import ClassTable
from kc_core.interpreter.compiler.arrays import array_of
from kc_core.interpreter.compiler.context import Context, known
from kc_core.interpreter.compiler.library_calls import library_call
from kc_core.interpreter.compiler.operands import Operand, convert, local, new_frame
from kc_core.interpreter.compiler.strings import char_at, short_substring, string_equals
from kc_core.interpreter.compiler.variables import dropped_target, enclosing_object, length_of, this
from kc_core.interpreter.machine import Code, Frame, Machine
from kc_core.interpreter.program_classes import ProgramClass
from kc_core.interpreter.stops import null_pointer
from kc_core.interpreter.values import Lambda
from kc_core.java.declared import MethodSymbol
from kc_core.java.syntax import Node
from kc_core.java.typed import Call
from kc_core.java.types import INT, STRING


def invocation(context: Context, node: Node) -> Operand:
    call, target = known(context.typed.call(node), node), node.get("object")
    method, java_type = call.method, context.type_of(node)
    operands = arguments_of(context, call, node["arguments"].named, node)
    if method.is_static:
        before, code = dropped_target(context, target), invocation_of(context.classes, method, operands, node)
        both = (lambda f: (before(f), code(f))[1]) if before else code
        return context.generic_result(both, method.returns, java_type, node)
    is_super = any(child.kind == "super" for child in node.children)
    if target is None:
        receiver = this(context, node)
    elif is_super and target.kind != "super":  # `Interface.super.method()`
        receiver = enclosing_object(context, context.routine.owner, node)
    else:
        receiver = context.expression(target)
    if receiver.type is STRING and method.key in ("length()", "charAt(int)"):
        return char_at(receiver, operands[0], node) if operands else length_of(receiver, node)
    if receiver.type is STRING and method.key == "equals(Object)" and isinstance(operands[0].value, str):
        return string_equals(receiver, operands[0].value, node)
    if receiver.type is STRING and method.key == "substring(int,int)":
        general = invocation_of(context.classes, method, [local(0, STRING), local(1, INT), local(2, INT)], node)
        return short_substring(receiver, operands[0], operands[1], general)
    code = invocation_of(context.classes, method, [receiver, *operands], node, is_super)
    return context.generic_result(code, method.returns, java_type, node)


def arguments_of(context: Context, call: Call, nodes: Sequence[Node], node: Node) -> list[Operand]:
    return passed(context.machine, call, [context.expression(argument) for argument in nodes], nodes or [node])


def passed(machine: Machine, call: Call, operands: Sequence[Operand], places: Sequence[Node]) -> list[Operand]:
    """The operands as the parameters receive them. One that has no place of its own is at the last."""
    wanted = [parameter.erasure for parameter in call.parameter_types]
    fixed = len(wanted) - 1 if call.packs_arguments else len(wanted)
    converted = [
        convert(operand, wanted[at] if at < fixed else wanted[-1].element, places[min(at, len(places) - 1)])
        for at, operand in enumerate(operands)
    ]
    if call.packs_arguments:
        converted[fixed:] = [array_of(machine, [operand.code for operand in converted[fixed:]], wanted[-1])]
    return converted


def invocation_of(
    classes: ClassTable, method: MethodSymbol, operands: Sequence[Operand], node: Node | None, is_super: bool = False
) -> Code:
    """The operands are the receiver, if there is one, and the arguments."""
    if method.owner.is_library:
        return library_call(classes, method, operands, node, is_super)
    if method.is_static:
        return _static_call(classes, method, new_frame(operands), node)
    if is_super or "private" in method.modifiers:
        return _exact_call(classes.routine(method).enter, new_frame(operands), node)
    return _virtual_call(classes, method, new_frame(operands), node)


def _static_call(classes: ClassTable, method: MethodSymbol, build: Callable[[Frame], Frame], node: Node | None) -> Code:
    enter, cls = classes.routine(method).enter, classes.program_class(method.owner)
    if not cls.has_static_code:
        return lambda f: enter(build(f), node)
    statics = classes.machine.statics

    def call(f: Frame) -> Any:
        frame = build(f)
        if cls not in statics:
            classes.initialise(cls)
        return enter(frame, node)

    return call


def _exact_call(enter: Callable[[Frame, Node | None], Any], build: Callable[[Frame], Frame], node: Node | None) -> Code:
    def call(f: Frame) -> Any:
        frame = build(f)
        if frame[0] is None:
            raise null_pointer(node)
        return enter(frame, node)

    return call


def _virtual_call(
    classes: ClassTable, method: MethodSymbol, build: Callable[[Frame], Frame], node: Node | None
) -> Code:
    machine = classes.machine

    def first_call(frame: Frame) -> Any:
        receiver = frame[0]
        if receiver is None:
            raise null_pointer(node)
        cls = classes.of(receiver)
        if type(receiver) is not Lambda and isinstance(cls, ProgramClass) and (enter := classes.entry(cls, method)):
            return enter(frame, node)
        machine.node = node
        return classes.method(receiver, method.key)(machine, *frame)

    def call(f: Frame) -> Any:
        frame = build(f)
        try:
            enter = frame[0].cls.entries[method]
        except (AttributeError, KeyError):
            enter = None
        return enter(frame, node) if enter else first_call(frame)

    return call


RULES = {"method_invocation": invocation}
