"""Calls of the program's methods and of the library's."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from kc_core.interpreter import natives
from kc_core.interpreter.classes import ClassTable, ProgramClass, class_key, library_runtime_class
from kc_core.interpreter.compiler.arrays import array_of
from kc_core.interpreter.compiler.context import Context, known
from kc_core.interpreter.compiler.operands import Operand, convert
from kc_core.interpreter.compiler.strings import char_at
from kc_core.interpreter.compiler.variables import dropped_target, enclosing_object, length_of, this
from kc_core.interpreter.library import CLASSES
from kc_core.interpreter.machine import CHARACTERS_PER_STEP, Code, Frame, Machine
from kc_core.interpreter.stops import Abstained, Interrupted, null_pointer
from kc_core.interpreter.values import Function, Instance, Lambda, Native
from kc_core.java.declared import CONSTRUCTOR, MethodSymbol
from kc_core.java.rejections import Unsupported
from kc_core.java.syntax import Node
from kc_core.java.typed import Call
from kc_core.java.types import STRING

# Python's own come from a null or an unassigned value, or from a callback that changes the collection which called it.
_FAILURES = (Interrupted, TypeError, AttributeError, LookupError)


def invocation(context: Context, node: Node) -> Operand:
    call, target = known(context.typed.call(node), node), node.get("object")
    method, java_type = call.method, context.type_of(node)
    operands = arguments_of(context, call, node["arguments"].named, node)
    if method.is_static:
        before, code = dropped_target(context, target), invocation_of(context.classes, method, operands, node)
        return Operand((lambda f: (before(f), code(f))[1]) if before else code, java_type)
    is_super = any(child.kind == "super" for child in node.children)
    if target is None:
        receiver = this(context, node)
    elif is_super and target.kind != "super":  # `Interface.super.method()`
        receiver = enclosing_object(context, context.routine.owner, node)
    else:
        receiver = context.expression(target)
    if receiver.type is STRING and method.key in ("length()", "charAt(int)"):
        return char_at(receiver, operands[0], node) if operands else length_of(receiver, node)
    return Operand(invocation_of(context.classes, method, [receiver, *operands], node, is_super), java_type)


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
        is_exact = method.is_static or method.is_constructor or is_super
        function = _library_function(method, node) if is_exact else None
        return _library_call(classes, function, method.key, operands, node)
    if method.is_static:
        return _static_call(classes, method, new_frame(operands), node)
    if is_super or "private" in method.modifiers:
        return _exact_call(classes.routine(method).enter, new_frame(operands), node)
    return _virtual_call(classes, method, new_frame(operands), node)


def new_frame(operands: Sequence[Operand]) -> Callable[[Frame], Frame]:
    codes = [operand.code for operand in operands]
    if len(codes) > 3:
        return lambda f: [code(f) for code in codes]
    if not codes:
        return lambda f: []
    a, b, c = codes[0], codes[len(codes) > 1], codes[-1]
    if len(codes) == 1:
        return lambda f: [a(f)]
    return (lambda f: [a(f), b(f)]) if len(codes) == 2 else lambda f: [a(f), b(f), c(f)]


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


def _library_function(method: MethodSymbol, node: Node | None) -> Function:
    lineage = library_runtime_class(class_key(method.owner.name)).lineage
    signature = method.key.replace(CONSTRUCTOR, "new")
    function = natives.find(CLASSES, lineage[:1] if method.is_constructor else lineage, signature)
    if function is None:
        raise Unsupported(f"{method.owner.simple_name}.{signature} is not supported", node)
    return function


def _library_call(
    classes: ClassTable, exact: Function | None, signature: str, operands: Sequence[Operand], node: Node | None
) -> Code:
    """Without an `exact` function, the first operand's class chooses one."""
    machine, count = classes.machine, len(operands)
    chosen: dict[type, Function] = {}

    def choose(receiver: Any) -> Function:
        if receiver is None:
            raise null_pointer(node)
        function = classes.method(receiver, signature)
        if _has_one_class(type(receiver)):
            chosen[type(receiver)] = function
        return function

    if not 0 < count <= 3:
        build = new_frame(operands)

        def call(f: Frame) -> Any:
            values = build(f)
            machine.node = node
            try:
                return (exact or choose(values[0]))(machine, *values)
            except _FAILURES as failure:
                raise _placed(failure, node) from None

        return call
    first, second, third, slot = operands[0].code, operands[count > 1].code, operands[-1].code, operands[0].slot
    reads_text = exact is None and operands[0].type is STRING

    def short_call(f: Frame) -> Any:
        a = f[slot] if slot >= 0 else first(f)
        b = second(f) if count > 1 else None
        c = third(f) if count > 2 else None
        machine.node = node
        try:
            function = exact or chosen.get(type(a)) or choose(a)
            if reads_text and len(a) > CHARACTERS_PER_STEP:
                machine.spend_on_text(len(a))
            if count == 2:
                return function(machine, a, b)
            return function(machine, a) if count == 1 else function(machine, a, b, c)
        except _FAILURES as failure:
            raise _placed(failure, node) from None

    return short_call


def _has_one_class(python_type: type) -> bool:
    if issubclass(python_type, Native):
        return isinstance(getattr(python_type, "java_class", None), str)
    return not issubclass(python_type, Instance | Lambda)


def _placed(failure: Exception, node: Node | None) -> Interrupted:
    stop = failure if isinstance(failure, Interrupted) else Abstained("the library got a value that it cannot use")
    stop.node = stop.node or node
    return stop


RULES = {"method_invocation": invocation}
