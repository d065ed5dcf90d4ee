"""The part of Java's standard library that can be run. It does what JDK 17 does, or abstains.

Each module has a table of methods for each of its classes, as `interpreter.natives` describes. A module is imported
when a program first uses one of its classes, since most programs use few and start-up time matters.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from importlib import import_module

from kc_core.interpreter.natives import Table

_CLASSES_BY_MODULE = {
# @@
}


class _Tables(Mapping[str, Table]):
    def __init__(self) -> None:
        self._modules = {name: module for module, names in _CLASSES_BY_MODULE.items() for name in names.split()}
        self._loaded: dict[str, Table] = {}

    def __getitem__(self, name: str) -> Table:
        if name not in self._loaded:
            self._loaded |= import_module(f"{__name__}.{self._modules[name]}").CLASSES
        return self._loaded[name]

    def __contains__(self, name: object) -> bool:
        return name in self._modules

    def __iter__(self) -> Iterator[str]:
        return iter(self._modules)

    def __len__(self) -> int:
        return len(self._modules)


CLASSES: Mapping[str, Table] = _Tables()
