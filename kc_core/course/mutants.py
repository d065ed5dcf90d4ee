"""Small slips in passing code. Examples that expose them all also expose a fix that is only nearly right."""

from collections.abc import Iterator

from kc_core.behaviour.program import Program
from kc_core.hints.repair.slips import slips
from kc_core.java.edits import apply
from kc_core.java.layout import is_statement, is_value
from kc_core.java.syntax import Node
from kc_core.java.units import Unit

_OPTIONAL_STATEMENTS = frozenset({"expression_statement", "break_statement", "continue_statement", "if_statement"})


def mutations(unit: Unit, program: Program) -> dict[Node, list[str]]:
    """Values and statements of the unit, each with the code that could stand there by mistake."""
    found: dict[Node, list[str]] = {}
    for node in (node for method in unit.methods for node in method["body"].walk() if node.is_named):
        for holder, edits, _ in slips(node, unit, program):
            place = next(above for above in (holder, *holder.ancestors()) if is_value(above) or is_statement(above))
            found.setdefault(place, []).append(apply(unit.text, edits, place.span))
        if near_misses := list(_near_misses(node, unit)):
            found.setdefault(node, []).extend(near_misses)
    return found


def _near_misses(node: Node, unit: Unit) -> Iterator[str]:
    if node.kind in _OPTIONAL_STATEMENTS:
        yield "{}"
    elif not is_value(node):
        return
    elif node.kind == "decimal_integer_literal":
        yield from (f"{node.text} + 1", f"{node.text} - 1", f"{node.text} + 2")
    elif node.kind == "binary_expression":
        yield from ("true", "false")
    elif node.text.endswith((".length", ".length()", ".size()")):
        yield from (f"{node.text} - 1", f"{node.text} + 1", f"{node.text} / 2", f"Math.min({node.text}, 4)")
    elif variable := unit.variables.get(node):
        others = dict.fromkeys(other.name for other in unit.variables.values() if other.type == variable.type)
        yield from (name for name in others if name != variable.name)
        if variable.type == "int":
            yield from (f"{node.text} + 1", f"{node.text} - 1")
        elif variable.type == "double":
            yield from (f"(int) {node.text}", f"Math.abs({node.text})")
