"""What the rule for each kind of node knows while it compiles: the scope, the method, and how to compile the rest."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from kc_core.behaviour import types
from kc_core.behaviour.machine import Code, Machine, steps_for
from kc_core.behaviour.typed import Typed, assigned
from kc_core.java.rejections import Unsupported, WouldNotCompile
from kc_core.java.syntax import Node, unwrap
from kc_core.java.units import Unit


@dataclass(slots=True)
class Variable:
    type: str
    slot: int  # in the frame, or among the machine's fields
    is_final: bool = False
    constant: Any = None
    is_field: bool = False
    is_static: bool = False
    unknown: str = ""  # why a field's value cannot be known


@dataclass(eq=False)
class Method:
    node: Node
    index: int  # of its body among the machine's
    parameters: tuple[str, ...] = ()
    returns: str = "void"
    is_static: bool = False
    is_variadic: bool = False
    throws: tuple[str, ...] = ()
    blanks: list[Any] = field(default_factory=list)  # the rest of a new frame, after the arguments

    @cached_property
    def cost(self) -> int:
        return steps_for(self.node)


Scope = Mapping[str, Variable]  # never changed in place, so that keeping one costs nothing


@dataclass(slots=True)
class Declarations:
    """What all compilations of one unit share."""

    unit: Unit
    expression_rules: Mapping[str, Callable[[Context, Node], Typed]]
    statement_rules: Mapping[str, Callable[[Context, Node], Code]]
    machine: Machine = field(default_factory=Machine)
    methods: dict[str, list[Method]] = field(default_factory=dict)
    fields: dict[str, Variable] = field(default_factory=dict)


class Context:
    """Compiles without keeping anything. Subclasses keep, reuse or wrap what the rules return."""

    def __init__(self, declared: Declarations) -> None:
        self.declared = declared
        self.machine = declared.machine
        self.method = Method(declared.unit.root, -1)
        self.scope: Scope = {}
        self.slots = 0
        self.variables: dict[Node, Variable] = {}  # by the identifiers that declare or name them
        self.expressions: dict[Node, Typed] = {}
        self.wanted: dict[Node, str] = {}  # for the nodes whose type comes from their surroundings
        self.yields: list[tuple[Typed, list[Code]]] | None = None  # of the innermost switch expression

    def expression(self, node: Node) -> Typed:
        rule = self.declared.expression_rules.get(node.kind)
        if rule is None:
            raise _unsupported(node)
        return rule(self, node)

    def statement(self, node: Node) -> Code:
        rule = self.declared.statement_rules.get(node.kind)
        if rule is None:
            raise _unsupported(node)
        return rule(self, node)

    def value(self, node: Node, java_type: str) -> Typed:
        """An expression that is assigned, passed or returned as a `java_type`."""
        inner = unwrap(node)
        if inner.kind in ("array_initializer", "switch_expression"):
            self.wanted[inner] = java_type
        return assigned(self.expression(node), java_type, node)

    def condition(self, node: Node) -> Code:
        return assigned(self.expression(node), "boolean", node).code

    def is_plain(self, node: Node) -> bool:
        """Whether a rule may compile this node in its own way, without `expression`."""
        return True

    def is_patched(self, node: Node) -> bool:
        """Whether the code that runs for this node may differ from its text."""
        return False

    def note(self, node: Node, typed: Typed) -> None:
        """Hears of an expression that was compiled without `expression`."""

    def enclosing(self, node: Node) -> Iterator[Node]:
        return node.ancestors()

    def declare(self, name: Node, java_type: str, is_final: bool = False) -> Variable:
        text = name.text
        hidden = self.scope.get(text)
        if hidden and not hidden.is_field:
            raise WouldNotCompile(f"{text} is already declared", name)
        if text in RESERVED:
            raise WouldNotCompile(f"{text} is a reserved word", name)
        variable = self.variables[name] = Variable(java_type, self.slot_for(name, java_type), is_final)
        self.scope = {**self.scope, text: variable}
        return variable

    def slot_for(self, name: Node, java_type: str) -> int:
        self.slots += 1
        return self.slots - 1

    def variable(self, name: Node, scope: Scope) -> Variable:
        text = name.text
        variable = scope.get(text)
        if variable is None:
            if any(known.name == text and known.role != "field" for known in self.declared.unit.variables.values()):
                raise WouldNotCompile(f"{text} is not declared here", name)
            raise Unsupported(f"{text} is declared elsewhere, if at all", name)
        if variable.is_field:
            if self.method.is_static and not variable.is_static:
                raise WouldNotCompile(f"static code cannot use the field {text}", name)
            if variable.unknown:
                raise Unsupported(variable.unknown, name)
        self.variables[name] = variable
        return variable


RESERVED = frozenset(
    """_ abstract assert boolean break byte case catch char class const continue default do double else enum extends
    false final finally float for goto if implements import instanceof int interface long native new null package
    private protected public return short static strictfp super switch synchronized this throw throws transient true
    try void volatile while""".split()  # noqa: SIM905
)


def spelling(node: Node) -> str:
    """A type or a qualified name, without spaces or the packages that are taken to be imported."""
    if not node.children:
        return node.text
    text = "".join([token.text for token in node.tokens()])
    return text.replace("java.util.", "").replace("java.lang.", "").replace("java.io.", "")


def type_named(node: Node, dimensions: Node | None = None) -> str:
    return types.known(spelling(node) + (spelling(dimensions) if dimensions else ""))


def modifiers(declaration: Node) -> list[str]:
    first = declaration.children[0]
    return [word.kind for word in first.children] if first.kind == "modifiers" else []


def _unsupported(node: Node) -> Unsupported:
    return Unsupported(f"{node.kind.replace('_', ' ')} is not supported", node)
