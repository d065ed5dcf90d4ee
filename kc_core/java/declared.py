"""Symbols: the classes, methods and variables that a project or a library declares. They compare by identity."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from kc_core.java.literals import Constant
from kc_core.java.syntax import Node
from kc_core.java.types import VOID, Type, class_type

CONSTRUCTOR = "<init>"


@dataclass(eq=False, repr=False, slots=True)
class VariableSymbol:
    """`modifiers` here and below include those that Java implies, such as an interface field's `static`."""

    name: str
    type: Type
    kind: str  # "local" (a pattern's binding and a resource too), "parameter" (of a lambda or `catch` too) or "field"
    declaration: Node | None = None  # the identifier that declares it; None in a library
    modifiers: frozenset[str] = frozenset()
    owner: ClassSymbol | None = None  # a field's class
    initialiser: Node | None = None  # for an enum constant, the `enum_constant` node
    constant: Constant | None = None  # a constant variable's value; a char's is its code
    is_reassigned: bool = False  # by `=`, `+=` or `++` anywhere in its project

    def __repr__(self) -> str:
        return f"<{self.kind} {self.type} {self.name}>"

    @property
    def is_static(self) -> bool:
        return "static" in self.modifiers


@dataclass(eq=False, repr=False)
class MethodSymbol:
    """A method or constructor. One that Java implies has no `node`.

    Those are a default constructor, an anonymous class's (which passes its arguments on), a record's accessors and
    canonical constructor, and an enum's `values` and `valueOf`.
    """

    name: str
    owner: ClassSymbol
    parameter_types: tuple[Type, ...] = ()  # as declared; a variable-arity one is an array
    returns: Type = VOID
    modifiers: frozenset[str] = frozenset()
    type_parameters: tuple[Type, ...] = ()
    throws: tuple[Type, ...] = ()
    is_varargs: bool = False
    node: Node | None = None
    parameters: tuple[VariableSymbol, ...] = ()  # only where there is a `node`

    def __repr__(self) -> str:
        return f"<method {self.owner.simple_name}.{self.key}>"

    @cached_property
    def key(self) -> str:
        """The name and erased parameter types, which tell it from its overloads: `add(int,Object)`."""
        return f"{self.name}({','.join(str(parameter.erasure) for parameter in self.parameter_types)})"

    @property
    def is_static(self) -> bool:
        return "static" in self.modifiers

    @property
    def is_abstract(self) -> bool:
        return "abstract" in self.modifiers

    @property
    def is_constructor(self) -> bool:
        return self.name == CONSTRUCTOR


@dataclass(eq=False, repr=False)
class ClassSymbol:
    """`methods` and `fields` hold only its own; `Hierarchy` finds those that it inherits."""

    name: str  # qualified: `java.util.Map.Entry`, `shop.Cart.Item`, `Main$1` (anonymous), `Main$1Point` (local)
    simple_name: str  # empty if anonymous
    kind: str  # "class", "interface", "enum" or "record"
    package: str = ""
    modifiers: frozenset[str] = frozenset()
    type_parameters: tuple[Type, ...] = ()
    superclass: Type | None = None  # None for Object and for interfaces
    interfaces: tuple[Type, ...] = ()
    methods: Mapping[str, list[MethodSymbol]] = field(default_factory=dict)  # constructors are under CONSTRUCTOR
    fields: dict[str, VariableSymbol] = field(default_factory=dict)  # in source order; enum constants too
    is_partial: bool = False  # it may have members that are not listed

    # The rest is only for a project's classes.
    node: Node | None = None  # the declaration; for an anonymous or implicit class, its body or file
    members: list[Node] = field(default_factory=list)  # what its body declares, in source order
    classes: dict[str, ClassSymbol] = field(default_factory=dict)  # member classes by simple name
    outer: ClassSymbol | None = None  # the class in whose text it stands
    has_outer_instance: bool = False  # its objects belong to an object of `outer`
    is_local: bool = False  # declared in a block, or anonymous
    is_implicit: bool = False  # a compact source file's or a slice's
    captured: list[VariableSymbol] = field(default_factory=list)  # the enclosing code's locals that it needs
    components: tuple[VariableSymbol, ...] = ()  # a record's fields
    super_constructor: MethodSymbol | None = None  # what a constructor runs first if it names no other

    def __repr__(self) -> str:
        return f"<{self.kind} {self.name}>"

    @property
    def type(self) -> Type:
        """The type of `this`."""
        return class_type(self.name, self.type_parameters)

    @property
    def supertypes(self) -> tuple[Type, ...]:
        return (self.superclass, *self.interfaces) if self.superclass else self.interfaces

    @property
    def constructors(self) -> list[MethodSymbol]:
        return self.methods.get(CONSTRUCTOR, [])

    @property
    def enum_constants(self) -> list[VariableSymbol]:
        return [variable for variable in self.fields.values() if "enum" in variable.modifiers]

    @property
    def is_interface(self) -> bool:
        return self.kind == "interface"

    @property
    def is_library(self) -> bool:
        return self.node is None

    @property
    def binary_name(self) -> str:
        """As `getClass().getName()` gives it."""
        front = self.package + "." if self.package else ""
        return front + self.name.removeprefix(front).replace(".", "$")
