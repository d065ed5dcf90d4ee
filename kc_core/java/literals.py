"""The values of Java literals, and the spelling of strings and floating-point numbers."""

import math
import re
import struct
from decimal import Decimal
from functools import lru_cache

from kc_core.java.rejections import Unsupported, WouldNotCompile

Constant = bool | int | float | str

_ESCAPES = {"b": "\b", "t": "\t", "n": "\n", "f": "\f", "r": "\r", '"': '"', "'": "'", "\\": "\\"}
_ESCAPED = {character: "\\" + letter for letter, character in _ESCAPES.items()}
_READ_ONLY_ESCAPES = {"s": " ", "\n": ""}
_ESCAPE = re.compile(r"\\(?:u+([0-9a-fA-F]{4})|([0-3][0-7]{2}|[0-7]{1,2})|(.))", re.S)
_BASES = {"hex_integer_literal": 16, "octal_integer_literal": 8, "binary_integer_literal": 2}
_FLOAT = struct.Struct("f")


@lru_cache(maxsize=4096)
def read_literal(kind: str, text: str, negated: bool = False) -> tuple[Constant, str]:
    """A literal's value and type; a char's value is its code. `negated` says that a minus sign stands before it."""
    if kind in ("true", "false"):
        return kind == "true", "boolean"
    if kind == "string_literal":
        if text.startswith('"""'):
            return _unescape(_text_block(text)), "String"
        if "\n" in text or "\r" in text:
            raise WouldNotCompile("a string must end on the line where it starts")
        return _unescape(text[1:-1]), "String"
    if kind == "character_literal":
        character = _unescape(text[1:-1])
        if len(character) != 1:
            raise WouldNotCompile(f"{text} is not one character")
        return ord(character), "char"
    digits = text.replace("_", "").lower()
    if kind == "decimal_floating_point_literal":
        return _read_floating(digits)
    if kind.endswith("integer_literal"):
        return _read_integer(digits, _BASES.get(kind, 10), negated)
    raise Unsupported(f"the literal {text} is not supported")


def to_float(number: float) -> float:
    """The nearest 32-bit float."""
    try:
        return float(_FLOAT.unpack(_FLOAT.pack(number))[0])
    except OverflowError:
        return math.copysign(math.inf, number)


def floating_text(number: float, java_type: str = "double") -> str:
    """As Double.toString or Float.toString writes it, with the fewest digits that identify the number."""
    if not math.isfinite(number):
        return "NaN" if math.isnan(number) else "Infinity" if number > 0 else "-Infinity"
    shortest = repr(number)
    if java_type == "float":
        spellings = (f"{number:.{places}e}" for places in range(1, 9))
        shortest = repr(next((float(text) for text in spellings if to_float(float(text)) == number), number))
    if number == 0 or 1e-3 <= abs(number) < 1e7:
        return shortest
    mantissa, _, exponent = f"{Decimal(shortest).normalize():E}".partition("E")
    return f"{mantissa}{'' if '.' in mantissa else '.0'}E{int(exponent)}"


def quoted(text: str, quote: str = '"') -> str:
    plain = "'" if quote == '"' else '"'
    parts = (c if c == plain else _ESCAPED.get(c) or (c if c.isprintable() else _unicode_escape(c)) for c in text)
    return quote + "".join(parts) + quote


def to_code_units(text: str) -> str:
    """The text as Java counts it, where a character beyond U+FFFF is two."""
    if text.isascii():
        return text
    encoded = text.encode("utf-16-le", "surrogatepass")
    return "".join(map(chr, struct.unpack(f"<{len(encoded) // 2}H", encoded)))


def from_code_units(text: str) -> str:
    return str(text) if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")


def _unicode_escape(character: str) -> str:
    return "".join(f"\\u{ord(unit):04x}" for unit in to_code_units(character))


def _unescape(text: str) -> str:
    def character(match: re.Match[str]) -> str:
        if match[1]:
            if chr(int(match[1], 16)) in "\n\r\"'\\":  # Java reads these before it looks for the literal's end
                raise Unsupported(f"the escape {match[0]} is not supported")
            return chr(int(match[1], 16))
        if match[2]:
            return chr(int(match[2], 8))
        meaning = _ESCAPES.get(match[3], _READ_ONLY_ESCAPES.get(match[3]))
        if meaning is None:
            raise WouldNotCompile(f"{match[0]} is not an escape that Java knows")
        return meaning

    return to_code_units(_ESCAPE.sub(character, text))


def _text_block(text: str) -> str:
    opening, *lines = re.split(r"\r\n?|\n", text[3:-3])
    if opening.strip() or not lines:
        raise WouldNotCompile('a text block starts on the line after its """')
    indent = min(len(line) - len(line.lstrip()) for line in (*filter(str.strip, lines), lines[-1]))
    return "\n".join(line[indent:].rstrip() for line in lines)


def _read_floating(digits: str) -> tuple[float, str]:
    java_type = "float" if digits[-1] == "f" else "double"
    digits = digits.rstrip("fd")
    number = to_float(float(digits)) if java_type == "float" else float(digits)
    if math.isinf(number) or (number == 0 and digits.partition("e")[0].strip("0.")):
        raise WouldNotCompile(f"{digits} does not fit in a {java_type}")
    return number, java_type


def _read_integer(digits: str, base: int, negated: bool) -> tuple[int, str]:
    java_type, bits = ("long", 64) if digits[-1] == "l" else ("int", 32)
    digits = digits.rstrip("l")
    if base == 10 and digits[0] == "0":
        base = 8
    try:
        number = int(digits, base)
    except ValueError:
        raise WouldNotCompile(f"{digits[:40]} is not a number that Java can read") from None
    if number >= (2 ** (bits - 1) + negated if base == 10 else 2**bits):
        raise WouldNotCompile(f"{digits[:40]} does not fit in {'an int' if bits == 32 else 'a long'}")
    return (number - 2**bits if number >= 2 ** (bits - 1) else number), java_type
