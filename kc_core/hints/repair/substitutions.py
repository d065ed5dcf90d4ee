"""Operators that put an ingredient in place of, around or beside the student's code."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from kc_core.hints.repair.candidate import Location, printer_of, traits_of
from kc_core.hints.repair.idioms import OWN, RARE
from kc_core.hints.repair.ingredients import Ingredient
from kc_core.hints.repair.patch import Mutation, Patch, Traits
from kc_core.interpreter.program import Code
from kc_core.java.edits import Edits, TextEdit, distance, insert
from kc_core.java.layout import (
    BLOCKS,
    LOOPS,
    PRECEDENCE,
    PRIMARY,
    bracket,
    extend_expression,
    insert_after,
    insert_before,
    line_break_before,
    precedence,
    replace_expression,
    surround,
)
from kc_core.java.patterns import pattern_tokens
from kc_core.java.syntax import Node, parse_expression, parse_statement
from kc_core.java.types import BOOLEAN, CHAR, DOUBLE, INT, NUMERIC, STRING, VOID, Type, array_of, unboxed
from kc_core.java.units import is_literal, parameters_of
from kc_core.model.features.subtrees import is_condition

_NEAR = 3  # tokens
_EARLY = 0.5  # in rarity: where either would do, a forgotten statement more often belongs at the end
_CONVENTIONS = 2
_COMMONER = 0.5  # in rarity
_MOST_CHANGED = 0.6  # of a convention's tokens
_WRAPPERS: dict[Type | None, tuple[tuple[str, str], ...]] = {
    INT: (("Math.abs(", ")"),),
    DOUBLE: (("Math.abs(", ")"),),
    STRING: (("", ".toLowerCase()"), ("", ".toUpperCase()"), ("", ".trim()")),
    array_of(INT): (("", ".clone()"),),
    CHAR: (("Character.toLowerCase(", ")"),),
}
_JUMPS = ("return_statement", "break_statement", "continue_statement", "throw_statement")


def near_replacements(location: Location) -> Iterator[Patch]:
    """Ingredients that differ little. A difference within one operand is left to that operand's location."""
    node = location.node
    if node.kind == "decimal_integer_literal" and node.text.isdecimal():
        neighbours = [Ingredient(str(int(node.text) + by), 1, 0) for by in (1, -1)]
        yield from replacements(location, neighbours, range(_NEAR + 1), "off by one")
    sizes = range(1, _NEAR + 1) if len(node.children) < 2 else range(2, _NEAR + 1)
    yield from replacements(location, location.ingredients(location.type), sizes, "replacement")
    if node.kind == "identifier" and (holder := printer_of(node, location.candidate.program)):
        others = (name for name, java_type in location.scope.variables if java_type is not location.type)
        mutations = (Mutation(holder, (TextEdit(node.span, name),), "replacement") for name in others)
        yield from location.candidate.attempts(mutations)


def far_replacements(location: Location) -> Iterator[Patch]:
    reach = location.candidate.reach
    if location.type:
        return replacements(location, location.ingredients(location.type), range(_NEAR + 1, reach + 1), "replacement")
    is_return = location.node.kind == "return_statement"  # whose value has a location of its own
    others = [action for action in actions(location) if not (is_return and action.text.startswith("return"))]
    return replacements(location, others, range(2, reach + 1), "statement")


def adjustments(location: Location) -> Iterator[Patch]:
    """The value plus or minus something, or passed through a library method or helper."""
    node, candidate = location.node, location.candidate
    unit = candidate.unit
    helpers = [
        (method["name"].text + "(", ")")
        for method in unit.methods
        if [spelled for _, spelled in parameters_of(method)] == [str(location.type)]
        and (not method.span.contains(node.span) or _is_term(node))
    ]
    owner = unit.typed.classes.get(location.type.name) if location.type else None
    declared = (method for overloads in owner.methods.values() for method in overloads) if owner else ()
    getters = [("", f".{m.name}()") for m in declared if not m.parameter_types and m.returns is not VOID]
    for head, tail in (*_WRAPPERS.get(location.type, ()), *helpers, *getters):
        if head or precedence(node) == PRIMARY:
            yield from candidate.attempts([Mutation(node, surround(node, head, tail), "wrapper")])
    if location.type and unboxed(location.type) is INT:
        terms = [term for term in location.ingredients(INT) if term.size == 1 and term.text not in ("0", node.text)]
        for term in terms[:10]:
            traits = Traits("off by one", 2) if term.text == "1" else Traits("term", 2, term.rarity)
            if candidate.is_worth(traits) and (code := location.compile(term.text, INT)):
                for operator, sign in (("+", 1), ("-", -1)):
                    if fitness := location.test(_shifted(location.hole.original, code, sign)):
                        edits = extend_expression(node, operator, term.text)
                        yield Patch(edits, traits._replace(tokens=2 * len(edits)), fitness)
    if (
        location.type
        and unboxed(location.type) in NUMERIC
        and (unit.is_whole or not location.context.guidance.fragments)
    ):
        yield from _factors(location)


