"""A unit is what is judged: one method with the helpers and fields that it uses, or a whole program."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from kc_core.java.declared import VariableSymbol
from kc_core.java.edits import Edits, apply
from kc_core.java.project import Project
from kc_core.java.resolver.files import TypedProject
from kc_core.java.syntax import CLASS_KINDS, METHOD_KINDS, Node

_BLANK_VALUE = re.compile(r"""(0|-1)(\.0*)?[dfl]?|false|null|" ?"|'( |\\0)'""", re.I)
_TO_DO = re.compile(r"(//|/\*).*(to.?do|your code|replace|implement|stub|placeholder)", re.I)
_LITERAL_WORDS = frozenset({"true", "false", "null_literal"})


@dataclass(frozen=True)
class Signature:
    """Types are Java's spelling without spaces: `int`, `String`, `double[][]`, `ArrayList<Integer>`."""

    name: str
    parameters: tuple[str, ...]
    returns: str


@dataclass(frozen=True)
class Variable:
    name: str
    type: str
    role: str  # "parameter" (of the unit's own method), "index" (declared by a for loop), "local" or "field"
    declaration: Node  # the identifier that declares it


@dataclass(frozen=True, eq=False)
class Unit:
    """Every node's offsets index `text`. For one method, that is its source and then that of what it uses."""

    project: Project
    is_whole: bool = False

    @staticmethod
    def parse(text: str, owner: str = "", in_interface: bool = False) -> Unit | None:
        """The unit of the first method in `text`, or None where the syntax is broken or there is no method."""
        project = Project.slice(text, owner, in_interface)
        unit = Unit(project) if project else None
        return unit if unit and unit.methods else None

    @staticmethod
    def whole(project: Project) -> Unit:
        return Unit(project, is_whole=True)

    def edited(self, edits: Edits) -> Unit | None:
        """None where the edits break the syntax."""
        if not self.is_whole:
            return Unit.parse(apply(self.text, edits), self.owner, self.project.in_interface)
        project = self.project.edited(edits)
        return None if project.is_broken else Unit.whole(project)

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        return Unit, (self.project, self.is_whole)  # worker processes get the text, not the tree

    @property
    def text(self) -> str:
        return self.project.text

    @property
    def root(self) -> Node:
        """For one method, its children are the members; for a whole program, the files."""
        return self.project.root if self.is_whole else self.project.root.children[0]

    @property
    def typed(self) -> TypedProject:
        return self.project.typed

    @cached_property
    def owner(self) -> str:
        """The name of the entry's class, which may qualify a call to a helper. Empty for bare members."""
        if not self.is_whole:
            return self.project.slice_of or ""
        classes = (above for above in self.entry.ancestors() if above.kind in CLASS_KINDS) if self.methods else ()
        return next((declaration["name"].text for declaration in classes), "")

    @cached_property
    def methods(self) -> list[Node]:
        """Those with a body; for a whole program, constructors too."""
        if self.is_whole:
            return [node for node in self.root.walk() if node.kind in METHOD_KINDS and node.get("body")]
        return [member for member in self.root.children if member.kind == "method_declaration" and member.get("body")]

    @cached_property
    def entry(self) -> Node:
        """The first method; for a whole program, the `main` that Java would start, if there is one."""
        mains = [method for method in self.methods if _is_main(method)] if self.is_whole else []
        return max(mains, key=lambda main: len(parameters_of(main))) if mains else self.methods[0]

    @cached_property
    def has_main(self) -> bool:
        return bool(self.methods) and _is_main(self.entry)

    @cached_property
    def signature(self) -> Signature:
        return signature_of(self.entry)

    @cached_property
    def parameter_names(self) -> tuple[str, ...]:
        return tuple(name.text for name, _ in parameters_of(self.entry))

    @cached_property
    def is_stub(self) -> bool:
        """Whether the method, or each of a program's, is as a starter file leaves it: empty, or a placeholder."""
        return all(map(_is_stub, self.methods)) if self.is_whole else _is_stub(self.entry)

    @cached_property
    def variables(self) -> dict[Node, Variable]:
        """The variable behind each identifier that declares or uses one."""
        described: dict[VariableSymbol, Variable] = {}
        found = {}
        for node, symbol in self.typed.variables.items():
            if node.kind == "identifier" and symbol.declaration:
                if symbol not in described:
                    described[symbol] = self._describe(symbol, symbol.declaration)
                found[node] = described[symbol]
        return dict(sorted(found.items(), key=lambda item: item[0].start))

    def _describe(self, symbol: VariableSymbol, name: Node) -> Variable:
        above = [node.kind for node in islice(name.ancestors(), 3)]
        role = "index" if above[1:] == ["local_variable_declaration", "for_statement"] else "local"
        if symbol.kind == "field":
            role = "field"
        elif "formal_parameters" in above and self.entry.span.contains(name.span):
            role = "parameter"
        return Variable(symbol.name, declared_type(name) if above[0] in _DECLARERS else str(symbol.type), role, name)


_DECLARERS = frozenset({"variable_declarator", "formal_parameter", "enhanced_for_statement", "catch_formal_parameter"})


def _is_main(method: Node) -> bool:
    signature = signature_of(method)
    return signature.name == "main" and signature.returns == "void" and signature.parameters in ((), ("String[]",))


def _is_stub(method: Node) -> bool:
    statements = method["body"].named
    if len(statements) != 1:
        return not statements
    only = statements[0]
    if only.kind != "return_statement":
        return only.kind == "throw_statement"
    is_marked = bool(_TO_DO.search(method.text))
    return all(_is_placeholder(value) or (is_marked and is_literal(value)) for value in only.named)


def signature_of(method: Node) -> Signature:
    types = tuple(java_type for _, java_type in parameters_of(method))
    returns = declared_type(method["name"]) if method.kind == "method_declaration" else "void"
    return Signature(method["name"].text, types, returns)


def parameters_of(method: Node) -> list[tuple[Node, str]]:
    """The name and type of each parameter; a variable-arity one counts as an array."""
    written = method.get("parameters")
    parameters = [p for p in written.named if p.kind != "receiver_parameter"] if written else []
    names = [(p.named[-1] if p.kind == "spread_parameter" else p).get("name") for p in parameters]
    return [(name, declared_type(name)) for name in names if name]


def declared_type(name: Node) -> str:
    """The type that the declaration of `name` gives it, with `int a[]` read as `int[] a`."""
    declarer = name.parent
    assert declarer and declarer.parent
    holder = declarer.parent if declarer.kind == "variable_declarator" else declarer
    if holder.kind == "spread_parameter":
        return _spelling(holder.named[-2]) + "[]"
    return _spelling(holder.get("type")) + _spelling(declarer.get("dimensions")) or "Exception"


def is_literal(node: Node) -> bool:
    return node.kind.endswith("_literal") or node.kind in _LITERAL_WORDS


def _spelling(node: Node | None) -> str:
    text = "".join(token.text for token in node.tokens()) if node else ""
    return text.replace("java.util.", "").replace("java.lang.", "")


def _is_placeholder(value: Node) -> bool:
    if value.kind in ("array_creation_expression", "object_creation_expression"):
        return all(token.kind != "identifier" for token in value.tokens())
    return bool(_BLANK_VALUE.fullmatch(value.text))
