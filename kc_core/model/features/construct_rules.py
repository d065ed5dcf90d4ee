"""Which construct a node shows. This names KCs and finds the topic of strange code; no network learns from it."""

from __future__ import annotations

from kc_core.java.layout import LOOPS, operator_of
from kc_core.java.syntax import METHOD_KINDS, Node, unwrap
from kc_core.java.types import BOOLEAN, STRING
from kc_core.java.units import Unit, is_literal
from kc_core.model.features.library_constructs import construct_of_call, construct_of_new
from kc_core.model.features.operations import DECLARATIONS, enclosing
from kc_core.model.features.paths import COMPARISONS
from kc_core.model.features.subtrees import is_condition, is_subtree, operation_at

ORDERINGS = COMPARISONS - {"==", "!="}
_PLAIN_KINDS = {
    "array_creation_expression": "arrays",
    "break_statement": "loops/exit",
    "cast_expression": "arithmetic",
    "continue_statement": "loops/skip",
    "enhanced_for_statement": "loops/each",
    "explicit_constructor_invocation": "objects/field/start",
    "instanceof_expression": "objects/type",
    "throw_statement": "methods/exception",
    "try_statement": "methods/exception",
    "try_with_resources_statement": "methods/exception",
    "switch_expression": "branching/switch",
    "switch_label": "branching/switch",
    "ternary_expression": "branching",
    "block": "returning",
    "method_declaration": "returning",
}
# These say little alone: `i + 1` in `charAt(i + 1)` is about charAt.
_SUPPORTING = frozenset({"arithmetic", "arithmetic/sum", "strings/length", "arrays"})


def construct_of(node: Node, unit: Unit) -> str:
    """A key of `CONSTRUCTS`, for any node: an operator or a literal shows the construct that it is part of."""
    node = operation_at(node)
    own = own_construct(node, unit)
    whole = _expression_around(node)
    if own in _SUPPORTING and whole and operator_of(node) not in COMPARISONS:
        wider = construct_of(whole, unit)
        if not wider.startswith(
            ("returning", "variables", "logic", "branching", "methods", "input", "output", "objects")
        ):
            return wider
    return own


def own_construct(node: Node, unit: Unit) -> str:
    """As `construct_of`, for a subtree, and whatever it is a part of."""
    match node.kind:
        case "binary_expression":
            return _binary(node, unit)
        case "method_invocation":
            return construct_of_call(node, unit.typed)
        case "assignment_expression" | "update_expression" | "local_variable_declaration" | "field_declaration":
            return _store(node, unit)
        case "return_statement":
            return _return(node, unit)
        case "if_statement":
            return _if(node)
        case "for_statement" | "while_statement" | "do_statement":
            condition = node.get("condition")
            return _bound(condition, unit) if condition else "loops"
        case "unary_expression" if operator_of(node) == "!":
            operand = unwrap(node["operand"])
            return own_construct(operand, unit) if operand.children else "logic/flag"
        case "unary_expression":
            return "arithmetic"
        case "identifier" if is_condition(node):
            return "logic/flag"
        case "array_access":
            return "arrays/write" if _is_assigned(node) else "arrays/element"
        case "field_access":
            return (
                "arrays"
                if node["field"].text == "length"
                else "objects/field"
                if _is_field(node, unit)
                else "variables"
            )
        case "object_creation_expression":
            return construct_of_new(node, unit.typed)
        case "cast_expression" if unit.typed.type_of(node).is_reference:
            return "objects/type"
        case "break_statement" if _nearest(node, LOOPS | {"switch_expression"}) == "switch_expression":
            return "branching/switch"
    return _PLAIN_KINDS.get(node.kind, "methods")


def _binary(node: Node, unit: Unit) -> str:
    operator = operator_of(node)
    if operator in ("&&", "||"):
        return _range(node) or "logic/combine"
    if operator in COMPARISONS:
        return _comparison(node, unit)
    if unit.typed.type_of(node) is STRING:
        method = enclosing(node, METHOD_KINDS)
        return "objects/text" if method and method["name"].text == "toString" else "strings/build"
    if operator in ("&", "|", "^") and (is_condition(node) or unit.typed.type_of(node) is BOOLEAN):
        return "logic/combine"
    return "arithmetic/sum" if operator in "+-" else "arithmetic/division" if operator in "/%" else "arithmetic"


