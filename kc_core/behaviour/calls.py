"""Calls of the unit's own methods and of the library, and `new`."""

from __future__ import annotations

from functools import partial
from typing import Any

from kc_core.behaviour import library, types
from kc_core.behaviour.context import Context, Method, spelling
from kc_core.behaviour.exceptions import check_handled
from kc_core.behaviour.expressions import array_of, class_named, length_of
from kc_core.behaviour.library.arguments import passed
from kc_core.behaviour.library.members import Member
from kc_core.behaviour.machine import (
    CHARACTERS_PER_STEP,
    MAX_DEPTH,
    Abstained,
    Code,
    Frame,
    Interrupted,
    Machine,
    StackFull,
    Thrown,
    null_pointer,
    out_of_range,
)
from kc_core.behaviour.overloads import choose
from kc_core.behaviour.typed import Typed
from kc_core.behaviour.values import NOTHING, Jump
from kc_core.java.rejections import Rejected, Unsupported, WouldNotCompile
from kc_core.java.syntax import Node

_FAILURES = (Interrupted, TypeError, AttributeError)  # Python's own come from a null or an unassigned value


def invocation(context: Context, node: Node) -> Typed:
    children = node.children
    if len(children) not in (2, 4):
        raise Unsupported("this form of call is not supported", node)
    name, target = children[-2].text, children[0] if len(children) == 4 else None
    owner = class_named(context, target) if target else "this"
    receiver = context.expression(target) if target and not owner else None
    arguments = [context.expression(argument) for argument in children[-1].children[1:-1:2]]
    try:
        if owner == "this":
            return _call_helper(context, node, name, arguments)
        if receiver and receiver.type == "String":
            if name == "length" and not arguments:
                return length_of(receiver, node)
            if name == "charAt" and len(arguments) == 1 and arguments[0].type == "int":
                return _char_at(receiver, arguments[0], node)
        return _call_library(
            context.machine, node, receiver.type if receiver else str(owner), name, receiver, arguments
        )
    except Rejected as rejection:
        rejection.node = rejection.node or node
        raise


def creation(context: Context, node: Node) -> Typed:
    if node.children[0].kind != "new" or node.children[-1].kind != "argument_list":
        raise Unsupported("inner classes are not supported", node)
    java_type = spelling(node["type"]).removesuffix("<>")
    arguments = [context.expression(argument) for argument in node["arguments"].named]
    if types.is_generic(java_type):
        inferred = types.split(arguments[0].type)[1] if arguments else ()
        java_type += f"<{','.join(inferred)}>"
    if not java_type.endswith("<>"):
        types.known(java_type)
    return _call_library(context.machine, node, java_type, "new", None, arguments)


def _char_at(string: Typed, index: Typed, node: Node) -> Typed:
    string_code, index_code, string_slot, index_slot = string.code, index.code, string.slot, index.slot

    def char_at(f: Frame) -> int:
        text = f[string_slot] if string_slot >= 0 else string_code(f)
        at = f[index_slot] if index_slot >= 0 else index_code(f)
        if at >= 0:
            try:
                return ord(text[at])
            except (IndexError, TypeError):
                pass
        if text is None:
            raise null_pointer(node)
        raise out_of_range("StringIndexOutOfBoundsException", at, len(text), node)

    return Typed(char_at, "char")


def _argument_codes(
    machine: Machine, node: Node, arguments: list[Typed], choice: tuple[Method | Member, tuple[str, ...], bool]
) -> list[Code]:
    overload, wanted, gathering = choice
    codes = [passed(machine, argument, parameter, node) for argument, parameter in zip(arguments, wanted, strict=True)]
    if gathering:
        fixed = len(overload.parameters) - 1
        codes[fixed:] = [array_of(machine, codes[fixed:], overload.parameters[-1]).code]
    return codes


