"""How data flows through each variable: where its values come from, and how they change."""

from __future__ import annotations

from collections.abc import Iterator

from kc_core.java.declared import VariableSymbol
from kc_core.java.layout import LOOPS
from kc_core.java.syntax import Node
from kc_core.java.units import Unit
from kc_core.model.features.operations import STORES, enclosing, operation_of, store_of
from kc_core.model.features.subtrees import is_long_name

_IF = frozenset({"if_statement"})
_SOURCES = frozenset({"method_invocation", "array_access", "field_access"})


class Roles:
    def __init__(self, unit: Unit) -> None:
        self._typed = unit.typed
        self._stores: dict[VariableSymbol, list[Node]] = {}
        self._known: dict[VariableSymbol, tuple[str, ...]] = {}
        for node in (node for method in unit.methods for node in method["body"].walk() if node.kind in STORES):
            if variable := self._typed.variable(store_of(node).target):
                self._stores.setdefault(variable, []).append(node)

    def variables_in(self, node: Node) -> set[VariableSymbol]:
        """The program's own, so not `System.out`."""
        found = (self._typed.variable(token) for token in node.tokens() if token.kind == "identifier")
        return {variable for variable in found if variable and variable.declaration}

    def kind(self, variable: VariableSymbol) -> str:
        declarer = variable.declaration.parent if variable.declaration else None
        if declarer and declarer.kind == "enhanced_for_statement":
            return "item"
        if declarer and declarer.parent and declarer.parent.field == "init":
            return "counter"
        return variable.kind

    def facts(self, variable: VariableSymbol) -> tuple[str, ...]:
        if variable not in self._known:
            self._known[variable] = ()  # two variables may each be set from the other
            stores = self._stores.get(variable, ()) if variable.kind != "field" else ()
            self._known[variable] = tuple({fact: None for node in stores for fact in self._of_store(node, variable)})
        return self._known[variable]

    def _of_store(self, node: Node, variable: VariableSymbol) -> Iterator[str]:
        _, value, operator = store_of(node)
        if node.kind != "local_variable_declaration" and enclosing(node, LOOPS):
            guard = enclosing(node, _IF)
            if not operator and guard and variable in self.variables_in(guard["condition"]):
                yield "replaced after a test of itself"
                return
            yield f"{operation_of(node, self._typed).detail} in a loop"
        if value and not operator:
            yield from self._sources(value)

    def _sources(self, value: Node) -> Iterator[str]:
        for part in value.walk():
            if part.kind in _SOURCES and not is_long_name(part):
                yield f"from {operation_of(part, self._typed).family}"
            elif part.kind == "identifier" and (other := self._typed.variable(part)):
                yield from (fact for fact in self.facts(other) if fact.startswith("from "))
