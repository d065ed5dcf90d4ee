"""A run's files: those that the World supplies, and what the program writes over them. No real file is touched."""

from __future__ import annotations

from typing import Any

from kc_core.interpreter.library.checks import failure, present
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.stops import Abstained
from kc_core.interpreter.values import Native
from kc_core.java.literals import from_code_units, to_code_units


class FileName(Native):
    """A File or a Path."""

    __slots__ = ("java_class", "name")

    def __init__(self, java_class: str, *parts: str) -> None:
        whole = "/".join(part for part in parts if present(part))
        self.java_class = java_class
        self.name = ("/" if whole.startswith("/") else "") + "/".join(filter(None, whole.split("/")))

    def state(self) -> list[Any]:
        return []


class Disk(Native):
    __slots__ = ("machine", "written")

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.written: dict[str, str | None] = {}  # None for a file that was deleted

    def read(self, file: str | FileName) -> str | None:
        key = _key(file)
        if key in self.written:
            return self.written[key]
        files = self.machine.world.files
        text = files.get(from_code_units(key))
        if text is None and any(name.startswith(key + "/") for name in files):
            raise Abstained("folders are not supported")
        self.machine.spend_on_text(len(text or ""))
        return text and to_code_units(text)

    def open(self, file: str | FileName) -> str:
        """The text, or the exception of java.io or of java.nio, whichever the name belongs to."""
        if (text := self.read(file)) is not None:
            return text
        if isinstance(file, FileName) and file.java_class == "Path":
            raise failure("NoSuchFileException", file.name)
        name = file if isinstance(file, FileName) else FileName("File", file)
        raise failure("FileNotFoundException", f"{name.name} (No such file or directory)")

    def write(self, file: str | FileName, text: str | None, appends: bool = False) -> None:
        if "/" in _key(file) and self.read(file) is None:
            raise Abstained("whether a file can be made in this folder is not known")
        if text is not None:
            text = (self.read(file) or "") + text if appends else text
            self.machine.spend_on_text(len(text))
        self.written[_key(file)] = text

    def state(self) -> list[Any]:
        return [part for file in self.written.items() for part in file]


def disk_of(machine: Machine) -> Disk:
    if "disk" not in machine.state:
        machine.state["disk"] = Disk(machine)
    disk: Disk = machine.state["disk"]
    return disk


def _key(file: str | FileName) -> str:
    name = (file if isinstance(file, FileName) else FileName("File", file)).name.removeprefix("./")
    if name in ("", ".") or name.startswith(("/", "..")) or "\0" in name:
        raise Abstained("what lies outside the program's folder is not known")
    return str(name)