def _factors(location: Location) -> Iterator[Patch]:
    """Arithmetic with one more variable."""
    node = location.node
    operators = "*/" if location.type is INT else "*/+-"
    for name, java_type in location.scope.variables:
        for operator in operators if unboxed(java_type) in NUMERIC else ():
            mutation = Mutation(node, extend_expression(node, operator, name), "term")
            if patch := location.candidate.attempt(mutation, OWN):
                yield patch


def concatenations(location: Location) -> Iterator[Patch]:
    """A string with one more part."""
    node = location.node
    for part in (*location.ingredients(STRING)[:25], *location.ingredients(CHAR)[:8]):
        operand = bracket(part.text, part.binds, PRECEDENCE["+"] + 1)
        for first in (False, True):
            mutation = Mutation(node, extend_expression(node, "+", operand, first), "term")
            if patch := location.candidate.attempt(mutation, part.rarity):
                yield patch


def insertions(location: Location) -> Iterator[Patch]:
    """One more statement at a gap next to the location."""
    return inserting(location, actions(location), "insertion")


def inserting(location: Location, statements: Sequence[Ingredient], kind: str) -> Iterator[Patch]:
    for gap in gaps(location):
        for statement in statements:
            if statement.text.startswith(("return", "break", "continue")) and not gap.is_last:
                continue  # what follows could never run
            traits = Traits(kind, statement.size, statement.rarity + (0 if gap.is_last else _EARLY))
            code = location.compile(statement.text, None) if location.candidate.is_worth(traits) else None
            if code and (fitness := location.test(gap.running(code))):
                yield Patch(gap.edits(statement.text), traits, fitness)


def proposed(location: Location) -> Iterator[Patch]:
    """The VAE's patterns for this very code."""
    patterns = location.context.guidance.proposals[location.node.text]
    return _filled(location, [(pattern, RARE * (1 - probability)) for pattern, probability in patterns], "vae")


def remembered(location: Location) -> Iterator[Patch]:
    """What several students changed this very code to, and then passed."""
    context = location.context
    pattern = context.ingredients.pattern(location.node, location.candidate.unit)
    edits = [edit for edit in context.guidance.learned_edits if edit.before == pattern]
    return _filled(location, [(edit.after, context.ingredients.rarity(edit.students)) for edit in edits], "remembered")


def conventions(location: Location) -> Iterator[Patch]:
    """Leaps to what many passing solutions have in place of a value that far fewer have."""
    node, ingredients = location.node, location.context.ingredients
    writers = ingredients.writers(node, location.candidate.unit)
    limit = min(OWN, ingredients.rarity(writers) - _COMMONER) if writers else OWN
    sized = (
        (distance(node.text, each.text), each) for each in location.ingredients(location.type) if each.rarity < limit
    )
    near = [(size, each) for size, each in sized if 0 < size <= _MOST_CHANGED * each.size]
    for _, ingredient in sorted(near, key=lambda pair: pair[0] + 3 * pair[1].rarity)[:_CONVENTIONS]:
        edits = replace_expression(node, ingredient.text, ingredient.binds)
        yield location.candidate.leap(Mutation(node, edits, "replacement"), ingredient.rarity)


def actions(location: Location) -> list[Ingredient]:
    """The simple statements that could stand at a location, the likeliest first."""
    ancestors = list(location.node.ancestors())
    in_loop = any(above.kind in LOOPS for above in ancestors)
    found = {s.text: s for s in location.ingredients(None) if in_loop or s.text not in ("break;", "continue;")}
    method = next(filter(None, map(location.candidate.unit.typed.methods.get, ancestors)), None)
    if method is None or method.returns is VOID:
        found = {text: statement for text, statement in found.items() if not text.startswith("return ")}
        found.setdefault("return;", Ingredient("return;", 2, OWN))
    else:
        for value in location.ingredients(method.returns):
            text = f"return {value.text};"
            found.setdefault(text, Ingredient(text, value.size + 2, value.rarity + (1 if value.size <= 2 else 2)))
    return sorted(found.values(), key=lambda statement: statement.rarity + statement.size / 6)[:60]


