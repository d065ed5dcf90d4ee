"""A model on disk: one folder, checked on loading and replaced whole on saving."""

import hashlib
import shutil
import tempfile
from pathlib import Path

import msgspec

from kc_core.errors import ModelError
from kc_core.model.manifest import FORMAT, KIND, Manifest
from kc_core.model.model import Model

MANIFEST = "manifest.json"
NAMES = "kc-names.txt"  # instructors edit it, so it has no checksum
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
    return next((above / ".kc" for above in (start, *start.parents) if (above / ".kc").is_dir()), None)


def load_model(folder: Path | None = None) -> Model:
    """The model in `folder`, or the shipped one."""
    folder = folder or shipped_folder()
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
    if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        try:
            _read_manifest(folder)
        except (ModelError, OSError) as error:
            raise ModelError(f"{folder} will not be replaced: {error}") from error


def save_model(model: Model, folder: Path) -> None:
    check_destination(folder)
    checksums = {name: _checksum(content) for name, content in sorted(model.files.items()) if name != NAMES}
    manifest = msgspec.json.format(msgspec.json.encode(msgspec.structs.replace(model.manifest, checksums=checksums)))
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=f".{folder.name}-") as scratch:
        new = Path(scratch) / "new"
        new.mkdir()
        for name, content in {**model.files, MANIFEST: manifest + b"\n", **_GIT_ATTRIBUTES}.items():
            (new / name).write_bytes(content)
        if folder.exists():
            shutil.move(folder, Path(scratch) / "old")
        new.rename(folder)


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
