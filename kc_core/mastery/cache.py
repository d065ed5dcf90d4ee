"""Keeps slow results in the user's own cache folder. A cache that is stale, damaged or unwritable only costs time."""

from __future__ import annotations

import contextlib
import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec
import platformdirs

from kc_core.files import replace_file
from kc_core.model.manifest import NAMES
from kc_core.model.model import Model

Result = TypeVar("Result")

FILES_KEPT = 8
ENTRIES_KEPT = 100_000  # about twice what 60,000 submissions need
_CHECKSUM_BYTES = 32
_ANALYSING_PACKAGES = ("java", "interpreter", "problems", "interpreter", "problems", "model", "hints", "mastery")


def cache_folder() -> Path:
    return platformdirs.user_cache_path("kc-patterns", appauthor=False) / "classes"


def key_of(parts: Iterable[object]) -> bytes:
    digest = hashlib.blake2b(digest_size=16)
    for part in parts:
        text = part if isinstance(part, str) else repr(part)
        digest.update(f"{len(text)}:{text}".encode(errors="surrogatepass"))
    return digest.digest()


class Cache:
    """One model's results, each under a key made from its own inputs, so next week's export reuses this week's."""

    def __init__(self, path: Path | None = None) -> None:
        """Without a path, nothing outlasts the object."""
        self._path = path
        self._entries: dict[bytes, msgspec.Raw] = {}  # the most recently used last
        self._has_news = False
        if path:
            with contextlib.suppress(OSError, msgspec.DecodeError):
                stored = path.read_bytes()
                if stored[:_CHECKSUM_BYTES] == _checksum(path, stored[_CHECKSUM_BYTES:]):
                    self._entries = msgspec.msgpack.decode(stored[_CHECKSUM_BYTES:], type=dict[bytes, msgspec.Raw])

    @staticmethod
    def of(model: Model) -> Cache:
        """The same for two models that differ only in how their KCs are named, merged, hidden and grouped."""
        unnamed = Model(model.manifest, {name: content for name, content in model.files.items() if name != NAMES})
        return Cache(cache_folder() / key_of([_program_stamp(), unnamed.fingerprint]).hex())

    def get(self, key: bytes, kind: type[Result]) -> Result | None:
        if key not in self._entries:
            return None
        self._entries[key] = self._entries.pop(key)
        return msgspec.msgpack.decode(self._entries[key], type=kind)

    def put(self, key: bytes, result: object) -> None:
        if self._path:
            with contextlib.suppress(UnicodeEncodeError):
                self._entries[key] = msgspec.Raw(msgspec.msgpack.encode(result))
                self._has_news = True

    def save(self) -> None:
        if self._path and self._has_news:
            with contextlib.suppress(OSError):
                _store(self._path, msgspec.msgpack.encode(dict(list(self._entries.items())[-ENTRIES_KEPT:])))
            self._has_news = False


def _store(path: Path, content: bytes) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds lines of students' code
    replace_file(path, _checksum(path, content) + content)
    for old in sorted(filter(Path.is_file, path.parent.iterdir()), key=lambda file: file.stat().st_mtime)[:-FILES_KEPT]:
        old.unlink()


def _checksum(path: Path, content: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + content).digest()


@cache
def _program_stamp() -> bytes:
    """The source that results depend on, since an editable install changes without a new version number."""
    package = Path(__file__).parents[1]
    files = sorted(file for part in _ANALYSING_PACKAGES for file in package.glob(f"{part}/**/*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).digest()
