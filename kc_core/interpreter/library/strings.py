"""String. Which results are new objects follows JDK 17."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from kc_core.interpreter.arithmetic import WRAPS, to_int
from kc_core.interpreter.callbacks import iterate, to_string
from kc_core.interpreter.library import regexes
from kc_core.interpreter.library.characters import WHITESPACE, settled, upper
from kc_core.interpreter.library.checks import illegal, present
from kc_core.interpreter.library.formatting import formatted
from kc_core.interpreter.library.functions import function
from kc_core.interpreter.library.numbers import CONTROLS_AND_SPACE
from kc_core.interpreter.library.pipelines import stream_of
from kc_core.interpreter.library.tables import alike, itself
from kc_core.interpreter.library.texts import TEXTS, characters, from_chars, joined
from kc_core.interpreter.machine import CHARACTERS_PER_STEP, Machine
from kc_core.interpreter.natives import Table
from kc_core.interpreter.stops import Abstained, Thrown, out_of_range
from kc_core.interpreter.values import Array, Function, Lambda, MaybeNewString, NewString, array_class
from kc_core.java.literals import from_code_units, to_code_units
from kc_core.java.types import BYTE

_OUTSIDE = "StringIndexOutOfBoundsException"
_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n)|([^\r\n]+)")


def check_range(start: int, end: int, length: int) -> None:
    if not 0 <= start <= end <= length:
        raise Thrown(_OUTSIDE, f"from {start} to {end}, length {length}")


def char_at(_: Machine, text: str, index: int) -> int:
    if not 0 <= index < len(text):
        raise out_of_range(_OUTSIDE, index, len(text))
    return ord(text[index])


def substring(machine: Machine, text: str, start: int, end: int | None = None) -> str:
    length = len(text)
    if end is None:
        end = length
    if not 0 <= start <= end <= length:
        check_range(start, end, length)
    machine.fuel -= (end - start) // CHARACTERS_PER_STEP
    return text if end - start == length else NewString(text[start:end]) if start < end else ""


def compare(machine: Machine, left: str, right: Any) -> int:
    if not isinstance(present(right), str):
        raise Thrown("ClassCastException", "a String is compared with something else")
    machine.spend_on_elements(min(len(left), len(right)))
    for mine, theirs in zip(left, right, strict=False):
        if mine != theirs:
            return ord(mine) - ord(theirs)
    return len(left) - len(right)


def string_hash(machine: Machine, text: str) -> int:
    machine.fuel -= len(text) // 4
    return _remembered_hash(text) if len(text) < CHARACTERS_PER_STEP else hash_of_text(text)


def hash_of_text(text: str) -> int:
    code = 0
    for character in text:
        code = (31 * code + ord(character)) & 0xFFFFFFFF
    return to_int(code)


_remembered_hash = lru_cache(maxsize=4096)(hash_of_text)


def lines(text: str) -> list[str]:
    return [MaybeNewString(ended or last) for ended, last in _LINE.findall(text)]


def check_charset(charset: Any = "UTF-8") -> None:
    """The default charset is taken to be UTF-8, as it is since Java 18, and no other is supported."""
    if isinstance(present(charset), str) and charset.upper() not in ("UTF-8", "UTF8"):
        raise Abstained("this charset is not supported")


def to_bytes(machine: Machine, text: str, *charset: Any) -> Array:
    check_charset(*charset)
    machine.spend_on_elements(len(text))
    return array_class("byte")(map(WRAPS[BYTE], from_code_units(text).encode(errors="replace")))


def from_bytes(machine: Machine, items: list[int], *charset: Any) -> str:
    check_charset(*charset)
    machine.spend_on_elements(len(present(items)))
    try:
        return NewString(to_code_units(bytes(item & 0xFF for item in items).decode()))
    except UnicodeDecodeError:
        raise Abstained("bytes that are not UTF-8 are not supported") from None


def part_of_chars(machine: Machine, chars: list[int], start: int, count: int) -> str:
    check_range(start, start + count, len(present(chars)))
    return NewString(from_chars(machine, chars[start : start + count]))


def _sought(part: str | int) -> str:
    if isinstance(part, str):
        return part
    if 0 <= present(part) <= 0xFFFF:
        return chr(part)
    return to_code_units(chr(part)) if 0 <= part <= 0x10FFFF else "\U0010ffff"  # which no running string holds


def index_of(machine: Machine, text: str, part: str | int, start: int = 0) -> int:
    machine.fuel -= len(text) // CHARACTERS_PER_STEP
    return text.find(_sought(part), min(start, len(text)) if start > 0 else 0)


def last_index_of(machine: Machine, text: str, part: str | int, start: int = 2**31) -> int:
    sought = _sought(part)
    machine.fuel -= len(text) * (1 + len(sought) // CHARACTERS_PER_STEP) // CHARACTERS_PER_STEP
    return text.rfind(sought, 0, start + len(sought)) if start >= 0 else -1


def _changing(change: Callable[[str], str]) -> Function:
    """A method that returns the string itself where it has nothing to change."""

    def method(machine: Machine, text: str, *locale: Any) -> str:
        machine.spend_on_text(len(text))
        result = change(text)
        return text if result == text else result and NewString(result)

    return method


def _folded(machine: Machine, text: str) -> str:
    machine.spend_on_elements(len(present(text)))
    return text.lower() if text.isascii() else "".join(upper(character).lower() for character in settled(text))


def _compare_ignoring_case(machine: Machine, left: str, right: str) -> int:
    return compare(machine, _folded(machine, left), _folded(machine, right))


def _concat(machine: Machine, text: str, more: str) -> str:
    machine.spend_on_text(len(text) + len(present(more)))
    return NewString(text + more) if more else text


def repeated(machine: Machine, text: str, count: int) -> str:
    if count < 0:
        raise illegal(f"count is negative: {count}")
    machine.spend_on_text(len(text) * count)
    return text if count == 1 else (text * count) and NewString(text * count)


def _replace(machine: Machine, text: str, old: str, new: str) -> str:
    count = text.count(old)
    machine.spend_on_elements(count)
    machine.spend_on_text(len(text) + count * (len(new) - len(old)))
    if not count or (old == new and len(old) == 1):
        return text
    result = text.replace(old, new)
    return NewString(result) if result and text.isascii() else MaybeNewString(result)


def _to_chars(machine: Machine, text: str) -> Array:
    machine.spend_on_elements(len(text))
    return array_class("char")(map(ord, text))


def _join(machine: Machine, separator: Any, parts: Any) -> str:
    texts = (to_string(machine, part) for part in iterate(machine, present(parts)))
    return joined(machine, characters(machine, separator), texts)


def _copy(machine: Machine, text: Any = "") -> str:
    machine.spend_on_text(len(text := characters(machine, text)))
    return NewString(text)


def _value_of(parameter: str) -> Function:
    made = NewString if parameter in ("char", "char[]", "int", "long") else MaybeNewString
    return lambda m, value: value if isinstance(value, str) else made(TEXTS[parameter](m, value))


def _code_point_at(machine: Machine, text: str, index: int) -> int:
    char_at(machine, text, index)
    return ord(from_code_units(text[index : index + 2])[0])


def _region_matches(machine: Machine, text: str, *arguments: Any) -> bool:
    *ignores_case, start, other, other_start, length = arguments
    present(other)
    if min(start, other_start) < 0 or start + length > len(text) or other_start + length > len(other):
        return False
    mine, theirs = text[start : start + max(length, 0)], other[other_start : other_start + max(length, 0)]
    return _folded(machine, mine) == _folded(machine, theirs) if any(ignores_case) else mine == theirs


def _from_code_points(machine: Machine, codes: list[int], start: int, count: int) -> str:
    check_range(start, start + count, len(present(codes)))
    if not all(0 <= code <= 0x10FFFF for code in codes[start : start + count]):
        raise Thrown("IllegalArgumentException", "there is no character with this code")
    return NewString(to_code_units(from_chars(machine, codes[start : start + count])))


def _codes(machine: Machine, text: str) -> Any:
    return stream_of(machine, map(ord, text), "IntStream", text.__len__)


# What a StringBuilder can do too, given its text.
READING: dict[str, Function] = {
    "length": lambda _, text: len(text),
    "isEmpty": lambda _, text: not text,
    "charAt": char_at,
    "codePointAt": _code_point_at,
    **alike(("indexOf/1", "indexOf/2"), index_of),
    "lastIndexOf": last_index_of,
    "chars": _codes,
    "codePoints": lambda m, text: _codes(m, from_code_units(text)),
}

_STRING: Table = {
    **READING,
    **alike(("new()", "new(String)", "new(StringBuilder)", "new(StringBuffer)"), _copy),
    **alike(("new(char[])", "copyValueOf/1"), _value_of("char[]")),
    **alike(("new(char[],int,int)", "valueOf/3", "copyValueOf/3"), part_of_chars),
    **alike(("new(byte[])", "new(byte[],String)", "new(byte[],Charset)"), from_bytes),
    **{f"valueOf({parameter})": _value_of(parameter) for parameter in TEXTS},
    **alike(("format/2", "formatted"), formatted),
    "format/3": lambda m, locale, form, arguments: formatted(m, form, arguments),
    "join": _join,
    ".CASE_INSENSITIVE_ORDER": lambda m: Lambda("Comparator", lambda a, b: _compare_ignoring_case(m, a, b)),
    "isBlank": lambda _, text: not text.lstrip(WHITESPACE),
    **alike(("substring", "subSequence"), substring),
    "equals": lambda _, text, other: isinstance(other, str) and text == other,
    "equalsIgnoreCase": lambda m, text, other: other is not None and _folded(m, text) == _folded(m, other),
    "contentEquals": lambda m, text, other: text == characters(m, other),
    "regionMatches": _region_matches,
    "new(int[],int,int)": _from_code_points,
    "compareTo": compare,
    "compareToIgnoreCase": _compare_ignoring_case,
    "contains": lambda m, text, part: index_of(m, text, characters(m, part)) >= 0,
    "startsWith": lambda _, text, part, start=0: start >= 0 and text.startswith(present(part), start),
    "endsWith": lambda _, text, part: text.endswith(present(part)),
    "toLowerCase": _changing(lambda text: settled(text).lower()),
    "toUpperCase": _changing(lambda text: settled(text).upper()),
    "trim": _changing(lambda text: text.strip(CONTROLS_AND_SPACE)),
    "strip": lambda m, text: _changing(lambda _: text.strip(WHITESPACE))(m, text) or "",
    "stripLeading": lambda m, text: _changing(lambda _: text.lstrip(WHITESPACE))(m, text) or "",
    "stripTrailing": lambda m, text: _changing(lambda _: text.rstrip(WHITESPACE))(m, text) or "",
    "toString": itself,
    "intern": lambda _, text: text if type(text) is str else MaybeNewString(text),
    "hashCode": string_hash,
    "concat": _concat,
    "repeat": repeated,
    "replace(char,char)": lambda m, text, old, new: _replace(m, text, chr(old), chr(new)),
    "replace": lambda m, text, old, new: _replace(m, text, characters(m, old), characters(m, new)),
    "toCharArray": _to_chars,
    **alike(("getBytes/0", "getBytes/1"), to_bytes),
    "lines": lambda m, text: stream_of(m, iter(lines(text))),
    "transform": lambda m, text, change: function(m, change)(text),
    "matches": regexes.matches,
    "replaceAll": lambda m, text, old, new: regexes.replace(m, regexes.Pattern(m, old), text, new),
    "replaceFirst": lambda m, text, old, new: regexes.replace(m, regexes.Pattern(m, old), text, present(new), True),
    "split": regexes.split,
}

CLASSES: dict[str, Table] = {"String": _STRING}
