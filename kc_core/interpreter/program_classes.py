"""The run-time form of a program's class: where its fields lie, and what initialising it involves."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

from kc_core.interpreter.library_classes import class_key
from kc_core.interpreter.values import (
    Class,
    EnumConstant,
    Instance,
    Throwable,
    default_value,
)
from kc_core.java.declared import ClassSymbol, MethodSymbol
from kc_core.java.syntax import Node
from kc_core.java.typed import TypedTree


class ProgramClass(Class):
    """An object's fields follow its superclass's, and begin with any outer object and captured frame."""

    def __init__(self, symbol: ClassSymbol, typed: TypedTree, above: list[ProgramClass]) -> None:
        self.ancestry = typed.hierarchy.lineage(symbol)
        lineage = tuple(class_key(above.name) for above in self.ancestry)
        super().__init__(lineage[0], symbol.simple_name, symbol.binary_name, lineage, symbol.is_interface)
        self.symbol = symbol
        self.typed = typed
        self.parent = parent = next((cls for cls in above if not cls.symbol.is_interface), None)
        self._above = above  # its direct supertypes, of those that are the program's
        self.entries: dict[MethodSymbol, Callable[[list[Any], Node | None], Any]] = {}  # the table of virtual calls
        self.defaults: list[Any] = [*parent.defaults] if parent else []
        self.outer_slot = self._add(None) if symbol.has_outer_instance else -1
        self.frame_slot = self._add(None) if symbol.is_local else -1
        fields = [field for field in symbol.fields.values() if not field.is_static]
        self.slots = {field: self._add(default_value(field.type.name)) for field in fields}
        self.static_defaults = {f: default_value(f.type.name) for f in symbol.fields.values() if f.is_static}
        self.kind = Throwable if "Throwable" in lineage else EnumConstant if "Enum" in lineage else Instance

    def _add(self, default: Any) -> int:
        self.defaults.append(default)
        return len(self.defaults) - 1

    @cached_property
    def initialised_first(self) -> list[ProgramClass]:
        """The superclass, and then the interfaces that have default methods."""
        if self.symbol.is_interface:
            return []
        return [*([self.parent] if self.parent else []), *self._interfaces_with_code()]

    def _interfaces_with_code(self) -> Iterator[ProgramClass]:
        for interface in self._above:
            if interface.symbol.is_interface:
                yield from interface._interfaces_with_code()
                methods = (method for named in interface.symbol.methods.values() for method in named)
                if any(not method.is_static and not method.is_abstract for method in methods):
                    yield interface

    @cached_property
    def only_fills(self) -> bool:
        """Whether it is a collection with an initialiser alone, as in `new ArrayList<>() {{ add(1); }}`."""
        members = self.symbol.members
        if self.simple_name or self.parent or self.symbol.interfaces or not self.supertypes & {"Collection", "Map"}:
            return False
        own = [node for member in members for node in member.walk() if node.kind in ("this", "super")]
        are_receivers = all(node.kind == "this" and node.field == "object" for node in own)
        return are_receivers and all(member.kind == "block" for member in members)

    @cached_property
    def has_static_code(self) -> bool:
        """Whether it could matter when the class is initialised."""
        is_computed = any(field.initialiser and field.constant is None for field in self.static_defaults)
        has_block = any(member.kind == "static_initializer" for member in self.symbol.members)
        return is_computed or has_block or any(cls.has_static_code for cls in self.initialised_first)

    @cached_property
    def has_instance_code(self) -> bool:
        return any(field.initialiser for field in self.slots) or any(m.kind == "block" for m in self.symbol.members)
