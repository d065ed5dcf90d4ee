"""The pass over a project's files, and over a fragment that stands in one of them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from kc_core.java import libraries
from kc_core.java.declared import ClassSymbol, VariableSymbol
from kc_core.java.errors import in_order
from kc_core.java.flow import check_flow
from kc_core.java.hierarchy import Hierarchy
from kc_core.java.rejections import Unsupported
from kc_core.java.resolver import (
    calls,
    classes,
    declarations,
    exceptions,
    functions,
    matching,
    names,
    operators,
    statements,
    switches,
    type_names,
)
from kc_core.java.resolver.scopes import Body, Imports, Results, Scope
from kc_core.java.resolver.state import Resolver, Rules
from kc_core.java.syntax import CLASS_KINDS, Node
from kc_core.java.typed import TypedTree, Unknown
from kc_core.java.types import Type, class_type

_RULES = Rules(
    {
        **names.EXPRESSIONS,
        **operators.EXPRESSIONS,
        **matching.EXPRESSIONS,
        **functions.EXPRESSIONS,
        **calls.EXPRESSIONS,
        **switches.EXPRESSIONS,
    },
    {**statements.STATEMENTS, **exceptions.STATEMENTS, **calls.STATEMENTS, **switches.STATEMENTS},
    classes.local_class,
)
_TOP_LEVEL = frozenset({*CLASS_KINDS, "import_declaration", "package_declaration", "module_declaration"})


class TypedProject(TypedTree):
    """A typed tree that remembers its scopes."""

    def __init__(
        self, files: Sequence[tuple[str, Node]], uses: TypedTree | None, is_slice: bool, in_interface: bool
    ) -> None:
        """Each file comes with the name that its class has if it is implicit."""
        super().__init__(Hierarchy(dict(uses.hierarchy.classes) if uses else {}))
        r = self._resolver = Resolver(self, _RULES)
        imports = [Imports() for _ in files]
        tops = [top for (name, tree), own in zip(files, imports, strict=True) for top in _enter(r, name, tree, own)]
        symbols = list(self.classes.values())
        for top in tops:
            top.is_partial = is_slice
        for (_, tree), own in zip(files, imports, strict=True):
            _import_all(r, tree, own)
        for symbol in symbols:
            declarations.declare_supertypes(r, symbol)
        for symbol in symbols:
            declarations.declare_members(r, symbol)
        for variable in tops[0].fields.values() if in_interface else ():
            variable.modifiers |= {"static", "final"}
        self.hierarchy.forget()
        try:
            for top in tops:
                classes.resolve_class(r, top)
            if not self.errors:
                self.errors = check_flow(self)
        except RecursionError:  # a chain of a hundred calls, or of as many constants
            self.unknown.append(Unknown(files[0][1].span, "code that is nested this deeply"))
        self.errors = in_order(self.errors)

    def variables_at(self, node: Node) -> dict[str, VariableSymbol]:
        """The locals, parameters and fields that a simple name can mean just before a node."""
        scope = self._scope_at(node)
        return names.visible_variables(self._resolver, scope) if scope else {}

    def fragment(self, fragment: Node, at: Node, wanted: Type | None = None) -> TypedTree:
        """The typed tree of a statement or an expression alone, as if it stood in place of `at`.

        An expression is converted to `wanted`, if that is given. A declaration in place of one of the same variable
        keeps that variable's symbol. Flow and checked exceptions are not looked at.
        """
        typed = TypedTree(self.hierarchy)
        r = Resolver(typed, _RULES, self._resolver)
        scope = self._scope_at(at)
        if scope is None:
            r.unsure(fragment)
            return typed
        inside = _detached(scope, self) if scope.yields or scope.body.function else scope
        try:
            if fragment.kind in _RULES.statements and (wanted is None or fragment.kind != "switch_expression"):
                r.statement(fragment, inside)
                self._keep_symbols(r, at)
            elif wanted is None or wanted.kind == "void":
                r.expression(fragment, inside)
            else:
                r.assign(fragment, inside, wanted)
        except Unsupported:
            r.unsure(fragment)
        for node, variable in typed.captures.items():
            if variable.is_reassigned:
                r.unsure(node)
        return typed

    def _keep_symbols(self, r: Resolver, at: Node) -> None:
        replaced = (self.variables[declarator.children[0]] for declarator in at.all("declarator"))
        for old in replaced:
            for node, new in r.typed.variables.items():
                if new.name == old.name and new.kind == "local":
                    r.typed.variables[node] = old
                    if new.type is not old.type:
                        r.unsure(node)  # the code after it was typed with the old one

    def _scope_at(self, node: Node) -> Scope | None:
        scopes = self._resolver.scopes
        above: Node | None = node
        while above and above not in scopes:
            above = above.parent
        return scopes[above] if above else None


def _detached(scope: Scope, typed: TypedTree) -> Scope:
    """The same scope, through which a fragment cannot change what the project's own lambda or switch has gathered."""

    def settled(results: Results | None) -> Results | None:
        return Results(typed.converted(results.inferred[0])) if results and results.inferred else results

    function = scope.body.function and replace(scope.body.function, captured=[])
    body = replace(scope.body, returns=settled(scope.body.returns), function=function)
    return Scope(body, scope.variables, scope.types, settled(scope.yields))


