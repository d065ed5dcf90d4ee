"""The arguments of a parameterised test. What is not supported raises Unsupported."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from kc_core.interpreter.callbacks import call, is_instance, iterate
from kc_core.interpreter.library.numbers import box, parse_floating, parse_whole
from kc_core.interpreter.library.pipelines import Stream
from kc_core.interpreter.library.sequences import frozen_list
from kc_core.interpreter.library.texts import PRIMITIVE_TEXTS
from kc_core.interpreter.library_classes import type_key
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.program import Program
from kc_core.interpreter.stops import Abstained
from kc_core.interpreter.values import Array, MaybeNewString, array_class
from kc_core.java.declared import MethodSymbol
from kc_core.java.rejections import Unsupported
from kc_core.java.syntax import Node
from kc_core.java.types import BOOLEAN, CHAR, FLOATING, STRING, Type, unboxed
from kc_core.problems.junit.annotations import annotations_of, class_literal, constant, elements_of
from kc_core.problems.junit.discovery import TestMethod

Row = list[Any]
Rows = Callable[[Program], list[Row]]  # called within a run

_ARGUMENTS = "org.junit.jupiter.params.provider.Arguments"


def parameter_types(test: TestMethod) -> tuple[Type, ...]:
    """JUnit 4 gives the arguments to the constructor."""
    return receiver_of_arguments(test).parameter_types


def receiver_of_arguments(test: TestMethod) -> MethodSymbol:
    return test.owner.symbol.constructors[0] if test.owner.runner == "Parameterized" else test.method


def factories(test: TestMethod) -> list[MethodSymbol]:
    """The methods that make the test's arguments."""
    if test.owner.runner == "Parameterized":
        return test.owner.marked("Parameters")
    if "MethodSource" not in test.marks:
        return []
    written = elements_of(test.marks["MethodSource"]).get("value", [])
    names = [constant(test.owner.typed, name, test.body) for name in written] or [test.method.name]
    static = {method.key: method for method, _ in test.owner.methods if method.is_static}
    if any(f"{name}()" not in static for name in names):
        raise Unsupported("this source of arguments is not supported")
    return [static[f"{name}()"] for name in names]


def rows_of(test: TestMethod) -> Rows:
    if not parameter_types(test):
        return lambda _: [[]]
    if any(annotations_of(parameter) for parameter in (test.method.node or test.body)["parameters"].named):
        raise Unsupported("converting arguments is not supported")
    sources = [_source(test, name, mark) for name, mark in test.marks.items() if name.endswith("Source")]
    if test.owner.runner == "Parameterized":
        sources = [_source(test, "MethodSource", test.body)]
    return lambda program: [row for source in sources for row in source(program)]


def converted(machine: Machine, value: Any, wanted: Type) -> Any:
    """As JUnit hands it to a parameter of this type."""
    key, plain = type_key(wanted), unboxed(wanted)
    if isinstance(value, str) and not is_instance(machine, value, key):
        value = _parsed(machine, value, plain)
    if wanted.is_primitive and isinstance(value, int | float) and isinstance(value, bool) == (wanted is BOOLEAN):
        if wanted in FLOATING or isinstance(value, int):
            return value if wanted is BOOLEAN else float(value) if wanted in FLOATING else int(value)
    elif not wanted.is_primitive and (value is None or wanted.is_array or is_instance(machine, value, key)):
        return value
    raise Abstained("an argument does not fit its parameter")


def _parsed(machine: Machine, text: str, wanted: Type) -> Any:
    if wanted is BOOLEAN:
        return text.lower() == "true"
    if wanted is CHAR and len(text) == 1:
        return box("char", ord(text))
    if wanted in FLOATING:
        return box(wanted.name, parse_floating(wanted.name, machine, text))
    if wanted.is_primitive and wanted is not CHAR and re.fullmatch(r"-?(0|[1-9][\d_]*)", text):
        return box(wanted.name, parse_whole(wanted.name, machine, text.replace("_", "")))
    if not wanted.is_primitive and "Enum" in (cls := machine.classes.named(type_key(wanted))).supertypes:
        return next((each for each in machine.classes.constants(cls) if each.name == text), text)
    return text


