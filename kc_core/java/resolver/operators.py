"""Literals, operators, assignments, casts and arrays."""

from __future__ import annotations

from collections.abc import Sequence

from kc_core.java import folding
from kc_core.java.declared import VariableSymbol
from kc_core.java.literals import Constant, read_literal
from kc_core.java.rejections import Unsupported, WouldNotCompile
from kc_core.java.resolver.matching import with_bindings
from kc_core.java.resolver.scopes import Scope
from kc_core.java.resolver.state import Resolver
from kc_core.java.resolver.type_names import dimensions, value_type, written_type
from kc_core.java.syntax import Node, unwrap
from kc_core.java.types import (
    BOOLEAN,
    BYTE,
    CHAR,
    INT,
    INTEGRAL,
    NULL,
    NUMERIC,
    PRIMITIVES,
    SHORT,
    STRING,
    UNKNOWN,
    VOID,
    Type,
    array_of,
    boxed,
    class_type,
    constant_fits,
    promoted,
    unboxed,
)

_LITERALS = (
    *("true", "false", "string_literal", "character_literal"),
    *(f"{base}_integer_literal" for base in ("decimal", "hex", "octal", "binary")),
    *(f"{base}_floating_point_literal" for base in ("decimal", "hex")),
)
_BOOLEAN_RESULT = frozenset({*folding.COMPARISONS, "&&", "||"})


def _literal(r: Resolver, node: Node, scope: Scope, wanted: Type | None) -> Type:
    is_negated = node.field == "operand" and node.parent is not None and node.parent.children[0].kind == "-"
    try:
        r.typed.constants[node], name = read_literal(node.kind, node.text, is_negated)
    except WouldNotCompile as reason:
        return r.error(node, "bad-literal", reason)
    except Unsupported:
        return r.unsure(node)
    return PRIMITIVES.get(name, STRING)


def _null(r: Resolver, node: Node, scope: Scope, wanted: Type | None) -> Type:
    return NULL


def _class_literal(r: Resolver, node: Node, scope: Scope, wanted: Type | None) -> Type:
    named = written_type(r, node.children[0], scope)
    return class_type("java.lang.Class", (class_type("java.lang.Void") if named is VOID else boxed(named),))


def _parenthesized(r: Resolver, node: Node, scope: Scope, wanted: Type | None) -> Type:
    java_type = r.expression(node.children[1], scope, wanted)
    _set_constant(r, node, r.typed.constants.get(node.children[1]))
    return java_type


def _set_constant(r: Resolver, node: Node, value: Constant | None) -> None:
    if value is not None:
        r.typed.constants[node] = value


def _unary(r: Resolver, node: Node, scope: Scope, wanted: Type | None) -> Type:
    sign, operand = node.children[0].kind, node.children[1]
    java_type = unboxed(r.value(operand, scope))
    if java_type is UNKNOWN:
        r.gap(node)
        return BOOLEAN if sign == "!" else UNKNOWN
    if java_type not in ((BOOLEAN,) if sign == "!" else INTEGRAL if sign == "~" else NUMERIC):
        return r.error(node, "wrong-operand", sign, java_type)
    java_type = r.typed.conversions[operand] = BOOLEAN if sign == "!" else promoted(java_type)
    if operand in r.typed.constants:
        _set_constant(r, node, folding.unary(sign, r.typed.constants[operand], java_type))
    return java_type


def _binary(r: Resolver, node: Node, scope: Scope, wanted: Type | None) -> Type:
    left, operator, right = node.children
    sign, constants = operator.kind, r.typed.constants
    one = r.value(left, scope)
    if r.has_patterns and sign in ("&&", "||"):
        scope = r.scopes[right] = with_bindings(r, scope, left, sign == "&&")
    other = r.value(right, scope)
    java_type = _operation(r, node, sign, one, other)
    if left in constants and right in constants and java_type is not UNKNOWN:
        if java_type is STRING and sign == "+":
            constants[node] = folding.as_text(constants[left], one) + folding.as_text(constants[right], other)
        else:
            _set_constant(r, node, folding.binary(sign, constants[left], constants[right], java_type))
    return BOOLEAN if sign in _BOOLEAN_RESULT else java_type


