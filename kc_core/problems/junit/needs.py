"""What a test needs of the student's code, and whether that is there."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from kc_core.java import libraries
from kc_core.java.declared import ClassSymbol
from kc_core.java.errors import CompileError
from kc_core.java.project import Project
from kc_core.java.resolver.files import TypedProject
from kc_core.java.syntax import Node
from kc_core.java.typed import Unknown
from kc_core.problems.junit.discovery import TestMethod
from kc_core.problems.junit.parameters import factories
from kc_core.problems.phrases import shortened
from kc_core.problems.spelling import is_misspelt

_USES = ("method_invocation", "object_creation_expression", "method_reference", "field_access")
_LONGEST_CODE = 140

Members = dict[str, list[Node | None]]  # the declarations of each name


class Lack(NamedTuple):
    """Why a test does not compile against the student's code."""

    member: str
    sentence: str
    place: Node | None  # in the student's code: the declaration that does not fit, or else its class


def written(node: Node, value_of: Callable[[Node], str | None] = lambda _: None) -> str:
    """The code on one line. `value_of` may give text to put in place of a token."""
    parts: list[str] = []
    end = node.start
    for token in node.tokens():
        is_spaced = token.start > end and token.kind not in (".", ")", "}") and parts[-1] not in ("(", "{")
        parts += [
            " " if is_spaced else "",
            " ".join(text.split("\n")) if (text := value_of(token) or token.text) else "",
        ]
        end = token.end
    return shortened("".join(parts).removesuffix(";"), _LONGEST_CODE)


def code_of(test: TestMethod) -> list[Node]:
    """The declarations in the tests' files that a test may run, its own first."""
    typed, around = test.owner.typed, factories(test)
    found = [test.method.node]
    for owner in test.owner.nesting:
        around += [*owner.set_up_once, *owner.set_up, *owner.tear_down, *owner.symbol.constructors]
        found += [
            member
            for above in owner.lineage
            for member in above.members
            if member not in typed.methods and member not in typed.named_classes
        ]
    declarations = list(dict.fromkeys(node for node in (*found, *(method.node for method in around)) if node))
    for declaration in declarations:
        for node in declaration.walk():
            method = typed.calls[node].method if node in typed.calls else None
            if method and method.node and method.node in typed.methods and method.node not in declarations:
                declarations.append(method.node)
    return declarations


def own_calls(student: Project, typed: TypedProject, node: Node) -> Iterator[Node]:
    """The declarations of the student's methods and constructors that this code calls, outermost call first."""
    for part in node.walk():
        method = typed.calls[part].method if part in typed.calls else None
        if method and method.node and method.node in student.typed.methods:
            yield method.node


def is_obscure(test: TestMethod) -> bool:
    """Whether it uses names that are not known, or has errors."""
    return any(_faults(test))


def _faults(test: TestMethod) -> Iterator[tuple[CompileError | Unknown, Node]]:
    faults: list[CompileError | Unknown] = [*test.owner.typed.errors, *test.owner.typed.unknown]
    for declaration in code_of(test) if faults else ():
        for fault in sorted(faults, key=lambda fault: fault.span):
            if declaration.span.contains(fault.span):
                yield fault, [node for node in declaration.walk() if node.span.contains(fault.span)][-1]


def find_lack(student: Project, test: TestMethod) -> Lack | None:
    typed = test.owner.typed
    for fault, node in _faults(test):
        lack = _missing_class(student, typed, node)
        if lack is None and isinstance(fault, CompileError):
            lack = _missing_member(student, typed, node) or _misfit(student, typed, node, fault)
        if lack:
            return lack
    return None


def _missing_class(student: Project, typed: TypedProject, node: Node) -> Lack | None:
    name, parent = node.text, node.parent
    is_receiver = node.kind == "identifier" and node.field == "object"
    is_type = node.kind == "type_identifier" and parent is not None and parent.kind != "scoped_type_identifier"
    if not (is_type or is_receiver) or not name[0].isupper() or name.isupper() or libraries.packages_with(name):
        return None
    classes = {symbol.simple_name: symbol for symbol in student.typed.classes.values()}
    if name in classes or any(symbol.simple_name == name for symbol in typed.classes.values()):
        return None
    if _may_be_imported(name, [*node.ancestors()][-1], {symbol.package for symbol in classes.values()}):
        return None
    if near := _misspelling(name, classes, node):
        return Lack(name, f"uses the class {name}, so {near} should be called that", classes[near].node)
    return Lack(name, f"uses the class {name}, which is not there yet", None)


