"""The pieces that a change may put in: the student's own code and the class's fragments, in the student's names."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product

from kc_core.behaviour.program import Program
from kc_core.behaviour.types import split, unboxed
from kc_core.hints.repair.workbench import Workbench
from kc_core.java.edits import words
from kc_core.java.layout import SIMPLE_STATEMENTS, is_value, precedence
from kc_core.java.patterns import fill, one_line, placeholders, type_word
from kc_core.java.syntax import parse_expression
from kc_core.java.units import is_literal
from kc_core.model.repertoire import STATEMENT, Fragment

Scope = tuple[tuple[str, str], ...]  # names and types

MOST_NAMINGS = 6
_OWN_TOKENS = 14
_PLAIN = {
    "int": ("0", "1", "-1", "2"),
    "double": ("0.0", "1.0"),
    "boolean": ("true", "false"),
    "String": ('""',),
    STATEMENT: ("break;", "continue;"),
}
_VARIABLE, _OWN, _UNUSUAL = 0.5, 1.0, 2.0  # surcharges


@dataclass(frozen=True, slots=True)
class Piece:
    text: str
    size: int  # tokens
    surcharge: float

    @property
    def is_constant(self) -> bool:
        return self.size <= 2 and (self.text in ("true", "false") or self.text[0] in "-0123456789\"'")

    @property
    def binds(self) -> int:
        expression = parse_expression(self.text)
        return precedence(expression) if expression else 0


def _uses(name: str, java_type: str, indices: Sequence[str]) -> Iterator[tuple[str, str, float]]:
    """What any program does with such a variable, each with its type and surcharge: all that a new course has."""
    if name in indices:
        yield from ((f"{name}{step};", STATEMENT, _UNUSUAL) for step in ("--", "++"))
    if java_type.endswith("]"):
        size, element, reading = ".length", java_type[:-2], "[{}]"
    elif java_type.endswith(">"):
        size, element, reading = ".size()", unboxed(split(java_type)[1][0]), ".get({})"
    elif java_type == "String":
        size, element, reading = ".length()", "char", ".charAt({})"
    else:
        return
    yield name + size, "int", _OWN
    yield f"{name}{size} - 1", "int", _UNUSUAL
    yield from ((name + reading.format(index), element, _UNUSUAL) for index in indices)
    if java_type.endswith("[][]"):
        yield from ((f"{name}[{index}].length", "int", _UNUSUAL) for index in ("0", *indices))


class Pool:
    def __init__(self, bench: Workbench, program: Program, fragments: Sequence[Fragment]) -> None:
        self._bench = bench
        self._unit = unit = bench.original
        self._fragments = fragments
        self._most_students = max((fragment.students for fragment in fragments), default=2)
        self._indices = {variable.name for variable in unit.variables.values() if variable.role == "index"}
        self._own = [
            (one_line(node), program.type_of(node) or STATEMENT, names)
            for node in unit.root.walk()
            if (is_value(node) or node.kind in SIMPLE_STATEMENTS) and len(tokens := node.tokens()) <= _OWN_TOKENS
            for names in [{token.text for token in tokens if token in unit.variables}]
        ]
        self._own += [  # a variable that should start afresh on each pass of a loop
            (f"{node['name'].text} = {value.text};", STATEMENT, {node["name"].text})
            for node in unit.root.walk()
            if node.kind == "variable_declarator" and (value := node.get("value")) and is_literal(value)
        ]
        self._pieces: dict[tuple[Scope, str], list[Piece]] = {}

    def pieces(self, scope: Scope, java_type: str) -> list[Piece]:
        """The pieces of a type whose variables are in scope, the least unusual first."""
        if (scope, java_type) not in self._pieces:
            surcharges: dict[str, float] = {}
            for text, surcharge in self._gather(scope, java_type):
                surcharges[text] = min(surcharge, surcharges.get(text, surcharge))
            self._bench.spend(12 * len(surcharges))
            pieces = (Piece(text, len(words(text)), surcharge) for text, surcharge in surcharges.items())
            self._pieces[scope, java_type] = sorted(pieces, key=lambda piece: piece.surcharge)
        return self._pieces[scope, java_type]

    def namings(self, pattern: str, scope: Scope, bound: dict[str, str]) -> Iterator[tuple[str, float]]:
        """The pattern with its open placeholders named from the scope in each likely way, and how unlikely each is."""
        names = {f"$p{position}": name for position, name in enumerate(self._unit.parameter_names)} | bound
        open_ones = [placeholder for placeholder in placeholders(pattern) if placeholder not in names]
        choices = [self._choices(placeholder, scope) for placeholder in open_ones]
        distinct = (chosen for chosen in product(*choices) if len({name for _, name in chosen}) == len(chosen))
        likely = sorted(islice(distinct, 8 * MOST_NAMINGS), key=lambda chosen: sum(odd for odd, _ in chosen))
        for chosen in likely[:MOST_NAMINGS]:
            naming = dict(zip(open_ones, (name for _, name in chosen), strict=True))
            yield fill(pattern, names | naming), sum(odd for odd, _ in chosen)

    def rarity(self, students: int) -> float:
        return _UNUSUAL * max(0, 1 - math.log(students) / math.log(self._most_students))

    def _gather(self, scope: Scope, java_type: str) -> Iterator[tuple[str, float]]:
        types = dict(scope)
        yield from ((name, _VARIABLE) for name, its_type in scope if its_type == java_type)
        yield from (
            (text, _OWN) for text, its_type, used in self._own if its_type == java_type and used <= types.keys()
        )
        yield from ((text, _OWN) for text in _PLAIN.get(java_type, ()))
        indices = [name for name in types if name in self._indices]
        for name, its_type in scope:
            yield from ((text, cost) for text, made, cost in _uses(name, its_type, indices) if made == java_type)
        for fragment in self._fragments:
            if fragment.type == java_type:
                for text, oddness in self.namings(fragment.pattern, scope, {}):
                    yield text, self.rarity(fragment.students) + oddness

    def _choices(self, placeholder: str, scope: Scope) -> list[tuple[float, str]]:
        kind = placeholder[1:].rpartition("_")[0]
        if kind == "call":
            return [(0, helper["name"].text) for helper in self._unit.methods[1:] or self._unit.methods]
        wanted = "int" if kind == "index" else kind
        return sorted(
            (1.0 * (name in self._unit.parameter_names) + 0.5 * ((name in self._indices) != (kind == "index")), name)
            for name, java_type in scope
            if type_word(java_type) == wanted
        )
