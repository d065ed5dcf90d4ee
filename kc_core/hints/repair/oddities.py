"""Code that no teacher would accept. A fix may not add any, however many cases it passes."""

from __future__ import annotations

from functools import lru_cache

from kc_core.hints.repair.extremes import running_extremes
from kc_core.hints.rules.facts import Facts
from kc_core.hints.rules.forms import written_names
from kc_core.java.edits import words
from kc_core.java.layout import LOOPS, is_value, operator_of
from kc_core.java.syntax import Node, unwrap
from kc_core.java.units import Unit, is_literal
from kc_core.model.features.subtrees import is_condition

_OF_TWO_DIFFERENT = frozenset({"min", "max", "substring", "equals", "contains", "startsWith", "endsWith", "compareTo"})


@lru_cache(maxsize=8)
def oddities(unit: Unit) -> int:
    """How many there are, such as `13 == 13`, `true && x`, `n - 0`, `-0`, `i + i`, `x = x` or `Math.min(a, a)`."""
    count = _guessed_extremes(unit)
    for node in unit.root.walk():
        if node.kind in LOOPS:
            count += _steady_tests(node, unit) + _has_moving_bound(node)
        elif node.children:
            count += _is_odd(node)
    return count


def idle_variables(unit: Unit) -> set[str]:
    """Those never read, of the fields and of the locals that are assigned after their declaration."""
    uses = [(use, v) for use, v in unit.variables.items() if use is not v.declaration]
    kept = {v for v in unit.variables.values() if v.role == "field"}
    kept |= {v for use, v in uses if v.role == "local" and _is_written(use)}
    return {v.name for v in kept - {v for use, v in uses if not _is_written(use)}}


def _guessed_extremes(unit: Unit) -> int:
    """A running maximum or minimum that starts at some number other than 0, or is tested for a particular one."""
    extremes, count = running_extremes(unit), 0
    for use, variable in unit.variables.items():
        if variable in extremes and (around := use.parent):
            other = around.get("value") if use is variable.declaration else around.get("right")
            is_number = other is not None and other.text.lstrip("-").isdecimal()
            is_start = use is variable.declaration and other is not None and other.text != "0"
            count += is_number and (is_start or operator_of(around) in ("==", "!="))
    return count


def _has_moving_bound(loop: Node) -> bool:
    """As in `i < n - i`."""
    test = unwrap(loop["condition"]) if loop.get("condition") else None
    return bool(test and operator_of(test) in ("<", "<=") and test["left"].text in words(test["right"].text))


def _is_odd(node: Node) -> bool:
    operator = operator_of(node)
    if node.kind in ("update_expression", "assignment_expression") and is_value(node):
        return True
    if node.kind == "binary_expression":
        return _is_odd_operation(operator, unwrap(node["left"]), unwrap(node["right"]))
    if node.kind == "unary_expression":
        operand = unwrap(node["operand"])
        return operator_of(operand) == operator or operand.text == "0" or (operator == "!" and is_literal(operand))
    if node.kind == "assignment_expression":
        return _is_same(node["left"], node["right"]) or (operator in ("+=", "-=") and node["right"].text in ("0", '""'))
    if node.kind == "method_invocation" and node["name"].text in _OF_TWO_DIFFERENT:
        parts = [node.get("object") or node["name"], *node["arguments"].named]
        return len(parts) > 1 and _is_same(*parts[-2:])
    return node.field == "condition" and is_literal(unwrap(node))


def _is_odd_operation(operator: str, left: Node, right: Node) -> bool:
    if (is_literal(left) and is_literal(right)) or (_is_same(left, right) and operator != "*"):
        return True
    if operator in ("==", "!=") and right.kind in ("true", "false"):
        return left.kind == "binary_expression"
    if operator in ("&&", "||"):
        return is_literal(left) or is_literal(right)
    if operator in ("+", "-"):
        shifts_twice = operator_of(left) in ("+", "-") and left.get("right") and left["right"].text.isdecimal()
        return "0" in (left.text, right.text) or right.text[0] == "-" or bool(shifts_twice and right.text.isdecimal())
    return operator in ("*", "/", "%") and right.text in ("0", "1")


def _is_same(first: Node, second: Node) -> bool:
    return words(first.text) == words(second.text)


def _steady_tests(loop: Node, unit: Unit) -> int:
    """The tests in a loop that come out the same on every pass, and so answer the problem without it."""
    written = written_names(loop)

    def may_change(token: Node) -> bool:
        variable = unit.variables.get(token)
        if variable is None:
            return False
        is_inside = loop.span.contains(variable.declaration.span)
        return variable.name in written or is_inside or "<" in variable.type or variable.type == "StringBuilder"

    tests = (n for n in loop.walk() if is_value(n) and is_condition(n) and operator_of(n) not in ("&&", "||"))
    return sum(not any(map(may_change, test.tokens())) and Facts(unit).is_pure(test) for test in tests)


def _is_written(use: Node) -> bool:
    if use.field == "field" and use.parent:  # this.name
        use = use.parent
    parent = use.parent
    assert parent
    return parent.kind == "update_expression" or (use.field == "left" and parent.kind == "assignment_expression")
