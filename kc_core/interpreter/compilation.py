"""What all forms of one program share: its machine, its classes, and the code that has been compiled so far."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Any

from kc_core.interpreter.classes import ClassTable
from kc_core.interpreter.compiler.bodies import compile_body
from kc_core.interpreter.compiler.calls import invocation_of
from kc_core.interpreter.compiler.compilers import Keeping, Kept
from kc_core.interpreter.compiler.context import abstaining
from kc_core.interpreter.compiler.objects import blank_object, construction, field_link
from kc_core.interpreter.compiler.operands import local
from kc_core.interpreter.machine import Code, Machine
from kc_core.interpreter.routines import Routine
from kc_core.interpreter.stops import Abstained
from kc_core.interpreter.values import Instance
from kc_core.java.declared import ClassSymbol, MethodSymbol, VariableSymbol
from kc_core.java.rejections import Unsupported
from kc_core.java.syntax import Node
from kc_core.java.types import OBJECT, is_immutable
from kc_core.java.units import Signature, Unit

_NO_SIGNATURE = Signature("", (), "void")


class Compilation:
    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.typed = unit.typed
        self.signature = unit.signature if unit.methods else _NO_SIGNATURE
        self.kept = Kept()
        self.machine = Machine()
        self.machine.classes = self.classes = ClassTable(self.machine, self._compile)
        self.classes.add(self.typed)
        self._invokers: dict[MethodSymbol, Callable[..., Any]] = {}
        if not unit.is_whole:
            self.classes.unknown_fields = _fields_set_elsewhere(self.method.owner)

    @cached_property
    def method(self) -> MethodSymbol:
        """The entry. A program of records or enums alone may have none."""
        method = self.typed.method(self.unit.entry) if self.unit.methods else None
        if method is None:
            raise Abstained("there is no method to run")
        return method

    @cached_property
    def has_main(self) -> bool:
        return self.unit.has_main

    def _compile(self, routine: Routine) -> Code:
        return compile_body(Keeping(self.classes, routine, self.kept))

    @cached_property
    def constant_values(self) -> list[Node]:
        """The initialisers of constant variables, whose values are compiled into the code that uses them."""
        variables = dict.fromkeys(self.typed.variables.values())
        return [found.initialiser for found in variables if found.constant is not None and found.initialiser]

    @cached_property
    def first_frame(self) -> Code:
        """Puts any object before the entry method's arguments, in a run that has just started."""
        cls, initialise = self.classes.program_class(self.method.owner), self.classes.initialise
        constructors = cls.symbol.constructors
        if self.method.is_static:
            return (lambda arguments: initialise(cls) or arguments) if cls.has_static_code else list
        if not self.unit.is_whole and _needs_arguments(cls.symbol):
            create = blank_object(self.classes, cls)
        elif not (cls.defaults or cls.parent or cls.has_static_code or cls.has_instance_code or _written(constructors)):
            return [Instance(cls, [])].__add__  # it has no state, so one object serves every run
        elif plain := next((constructor for constructor in constructors if not constructor.parameter_types), None):
            create = construction(self.classes, plain, [], None)
        else:
            return abstaining(f"{cls.simple_name} has no constructor without parameters", cls.symbol.node)
        return lambda arguments: [create([]), *arguments]

    def invoker(self, method: MethodSymbol) -> Callable[..., Any]:
        if method not in self._invokers:
            try:
                code = self._invocation(method)
            except Unsupported as unsupported:
                code = abstaining(str(unsupported), method.node)
            self._invokers[method] = lambda *arguments: code(list(arguments))
        return self._invokers[method]

    def _invocation(self, method: MethodSymbol) -> Code:
        takes_object = method.owner.has_outer_instance if method.is_constructor else not method.is_static
        operands = [local(slot, OBJECT) for slot in range(len(method.parameter_types) + takes_object)]
        if not method.is_constructor:
            return invocation_of(self.classes, method, operands, None)
        if not takes_object:
            return construction(self.classes, method, operands, None)
        outer = field_link(self.classes.program_class(method.owner).outer_slot, operands[0].code, None)
        return construction(self.classes, method, operands[1:], None, [outer])


def _written(constructors: list[MethodSymbol]) -> list[MethodSymbol]:
    return [constructor for constructor in constructors if constructor.node]


def _needs_arguments(owner: ClassSymbol) -> bool:
    return any(constructor.parameter_types for constructor in owner.constructors)


def _fields_set_elsewhere(owner: ClassSymbol) -> dict[VariableSymbol, str]:
    """A slice leaves out the code that its method does not use, which may be what gives a field its value."""
    reasons, needs_arguments = {}, _needs_arguments(owner)
    for field in owner.fields.values():
        is_final = "final" in field.modifiers
        if field.initialiser is None and (is_final or not field.is_reassigned):
            reasons[field] = f"{field.name} gets its value elsewhere"
        elif needs_arguments and not field.is_static and not (is_final and is_immutable(field.type)):
            reasons[field] = f"{field.name} may depend on a constructor's arguments"
    return reasons
