"""Java's static types. They are interned and name their class, so `is` compares them, also between projects."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import Literal

Kind = Literal["primitive", "void", "null", "class", "array", "variable", "wildcard", "unknown"]


class Type:
    """Made only by the functions below.

    `name` is a primitive's keyword, a class's qualified name, a variable's name, or a wildcard's `extends` or `super`.
    `arguments` are a class's type arguments (none if raw), an array's element type, or a wildcard's bound.
    """

    __slots__ = (
        *("_made_by", "arguments", "bounds", "kind", "name"),
        *("has_unknown", "has_variable", "is_array", "is_erased", "is_primitive"),
    )

    def __init__(self, kind: Kind, name: str, arguments: tuple[Type, ...] = (), made_by: str = "") -> None:
        self.kind = kind
        self.name = name
        self.arguments = arguments
        self.bounds: tuple[Type, ...] = ()  # a variable's; set after it is made, since they may mention it
        self.has_unknown: bool = kind == "unknown" or any(argument.has_unknown for argument in arguments)
        self.has_variable: bool = kind == "variable" or any(argument.has_variable for argument in arguments)
        self.is_array = kind == "array"
        self.is_primitive = kind == "primitive"
        self.is_erased: bool = arguments[0].is_erased if self.is_array else not arguments and kind != "variable"
        self._made_by = made_by

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        return _interned, (self.kind, self.name, self.arguments, self._made_by)

    def __repr__(self) -> str:
        return f"<type {self}>"

    def __str__(self) -> str:
        """As in a Signature: no packages and no spaces."""
        if self.kind == "array":
            return f"{self.element}[]"
        if self.kind == "wildcard":
            return "?" if self is ANY else f"?{self.name}{self.arguments[0]}"
        inside = ",".join(map(str, self.arguments))
        return without_package(self.name) + (f"<{inside}>" if inside else "")

    @property
    def element(self) -> Type:
        return self.arguments[0]

    @property
    def is_reference(self) -> bool:
        return self.kind in ("class", "array", "variable", "null")

    @property
    def erasure(self) -> Type:
        if self.is_erased:
            return self
        if self.kind == "class":
            return class_type(self.name)
        if self.kind == "array":
            return array_of(self.element.erasure)
        if self.kind == "variable":
            return self.bounds[0].erasure if self.bounds else OBJECT
        return self.arguments[0].erasure if self.name == "extends" else OBJECT


@cache
def _interned(kind: Kind, name: str, arguments: tuple[Type, ...], made_by: str) -> Type:
    return Type(kind, name, arguments, made_by)


def class_type(name: str, arguments: tuple[Type, ...] = ()) -> Type:
    return _interned("class", name, arguments, "")


def array_of(element: Type, dimensions: int = 1) -> Type:
    for _ in range(dimensions):
        element = _interned("array", "[]", (element,), "")
    return element


def wildcard(direction: str, bound: Type) -> Type:
    return _interned("wildcard", direction, (bound,), "")


def type_variable(name: str, declared_by: str) -> Type:
    return _interned("variable", name, (), declared_by)


def without_package(name: str) -> str:
    """`Map.Entry` for `java.util.Map.Entry`, and `Point` for the local class `Main$1Point`."""
    *front, last = name.split(".")
    while front and front[0][:1].islower():
        del front[0]
    local = last.rpartition("$")[2].lstrip("0123456789")
    return local if local and local != last else ".".join([*front, last])


PRIMITIVES = {
    name: _interned("primitive", name, (), "")
    for name in ("boolean", "byte", "short", "char", "int", "long", "float", "double")
}
BOOLEAN, BYTE, SHORT, CHAR, INT, LONG, FLOAT, DOUBLE = PRIMITIVES.values()
VOID = _interned("void", "void", (), "")
NULL = _interned("null", "null", (), "")
UNKNOWN = _interned("unknown", "?", (), "")  # after an error, or from an unknown library: fits everywhere
OBJECT = class_type("java.lang.Object")
STRING = class_type("java.lang.String")
THROWABLE = class_type("java.lang.Throwable")
ANY = wildcard("extends", OBJECT)

RANGES = {
    BYTE: (-(2**7), 2**7 - 1),
    SHORT: (-(2**15), 2**15 - 1),
    CHAR: (0, 2**16 - 1),
    INT: (-(2**31), 2**31 - 1),
    LONG: (-(2**63), 2**63 - 1),
}
INTEGRAL = frozenset(RANGES)
FLOATING = frozenset({FLOAT, DOUBLE})
NUMERIC = INTEGRAL | FLOATING
BOXES = {
    primitive: class_type("java.lang." + {"int": "Integer", "char": "Character"}.get(name, name.capitalize()))
    for name, primitive in PRIMITIVES.items()
}
UNBOXES = {box: primitive for primitive, box in BOXES.items()}
_WIDENING = (BYTE, SHORT, INT, LONG, FLOAT, DOUBLE)


def boxed(java_type: Type) -> Type:
    return BOXES.get(java_type, java_type)


def unboxed(java_type: Type) -> Type:
    if java_type.kind == "variable":
        return UNBOXES.get(java_type.erasure, java_type)
    return UNBOXES.get(java_type, java_type)


def promoted(left: Type, right: Type = INT) -> Type:
    """The type in which arithmetic on these primitive types is done."""
    for wide in (DOUBLE, FLOAT, LONG):
        if left is wide or right is wide:
            return wide
    return INT


def widens(source: Type, target: Type) -> bool:
    """Whether one primitive type fits in another without a cast."""
    if source is target:
        return True
    if source not in NUMERIC or target not in NUMERIC or target is CHAR:
        return False
    return _WIDENING.index(SHORT if source is CHAR else source) < _WIDENING.index(target)


def constant_fits(constant: object, source: Type, target: Type) -> bool:
    """Whether this is a constant that narrows without a cast, as in `char c = 65`."""
    narrow = unboxed(target)
    if not isinstance(constant, int) or source not in (BYTE, SHORT, CHAR, INT):
        return False
    return narrow in (BYTE, SHORT, CHAR) and RANGES[narrow][0] <= constant <= RANGES[narrow][1]


def is_immutable(java_type: Type) -> bool:
    return unboxed(java_type).is_primitive or java_type is STRING


def substitute(java_type: Type, bindings: Mapping[Type, Type]) -> Type:
    """The type with each type variable in `bindings` replaced."""
    if not java_type.has_variable:
        return java_type
    if java_type.kind == "variable":
        return bindings.get(java_type, java_type)
    arguments = tuple(substitute(argument, bindings) for argument in java_type.arguments)
    return _interned(java_type.kind, java_type.name, arguments, "")
