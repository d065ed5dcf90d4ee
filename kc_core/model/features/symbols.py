"""Expressions as symbolic values, with each variable replaced by what it holds. Nothing is run."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass

from kc_core.java.declared import VariableSymbol
from kc_core.java.syntax import Node
from kc_core.java.types import STRING
from kc_core.java.units import Unit
from kc_core.model.features.linear import ONE, ZERO, Interval, Value, add, comparison, named, room, spell

TEXT_RESULTS = frozenset(
    {"substring", "toLowerCase", "toUpperCase", "trim", "strip", "concat", "replace", "replaceAll", "toString"}
)
TEXT_MARK = '"'  # starts the name of every value known to be a string, whose + does not commute
_SYMMETRIC = frozenset({"*", "&", "|", "^", "==", "!=", "&&", "||"})
_ANYTHING = Interval()


@dataclass(slots=True)
class Path:
    """What is known at one point of one way through a method. Its dictionaries are shared, so replace them."""

    values: dict[Node, Value]  # by the identifier that declares the variable
    facts: dict[str, Interval]
    steps: tuple[tuple[Node, str], ...] = ()  # the tests and assignments on the way, each with what it did


class Symbols:
    def __init__(self, unit: Unit) -> None:
        self._variables = unit.variables
        self._typed = unit.typed
        self._reads: dict[Node, int] = {}
        fields = (
            (own for symbol in unit.typed.classes.values() for own in symbol.fields.values()) if unit.is_whole else ()
        )
        self._fields: dict[VariableSymbol | None, Value] = {}
        for number, field in enumerate(fields):  # students name their private fields as they like
            self._fields[field] = named(f"{TEXT_MARK if field.type is STRING else ''}f{number}")
        self.meanings: defaultdict[Node, dict[str, None]] = defaultdict(dict)  # the spellings that a node can have
        self.margins: defaultdict[Node, dict[str, None]] = defaultdict(dict)  # how safe each index or position is

    def value(self, node: Node, path: Path) -> Value:
        kind = node.kind
        if field := self._field(node):
            return field
        if kind == "identifier":
            variable = self._variables.get(node)
            return (variable and path.values.get(variable.declaration)) or named(node.text)
        if not node.children:
            return _literal(node)
        if kind == "parenthesized_expression":
            return self.value(node.children[1], path)
        if kind == "binary_expression":
            left, operator, right = node.children
            value = combine(self.value(left, path), operator.kind, self.value(right, path))
        elif kind == "method_invocation":
            value = self._call(node, path)
        elif kind == "array_access":
            array, index = spell(self.value(node["array"], path)), self.value(node["index"], path)
            self._check_position(node, path, ZERO, index, "<", named(f"len({array})"))
            value = named(f"[{array},{spell(index)}]")
        elif kind == "field_access" and node["field"].text == "length":
            value = named(f"len({spell(self.value(node['object'], path))})")
        elif kind == "unary_expression" and node.children[0].kind == "-":
            value = add(ZERO, self.value(node.children[1], path), -1)
        else:
            value = named(f"({' '.join([spell(self.value(child, path)) for child in node.children])})")
        self.meanings[node][spell(value)] = None
        return value

    def _field(self, node: Node) -> Value | None:
        """In a whole program, one of the object's own fields. Any call may change it, so its value is not followed."""
        if self._fields and (
            node.kind == "identifier" or (node.kind == "field_access" and node["object"].kind == "this")
        ):
            return self._fields.get(self._typed.variable(node))
        return None

    def _call(self, node: Node, path: Path) -> Value:
        name, target = node["name"].text, node.get("object")
        arguments = [self.value(argument, path) for argument in node["arguments"].named]
        if target is None or target.kind == "this":
            return named(f"call({','.join(map(spell, arguments))})")
        if name.startswith("next") and self._typed.type_of(target).name == "java.util.Scanner":
            return named(f"read{self._reads.setdefault(node, len(self._reads))}")  # each read is another value
        receiver = spell(self.value(target, path))
        length = named(f"len({receiver})")
        if name in ("length", "size") and not arguments:
            return length
        if name in ("charAt", "get") and len(arguments) == 1:
            self._check_position(node, path, ZERO, arguments[0], "<", length)
        elif name == "substring" and arguments:
            arguments = [*arguments, length][:2]
            self._check_position(node, path, ZERO, arguments[0], "<=", arguments[1])
            self._check_position(node, path, arguments[0], arguments[1], "<=", length)
        elif name == "abs" and arguments:
            arguments = [max(arguments[0], add(ZERO, arguments[0], -1))]
        parts = [receiver, *map(spell, arguments)]
        if name in ("equals", "equalsIgnoreCase", "min", "max"):
            parts.sort()
        return named(f"{TEXT_MARK if name in TEXT_RESULTS else ''}{name}({','.join(parts)})")

    def _check_position(self, node: Node, path: Path, least: Value, position: Value, operator: str, end: Value) -> None:
        for side, test in ("low", comparison(least, "<=", position)), ("high", comparison(position, operator, end)):
            self.margins[node][side + room(path.facts.get(test.quantity, _ANYTHING), test)] = None


def combine(left: Value, operator: str, right: Value) -> Value:
    if operator == "+" and (_is_text(left) or _is_text(right)):
        return named(TEXT_MARK + "~".join(part for part in (spell(left), spell(right)) if part != '""'))
    if operator in ("+", "-"):
        return add(left, right, 1 if operator == "+" else -1)
    if operator == "*" and not (left.terms and right.terms):
        return add(ZERO, left, right.constant) if left.terms else add(ZERO, right, left.constant)
    sides = [spell(left), spell(right)]
    return named(f"({operator.join(sorted(sides) if operator in _SYMMETRIC else sides)})")


def _is_text(value: Value) -> bool:
    return len(value.terms) == 1 and value.terms[0][0].startswith(TEXT_MARK)


def _literal(node: Node) -> Value:
    text = node.text
    if node.kind == "decimal_integer_literal" and text.isdecimal() and len(text) < 19:
        return Value((), int(text))
    if node.kind == "character_literal" and len(text) == 3:
        return named(f'"{text[1]}"')
    return ONE if text == "true" else ZERO if text == "false" else named(text)
