"""How types relate through their classes: subtypes, casts, inherited members and overriding."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from kc_core.java.declared import CONSTRUCTOR, ClassSymbol, MethodSymbol, VariableSymbol
from kc_core.java.libraries import library_class
from kc_core.java.types import (
    ANY,
    BOXES,
    NULL,
    NUMERIC,
    OBJECT,
    UNKNOWN,
    VOID,
    Type,
    array_of,
    boxed,
    class_type,
    substitute,
    unboxed,
    widens,
)

_ARRAY_SUPERTYPES = frozenset({"java.lang.Object", "java.lang.Cloneable", "java.io.Serializable"})
_MARKERS = _ARRAY_SUPERTYPES | {"java.lang.constant.Constable", "java.lang.constant.ConstantDesc"}


class Member(NamedTuple):
    """A method as a receiver's type has it, with the class's type arguments filled in."""

    method: MethodSymbol
    parameter_types: tuple[Type, ...]
    returns: Type


class Hierarchy:
    """The libraries' classes and the given ones. An unknown type, or class, is related to everything."""

    def __init__(self, classes: dict[str, ClassSymbol] | None = None) -> None:
        self.classes = {} if classes is None else classes
        self._ancestors: dict[Type, dict[str, Type]] = {}
        self._members: dict[tuple[Type, str], list[Member]] = {}

    def forget(self) -> None:
        """To be called when classes have gained supertypes or members."""
        self._ancestors.clear()
        self._members.clear()

    def symbol(self, java_type: Type) -> ClassSymbol | None:
        if java_type.kind == "variable":
            java_type = java_type.erasure
        return self.classes.get(java_type.name) or library_class(java_type.name)

    def ancestors(self, java_type: Type) -> dict[str, Type]:
        """By name: the type, its superclasses, its interfaces and last Object, each with its type arguments."""
        if java_type.kind == "variable":
            bounds = java_type.bounds or (OBJECT,)
            return {name: above for bound in bounds for name, above in self.ancestors(bound).items()}
        keeper = self if java_type.name in self.classes else _LIBRARIES
        if java_type not in keeper._ancestors:
            keeper._ancestors[java_type] = self._find_ancestors(java_type)
        return keeper._ancestors[java_type]

    def _find_ancestors(self, java_type: Type) -> dict[str, Type]:
        found: dict[str, Type] = {}
        queue = [java_type]
        while queue:
            above = queue.pop(0)
            if above.name not in found and above is not OBJECT:
                found[above.name] = above
                if symbol := self.symbol(above):
                    queue += [self.seen_from(above, parent) for parent in symbol.interfaces]
                    if symbol.superclass:
                        queue.insert(0, self.seen_from(above, symbol.superclass))
        return found | {OBJECT.name: OBJECT}

    def lineage(self, symbol: ClassSymbol) -> list[ClassSymbol]:
        """The class, its superclasses, its interfaces and last Object."""
        return [known for above in self.ancestors(symbol.type).values() if (known := self.symbol(above))]

    def as_super(self, java_type: Type, name: str) -> Type | None:
        """`Iterable<String>` for `ArrayList<String>` and `java.lang.Iterable`."""
        return self.ancestors(java_type).get(name) if java_type.kind in ("class", "variable") else None

    def is_open(self, java_type: Type) -> bool:
        """Whether it may have members or supertypes that are not known."""
        symbols = (self.symbol(above) for name, above in self.ancestors(java_type).items() if name not in _MARKERS)
        return any(symbol is None or symbol.is_partial for symbol in symbols)

    def seen_from(self, receiver: Type, declared: Type) -> Type:
        """A type written in the receiver's class, with the receiver's type arguments; erased if that is raw."""
        symbol = self.symbol(receiver)
        if symbol is None or not symbol.type_parameters:
            return declared
        if not receiver.arguments:
            return declared.erasure
        return substitute(declared, dict(zip(symbol.type_parameters, receiver.arguments, strict=False)))

    def without_wildcards(self, java_type: Type) -> Type:
        """Each wildcard argument replaced by its bound. This stands in for capture, and is more lenient."""
        if not any(argument.kind == "wildcard" for argument in java_type.arguments):
            return java_type
        symbol = self.symbol(java_type)
        arguments = [each.arguments[0] if each.kind == "wildcard" else each for each in java_type.arguments]
        for at, variable in enumerate(symbol.type_parameters[: len(arguments)] if symbol else ()):
            if java_type.arguments[at] is ANY:
                arguments[at] = variable.erasure
        return class_type(java_type.name, tuple(arguments))

    def is_subtype(self, source: Type, target: Type) -> bool:
        """Whether a value fits without boxing: the same type, a wider primitive or a supertype, raw ones too."""
        if source is target or source is UNKNOWN or target is UNKNOWN:
            return True
        if not source.is_reference or not target.is_reference:
            return widens(source, target)
        if source is NULL or target is OBJECT:
            return True
        if source.kind == "variable":
            return any(self.is_subtype(bound, target) for bound in source.bounds)
        if source.is_array:
            if not target.is_array:
                return target.name in _ARRAY_SUPERTYPES
            if source.element.is_primitive or target.element.is_primitive:
                return source.has_unknown or target.has_unknown
            return self.is_subtype(source.element, target.element)
        if target.kind != "class":
            return False
        above = self.ancestors(source).get(target.name)
        if above is None:
            return self._has_unknown_ancestor(source)
        return all(map(self._contains, target.arguments, above.arguments))

    def _has_unknown_ancestor(self, java_type: Type) -> bool:
        """A slice's class has lost its `extends` and `implements`."""
        symbols = map(self.symbol, self.ancestors(java_type).values())
        return any(symbol is None or (symbol.is_implicit and symbol.is_partial) for symbol in symbols)

    def _contains(self, wanted: Type, argument: Type) -> bool:
        if wanted is argument or wanted.has_unknown or argument.has_unknown:
            return True
        if wanted.kind == "wildcard":
            bound = argument.arguments[0] if argument.kind == "wildcard" else argument
            if wanted.name == "extends":
                return self.is_subtype(bound, wanted.arguments[0])
            return self.is_subtype(wanted.arguments[0], bound)
        if argument.kind == "wildcard":
            return self._contains(argument, wanted)
        return wanted.name == argument.name and all(map(self._contains, wanted.arguments, argument.arguments))

    def is_assignable(self, source: Type, target: Type) -> bool:
        if self.is_subtype(source, target):
            return source is not VOID
        if source.is_primitive:
            return self.is_subtype(BOXES[source], target)
        return target.is_primitive and widens(unboxed(source), target)

    def is_castable(self, source: Type, target: Type) -> bool:
        source, target = source.erasure, target.erasure
        if self.is_assignable(source, target) or (source in NUMERIC and target in NUMERIC):
            return True
        if source.is_primitive or source is VOID:
            return False
        if self.is_subtype(boxed(target), source):
            return True
        if source.is_array and target.is_array:
            elements = source.element, target.element
            return all(element.is_reference for element in elements) and self.is_castable(*elements)
        one, other = self.symbol(source), self.symbol(target)
        if one is None or other is None:
            return False
        return (one.is_interface or other.is_interface) and all(
            "final" not in each.modifiers and each.kind != "enum" for each in (one, other)
        )

    def common_supertype(self, types: Sequence[Type]) -> Type:
        """Unknown where Java would need an intersection of interfaces."""
        types = [each for each in dict.fromkeys(types) if each is not NULL]
        if not types or UNKNOWN in types:
            return UNKNOWN if types else NULL
        for candidate in sorted(types, key=lambda each: each.has_unknown):
            if all(self.is_subtype(each, candidate) for each in types):
                return candidate
        if all(each.is_array and each.element.is_reference for each in types):
            return array_of(self.common_supertype([each.element for each in types]))
        if any(each.is_array for each in types):
            return OBJECT
        shared = []
        for name, above in self.ancestors(types[0]).items():
            forms = {self.as_super(each, name) for each in types}
            if None not in forms and name not in _MARKERS:
                shared.append(above if len(forms) == 1 else class_type(name, (UNKNOWN,) * len(above.arguments)))
        if not shared:
            return OBJECT
        symbol = self.symbol(shared[0])
        if (symbol and not symbol.is_interface) or all(self.is_subtype(shared[0], each) for each in shared):
            return shared[0]
        return UNKNOWN

    def field(self, receiver: Type, name: str) -> VariableSymbol | None:
        for above in self.ancestors(receiver).values():
            symbol = self.symbol(above)
            if symbol and name in symbol.fields:
                return symbol.fields[name]
        return None

    def members(self, receiver: Type, name: str) -> list[Member]:
        """The methods of this name, the nearest first, without those that are overridden."""
        keeper = self if receiver.name in self.classes or receiver.kind == "variable" else _LIBRARIES
        if (receiver, name) not in keeper._members:
            found: dict[object, Member] = {}
            for member in self._declarations(self.without_wildcards(receiver), name):
                key = member.method if any(each.has_unknown for each in _erased(member)) else _erased(member)
                # Declarations that the type arguments make alike, as `remove(E)` and `remove(Object)` may be, are one.
                nearer = found.setdefault(key, member)
                if nearer.method.is_abstract and self.is_subtype(member.returns, nearer.returns):
                    found[key] = nearer if self.is_subtype(nearer.returns, member.returns) else member
            keeper._members[receiver, name] = list(found.values())
        return keeper._members[receiver, name]

    def _declarations(self, receiver: Type, name: str) -> list[Member]:
        found = []
        for above in [receiver] if name == CONSTRUCTOR else self.ancestors(receiver).values():
            symbol = self.symbol(above)
            for method in symbol.methods[name] if symbol and name in symbol.methods else ():
                if not method.is_static:
                    parameters = tuple(self.seen_from(above, each) for each in method.parameter_types)
                    found.append(Member(method, parameters, self.seen_from(above, method.returns)))
                elif above is receiver or not method.owner.is_interface:
                    found.append(Member(method, method.parameter_types, method.returns))
        return found

    def alike(self, symbol: ClassSymbol, method: MethodSymbol) -> list[Member]:
        """The declarations, in a class and above it, that have there the same signature as `method`; nearest first."""
        members = self._declarations(symbol.type, method.name)
        own = next((member for member in members if member.method is method), None)
        erased = _erased(own) if own else None
        return [member for member in members if _erased(member) == erased or member.method.key == method.key]

    def overridden(self, method: MethodSymbol) -> list[MethodSymbol]:
        """The methods that this one overrides, as `compareTo(Person)` does `compareTo(T)`."""
        if method.is_static or method.is_constructor:
            return []
        others = (member.method for member in self.alike(method.owner, method))
        return [other for other in others if other.owner is not method.owner and "private" not in other.modifiers]

    def implementation(self, symbol: ClassSymbol, method: MethodSymbol) -> MethodSymbol | None:
        """What runs when `method` is called on an object of this class; None if that is abstract."""
        if "private" in method.modifiers or method.is_static:
            return method
        found = [member.method for member in self.alike(symbol, method) if "private" not in member.method.modifiers]
        in_classes = [each for each in found if not each.owner.is_interface]
        nearest = in_classes[:1] or [
            each
            for each in found
            if not any(other is not each and each.owner.name in self.ancestors(other.owner.type) for other in found)
        ]
        return next((each for each in nearest if not each.is_abstract), None)

    def unimplemented(self, symbol: ClassSymbol) -> list[MethodSymbol]:
        """The abstract methods that a class has or inherits and has no body for."""
        abstract = (
            method
            for above in self.lineage(symbol)
            if above.is_interface or "abstract" in above.modifiers or not above.is_library
            for overloads in above.methods.values()
            for method in overloads
            if method.is_abstract
        )
        return [method for method in abstract if self.implementation(symbol, method) is None]

    def functional_method(self, interface: Type) -> Member | None:
        """The one abstract method that a lambda of this type implements."""
        keeper = self if interface.name in self.classes else _LIBRARIES
        if (interface, "") not in keeper._members:
            symbol = self.symbol(interface) if interface.kind == "class" else None
            abstract = self.unimplemented(symbol) if symbol and symbol.is_interface else []
            names = {method.name for method in abstract}
            members = [member for name in names for member in self.members(interface, name)]
            keeper._members[interface, ""] = [member for member in members if member.method in abstract]
        found = keeper._members[interface, ""]
        return found[0] if len(found) == 1 else None


def _erased(member: Member) -> tuple[Type, ...]:
    return tuple(parameter.erasure for parameter in member.parameter_types)


_LIBRARIES = Hierarchy()  # keeps what is the same for every project
