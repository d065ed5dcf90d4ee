"""Written types and the names of classes."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from rapidfuzz.distance import OSA

from kc_core.java import libraries
from kc_core.java.declared import ClassSymbol
from kc_core.java.resolver.scopes import Imports, Scope
from kc_core.java.resolver.state import Resolver
from kc_core.java.syntax import KEYWORDS, Node
from kc_core.java.types import ANY, BOXES, PRIMITIVES, UNKNOWN, VOID, Type, array_of, class_type, wildcard

TYPE_KINDS = frozenset(
    {"type_identifier", "scoped_type_identifier", "generic_type", "array_type", "annotated_type"}
    | {"integral_type", "floating_point_type", "boolean_type", "void_type"}
)
_EVERYDAY_CLASSES = ["String", "System", "Math", "Integer", "Double", "Character", "Boolean", "Object", "Scanner"]
_EVERYDAY_CLASSES += ["ArrayList", "Arrays", "HashMap", "StringBuilder", "Exception", "Override"]
_EVERYDAY_KEYWORDS = (*PRIMITIVES, "void", "this", "return", "public", "private")
_EVERYDAY_PACKAGES = {f"java.{name}" for name in ("util", "io", "math", "text", "time", "time.format", "nio.file")}
_EVERYDAY_PACKAGES |= {"java.util.function", "java.util.regex", "java.util.stream"}
# Courses have students write classes of these names, so one may be in a file that is not here.
_OFTEN_OWN = frozenset(
    {"Calendar", "Clock", "Console", "Currency", "Date", "Dictionary", "Duration", "Format", "Function", "Month"}
    | {"Observable", "Observer", "Path", "Period", "Queue", "Reader", "Stack", "Timer", "Vector", "Writer", "Year"}
)


def written_type(r: Resolver, node: Node, scope: Scope) -> Type:
    java_type = r.typed.types[node] = _written(r, node, scope)
    return java_type


def value_type(r: Resolver, node: Node, scope: Scope) -> Type:
    java_type = written_type(r, node, scope)
    return r.error(node, "void-variable") if java_type is VOID else java_type


def dimensions(node: Node | None) -> int:
    return sum(child.kind == "[" for child in node.children) if node else 0


def _written(r: Resolver, node: Node, scope: Scope) -> Type:
    match node.kind:
        case "type_identifier" | "identifier" | "scoped_type_identifier" | "scoped_identifier":
            return known(r, node, named_type(r, node, scope))
        case "array_type":
            element = value_type(r, node.children[0], scope)
            return array_of(element, dimensions(node.children[1]))
        case "generic_type":
            return _generic(r, node, scope)
        case "annotated_type":
            return written_type(r, node.children[-1], scope)
        case "wildcard":
            if node.children[-1].kind == "?":
                return ANY
            return wildcard(node.children[-2].kind, written_type(r, node.children[-1], scope))
    return PRIMITIVES.get(node.text, VOID)


def known(r: Resolver, node: Node, java_type: Type) -> Type:
    """Unknown in place of a class of which only the name is known."""
    if java_type.kind != "class" or r.hierarchy.symbol(java_type):
        return java_type
    return r.unsure(node)


def _generic(r: Resolver, node: Node, scope: Scope) -> Type:
    raw = written_type(r, node.children[0], scope)
    arguments = type_arguments(r, node.children[1], scope)
    symbol = r.hierarchy.symbol(raw) if raw.kind == "class" else None
    if symbol is None:
        return UNKNOWN
    if not symbol.type_parameters:
        r.error(node, "not-generic", raw)
        return raw
    is_diamond = not arguments and node.parent and node.parent.kind == "object_creation_expression"
    if len(arguments) != len(symbol.type_parameters) and not is_diamond:
        r.error(node, "type-argument-count", raw, len(symbol.type_parameters))
        return raw
    return class_type(raw.name, arguments)


def type_arguments(r: Resolver, node: Node, scope: Scope) -> tuple[Type, ...]:
    found = []
    for argument in node.named:
        java_type = value_type(r, argument, scope)
        if java_type.is_primitive:
            java_type = r.error(argument, "primitive-type-argument", java_type, BOXES[java_type])
        found.append(java_type)
    return tuple(found)


def named_type(r: Resolver, node: Node, scope: Scope) -> Type:
    """For a simple or dotted name."""
    if node.children and node.children[0].kind == "generic_type":
        outer, rest = written_type(r, node.children[0], scope), [node.children[-1].text]
        return _member_classes(r, node, outer, rest)
    first, *rest = dotted(node).split(".")
    if rest[-1:] == ["super"]:
        return r.unsure(node)
    if found := find_type(r, first, scope):
        return _member_classes(r, node, found, rest)
    return qualified_type(r, node, [first, *rest]) if rest else missing_class(r, node, scope)


def dotted(node: Node) -> str:
    return "".join(token.text for token in node.tokens()) if node.children else node.text


def qualified_type(r: Resolver, node: Node, parts: list[str]) -> Type:
    for length in range(1, len(parts)):
        if found := in_package(r, ".".join(parts[:length]), parts[length]):
            return _member_classes(r, node, found, parts[length + 1 :])
    return r.error(node, "no-such-class", ".".join(parts)) if is_surely_absent(parts) else r.unsure(node)


def is_surely_absent(parts: list[str]) -> bool:
    """For a name that was not found: only the JDK may use `java`, and it has all of its classes listed."""
    if not parts:
        return True
    if parts[0] == "java":
        return parts[1:2] != ["applet"]  # it is gone from later versions
    is_misspelt = libraries.is_library_package(".".join(["java", *parts[1:2]])) and parts[0] != "javax"
    return bool(KEYWORDS.intersection(parts)) or (is_misspelt and nearest(parts[0], ["java"]) is not None)


def _member_classes(r: Resolver, node: Node, outer: Type, names: list[str]) -> Type:
    for name in names:
        inner = member_class(r, outer, name)
        if inner is None:
            if outer is UNKNOWN or r.hierarchy.is_open(outer):
                return r.gap(node)
            return r.error(node, "no-such-class", f"{outer}.{name}")
        outer = inner
    return outer


def member_class(r: Resolver, outer: Type, name: str) -> Type | None:
    for above in r.hierarchy.ancestors(outer):
        if above in r.hierarchy.classes:
            if inner := r.hierarchy.classes[above].classes.get(name):
                return class_type(inner.name)
        elif above != "java.lang.Object" and libraries.is_library_class(f"{above}.{name}"):
            return class_type(f"{above}.{name}")
    return None


def in_package(r: Resolver, package: str, name: str) -> Type | None:
    qualified = f"{package}.{name}" if package else name
    return class_type(qualified) if qualified in r.hierarchy.classes or libraries.has_class(package, name) else None


def enclosing(r: Resolver, scope: Scope) -> Iterator[tuple[Scope, ClassSymbol]]:
    """The scope in each class around a point, from the inside out."""
    while scope.body.owner:
        yield scope, scope.body.owner
        scope = r.declared_in[scope.body.owner]


def find_type(r: Resolver, name: str, scope: Scope) -> Type | None:
    imports = scope.body.imports
    while True:
        if name in scope.types:
            return scope.types[name]
        owner = scope.body.owner
        if owner is None:
            break
        for variable in owner.type_parameters:
            if variable.name == name:
                return variable
        if inner := member_class(r, owner.type, name):
            return inner
        scope = r.declared_in[owner]
    return imports.classes.get(name) or in_package(r, imports.package, name) or _on_demand(r, name, imports)


def _on_demand(r: Resolver, name: str, imports: Imports) -> Type | None:
    if name in ("Record", "Package"):  # far more often a class in a file that is not here than java.lang's
        return None
    for package in imports.packages:
        if found := in_package(r, package, name):
            return found
    for owner, member in imports.statics:
        if member in (name, "*") and (found := member_class(r, owner, name)):
            return found
    qualified = libraries.in_java_base(name) if imports.has_java_base else None
    return class_type(qualified) if qualified else None


def may_be_inherited(r: Resolver, scope: Scope, name: str) -> bool:
    """Whether a name that was not found may come from a supertype or a static import that is not known."""
    statics = (owner for owner, member in scope.body.imports.statics if member in (name, "*"))
    return any(map(r.hierarchy.is_open, (*statics, *(owner.type for _, owner in enclosing(r, scope)))))


def missing_class(r: Resolver, node: Node, scope: Scope) -> Type:
    """An error only where the class cannot well be in a file or a library that is not here."""
    name = node.text
    if name in KEYWORDS or name == "var":
        return r.error(node, "else-without-if" if name == "else" else "misplaced", name)
    if r.has_said_enough or scope.body.imports.has_unknown_package or may_be_inherited(r, scope, name):
        return r.unsure(node)
    has_arguments = node.parent is not None and node.parent.kind == "generic_type"
    for package in libraries.packages_with(name):
        symbol = libraries.library_class(f"{package}.{name}") if package in _EVERYDAY_PACKAGES else None
        if symbol and (name not in _OFTEN_OWN or (has_arguments and symbol.type_parameters)):
            return r.error(node, "missing-import", name, symbol.name)
    own = [symbol.simple_name for symbol in r.hierarchy.classes.values()]
    imported = scope.body.imports.classes
    words = [word for word in _EVERYDAY_KEYWORDS if name[:1].islower() or word == name.lower()]
    meant = nearest(name, [*words, *_EVERYDAY_CLASSES, *own, *imported])
    is_lone = is_mentioned_once(node)
    is_slip = is_lone and name.rstrip("s0123456789") != (meant or "").rstrip("s0123456789")  # `Books` beside `Book`
    if meant and (is_slip or (meant not in own and meant not in imported) or meant.lower() == name.lower()):
        return r.error(node, "misspelt-name", name, meant)
    if name[:1].islower() and (is_lone or any(name in each.methods for each in r.hierarchy.classes.values())):
        return r.error(node, "no-such-class", name)
    return r.unsure(node)


def is_mentioned_once(name: Node) -> bool:
    """A slip of the fingers is; a class from elsewhere mostly is not."""
    mention = re.compile(rf"\b{re.escape(name.text)}\b")
    first = mention.search(name.source)
    return first is None or not mention.search(name.source, first.end())


def nearest(name: str, names: Iterable[str]) -> str | None:
    """The one of `names` that differs from `name` only in case, or else by a slip of one letter."""
    slips = 1 if len(name) > 2 else 0
    distances = ((OSA.distance(name.lower(), other.lower()), other) for other in names if other != name)
    distance, best = min(distances, default=(slips + 1, ""))
    return best if distance <= slips else None
