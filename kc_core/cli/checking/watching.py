"""Checks again whenever a file is saved, beside an editor that has no language server."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from kc_core.cli.checking.files import CheckedFile
from kc_core.problems.folders import java_files

POLL_SECONDS = 0.15  # polling works on network drives and in containers, where change events often do not come

Stamps = dict[Path, tuple[int, int]]


def watch(paths: Sequence[Path], check: Callable[[], Sequence[CheckedFile]]) -> None:
    """Until interrupted."""
    neighbours: set[Path] = set()
    while True:
        before = _stamps(paths, neighbours)
        projects = [file.project for file in check() if file.project]
        neighbours = {each.root / name for each in projects for name in ("", *each.files.sources, *each.files.tests)}
        seen = _stamps(paths, neighbours) | before  # a save during the check must not be missed
        while (now := _stamps(paths, neighbours)) == seen:
            time.sleep(POLL_SECONDS)
        while now != seen:  # an editor may save in several writes
            time.sleep(POLL_SECONDS / 3)
            seen, now = now, _stamps(paths, neighbours)


def _stamps(paths: Sequence[Path], neighbours: Iterable[Path]) -> Stamps:
    stamps = {}
    for path in [*paths, *(file for given in paths for file in java_files(given)), *neighbours]:
        with contextlib.suppress(OSError):
            status = path.stat()
            stamps[path] = status.st_mtime_ns, status.st_size
    return stamps
