"""Java's static types, spelled as in a Signature, and the relations between them.

`null` is the null literal's type, and `List<>` is that of an empty list whose element type is left to its context.
"""

from functools import lru_cache

from kc_core.java.rejections import Unsupported, WouldNotCompile

RANGES = {
    "byte": (-(2**7), 2**7 - 1),
    "short": (-(2**15), 2**15 - 1),
    "char": (0, 2**16 - 1),
    "int": (-(2**31), 2**31 - 1),
    "long": (-(2**63), 2**63 - 1),
}
INTEGRAL = frozenset(RANGES)
FLOATING = frozenset({"float", "double"})
NUMERIC = INTEGRAL | FLOATING
PRIMITIVE = NUMERIC | {"boolean"}
BOXES = {name: name.capitalize() for name in PRIMITIVE} | {"int": "Integer", "char": "Character"}
UNBOXES = {box: name for name, box in BOXES.items()}

LISTS = frozenset({"List", "ArrayList"})
SETS = frozenset({"Set", "HashSet", "LinkedHashSet", "TreeSet"})
MAPS = frozenset({"Map", "HashMap", "LinkedHashMap", "TreeMap"})
KEYS = frozenset({"String", "Integer", "Character", "Long", "Boolean"})  # what a set or a map's keys may be

_UNCHECKED = {
    "RuntimeException": "Exception",
    "ArithmeticException": "RuntimeException",
    "ConcurrentModificationException": "RuntimeException",
    "IllegalArgumentException": "RuntimeException",
    "IllegalStateException": "RuntimeException",
    "IndexOutOfBoundsException": "RuntimeException",
    "NegativeArraySizeException": "RuntimeException",
    "NoSuchElementException": "RuntimeException",
    "NullPointerException": "RuntimeException",
    "UnsupportedOperationException": "RuntimeException",
    "NumberFormatException": "IllegalArgumentException",
    "ArrayIndexOutOfBoundsException": "IndexOutOfBoundsException",
    "StringIndexOutOfBoundsException": "IndexOutOfBoundsException",
}
CHECKED = frozenset({"Exception", "IOException"})
EXCEPTIONS = CHECKED | frozenset(_UNCHECKED)
_PARENTS = _UNCHECKED | {
    "IOException": "Exception",
    "ArrayList": "List",
    "List": "Collection",
    "LinkedHashSet": "HashSet",
    "HashSet": "Set",
    "TreeSet": "Set",
    "Set": "Collection",
    "LinkedHashMap": "HashMap",
    "HashMap": "Map",
    "TreeMap": "Map",
}
_GENERIC = dict.fromkeys(LISTS | SETS | {"Collection", "Iterator"}, 1) | dict.fromkeys(MAPS | {"Map.Entry"}, 2)
_PLAIN = PRIMITIVE | frozenset(UNBOXES) | EXCEPTIONS | {"String", "StringBuilder"}
_WIDENING = ("byte", "short", "int", "long", "float", "double")


@lru_cache(maxsize=1024)
def split(java_type: str) -> tuple[str, tuple[str, ...]]:
    """The class and its type arguments; for an array, `[]` and its element type."""
    if java_type.endswith("[]"):
        return "[]", (java_type[:-2],)
    name, _, inside = java_type.partition("<")
    arguments, depth, start = [], 0, 0
    for at, character in enumerate(inside):
        depth += (character == "<") - (character == ">")
        if at > start and (depth < 0 or (character == "," and not depth)):
            arguments.append(inside[start:at])
            start = at + 1
    return name, tuple(arguments)


@lru_cache(maxsize=1024)
def known(java_type: str) -> str:
    """The type itself, if values of it can be modelled."""
    name, arguments = split(java_type)
    if java_type in _PLAIN:
        return java_type
    if name != "[]":
        if _GENERIC.get(name) != len(arguments):
            raise Unsupported(f"the type {java_type} is not supported")
        if PRIMITIVE.intersection(arguments):
            raise WouldNotCompile(f"{java_type} needs a class, not a primitive type, between < and >")
        if (name in SETS or name in MAPS) and arguments[0] not in KEYS:
            raise Unsupported(f"the type {java_type} is not supported")
    for argument in arguments:
        known(argument)
    return java_type


def is_generic(name: str) -> bool:
    return name in _GENERIC


def lineage(name: str) -> list[str]:
    """A class and then its supertypes."""
    return [name, *lineage(_PARENTS[name])] if name in _PARENTS else [name]


def boxed(java_type: str) -> str:
    return BOXES.get(java_type, java_type)


def unboxed(java_type: str) -> str:
    return UNBOXES.get(java_type, java_type)


def promoted(left: str, right: str = "int") -> str:
    """The type in which arithmetic on these primitive types is done."""
    for wide in ("double", "float", "long"):
        if wide in (left, right):
            return wide
    return "int"


@lru_cache(maxsize=4096)
def is_subtype(source: str, target: str) -> bool:
    """Whether a value fits without boxing: the same type, a wider primitive or a supertype."""
    if source == target:
        return True
    if source in NUMERIC and target in NUMERIC:
        if target == "char" or source == "char":
            return target in _WIDENING[2:]
        return _WIDENING.index(source) < _WIDENING.index(target)
    if source == "null":
        return target not in PRIMITIVE and target != "void"
    (name, arguments), (wanted, wanted_arguments) = split(source), split(target)
    return wanted in lineage(name) and (not arguments or arguments == wanted_arguments)


def is_assignable(source: str, target: str) -> bool:
    return is_subtype(source, target) or BOXES.get(source) == target or is_subtype(unboxed(source), target)


def fits(constant: object, source: str, target: str) -> bool:
    """Whether this is a constant that narrows without a cast, as in `char c = 65`."""
    narrow = unboxed(target)
    if not isinstance(constant, int) or source not in ("byte", "short", "char", "int"):
        return False
    return narrow in ("byte", "short", "char") and RANGES[narrow][0] <= constant <= RANGES[narrow][1]


def is_immutable(java_type: str) -> bool:
    return unboxed(java_type) in PRIMITIVE or java_type == "String"
