"""Which model a document gets, and that model ready for use."""

import os
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from kc_core.hints.hinter import Hinter
from kc_core.model.folder import course_folder, load_model, shipped_folder
from kc_core.model.manifest import Depth
from kc_core.model.model import Model


@dataclass(frozen=True)
class ModelSource:
    """A model folder as it was when looked at: two sources differ if any of its files changed in between."""

    folder: Path
    stamp: frozenset[tuple[str, int, int, int]]


@dataclass(frozen=True)
class LoadedModel:
    folder: Path
    model: Model
    depth: Depth
    hinter: Hinter
    hover_hinter: Hinter  # a Hinter serves one thread, and a hover must not wait for an analysis


def find_model(option: Path | None, setting: str, file: Path | None, workspace: Path | None) -> ModelSource:
    """The first that is given wins even if it is broken: another model could show more than the instructor allows."""
    near = file.parent if file else workspace
    if option:
        folder = option.absolute()
    elif near and (of_course := course_folder(near)):
        folder = of_course  # a setting may be left over from another course
    elif setting:
        folder = (workspace or near or Path.cwd()) / os.path.expanduser(setting)  # noqa: PTH111 (Path's can raise)
    else:
        folder = shipped_folder()
    return ModelSource(folder, _stamp(folder))


@lru_cache(maxsize=4)
def load(source: ModelSource, wanted: Depth | None, run: bool) -> LoadedModel:
    model = load_model(source.folder)
    _ = model.kcs  # a slip in the edited names should be told now, not at the first hover
    depth = wanted if wanted and model.manifest.depth.allows(wanted) else model.manifest.depth
    return LoadedModel(source.folder, model, depth, Hinter(model, run, depth), Hinter(model, run=False))


def _stamp(folder: Path) -> frozenset[tuple[str, int, int, int]]:
    try:
        stats = {file.name: file.stat() for file in folder.iterdir()}
    except (OSError, ValueError):
        return frozenset()  # loading will say what is wrong
    return frozenset((name, stat.st_ino, stat.st_size, stat.st_mtime_ns) for name, stat in stats.items())
