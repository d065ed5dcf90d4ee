"""The part of Java's standard library that can be run, as tables of declarations and functions."""

from __future__ import annotations

import re
from functools import cache, lru_cache, partial

from kc_core.behaviour import types
from kc_core.behaviour.library import arrays, collections, numbers, strings, system
from kc_core.behaviour.library.members import Declared, Member, read_member
from kc_core.behaviour.library.numbers import CONSTANTS
from kc_core.behaviour.overloads import choose
from kc_core.java.rejections import Unsupported, WouldNotCompile

__all__ = ["CLASSES", "CONSTANTS", "resolve"]

CLASSES: dict[str, Declared] = {
    **arrays.CLASSES,
    **collections.CLASSES,
    **numbers.CLASSES,
    **strings.CLASSES,
    **system.CLASSES,
}
_VARIABLE = re.compile(r"\b(?:[EKVT]|Self)\b")


@lru_cache(maxsize=4096)
def resolve(owner: str, name: str, is_static: bool, arguments: tuple[str, ...]) -> tuple[Member, tuple[str, ...], bool]:
    """As `overloads.choose`, among the methods of a class or of a receiver's type. A constructor is named `new`."""
    if not is_static and (owner in types.PRIMITIVE or owner in ("void", "null")):
        raise WouldNotCompile(f"{owner} has no methods")
    class_name, inner = types.split(owner)
    if class_name == "[]" and name in ("length", "size"):
        raise WouldNotCompile(f"an array has no method {name}")
    lineage = [class_name] if name == "new" else types.lineage(class_name)
    overloads = {member.parameters: member for above in reversed(lineage) for member in _members(above).get(name, ())}
    if not overloads or (not is_static and owner.endswith("<>")):
        raise Unsupported(f"{owner}.{name} is not supported")
    bindings = {"Self": owner} | dict(zip("KV" if len(inner) == 2 else "E", inner, strict=False))
    bound = [_bound(member, bindings, arguments) for member in overloads.values()]
    try:
        member, wanted, gathering = choose(name, bound, arguments)
    except WouldNotCompile as rejection:
        # Java infers type arguments more cleverly than `_bound` does, and null fits overloads that are not listed.
        is_generic = any(
            _VARIABLE.search(p) for member in overloads.values() if member.is_static for p in member.parameters
        )
        is_listed = any(len(member.parameters) == len(arguments) for member in bound)
        if is_generic or not is_listed or any(argument == "null" or "<>" in argument for argument in arguments):
            raise Unsupported(str(rejection)) from None
        raise
    if is_static and not member.is_static:
        raise WouldNotCompile(f"{name} is not static")
    if member.function is None or member.is_static != is_static or ("null" in arguments and "Text" in wanted):
        raise Unsupported(f"{owner}.{name}({', '.join(arguments)}) is not supported")
    return member, wanted, gathering


@cache
def _members(class_name: str) -> dict[str, list[Member]]:
    found: dict[str, list[Member]] = {}
    for declaration, function in CLASSES.get(class_name, {}).items():
        member = read_member(declaration, function)
        found.setdefault(member.name, []).append(member)
    return found


def _bound(member: Member, bindings: dict[str, str], arguments: tuple[str, ...]) -> Member:
    """The member with real types in place of its type variables."""
    element = ""
    if arguments:
        inner = types.split(arguments[0])[1]
        gathers = member.is_variadic and not (len(arguments) == 1 and arguments[0].endswith("[]"))
        element = types.boxed(arguments[0]) if gathers or not inner else inner[0]
        element = element.removesuffix("[]") if member.parameters[:1] == ("T[][]",) else element
    bindings = bindings | {"T": element}
    returns, *parameters = (
        _VARIABLE.sub(lambda match: bindings.get(match[0], ""), text) for text in (member.returns, *member.parameters)
    )
    function = member.function
    if function and member.is_typed:
        function = partial(function, bindings.get("E") or bindings.get("K") or element)
    if types.PRIMITIVE.intersection(types.split(returns)[1]) and not returns.endswith("[]"):
        function = None  # Arrays.asList of an int[] is a list of one array
    return member._replace(returns=returns, parameters=tuple(parameters), function=function)
