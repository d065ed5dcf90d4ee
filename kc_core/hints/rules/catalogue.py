"""The rules in use, the most precise first."""

from collections.abc import Callable, Iterator

from kc_core.hints.rules import classes, conditions, indexing, loops, reading, values
from kc_core.hints.rules.facts import Facts
from kc_core.hints.rules.violation import Violation
from kc_core.java.syntax import Node
from kc_core.java.units import Unit

Rule = Callable[[Node, Facts], Iterator[Violation]]

_FOR, _WHILE, _EACH = "for_statement", "while_statement", "enhanced_for_statement"
_ASSIGNMENT, _BINARY, _CALL = "assignment_expression", "binary_expression", "method_invocation"
_METHOD = "method_declaration"

# Each rule is shown only the kinds of node beside it.
RULES: dict[Rule, tuple[str, ...]] = {
    conditions.assignment_as_condition: (_ASSIGNMENT,),
    values.discarded_result: ("expression_statement",),
    conditions.empty_branch: ("if_statement", _FOR, _WHILE, _EACH),
    values.reversed_assignment: (_ASSIGNMENT,),
    values.undone_increment: (_ASSIGNMENT,),
    classes.field_not_set: (_ASSIGNMENT,),
    classes.local_hides_field: ("local_variable_declaration",),
    classes.constructor_with_type: (_METHOD,),
    values.random_cast_to_zero: ("cast_expression",),
    values.product_from_zero: ("variable_declarator",),
    values.never_equal: (_CALL,),
    values.wrong_format: (_CALL,),
    conditions.fixed_range: (_BINARY,),
    conditions.null_then_used: (_BINARY,),
    indexing.index_out_of_range: (_FOR,),
    indexing.index_of_length: ("array_access", _CALL),
    loops.wrong_direction: (_FOR,),
    loops.endless_recursion: (_METHOD,),
    loops.changed_while_iterating: (_EACH,),
    loops.assigned_loop_variable: (_EACH,),
    loops.single_pass: (_FOR, _WHILE, _EACH),
    loops.overwritten_answer: (_FOR, _EACH),
    loops.unchanging_condition: (_WHILE, _FOR, "do_statement"),
    loops.stuck_pass: (_WHILE,),
    conditions.missing_break: ("switch_expression",),
    conditions.hidden_branch: ("if_statement",),
    conditions.one_answer: (_METHOD,),
    values.compared_by_identity: (_BINARY,),
    values.printed_array: (_CALL, _BINARY),
    classes.printed_without_to_string: (_CALL, _BINARY),
    classes.equals_not_used: (_METHOD,),
    values.whole_division: (_BINARY,),
    reading.rest_of_line: (_CALL,),
    indexing.end_of_another: ("array_access", _CALL),
    indexing.loop_over_another: (_FOR,),
    loops.total_not_reset: ("variable_declarator",),
}


def violations_in(unit: Unit) -> list[Violation]:
    facts = Facts(unit)
    shown = ((rule, node) for rule, kinds in RULES.items() for kind in kinds for node in facts.by_kind[kind])
    return list(dict.fromkeys(violation for rule, node in shown for violation in rule(node, facts)))
