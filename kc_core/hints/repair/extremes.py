"""Variables that hold the largest or smallest value so far. A constant start is the classic mistake with them."""

from __future__ import annotations

from collections.abc import Iterator

from kc_core.hints.repair.patch import Mutation
from kc_core.java.edits import TextEdit, apply, words
from kc_core.java.layout import operator_of
from kc_core.java.syntax import Node, unwrap
from kc_core.java.units import Unit, Variable

_LIMITS = {"int": ("Integer.MIN_VALUE", "Integer.MAX_VALUE"), "double": ("-Double.MAX_VALUE", "Double.MAX_VALUE")}


def running_extremes(unit: Unit) -> dict[Variable, Node]:
    """Each with the value that may replace it, as `x` in `if (x > best) best = x;` or `best = Math.max(best, x)`."""
    found = {}
    for use, variable in unit.variables.items():
        assignment = use.parent
        if use.field != "left" or assignment is None or operator_of(assignment) != "=":
            continue
        value = unwrap(assignment["right"])
        if value.kind == "method_invocation" and value["name"].text in ("min", "max"):
            rivals = [argument for argument in value["arguments"].named if argument.text != use.text]
            if len(rivals) == 1:
                found[variable] = rivals[0]
        elif choice := next((above for above in assignment.ancestors() if above.kind == "if_statement"), None):
            tests = (node for node in choice["condition"].walk() if operator_of(node) in ("<", "<=", ">", ">="))
            if any(
                {words(test["left"].text), words(test["right"].text)} == {(use.text,), words(value.text)}
                for test in tests
            ):
                found[variable] = value
    return found


def better_starts(declaration: Node, unit: Unit) -> Iterator[Mutation]:
    """The first element, or the far end of the type's range."""
    for variable, rival in running_extremes(unit).items():
        declarator = variable.declaration.parent
        if declarator and declarator.parent is declaration and (start := declarator.get("value")):
            indices = (t for t in rival.tokens() if t in unit.variables and unit.variables[t].role == "index")
            first = apply(unit.text, [TextEdit(index.span, "0") for index in indices], rival.span)
            for text in (first, *_LIMITS.get(variable.type, ())):
                yield Mutation(start, (TextEdit(start.span, text),), "start")