def _enter(r: Resolver, name: str, tree: Node, imports: Imports) -> list[ClassSymbol]:
    """The file's top-level classes."""
    scope, parts = Scope(Body(imports)), tree.named
    for part in parts:
        if part.kind == "package_declaration":
            imports.package = type_names.dotted(part.children[-2])
    if any(part.kind not in _TOP_LEVEL for part in parts):
        imports.has_java_base = True
        while name in r.typed.classes:
            name += "_"
        implicit = ClassSymbol(name, name, "class", imports.package, node=tree, is_implicit=True)
        imports.classes[name] = implicit.type
        return declarations.enter_body(r, implicit, tree, scope)[:1]
    tops = []
    for part in parts:
        if part.kind in CLASS_KINDS:
            other = type_names.in_package(r, imports.package, part["name"].text)
            symbol = r.typed.classes.get(other.name) if other else None
            if symbol and symbol not in tops:
                r.unsure(part["name"])  # files that were never meant to be compiled together
            else:
                tops += declarations.enter_class(r, part, scope)[:1]
    imports.classes.update({top.simple_name: class_type(top.name) for top in tops})
    return tops


def _import_all(r: Resolver, tree: Node, imports: Imports) -> None:
    has_code = False
    for at, node in enumerate(tree.named):
        if node.kind == "import_declaration" and not has_code:
            _import(r, node, imports)
        elif node.kind == "import_declaration" or (node.kind == "package_declaration" and at):
            r.error(node.children[0], "misplaced", node.children[0].text)
        elif node.kind != "package_declaration":
            has_code = True


def _import(r: Resolver, node: Node, imports: Imports) -> None:
    path, word = node.named[0], node.children[1]
    parts, is_all = type_names.dotted(path).split("."), node.children[-2].kind == "asterisk"
    name = ".".join(parts)
    if word.text == "module" and word.kind == "static":
        imports.has_java_base = True
        imports.has_unknown_package |= name != "java.base"
    elif word.kind == "static":
        owner = type_names.qualified_type(r, path, parts if is_all else parts[:-1])
        imports.statics.append((owner, "*" if is_all else parts[-1]))
    elif not is_all:
        if libraries.is_library_package(name) or len(parts) == 1:
            r.error(path, "import-of-package", name)
        else:
            imports.classes.setdefault(parts[-1], type_names.qualified_type(r, path, parts))
    elif libraries.is_library_package(name) or any(each.package == name for each in r.hierarchy.classes.values()):
        imports.packages.insert(0 if name == "java.util" else len(imports.packages), name)
        imports.has_unknown_package |= not name.startswith("java") and libraries.is_library_package(name)
    elif name in r.hierarchy.classes or libraries.is_library_class(name):
        imports.statics.append((class_type(name), "*"))
    elif type_names.is_surely_absent(parts):
        r.error(path, "no-such-package", name)
    else:
        imports.has_unknown_package = True
