"""Passing a value to a parameter, including the library's stand-in types."""

from __future__ import annotations

from typing import Any

from kc_core.behaviour import types
from kc_core.behaviour.machine import Code, Machine
from kc_core.behaviour.typed import Typed, as_text, convert
from kc_core.java.rejections import Unsupported
from kc_core.java.syntax import Node


class Foreign:
    """A value of another class than those it is compared with, such as a Character among Strings."""


class Exactly:
    """A Double or Float under `equals`, where NaN equals itself and 0.0 is not -0.0."""

    def __init__(self, number: float) -> None:
        self.bits = number.hex()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, float) and other.hex() == self.bits


def passed(machine: Machine, argument: Typed, parameter: str, node: Node) -> Code:
    code, java_type = argument.code, argument.type
    if parameter == "Text":
        return as_text(machine, argument, node).code
    if parameter == "Tagged":
        return lambda f: (code(f), java_type)
    if parameter == "CharSequence" and java_type == "StringBuilder":
        return lambda f: None if (builder := code(f)) is None else builder.text
    if parameter.startswith("Like<"):
        return _comparable(code, types.boxed(java_type), types.boxed(parameter[5:-1]), node)
    return convert(argument, parameter, node).code


def equals_by_value(java_type: str) -> bool:
    """Whether Python's `==` on two running values of this type is Java's `equals`."""
    name, inner = types.split(java_type)
    if name in types.LISTS and inner:
        return equals_by_value(inner[0])
    return types.is_immutable(java_type) and types.unboxed(java_type) not in types.FLOATING


def _comparable(code: Code, source: str, target: str, node: Node) -> Code:
    def wrapped(wrap: Any) -> Code:
        return lambda f: None if (value := code(f)) is None else wrap(value)

    if source == target and types.unboxed(target) in types.FLOATING:
        return wrapped(Exactly)
    if source == "null" or (
        equals_by_value(target) and (types.is_subtype(source, target) or types.is_subtype(target, source))
    ):
        return code
    if types.is_immutable(source) or types.is_immutable(target):
        return wrapped(lambda _: Foreign())
    raise Unsupported(f"comparing {source} with {target} is not supported", node)
