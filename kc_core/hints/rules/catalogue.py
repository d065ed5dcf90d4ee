"""The rules in use, the most precise first."""

from collections.abc import Callable, Iterator

from kc_core.hints.rules import expressions, logic, loops
from kc_core.hints.rules.violation import Violation
from kc_core.java.syntax import Node
from kc_core.java.units import Unit

Rule = Callable[[Node, Unit], Iterator[Violation]]

_FOR, _WHILE, _EACH = "for_statement", "while_statement", "enhanced_for_statement"

# Each rule is shown only the kinds of node beside it.
RULES: dict[Rule, tuple[str, ...]] = {
    expressions.assignment_as_condition: ("assignment_expression",),
    expressions.discarded_result: ("expression_statement",),
    expressions.empty_branch: ("if_statement", _FOR, _WHILE, _EACH),
    expressions.reversed_assignment: ("assignment_expression",),
    logic.fixed_range: ("binary_expression",),
    loops.index_out_of_range: (_FOR,),
    loops.index_of_length: ("array_access", "method_invocation"),
    loops.wrong_direction: (_FOR,),
    loops.single_pass: (_FOR, _WHILE, _EACH),
    loops.overwritten_answer: (_FOR, _EACH),
    loops.unchanging_condition: (_WHILE,),
    logic.hidden_branch: ("if_statement",),
    logic.one_answer: ("method_declaration",),
    expressions.strings_by_identity: ("binary_expression",),
}


def violations_in(unit: Unit) -> list[Violation]:
    by_kind: dict[str, list[Node]] = {}
    for node in unit.root.walk():
        by_kind.setdefault(node.kind, []).append(node)
    shown = ((rule, node) for rule, kinds in RULES.items() for kind in kinds for node in by_kind.get(kind, ()))
    return [violation for rule, node in shown for violation in rule(node, unit)]