def _comparison(node: Node, unit: Unit) -> str:
    sides = [unwrap(node["left"]), unwrap(node["right"])]
    types = [unit.typed.type_of(side) for side in sides]
    ordering = operator_of(node) in ORDERINGS
    if BOOLEAN in types:
        return _tested(next((side for side in sides if not is_literal(side)), sides[0]), unit)
    if any(side.kind == "null_literal" for side in sides):
        return "comparing/null"
    if STRING in types:
        return "strings/equals"
    if ordering and _is_loop_condition(node):
        return _bound(node, unit)
    shown = [_shown_by(side, unit) for side in sides]
    for construct in ("strings/character", "strings/search", "strings/equals", "arrays/element"):
        if construct in shown:
            return construct
    if measured := _measured(node, unit):
        return measured
    constant = any(_is_constant(side) for side in sides)
    if not ordering:
        if any(operator_of(side) == "%" for side in sides):
            return "comparing/divisible"
        return "comparing/constant" if constant else "comparing/match"
    whole = _expression_around(node)
    return (whole and _range(whole, node)) or ("comparing/limit" if constant else "comparing/order")


def _range(node: Node, member: Node | None = None) -> str | None:
    """Whether an && or || (or its part `member`) holds one value from both sides."""
    operator = operator_of(node)
    if operator not in ("&&", "||"):
        return None
    while member and (whole := _expression_around(node)) and operator_of(whole) == operator:
        node = whole
    ends: dict[tuple[str, bool], Node] = {}
    for part in _operands(node, operator):
        if operator_of(part) in ORDERINGS:
            below = operator_of(part)[0] == "<"
            for side, is_below in ((part["left"], below), (part["right"], not below)):
                value = "".join(unwrap(side).text.split())
                other = ends.get((value, not is_below))
                if other and not _is_constant(side) and member in (None, part, other):
                    return "comparing/limit/range" if operator == "&&" else "comparing/limit/outside"
                ends[value, is_below] = part
    return None


def _operands(node: Node, operator: str) -> list[Node]:
    node = unwrap(node)
    if operator_of(node) != operator:
        return [node]
    return _operands(node["left"], operator) + _operands(node["right"], operator)


def _bound(condition: Node, unit: Unit) -> str:
    loop = next(above for above in condition.ancestors() if above.kind in LOOPS)
    start = loop.get("init")
    measured = _measured(condition, unit) or (start and _measured(start, unit))
    return {"strings/length": "loops/bound/string", "arrays": "loops/bound/array"}.get(measured or "", "loops/bound")


def _measured(node: Node, unit: Unit) -> str | None:
    """The kind of length that the node uses, directly or through a variable that starts as one."""
    for part in node.walk():
        if part.kind == "identifier":
            for token in (value.tokens() if (value := _start_value(part, unit)) else None) or (part,):
                if token.text == "length" and token not in unit.variables:
                    return "strings/length" if token.field == "name" else "arrays"
    return None


def _shown_by(node: Node, unit: Unit) -> str | None:
    """The construct of the call or element that a value comes from."""
    node = _start_value(node, unit) or node
    return own_construct(node, unit) if node.kind in ("method_invocation", "array_access") else None


def _start_value(node: Node, unit: Unit) -> Node | None:
    variable = unit.variables.get(node)
    declarer = variable.declaration.parent if variable and variable.role == "local" else None
    value = declarer.get("value") if declarer and declarer.kind == "variable_declarator" else None
    return unwrap(value) if value else None


def _tested(node: Node, unit: Unit) -> str:
    return construct_of_call(node, unit.typed) if node.kind == "method_invocation" else "logic/flag"