def _may_be_imported(name: str, file: Node, own_packages: set[str]) -> bool:
    for declaration in (node for node in file.children if node.kind == "import_declaration"):
        package, _, last = (
            "".join(token.text for token in declaration.tokens()[1:-1]).removeprefix("static").rpartition(".")
        )
        is_listed = libraries.is_library_class(package) or (
            libraries.is_library_package(package) and "assertj" not in package
        )
        if last in (name, "*") and package not in own_packages and not (last == "*" and is_listed):
            return True
    return False


def _missing_member(student: Project, typed: TypedProject, node: Node) -> Lack | None:
    use = next((above for above in (node, *node.ancestors()) if above.kind in _USES), None)
    if use is None or use in typed.calls or use in typed.variables:
        return None
    is_new = use.kind == "object_creation_expression"
    target = use["type"] if is_new else use.get("object") or use.children[0]
    owner = typed.hierarchy.symbol(typed.type_of(target))
    if owner is None or student.typed.classes.get(owner.name) is not owner:
        return None
    if is_new:
        return _unfitting(use, owner.simple_name, owner, [each.node for each in owner.constructors])
    name = (use.get("name") or use.children[-1]).text
    is_field = use.kind == "field_access"
    members = _fields(typed, owner) if is_field else methods_of(typed, owner)
    if name in members:
        return _unfitting(use, name, owner, members[name])
    reason, place = absence(owner, "field" if is_field else "method", name, members, use)
    return Lack(name, f"uses {written(use)}, but {reason}", place)


def absence(owner: ClassSymbol, kind: str, name: str, members: Members, use: Node) -> tuple[str, Node | None]:
    """What to say of a member that a class lacks, and where."""
    if near := _misspelling(name, members, use):
        return f"{owner.simple_name} has no {name}: the {kind} {near} should be called that", members[near][0]
    return f"{owner.simple_name} has no {kind} {name} yet", owner.node


def _misspelling(name: str, declared: Iterable[str], use: Node) -> str | None:
    """A name that the tests use as well is meant to be there."""
    near = (other for other in declared if is_misspelt(other, name))
    return next((other for other in near if not re.search(rf"\b{re.escape(other)}\b", use.source)), None)


def methods_of(typed: TypedProject, owner: ClassSymbol) -> Members:
    own = [above for above in reversed(typed.hierarchy.lineage(owner)) if not above.is_library]
    return {name: [method.node for method in methods] for above in own for name, methods in above.methods.items()}


def _fields(typed: TypedProject, owner: ClassSymbol) -> Members:
    own = [above for above in reversed(typed.hierarchy.lineage(owner)) if not above.is_library]
    return {name: [field.declaration] for above in own for name, field in above.fields.items()}


def _unfitting(use: Node, name: str, owner: ClassSymbol, declarations: Iterable[Node | None]) -> Lack:
    place = next(filter(None, declarations), None)
    if place is None:
        return Lack(name, f"uses {written(use)}, but {owner.simple_name} has no such constructor or method", owner.node)
    body = place.get("body")
    heading = " ".join(place.source[place.start : body.start if body else place.end].split())
    return Lack(
        name,
        f"uses {written(use)}, which does not fit {'the private ' if place.kind == 'identifier' else ''}{heading}",
        place,
    )


def _misfit(student: Project, typed: TypedProject, node: Node, error: CompileError) -> Lack | None:
    """An error, such as a result of the wrong type, that is at a call of the student's code."""
    call = node.parent if node.parent in typed.calls and node.kind in ("identifier", "argument_list") else node
    place = next(own_calls(student, typed, call), None) if call in typed.calls else None
    if call is None or place is None or typed.calls[call].method.node is not place:
        return None
    return Lack(place["name"].text, f"uses {written(call)}, which does not compile: {error.sentence}", place)
