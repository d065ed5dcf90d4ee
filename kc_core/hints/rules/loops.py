"""Rules about how often a loop runs, and what it keeps from one pass to the next."""

import re
from collections.abc import Iterator

from kc_core.hints.rules.facts import Facts, loop_around
from kc_core.hints.rules.forms import user_of
from kc_core.hints.rules.indexing import count_of
from kc_core.hints.rules.truth import truth_table
from kc_core.hints.rules.violation import Violation
from kc_core.java.declared import VariableSymbol
from kc_core.java.layout import delete_statement, operator_of, statements_of
from kc_core.java.patterns import one_line
from kc_core.java.syntax import Node, unwrap
from kc_core.java.types import is_immutable
from kc_core.java.units import is_literal

_CUMULATIVE = re.compile(r"so.?far|running|cumul|prefix|overall|grand|to.?date|balance|offset", re.I)
_RESIZE = re.compile(r"(add|remove)(All|First|Last)?|clear")
_FAIL_FAST = re.compile(r"(Array|Linked)?List|(Hash|LinkedHash|Tree)?(Set|Map)")


def wrong_direction(node: Node, facts: Facts) -> Iterator[Violation]:
    count = count_of(node, facts)
    if count is None or count.goes_towards_limit or facts.may_leave(node):
        return
    if _is_steady(count.condition["right"], node, facts) or not facts.within(node["body"], "update_expression"):
        name = count.variable.name
        remark = f"{name} moves away from this limit, so the loop either never starts or does not stop in time."
        usual = "for (int i = 0; i < n; i++)" if count.rises else "for (int i = n - 1; i >= 0; i--)"
        yield Violation(count.condition, remark, pattern=usual)


def single_pass(node: Node, facts: Facts) -> Iterator[Violation]:
    body, leaving = node["body"], _last_exit(node["body"])
    if leaving is None or facts.within(body, "continue_statement"):
        return
    if node.kind == "while_statement" and not facts.within(node, "assignment_expression", "update_expression"):
        return  # an `if` spelled `while`, which works
    if node.kind != "for_statement" and not facts.within(body, "if_statement"):
        return  # takes the first item, or a block to break out of
    if node.get("condition") and facts.typed.constant(node["condition"]) is True:
        return
    is_alone = leaving.parent and leaving.parent.kind == "block" and len(leaving.parent.named) == 1
    holder = leaving.parent if leaving.parent and is_alone else leaving
    is_repeated = [one_line(each) for each in facts.after(node, 2)] == [one_line(leaving)]
    edits = delete_statement(holder) if is_repeated and holder is not body and holder.field != "consequence" else ()
    remark = "Every path through this loop's body leaves the loop, so it never gets to a second pass."
    yield Violation(leaving, remark, edits, "for (...) { if (found) { return true; } } return false;")


def _last_exit(statement: Node) -> Node | None:
    """The last return or break of a statement that always ends in one."""
    if statement.kind == "block":
        return next(filter(None, map(_last_exit, statement.named)), None)
    if statement.kind == "if_statement" and (alternative := statement.get("alternative")):
        return _last_exit(statement["consequence"]) and _last_exit(alternative)
    return statement if statement.kind in ("return_statement", "break_statement") else None


def overwritten_answer(node: Node, facts: Facts) -> Iterator[Violation]:
    """`if (...) found = true; else found = false;` as a loop's whole body keeps only the last pass's answer."""
    inside = statements_of(node["body"])
    if len(inside) != 1 or inside[0].kind != "if_statement" or not (targets := _assigned_on_every_path(inside[0])):
        return
    variable = facts.variable(targets[0])
    if variable and list(facts.mentions(variable, node)) == targets:
        remark = f"Every pass sets {variable.name} again, so only the last pass decides it."
        yield Violation(targets[-1], remark, pattern="for (...) { if (condition) { found = true; } }")