class Gap:
    """Where a new statement can go: before a statement, after a block's last, or in an empty block."""

    def __init__(self, location: Location, write: Callable[[Node, str], Edits], is_last: bool) -> None:
        self._location = location
        self._write = write
        self.is_last = is_last

    def edits(self, statement: str) -> Edits:
        return self._write(self._location.node, statement)

    def running(self, code: Code) -> Code:
        original = self._location.hole.original
        first, second = (original, code) if self.is_last else (code, original)

        def both(frame: Any) -> Any:
            signal = first(frame)
            return second(frame) if signal is None else signal

        return both


def gaps(location: Location) -> Iterator[Gap]:
    node, parent = location.node, location.node.parent
    if location.type or parent is None:
        return
    if node.kind in BLOCKS:
        if not node.named:
            yield Gap(location, lambda block, text: (insert(block.start + 1, _opening_gap(block) + text),), True)
        return
    if not (node.field == "alternative" and node.kind == "if_statement"):
        yield Gap(location, insert_before, False)
        is_last = parent.kind not in BLOCKS or node is parent.named[-1]
        if is_last and node.kind not in (*_JUMPS, "local_variable_declaration"):
            yield Gap(location, insert_after, True)


def _opening_gap(block: Node) -> str:
    """What goes before the first statement of an empty block."""
    closing = line_break_before(block.children[-1])
    return closing if closing == " " else closing + ("\t" if "\t" in closing else "    ")


def replacements(location: Location, ingredients: Sequence[Ingredient], sizes: range, kind: str) -> Iterator[Patch]:
    """Each ingredient in place of the location's code, where that changes a number of tokens in `sizes`."""
    node, candidate = location.node, location.candidate
    old, is_constant = node.text, is_literal(node)
    # Under a few tests, a constant in place of a calculation is the expected answer written in.
    may_be_constant = is_constant or not (location.context.is_weak or (location.type is BOOLEAN and is_condition(node)))
    location.context.budget.spend(3 * len(ingredients))
    named = node.parent and (name := node.parent.get("name")) and candidate.unit.typed.variable(name)
    is_named_constant = bool(named and "final" in named.modifiers)  # a value with a name is seldom a slip
    for ingredient in ingredients:
        changes_kind = is_named_constant or is_constant != ingredient.is_constant
        traits = traits_of("constant" if changes_kind else kind, old, ingredient.text, ingredient.rarity)
        if traits.tokens in sizes and candidate.is_worth(traits) and (may_be_constant or not ingredient.is_constant):
            code = location.compile(ingredient.text, location.type)
            if code and (fitness := location.test(code)):
                yield Patch(_written(location, ingredient.text, ingredient.binds), traits, fitness)


def _filled(location: Location, patterns: Sequence[tuple[str, float]], kind: str) -> Iterator[Patch]:
    """Patterns with their rarity; the placeholders that the location's code has keep their variables."""
    node, candidate = location.node, location.candidate
    bound = {word: token.text for token, word in pattern_tokens(node, candidate.unit) if word[0] == "$"}
    for rank, (pattern, rarity) in enumerate(patterns):
        for text, oddness in location.context.ingredients.namings(pattern, location.scope, bound):
            fragment = parse_expression(text) if location.type else parse_statement(text)
            mutation = fragment and Mutation(node, _written(location, text, precedence(fragment)), kind)
            if mutation and (patch := candidate.attempt(mutation, rarity + oddness)):
                yield patch
            elif mutation and not rank and not oddness and location.compile(text, location.type):
                yield candidate.leap(mutation, rarity)


def _written(location: Location, text: str, binds: int) -> Edits:
    return replace_expression(location.node, text, binds) if location.type else (TextEdit(location.node.span, text),)


def _is_term(node: Node) -> bool:
    """Whether it is a calculation within a result, where a recursive call may have been forgotten."""
    return node.kind == "binary_expression" and any(above.kind == "return_statement" for above in node.ancestors())


def _shifted(value: Code, term: Code, sign: int) -> Code:
    return lambda frame: value(frame) + sign * term(frame)
