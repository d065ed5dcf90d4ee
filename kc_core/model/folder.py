"""A model on disk: one folder, checked on loading and replaced whole on saving."""

import errno
import glob
import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from kc_core.errors import ModelError
from kc_core.model.manifest import FORMAT, KIND, NAMES, Manifest
from kc_core.model.model import Model

MANIFEST = "manifest.json"
_SET_ASIDE = "old"
_LOCK_SECONDS = 60
_GIT_ATTRIBUTES = {".gitattributes": b"* -text\n"}  # Git for Windows would change line ends, and so checksums


class _Header(msgspec.Struct):
    kind: str
    format: int


def shipped_folder() -> Path:
    package = Path(__file__).parents[1]
    installed = package / "pretrained"
    return installed if (installed / MANIFEST).exists() else package.parent / "pretrained"


def course_folder(start: Path) -> Path | None:
    """The model that an instructor put in a starter repository: the nearest `.kc` in `start` or above it."""
    # Path.is_dir would raise where a parent is unreadable.
    return next((above / ".kc" for above in (start, *start.parents) if os.path.isdir(above / ".kc")), None)  # noqa: PTH112


def load_model(folder: Path | None = None) -> Model:
    """The model in `folder`, or the shipped one."""
    folder = _surviving(folder or shipped_folder())
    try:
        manifest = _read_manifest(folder)
        files = {name: (folder / Path(name).name).read_bytes() for name in manifest.checksums}
        if (folder / NAMES).exists():
            files[NAMES] = (folder / NAMES).read_bytes()
    except OSError as error:
        raise ModelError(f"cannot read the model in {folder}: {error.strerror}: {error.filename}") from error
    for name, checksum in manifest.checksums.items():
        if _checksum(files[name]) != checksum:
            raise ModelError(f"the model in {folder} is damaged: {name} is not as it was saved; get a fresh copy")
    return Model(manifest, files)


def check_destination(folder: Path) -> None:
    """Refuse a destination that holds anything but a model. Call it before long work too."""
    try:
        if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
            _read_manifest(folder)
    except (ModelError, OSError) as error:
        raise ModelError(f"{folder} will not be replaced: {error}") from error


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Other saves and edits of the model wait. The system frees the lock of a process that is killed."""
    from filelock import FileLock, Timeout  # slow to import, and most commands only read

    # Not beside the model, where it would be left in a starter repository.
    name = _checksum(os.fsencode(f"{Path.home()} {folder.resolve()}"))[:16]
    lock = FileLock(Path(tempfile.gettempdir()) / f"kc-model-{name}.lock", timeout=_LOCK_SECONDS)
    try:
        lock.acquire()
    except Timeout as error:
        raise ModelError(f"another command is still writing {folder}, so nothing was changed") from error
    except OSError as error:
        raise ModelError(f"cannot lock {folder} for writing: {error}") from error
    try:
        _clear_killed_saves(folder.resolve())
        yield
    finally:
        lock.release()


def save_model(model: Model, folder: Path) -> None:
    with locked(folder):
        write_model(model, folder)


def write_model(model: Model, folder: Path) -> None:
    """Write the model beside `folder`, which is locked, and swap it in, keeping any files of the user's own."""
    check_destination(folder)
    folder = folder.resolve()
    checksums = {name: _checksum(content) for name, content in sorted(model.files.items()) if name != NAMES}
    saved = msgspec.structs.replace(model.manifest, format=FORMAT, checksums=checksums)
    manifest = msgspec.json.format(msgspec.json.encode(saved))
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=_scratch_prefix(folder)) as scratch:
            new = Path(scratch) / "new"
            new.mkdir()
            if (folder / MANIFEST).exists():
                replaced = {NAMES, *_read_manifest(folder).checksums}
                shutil.copytree(
                    folder, new, True, lambda at, _: replaced if at == str(folder) else (), dirs_exist_ok=True
                )
            for name, content in {**model.files, MANIFEST: manifest + b"\n", **_GIT_ATTRIBUTES}.items():
                (new / name).unlink(missing_ok=True)
                (new / name).write_bytes(content)
            _swap(new, folder, Path(scratch) / _SET_ASIDE)
    except OSError as error:
        raise ModelError(f"cannot write the model to {folder}: {error.strerror or error}") from error


def _swap(new: Path, folder: Path, aside: Path) -> None:
    try:
        if folder.exists():
            folder.rename(aside)
        new.rename(folder)
    except OSError as error:
        if error.errno in (errno.ENOTEMPTY, errno.EEXIST, errno.ENOENT):
            raise ModelError(f"another run wrote {folder} at the same moment, and its model was kept") from error
        raise
    finally:
        if aside.exists() and not folder.exists():
            aside.rename(folder)


def _scratch_prefix(folder: Path) -> str:
    return f".{folder.name}.saving-"


def _clear_killed_saves(folder: Path) -> None:
    with suppress(OSError):  # then the old model stays where `_surviving` finds it
        if (survivor := _surviving(folder)) != folder:
            survivor.rename(folder)
        for scratch in folder.parent.glob(f"{glob.escape(_scratch_prefix(folder))}*"):
            shutil.rmtree(scratch)


def _surviving(folder: Path) -> Path:
    """A swap takes two renames. Between them, or after a kill there, the old model stands aside, whole."""
    if folder.exists():
        return folder
    return next(folder.parent.glob(f"{glob.escape(_scratch_prefix(folder))}*/{_SET_ASIDE}"), folder)


def _read_manifest(folder: Path) -> Manifest:
    if not (folder / MANIFEST).is_file():
        raise ModelError(f"{folder} is not a model: " + (f"it has no {MANIFEST}" if folder.exists() else "not found"))
    content = (folder / MANIFEST).read_bytes()
    try:
        header = msgspec.json.decode(content, type=_Header)
        if header.kind != KIND:
            raise ModelError(f"{folder} is not a model: its {MANIFEST} belongs to something else")
        if header.format > FORMAT:
            raise ModelError(f"the model in {folder} has format {header.format}, newer than {FORMAT}; upgrade kc")
        return msgspec.json.decode(content, type=Manifest)
    except msgspec.DecodeError as error:
        raise ModelError(f"the model in {folder} is damaged: {MANIFEST}: {error}") from error


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
