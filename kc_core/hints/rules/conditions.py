"""Rules about conditions and branches that cannot make a difference."""

from collections.abc import Iterator
from itertools import islice, pairwise

from kc_core.hints.rules.facts import Facts
from kc_core.hints.rules.forms import operands
from kc_core.hints.rules.truth import comparison, truth_table
from kc_core.hints.rules.violation import Violation
from kc_core.java.declared import VariableSymbol
from kc_core.java.edits import TextEdit
from kc_core.java.flow import can_complete, is_switch_value
from kc_core.java.layout import insert_after, operator_of, remove, statements_of
from kc_core.java.patterns import one_line
from kc_core.java.syntax import Node, unwrap
from kc_core.java.types import FLOATING, unboxed
from kc_core.java.units import is_literal

_MOST_EARLIER_BRANCHES = 8


def assignment_as_condition(node: Node, facts: Facts) -> Iterator[Violation]:
    if operator_of(node) != "=" or not is_literal(node["right"].tokens()[0]):
        return
    user = next(above for above in node.ancestors() if not _passes_truth_on(above))
    condition = user.get("condition")
    if condition and condition.span.contains(node.span) and user.kind != "switch_expression":
        remark = "A single = changes the variable instead of comparing it."
        yield Violation(node, remark, (TextEdit(node["operator"].span, "=="),))


def _passes_truth_on(node: Node) -> bool:
    return node.kind == "parenthesized_expression" or operator_of(node) in ("&&", "||", "!")


def empty_branch(node: Node, facts: Facts) -> Iterator[Violation]:
    """A semicolon on a line of its own is meant. It is removed only where the layout shows what the body is."""
    body = node.get("consequence") or node["body"]
    if body.kind != ";" or node.get("alternative") or node.source[node.children[-2].end : body.start].strip(" \t"):
        return
    for following in facts.after(node, 1):
        looks_inside = following.kind == "block" or _column(following) > _column(node)
        is_idle = facts.is_pure(node) or any(start.get("type") for start in node.all("init"))
        if following.kind == "block" or (is_idle and (looks_inside or node.kind == "if_statement")):
            remark = f"This semicolon ends the {node.children[0].text}, so the code after it is not part of it."
            edits = (remove(node.source, body.span),) if looks_inside else ()
            yield Violation(body, remark, edits, None if edits else "if (condition) { ... }")


def _column(node: Node) -> int:
    window = node.source[max(0, node.start - 200) : node.start]
    return len(window.replace("\r", "\n").rpartition("\n")[2].expandtabs(4))


def fixed_range(node: Node, facts: Facts) -> Iterator[Violation]:
    """`n >= 1 || n <= 9` and `!s.equals("a") || !s.equals("b")` are always true, and `n < 1 && n > 9` never."""
    operator = operator_of(node)
    if operator not in ("&&", "||"):
        return
    first, second = operands(node["left"], operator)[-1], operands(node["right"], operator)[0]
    one, other = comparison(first, facts), comparison(second, facts)
    if not one or not other or not set(one[::2]) & set(other[::2]):
        return
    if one[::2] == other[::2] and any(unboxed(facts.typed.type_of(side)) in FLOATING for side in first.named):
        return  # `x < 0 || x >= 0` is false for NaN
    truths = []
    for row in truth_table([first, second], facts):
        if (not any(row)) if operator == "||" else all(row):
            return
        truths.append(row)
    if truths:
        if operator == "||":
            opposite, remark = "&&", "Every value makes one side of this || true."
        else:
            opposite, remark = "||", "No value makes both sides of this && true."
        is_alone = (unwrap(node["left"]), unwrap(node["right"])) == (first, second)
        is_alone = is_alone and not (node.parent and operator_of(node.parent) in ("&&", "||"))
        is_useful = len({all(row) if opposite == "&&" else any(row) for row in truths}) > 1
        edits = (TextEdit(node["operator"].span, opposite),) if is_alone and is_useful else ()
        usual = "n >= low && n <= high" if one[1][0] in "<>" else "choice != first && choice != second"
        yield Violation(node, remark, edits, None if edits else usual)


def null_then_used(node: Node, facts: Facts) -> Iterator[Violation]:
    """`s != null || s.isEmpty()` goes on to use `s` just when it is null."""
    operator = operator_of(node)
    test = unwrap(node["left"])
    if (operator, operator_of(test)) not in (("||", "!="), ("&&", "==")) or test["right"].kind != "null_literal":
        return
    variable, first = facts.variable(test["left"]), operands(operands(node["right"], "&&")[0], "||")[0]
    for mention in facts.mentions(variable, first)[:1] if variable and not facts.writes(variable, node) else ():
        if mention.field in ("object", "array") and not facts.within(first, "ternary_expression"):
            remark = f"The right side of this {operator} runs only when {mention.text} is null, and then it crashes."
            yield Violation(node, remark, pattern="text != null && text.isEmpty()")


