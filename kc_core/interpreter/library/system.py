"""System, IO and `Thread.sleep`. Time is made up from the steps taken, and only where the World has a seed."""

from __future__ import annotations

from typing import Any, NoReturn

from kc_core.interpreter.library.arrays import array_copy
from kc_core.interpreter.library.checks import check_seeded, illegal, present
from kc_core.interpreter.library.objects import identity_hash
from kc_core.interpreter.library.readers import Input, read_line, standard_input
from kc_core.interpreter.library.tables import nothing
from kc_core.interpreter.library.writers import PRINTER, standard_error, standard_output
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.natives import Table
from kc_core.interpreter.stops import Abstained, Exited
from kc_core.interpreter.values import Function, MaybeNewString

_START_MS = 1_700_000_000_000
_NANOSECONDS_PER_STEP = 10


def _exit(_: Machine, status: int) -> NoReturn:
    raise Exited(status)


def _setting(stream: str) -> Function:
    def method(machine: Machine, replacement: Any) -> None:
        machine.state[stream] = replacement

    return method


def _nanoseconds(machine: Machine) -> int:
    seed = check_seeded(machine, "the time")
    machine.state["clock"] = machine.state.get("clock", 0) + 1  # so that a loop which waits is not thought endless
    elapsed = (machine.granted - machine.fuel) * _NANOSECONDS_PER_STEP + machine.state["clock"]
    return int((_START_MS + 7919 * seed % 10**9) * 10**6 + elapsed)


def _sleep(machine: Machine, milliseconds: int) -> None:
    if milliseconds < 0:
        raise illegal("timeout value is negative")
    if "clock" in machine.state:
        machine.state["clock"] += milliseconds * 10**6


def _property(_: Machine, name: str) -> str:
    if present(name) != "line.separator":
        raise Abstained("this property depends on the computer")
    return MaybeNewString("\n")


def _printing(signature: str) -> Function:
    return lambda m, *value: PRINTER[signature](m, standard_output(m), *value)


def _read_line(machine: Machine, *prompt: str) -> str | None:
    if prompt:
        _printing("print(Object)")(machine, *prompt)
    if "IO" not in machine.state:
        machine.state["IO"] = Input(machine, "BufferedReader", source=standard_input(machine))
    return read_line(machine, machine.state["IO"])


CLASSES: dict[str, Table] = {
    "System": {
        ".in": standard_input,
        ".out": standard_output,
        ".err": standard_error,
        **{f"set{stream.capitalize()}": _setting(stream) for stream in ("in", "out", "err")},
        "exit": _exit,
        "arraycopy": array_copy,
        "lineSeparator": lambda m: _property(m, "line.separator"),
        "getProperty/1": _property,
        "nanoTime": _nanoseconds,
        "currentTimeMillis": lambda m: _nanoseconds(m) // 10**6,
        "identityHashCode": lambda m, value: 0 if value is None else identity_hash(m, value),
        "gc": nothing,
    },
    "IO": {
        "print": _printing("print(Object)"),
        "println": _printing("println(Object)"),
        "readln": _read_line,
    },
    "Thread": {"sleep(long)": _sleep},
}
