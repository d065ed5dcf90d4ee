"""File, Path and Files, on the run's fake disk."""

from __future__ import annotations

from typing import Any

from kc_core.interpreter.callbacks import to_string
from kc_core.interpreter.library.checks import present
from kc_core.interpreter.library.containers import elements
from kc_core.interpreter.library.disk import FileName, disk_of
from kc_core.interpreter.library.pipelines import stream_of
from kc_core.interpreter.library.readers import opened
from kc_core.interpreter.library.sequences import JavaList
from kc_core.interpreter.library.strings import from_bytes, lines, to_bytes
from kc_core.interpreter.library.tables import alike, nothing
from kc_core.interpreter.library.texts import characters, joined
from kc_core.interpreter.library.writers import Output, buffered, file_writer
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.natives import Table
from kc_core.interpreter.stops import Abstained
from kc_core.interpreter.values import Array, MaybeNewString


def _text(machine: Machine, path: FileName, *charset: Any) -> str:
    return MaybeNewString(opened(machine, "FileReader", path, *charset).text)


def _exists(machine: Machine, file: FileName, *_: Any) -> bool:
    return disk_of(machine).read(present(file)) is not None


def _delete(machine: Machine, file: FileName) -> bool:
    if existed := _exists(machine, file):
        disk_of(machine).write(file, None)
    return existed


def _create(machine: Machine, file: FileName) -> bool:
    if is_new := not _exists(machine, file):
        disk_of(machine).write(file, "")
    return is_new


def _writer(machine: Machine, path: FileName, *options: Any) -> Output:
    """The options come last, as an array; a charset may come before them."""
    names = {option.name for option in options[-1]}
    if names and "CREATE" not in names:
        disk_of(machine).open(path)
    writer = file_writer(machine, path, True)
    if "APPEND" not in names:
        if names and _text(machine, path):
            raise Abstained("writing over the start of a file is not supported")
        disk_of(machine).write(path, "")
    return buffered(machine, writer)


def _write(machine: Machine, path: FileName, text: str, *options: Any) -> FileName:
    writer = _writer(machine, path, *options)
    writer.write(text)
    writer.close()
    return path


def _write_lines(machine: Machine, path: FileName, content: Any, *options: Any) -> FileName:
    if isinstance(content, Array):
        return _write(machine, path, from_bytes(machine, content), *options)
    text = joined(machine, "", (to_string(machine, line) + "\n" for line in elements(machine, content)))
    return _write(machine, path, text, *options)


def _path(_: Machine, first: str, rest: Array) -> FileName:
    return FileName("Path", first, *rest)


_NAME: Table = {
    "toString": lambda _, file: MaybeNewString(file.name),
    "equals": lambda _, file, other: (
        isinstance(other, FileName) and (file.java_class, file.name) == (other.java_class, other.name)
    ),
    "hashCode": None,
}

CLASSES: dict[str, Table] = {
    "File": {
        **_NAME,
        "new(String)": lambda _, name: FileName("File", name),
        "getPath": _NAME["toString"],
        "getName": lambda _, file: MaybeNewString(file.name.rpartition("/")[2]),
        "toPath": lambda _, file: FileName("Path", file.name),
        **alike(("exists", "isFile", "canRead"), _exists),
        "isDirectory": lambda m, file: _exists(m, file) and False,  # a folder abstains
        "length": lambda m, file: len(to_bytes(m, disk_of(m).read(file) or "")),
        "delete": _delete,
        "createNewFile": _create,
        "deleteOnExit": nothing,
    },
    "Paths": {"get/2": _path},
    "Path": {
        **_NAME,
        "of/2": _path,
        "toFile": lambda _, path: FileName("File", path.name),
        "getFileName": lambda _, path: FileName("Path", path.name.rpartition("/")[2]),
    },
    "Files": {
        "readString": _text,
        "readAllLines": lambda m, *path: JavaList(lines(_text(m, *path))),
        "lines": lambda m, *path: stream_of(m, iter(lines(_text(m, *path)))),
        "readAllBytes": lambda m, path: to_bytes(m, _text(m, path)),
        "newBufferedReader": lambda m, *path: opened(m, "BufferedReader", *path),
        "newBufferedWriter": _writer,
        "write": _write_lines,
        "writeString": lambda m, path, text, *options: _write(m, path, characters(m, text), *options),
        **alike(("exists", "isRegularFile", "isReadable"), _exists),
        "notExists": lambda m, path, _: not _exists(m, path),
        "deleteIfExists": _delete,
    },
}
