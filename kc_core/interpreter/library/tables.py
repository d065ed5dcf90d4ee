"""Helpers for writing a class's table of methods."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from kc_core.interpreter.machine import Machine
from kc_core.interpreter.values import Function


def alike(keys: Iterable[str], function: Function) -> dict[str, Function]:
    return dict.fromkeys(keys, function)


def nothing(*_: Any) -> None:
    """A method with no effect that a program could notice."""


def itself(_: Machine, receiver: Any, *__: Any) -> Any:
    return receiver
