"""Checks again whenever a file is saved, beside an editor that has no language server."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from kc_core.cli.checking.files import CheckedFile
from kc_core.problems.folders import Stamps, java_files, stamps

POLL_SECONDS = 0.15  # polling works on network drives and in containers, where change events often do not come


def watch(paths: Sequence[Path], check: Callable[[], Sequence[CheckedFile]]) -> None:
    """Until interrupted."""
    neighbours: set[Path] = set()
    while True:
        before = _stamps(paths, neighbours)
        neighbours = {path for file in check() if file.project for path in file.project.paths}
        seen = _stamps(paths, neighbours) | before  # a save during the check must not be missed
        while (now := _stamps(paths, neighbours)) == seen:
            time.sleep(POLL_SECONDS)
        while now != seen:  # an editor may save in several writes
            time.sleep(POLL_SECONDS / 3)
            seen, now = now, _stamps(paths, neighbours)


def _stamps(paths: Sequence[Path], neighbours: Iterable[Path]) -> Stamps:
    return stamps([*paths, *(file for given in paths for file in java_files(given)), *neighbours])
