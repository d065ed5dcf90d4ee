"""Classes while a program runs: which one a value has, what a virtual call runs, and their initialisation."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from kc_core.interpreter import natives, records
from kc_core.interpreter.callbacks import call
from kc_core.interpreter.library import CLASSES
from kc_core.interpreter.library_classes import class_key, declared_in, is_abstract_in_library, library_runtime_class
from kc_core.interpreter.machine import Code, Machine
from kc_core.interpreter.program_classes import ProgramClass
from kc_core.interpreter.routines import Routine
from kc_core.interpreter.stops import Abstained, Thrown
from kc_core.interpreter.values import (
    Array,
    Byte,
    Character,
    Class,
    Float,
    Function,
    Instance,
    Lambda,
    Long,
    MaybeNewString,
    NewString,
    Short,
    Throwable,
    default_value,
)
from kc_core.java.declared import ClassSymbol, MethodSymbol, VariableSymbol
from kc_core.java.syntax import Node
from kc_core.java.typed import TypedTree

_BUILT_IN: dict[type, str] = {
    **dict.fromkeys((str, NewString, MaybeNewString), "String"),
    **{wrapper: wrapper.__name__ for wrapper in (Byte, Short, Character, Long, Float)},
    int: "Integer",
    float: "Double",
    bool: "Boolean",
    Class: "Class",
}


class ClassTable:
    """The classes of a program, of the tests that are linked to it, and of the JDK."""

    def __init__(self, machine: Machine, compile_body: Callable[[Routine], Code]) -> None:
        self.machine = machine
        self.unknown_fields: dict[VariableSymbol, str] = {}  # why their values cannot be known
        self._unchecked: bool | None = None
        self._compile = compile_body
        self._trees: dict[ClassSymbol, TypedTree] = {}
        self._symbols: dict[str, ClassSymbol] = {}
        self._owners: dict[Node, ClassSymbol] = {}  # of each member
        self._classes: dict[ClassSymbol, ProgramClass] = {}
        self._routines: dict[object, Routine] = {}

    def add(self, typed: TypedTree) -> None:
        self._unchecked = None
        for symbol in typed.classes.values():
            self._trees.setdefault(symbol, typed)
            self._symbols[class_key(symbol.name)] = symbol
            self._owners |= dict.fromkeys(symbol.members, symbol)
            self._owners |= {field.initialiser: symbol for field in symbol.enum_constants if field.initialiser}

    @property
    def is_unchecked(self) -> bool:
        """Whether a generic value may be of another class than its type says."""
        if self._unchecked is None:
            self._unchecked = any(map(_is_unchecked, set(self._trees.values())))
        return self._unchecked

    def program_class(self, symbol: ClassSymbol) -> ProgramClass:
        found = self._classes.get(symbol)
        if found is None:
            typed = self._trees.get(symbol)
            if typed is None:
                raise Abstained(f"the class {symbol.simple_name} is not part of the program")
            supertypes = map(typed.hierarchy.symbol, symbol.supertypes)
            above = [self.program_class(each) for each in supertypes if each and not each.is_library]
            found = self._classes[symbol] = ProgramClass(symbol, typed, above)
        return found

    def routine(self, method: MethodSymbol) -> Routine:
        return self._routines.get(method) or self._new_routine(method, method.owner, method, method.is_static)

    def initialiser(self, owner: ClassSymbol, is_static: bool) -> Routine:
        key = owner, is_static
        return self._routines.get(key) or self._new_routine(key, owner, None, is_static)

    def _new_routine(self, key: object, owner: ClassSymbol, method: MethodSymbol | None, is_static: bool) -> Routine:
        typed = self.program_class(owner).typed
        routine = self._routines[key] = Routine(self.machine, typed, owner, method, is_static, self._compile)
        return routine

    def routine_at(self, node: Node) -> Routine | None:
        """The one whose text holds the node."""
        member = next((above for above in node.ancestors() if above in self._owners), None)
        if member is None and node.kind == "block" and node in self._owners:
            member = node
        if member is None:
            return None
        owner = self._owners[member]
        typed = self._trees[owner]
        if member.kind in ("field_declaration", "constant_declaration"):
            field = typed.variable(member["declarator"]["name"])
            return self.initialiser(owner, field.is_static) if field else None
        if member.kind in ("block", "static_initializer", "enum_constant"):
            return self.initialiser(owner, member.kind != "block")
        method = typed.method(member)
        return self.routine(method) if method else None

    def initialise(self, cls: ProgramClass) -> None:
        """Gives its static fields their first values, unless that has begun in this run."""
        statics = self.machine.statics
        if cls in statics:
            return
        statics[cls] = True
        statics.update(cls.static_defaults)
        for earlier in cls.initialised_first:
            self.initialise(earlier)
        try:
            self.initialiser(cls.symbol, True).enter([], None)
        except Thrown as thrown:
            for field in cls.static_defaults:  # any later use of them abstains
                del statics[field]
            cause = self.exception(thrown)
            if "Error" in cause.cls.supertypes:
                raise
            error = Throwable(self.named("ExceptionInInitializerError"), [])
            error.cause, error.node = cause, thrown.node
            raise Thrown.of(error) from None

    def static_value(self, field: VariableSymbol) -> Any:
        assert field.owner
        self.initialise(self.program_class(field.owner))
        if field not in self.machine.statics:
            raise Abstained("a class is used after its initialisation failed")
        return self.machine.statics[field]

    def constants(self, cls: Class) -> list[Any]:
        if not isinstance(cls, ProgramClass):
            raise Abstained(f"the constants of {cls.simple_name} are not known")
        return [self.static_value(field) for field in cls.symbol.enum_constants]

    def named(self, key: str) -> Class:
        symbol = self._symbols.get(key)
        return self.program_class(symbol) if symbol else library_runtime_class(key)

    def of(self, value: Any) -> Class:
        if isinstance(value, Instance):
            return value.cls
        if isinstance(value, Array):
            return library_runtime_class(value.element + "[]")
        if isinstance(value, Class):
            return library_runtime_class("Class")
        if type(value) is Lambda:
            return self.named(value.interface)
        return library_runtime_class(_BUILT_IN.get(type(value)) or value.java_class)

    def is_instance(self, value: Any, key: str) -> bool:
        """For a value that is not null."""
        if not (key.endswith("[]") and isinstance(value, Array)):
            return key in self.of(value).supertypes
        held, wanted = value.element, key[:-2]
        while held.endswith("[]") and wanted.endswith("[]"):
            held, wanted = held[:-2], wanted[:-2]
        return held == wanted or (default_value(held) is None and wanted in self.named(held).supertypes)

    def exception(self, thrown: Thrown) -> Throwable:
        if thrown.value is None:
            thrown.value = value = Throwable(self.named(thrown.name), [])
            value.node = thrown.node
            if thrown.message is ...:
                value.is_message_known = False
            else:
                value.message = thrown.message
        return thrown.value

    def method(self, receiver: Any, signature: str) -> Function:
        cls = self.of(receiver)
        if type(receiver) is Lambda and self._is_abstract(cls, signature):
            return _call_lambda
        found = cls.methods.get(signature)
        if found is None:
            found = cls.methods[signature] = self._find(cls, signature)
        return found

    def is_overridden(self, receiver: Any, signature: str) -> bool:
        return self.method(receiver, signature) is not natives.find(CLASSES, ("Object",), signature)

    def entry(self, cls: ProgramClass, method: MethodSymbol) -> Callable[[list[Any], Node | None], Any] | None:
        """What enters the program's own code for a virtual call of `method`, if that is what runs."""
        found = cls.entries.get(method)
        if found is None:
            target = cls.typed.hierarchy.implementation(cls.symbol, method)
            if target and not target.is_abstract and not target.owner.is_library:
                found = cls.entries[method] = self.routine(target).enter
        return found

    def _find(self, cls: Class, signature: str) -> Function:
        if isinstance(cls, ProgramClass) and cls.only_fills:
            return lambda machine, stand_in, *arguments: call(machine, stand_in.fields[-1], signature, *arguments)
        if isinstance(cls, ProgramClass):
            declared = declared_in(cls.ancestry, signature)
            if declared and (enter := self.entry(cls, declared)):
                return _as_function(enter)
            if cls.symbol.kind == "record" and signature in records.METHODS:
                return records.method(signature, [(field, cls.slots[field]) for field in cls.symbol.components])
        if signature == "compareTo(Object)" and "Comparable" not in cls.supertypes:
            raise Thrown("ClassCastException", f"{cls.simple_name} is not Comparable")
        found = natives.find(CLASSES, cls.lineage, signature)
        if found is None:
            raise Abstained(f"{cls.simple_name or cls.binary_name}.{signature} is not supported")
        return found

    def _is_abstract(self, interface: Class, signature: str) -> bool:
        if signature in ("equals(Object)", "hashCode()", "toString()"):
            return False
        if not isinstance(interface, ProgramClass):
            return is_abstract_in_library(interface, signature)
        declared = declared_in(interface.ancestry, signature)
        target = declared and interface.typed.hierarchy.implementation(interface.symbol, declared)
        return declared is not None and (target is None or target.is_abstract)


def _is_unchecked(typed: TypedTree) -> bool:
    """Whether the code uses a raw type, or casts to a generic one."""
    for node, java_type in typed.types.items():
        if node.kind == "cast_expression" and not java_type.is_erased:
            return True
        if node.field == "type" and java_type.kind == "class" and not java_type.arguments:
            symbol = typed.hierarchy.symbol(java_type)
            if symbol and symbol.type_parameters and node.kind != "generic_type":
                return True
    return False


def _call_lambda(machine: Machine, receiver: Lambda, *arguments: Any) -> Any:
    return receiver.function(*arguments)


def _as_function(enter: Callable[[list[Any], Node | None], Any]) -> Function:
    def function(machine: Machine, *arguments: Any) -> Any:
        node = machine.node
        result = enter(list(arguments), node)
        machine.node = node
        return result

    return function
