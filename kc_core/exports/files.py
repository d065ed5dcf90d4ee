"""The files of a folder or a zip, read in place. Nothing is unpacked, so an archive has nowhere to write."""

import io
import lzma
import os
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from kc_core.errors import ExportError, LimitError
from kc_core.files import decode

MAX_EXPANSION = 200  # real exports shrink about 10 to 40 times
_SMALL = 8_000_000  # bytes that are harmless however well they shrink
_NOT_WORK = frozenset({"__MACOSX", "node_modules"})
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError, OSError)


class _Entry(NamedTuple):
    size: int
    read: Callable[[], bytes]


class Files:
    """Names are relative, with forward slashes. A zip within the export appears as a folder."""

    def __init__(self, path: Path, size_limit: int, closing: ExitStack) -> None:
        self._entries: dict[str, _Entry] = {}
        self._size_limit = size_limit
        self._bytes_read = 0
        self._closing = closing
        if path.is_dir():
            self._add_folder(path)
        elif has_suffix(path.name, ".zip"):
            self._add_archive(path, path.name, "")
        elif path.is_file():
            self._entries[path.name] = _Entry(path.stat().st_size, path.read_bytes)
        else:
            raise ExportError(f"{path} is not a file or a folder" if path.exists() else f"{path} was not found")

    @property
    def names(self) -> list[str]:
        return sorted(self._entries)

    def open_inner_archives(self) -> None:
        """One level only: an archive can be made to contain itself."""
        archives = [name for name in self.names if has_suffix(name, ".zip")]
        for name in archives:
            self._add_archive(io.BytesIO(self.read(name)), name, name[: -len(".zip")] + "/")
            del self._entries[name]

    def read(self, name: str) -> bytes:
        self.reserve(self._entries[name].size)
        try:
            return self._entries[name].read()
        except _DAMAGE as error:
            raise ExportError(f"cannot read {name}: {error}") from error

    def texts(self, names: Iterable[str]) -> dict[str, str]:
        """Refuses before reading any, if together they are past the limit."""
        names = list(names)
        self._check(sum(self._entries[name].size for name in names))
        return {name: decode(self.read(name)) for name in names}

    def reserve(self, size: int) -> None:
        self._check(size)
        self._bytes_read += size

    def _check(self, size: int) -> None:
        if self._bytes_read + size > self._size_limit * 1_000_000:
            raise LimitError(
                f"the export holds more than the limit of {self._size_limit} MB of tables and code; "
                "if this computer has the memory, raise it with --size-limit"
            )

    def _add_folder(self, root: Path) -> None:
        for folder, folders, names in os.walk(root):
            folders[:] = filter(_is_work, folders)
            prefix = Path(folder).relative_to(root).parts
            for name in filter(_is_work, names):
                if (file := Path(folder, name)).is_file():  # never a pipe or a device
                    self._entries["/".join((*prefix, name))] = _Entry(file.stat().st_size, file.read_bytes)

    def _add_archive(self, source: Path | io.BytesIO, name: str, prefix: str) -> None:
        archive = self._closing.enter_context(open_archive(source, name))
        for member in archive.infolist():
            parts = [part for part in member.filename.replace("\\", "/").split("/") if part not in ("", ".", "..")]
            if parts and not member.is_dir() and all(map(_is_work, parts)):
                self._entries[prefix + "/".join(parts)] = _Entry(member.file_size, partial(_unzip, archive, member))


@contextmanager
def open_files(path: Path, size_limit: int) -> Iterator[Files]:
    with ExitStack() as closing:
        yield Files(path, size_limit, closing)


def open_archive(source: Path | io.BytesIO, name: str) -> zipfile.ZipFile:
    try:
        archive = zipfile.ZipFile(source)
    except _DAMAGE as error:
        raise ExportError(f"cannot open {name}: {error}") from error
    members = archive.infolist()
    if sum(m.file_size for m in members) > max(_SMALL, MAX_EXPANSION * sum(m.compress_size for m in members)):
        archive.close()
        raise LimitError(f"{name} would unpack to more than the limit of {MAX_EXPANSION} times its size")
    return archive


def _unzip(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.flag_bits & 1:
        raise ValueError("it has a password; unzip it first")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # only these unpack within a bound
        raise ValueError("its kind of compression is not supported; unzip it first")
    with archive.open(member) as file:
        return file.read(member.file_size + 1)  # bounded even where the stated size is false


def has_suffix(name: str, *suffixes: str) -> bool:
    return name.lower().endswith(suffixes)


def _is_work(name: str) -> bool:
    return not name.startswith((".", "~$")) and name not in _NOT_WORK
