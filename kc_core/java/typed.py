"""The typed tree: what the resolver found out about each node of a project."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from kc_core.java.declared import ClassSymbol, MethodSymbol, VariableSymbol
from kc_core.java.errors import CompileError
from kc_core.java.hierarchy import Hierarchy
from kc_core.java.literals import Constant
from kc_core.java.syntax import Node, Span
from kc_core.java.types import UNKNOWN, Type


class Unknown(NamedTuple):
    """A name that may come from a library or a file that is not here."""

    span: Span
    name: str


class Call(NamedTuple):
    method: MethodSymbol  # the chosen overload, as the nearest class declares it
    parameter_types: tuple[Type, ...]  # with the type arguments filled in
    packs_arguments: bool  # the last arguments go into the array of a variable-arity parameter


@dataclass(eq=False)
class Function:
    """A lambda or a method reference."""

    interface: Type
    implements: MethodSymbol  # the interface's abstract method
    parameter_types: tuple[Type, ...]  # of that method, with the type arguments filled in
    returns: Type
    # "lambda"; or "static", "bound" (`name::length`), "unbound" (`String::length`), "new" or "array" (`int[]::new`)
    form: str = "lambda"
    parameters: tuple[VariableSymbol, ...] = ()  # a lambda's
    captured: list[VariableSymbol] = field(default_factory=list)  # the enclosing code's locals that a lambda needs


class TypedTree:
    """Answers are for the nodes of one project. Code with `errors` or `unknown` names has gaps in them."""

    def __init__(self, hierarchy: Hierarchy) -> None:
        self.hierarchy = hierarchy
        self.classes: dict[str, ClassSymbol] = {}  # by qualified name; nested, local and anonymous ones too
        self.errors: list[CompileError] = []  # in the order in which javac would report them
        self.unknown: list[Unknown] = []
        self.types: dict[Node, Type] = {}
        self.conversions: dict[Node, Type] = {}
        self.constants: dict[Node, Constant] = {}
        self.variables: dict[Node, VariableSymbol] = {}
        self.calls: dict[Node, Call] = {}
        self.functions: dict[Node, Function] = {}
        self.methods: dict[Node, MethodSymbol] = {}
        self.named_classes: dict[Node, ClassSymbol] = {}
        self.receivers: dict[Node, ClassSymbol] = {}
        self.captures: dict[Node, VariableSymbol] = {}  # uses of a local from inside a lambda or a local class

    def type_of(self, node: Node) -> Type:
        """The type of an expression, an array initialiser, a written type, a class's name or a pattern.

        For a for-each loop, it is that of the items.
        """
        return self.types.get(node, UNKNOWN)

    def converted(self, node: Node) -> Type:
        """The type in which an expression's context takes its value; its own type where nothing is converted.

        That is the type of the variable, parameter, array element, result, `?:` or switch that receives it; the
        promoted type for an operand, index or dimension; boolean for a condition. For `a += b`, both `a` and `b`
        have the type in which the operation is done. Operands of a string's `+`, a cast's operand and a switch's
        selector are not converted.
        """
        return self.conversions.get(node) or self.type_of(node)

    def constant(self, node: Node) -> Constant | None:
        """A constant expression's value, in its own type. A char's is its code; a string is in UTF-16 code units."""
        return self.constants.get(node)

    def variable(self, node: Node) -> VariableSymbol | None:
        """For an identifier that declares or uses one, and for a field access and its name; not for `a.length`."""
        return self.variables.get(node)

    def call(self, node: Node) -> Call | None:
        """For a method call, `new`, `this(...)`, `super(...)`, an enum constant or a method reference.

        Where these make an anonymous class, it is the call of the superclass's constructor. An array's `clone()`
        is Object's.
        """
        return self.calls.get(node)

    def method(self, node: Node) -> MethodSymbol | None:
        """What a call calls, or what a method's or constructor's declaration declares."""
        call = self.calls.get(node)
        return call.method if call else self.methods.get(node)

    def function(self, node: Node) -> Function | None:
        return self.functions.get(node)

    def named_class(self, node: Node) -> ClassSymbol | None:
        """For a class's declaration, an anonymous class's body, and a name of a class, as `Math` is in `Math.PI`."""
        return self.named_classes.get(node)

    def receiver(self, node: Node) -> ClassSymbol | None:
        """The enclosing class whose `this` is meant.

        For an instance field or method without a qualifier, `this`, `super` and `Outer.this`, and for an inner class's
        `new` or `super(...)` that does not name the outer object.
        """
        return self.receivers.get(node)