def _operation(r: Resolver, node: Node, sign: str, one: Type, other: Type) -> Type:
    """The type in which a binary operation is done."""
    left, operator, right = node.children
    if one is INT and other is INT and sign not in ("&&", "||"):
        return INT
    if sign == "+" and (one is STRING or other is STRING):
        return STRING
    if one is UNKNOWN or other is UNKNOWN:
        return r.gap(node)
    first, second = unboxed(one), unboxed(other)
    is_equality = sign in ("==", "!=")
    if is_equality and not (first.is_primitive and second.is_primitive and (one is first or other is second)):
        if not r.hierarchy.is_castable(boxed(one), boxed(other)):
            return r.error(operator, "incomparable", one, other)
        if one.is_primitive or other.is_primitive:  # javac lets an Object be compared with an int
            if NULL in (one, other):
                return r.error(operator, "incomparable", one, other)
            r.typed.conversions[left], r.typed.conversions[right] = boxed(one), boxed(other)
        return one
    if first is BOOLEAN and second is BOOLEAN and (is_equality or sign in ("&&", "||", "&", "|", "^")):
        java_type = BOOLEAN
    elif sign in ("<<", ">>", ">>>") and first in INTEGRAL and second in INTEGRAL:
        r.typed.conversions[left], r.typed.conversions[right] = promoted(first), promoted(second)
        return promoted(first)
    else:
        allowed = NUMERIC if sign in "+-*/%" or sign in folding.COMPARISONS else INTEGRAL
        if first not in allowed or second not in allowed or sign in ("&&", "||"):
            if is_equality:
                return r.error(operator, "incomparable", one, other)
            return r.error(operator, "wrong-operands", operator.kind, one, other)
        java_type = promoted(first, second)
    r.typed.conversions[left] = r.typed.conversions[right] = java_type
    return java_type


def _assignment(r: Resolver, node: Node, scope: Scope, wanted: Type | None) -> Type:
    left, operator, right = node.children
    if node.parent and node.parent.kind in ("binary_expression", "unary_expression", "cast_expression"):
        r.error(operator, "assignment-as-condition")  # Java reads `a && b = c` as `(a && b) = c`
    target = _assigned(r, left, scope, operator.kind == "=")
    if operator.kind == "=":
        r.assign(right, scope, target)
        return target
    result = _operation(r, node, operator.kind[:-1], target, r.value(right, scope))
    if not r.hierarchy.is_castable(result, target):
        r.error(right, "wrong-type", result, target)
    return target


def _update(r: Resolver, node: Node, scope: Scope, wanted: Type | None) -> Type:
    first, second = node.children
    operand, sign = (first, second) if first.is_named else (second, first)
    java_type = _assigned(r, operand, scope, False)
    if unboxed(java_type) not in NUMERIC:
        return r.gap(node) if java_type is UNKNOWN else r.error(node, "wrong-operand", sign.kind, java_type)
    return java_type


def _assigned(r: Resolver, node: Node, scope: Scope, is_plain: bool) -> Type:
    java_type, target = r.value(node, scope), unwrap(node)
    variable = r.typed.variables.get(target)
    if variable:
        if "final" in variable.modifiers and not (is_plain and _may_initialise(variable, target, scope)):
            r.error(target, "final-assigned", variable.name)
        variable.is_reassigned = variable.is_reassigned or not r.is_fragment
    elif java_type is not UNKNOWN and target.kind != "array_access":
        r.error(target, "final-assigned" if target.kind == "field_access" else "not-a-variable", target.text)
    return java_type


def _may_initialise(variable: VariableSymbol, target: Node, scope: Scope) -> bool:
    """Whether a final variable may get its one value here."""
    if variable.initialiser or variable.kind == "parameter":
        return False
    if variable.kind == "local":
        return True
    body = scope.body
    is_own = target.kind == "identifier" or target.children[0].kind == "this"
    is_set_up = not body.function and (body.method is None or body.method.is_constructor)
    return is_own and is_set_up and body.owner is variable.owner and body.is_static == variable.is_static


