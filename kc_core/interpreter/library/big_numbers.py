"""BigInteger and BigDecimal."""

from __future__ import annotations

import decimal
import math
import operator
import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any

from kc_core.interpreter.arithmetic import quotient, remainder, to_int, to_long
from kc_core.interpreter.library.characters import DIGITS, settled
from kc_core.interpreter.library.checks import failure, present
from kc_core.interpreter.library.locales import constant
from kc_core.interpreter.library.numbers import in_radix
from kc_core.interpreter.library.ordering import sign
from kc_core.interpreter.library.tables import alike
from kc_core.interpreter.library.texts import floating
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.natives import Table
from kc_core.interpreter.stops import Abstained, OutOfBudget, Thrown
from kc_core.interpreter.values import Function, MaybeNewString, Native, array_class

_MOST_BITS = 100_000
_MOST_DIGITS = 2_000  # of a BigDecimal, and of text that is read as either kind
_EXACT = decimal.Context(prec=4 * _MOST_DIGITS)
_DECIMAL = re.compile(r"[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d+)?", re.A)
# In the order of BigDecimal's constants ROUND_UP to ROUND_HALF_EVEN.
_MODES = ("UP", "DOWN", "CEILING", "FLOOR", "HALF_UP", "HALF_DOWN", "HALF_EVEN")


class Big(Native):
    """Its value is an int or a Decimal."""

    __slots__ = ("java_class", "value")

    def __init__(self, value: Any) -> None:
        self.java_class = "BigInteger" if isinstance(value, int) else "BigDecimal"
        self.value = value if value or isinstance(value, int) else value.copy_abs()
        if isinstance(value, int):
            _check_size(value.bit_length(), _MOST_BITS)
        else:
            _check_size(max(abs(value.adjusted()), abs(_scale(value))), _MOST_DIGITS)

    def state(self) -> list[Any]:
        return [self.value if isinstance(self.value, int) else str(self.value)]


def _check_size(size: int, most: int) -> None:
    if size > most:
        raise OutOfBudget("it builds too large a number")


