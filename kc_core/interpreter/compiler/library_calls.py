"""Calls of the library's methods. Most take few arguments, and those are made without a list."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from kc_core.interpreter import natives
from kc_core.interpreter.classes import ClassTable
from kc_core.interpreter.compiler.operands import Operand, new_frame
from kc_core.interpreter.library import CLASSES
from kc_core.interpreter.library_classes import class_key, library_runtime_class
from kc_core.interpreter.machine import CHARACTERS_PER_STEP, Code, Frame, Machine
from kc_core.interpreter.stops import Abstained, Interrupted, null_pointer
from kc_core.interpreter.values import Function
from kc_core.java.declared import CONSTRUCTOR, MethodSymbol
from kc_core.java.rejections import Unsupported
from kc_core.java.syntax import Node
from kc_core.java.types import STRING

# Python's own come from a null or an unassigned value, or from a callback that changes the collection which called it.
_FAILURES = (Interrupted, TypeError, AttributeError, LookupError)
_SHORT = (1, 2, 3)


def library_call(
    classes: ClassTable, method: MethodSymbol, operands: Sequence[Operand], node: Node | None, is_super: bool
) -> Code:
    machine, signature = classes.machine, method.key.replace(CONSTRUCTOR, "new")
    if method.is_static or method.is_constructor or is_super:
        function = _function(class_key(method.owner.name), signature, node)
        if len(operands) in _SHORT:
            return _static_call(machine, function, operands, node)
        return _long_call(machine, lambda values: function, operands, node)
    if len(operands) not in _SHORT:
        return _long_call(machine, lambda values: _method_of(classes, values[0], signature), operands, node)
    if operands[0].type is STRING:
        return _string_call(machine, _function("String", signature, node), operands, node)
    return _virtual_call(classes, signature, operands, node)


def _function(key: str, signature: str, node: Node | None) -> Function:
    lineage = library_runtime_class(key).lineage
    function = natives.find(CLASSES, lineage[:1] if signature.startswith("new(") else lineage, signature)
    if function is None:
        raise Unsupported(f"{key}.{signature} is not supported", node)
    return function


def _method_of(classes: ClassTable, receiver: Any, signature: str) -> Function:
    if receiver is None:
        raise null_pointer()
    return classes.method(receiver, signature)


def _parts(operands: Sequence[Operand]) -> tuple[int, int, Code, Code, Code]:
    count = len(operands)
    return count, operands[0].slot, operands[0].code, operands[min(1, count - 1)].code, operands[-1].code


def _static_call(machine: Machine, function: Function, operands: Sequence[Operand], node: Node | None) -> Code:
    count, slot, first, second, third = _parts(operands)

    def call(f: Frame) -> Any:
        a = f[slot] if slot >= 0 else first(f)
        b = second(f) if count > 1 else None
        c = third(f) if count > 2 else None
        machine.node = node
        try:
            if count == 2:
                return function(machine, a, b)
            return function(machine, a) if count == 1 else function(machine, a, b, c)
        except _FAILURES as failure:
            raise _placed(failure, node) from None

    return call


def _string_call(machine: Machine, function: Function, operands: Sequence[Operand], node: Node | None) -> Code:
    count, slot, first, second, third = _parts(operands)

    def call(f: Frame) -> Any:
        text = f[slot] if slot >= 0 else first(f)
        b = second(f) if count > 1 else None
        c = third(f) if count > 2 else None
        try:
            if len(text) > CHARACTERS_PER_STEP:
                machine.spend_on_text(len(text))
            if count == 2:
                return function(machine, text, b)
            return function(machine, text) if count == 1 else function(machine, text, b, c)
        except _FAILURES as failure:
            raise _placed(null_pointer() if text is None else failure, node) from None

    return call


def _virtual_call(classes: ClassTable, signature: str, operands: Sequence[Operand], node: Node | None) -> Code:
    machine, (count, slot, first, second, third) = classes.machine, _parts(operands)
    chosen: dict[str | None, Function] = {}  # by a Native's class

    def choose(receiver: Any) -> Function:
        function = _method_of(classes, receiver, signature)
        if hasattr(receiver, "java_class"):
            chosen[receiver.java_class] = function
        return function

    def call(f: Frame) -> Any:
        a = f[slot] if slot >= 0 else first(f)
        b = second(f) if count > 1 else None
        c = third(f) if count > 2 else None
        machine.node = node
        try:
            function = chosen.get(getattr(a, "java_class", None)) or choose(a)
            if count == 2:
                return function(machine, a, b)
            return function(machine, a) if count == 1 else function(machine, a, b, c)
        except _FAILURES as failure:
            raise _placed(failure, node) from None

    return call


def _long_call(
    machine: Machine, function_for: Callable[[Frame], Function], operands: Sequence[Operand], node: Node | None
) -> Code:
    build = new_frame(operands)

    def call(f: Frame) -> Any:
        values = build(f)
        machine.node = node
        try:
            return function_for(values)(machine, *values)
        except _FAILURES as failure:
            raise _placed(failure, node) from None

    return call


def _placed(failure: Exception, node: Node | None) -> Interrupted:
    stop = failure if isinstance(failure, Interrupted) else Abstained("the library got a value that it cannot use")
    stop.node = stop.node or node
    return stop
