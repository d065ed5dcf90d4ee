"""The keys by which running code knows classes, and the run-time form of the library's classes and of arrays."""

from __future__ import annotations

from functools import cache

from kc_core.interpreter.values import (
    Class,
)
from kc_core.java.declared import ClassSymbol, MethodSymbol
from kc_core.java.hierarchy import Hierarchy
from kc_core.java.libraries import in_java_base, is_library_class, library_class
from kc_core.java.types import PRIMITIVES, Type, without_package

_JDK = Hierarchy()


@cache
def class_key(name: str) -> str:
    """The `key` of the class with this qualified name."""
    simple = without_package(name)
    if is_library_class(name):
        return simple if in_java_base(simple) == name else name
    return "." + name


def type_key(java_type: Type) -> str:
    erased = java_type.erasure
    if erased.is_array:
        return type_key(erased.element) + "[]"
    return class_key(erased.name) if erased.kind == "class" else erased.name


@cache
def library_runtime_class(key: str) -> Class:
    """Of a library's class or of an array. Nothing in it depends on the program, so all programs share it."""
    if key.endswith("[]"):
        simple = without_package(key.lstrip("."))
        return Class(key, simple, _descriptor(key), (key, "[]", "Cloneable", "Serializable", "Object"))
    name, symbol = in_java_base(key) or key, _library_symbol(key)
    if symbol is None:
        return Class(key, key.rpartition(".")[2], name, (key, "Object"))
    lineage = dict.fromkeys([*(class_key(above.name) for above in _JDK.lineage(symbol)), "Object"])
    return Class(key, symbol.simple_name, symbol.binary_name, tuple(lineage), symbol.is_interface)


def _descriptor(key: str) -> str:
    """As the JVM names a type within an array's name."""
    if key.endswith("[]"):
        return "[" + _descriptor(key[:-2])
    if key in PRIMITIVES:
        return {"long": "J", "boolean": "Z"}.get(key, key[0].upper())
    return f"L{key[1:] if key.startswith('.') else library_runtime_class(key).binary_name};"


def _library_symbol(key: str) -> ClassSymbol | None:
    return library_class(in_java_base(key) or key)


@cache
def is_abstract_in_library(interface: Class, signature: str) -> bool:
    symbol = _library_symbol(interface.key)
    declared = declared_in(_JDK.lineage(symbol), signature) if symbol else None
    return declared is not None and declared.is_abstract


def declared_in(ancestry: list[ClassSymbol], signature: str) -> MethodSymbol | None:
    name = signature.partition("(")[0]
    methods = (method for above in ancestry for method in above.methods.get(name, ()))
    return next((method for method in methods if method.key == signature and not method.is_static), None)