def _store(node: Node, unit: Unit) -> str:
    declares = node.kind in DECLARATIONS
    holder = node["declarator"] if declares else node
    target = unwrap(holder.named[0])
    value = holder.get("value") or holder.get("right")
    variable = unit.variables.get(target)
    if target.kind == "array_access":
        return "arrays/write"
    if node.field in ("init", "update") or (variable and variable.role == "index"):
        return "loops/counter"
    java_type = unit.typed.type_of(target)
    grows = not declares and (
        value is None or operator_of(node) != "=" or any(token.text == target.text for token in value.tokens())
    )
    if grows and java_type is STRING and (operator_of(node) == "+=" or (value and operator_of(unwrap(value)) == "+")):
        return "strings/build"
    if value and operator_of(node) in ("", "=") and (shown := _value_construct(value, unit, grows)):
        return shown
    if _is_field(target, unit) and unit.is_whole:
        method = enclosing(node, METHOD_KINDS)
        return "objects/field/change" if method and method.kind == "method_declaration" else "objects/field/start"
    if java_type is BOOLEAN:
        return "logic/remember"
    loop = next((above for above in node.ancestors() if above.kind in LOOPS), None)
    if grows and loop:
        condition = loop.get("condition")
        steps = condition and any(token.text == target.text for token in condition.tokens())
        return "loops/counter" if steps else "variables/total"
    if grows:
        operator = operator_of(unwrap(value)) if value and operator_of(node) == "=" else operator_of(node)
        return "arithmetic/sum" if operator[:1] in ("+", "-") or value is None else "arithmetic"
    return "variables/start" if declares else "variables"


def _value_construct(value: Node, unit: Unit, skip_arithmetic: bool = False) -> str | None:
    """A statement that only passes on a call or a calculation shows what that shows."""
    value = unwrap(value)
    if not value.children or _is_constant(value) or value.kind == "array_initializer":
        return None
    construct = own_construct(value, unit)
    return None if skip_arithmetic and construct == "arithmetic/sum" else construct


def _return(node: Node, unit: Unit) -> str:
    if not node.named:
        return "returning"
    value = unwrap(node.named[0])
    if shown := _value_construct(value, unit):
        return shown
    if _is_field(value, unit) and unit.is_whole:
        return "objects/field"
    siblings = node.parent.named if node.parent else []
    follows_loop = len(siblings) > 1 and siblings[-2].kind in LOOPS and _returns_inside(siblings[-2])
    if _nearest(node, LOOPS) or follows_loop:
        return "returning/loop"
    return "returning/boolean" if value.kind in ("true", "false") else "returning"


def _if(node: Node) -> str:
    otherwise = node.get("alternative")
    if node.field == "alternative" or (otherwise and otherwise.kind == "if_statement"):
        return "branching/chain"
    then = node["consequence"]
    statements = then.named if then.kind == "block" else [then]
    if any(inner.kind == "if_statement" for inner in statements):
        return "branching/nested"
    ends = bool(statements) and statements[-1].kind == "return_statement"
    if ends and not otherwise:
        return "returning/loop" if _nearest(node, LOOPS) else "branching/guard"
    return "branching"


def _is_field(node: Node, unit: Unit) -> bool:
    variable = unit.typed.variable(node)
    return variable is not None and variable.kind == "field" and not variable.is_static


def _is_constant(node: Node) -> bool:
    node = unwrap(node)
    return is_literal(node["operand"] if node.kind == "unary_expression" else node)


def _is_assigned(node: Node) -> bool:
    return node.field == "left" and node.parent is not None and node.parent.kind == "assignment_expression"


def _is_loop_condition(node: Node) -> bool:
    for above in node.ancestors():
        if above.kind not in ("parenthesized_expression", "binary_expression"):
            return above.kind in LOOPS and node.field == "condition"
        node = above
    return False


def _expression_around(node: Node) -> Node | None:
    """The next subtree up, within the same statement."""
    for above in node.ancestors():
        if above.kind.endswith("_statement") or above.kind == "block":
            break
        if is_subtree(above):
            return above
    return None


def _nearest(node: Node, kinds: frozenset[str]) -> str | None:
    return next((above.kind for above in node.ancestors() if above.kind in kinds), None)


def _returns_inside(loop: Node) -> bool:
    return any(node.kind == "return_statement" for node in loop.walk())