def _lifted(operation: Callable[..., Any], makes_big: bool = True) -> Function:
    """A method from an operation on the numbers inside."""

    def method(machine: Machine, *arguments: Any) -> Any:
        values = [argument.value if isinstance(present(argument), Big) else argument for argument in arguments]
        words = max(value.__sizeof__() for value in values) // 32
        machine.spend(1 + words * words // 32)
        result = operation(*values)
        return Big(result) if makes_big else result

    return method


def _nonzero(number: Any) -> Any:
    if not number:
        raise Thrown("ArithmeticException", "division by zero")
    return number


def _modulus(number: int) -> int:
    if number <= 0:
        raise failure("ArithmeticException", "BigInteger: modulus not positive")
    return number


def _power(base: int, exponent: int) -> int:
    if exponent < 0:
        raise failure("ArithmeticException", "Negative exponent")
    _check_size((base.bit_length() - 1) * exponent, _MOST_BITS)
    return int(base**exponent)


def _modular_power(base: int, exponent: int, modulus: int) -> int:
    _check_size(max(exponent.bit_length(), modulus.bit_length()), 256)
    try:
        return pow(base, exponent, _modulus(modulus))
    except ValueError:
        raise failure("ArithmeticException", "BigInteger not invertible.") from None


def _shifted(number: int, places: int) -> int:
    _check_size(places, _MOST_BITS)
    return number << places if places >= 0 else number >> -places


def _square_root(number: int) -> int:
    if number < 0:
        raise failure("ArithmeticException", "Negative BigInteger")
    return math.isqrt(number)


def _not_negative(place: int) -> int:
    if place < 0:
        raise failure("ArithmeticException", "Negative bit address")
    return place


def _is_prime(machine: Machine, big: Big, certainty: int) -> bool:
    root = math.isqrt(abs(big.value))
    for factor in range(2, root + 1) if certainty > 0 else ():
        machine.spend(1)
        if big.value % factor == 0:
            return False
    return certainty <= 0 or abs(big.value) > 1


def _parse_integer(text: str, radix: int = 10) -> int:
    _check_size(len(settled(text)), _MOST_DIGITS)
    digits = text[1:] if text.startswith(("+", "-")) else text
    if not digits or not 2 <= radix <= 36 or digits.lower().strip(DIGITS[:radix]):
        raise Thrown("NumberFormatException", f'"{text}" is not a whole number')
    return int(text, radix)


def _integer_hash(number: int) -> int:
    code = 0
    for shift in reversed(range(0, number.bit_length(), 32)):
        code = to_int(31 * code + (abs(number) >> shift & 0xFFFFFFFF))
    return to_int(code * sign(number))


def _fitting(wrap: Callable[[int], int]) -> Function:
    def exactly(number: Any) -> int:
        if wrap(int(number)) != number:
            raise Thrown("ArithmeticException", "the number does not fit")
        return int(number)

    return _lifted(exactly, makes_big=False)


def _scale(number: Decimal) -> int:
    return -int(number.as_tuple().exponent)


def _parse_decimal(value: Any) -> Decimal:
    if isinstance(value, str):
        _check_size(len(settled(value)), _MOST_DIGITS)
        if re.search(r"[eE].{6}", value):
            raise Abstained("this exponent is too large")
    if not (_DECIMAL.fullmatch(value) if isinstance(value, str) else isinstance(value, int) or math.isfinite(value)):
        raise Thrown("NumberFormatException", f'"{value}" is not a decimal number')
    return Decimal(value)


def rounding(mode: Any) -> str:
    """The `decimal` module's name for a RoundingMode, or for one of BigDecimal's older constants."""
    if isinstance(mode, int) and not 0 <= mode < len(_MODES):
        raise Abstained("this rounding mode is not supported")
    return "ROUND_" + (_MODES[mode] if isinstance(mode, int) else present(mode).name)


def _with_scale(number: Decimal, scale: int, *mode: Any) -> Decimal:
    _check_size(abs(scale), _MOST_DIGITS)
    result = number.quantize(Decimal((0, (1,), -scale)), rounding(*mode) if mode else None, _EXACT)
    if not mode and result != number:
        raise failure("ArithmeticException", "Rounding necessary")
    return result


def _divided(left: Decimal, right: Decimal, *how: Any) -> Decimal:
    if how:
        rounding(how[-1])  # a bad mode is noticed before a division by zero
    result = _EXACT.divide(left, _nonzero(right))
    if how:
        return _with_scale(result, how[0] if len(how) == 2 else _scale(left), how[-1])
    if Fraction(result) * Fraction(right) != left:
        raise failure(
            "ArithmeticException", "Non-terminating decimal expansion; no exact representable decimal result."
        )
    return result


def _decimal_power(base: Decimal, exponent: int) -> Decimal:
    if exponent < 0:
        raise failure("ArithmeticException", "Invalid operation")
    _check_size((len(base.as_tuple().digits) + abs(_scale(base))) * exponent, _MOST_DIGITS)
    return _EXACT.scaleb(_unscaled(base) ** exponent, -_scale(base) * exponent)


def _moved(number: Decimal, places: int) -> Decimal:
    _check_size(abs(places), _MOST_DIGITS)
    moved = _EXACT.scaleb(number, places)
    return _with_scale(moved, 0) if places and _scale(moved) < 0 else moved


def _unscaled(number: Decimal) -> int:
    return int(_EXACT.scaleb(number, _scale(number)))


def _shared(number: Callable[[int], Any], text: Callable[[Any], str]) -> Table:
    constants = {name: Big(number(value)) for name, value in (("ZERO", 0), ("ONE", 1), ("TWO", 2), ("TEN", 10))}
    readers: dict[str, Callable[..., Any]] = {
        "compareTo": sign,
        "signum": sign,
        "intValue": lambda value: to_int(int(value)),
        "longValue": lambda value: to_long(int(value)),
        "doubleValue": lambda value: float(Decimal(value)),
        "toString()": lambda value: MaybeNewString(text(value)),
    }

    return {
        **{f".{name}": constant(value) for name, value in constants.items()},
        **{name: _lifted(read, makes_big=False) for name, read in readers.items()},
        "intValueExact": _fitting(to_int),
        "longValueExact": _fitting(to_long),
        "max": lambda _, left, right: left if left.value >= present(right).value else right,
        "min": lambda _, left, right: left if left.value <= present(right).value else right,
        "equals": lambda _, left, right: isinstance(right, Big) and left.state() == right.state(),
    }


_ON_INTEGERS: dict[str, Callable[..., Any]] = {
    **alike(("new(String)", "new(String,int)"), _parse_integer),
    "valueOf": int,
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "negate": operator.neg,
    "abs": abs,
    "gcd": math.gcd,
    "pow": _power,
    "sqrt": _square_root,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "not": operator.invert,
    "divide": lambda left, right: quotient(left, _nonzero(right)),
    "remainder": lambda left, right: remainder(left, _nonzero(right)),
    "mod": lambda left, right: left % _modulus(right),
    "modPow": _modular_power,
    "modInverse": lambda number, modulus: _modular_power(number, -1, modulus),
    "shiftLeft": _shifted,
    "shiftRight": lambda number, places: _shifted(number, -places),
}
_ON_DECIMALS: dict[str, Callable[..., Any]] = {
    **{f"new({kind})": _parse_decimal for kind in ("String", "int", "long", "double", "BigInteger")},
    "valueOf(long)": Decimal,
    "valueOf(double)": lambda number: _parse_decimal(floating(number)),
    "add/1": _EXACT.add,
    "subtract/1": _EXACT.subtract,
    "multiply/1": _EXACT.multiply,
    "pow/1": _decimal_power,
    "negate/0": Decimal.copy_negate,
    "abs/0": Decimal.copy_abs,
    "toBigInteger": int,
    **alike(("divide/1", "divide(BigDecimal,RoundingMode)", "divide/3"), _divided),
    "setScale": _with_scale,
    "movePointLeft": lambda number, places: _moved(number, -places),
    "movePointRight": _moved,
    "stripTrailingZeros": _EXACT.normalize,
}

CLASSES: dict[str, Table] = {
    "BigInteger": {
        **_shared(int, lambda number: f"{Decimal(number):f}"),  # `str` refuses very long numbers
        **{key: _lifted(operation) for key, operation in _ON_INTEGERS.items()},
        "divideAndRemainder": lambda m, *pair: array_class("BigInteger")(
            _lifted(_ON_INTEGERS[name])(m, *pair) for name in ("divide", "remainder")
        ),
        "toString(int)": _lifted(in_radix, makes_big=False),
        "hashCode": _lifted(_integer_hash, makes_big=False),
        "testBit": lambda m, big, place: bool(big.value >> _not_negative(place) & 1),
        "isProbablePrime": _is_prime,
        "bitLength": lambda _, big: max(big.value, ~big.value).bit_length(),
        "bitCount": lambda _, big: max(big.value, ~big.value).bit_count(),
    },
    "BigDecimal": {
        **_shared(Decimal, _EXACT.to_sci_string),
        **{key: _lifted(operation) for key, operation in _ON_DECIMALS.items()},
        "scale": lambda _, big: _scale(big.value),
        "toPlainString": lambda _, big: MaybeNewString(f"{big.value:f}"),
        "hashCode": lambda _, big: to_int(31 * _integer_hash(_unscaled(big.value)) + _scale(big.value)),
    },
}
