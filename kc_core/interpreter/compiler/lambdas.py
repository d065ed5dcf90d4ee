"""Lambdas and method references."""

from __future__ import annotations

from typing import Any

from kc_core.interpreter.arithmetic import numeric_cast
from kc_core.interpreter.compiler.arrays import new_array
from kc_core.interpreter.compiler.calls import invocation_of, passed
from kc_core.interpreter.compiler.context import Context, known
from kc_core.interpreter.compiler.objects import construction, surroundings
from kc_core.interpreter.compiler.operands import Operand, convert, local
from kc_core.interpreter.compiler.statements import effect, hand_up
from kc_core.interpreter.library_classes import type_key
from kc_core.interpreter.machine import Code, Frame
from kc_core.interpreter.routines import Callee, steps_for
from kc_core.interpreter.stops import Abstained, null_pointer
from kc_core.interpreter.values import Byte, Float, Lambda, Long, Short
from kc_core.java.syntax import Node
from kc_core.java.typed import Function
from kc_core.java.types import (
    BYTE,
    DOUBLE,
    FLOAT,
    FLOATING,
    INT,
    LONG,
    NUMERIC,
    OBJECT,
    SHORT,
    VOID,
    Type,
    boxed,
    widens,
)

_UNBOXED = {Byte: BYTE, Short: SHORT, int: INT, Long: LONG, Float: FLOAT, float: DOUBLE}


def lambda_expression(context: Context, node: Node) -> Operand:
    function, body = known(context.typed.function(node), node), node["body"]
    slots = [context.routine.slot(parameter.name) for parameter in function.parameters]
    if body.kind == "block":
        code = context.statement(body)
    else:
        code = effect(context, body) if function.returns is VOID else hand_up(context.value_as(body, function.returns))
    return _function_object(context, node, function, code, slots, None)


def method_reference(context: Context, node: Node) -> Operand:
    """Compiled as a lambda whose variables have names that no Java variable can have."""
    function, target = known(context.typed.function(node), node), node.children[0]
    slots = [context.routine.slot(str(position)) for position in range(len(function.parameter_types))]
    operands = [local(slot, given.erasure) for slot, given in zip(slots, function.parameter_types, strict=True)]
    bound = None
    if function.form == "bound":
        bound = context.routine.slot("::"), context.expression(target).code
        operands.insert(0, local(bound[0], OBJECT))
    result = _referred(context, node, function, operands)
    code = result.code

    def run_for_effect(f: Frame) -> None:
        code(f)

    body = run_for_effect if function.returns is VOID else hand_up(convert(result, function.returns, node))
    return _function_object(context, node, function, body, slots, bound)


def _referred(context: Context, node: Node, function: Function, operands: list[Operand]) -> Operand:
    target = node.children[0]
    if function.form == "array":
        size = convert(operands[0], INT, node)
        return new_array(context.machine, [size.code], context.type_of(target), node)
    call, receivers = known(context.typed.call(node), node), int(function.form in ("bound", "unbound"))
    operands[receivers:] = passed(context.machine, call, operands[receivers:], [node])
    method = call.method
    if function.form == "new":
        links = surroundings(context, method.owner, None, node)
        return Operand(construction(context.classes, method, operands, node, links), OBJECT)
    code = invocation_of(context.classes, method, operands, node, target.kind == "super")
    if method.returns.kind != "variable":
        return Operand(code, method.returns.erasure)
    if function.returns not in NUMERIC:
        return Operand(code, boxed(function.returns).erasure)
    return Operand(lambda f: _widened(code(f), function.returns, node), function.returns)


def _widened(number: Any, wanted: Type, node: Node) -> Any:
    """A wrapper whose class only the run tells, as the primitive that a functional interface returns."""
    if number is None:
        raise null_pointer(node)
    source = _UNBOXED.get(type(number))
    if source is None or not widens(source, wanted):
        raise Abstained("what this method reference does depends on the compiler", node)
    plain = float(number) if source in FLOATING else int(number)
    change = numeric_cast(source, wanted)
    return change(plain) if change else plain


def _function_object(
    context: Context, node: Node, function: Function, body: Code, slots: list[int], bound: tuple[int, Code] | None
) -> Operand:
    machine, interface = context.machine, type_key(function.interface)
    enter = Callee(machine, body, function.returns is VOID, steps_for(node)).enter

    def create(f: Frame) -> Lambda:
        captured = f.copy()  # what a lambda uses of it never changes
        if bound:
            captured[bound[0]] = receiver = bound[1](f)
            if receiver is None:
                raise null_pointer(node)

        def apply(*arguments: Any) -> Any:
            frame, caller = captured.copy(), machine.node
            for position, slot in enumerate(slots):
                frame[slot] = arguments[position]
            result = enter(frame, node)
            machine.node = caller
            return result

        return Lambda(interface, apply)

    return Operand(create, function.interface.erasure)


RULES = {"lambda_expression": lambda_expression, "method_reference": method_reference}
