"""How the library's tables declare a method: as Java would, with these words and stand-in types.

    static    needs no receiver
    metered   the function's first argument is the Machine, on which it spends steps for its work
    typed     its very first argument is the element type (E, K or T)
    nullable  it accepts null arguments, which otherwise throw or, among several arguments, abstain

    E, K, V   the receiver's type arguments; Self is its whole type
    T         the element type of the first argument
    Text      any value, received as a string
    Like<X>   any value, received as something that equals only what Java's `equals` would match
    Tagged    any value, received with its static type

A function of None marks an overload that exists but is not supported, so that no other is chosen in its place.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

Function = Callable[..., Any]
Declared = Mapping[str, Function | None]
_WORDS = ("static", "metered", "typed", "nullable")


class Member(NamedTuple):
    name: str
    returns: str
    parameters: tuple[str, ...]
    is_variadic: bool
    is_static: bool
    is_metered: bool
    is_typed: bool
    allows_null: bool
    function: Function | None


def read_member(declaration: str, function: Function | None) -> Member:
    head, _, inside = declaration[:-1].partition("(")
    *words, returns, name = head.split()
    parameters = tuple(inside.replace("...", "[]").split(", ")) if inside else ()
    is_static, is_metered, is_typed, allows_null = (word in words for word in _WORDS)
    return Member(name, returns, parameters, "..." in inside, is_static, is_metered, is_typed, allows_null, function)
