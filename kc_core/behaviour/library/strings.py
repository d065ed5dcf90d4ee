"""String and StringBuilder. Which results are new objects follows JDK 17."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from typing import Any

from kc_core.behaviour.arithmetic import to_int
from kc_core.behaviour.hashing import hash_code
from kc_core.behaviour.iteration import elements
from kc_core.behaviour.library import regexes
from kc_core.behaviour.library.formatting import formatted
from kc_core.behaviour.library.members import Declared
from kc_core.behaviour.machine import CHARACTERS_PER_STEP, Abstained, Machine, Thrown, out_of_range
from kc_core.behaviour.printing import joined
from kc_core.behaviour.values import Builder, Fresh, Unsure
from kc_core.java.literals import to_code_units

_OUTSIDE = "StringIndexOutOfBoundsException"
_CONTROLS_AND_SPACE = "".join(map(chr, range(33)))
WHITESPACE = " \t\n\x0b\f\r\x1c\x1d\x1e\x1f"


def ascii_only(text: str) -> str:
    """Java and Python may class other characters, and change their case, differently."""
    if not text.isascii():
        raise Abstained("the case and class of characters outside ASCII are not supported")
    return text


def from_chars(machine: Machine, chars: list[int], start: int = 0, count: int | None = None) -> str:
    end = len(chars) if count is None else start + count
    _check_range(start, end, len(chars))
    machine.spend_on_elements(end - start)
    machine.spend_on_text(end - start)
    return Fresh("".join(map(chr, chars[start:end])))


def _check_range(start: int, end: int, length: int) -> None:
    if not 0 <= start <= end <= length:
        raise Thrown(_OUTSIDE, f"from {start} to {end}, length {length}")


def _char_at(text: str, index: int) -> int:
    if not 0 <= index < len(text):
        raise out_of_range(_OUTSIDE, index, len(text))
    return ord(text[index])


def _substring(text: str, start: int, end: int | None = None) -> str:
    length = len(text)
    if end is None:
        end = length
    if not 0 <= start <= end <= length:
        _check_range(start, end, length)
    return text if end - start == length else Fresh(text[start:end]) if start < end else ""


def _changed(text: str, result: str) -> str:
    return text if result == text else result and Fresh(result)


def _character(code: int) -> str:
    return to_code_units(chr(code)) if 0 <= code <= 0x10FFFF else "\U0010ffff"  # which no running string holds


def _index_of(text: str, part: str, start: int) -> int:
    return text.find(part, min(max(start, 0), len(text)))


def _last_index_of(text: str, part: str, start: int) -> int:
    return text.rfind(part, 0, start + len(part)) if start >= 0 else -1


def _compare(machine: Machine, left: str, right: str) -> int:
    machine.spend_on_elements(min(len(left), len(right)))
    return next((ord(a) - ord(b) for a, b in zip(left, right, strict=False) if a != b), len(left) - len(right))


def _folded(text: str) -> str:
    return ascii_only(text).lower()


def _concat(machine: Machine, text: str, more: str) -> str:
    machine.spend_on_text(len(text) + len(more))
    return Fresh(text + more) if more else text


def _repeat(machine: Machine, text: str, count: int) -> str:
    if count < 0:
        raise Thrown("IllegalArgumentException")
    machine.spend_on_text(len(text) * count)
    return text if count == 1 else (text * count) and Fresh(text * count)


def _replace(machine: Machine, text: str, old: str, new: str) -> str:
    count = text.count(old)
    machine.spend_on_elements(count)
    machine.spend_on_text(len(text) + count * (len(new) - len(old)))
    if not count or (old == new and len(old) == 1):
        return text
    result = text.replace(old, new)
    return Fresh(result) if result and text.isascii() else Unsure(result)


def _to_chars(machine: Machine, text: str) -> list[int]:
    machine.spend_on_elements(len(text))
    return list(map(ord, text))


def _hash_code(machine: Machine, text: str) -> int:
    machine.spend(len(text) // 4)
    return to_int(hash_code(text))


def _join(machine: Machine, separator: str, parts: Iterable[str | None]) -> str:
    return Unsure(joined(machine, separator, ("null" if part is None else part for part in parts)))


def _new_builder(machine: Machine, text: str) -> Builder:
    machine.spend_on_text(len(text))
    return Builder(str(text))


def _with_capacity(capacity: int) -> Builder:
    if capacity < 0:
        raise Thrown("NegativeArraySizeException", str(capacity))
    if capacity > 10**8:
        raise Abstained("whether this much memory is there depends on the JVM")
    return Builder()


def _append(machine: Machine, builder: Builder, more: str) -> Builder:
    text, builder.text = builder.text, ""
    text += more  # with no other reference to it, Python extends the string in place
    builder.text = text
    if len(text) > CHARACTERS_PER_STEP:
        machine.check_length(len(text))
        machine.spend_on_text(len(more))
    return builder


def _splice(machine: Machine, builder: Builder, start: int, end: int, middle: str = "") -> Builder:
    text = builder.text
    _check_range(start, min(end, len(text)), len(text))
    machine.spend_on_text(len(text) + len(middle))
    builder.text = text[:start] + middle + text[end:]
    return builder


def _replace_char(machine: Machine, builder: Builder, index: int, middle: str = "") -> Builder:
    _char_at(builder.text, index)
    return _splice(machine, builder, index, index + 1, middle)


def _reverse(machine: Machine, builder: Builder) -> Builder:
    if not builder.text.isascii() and any("\ud800" <= character <= "\udfff" for character in builder.text):
        raise Abstained("reversing characters beyond U+FFFF is not supported")
    return _splice(machine, builder, 0, len(builder.text), builder.text[::-1])


def _set_length(machine: Machine, builder: Builder, length: int) -> None:
    _check_range(0, length, length)
    machine.spend_on_text(length)
    builder.text = builder.text[:length].ljust(length, "\0")


def _on_text(function: Callable[..., Any]) -> Callable[..., Any]:
    """A method of StringBuilder that reads all of its text."""

    def method(machine: Machine, builder: Builder, *arguments: Any) -> Any:
        machine.spend_on_text(len(builder.text))
        return function(builder.text, *arguments)

    return method


def _copied(text: str) -> str:
    return Fresh(text) if text else Unsure()


_SEARCHES: Declared = {
    "int indexOf(String)": str.find,
    "int indexOf(String, int)": _index_of,
    "int lastIndexOf(String)": str.rfind,
    "int lastIndexOf(String, int)": _last_index_of,
}

_STRING: Declared = {
    **_SEARCHES,
    "static String new()": Fresh,
    "static metered String new(String)": lambda m, text: Fresh(_new_builder(m, text).text),
    "static metered String new(StringBuilder)": lambda m, builder: Fresh(_new_builder(m, builder.text).text),
    "static metered String new(char[])": from_chars,
    "static metered String new(char[], int, int)": from_chars,
    "static String new(byte[])": None,
    "static String new(byte[], int, int)": None,
    "static String new(int[], int, int)": None,
    "static String valueOf(char)": lambda code: Fresh(chr(code)),
    "static String valueOf(long)": Fresh,
    "static nullable String valueOf(String)": lambda text: "null" if text is None else text,
    "static String valueOf(Text)": Unsure,
    "static metered String valueOf(char[])": from_chars,
    "static metered String valueOf(char[], int, int)": from_chars,
    "static metered String copyValueOf(char[])": from_chars,
    "static metered String format(String, Tagged...)": lambda m, form, values: Unsure(formatted(m, form, values)),
    "static metered String join(CharSequence, String...)": _join,
    "static metered String join(CharSequence, Collection<String>)": lambda m, by, c: _join(
        m, by, elements(m, "String", c)
    ),
    "static String join(CharSequence, Tagged)": None,
    "int length()": len,
    "boolean isEmpty()": operator.not_,
    "boolean isBlank()": lambda text: not ascii_only(text).strip(WHITESPACE),
    "char charAt(int)": _char_at,
    "String substring(int)": _substring,
    "String substring(int, int)": _substring,
    "nullable boolean equals(Like<String>)": operator.eq,
    "nullable boolean equalsIgnoreCase(String)": lambda a, b: b is not None and _folded(a) == _folded(b),
    "boolean contentEquals(CharSequence)": operator.eq,
    "metered int compareTo(String)": _compare,
    "metered int compareToIgnoreCase(String)": lambda m, a, b: _compare(m, _folded(a), _folded(b)),
    "boolean contains(CharSequence)": operator.contains,
    "boolean startsWith(String)": str.startswith,
    "boolean startsWith(String, int)": lambda text, part, start: start >= 0 and text.startswith(part, start),
    "boolean endsWith(String)": str.endswith,
    "int indexOf(int)": lambda text, code: text.find(_character(code)),
    "int indexOf(int, int)": lambda text, code, start: _index_of(text, _character(code), start),
    "int lastIndexOf(int)": lambda text, code: text.rfind(_character(code)),
    "int lastIndexOf(int, int)": lambda text, code, start: _last_index_of(text, _character(code), start),
    "String toLowerCase()": lambda text: _changed(text, _folded(text)),
    "String toUpperCase()": lambda text: _changed(text, ascii_only(text).upper()),
    "String trim()": lambda text: _changed(text, text.strip(_CONTROLS_AND_SPACE)),
    "String strip()": lambda text: _changed(text, ascii_only(text).strip(WHITESPACE)) or "",
    "String toString()": lambda text: text,
    "String intern()": str,
    "metered int hashCode()": _hash_code,
    "metered String concat(String)": _concat,
    "metered String repeat(int)": _repeat,
    "metered String replace(char, char)": lambda m, text, old, new: _replace(m, text, chr(old), chr(new)),
    "metered String replace(CharSequence, CharSequence)": _replace,
    "metered char[] toCharArray()": _to_chars,
    "metered boolean matches(String)": regexes.matches,
    "metered String replaceAll(String, String)": regexes.replace,
    "metered String replaceFirst(String, String)": lambda m, text, old, new: regexes.replace(m, text, old, new, True),
    "metered String[] split(String)": regexes.split,
    "metered String[] split(String, int)": regexes.split,
}

_BUILDER: Declared = {
    **{f"metered {declaration}": _on_text(function) for declaration, function in _SEARCHES.items() if function},
    "static Self new()": Builder,
    "static Self new(int)": _with_capacity,
    "static metered Self new(CharSequence)": _new_builder,
    "metered Self append(Text)": _append,
    "metered Self append(char[])": lambda m, builder, chars: _append(m, builder, from_chars(m, chars)),
    "metered Self insert(int, Text)": lambda m, builder, at, text: _splice(m, builder, at, at, text),
    "metered Self insert(int, char[])": lambda m, builder, at, chars: _splice(m, builder, at, at, from_chars(m, chars)),
    "metered Self delete(int, int)": _splice,
    "metered Self replace(int, int, String)": _splice,
    "metered Self deleteCharAt(int)": _replace_char,
    "metered void setCharAt(int, char)": lambda m, builder, at, code: _replace_char(m, builder, at, chr(code)) and None,
    "metered Self reverse()": _reverse,
    "metered void setLength(int)": _set_length,
    "int length()": lambda builder: len(builder.text),
    "boolean isEmpty()": lambda builder: not builder.text,
    "char charAt(int)": lambda builder, index: _char_at(builder.text, index),
    "metered String toString()": _on_text(_copied),
    "metered String substring(int)": _on_text(lambda text, start: _copied(_substring(text, start))),
    "metered String substring(int, int)": _on_text(lambda text, start, end: _copied(_substring(text, start, end))),
    "nullable boolean equals(Tagged)": lambda builder, other: builder is other[0],
}

CLASSES = {"String": _STRING, "StringBuilder": _BUILDER}
