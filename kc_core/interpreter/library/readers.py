"""Input streams and readers. Bytes are carried as the text that they spell in UTF-8.

Standard input arrives a line at a time, as from a terminal, so a second Scanner gets the lines after the first one's.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from kc_core.interpreter.library.checks import failure, illegal, present
from kc_core.interpreter.library.disk import disk_of
from kc_core.interpreter.library.pipelines import stream_of
from kc_core.interpreter.library.strings import check_charset, from_bytes, to_bytes
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.natives import Table
from kc_core.interpreter.stops import Abstained
from kc_core.interpreter.values import Array, Function, MaybeNewString, Native
from kc_core.interpreter.world import ReadKind

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n)?")
_SMALLEST_BUFFER = 1024  # a reader takes at least this much from the stream under it


class Input(Native):
    """Text that is at hand from `at` on; more comes from `source`."""

    __slots__ = ("at", "fills", "is_closed", "java_class", "machine", "source", "taker", "text")

    def __init__(self, machine: Machine, java_class: str, text: str = "", source: Input | None = None) -> None:
        self.machine, self.java_class, self.text, self.source = machine, java_class, text, source
        self.at = self.fills = 0
        self.is_closed = False
        self.taker: Input | None = None  # the reader that took a long text, of which the JDK's would have left some

    def fill(self, kind: ReadKind) -> bool:
        """Adds to the text, and says whether there was more."""
        more = self._more(kind)
        if more:
            self.text, self.at, self.fills = self.text[self.at :] + more, 0, self.fills + 1
            self.machine.spend_on_text(len(self.text))
        return bool(more)

    def has(self, kind: ReadKind) -> bool:
        if self.is_closed:
            raise failure("IOException", "Stream closed")
        return self.at < len(self.text) or self.fill(kind)

    def close(self) -> None:
        self.is_closed = self.java_class != "ByteArrayInputStream"
        if self.source:
            self.source.close()

    def _more(self, kind: ReadKind) -> str | None:
        source = self.source
        if self.taker is not None:
            raise Abstained("how much of this stream another reader has taken depends on the JDK")
        if source is None or source.taker is self or not source.has(kind):
            return None
        more, source.at = source.text[source.at :], len(source.text)
        if len(more) > _SMALLEST_BUFFER and source.source is None and not isinstance(source, _Keyboard):
            source.taker = self
        return more

    def state(self) -> list[Any]:
        return [self.at, self.fills, self.is_closed, self.source]


class _Keyboard(Input):
    __slots__ = ()

    def _more(self, kind: ReadKind) -> str | None:
        return self.machine.read_line(kind)


def standard_input(machine: Machine) -> Input:
    if "in" not in machine.state:
        machine.state["in"] = _Keyboard(machine, "BufferedInputStream")
    stream: Input = machine.state["in"]
    return stream


def opened(machine: Machine, java_class: str, file: Any, *charset: Any) -> Input:
    check_charset(*charset)
    return Input(machine, java_class, disk_of(machine).open(present(file)))


def read_line(_: Machine, reader: Input) -> str | None:
    if not reader.has("line"):
        return None
    line = _LINE.match(reader.text, reader.at)
    assert line
    reader.at = line.end()
    return MaybeNewString(line[1])


def read_character(_: Machine, reader: Input) -> int:
    if not reader.has("raw"):
        return -1
    reader.at += 1
    return ord(_as_read(reader, reader.text[reader.at - 1]))


def _as_read(reader: Input, text: str) -> str:
    if not text.isascii() and reader.java_class.endswith("Stream"):
        raise Abstained("reading the bytes of characters outside ASCII is not supported")
    return text


def _read_into(machine: Machine, reader: Input, buffer: Array, start: int = 0, count: int | None = None) -> int:
    count = len(present(buffer)) if count is None else count
    if count <= 0 or not 0 <= start <= len(buffer) - count:
        raise Abstained("reading into this part of an array is not supported")
    if not reader.has("raw"):
        return -1
    part = _as_read(reader, reader.text[reader.at : reader.at + count])
    machine.spend_on_elements(len(part))
    buffer[start : start + len(part)] = map(ord, part)
    reader.at += len(part)
    return len(part)


def _rest(reader: Input) -> Iterator[str]:
    while reader.has("raw"):
        reader.machine.spend(1)
        part, reader.at = reader.text[reader.at :], len(reader.text)
        yield part


def _lines(machine: Machine, reader: Input) -> Iterator[str]:
    while reader.has("has") and (line := read_line(machine, reader)) is not None:
        yield line


def _is_ready(_: Machine, reader: Input) -> bool:
    first = reader
    while first.source:
        first = first.source
    if not reader.has("has") and first.java_class == "StringReader":
        return True
    if isinstance(first, _Keyboard):
        raise Abstained("whether input is ready depends on when it is typed")
    return reader.has("has")


def _wrapping(java_class: str) -> Function:
    def make(machine: Machine, source: Input, option: Any = "UTF-8") -> Input:
        if not isinstance(present(source), Input):
            raise Abstained("reading from this is not supported")
        if isinstance(option, int) and option <= 0:
            raise illegal("Buffer size <= 0")
        check_charset(option)
        return Input(machine, java_class, source=source)

    return make


_READING: Table = {
    "read()": read_character,
    **{f"read({unit}[]{part})": _read_into for unit in ("byte", "char") for part in ("", ",int,int")},
    "close": lambda _, reader: reader.close(),
}

CLASSES: dict[str, Table] = {
    "InputStream": {**_READING, "readAllBytes": lambda m, stream: to_bytes(m, "".join(_rest(stream)))},
    "Reader": {**_READING, "ready": _is_ready},
    "ByteArrayInputStream": {"new/1": lambda m, items: Input(m, "ByteArrayInputStream", from_bytes(m, items))},
    "StringReader": {"new": lambda m, text: Input(m, "StringReader", present(text))},
    "FileReader": {"new": lambda m, *file: opened(m, "FileReader", *file)},
    "FileInputStream": {"new": lambda m, file: opened(m, "FileInputStream", file)},
    **{name: {"new": _wrapping(name)} for name in ("InputStreamReader", "BufferedInputStream", "DataInputStream")},
    "BufferedReader": {
        "new": _wrapping("BufferedReader"),
        "readLine": read_line,
        "lines": lambda m, reader: stream_of(m, _lines(m, reader)),
    },
}
