"""StringBuilder, StringBuffer and StringJoiner."""

from __future__ import annotations

from typing import Any

from kc_core.interpreter.callbacks import to_string
from kc_core.interpreter.library import strings
from kc_core.interpreter.library.characters import from_code_point
from kc_core.interpreter.library.checks import check_capacity, failure, present
from kc_core.interpreter.library.strings import check_range
from kc_core.interpreter.library.tables import alike, nothing
from kc_core.interpreter.library.texts import TEXTS, characters, joined
from kc_core.interpreter.machine import CHARACTERS_PER_STEP, Machine
from kc_core.interpreter.natives import Table
from kc_core.interpreter.stops import Thrown
from kc_core.interpreter.values import Function, MaybeNewString, Native, NewString
from kc_core.java.literals import from_code_units, to_code_units


class Builder(Native):
    __slots__ = ("java_class", "text")

    def __init__(self, text: str = "", java_class: str = "StringBuilder") -> None:
        self.text = str(text)
        self.java_class = java_class

    def append(self, machine: Machine, more: str) -> Builder:
        text, self.text = self.text, ""
        text += more  # with no other reference to it, Python extends the string in place
        self.text = text
        if len(text) > CHARACTERS_PER_STEP:
            machine.check_length(len(text))
            machine.spend_on_text(len(more))
        return self

    def state(self) -> list[Any]:
        return [self.text]


class Joiner(Native):
    __slots__ = ("parts", "prefix", "separator", "suffix", "when_empty")
    java_class = "StringJoiner"

    def __init__(self, machine: Machine, separator: Any, prefix: Any = "", suffix: Any = "") -> None:
        self.separator, self.prefix, self.suffix = (characters(machine, text) for text in (separator, prefix, suffix))
        self.parts: list[str] = []
        self.when_empty = self.prefix + self.suffix

    def add(self, machine: Machine, part: Any) -> Joiner:
        self.parts.append(to_string(machine, part))
        return self

    def text(self, machine: Machine) -> str:
        whole = self.prefix + joined(machine, self.separator, self.parts) + self.suffix
        return MaybeNewString(whole if self.parts else self.when_empty)


def _splice(machine: Machine, builder: Builder, start: int, end: int, middle: str = "") -> Builder:
    text = builder.text
    present(middle)
    check_range(start, min(end, len(text)), len(text))
    machine.spend_on_text(len(text) + len(middle))
    builder.text = text[:start] + middle + text[end:]
    return builder


def _delete_char(machine: Machine, builder: Builder, index: int) -> Builder:
    strings.char_at(machine, builder.text, index)
    return _splice(machine, builder, index, index + 1)


def _set_char(machine: Machine, builder: Builder, index: int, code: int) -> None:
    strings.char_at(machine, builder.text, index)
    _splice(machine, builder, index, index + 1, chr(code))


def _reverse(machine: Machine, builder: Builder) -> Builder:
    return _splice(machine, builder, 0, len(builder.text), to_code_units(from_code_units(builder.text)[::-1]))


def _set_length(machine: Machine, builder: Builder, length: int) -> None:
    check_range(0, length, length)
    machine.spend_on_text(length)
    builder.text = builder.text[:length].ljust(length, "\0")


def _append_part(machine: Machine, builder: Builder, sequence: Any, start: int, end: int) -> Builder:
    text = to_string(machine, sequence)
    if not 0 <= start <= end <= len(text):
        raise Thrown("IndexOutOfBoundsException", f"from {start} to {end}, length {len(text)}")
    return builder.append(machine, text[start:end])


def _copied(machine: Machine, builder: Builder, start: int = 0, end: int | None = None) -> str:
    text = strings.substring(machine, builder.text, start, end)
    return NewString(text) if text else MaybeNewString()


def _on_text(method: Function) -> Function:
    return lambda m, builder, *arguments: method(m, builder.text, *arguments)


def _writing(parameter: str) -> Table:
    write = TEXTS[parameter]
    return {
        f"append({parameter})": lambda m, builder, value: builder.append(m, write(m, value)),
        f"insert(int,{parameter})": lambda m, builder, at, value: _splice(m, builder, at, at, write(m, value)),
    }


def _builder(java_class: str) -> Table:
    def with_capacity(_: Machine, capacity: int = 0) -> Builder:
        if capacity < 0:
            raise failure("NegativeArraySizeException", str(capacity))
        check_capacity(capacity)
        return Builder("", java_class)

    return {
        **{key: _on_text(method) for key, method in strings.READING.items()},
        **{key: method for parameter in TEXTS for key, method in _writing(parameter).items()},
        **alike(("new()", "new(int)"), with_capacity),
        "new": lambda m, text: Builder("", java_class).append(m, characters(m, text)),
        "append(char)": lambda m, builder, code: builder.append(m, chr(code)),  # the commonest, so with a call fewer
        "append(CharSequence,int,int)": _append_part,
        "appendCodePoint": lambda m, builder, code: builder.append(m, from_code_point(code)),
        **alike(("delete", "replace"), _splice),
        "deleteCharAt": _delete_char,
        "setCharAt": _set_char,
        "reverse": _reverse,
        "setLength": _set_length,
        **alike(("toString", "substring", "subSequence"), _copied),
        "compareTo": lambda m, builder, other: strings.compare(m, builder.text, present(other).text),
        "trimToSize": nothing,
        "repeat(CharSequence,int)": lambda m, b, text, count: b.append(
            m, strings.repeated(m, to_string(m, text), count)
        ),
        "repeat(int,int)": lambda m, b, code, count: b.append(m, strings.repeated(m, from_code_point(code), count)),
    }


def _set_empty_value(machine: Machine, joiner: Joiner, text: Any) -> Joiner:
    joiner.when_empty = characters(machine, text)
    return joiner


CLASSES: dict[str, Table] = {
    "StringBuilder": _builder("StringBuilder"),
    "StringBuffer": _builder("StringBuffer"),
    "StringJoiner": {
        "new": Joiner,
        "add": lambda m, joiner, part: joiner.add(m, part),
        "setEmptyValue": _set_empty_value,
        "toString": lambda m, joiner: joiner.text(m),
        "length": lambda m, joiner: len(joiner.text(m)),
    },
}