def _call_helper(context: Context, node: Node, name: str, arguments: list[Typed]) -> Typed:
    overloads = context.declared.methods.get(name)
    if not overloads:
        raise Unsupported(f"{name} is declared elsewhere, if at all")
    choice = choose(name, overloads, tuple(argument.type for argument in arguments))
    method, machine = choice[0], context.machine
    through_class = len(node.children) == 4 and node.children[0].kind != "this"
    if not method.is_static and (context.method.is_static or through_class):
        raise WouldNotCompile(f"{name} is not static")
    for exception in method.throws:
        check_handled(context, types.known(exception), node)
    codes = _argument_codes(machine, node, arguments, choice)
    index, blanks, is_void = method.index, method.blanks, method.returns == "void"
    cost = method.cost

    def call(f: Frame) -> Any:
        frame = []
        for code in codes:  # a comprehension would cost a call
            frame.append(code(f))
        frame += blanks
        machine.fuel -= cost
        if machine.fuel < 0:
            machine.overdue(node)
        machine.depth += 1
        try:
            if machine.depth > MAX_DEPTH:
                raise Thrown("StackOverflowError", node=node)
            result = machine.bodies[index](frame)
        except Interrupted as stop:
            stop.__traceback__ = None  # or it would keep every frame of a deep recursion alive
            raise
        except RecursionError:
            raise StackFull("it recurses too deeply", node) from None
        finally:
            machine.depth -= 1
        return result if result is not None and type(result) is not Jump else without_value(result, is_void)

    return Typed(call, method.returns)


def without_value(signal: Jump | None, is_void: bool) -> None:
    """Checks a body that handed up no value; only patched code can end so in a method that must return one."""
    if signal is not NOTHING and not (signal is None and is_void):
        raise Abstained("the method ends without returning a value")


def _call_library(
    machine: Machine, node: Node, owner: str, name: str, receiver: Typed | None, arguments: list[Typed]
) -> Typed:
    choice = library.resolve(owner, name, receiver is None, tuple([argument.type for argument in arguments]))
    member = choice[0]
    codes = _argument_codes(machine, node, arguments, choice)
    assert member.function
    function = partial(member.function, machine) if member.is_metered else member.function
    if receiver:
        codes.insert(0, receiver.code)
    has_receiver, reads_text = receiver is not None, receiver is not None and owner == "String"
    never_null = int(has_receiver) if member.allows_null else len(codes)

    def refusal(first: Any) -> Interrupted:
        if (has_receiver and first is None) or len(member.parameters) == 1:
            return null_pointer()
        return Abstained("what this method does with null depends on its other arguments")

    def call(f: Frame) -> Any:
        values = [code(f) for code in codes]
        try:
            if any(value is None for value in values[:never_null]):
                raise refusal(values[0])
            if reads_text:
                machine.spend_on_text(len(values[0]))
            return function(*values)
        except _FAILURES as failure:
            raise _placed(failure, node) from None

    count, allows_null = len(codes), member.allows_null
    if count > 3 or not never_null:
        return Typed(call, member.returns)
    first, second, third = codes[0], codes[count > 1], codes[-1]

    def short_call(f: Frame) -> Any:
        a = first(f)
        b = second(f) if count > 1 else 0
        c = third(f) if count > 2 else 0
        try:
            if a is None or (not allows_null and (b is None or c is None)):
                raise refusal(a)
            if reads_text and len(a) > CHARACTERS_PER_STEP:
                machine.spend_on_text(len(a))
            return function(a, b) if count == 2 else function(a) if count == 1 else function(a, b, c)
        except _FAILURES as failure:
            raise _placed(failure, node) from None

    return Typed(short_call, member.returns)


def _placed(failure: Exception, node: Node) -> Interrupted:
    stop = failure if isinstance(failure, Interrupted) else Abstained("the library got a value that it cannot use")
    stop.node = node
    return stop


RULES = {"method_invocation": invocation, "object_creation_expression": creation}
