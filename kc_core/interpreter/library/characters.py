"""The classes and cases of characters, for the scripts on which Python and every JDK agree."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from typing import Any

from kc_core.interpreter.library.checks import failure
from kc_core.interpreter.natives import Table
from kc_core.interpreter.stops import Abstained
from kc_core.interpreter.values import Function, NewString, array_class
from kc_core.java.literals import to_code_units

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
WHITESPACE = " \t\n\x0b\f\r\x1c\x1d\x1e\x1f\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200a"
WHITESPACE += "\u2028\u2029\u205f\u3000"
# Anything but Latin, Greek, Cyrillic, common signs, kana and ideographs; and the letters whose case depends on more.
_UNSETTLED = re.compile(
    "[^\0-\u012f\u0131-\u017f\u0386-\u038a\u0391-\u03a1\u03a3-\u03af\u03b1-\u03ce\u0400-\u045f\u2000-\u2044\u20ac"
    "\u2190-\u21ff\u2500-\u266f\u3041-\u3094\u30a1-\u30fa\u4e00-\u9fa5]"
)


def settled(text: str) -> str:
    if not text.isascii() and _UNSETTLED.search(text):
        raise Abstained("the case and class of these characters are not supported")
    return text


def from_code_point(code: int) -> str:
    if not 0 <= code <= 0x10FFFF:
        raise failure("IllegalArgumentException", f"Not a valid Unicode code point: 0x{code & 0xFFFFFFFF:X}")
    return to_code_units(chr(code))


def upper(character: str) -> str:
    """Of one character, which unlike a string cannot grow."""
    return result if len(result := character.upper()) == 1 else character


def _on_character(function: Callable[[str], Any]) -> Function:
    return lambda _, code: function(
        chr(code) if 0 <= code < 128 else settled(chr(code if 0 < code < 0xFFFF else 0xFFFF))
    )


def _ascii_value(character: str) -> int:
    if unicodedata.category(character) == "No" or character >= "\u4e00":
        raise Abstained("the value of this character is not supported")
    return DIGITS.find(character.lower())


def _digit(machine: Any, code: int, radix: int = 36) -> int:
    value: int = _on_character(_ascii_value)(machine, code)
    return value if value < radix and 2 <= radix <= 36 else -1


CHARACTER: Table = {
    "isDigit": _on_character(str.isdecimal),
    "isLetter": _on_character(str.isalpha),
    "isAlphabetic": _on_character(str.isalpha),
    "isLetterOrDigit": _on_character(lambda character: character.isalpha() or character.isdecimal()),
    "isUpperCase": _on_character(str.isupper),
    "isLowerCase": _on_character(str.islower),
    "isWhitespace": _on_character(WHITESPACE.__contains__),
    "isSpaceChar": _on_character(lambda character: unicodedata.category(character).startswith("Z")),
    "isISOControl": lambda _, code: 0 <= code < 32 or 127 <= code < 160,
    "toUpperCase": _on_character(lambda character: ord(upper(character))),
    "toLowerCase": _on_character(lambda character: ord(character.lower())),
    "getNumericValue": _digit,
    "digit": _digit,
    "forDigit": lambda _, digit, radix: ord(DIGITS[digit]) if 0 <= digit < radix and 2 <= radix <= 36 else 0,
    "toString(int)": lambda _, code: NewString(from_code_point(code)),
    "toChars(int)": lambda _, code: array_class("char")(map(ord, from_code_point(code))),
}
