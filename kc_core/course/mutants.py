"""Small slips in passing code. Examples that expose them all also expose a fix that is only nearly right."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from kc_core.course.evidence import Compiled
from kc_core.course.oracle import Candidate
from kc_core.hints.repair.mutations import mutations_at
from kc_core.interpreter.program import Code, Hole, Program
from kc_core.java.edits import apply
from kc_core.java.layout import is_statement, is_value
from kc_core.java.rejections import Rejected
from kc_core.java.syntax import Node, parse_expression, parse_statement
from kc_core.java.units import Unit

_OPTIONAL_STATEMENTS = frozenset({"expression_statement", "break_statement", "continue_statement", "if_statement"})


@dataclass(frozen=True)
class Mutant:
    """A `Fault`: the solution with other code at one node."""

    solution: Compiled
    node: Node
    hole: Hole
    code: Code

    def __call__(self, candidate: Candidate[Any]) -> bool:
        self.hole.code = self.code
        return not candidate.case.passes(self.hole.program, candidate.steps)


def mutants(solutions: Sequence[Compiled], random: Random, most: int, skipped: str = "") -> list[Mutant]:
    """About `most` of them, at places drawn from all the solutions but for their methods called `skipped`."""
    places = [(each, *place) for each in solutions for place in mutations(each.unit, each.program, skipped).items()]
    random.shuffle(places)
    places.sort(key=lambda place: not _starts_an_extreme(place[1]))  # a common slip, which few inputs expose
    faults: list[Mutant] = []
    for solution, node, texts in places:
        if len(faults) >= most:
            break
        faults += _mutants_at(solution, node, texts)
    return faults


def _mutants_at(solution: Compiled, node: Node, texts: Sequence[str]) -> Iterator[Mutant]:
    try:
        hole = solution.program.open(node)
    except Rejected:
        return
    for text in texts:
        fragment = parse_expression(text) if hole.type else parse_statement(text)
        try:
            if fragment:
                yield Mutant(solution, node, hole, hole.compile(fragment))
        except Rejected:
            continue


def mutations(unit: Unit, program: Program, skipped: str = "") -> dict[Node, list[str]]:
    """Values and statements of the unit, each with the code that could stand there by mistake."""
    found: dict[Node, list[str]] = {}
    methods = (method for method in unit.methods if method["name"].text != skipped)
    for node in (node for method in methods for node in method["body"].walk() if node.is_named):
        for holder, edits, _ in mutations_at(node, unit, program):
            around = (above for above in (holder, *holder.ancestors()) if is_value(above) or is_statement(above))
            if place := next(around, None):
                found.setdefault(place, []).append(apply(unit.text, edits, place.span))
        if near_misses := list(_near_misses(node, unit)):
            found.setdefault(node, []).extend(near_misses)
    return found


def _starts_an_extreme(node: Node) -> bool:
    """The first value of a variable that may hold the largest or smallest so far."""
    is_first_value = node.parent is not None and node.parent.kind == "variable_declarator"
    return is_first_value and node.text.endswith((".MIN_VALUE", ".MAX_VALUE", "[0]", ".get(0)"))


def _near_misses(node: Node, unit: Unit) -> Iterator[str]:
    if node.kind in _OPTIONAL_STATEMENTS:
        yield "{}"
    elif not is_value(node):
        return
    elif node.kind == "decimal_integer_literal":
        yield from (f"{node.text} + 1", f"{node.text} - 1", f"{node.text} + 2")
    elif node.kind == "binary_expression":
        yield from ("true", "false")
    elif _starts_an_extreme(node):
        yield "0"
    elif node.text.endswith((".length", ".length()", ".size()")):
        yield from (f"{node.text} - 1", f"{node.text} + 1", f"{node.text} / 2", f"Math.min({node.text}, 4)")
    elif variable := unit.variables.get(node):
        others = dict.fromkeys(other.name for other in unit.variables.values() if other.type == variable.type)
        yield from (name for name in others if name != variable.name)
        if variable.type == "int":
            yield from (f"{node.text} + 1", f"{node.text} - 1")
        elif variable.type == "double":
            yield from (f"(int) {node.text}", f"Math.abs({node.text})")
