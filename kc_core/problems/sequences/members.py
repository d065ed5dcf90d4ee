"""The constructors and methods that a problem asks for, and where a program has them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from kc_core.java.declared import CONSTRUCTOR, ClassSymbol, MethodSymbol
from kc_core.java.syntax import Node
from kc_core.java.types import OBJECT, Type
from kc_core.java.units import Unit
from kc_core.problems.console.wording import Wording
from kc_core.problems.spelling import is_misspelt

_IMPLEMENTATION = re.compile(r"\b(?:Array|Linked|Hash|Tree)+(?=(?:List|Map|Set)<)")
# A parameter of one of these types takes any argument of the type that the solutions declare.
_WIDER = {
    "int": {"Integer", "long", "double"},
    "long": {"Long"},
    "double": {"Double"},
    "boolean": {"Boolean"},
    "char": {"Character"},
    "Integer": {"int"},
    "Double": {"double"},
}


class Member(msgspec.Struct, frozen=True, omit_defaults=True):
    """Types are spelled as in a Signature."""

    owner: str  # the class on which it is called, which may have inherited it
    name: str
    parameters: tuple[str, ...] = ()
    returns: str = "void"  # a constructor's is its class
    is_static: bool = False
    is_optional: bool = False  # the solutions may have it as a helper of their own, so a program need not
    is_query: bool = False  # it changes nothing that a later call shows
    wording: Wording | None = None  # what counts in the text that it prints, or that it returns as `toString`

    @property
    def is_constructor(self) -> bool:
        return self.name == CONSTRUCTOR

    @property
    def heading(self) -> str:
        return f"{self.owner if self.is_constructor else self.name}({', '.join(self.parameters)})"


class Absence(NamedTuple):
    sentence: str
    node: Node | None  # the declaration that was probably meant to be it, or else its class's


def spelled(java_type: Type) -> str:
    """With `Object` for a type variable, since programs name those as they like."""
    if java_type.kind in ("variable", "wildcard"):
        return str(java_type.erasure)
    if java_type.is_array:
        return spelled(java_type.element) + "[]"
    inside = ",".join(map(spelled, java_type.arguments))
    return str(java_type.erasure).rpartition(".")[2] + (f"<{inside}>" if inside else "")


def loosely(spelling: str) -> str:
    """With `ArrayList` read as `List` and so on, since the same examples serve both."""
    return _IMPLEMENTATION.sub("", spelling)


def named_classes(unit: Unit) -> list[ClassSymbol]:
    classes = unit.project.typed.classes.values()
    return [symbol for symbol in classes if not symbol.is_local and "private" not in symbol.modifiers]


def methods_of(symbol: ClassSymbol, unit: Unit) -> Iterator[MethodSymbol]:
    """Its own, and then those that it inherits from the program's other classes."""
    for above in unit.project.typed.hierarchy.lineage(symbol):
        for overloads in () if above.is_library else above.methods.values():
            yield from (each for each in overloads if above is symbol or not (each.is_constructor or each.is_static))


def find(member: Member, unit: Unit) -> MethodSymbol | None:
    """What a call of the member would reach in this program."""
    usable = (each for each in _candidates(member, unit) if each.name == member.name and not _flaw(each, member))
    return max(usable, key=lambda method: _has_parameters(method, member), default=None)


def explain_absence(member: Member, unit: Unit) -> Absence:
    classes = named_classes(unit)
    owner = next((symbol for symbol in classes if symbol.simple_name == member.owner), None)
    if owner is None and not member.is_static:
        near = next((symbol for symbol in classes if is_misspelt(symbol.simple_name, member.owner)), None)
        if near:
            return Absence(f"the class {near.simple_name} should be called {member.owner}", near.node)
        return Absence(f"there is no class {member.owner} yet", None)
    written = [each for each in _candidates(member, unit) if each.node]
    namesakes = [each for each in written if each.name == member.name]
    for method in sorted(namesakes, key=lambda each: len(each.parameter_types) != len(member.parameters)):
        if len(namesakes) == 1 or len(method.parameter_types) == len(member.parameters):
            return Absence(_flaw(method, member), method.node)
    for method in written:
        if member.is_constructor and method.name == member.owner:
            return Absence(f"{method.name} has a return type, so it is a method and not the constructor", method.node)
        if is_misspelt(method.name, member.name):
            return Absence(f"the method {method.name} should be called {member.name}", method.node)
    kind = "constructor" if member.is_constructor else "method"
    where = f"{member.owner} has" if owner else "there is"
    return Absence(f"{where} no {kind} {member.heading} yet", owner.node if owner else None)


def _candidates(member: Member, unit: Unit) -> Iterator[MethodSymbol]:
    """A static method may stand in any class, since students name the one with `main` as they like."""
    for symbol in sorted(named_classes(unit), key=lambda symbol: symbol.simple_name != member.owner):
        if symbol.simple_name == member.owner or member.is_static:
            yield from methods_of(symbol, unit)


def _flaw(method: MethodSymbol, member: Member) -> str:
    """Why a method of the right name is not the member; empty if it is."""
    declared = [spelled(each) for each in method.parameter_types]
    if len(declared) != len(member.parameters) or not all(map(_takes, declared, member.parameters)):
        name = member.heading.partition("(")[0]
        return f"{name} takes ({', '.join(declared)}); expected {member.heading}"
    if "private" in method.modifiers and not member.is_static:
        return f"{member.heading} is private, so other classes cannot call it"
    if member.is_static and not method.is_static:
        return f"{member.heading} should be static"
    return ""


def _takes(declared: str, wanted: str) -> bool:
    return loosely(declared) == loosely(wanted) or declared in _WIDER.get(wanted, ()) or declared == str(OBJECT)


def _has_parameters(method: MethodSymbol, member: Member) -> bool:
    return tuple(map(spelled, method.parameter_types)) == member.parameters
