"""Keeps slow results in the user's own cache folder. A cache that is stale, damaged or unwritable only costs time."""

import contextlib
import hashlib
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec
import platformdirs

from kc_core.files import replace_file
from kc_core.model.folder import NAMES
from kc_core.model.model import Model

Result = TypeVar("Result")

FILES_KEPT = 24
_CHECKSUM_BYTES = 32


def cache_folder() -> Path:
    return platformdirs.user_cache_path("kc-patterns", appauthor=False) / "classes"


def model_key(model: Model) -> str:
    """The same for two models that differ only in their KCs' names."""
    return Model(model.manifest, {name: content for name, content in model.files.items() if name != NAMES}).fingerprint


def cached(inputs: Iterable[object], compute: Callable[[], Result], kind: type[Result]) -> Result:
    """`compute()`, or what it gave the last time that this program had the same inputs."""
    digest = hashlib.sha256(_program_stamp())
    for part in inputs:
        digest.update(ascii(part).encode())
    path = cache_folder() / digest.hexdigest()
    with contextlib.suppress(OSError, msgspec.DecodeError):
        stored = path.read_bytes()
        if stored[:_CHECKSUM_BYTES] == _checksum(path, stored[_CHECKSUM_BYTES:]):
            return msgspec.msgpack.decode(stored[_CHECKSUM_BYTES:], type=kind)
    result = compute()
    with contextlib.suppress(OSError, UnicodeEncodeError):
        _store(path, msgspec.msgpack.encode(result))
    return result


def _store(path: Path, content: bytes) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds pieces of students' code
    replace_file(path, _checksum(path, content) + content)
    for old in sorted(filter(Path.is_file, path.parent.iterdir()), key=lambda file: file.stat().st_mtime)[:-FILES_KEPT]:
        old.unlink()


def _checksum(path: Path, content: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + content).digest()


@cache
def _program_stamp() -> bytes:
    """The source that results depend on, since an editable install changes without a new version number."""
    package = Path(__file__).parents[1]
    files = sorted(
        file for part in ("java", "behaviour", "model", "hints", "mastery") for file in package.glob(f"{part}/**/*.py")
    )
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).digest()
