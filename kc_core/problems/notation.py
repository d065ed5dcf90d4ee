"""The values and calls of examples as people read and type them, which is as in Java.

A type is given as a Type, or as a Signature spells it.
"""

from __future__ import annotations

from collections.abc import Sequence

from kc_core.errors import KcError
from kc_core.interpreter.shapes import BUILDER, Value, none_first, shape_of
from kc_core.java.libraries import parse_type
from kc_core.java.literals import floating_text, from_code_units, quoted, read_literal, to_float
from kc_core.java.rejections import Rejected
from kc_core.java.syntax import Node, parse_statement, unwrap
from kc_core.java.types import CHAR, FLOAT, FLOATING, INT, INTEGRAL, LONG, RANGES, STRING, Type, boxed, unboxed
from kc_core.java.units import Signature
from kc_core.problems.phrases import shortened

_NOT_FINITE = {"NaN": "NaN", "Infinity": "POSITIVE_INFINITY", "-Infinity": "NEGATIVE_INFINITY"}


class ExampleError(KcError):
    """Text does not spell a call or a value of the type that is needed."""


def as_type(java_type: Type | str) -> Type:
    return parse_type(java_type) if isinstance(java_type, str) else java_type


def call_text(signature: Signature, arguments: Sequence[Value], longest: int | None = None) -> str:
    literals = map(java_literal, arguments, signature.parameters)
    return f"{signature.name}({', '.join(shortened(literal, longest) for literal in literals)})"


def java_literal(value: Value, java_type: Type | str) -> str:
    """The value as it is typed in Java: `{1, 2}` for an array, list or set, and `{{"a", 1}}` for a map."""
    if value is None:
        return "null"
    plain = unboxed(as_type(java_type))
    shape, inner = shape_of(plain), plain.arguments
    if shape == "map":
        return "{" + ", ".join("{" + ", ".join(map(java_literal, pair, inner)) + "}" for pair in value) + "}"
    if shape != "scalar":
        return "{" + ", ".join(java_literal(element, inner[0]) for element in value) + "}"
    if plain in FLOATING:
        if value in _NOT_FINITE:
            return f"{boxed(plain)}.{_NOT_FINITE[value]}"
        return floating_text(float(value), plain.name) + ("f" if plain is FLOAT else "")
    if isinstance(value, str):
        return quoted(value, "'" if plain is CHAR else '"')
    needs_suffix = plain is LONG and not RANGES[INT][0] <= value <= RANGES[INT][1]
    return str(value).lower() + ("L" if needs_suffix else "")


def parse_call(text: str, signature: Signature) -> tuple[Value, ...]:
    """The arguments of a call such as `f({1, 2}, "a")`; the name and the parentheses may be left out."""
    inside = text.strip().removesuffix(";").rstrip()
    name, parenthesis, rest = inside.partition("(")
    if parenthesis and rest.endswith(")") and (name.strip().isidentifier() or not name):
        if name.strip() not in ("", signature.name):
            raise ExampleError(f"the method is called {signature.name}, not {name.strip()}")
        inside = rest[:-1]
    nodes = _parse_values(inside)
    if len(nodes) != len(signature.parameters):
        wanted = ", ".join(signature.parameters)
        raise ExampleError(f"{signature.name} takes ({wanted}), but the call gives {len(nodes)} values")
    return tuple(map(_read, nodes, map(parse_type, signature.parameters)))


def parse_value(text: str, java_type: Type | str) -> Value:
    nodes = _parse_values(text)
    if len(nodes) != 1:
        raise ExampleError(f"'{text}' is not one value of type {java_type}")
    return _read(nodes[0], as_type(java_type))


def _parse_values(text: str) -> list[Node]:
    statement = parse_statement(f"Object[] values = {{{text}}};")
    value = statement["declarator"].get("value") if statement and len(statement.all("declarator")) == 1 else None
    if value is None or value.kind != "array_initializer":
        raise ExampleError(f"'{text}' is not Java: write values such as 3, true, 'c', \"text\" or {{1, 2}}")
    return value.named


def _read(node: Node, java_type: Type) -> Value:
    node = unwrap(node)
    shape, inner = shape_of(java_type), java_type.arguments
    if node.kind == "null_literal" and not java_type.is_primitive:
        return None
    if shape == "scalar":
        return _read_scalar(node, java_type)
    elements = node.get("value") or node
    if elements.kind != "array_initializer":
        raise ExampleError(f"{node.text} is not a value of type {java_type}: write its elements between {{ and }}")
    if shape == "map":
        if any(pair.kind != "array_initializer" or len(pair.named) != 2 for pair in elements.named):
            raise ExampleError(f"{node.text} is not a map: write it as {{{{key, value}}, {{key, value}}}}")
        pairs = {_read(pair.named[0], inner[0]): _read(pair.named[1], inner[1]) for pair in elements.named}
        return [[key, pairs[key]] for key in sorted(pairs, key=none_first)]
    values = [_read(element, inner[0]) for element in elements.named]
    return sorted(set(values), key=none_first) if shape == "set" else values


def _read_scalar(node: Node, java_type: Type) -> Value:
    plain = STRING if java_type is BUILDER else unboxed(java_type)
    for value, constant in _NOT_FINITE.items():
        if plain in FLOATING and node.text == f"{boxed(plain)}.{constant}":
            return value
    negated = node.kind == "unary_expression" and node["operator"].kind == "-"
    literal = node["operand"] if negated else node
    try:
        read, written_as = read_literal(literal.kind, literal.text, negated)
    except Rejected as error:
        raise ExampleError(f"{node.text} is not a value of type {java_type}: {error}") from None
    found = as_type(written_as)
    if isinstance(read, str | bool) or found is CHAR:
        if found is plain and not negated:
            return chr(int(read)) if found is CHAR else from_code_units(read) if isinstance(read, str) else read
    elif plain in FLOATING:
        number = float(-read if negated else read)
        return to_float(number) if plain is FLOAT else number
    elif found in INTEGRAL and plain in INTEGRAL - {CHAR}:
        low, high = RANGES[plain]
        whole = -read if negated and read != RANGES[found][0] else read
        if low <= whole <= high:
            return whole
    raise ExampleError(f"{node.text} is not a value of type {java_type}")