def _assigned_on_every_path(statement: Node) -> list[Node]:
    """The targets, where each path through the statement is one assignment of a literal; else empty."""
    inside = statements_of(statement)
    only = inside[0] if len(inside) == 1 else statement
    if only.kind == "if_statement" and (alternative := only.get("alternative")):
        branches = [_assigned_on_every_path(only["consequence"]), _assigned_on_every_path(alternative)]
        return branches[0] + branches[1] if all(branches) else []
    assignment = only.children[0] if only.kind == "expression_statement" else only
    is_plain = operator_of(assignment) == "=" and assignment["left"].kind == "identifier"
    return [assignment["left"]] if is_plain and is_literal(assignment["right"]) else []


def unchanging_condition(node: Node, facts: Facts) -> Iterator[Violation]:
    condition = node.get("condition")
    if condition is None or facts.typed.constant(condition) is not None or not _is_steady(condition, node, facts):
        return
    if not facts.may_leave(node) and not _is_switched_off(unwrap(condition), facts):
        remark = "Nothing in the loop changes this condition, so once the loop starts it never ends."
        yield Violation(unwrap(condition), remark, pattern="while (i < n) { ...; i++; }")


def _is_steady(value: Node, loop: Node, facts: Facts) -> bool:
    """Whether an expression is sure to have the same value on every pass."""
    for token in value.tokens():
        variable = facts.typed.variable(token)
        if variable is None or variable.constant is not None:
            continue
        if facts.writes(variable, loop):
            return False
        user = user_of(token)
        is_length = variable.type.is_array and user.kind == "field_access" and token.field == "object"
        if not (is_length or is_immutable(variable.type)):
            return False
        calls = facts.within(loop, "method_invocation", "object_creation_expression") if variable.owner else []
        if "volatile" in variable.modifiers or not all(facts.is_query(c) or facts.is_print(c) for c in calls):
            return False
    is_known = not any(value.span.contains(each.span) for each in facts.typed.unknown[:50])
    return is_known and facts.is_pure(value)


def _is_switched_off(condition: Node, facts: Facts) -> bool:
    """A flag that is never changed, and keeps the loop from starting."""
    is_negated = operator_of(condition) == "!"
    flag = facts.variable(condition["operand"] if is_negated else condition)
    values = facts.values_of(flag) if flag else []
    return bool(values) and all(facts.typed.constant(value) is is_negated for value in values)


def stuck_pass(node: Node, facts: Facts) -> Iterator[Violation]:
    """A while loop can go through a pass that changes nothing, and then repeats that pass for ever."""
    condition, steps = node["condition"], statements_of(node["body"])
    doing = [step for step in steps if not facts.is_pure(step, but_for_prints=True) or facts.jumps(step)]
    if not doing or doing[0].kind != "if_statement" or facts.typed.constant(condition) is not None:
        return
    choice, test = doing[0], doing[0]["condition"]
    counters = {facts.variable(token) for token in condition.tokens()} & {facts.variable(t) for t in test.tokens()}
    if not any(counter and counter.kind != "field" and facts.writes(counter, node) for counter in counters):
        return
    taken, other = choice["consequence"], choice.get("alternative")
    last = statements_of(taken)[-1:]
    skips = [each.text.replace(" ", "") for each in last] == ["continue;"] and len(facts.jumps(taken)) == 1
    if skips and facts.is_pure(taken, but_for_prints=True):
        place, truth = last[0], True
        remark = "This continue skips the step that moves the loop on, so the same pass repeats for ever."
    elif len(doing) == 1 and not (other and (facts.jumps(other) or not facts.is_pure(other, but_for_prints=True))):
        writes = [write for each in counters if each for write in facts.writes(each, taken)]
        if not writes or facts.within(writes[0], "method_invocation"):
            return  # the input may never have the other kind of value
        place, truth = writes[0], False
        remark = "The loop only moves on inside this if. When its condition is false, the same pass repeats for ever."
    else:
        return
    if [True, truth] in truth_table([condition, test], facts):
        yield Violation(place, remark, pattern="while (i < n) { if (...) { ... } i++; }")


