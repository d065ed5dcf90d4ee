"""What compiled code passes around that is no value of Java's."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NoReturn

from kc_core.interpreter.stops import Abstained


@dataclass(frozen=True, slots=True)
class Jump:
    """What a `break` or `continue` hands up. A `return` or `yield` hands up its value itself, or NOTHING."""

    keyword: str
    label: str = ""


BREAK = Jump("break")
CONTINUE = Jump("continue")
NOTHING = Jump("return")  # null, or no value


def _read_too_soon(*_: object) -> NoReturn:
    raise Abstained("a variable is read before it has a value")


class _Unset:
    """Fills a variable until it is assigned. Only patched code can read one, and any use of it stops that code."""

    __slots__ = ()

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("__"):
            raise AttributeError(name)
        _read_too_soon()


_BINARY = ("add", "sub", "mul", "truediv", "floordiv", "mod", "and", "or", "xor", "lshift", "rshift")
_OTHER = ("lt", "le", "eq", "ne", "gt", "ge", "neg", "abs", "invert", "bool", "index", "int", "float", "str", "hash")
for _operation in (*_BINARY, *("r" + name for name in _BINARY), *_OTHER, "len", "iter", "getitem", "setitem"):
    setattr(_Unset, f"__{_operation}__", _read_too_soon)

UNSET: Any = _Unset()
