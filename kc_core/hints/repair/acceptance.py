"""The last word on a fix: its real text must compile, pass every example, and still be the student's solution."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from kc_core.behaviour.program import Program, Rejected, compile_unit
from kc_core.hints.repair.style import braces_for
from kc_core.hints.repair.workbench import Workbench
from kc_core.hints.rules.breach import is_pure, written_names
from kc_core.java.edits import Edits, apply, comments, compose, distance, words
from kc_core.java.layout import LOOPS, SIMPLE_STATEMENTS, is_value, operator_of
from kc_core.java.syntax import Node, unwrap
from kc_core.java.units import Unit, is_literal
from kc_core.model.features.subtrees import is_condition

_NEW_CODE = 4  # tokens


@dataclass(frozen=True)
class Changed:
    edits: Edits  # of the student's text
    unit: Unit
    program: Program


def rebuild(bench: Workbench, edits: Edits) -> Changed | None:
    """The student's code after the edits, if they are small, keep its comments and leave it compiling."""
    original = bench.original
    edits = tuple(edit for edit in edits if original.text[slice(*edit.span)] != edit.text)
    text = apply(original.text, edits)
    if not 0 < distance(original.text, text) <= bench.allowance or comments(text) != comments(original.text):
        return None
    bench.spend(35 * len(words(text)))
    unit = Unit.parse(text, original.owner)
    if unit is None or _oddities(unit) > _oddities(original):
        return None
    try:
        return Changed(edits, unit, compile_unit(unit))
    except Rejected:
        return None


def accept(bench: Workbench, edits: Edits) -> Changed | None:
    """The fix without any edit that it can do without, or None where it is no fix."""
    changed = _passing(bench, edits)
    if changed is None:
        return None
    for edit in changed.edits:
        if len(changed.edits) > 1:
            changed = _passing(bench, tuple(other for other in changed.edits if other != edit)) or changed
    if _sidelines(bench, changed):
        return None
    braces = braces_for(changed.unit, changed.edits)
    return (rebuild(bench, compose(bench.original.text, changed.edits, braces)) if braces else None) or changed


def _passing(bench: Workbench, edits: Edits) -> Changed | None:
    changed = rebuild(bench, edits)
    return changed if changed and bench.passes_all(changed.program) else None


def _sidelines(bench: Workbench, changed: Changed) -> bool:
    """Whether the fix passes by going around the student's work, which makes it a rewrite in disguise."""
    if _idle_variables(changed.unit) - _idle_variables(bench.original):
        return True
    if len(words(changed.unit.text)) - len(words(bench.original.text)) < _NEW_CODE:
        return False  # a corrected bound may well leave a catch-all return with nothing to catch
    idle = _idle_statements(bench, changed.unit, changed.program)
    return bool(idle) and idle > _idle_statements(bench, bench.original, bench.program)


@lru_cache(maxsize=8)
def _oddities(unit: Unit) -> int:
    """How much of the code no teacher would write, such as `13 == 13`, `true && x` or `n - 0`."""
    nodes = list(unit.root.walk())
    return sum(map(_is_odd, nodes)) + sum(_steady_tests(node, unit) for node in nodes if node.kind in LOOPS)


def _steady_tests(loop: Node, unit: Unit) -> int:
    """The tests in a loop that come out the same on every pass, and so answer the problem without it."""
    written = written_names(loop)
    changing = {
        use
        for use, variable in unit.variables.items()
        if variable.name in written
        or loop.span.contains(variable.declaration.span)
        or "<" in variable.type
        or variable.type == "StringBuilder"
    }
    tests = (
        node for node in loop.walk() if is_value(node) and is_condition(node) and operator_of(node) not in ("&&", "||")
    )
    return sum(is_pure(test) and changing.isdisjoint(test.tokens()) for test in tests)


def _is_odd(node: Node) -> bool:
    if node.kind != "binary_expression":
        is_tested = node.field == "condition" or operator_of(node) == "!"
        return is_tested and is_literal(unwrap(node.get("operand") or node))
    operator, sides = operator_of(node), [unwrap(node["left"]), unwrap(node["right"])]
    if all(map(is_literal, sides)) or (sides[0].text == sides[1].text and operator not in "+*"):
        return True
    if operator in ("&&", "||"):
        return any(map(is_literal, sides))
    return (operator in "+-" and "0" in (side.text for side in sides)) or (operator in "*/" and sides[1].text == "1")


def _idle_statements(bench: Workbench, unit: Unit, program: Program) -> int:
    idle = {node for node in unit.root.walk() if node.kind in SIMPLE_STATEMENTS}
    for number in bench.working:
        if not idle:
            break
        idle -= bench.trace(program, number)
    return len(idle)


def _idle_variables(unit: Unit) -> set[str]:
    """The variables that are assigned after their declaration but never read."""
    uses = [(use, v.name) for use, v in unit.variables.items() if use is not v.declaration and v.role == "local"]
    return {name for use, name in uses if _is_written(use)} - {name for use, name in uses if not _is_written(use)}


def _is_written(use: Node) -> bool:
    parent = use.parent
    assert parent
    return parent.kind == "update_expression" or (use.field == "left" and parent.kind == "assignment_expression")