def total_not_reset(node: Node, facts: Facts) -> Iterator[Violation]:
    """An inner loop adds to a total that only each pass of the outer loop uses, and that is declared outside both."""
    total, start = facts.typed.variable(node.children[0]), node.get("value")
    if total is None or total.kind != "local" or start is None or facts.typed.constant(start) not in (0, ""):
        return
    writes = facts.writes(total)
    inner = loop_around(writes[0]) if len(writes) == 1 and _adds(writes[0], total, facts) else None
    outer = loop_around(inner) if inner else None
    if not inner or not outer or outer.start < node.start or facts.mentions(total, outer) != facts.mentions(total):
        return
    uses = [mention for mention in facts.mentions(total) if not writes[0].span.contains(mention.span)]
    if not uses or any(use.start < inner.end or not _reports(use, facts) for use in uses):
        return
    if not any(_CUMULATIVE.search(facts.statement_of(use).text) for use in uses):
        remark = f"{total.name} is set only once, so each pass of the outer loop adds to what the last one left."
        yield Violation(node, remark, pattern="for (...) { int total = 0; for (...) { total += ...; } ... }")


def _adds(write: Node, total: VariableSymbol, facts: Facts) -> bool:
    if operator_of(write) == "=":
        return operator_of(write["right"]) == "+" and len(facts.mentions(total, write)) == 2
    return operator_of(write) == "+=" or "++" in write.text


def _reports(use: Node, facts: Facts) -> bool:
    statement = facts.statement_of(use)
    if statement.kind != "expression_statement":
        return False
    action = statement.children[0]
    return facts.is_print(action) or (operator_of(action) == "=" and action["left"].kind == "array_access")


def changed_while_iterating(node: Node, facts: Facts) -> Iterator[Violation]:
    items = unwrap(node["value"])
    is_view = facts.library_call(items)[1] in ("keySet", "values", "entrySet")
    variable = facts.variable(items.get("object") if is_view else items)
    if variable is None or not _FAIL_FAST.fullmatch(str(variable.type.erasure)) or facts.writes(variable, node):
        return
    if any(facts.typed.type_of(value).has_unknown for value in facts.values_of(variable)):
        return  # perhaps one of the concurrent collections
    for mention in facts.mentions(variable, node["body"]):
        call = next((above for above in mention.ancestors() if above.kind != "field_access"), mention)
        if _RESIZE.fullmatch(facts.library_call(call)[1]) and call.start < mention.end < call["name"].start:
            if any(jump.end > call.end and jump.kind != "continue_statement" for jump in facts.jumps(node)):
                return
            remark = f"A for-each loop crashes if {variable.name} grows or shrinks while the loop goes through it."
            yield Violation(call, remark, pattern="items.removeIf(item -> ...);")
            return


def assigned_loop_variable(node: Node, facts: Facts) -> Iterator[Violation]:
    variable = facts.typed.variable(node["name"])
    writes = facts.writes(variable) if variable else ()
    if not variable or not writes or loop_around(writes[-1]) is not node:
        return
    last = writes[-1]
    others = [each for each in facts.mentions(variable) if not any(w.span.contains(each.span) for w in writes[-8:])]
    is_lost = all(_is_tested(each) and each.start < writes[0].start for each in others)
    if is_lost and user_of(last).kind == "expression_statement":
        remark = f"{variable.name} is a copy of the item, so this does not change {node['value'].text}."
        yield Violation(last, remark, pattern="for (int i = 0; i < items.length; i++) { items[i] = ...; }")


def _is_tested(mention: Node) -> bool:
    return any(above.field == "condition" for above in mention.ancestors())


def endless_recursion(node: Node, facts: Facts) -> Iterator[Violation]:
    method = facts.typed.method(node)
    choices = ("if_statement", "ternary_expression", "switch_expression", "lambda_expression", "try_statement")
    for call in facts.within(node, "method_invocation"):
        if method and facts.typed.method(call) is method and (not call.get("object") or call["object"].kind == "this"):
            is_guarded = loop_around(call) or any(operator_of(above) in ("&&", "||") for above in call.ancestors())
            earlier = (each for each in facts.within(node, *choices) + facts.jumps(node) if each.start < call.start)
            is_first = all(each.kind == "return_statement" and each.end > call.start for each in earlier)
            if is_first and not is_guarded and not facts.may_raise(node):
                remark = f"{method.name} calls itself before anything can stop it, so it never ends."
                yield Violation(call, remark, pattern="if (simplestCase) { return ...; } return method(smaller);")
            return
