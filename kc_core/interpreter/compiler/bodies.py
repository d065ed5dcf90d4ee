"""The body of each kind of routine, with what Java adds to it or writes itself."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from kc_core.interpreter.compiler.calls import passed
from kc_core.interpreter.compiler.context import Context, abstaining
from kc_core.interpreter.compiler.objects import chained, enum_constant, super_call
from kc_core.interpreter.compiler.operands import Operand, local
from kc_core.interpreter.compiler.statements import hand_up, sequence
from kc_core.interpreter.machine import Code, Frame
from kc_core.interpreter.program_classes import ProgramClass
from kc_core.interpreter.stops import Thrown, null_pointer
from kc_core.interpreter.values import array_class
from kc_core.java.declared import MethodSymbol, VariableSymbol
from kc_core.java.rejections import Unsupported
from kc_core.java.types import OBJECT


def compile_body(context: Context) -> Code:
    method, cls = context.routine.method, context.classes.program_class(context.routine.owner)
    try:
        if method is None:
            return sequence(list(_initialisers(context, cls)))
        if method.is_constructor:
            return _constructor(context, cls, method)
        if method.node is None:
            return _enum_method(context, cls, method) if method.is_static else _accessor(cls, method)
        body = method.node.get("body")
        if body is None:
            raise Unsupported(f"{method.name} has no body", method.node)
        return context.statement(body)
    except Unsupported as unsupported:
        return abstaining(str(unsupported), unsupported.node)


def _initialisers(context: Context, cls: ProgramClass) -> Iterator[Code]:
    is_static = context.routine.is_static
    for ordinal, field in enumerate(cls.symbol.enum_constants if is_static else ()):
        assert field.initialiser
        yield _store(context, cls, field, enum_constant(context, field.initialiser, ordinal))
    for member in cls.symbol.members:
        if member.kind == ("static_initializer" if is_static else "block"):
            yield context.statement(member.children[-1] if is_static else member)
        for declarator in member.all("declarator"):
            field, value = cls.symbol.fields[declarator["name"].text], declarator.get("value")
            if value and field.is_static == is_static and field not in context.classes.unknown_fields:
                yield _store(context, cls, field, context.value_as(value, field.type).code)


def _store(context: Context, cls: ProgramClass, field: VariableSymbol, code: Code) -> Code:
    statics, slot = context.machine.statics, cls.slots.get(field, -1)

    def store_static(f: Frame) -> None:
        statics[field] = code(f)

    def store(f: Frame) -> None:
        f[0].fields[slot] = code(f)

    return store_static if field.is_static else store


def _constructor(context: Context, cls: ProgramClass, method: MethodSymbol) -> Code:
    body = method.node["body"] if method.node else None
    codes = [context.statement(body)] if body else []
    if not body or not any(child.kind == "explicit_constructor_invocation" for child in body.children):
        call = super_call(cls.symbol)
        codes.insert(0, chained(context, call.method, passed(context.machine, call, [], []), None, None))
    if cls.symbol.kind == "record" and (method.node is None or method.node.kind == "compact_constructor_declaration"):
        components = enumerate(cls.symbol.components, 1)
        codes += [_store(context, cls, field, local(slot, OBJECT).code) for slot, field in components]
    return sequence(codes)


def _accessor(cls: ProgramClass, method: MethodSymbol) -> Code:
    slot = cls.slots[cls.symbol.fields[method.name]]
    return hand_up(Operand(lambda f: f[0].fields[slot], method.returns.erasure))


def _enum_method(context: Context, cls: ProgramClass, method: MethodSymbol) -> Code:
    constants, make = context.classes.constants, array_class(cls.key)

    def value_of(f: Frame) -> Any:
        if f[0] is None:
            raise null_pointer()
        found = next((constant for constant in constants(cls) if constant.name == f[0]), None)
        if found is None:
            raise Thrown("IllegalArgumentException", message=f"No enum constant {cls.symbol.name}.{f[0]}")
        return found

    return value_of if method.name == "valueOf" else lambda f: make(constants(cls))
