"""Examples, the outcomes of running them, and how both are written for people.

Values are JSON-like and are read by a Signature's types: a char is a string of one character, arrays and lists are
lists, a set is a sorted list, a map is a sorted list of [key, value] pairs, and a double that is not finite is
"NaN", "Infinity" or "-Infinity".
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from kc_core.behaviour import types
from kc_core.errors import KcError
from kc_core.java.literals import floating_text, from_code_units, quoted, read_literal, to_float
from kc_core.java.rejections import Rejected
from kc_core.java.syntax import Node, parse_statement, unwrap
from kc_core.java.units import Signature

Value = Any

# Right solutions add in different orders, so floating-point results may differ by this share.
_TOLERANCES = {"double": 1e-9, "float": 1e-5}
_LONGEST_SHOWN = 200
_NOT_FINITE = {"NaN": "NaN", "Infinity": "POSITIVE_INFINITY", "-Infinity": "NEGATIVE_INFINITY"}
_MEANINGS = {
    "ArithmeticException": "divides by zero",
    "ArrayIndexOutOfBoundsException": "goes outside the array",
    "ConcurrentModificationException": "changes a collection while looping over it",
    "IndexOutOfBoundsException": "goes outside the list",
    "NegativeArraySizeException": "makes an array of negative size",
    "NullPointerException": "uses a value that is null",
    "NumberFormatException": "reads a number from text that is not one",
    "StackOverflowError": "calls itself too many times",
    "StringIndexOutOfBoundsException": "goes outside the string",
}


class ExampleError(KcError):
    """Text does not spell a call or a value of the type that is needed."""


class Example(msgspec.Struct, frozen=True, omit_defaults=True):
    """A call and what it should do."""

    arguments: tuple[Value, ...]
    result: Value
    after: tuple[Value, ...] | None = None  # the arguments afterwards, where the method must modify any
    any_order: bool = False  # whether the elements of the result, and of `after`, may come in any order
    printed: str | None = None  # None where printing does not matter


@dataclass(frozen=True, slots=True)
class Outcome:
    """What one call did. At most one of `exception`, `endless` and `abstained` is set."""

    result: Value = None
    after: tuple[Value, ...] | None = None  # the arguments afterwards, where any was modified
    printed: str = ""
    exception: str | None = None  # its class
    endless: bool = False  # shown to be, by a loop that came back to the same state
    abstained: bool = False  # nothing is known about the call
    exhausted: bool = False  # abstained because the steps ran out: the code is slow or endless
    node: Node | None = None  # what threw, or the loop that was running
    detail: str = ""  # which index was out of range, or why nothing is known

    @property
    def returned(self) -> bool:
        return not (self.exception or self.endless or self.abstained)


def agrees(signature: Signature, example: Example, outcome: Outcome) -> bool:
    """Whether the call did what the example asks."""
    return outcome.returned and _difference(signature, example, outcome) is None


def same_value(left: Value, right: Value, java_type: str, any_order: bool = False) -> bool:
    if left == right:
        return True
    if isinstance(left, list) and isinstance(right, list) and len(left) == len(right):
        name, inner = types.split(java_type)
        if name in types.MAPS:
            return all(a[0] == b[0] and same_value(a[1], b[1], inner[1]) for a, b in zip(left, right, strict=True))
        if any_order:
            left, right = sorted(left, key=repr), sorted(right, key=repr)
        return all(same_value(a, b, inner[0]) for a, b in zip(left, right, strict=True))
    tolerance = _TOLERANCES.get(types.unboxed(java_type))
    if tolerance and isinstance(left, int | float) and isinstance(right, int | float):
        return math.isclose(left, right, rel_tol=tolerance, abs_tol=tolerance)
    return False


def describe(signature: Signature, example: Example, outcome: Outcome, from_reference: bool = False) -> str:
    """What the call did and what it should have done, such as `f(65, true) returns 1; expected 0`."""
    call = call_text(signature, example.arguments, _LONGEST_SHOWN)
    if outcome.endless:
        return f"{call} never ends"
    if outcome.abstained:
        return f"{call} {'takes too long to check' if outcome.exhausted else 'could not be run'}"
    if outcome.exception:
        meaning = _MEANINGS.get(outcome.exception)
        if not meaning or (outcome.node and outcome.node.kind == "throw_statement"):
            return f"{call} throws {outcome.exception}"
        return f"{call} {meaning}{outcome.detail and ': '}{outcome.detail} ({outcome.exception})"
    difference = _difference(signature, example, outcome)
    verb, java_type, got, wanted = difference or ("returns", signature.returns, outcome.result, example.result)
    if java_type == "void":
        return f"{call} does what is expected"
    did = f"{call} {verb} {_shortened(java_literal(got, java_type), _LONGEST_SHOWN)}"
    if not difference:
        return did
    expected = _shortened(java_literal(wanted, java_type), _LONGEST_SHOWN)
    order = ", in any order" if example.any_order else ""
    return f"{did}; {f'the reference solution {verb}' if from_reference else 'expected'} {expected}{order}"


def call_text(signature: Signature, arguments: Sequence[Value], longest: int | None = None) -> str:
    literals = map(java_literal, arguments, signature.parameters)
    return f"{signature.name}({', '.join(_shortened(literal, longest) for literal in literals)})"


def java_literal(value: Value, java_type: str) -> str:
    """The value as it is typed in Java: `{1, 2}` for an array, list or set, and `{{"a", 1}}` for a map."""
    if value is None:
        return "null"
    name, inner = types.split(java_type)
    if name in types.MAPS:
        return "{" + ", ".join("{" + ", ".join(map(java_literal, pair, inner)) + "}" for pair in value) + "}"
    if inner:
        return "{" + ", ".join(java_literal(element, inner[0]) for element in value) + "}"
    plain = types.unboxed(java_type)
    if plain in types.FLOATING:
        if value in _NOT_FINITE:
            return f"{types.boxed(plain)}.{_NOT_FINITE[value]}"
        return floating_text(float(value), plain) + "f" * (plain == "float")
    if isinstance(value, str):
        return quoted(value, "'" if plain == "char" else '"')
    return str(value).lower() + "L" * (plain == "long" and not -(2**31) <= value < 2**31)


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
    return tuple(map(_read, nodes, signature.parameters))


def parse_value(text: str, java_type: str) -> Value:
    nodes = _parse_values(text)
    if len(nodes) != 1:
        raise ExampleError(f"'{text}' is not one value of type {java_type}")
    return _read(nodes[0], java_type)


def _difference(signature: Signature, example: Example, outcome: Outcome) -> tuple[str, str, Value, Value] | None:
    """The first thing that differs: a verb, its type, what happened and what should have."""
    if not same_value(outcome.result, example.result, signature.returns, example.any_order):
        return "returns", signature.returns, outcome.result, example.result
    if example.printed is not None and outcome.printed.rstrip() != example.printed.rstrip():
        return "prints", "String", outcome.printed, example.printed
    # A method that gives its answer in another way is free to use its arguments as scratch space.
    if example.after is not None or (signature.returns == "void" and example.printed is None):
        afterwards = zip(outcome.after or example.arguments, example.after or example.arguments, strict=True)
        several = sum(not types.is_immutable(java_type) for java_type in signature.parameters) > 1
        for position, (got, wanted) in enumerate(afterwards):
            java_type = signature.parameters[position]
            if not same_value(got, wanted, java_type, example.any_order):
                which = f"argument {position + 1}" if several else "the array" if "[" in java_type else "its argument"
                return f"leaves {which} as", java_type, got, wanted
    return None


def _shortened(text: str, longest: int | None) -> str:
    return text if longest is None or len(text) <= longest else text[:longest] + "…"


def _parse_values(text: str) -> list[Node]:
    statement = parse_statement(f"Object[] values = {{{text}}};")
    value = statement["declarator"].get("value") if statement and len(statement.all("declarator")) == 1 else None
    if value is None or value.kind != "array_initializer":
        raise ExampleError(f"'{text}' is not Java: write values such as 3, true, 'c', \"text\" or {{1, 2}}")
    return value.named


def _read(node: Node, java_type: str) -> Value:
    node = unwrap(node)
    name, inner = types.split(java_type)
    if node.kind == "null_literal" and java_type not in types.PRIMITIVE:
        return None
    if not inner:
        return _read_scalar(node, java_type)
    elements = node.get("value") or node
    if elements.kind != "array_initializer":
        raise ExampleError(f"{node.text} is not a value of type {java_type}: write its elements between {{ and }}")
    if name in types.MAPS:
        if any(pair.kind != "array_initializer" or len(pair.named) != 2 for pair in elements.named):
            raise ExampleError(f"{node.text} is not a map: write it as {{{{key, value}}, {{key, value}}}}")
        pairs = {_read(pair.named[0], inner[0]): _read(pair.named[1], inner[1]) for pair in elements.named}
        return [[key, pairs[key]] for key in sorted(pairs, key=_none_first)]
    values = [_read(element, inner[0]) for element in elements.named]
    return sorted(set(values), key=_none_first) if name in types.SETS else values


def _none_first(key: Value) -> tuple[bool, Value]:
    return key is not None, key


def _read_scalar(node: Node, java_type: str) -> Value:
    plain = "String" if java_type == "StringBuilder" else types.unboxed(java_type)
    for value, constant in _NOT_FINITE.items():
        if plain in types.FLOATING and node.text == f"{types.boxed(plain)}.{constant}":
            return value
    negated = node.kind == "unary_expression" and node["operator"].kind == "-"
    literal = node["operand"] if negated else node
    try:
        read, found = read_literal(literal.kind, literal.text, negated)
    except Rejected as error:
        raise ExampleError(f"{node.text} is not a value of type {java_type}: {error}") from None
    if isinstance(read, str | bool) or found == "char":
        if found == plain and not negated:
            return chr(int(read)) if found == "char" else from_code_units(read) if isinstance(read, str) else read
    elif plain in types.FLOATING:
        number = float(-read if negated else read)
        return to_float(number) if plain == "float" else number
    elif found in types.INTEGRAL and plain in types.INTEGRAL - {"char"}:
        low, high = types.RANGES[plain]
        whole = -read if negated and read != types.RANGES[found][0] else read
        if low <= whole <= high:
            return whole
    raise ExampleError(f"{node.text} is not a value of type {java_type}")
