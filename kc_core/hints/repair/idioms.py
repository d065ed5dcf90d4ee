"""What any program does with its variables. These are all the ingredients that a new course has besides the code."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kc_core.java.declared import VariableSymbol
from kc_core.java.types import BOOLEAN, CHAR, INT, NUMERIC, STRING, Type, unboxed

# Rarity runs from 0, for what the whole class writes, to RARE. The ranker learns what it costs.
VARIABLE, OWN, ANALOGOUS, RARE = 0.5, 1.0, 1.5, 2.0
_MADE_AS = {"List": "ArrayList", "Map": "HashMap", "Set": "HashSet"}


class Idiom(NamedTuple):
    text: str
    type: Type | None  # None for a statement
    rarity: float


def readings(name: str, java_type: Type, indices: Sequence[str]) -> Iterator[Idiom]:
    """Of an array, list or string."""
    if java_type.is_array:
        size, element, reading = ".length", java_type.element, "[{}]"
    elif java_type.name.endswith("List") and java_type.arguments:
        size, element, reading = ".size()", unboxed(java_type.element), ".get({})"
    elif java_type is STRING:
        size, element, reading = ".length()", CHAR, ".charAt({})"
    else:
        return
    yield Idiom(name + size, INT, OWN)
    yield Idiom(f"{name}{size} - 1", INT, RARE)
    yield Idiom(f"{name}{size} == 0" if java_type.is_array else f"{name}.isEmpty()", BOOLEAN, ANALOGOUS)
    yield from (Idiom(name + reading.format(index), element, RARE) for index in ("0", *indices))
    if element.is_array:
        yield from (Idiom(f"{name}[{index}].length", INT, RARE) for index in ("0", *indices))


def updates(target: str, variable: VariableSymbol, others: Sequence[tuple[str, Type]]) -> Iterator[Idiom]:
    """Statements that change a variable, written `target`. One that nothing changes yet is the likeliest to need it."""
    java_type, rarity = variable.type, RARE if variable.is_reassigned else OWN
    if "final" in variable.modifiers or variable.kind == "parameter":
        return
    others = [(name, its_type) for name, its_type in others if name != target]
    for name in (name for name, its_type in others if unboxed(its_type) is unboxed(java_type)):
        yield Idiom(f"{target} = {name};", None, 0 if name == variable.name else rarity)
        if java_type in NUMERIC or java_type is STRING:
            yield Idiom(f"{target} += {name};", None, rarity)
        if java_type in NUMERIC:
            yield Idiom(f"{target} -= {name};", None, rarity + 0.5)
    if java_type is INT:
        yield from (Idiom(f"{target}++;", None, rarity), Idiom(f"{target}--;", None, rarity + 0.5))
    if variable.kind == "field" and java_type in (INT, BOOLEAN):
        yield from (
            Idiom(f"{target} = {v};", None, rarity) for v in (("0",) if java_type is INT else ("true", "false"))
        )
    if java_type.name == "java.util.Scanner":
        yield Idiom(f"{target}.nextLine();", None, ANALOGOUS)
    if java_type.name.startswith("java.util.") and java_type.arguments:
        simple = java_type.name.rpartition(".")[2]
        if not variable.is_reassigned and variable.initialiser is None:
            yield Idiom(f"{target} = new {_MADE_AS.get(simple, simple)}<>();", None, 0)
        elements = (name for name, its_type in others if unboxed(its_type) is unboxed(java_type.element))
        yield from (Idiom(f"{target}.add({name});", None, OWN) for name in elements)