def _cast(r: Resolver, node: Node, scope: Scope, wanted: Type | None) -> Type:
    target, *_ = (value_type(r, written, scope) for written in node.all("type"))
    value = node.children[-1]
    is_function = unwrap(value).kind in ("lambda_expression", "method_reference")
    source = r.value(value, scope, target if is_function else None)
    if not r.hierarchy.is_castable(source, target):
        r.error(value, "bad-cast", source, target)
    elif value in r.typed.constants:
        _set_constant(r, node, folding.cast(r.typed.constants[value], target))
    return target


def _ternary(r: Resolver, node: Node, scope: Scope, wanted: Type | None) -> Type:
    condition, _, first, _, second = node.children
    r.condition(condition, scope)
    for arm in (first, second):
        inside = r.scopes[arm] = with_bindings(r, scope, condition, arm is first)
        r.value(arm, inside, wanted)
    java_type = merge(r, (first, second), wanted)
    constants = r.typed.constants
    if condition in constants and first in constants and second in constants:
        _set_constant(r, node, folding.cast(constants[first if constants[condition] else second], java_type))
    if first in r.guessed or second in r.guessed:
        r.guessed.add(node)
    return java_type


def merge(r: Resolver, arms: Sequence[Node], wanted: Type | None) -> Type:
    """The type of a choice between expressions that have their own types already."""
    types = [r.typed.types[arm] for arm in arms]
    plain = [unboxed(each) for each in types]
    if len(set(types)) == 1:
        return types[0]
    if all(each is BOOLEAN for each in plain):
        java_type = BOOLEAN
    elif all(each in NUMERIC for each in plain):
        java_type = _merge_numbers(r, arms, plain)
    elif wanted and not wanted.has_unknown and all(r.fits(arm, r.typed.types[arm], wanted) for arm in arms):
        common = r.hierarchy.common_supertype([boxed(each) for each in types])
        java_type = common if common is not UNKNOWN and r.hierarchy.is_assignable(common, wanted) else wanted
    else:
        java_type = r.hierarchy.common_supertype([boxed(each) for each in types])
    r.typed.conversions.update(dict.fromkeys(arms, java_type))
    return java_type


def _merge_numbers(r: Resolver, arms: Sequence[Node], types: Sequence[Type]) -> Type:
    for narrow in (BYTE, SHORT, CHAR):
        if narrow in types and all(
            each is narrow
            or (each is BYTE and narrow is SHORT)
            or (each is INT and constant_fits(r.typed.constant(arm), INT, narrow))
            for arm, each in zip(arms, types, strict=True)
        ):
            return narrow
    widest = INT
    for each in types:
        widest = promoted(widest, each)
    return widest


def _array_access(r: Resolver, node: Node, scope: Scope, wanted: Type | None) -> Type:
    array = r.value(node.children[0], scope)
    r.assign(node.children[2], scope, INT)
    if array.is_array:
        return array.element
    return r.gap(node) if array is UNKNOWN else r.error(node, "not-an-array", array)


def _array_creation(r: Resolver, node: Node, scope: Scope, wanted: Type | None) -> Type:
    element = java_type = value_type(r, node["type"], scope)
    if element.kind == "variable" or any(argument.kind != "wildcard" for argument in element.arguments):
        r.error(node, "generic-array", element)
    for part in node.all("dimensions"):
        if part.kind == "dimensions_expr":
            r.assign(part.children[-2], scope, INT)
        java_type = array_of(java_type, dimensions(part))
    if value := node.get("value"):
        r.expression(value, scope, java_type)
    return java_type


def _array_initializer(r: Resolver, node: Node, scope: Scope, wanted: Type | None) -> Type:
    if wanted is None or not (wanted.is_array or wanted is UNKNOWN):
        wanted = r.error(node, "braces-without-array", wanted or "var")
    for item in node.named:
        r.assign(item, scope, wanted.element if wanted.is_array else UNKNOWN)
    return wanted


EXPRESSIONS = dict.fromkeys(_LITERALS, _literal) | {
    "null_literal": _null,
    "class_literal": _class_literal,
    "parenthesized_expression": _parenthesized,
    "unary_expression": _unary,
    "binary_expression": _binary,
    "assignment_expression": _assignment,
    "update_expression": _update,
    "cast_expression": _cast,
    "ternary_expression": _ternary,
    "array_access": _array_access,
    "array_creation_expression": _array_creation,
    "array_initializer": _array_initializer,
}
