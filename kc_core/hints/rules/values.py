"""Rules about comparing, computing and printing values."""

import re
from collections.abc import Iterator

from kc_core.hints.rules.facts import Facts, method_around
from kc_core.hints.rules.forms import arguments_of, user_of
from kc_core.hints.rules.violation import Violation
from kc_core.java.edits import TextEdit, insert
from kc_core.java.flow import is_switch_value
from kc_core.java.layout import PRIMARY, bracket, operator_of, precedence, surround
from kc_core.java.patterns import one_line
from kc_core.java.syntax import Node, unwrap
from kc_core.java.types import BOXES, CHAR, DOUBLE, FLOATING, INT, INTEGRAL, LONG, STRING, boxed, unboxed

_MAKE_STRINGS = frozenset(
    {"substring", "toLowerCase", "toUpperCase", "trim", "strip", "replace", "replaceAll", "replaceFirst", "concat"}
)
_NOT_SHARED = (BOXES[INT], BOXES[LONG], BOXES[DOUBLE])  # equal values of these are mostly different objects
_FORMAT = re.compile(r"%([-#+ 0,(]*)\d*(?:\.\d+)?([a-zA-Z%])")


def compared_by_identity(node: Node, facts: Facts) -> Iterator[Violation]:
    sign = operator_of(node)
    if sign not in ("==", "!="):
        return
    left, right = node["left"], node["right"]
    java_type = facts.typed.type_of(left)
    if java_type is not facts.typed.type_of(right) or java_type not in (STRING, *_NOT_SHARED):
        return
    if _holds_only_literals(left, facts) and _holds_only_literals(right, facts):
        return  # equal literals are one object, so == works
    if _is_also_compared_by_content(node, facts):
        return
    things = "strings" if java_type is STRING else f"{java_type} objects"
    content = "text" if java_type is STRING else "number"
    remark = f"Using {sign} asks whether two {things} are the same object, not whether they hold the same {content}."
    if _may_be_null(left, facts):
        left, right = right, left
    if _may_be_null(left, facts):
        yield Violation(node, remark, pattern="Objects.equals(a, b)")
    else:
        call = f"{bracket(left.text, precedence(left), PRIMARY)}.equals({unwrap(right).text})"
        yield Violation(node, remark, (TextEdit(node.span, call if sign == "==" else "!" + call),))


def _holds_only_literals(node: Node, facts: Facts) -> bool:
    variable = facts.variable(node)
    if facts.typed.constant(node) is not None or variable is None:
        return isinstance(facts.typed.constant(node), str)
    is_all_here = variable.kind == "local" or "private" in variable.modifiers
    values = facts.values_of(variable)
    is_plain = all(isinstance(facts.typed.constant(each), str) or each.kind == "null_literal" for each in values)
    return is_all_here and is_plain and bool(values)


def _is_also_compared_by_content(node: Node, facts: Facts) -> bool:
    """Then `==` is a short cut before `equals`, or a demonstration of the difference."""
    sides = {one_line(unwrap(side)) for side in node.named}
    calls = facts.within(method_around(node), "method_invocation") if facts.may_spend(0) else []
    if not facts.may_spend(len(calls)):
        return True
    comparisons = (call for call in calls if facts.library_call(call)[1].startswith(("equals", "compare")))
    pairs = ((*call.all("object"), *arguments_of(call)) for call in comparisons)
    return any(sides <= {one_line(unwrap(part)) for part in pair} for pair in pairs)


def _may_be_null(node: Node, facts: Facts) -> bool:
    variable = facts.typed.variable(unwrap(node))
    if variable is None:
        return facts.library_call(unwrap(node)) in (("Map", "get"), ("HashMap", "get"), ("BufferedReader", "readLine"))
    mentions = facts.mentions(variable)
    users = [user_of(mention) for mention in mentions] if facts.may_spend(len(mentions)) else []
    is_tested = any(part.kind == "null_literal" for user in users for part in user.children)
    return is_tested or any(value.kind == "null_literal" for value in facts.values_of(variable))


