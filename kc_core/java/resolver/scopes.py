"""What a name can mean at a point of the code."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from kc_core.java.declared import ClassSymbol, MethodSymbol, VariableSymbol
from kc_core.java.syntax import Node
from kc_core.java.typed import Function
from kc_core.java.types import Type


@dataclass(eq=False)
class Imports:
    """One file's package and imports."""

    package: str = ""
    classes: dict[str, Type] = field(default_factory=dict)  # its own top-level classes too
    packages: list[str] = field(default_factory=lambda: ["java.lang"])  # or classes, whose member classes are meant
    statics: list[tuple[Type, str]] = field(default_factory=list)  # a class, and a member's name or `*`
    has_java_base: bool = False
    has_unknown_package: bool = False


@dataclass(eq=False, slots=True)
class Results:
    """Where the values of `return`, or of a switch expression's arms, go."""

    wanted: Type | None
    inferred: list[Node] | None = None  # gathers them where they decide the type, and `wanted` is only a guide


@dataclass(eq=False, slots=True)
class Body:
    """A method, initialiser or lambda; or, without an `owner`, a file's top level."""

    imports: Imports
    owner: ClassSymbol | None = None
    is_static: bool = False
    method: MethodSymbol | None = None
    returns: Results | None = None  # None where `return` cannot stand
    function: Function | None = None  # for a lambda
    around: Scope | None = None  # for a lambda
    field: VariableSymbol | None = None  # for a field's initialiser


class Scope:
    """Never changed, so that the scope at a node can be kept."""

    __slots__ = ("body", "types", "variables", "yields")

    def __init__(
        self,
        body: Body,
        variables: dict[str, VariableSymbol] | None = None,
        types: dict[str, Type] | None = None,
        yields: Results | None = None,
    ) -> None:
        self.body = body
        self.variables = variables or {}  # the locals and parameters of the innermost class's member
        self.types = types or {}  # its local classes and type variables
        self.yields = yields

    def with_variables(self, variables: Iterable[VariableSymbol]) -> Scope:
        added = {variable.name: variable for variable in variables if variable.name != "_"}
        return Scope(self.body, self.variables | added, self.types, self.yields) if added else self

    def with_types(self, types: dict[str, Type]) -> Scope:
        return Scope(self.body, self.variables, self.types | types, self.yields)
