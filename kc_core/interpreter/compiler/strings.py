"""Joining strings, and the methods of String that are used too often to go through the library."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from kc_core.interpreter.callbacks import to_string
from kc_core.interpreter.compiler.context import Context
from kc_core.interpreter.compiler.operands import INLINE, Operand, convert, mapped
from kc_core.interpreter.machine import CHARACTERS_PER_STEP, Code, Frame, Machine
from kc_core.interpreter.stops import Interrupted, null_pointer, out_of_range
from kc_core.interpreter.values import NewString
from kc_core.java.syntax import Node
from kc_core.java.types import BOOLEAN, CHAR, INTEGRAL, OBJECT, STRING, Type

_WRITERS: dict[Type, Callable[[Any], str]] = {
    **dict.fromkeys(INTEGRAL, str),
    CHAR: chr,
    BOOLEAN: lambda truth: "true" if truth else "false",
}


def concatenation(context: Context, node: Node) -> Operand:
    """A chain such as `a + b + c` is joined at once."""
    parts, first = [node.children[2]], node.children[0]
    while _is_link(context, first):
        parts.append(first.children[2])
        first = first.children[0]
    return concatenate(context.machine, [context.expression(part) for part in (first, *reversed(parts))], node)


def _is_link(context: Context, node: Node) -> bool:
    is_joining = node.kind == "binary_expression" and context.typed.type_of(node) is STRING
    return is_joining and context.is_plain(node) and context.constant(node) is None


def concatenate(machine: Machine, parts: Sequence[Operand], node: Node) -> Operand:
    codes = [_as_text(machine, part, node) for part in parts]
    first, rest = codes[0], codes[1:]

    def join(f: Frame) -> str:
        text = first(f)
        if text is None:
            text = "null"
        for code in rest:
            part = code(f)
            text += "null" if part is None else part
        if len(text) > CHARACTERS_PER_STEP:
            machine.spend_on_text(len(text))
        return NewString(text)

    return Operand(join, STRING)


def _as_text(machine: Machine, operand: Operand, node: Node) -> Code:
    if operand.type is STRING or (operand.slot == INLINE and operand.value is None):
        return operand.code
    if writer := _WRITERS.get(operand.type):
        slot = operand.slot
        return (lambda f: writer(f[slot])) if slot >= 0 else mapped(writer, operand, STRING).code
    code = convert(operand, OBJECT, node).code

    def text(f: Frame) -> str:
        value = code(f)
        machine.node = node
        try:
            return to_string(machine, value)
        except Interrupted as stop:
            stop.node = stop.node or node
            raise

    return text


def char_at(string: Operand, index: Operand, node: Node) -> Operand:
    string_code, index_code, string_slot, index_slot = string.code, index.code, string.slot, index.slot

    def character(f: Frame) -> int:
        text = f[string_slot] if string_slot >= 0 else string_code(f)
        at = f[index_slot] if index_slot >= 0 else index_code(f)
        if at >= 0:
            try:
                return ord(text[at])
            except (IndexError, TypeError):
                pass
        if text is None:
            raise null_pointer(node)
        raise out_of_range("StringIndexOutOfBoundsException", at, len(text), node)

    return Operand(character, CHAR)


def string_equals(string: Operand, literal: str, node: Node) -> Operand:
    code = string.code

    def equals(f: Frame) -> bool:
        text: str | None = code(f)
        if text is None:
            raise null_pointer(node)
        return text == literal

    return Operand(equals, BOOLEAN)


def short_substring(string: Operand, start: Operand, end: Operand, general: Code) -> Operand:
    """`general` takes the three values as its frame, and sees to errors and to parts that are empty, whole or long."""
    string_code, start_code, end_code = string.code, start.code, end.code

    def substring(f: Frame) -> Any:
        text, first, last = string_code(f), start_code(f), end_code(f)
        if text is not None and 0 <= first < last <= len(text) <= CHARACTERS_PER_STEP and last - first < len(text):
            return NewString(text[first:last])
        return general([text, first, last])

    return Operand(substring, STRING)