def never_equal(node: Node, facts: Facts) -> Iterator[Violation]:
    """`s.equals('y')`, `s.toLowerCase().equals("Yes")`, and `equals` on arrays."""
    owner, name = facts.library_call(node)
    if name != "equals" or len(arguments_of(node)) != 1 or not node.get("object"):
        return
    receiver, [argument] = unwrap(node["object"]), arguments_of(node)
    mine, theirs = facts.typed.type_of(receiver), facts.typed.type_of(argument)
    text, change = facts.typed.constant(argument), facts.library_call(receiver)[1]
    if mine.is_array and theirs.is_array:
        remark = "On arrays, equals asks whether they are the same object, not whether they hold the same items."
        yield Violation(node, remark, pattern="Arrays.equals(a, b)")
    elif (mine is STRING or unboxed(mine).is_primitive) and not facts.typed.hierarchy.is_castable(boxed(theirs), mine):
        is_letter = mine is STRING and argument.kind == "character_literal" and argument.text[1:-1].isalnum()
        edits = (TextEdit(argument.span, f'"{argument.text[1:-1]}"'),) if is_letter else ()
        remark = f"A value of type {mine} never equals one of type {theirs}, so this is always false."
        yield Violation(node, remark, edits, None if edits else 'text.equals("y")')
    elif isinstance(text, str) and change in ("toLowerCase", "toUpperCase") and argument.kind == "string_literal":
        changed = argument.text.lower() if change == "toLowerCase" else argument.text.upper()
        if changed != argument.text and "\\" not in changed and changed.isascii():
            remark = f"After {change}, the text can never be {argument.text}."
            yield Violation(node, remark, (TextEdit(argument.span, changed),))
    elif owner == "String" and facts.variable(receiver) and facts.variable(receiver) is facts.variable(argument):
        yield Violation(node, "This compares a string with itself, so it is always true.", pattern="a.equals(b)")


def discarded_result(node: Node, facts: Facts) -> Iterator[Violation]:
    call = node.children[0]
    owner, name = facts.library_call(call)
    makes_string = owner == "String" and name in _MAKE_STRINGS
    if not makes_string and owner != "Math" and not (owner == "Character" and name.startswith("to")):
        return
    is_arm = node.parent and node.parent.kind == "switch_rule" and is_switch_value(list(node.ancestors())[2])
    may_be_a_check = name.endswith("Exact") or any(above.kind.startswith("try_") for above in node.ancestors())
    if is_arm or may_be_a_check:
        return
    if not makes_string:
        remark = f"{name} changes no variable: it gives back a value, which is thrown away here."
        yield Violation(call, remark, pattern=f"result = {owner}.{name}(...);")
        return
    remark = f"{name} does not change the string: it gives back a new one, which is thrown away here."
    variable = facts.variable(call["object"])
    if variable and "final" not in variable.modifiers:
        yield Violation(call, remark, (insert(call.start, f"{call['object'].text} = "),))


def reversed_assignment(node: Node, facts: Facts) -> Iterator[Violation]:
    operator = node["operator"]
    if operator.kind == "=" and node.source.startswith("+ ", operator.end):
        span = operator.span._replace(end=operator.end + 1)
        yield Violation(node, "=+ replaces the value instead of adding to it.", (TextEdit(span, "+="),))


def undone_increment(node: Node, facts: Facts) -> Iterator[Violation]:
    variable, value = facts.variable(node["left"]), node["right"]
    is_update = operator_of(node) == "=" and value.kind == "update_expression"
    if is_update and variable and facts.variable(value.children[0]) is variable:
        remark = f"{value.text} gives the old value, which this stores again, so nothing changes."
        yield Violation(node, remark, (TextEdit(node.span, value.text),))


def whole_division(node: Node, facts: Facts) -> Iterator[Violation]:
    """A division of whole numbers whose result is then used as a decimal one."""
    typed = facts.typed
    if operator_of(node) != "/" or typed.type_of(node) not in INTEGRAL:
        return
    left, right, user = node["left"], node["right"], user_of(node)
    outer = next(each for each in (node, *node.ancestors()) if each.parent is user)
    is_cast = user.kind == "cast_expression" and typed.type_of(user) in FLOATING
    if not is_cast and typed.converted(outer) not in FLOATING:
        return
    remark = "Both sides of this / are whole numbers, so the fraction is dropped before the result becomes a decimal."
    dividend, divisor = typed.constant(left), typed.constant(right)
    if isinstance(dividend, int) and isinstance(divisor, int):
        if divisor and dividend % divisor:
            is_plain = left.text.isdecimal() and typed.converted(outer) is DOUBLE
            yield Violation(node, remark, (insert(left.end, ".0"),) if is_plain else (), "(double) a / b")
        return
    is_result = user.kind in ("variable_declarator", "return_statement") or operator_of(user) == "="
    is_rounded = user.parent is not None and facts.library_call(user.parent) in (("Math", "ceil"), ("Math", "round"))
    if not (is_result or is_cast or is_rounded):
        return
    others = facts.within(method_around(node), "binary_expression") if facts.may_spend(0) else []
    remainders = (each for each in others if operator_of(each) == "%")  # with one, the whole part is meant
    if facts.may_spend(len(others)) and not any(each["right"].text == right.text for each in remainders):
        yield Violation(node, remark, pattern="(double) a / b")


