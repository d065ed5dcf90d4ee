"""What the rule for each kind of node knows while it compiles: the routine, the types, and how to compile the rest."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any, NoReturn, TypeVar

from kc_core.interpreter.classes import ClassTable
from kc_core.interpreter.compiler.operands import Operand, convert
from kc_core.interpreter.library_classes import type_key
from kc_core.interpreter.machine import Code, Frame
from kc_core.interpreter.routines import Routine
from kc_core.interpreter.stops import Abstained
from kc_core.java.declared import VariableSymbol
from kc_core.java.literals import Constant
from kc_core.java.rejections import Unsupported
from kc_core.java.syntax import Node
from kc_core.java.types import UNKNOWN, Type

T = TypeVar("T")


class Context(ABC):
    """The code for a node depends on nothing but the node and its routine, so it can be compiled again alone."""

    def __init__(self, classes: ClassTable, routine: Routine) -> None:
        self.classes = classes
        self.machine = classes.machine
        self.routine = routine
        self.typed = routine.typed
        self.locals: dict[VariableSymbol | None, Operand] = {}  # those of the routine's own that have been read

    @abstractmethod
    def expression(self, node: Node) -> Operand: ...

    @abstractmethod
    def statement(self, node: Node) -> Code:
        """Its code returns None to go on, and otherwise a signal to hand up."""

    def value(self, node: Node) -> Operand:
        """An expression as its surroundings receive it."""
        operand, wanted = self.expression(node), self.typed.conversions.get(node)
        return operand if wanted is None or wanted is operand.type else convert(operand, wanted, node)

    def value_as(self, node: Node, java_type: Type) -> Operand:
        operand = self.expression(node)
        return operand if operand.type is java_type else convert(operand, java_type, node)

    def type_of(self, node: Node) -> Type:
        """Erased."""
        found = self.typed.types.get(node, UNKNOWN)
        found = found if found.is_erased else found.erasure
        if found.has_unknown:
            raise Unsupported(f"the type of {' '.join(node.text.split())[:60]} is not known", node)
        return found

    def generic_result(self, code: Code, declared: Type, java_type: Type, node: Node) -> Operand:
        """A value that is declared with a type variable. Where javac checks its class is not modelled."""
        if not (self.classes.is_unchecked and declared.has_variable) or declared.erasure is java_type:
            return Operand(code, java_type)
        key, is_instance = type_key(java_type), self.classes.is_instance

        def checked(f: Frame) -> Any:
            value = code(f)
            if value is None or is_instance(value, key):
                return value
            raise Abstained(f"a value that should be of type {java_type} is not", node)

        return Operand(checked, java_type)

    def constant(self, node: Node) -> Constant | None:
        return self.typed.constants.get(node)

    def declare(self, name: Node) -> int:
        """The slot of the variable that this identifier declares."""
        return self.routine.slot(name.text)

    def is_plain(self, node: Node) -> bool:
        """Whether a rule may compile this node in its own way, without `expression`."""
        return True

    def is_patched(self, node: Node) -> bool:
        """Whether the code that runs for this node may differ from the program's text."""
        return False


def known(found: T | None, node: Node) -> T:
    """An answer of the typed tree, which has gaps around unknown names."""
    if found is None:
        raise Unsupported(f"{' '.join(node.text.split())[:60]} is declared elsewhere, if at all", node)
    return found


def abstaining(reason: str, node: Node | None) -> Code:
    def abstain(f: Frame) -> NoReturn:
        raise Abstained(reason, node)

    return abstain
