"""Fix ingredients: the student's own code and the class's fragments, in the student's names."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, islice, product
from typing import NamedTuple

from kc_core.hints.repair.budget import Budget
from kc_core.hints.repair.idioms import ANALOGOUS, OWN, RARE, VARIABLE, Idiom, readings, updates
from kc_core.interpreter.program import Program
from kc_core.java.declared import VariableSymbol
from kc_core.java.edits import words
from kc_core.java.layout import SIMPLE_STATEMENTS, is_value, precedence
from kc_core.java.patterns import fill, join_tokens, one_line, pattern_of, placeholders, type_word
from kc_core.java.syntax import Node, parse_expression
from kc_core.java.types import BOOLEAN, DOUBLE, INT, STRING, Type, boxed, unboxed
from kc_core.java.units import Unit, is_literal
from kc_core.model.ingredients import STATEMENT, Fragment


class Scope(NamedTuple):
    variables: tuple[tuple[str, Type], ...]  # by name
    changeable: tuple[tuple[str, VariableSymbol], ...]  # each as it is written here: a hidden field has `this.`


_MOST_NAMINGS = 6
_OWN_TOKENS = 16
_PLAIN: dict[Type | None, tuple[str, ...]] = {
    INT: ("0", "1", "-1", "2"),
    DOUBLE: ("0", "1"),
    BOOLEAN: ("true", "false"),
    STRING: ('""',),
    None: ("break;", "continue;"),
}


@dataclass(frozen=True, slots=True)
class Ingredient:
    text: str
    size: int  # tokens
    rarity: float

    @property
    def is_constant(self) -> bool:
        return self.size <= 2 and (self.text in ("true", "false") or self.text[0] in "-0123456789\"'")

    @property
    def binds(self) -> int:
        expression = parse_expression(self.text)
        return precedence(expression) if expression else 0


@dataclass(frozen=True, slots=True)
class _Own:
    text: str
    type: Type | None
    names: frozenset[str]
    rarity: float


class Ingredients:
    def __init__(self, unit: Unit, program: Program, fragments: Sequence[Fragment], budget: Budget) -> None:
        self._unit = unit
        self._program = program
        self._fragments = fragments
        self._budget = budget
        self._students = {fragment.pattern: fragment.students for fragment in fragments}
        self._most_students = max(self._students.values(), default=2)
        self._indices = {variable.name for variable in unit.variables.values() if variable.role == "index"}
        self._fitting: dict[tuple[Scope, Type | None], list[Ingredient]] = {}
        self._patterns: dict[str, str] = {}

    def fitting(self, scope: Scope, java_type: Type | None) -> list[Ingredient]:
        """Values of a type, or with None statements, whose variables are in scope; the commonest first."""
        java_type = java_type and unboxed(java_type)
        if (scope, java_type) not in self._fitting:
            rarities: dict[str, float] = {}
            for text, rarity in self._gather(scope, java_type):
                rarities[text] = min(rarity, rarities.get(text, rarity))
            self._budget.spend(12 * len(rarities))
            found = (Ingredient(text, len(words(text)), rarity) for text, rarity in rarities.items())
            self._fitting[scope, java_type] = sorted(found, key=lambda ingredient: ingredient.rarity)
        return self._fitting[scope, java_type]

    def namings(self, pattern: str, scope: Scope, bound: dict[str, str]) -> Iterator[tuple[str, float]]:
        """The pattern with its open placeholders named from the scope in each likely way, and how unlikely each is."""
        names = {f"$p{position}": name for position, name in enumerate(self._unit.parameter_names)} | bound
        open_ones = [placeholder for placeholder in placeholders(pattern) if placeholder not in names]
        choices = [self._choices(placeholder, scope) for placeholder in open_ones]
        distinct = (chosen for chosen in product(*choices) if len({name for _, name in chosen}) == len(chosen))
        likely = sorted(islice(distinct, 8 * _MOST_NAMINGS), key=lambda chosen: sum(odd for odd, _ in chosen))
        for chosen in likely[:_MOST_NAMINGS]:
            naming = dict(zip(open_ones, (name for _, name in chosen), strict=True))
            yield fill(pattern, names | naming), sum(odd for odd, _ in chosen)

    def rarity(self, students: int) -> float:
        return RARE * max(0, 1 - math.log(students) / math.log(self._most_students))

    def pattern(self, node: Node, unit: Unit) -> str:
        """Remembered by text, since the candidates of a search share most of their code."""
        text = node.text
        if text not in self._patterns:
            self._patterns[text] = pattern_of(node, unit)
        return self._patterns[text]

    def writers(self, node: Node, unit: Unit) -> int:
        """How many students' passing code has this code, as far as the model knows."""
        return self._students.get(self.pattern(node, unit), 0) if self._students else 0

    @cached_property
    def _own(self) -> list[_Own]:
        unit, own = self._unit, []
        parameters = zip(unit.parameter_names, unit.signature.parameters, strict=True)
        alike = [(a, b) for (a, first), (b, second) in combinations(parameters, 2) if first == second]
        for node in unit.root.walk():
            value = node.get("value") if node.kind == "variable_declarator" else None
            if value and (is_literal(value) or ".next" in value.text):
                name = node["name"].text  # it may be meant to start afresh, or be read again, on each pass of a loop
                own.append(_Own(f"{name} = {one_line(value)};", None, frozenset({name}), OWN))
            if not (is_value(node) or node.kind in SIMPLE_STATEMENTS) or len(tokens := node.tokens()) > _OWN_TOKENS:
                continue
            java_type = self._program.type_of(node) if is_value(node) else None
            if is_value(node) and java_type is None:
                continue
            java_type = java_type and unboxed(java_type)
            names = frozenset(token.text for token in tokens if token in unit.variables and token.field != "field")
            own.append(_Own(one_line(node), java_type, names, OWN))
            for a, b in alike:  # what is done for one parameter is often needed for another
                if node.children and (a in names or b in names):
                    swapped = [{a: b, b: a}.get(token.text, token.text) for token in tokens]
                    own.append(_Own(join_tokens(tokens, swapped), java_type, names, ANALOGOUS))
        return own

    def _gather(self, scope: Scope, java_type: Type | None) -> Iterator[tuple[str, float]]:
        visible = {name for name, _ in scope.variables}
        hidden = [(written, field.type) for written, field in scope.changeable if written not in visible]
        variables = [*scope.variables, *hidden]
        yield from ((name, VARIABLE) for name, its_type in variables if unboxed(its_type) is java_type)
        yield from ((own.text, own.rarity) for own in self._own if own.type is java_type and own.names <= visible)
        yield from ((text, OWN) for text in _PLAIN.get(java_type, ()))
        if java_type and java_type.name in self._unit.typed.classes:
            yield "null", VARIABLE
        indices = [name for name, _ in scope.variables if name in self._indices]
        if java_type:
            idioms = (idiom for name, its_type in variables for idiom in readings(name, its_type, indices))
        elif self._unit.is_whole or not self._fragments:
            idioms = (idiom for written, each in scope.changeable for idiom in updates(written, each, variables))
        else:
            idioms = (Idiom(f"{name}{step};", None, RARE) for name in indices for step in ("--", "++"))
        yield from ((idiom.text, idiom.rarity) for idiom in idioms if idiom.type is java_type)
        spelled = str(java_type) if java_type else STATEMENT
        boxed_spelling = str(boxed(java_type)) if java_type else STATEMENT
        for fragment in self._fragments:
            if fragment.type in (spelled, boxed_spelling):
                for text, oddness in self.namings(fragment.pattern, scope, {}):
                    yield text, self.rarity(fragment.students) + oddness

    def _choices(self, placeholder: str, scope: Scope) -> list[tuple[float, str]]:
        kind = placeholder[1:].rpartition("_")[0]
        if kind == "call":
            return [(0, helper["name"].text) for helper in self._unit.methods[1:] or self._unit.methods]
        wanted = "int" if kind == "index" else kind
        return sorted(
            (1.0 * (name in self._unit.parameter_names) + 0.5 * ((name in self._indices) != (kind == "index")), name)
            for name, java_type in scope.variables
            if type_word(str(java_type)) == wanted
        )