def random_cast_to_zero(node: Node, facts: Facts) -> Iterator[Violation]:
    value = node.children[-1]
    if facts.typed.type_of(node) in INTEGRAL and facts.library_call(unwrap(value)) == ("Math", "random"):
        product = node.parent if node.parent and node.field == "left" and operator_of(node.parent) == "*" else None
        edits = (insert(value.start, "("), insert(product.end, ")")) if product else ()
        remark = "The cast applies to Math.random() alone, which is below 1, so this is always 0."
        yield Violation(node, remark, edits, "(int) (Math.random() * n)")


def product_from_zero(node: Node, facts: Facts) -> Iterator[Violation]:
    variable, value = facts.typed.variable(node.children[0]), node.get("value")
    if variable is None or variable.kind != "local" or value is None or value.text not in ("0", "0.0"):
        return
    writes = facts.writes(variable)
    if writes and all(_multiplies(write, facts) for write in writes):
        remark = f"{variable.name} starts at 0 and is only ever multiplied, so it stays 0."
        yield Violation(value, remark, (TextEdit(value.span, value.text.replace("0", "1", 1)),))


def _multiplies(write: Node, facts: Facts) -> bool:
    if operator_of(write) == "=" and operator_of(value := unwrap(write["right"])) == "*":
        return facts.variable(write["left"]) in (facts.variable(value["left"]), facts.variable(value["right"]))
    return operator_of(write) == "*="


def printed_values(node: Node, facts: Facts) -> list[Node]:
    """The expressions that a print or a `+` turns into text."""
    if node.kind == "binary_expression":
        return node.named if facts.typed.type_of(node) is STRING else []
    return arguments_of(node) if facts.is_print(node) and node["name"].text != "printf" else []


def printed_array(node: Node, facts: Facts) -> Iterator[Violation]:
    remark = "An array is printed as its address, not as its items."
    if facts.library_call(node) == ("Object", "toString") and facts.typed.type_of(node.children[0]).is_array:
        yield Violation(node, remark, pattern="Arrays.toString(items)")
    for value in printed_values(node, facts):
        java_type = facts.typed.type_of(value)
        if java_type.is_array and (java_type.element is not CHAR or node.kind == "binary_expression"):
            imports = (one_line(each) for each in facts.by_kind["import_declaration"])
            is_imported = any(each in ("import java.util.*;", "import java.util.Arrays;") for each in imports)
            owner = "Arrays" if is_imported and len(facts.unit.project.files) == 1 else "java.util.Arrays"
            method = "deepToString" if java_type.element.is_array else "toString"
            edits = surround(value, f"{owner}.{method}(", ")") if java_type.element is not CHAR else ()
            yield Violation(value, remark, edits, "new String(letters)" if not edits else None)


def wrong_format(node: Node, facts: Facts) -> Iterator[Violation]:
    owner, name = facts.library_call(node)
    if name not in ("printf", "format") or owner not in ("PrintStream", "PrintWriter", "String"):
        return
    template, *values = arguments_of(node)
    text = facts.typed.constant(template)
    if not isinstance(text, str) or "%" in _FORMAT.sub("", text):
        return
    letters = [match[2] for match in _FORMAT.finditer(text) if match[2] not in "%n"]
    types = [unboxed(facts.typed.type_of(value)) for value in values]
    if len(letters) > len(values) and not any(each.is_array for each in types):
        yield Violation(template, "This format has more % places than there are values for it, so it crashes.")
    for letter, value, java_type in zip(letters, values, types, strict=False):
        suits = java_type in FLOATING if letter == "f" else java_type in INTEGRAL and java_type is not CHAR
        if letter in "df" and (java_type.is_primitive or java_type is STRING) and not suits:
            remark = f"%{letter} cannot show a value of type {java_type}, so this crashes."
            yield Violation(value, remark, pattern='printf("%d %.2f %s", whole, decimal, text)')