def _source(test: TestMethod, name: str, mark: Node) -> Rows:
    if name == "MethodSource":
        methods = factories(test)
        return lambda program: [row for method in methods for row in _made(program, method)]
    if name == "EnumSource":
        return _enum_constants(test, elements_of(mark))
    options = {
        key: [constant(test.owner.typed, value, test.body) for value in values]
        for key, values in elements_of(mark).items()
    }
    if name in ("NullSource", "EmptySource", "NullAndEmptySource"):
        wanted = parameter_types(test)[0]
        nulls: list[Row] = [[None]] if "Null" in name else []
        return lambda _: [*nulls, [_empty(wanted)]] if "Empty" in name else nulls
    if name not in ("ValueSource", "CsvSource"):
        raise Unsupported(f"{name} is not supported", mark)
    rows = _csv(options) if name == "CsvSource" else [[value] for values in options.values() for value in values]
    return lambda _: rows


def _empty(wanted: Type) -> Any:
    if wanted.is_array:
        return array_class(type_key(wanted.element))()
    return "" if wanted is STRING else frozen_list([])


def _made(program: Program, factory: MethodSymbol) -> list[Row]:
    machine, made = program.machine, program.invoker(factory)()
    if isinstance(made, Stream):
        items = [box(made.java_class.removesuffix("Stream").lower(), item) for item in made.take()]
    else:
        items = [box(made.element, item) for item in made] if isinstance(made, Array) else list(iterate(machine, made))
    return [_row(machine, item) for item in items]


def _row(machine: Machine, item: Any) -> Row:
    if is_instance(machine, item, _ARGUMENTS):
        return list(call(machine, item, "get()"))
    is_row = isinstance(item, Array) and item.element not in PRIMITIVE_TEXTS and not item.element.endswith("]")
    return list(item) if is_row else [item]


def _enum_constants(test: TestMethod, options: dict[str, list[Node]]) -> Rows:
    typed, mode = test.owner.typed, "".join(node.text for node in options.get("mode", ())).rpartition(".")[2]
    if mode not in ("", "INCLUDE", "EXCLUDE") or options.keys() - {"value", "names", "mode"}:
        raise Unsupported("this choice of constants is not supported")
    enum = class_literal(typed, options["value"][0], test.body) if "value" in options else parameter_types(test)[0]
    names = [constant(typed, name, test.body) for name in options.get("names", ())]

    def rows(program: Program) -> list[Row]:
        constants = program.machine.classes.constants(program.machine.classes.named(type_key(enum)))
        return [[each] for each in constants if not names or (each.name in names) != (mode == "EXCLUDE")]

    return rows


def _csv(options: dict[str, list[Any]]) -> list[Row]:
    """JUnit's dialect: single quotes, spaces trimmed outside them, and null for an empty value that is not quoted."""
    if options.keys() - {"value", "textBlock", "delimiter", "delimiterString", "nullValues"}:
        raise Unsupported("this kind of CSV is not supported")
    between = re.escape(
        chr(*options["delimiter"]) if "delimiter" in options else options.get("delimiterString", ",")[0]
    )
    cell = re.compile(rf"[ \t]*+(?:'((?:[^']|'')*)'[ \t]*|(?!')([^\r\n]*?))(?:({between})|\Z)")
    block = [line for text in options.get("textBlock", ()) for line in text.split("\n")]
    lines = [*options.get("value", ()), *(line for line in block if line.strip() and not line.startswith("#"))]
    return [_cells(cell, line, options.get("nullValues", [])) for line in lines]


def _cells(cell: re.Pattern[str], line: str, nulls: list[str]) -> Row:
    row: Row = []
    start = 0
    while match := cell.match(line, start):
        text = match[2].strip() or None if match[1] is None else match[1].replace("''", "'")
        row.append(None if text is None or text in nulls else MaybeNewString(text))
        if not match[3]:
            return row
        start = match.end()
    raise Unsupported("this line of CSV is not supported")
