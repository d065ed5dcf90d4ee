"""The data files that a project's code or tests may read while the tests run."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from kc_core.files import decode
from kc_core.interpreter.machine import MAX_TEXT
from kc_core.interpreter.stops import Abstained

_QUOTED_NAME = re.compile(r'"(?:\./)?((?:\w[\w -]*/)*\w[\w -]*\.\w{1,8})"')
_MOST_NAMES = 200


def read_data_files(root: Path, codes: Iterable[str]) -> dict[str, str]:
    """Those within the project whose path from its root stands in the code as a string."""
    found = {}
    for name in sorted({name for code in codes for name in _QUOTED_NAME.findall(code)})[:_MOST_NAMES]:
        with suppress(OSError):
            file = root / name
            if file.is_file() and file.resolve().is_relative_to(root.resolve()) and file.stat().st_size <= MAX_TEXT:
                found[name] = decode(file.read_bytes())
    return found


class KnownFiles(Mapping[str, str]):
    """A program may read a file that nobody thought to give, so a missing one is no FileNotFoundException."""

    def __init__(self, files: Mapping[str, str]) -> None:
        self._files = files

    def __getitem__(self, name: str) -> str:
        if name not in self._files:
            raise Abstained(f"the file {name} is not known")
        return self._files[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._files)

    def __len__(self) -> int:
        return len(self._files)