def hidden_branch(node: Node, facts: Facts) -> Iterator[Violation]:
    """A branch whose every case an earlier branch takes, and treats differently."""
    for earlier in islice(_earlier_branches(node, facts), _MOST_EARLIER_BRANCHES):
        if not facts.is_pure(earlier["condition"]):
            return
        if _covers(earlier["condition"], node["condition"], facts) and _effect(earlier) != _effect(node):
            if _may_test_for_nan(node["condition"], facts):
                return
            remark = "This branch never runs: whenever its condition holds, an earlier branch is taken."
            usual = "if (specialCase) { ... } else if (usualCase) { ... }"
            yield Violation(unwrap(node["condition"]), remark, pattern=usual)
            return


def _may_test_for_nan(condition: Node, facts: Facts) -> bool:
    is_negated = any(operator_of(each) == "!" for each in facts.within(condition, "unary_expression"))
    return is_negated and any(unboxed(facts.typed.type_of(token)) in FLOATING for token in condition.tokens())


def _earlier_branches(choice: Node, facts: Facts) -> Iterator[Node]:
    """The ifs whose conditions must have been false for `choice` to be reached."""
    while choice.field == "alternative" and choice.parent:
        choice = choice.parent
        yield choice
    for sibling in facts.before(choice, _MOST_EARLIER_BRANCHES):
        inside = statements_of(sibling["consequence"]) if sibling.kind == "if_statement" else []
        if not inside or inside[-1].kind != "return_statement" or sibling.get("alternative"):
            break
        yield sibling


def _covers(early: Node, late: Node, facts: Facts) -> bool:
    can_hold = False
    for is_early, is_late in truth_table([early, late], facts):
        if is_late and not is_early:
            return False
        can_hold = can_hold or is_late
    return can_hold


def _effect(choice: Node) -> list[str]:
    return [one_line(statement) for statement in statements_of(choice["consequence"])]


def one_answer(node: Node, facts: Facts) -> Iterator[Violation]:
    results = [each.named[0] for each in facts.within(node, "return_statement") if each.named]
    if len(results) < 2 or not is_literal(results[0]) or any(each.text != results[0].text for each in results):
        return
    effects = facts.within(node, "throw_statement", "lambda_expression", "class_body", "try_statement")
    statements = facts.within(node, "expression_statement", "local_variable_declaration")
    tests = (each["condition"] for each in facts.within(node, "if_statement"))
    if not effects and all(map(facts.is_pure, (*statements, *tests))):
        remark = f"Every return in this method gives {results[0].text}, whatever the conditions find."
        yield Violation(results[-1], remark, pattern="if (condition) { return a; } else { return b; }")


def missing_break(node: Node, facts: Facts) -> Iterator[Violation]:
    """A case runs on into one that undoes its work, or is the only one of several without a break."""
    groups = [group for group in node["body"].named if group.kind == "switch_block_statement_group" and _steps(group)]
    open_ended = [pair for pair in pairwise(groups) if can_complete(_steps(pair[0])[-1], facts.typed)]
    for group, following in open_ended if not is_switch_value(node) else ():
        if facts.jumps(_steps(group)[-1]) or "fall" in node.source[group.start : following.start].lower():
            continue
        last, remark = _steps(group)[-1], "There is no break here, so the next case runs too."
        target = _plainly_assigned(last, facts)
        if target and target is _plainly_assigned(_steps(following)[0], facts):
            if len(facts.mentions(target, _steps(following)[0])) == 1:
                yield Violation(last, remark, insert_after(last, "break;"))
        elif len(open_ended) == 1 and len(groups) > 2 and all(_starts_by_printing(g, facts) for g in groups):
            yield Violation(last, remark, pattern="case 1: ...; break;")


def _steps(group: Node) -> list[Node]:
    return [each for each in group.named if each.kind != "switch_label"]


def _plainly_assigned(statement: Node, facts: Facts) -> VariableSymbol | None:
    if statement.kind != "expression_statement" or operator_of(statement.children[0]) != "=":
        return None
    return facts.variable(statement.children[0]["left"])


def _starts_by_printing(group: Node, facts: Facts) -> bool:
    return facts.is_print(_steps(group)[0].children[0])
