"""A backward slice: the code that a wrong print, result or crash depends on, and how directly."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from kc_core.java.layout import LOOPS
from kc_core.java.syntax import Node
from kc_core.java.units import Unit
from kc_core.problems.case import Result

_FARTHEST = 4


def stop_in(unit: Unit, result: Result) -> Node | None:
    """What crashed or never ended, unless that is a test's own code."""
    node = result.outcome.node
    return node if node and node.source == unit.text and not result.outcome.returned else None


def distances_to(suspects: Sequence[Node], unit: Unit) -> dict[Node, int]:
    """Steps of data or control dependence, whatever the order of statements. Methods are matched by name."""
    sources = _sources(unit)
    distances: dict[Node, int] = {}
    frontier = list(suspects)
    for distance in range(_FARTHEST):
        following: list[Node] = []
        for piece in frontier:
            if piece in distances:
                continue
            following += _controls(piece)
            for node in piece.walk():
                distances.setdefault(node, distance)
                if node.kind == "identifier":
                    following += sources.get(unit.variables.get(node) or node.text, ())
            if piece.parent and piece.parent.kind in ("expression_statement", "local_variable_declaration"):
                distances.setdefault(piece.parent, distance)
        frontier = following
    return distances


def _sources(unit: Unit) -> dict[object, list[Node]]:
    """The code that gives each variable its value, and each method's body by its name."""
    sources: dict[object, list[Node]] = defaultdict(list)
    for method in unit.methods:
        sources[method["name"].text].append(method["body"])
    for use, variable in unit.variables.items():
        target = use
        while target.parent and (target.field in ("array", "field") or target.parent.kind == "field_access"):
            target = target.parent
        holder = target.parent
        if holder is None:
            continue
        is_set = holder.kind in ("variable_declarator", "update_expression") and target.field != "value"
        is_changed = target.field == "object" and holder.parent and holder.parent.kind == "expression_statement"
        if is_set or is_changed or (holder.kind == "assignment_expression" and target.field == "left"):
            sources[variable].append(holder)
        elif holder.kind == "enhanced_for_statement" and target.field == "name":
            sources[variable].append(holder["value"])
    return sources


def _controls(node: Node) -> Iterator[Node]:
    for above in node.ancestors():
        if above.kind in (*LOOPS, "if_statement") and (condition := above.get("condition") or above.get("value")):
            yield condition
