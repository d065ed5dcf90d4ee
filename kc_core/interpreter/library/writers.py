"""Output streams and writers. Bytes are carried as the text that they spell in UTF-8.

Buffers are kept as JDK 17 keeps them, so that what a program forgets to flush is lost here too.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from kc_core.interpreter.library.checks import failure, present
from kc_core.interpreter.library.disk import FileName, disk_of
from kc_core.interpreter.library.formatting import pieces
from kc_core.interpreter.library.strings import check_charset, from_bytes, to_bytes
from kc_core.interpreter.library.tables import alike
from kc_core.interpreter.library.texts import TEXTS, joined
from kc_core.interpreter.machine import UNKNOWN_TEXT, Machine
from kc_core.interpreter.natives import Table
from kc_core.interpreter.stops import Abstained, OutOfBudget, Thrown
from kc_core.interpreter.values import Function, MaybeNewString, Native

_BUFFER = 8192


class Output(Native):
    """Passes text on to its `sink`, or drops it if it has none."""

    __slots__ = ("flushes_lines", "is_closed", "java_class", "machine", "sink")

    def __init__(self, machine: Machine, java_class: str, sink: Output | None = None, flushes: bool = False) -> None:
        if not isinstance(sink, Output | None):
            raise Abstained("writing to this is not supported")
        self.machine, self.java_class, self.sink, self.flushes_lines = machine, java_class, sink, flushes
        self.is_closed = False

    def write(self, text: str) -> None:
        if self.is_closed:
            raise failure("IOException", "Stream closed")
        self._take(text)

    def flush(self) -> None:
        if self.is_closed:
            raise failure("IOException", "Stream closed")
        if self.sink:
            self.sink.flush()

    def close(self) -> None:
        if not self.is_closed:
            self.flush()
            self.is_closed = True
            if self.sink:
                self.sink.close()

    def _take(self, text: str) -> None:
        if self.sink:
            self.sink.write(text)

    def state(self) -> list[Any]:
        return [self.is_closed, self.sink]


class _Printer(Output):
    """A PrintStream or PrintWriter, which never throws an IOException."""

    __slots__ = ()

    def write(self, text: str) -> None:
        if not self.is_closed:
            with suppress(Thrown):
                self._take(text)
                if self.flushes_lines and self.java_class == "PrintStream":
                    self.flush()

    def flush(self) -> None:
        with suppress(Thrown):
            super().flush()


class _Screen(_Printer):
    __slots__ = ()

    def write(self, text: str) -> None:
        if not self.is_closed:
            self.machine.write(text)


class _Buffer(Output):
    __slots__ = ("length", "parts")

    def __init__(self, machine: Machine, java_class: str, sink: Output | None = None) -> None:
        super().__init__(machine, java_class, sink)
        self.parts: list[str] = []
        self.length = 0

    def held(self) -> str:
        self.parts[:] = ["".join(self.parts)]
        return self.parts[0]

    def pass_on(self, count: int) -> None:
        text = self.held()
        self.parts[:], self.length = [text[count:]], len(text) - count
        if count:
            super()._take(text[:count])

    def flush(self) -> None:
        self.pass_on(self.length)
        super().flush()

    def _take(self, text: str) -> None:
        if self.java_class == "BufferedOutputStream" and self.length + len(text) > _BUFFER:
            self.pass_on(self.length)
        self.machine.spend_on_text(len(text))
        self.parts.append(text)
        self.length += len(text)
        # A BufferedWriter empties itself when it is full, and an encoder when it overflows.
        filled = self.length if self.java_class == "BufferedWriter" else self.length - 1
        if filled >= _BUFFER:
            self.pass_on(self.length if self.java_class == "BufferedOutputStream" else filled - filled % _BUFFER)

    def state(self) -> list[Any]:
        return [*super().state(), self.held()]


class _Memory(_Buffer):
    """A ByteArrayOutputStream or StringWriter."""

    __slots__ = ()

    def _take(self, text: str) -> None:
        self.length += len(text)
        self.machine.check_length(self.length)
        self.parts.append(text)

    def flush(self) -> None:
        pass

    def close(self) -> None:
        pass


class _FileOutput(Output):
    __slots__ = ("file",)

    def __init__(self, machine: Machine, file: str | FileName, appends: bool = False) -> None:
        super().__init__(machine, "FileOutputStream")
        self.file = present(file)
        disk_of(machine).write(file, "", appends)

    def _take(self, text: str) -> None:
        disk_of(self.machine).write(self.file, text, appends=True)


def standard_output(machine: Machine) -> Output:
    if "out" not in machine.state:
        machine.state["out"] = _Screen(machine, "PrintStream")
    stream: Output = machine.state["out"]
    return stream


def standard_error(machine: Machine) -> Output:
    stream: Output = machine.state.setdefault("err", _Printer(machine, "PrintStream"))
    return stream


def file_writer(machine: Machine, file: Any, *options: Any) -> Output:
    check_charset(*(option for option in options if not isinstance(option, bool)))
    return _Buffer(machine, "FileWriter", _FileOutput(machine, file, True in options))


def buffered(machine: Machine, sink: Output) -> Output:
    return _Buffer(machine, "BufferedWriter", present(sink))


def _encoder(machine: Machine, sink: Output, *charset: Any) -> Output:
    check_charset(*charset)
    return _Buffer(machine, "OutputStreamWriter", present(sink))


def _new_printer(java_class: str, machine: Machine, sink: Any, *options: Any) -> Output:
    check_charset(*(option for option in options if not isinstance(option, bool)))
    if isinstance(present(sink), str | FileName):
        sink = _FileOutput(machine, sink)
    if java_class == "PrintWriter" and sink.java_class.endswith("Stream"):
        sink = buffered(machine, _encoder(machine, sink))
    return _Printer(machine, java_class, sink, True in options)


def _printing(text_of: Callable[[Machine, Any], str], ending: str) -> Function:
    def method(machine: Machine, printer: Output, value: Any = "") -> None:
        printer.write((value if isinstance(value, str) else text_of(machine, value)) + ending)
        if ending and printer.flushes_lines:
            printer.flush()

    return method


def _or_unknown(text_of: Callable[[Machine, Any], str]) -> Callable[[Machine, Any], str]:
    """A number whose digits are not known must not stop a method whose printing does not matter."""

    def text(machine: Machine, number: float) -> str:
        try:
            return text_of(machine, number)
        except OutOfBudget:
            raise
        except Abstained:
            machine.printed_unknown = True
            return UNKNOWN_TEXT

    return text


def _printf(machine: Machine, printer: Output, form: str, arguments: Any) -> Output:
    done: list[str] = []
    try:
        for piece in pieces(machine, form, arguments):
            done.append(piece)
    finally:
        printer.write(joined(machine, "", done))
    if printer.flushes_lines:
        printer.flush()
    return printer


def _appending(text_of: Callable[[Machine, Any], str]) -> Function:
    def method(machine: Machine, output: Output, value: Any) -> Output:
        output.write(text_of(machine, value))
        return output

    return method


def _write_code(_: Machine, output: Output, code: int) -> None:
    if not 0 <= code < 128:
        raise Abstained("writing a code outside ASCII is not supported")
    output.write(chr(code))


def _contents(machine: Machine, memory: _Memory, *charset: Any) -> str:
    check_charset(*charset)
    machine.spend_on_text(memory.length)
    return MaybeNewString(memory.held())


_PRINTED = {**TEXTS, "double": _or_unknown(TEXTS["double"]), "float": _or_unknown(TEXTS["float"])}
_OUTPUT: Table = {
    "write(int)": _write_code,
    "write(String)": lambda _, output, text: output.write(present(text)),
    "write(char[])": lambda m, output, chars: output.write(TEXTS["char[]"](m, chars)),
    "write(byte[])": lambda m, output, items: output.write(from_bytes(m, items)),
    **{f"append({parameter})": _appending(TEXTS[parameter]) for parameter in ("char", "CharSequence")},
    "flush": lambda _, output: output.flush(),
    "close": lambda _, output: output.close(),
}
PRINTER: dict[str, Any] = {
    **_OUTPUT,
    **{f"print({parameter})": _printing(text_of, "") for parameter, text_of in _PRINTED.items()},
    **{f"println({parameter})": _printing(text_of, "\n") for parameter, text_of in _PRINTED.items()},
    "println()": _printing(TEXTS["String"], "\n"),
    **alike(("printf/2", "format/2"), _printf),
    **alike(("printf/3", "format/3"), lambda m, printer, locale, *rest: _printf(m, printer, *rest)),
}

CLASSES: dict[str, Table] = {
    "OutputStream": {**_OUTPUT, "nullOutputStream": lambda m: Output(m, "OutputStream")},
    "Writer": _OUTPUT,
    "PrintStream": {**PRINTER, "new": lambda m, *arguments: _new_printer("PrintStream", m, *arguments)},
    "PrintWriter": {**PRINTER, "new": lambda m, *arguments: _new_printer("PrintWriter", m, *arguments)},
    "OutputStreamWriter": {"new": _encoder},
    "BufferedWriter": {"new/1": buffered, "newLine": lambda _, output: output.write("\n")},
    "BufferedOutputStream": {"new/1": lambda m, sink: _Buffer(m, "BufferedOutputStream", present(sink))},
    "FileWriter": {"new": file_writer},
    "FileOutputStream": {"new": _FileOutput},
    "StringWriter": {"new()": lambda m: _Memory(m, "StringWriter"), "toString": _contents},
    "ByteArrayOutputStream": {
        "new()": lambda m: _Memory(m, "ByteArrayOutputStream"),
        "toString": _contents,
        "toByteArray": lambda m, memory: to_bytes(m, memory.held()),
        "size": lambda m, memory: len(to_bytes(m, memory.held())),
        "reset": lambda _, memory: memory.pass_on(memory.length),
    },
}
