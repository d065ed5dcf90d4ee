"""Math."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from functools import partial

from kc_core.interpreter.arithmetic import WRAPS, divisor, to_int, truncate
from kc_core.interpreter.library.checks import failure
from kc_core.interpreter.library.ordering import total_order
from kc_core.interpreter.library.randomness import shared_generator
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.natives import Table
from kc_core.interpreter.stops import Abstained
from kc_core.interpreter.values import Function
from kc_core.java.types import PRIMITIVES


def extreme(pick: Callable[..., float], _: Machine, left: float, right: float) -> float:
    if left != right and not math.isnan(left + right):
        return pick(left, right)
    return math.nan if math.isnan(left) or math.isnan(right) else pick(left, right, key=total_order)


def _real(function: Callable[[float], float], at_zero: float | None = None) -> Function:
    """Python raises where Java gives NaN or an infinity."""

    def total(_: Machine, number: float) -> float:
        try:
            return at_zero if at_zero and number == 0 else function(number)
        except ValueError:
            return math.nan
        except OverflowError:
            return math.inf

    return total


def _whole(function: Callable[[float], int]) -> Function:
    return lambda _, number: math.copysign(function(number), number) if math.isfinite(number) else number


def _round(primitive: str, _: Machine, number: float) -> int:
    if abs(number) < 2**52:
        number = math.floor(number) + (number - math.floor(number) >= 0.5)
    return truncate(number, PRIMITIVES[primitive])


def _power(_: Machine, base: float, exponent: float) -> float:
    if math.isnan(exponent) or (abs(base) == 1 and math.isinf(exponent)):
        return math.nan
    try:
        return math.pow(base, exponent)
    except (ValueError, OverflowError) as error:
        if base and isinstance(error, ValueError):
            return math.nan
        return math.copysign(math.inf, base) if exponent % 2 == 1 else math.inf


def _cube_root(_: Machine, number: float) -> float:
    if math.isfinite(number) and (root := round(math.cbrt(number))) ** 3 == number:
        return math.copysign(root, number)
    raise Abstained("the last digit of this cube root depends on the JDK")


def _clamp(_: Machine, number: int, least: int, most: int) -> int:
    if least > most:
        raise failure("IllegalArgumentException", f"{least} > {most}")
    return min(max(number, least), most)


def _exact(primitive: str, operation: Callable[..., int]) -> Function:
    def checked(_: Machine, *operands: int) -> int:
        result = operation(*operands)
        if WRAPS[PRIMITIVES[primitive]](result) != result:
            raise failure("ArithmeticException", "integer overflow" if primitive == "int" else "long overflow")
        return result

    return checked


def _on_whole(primitive: str) -> Table:
    wrap, pair = WRAPS[PRIMITIVES[primitive]], f"({primitive},{primitive})"
    return {
        f"abs({primitive})": lambda _, number: wrap(abs(number)),
        f"max{pair}": lambda _, left, right: left if left > right else right,
        f"min{pair}": lambda _, left, right: left if left < right else right,
        f"floorDiv({primitive},int)": lambda _, left, right: wrap(left // divisor(right)),
        f"floorDiv{pair}": lambda _, left, right: wrap(left // divisor(right)),
        f"addExact{pair}": _exact(primitive, operator.add),
        f"subtractExact{pair}": _exact(primitive, operator.sub),
        f"multiplyExact({primitive},int)": _exact(primitive, operator.mul),
        f"multiplyExact{pair}": _exact(primitive, operator.mul),
        f"negateExact({primitive})": _exact(primitive, operator.neg),
        f"incrementExact({primitive})": _exact(primitive, lambda number: number + 1),
        f"decrementExact({primitive})": _exact(primitive, lambda number: number - 1),
    }


_REALS = (math.sqrt, math.exp, math.sin, math.cos, math.tan, math.asin, math.acos, math.atan, math.tanh, math.cosh)
_MATH: Table = {
    **_on_whole("int"),
    **_on_whole("long"),
    **{function.__name__: _real(function) for function in _REALS},
    "abs": lambda _, number: abs(number),
    "max": partial(extreme, max),
    "min": partial(extreme, min),
    "signum": lambda _, number: math.copysign(1, number) if abs(number) > 0 else number,
    "floorMod": lambda _, left, right: left % divisor(right),
    "ceilDiv(int,int)": lambda _, left, right: to_int(-(-left // divisor(right))),
    "clamp(long,int,int)": _clamp,
    "clamp(long,long,long)": _clamp,
    "copySign": lambda _, size, side: math.copysign(size, side),
    "toIntExact": _exact("int", int),
    "round(float)": partial(_round, "int"),
    "round(double)": partial(_round, "long"),
    "floor": _whole(math.floor),
    "ceil": _whole(math.ceil),
    "rint": _whole(round),
    "pow": _power,
    "cbrt": _cube_root,
    "hypot": lambda _, x, y: math.hypot(x, y),
    "atan2": lambda _, y, x: math.atan2(y, x),
    "log": _real(math.log, -math.inf),
    "log10": _real(math.log10, -math.inf),
    "toRadians": lambda _, degrees: degrees * (math.pi / 180),
    "toDegrees": lambda _, radians: radians * (180 / math.pi),
    "random": lambda m: shared_generator(m).next_double(),
}

CLASSES: dict[str, Table] = {"Math": _MATH}
