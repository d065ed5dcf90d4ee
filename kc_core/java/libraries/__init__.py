"""What the JDK and the test libraries declare, read from this folder's tables one class and one name at a time.

A table has paragraphs. One lists packages, a line each: the name, `base` if java.base exports it, `:`, its classes.
Each other declares a class, its superclass first. Members are public unless marked, and `new` is a constructor:

    java.util.ArrayList<E> class extends AbstractList<E>, List<E>
      new(int)
      static <T extends Comparable<? super T>> void sort(List<T>, T...) throws java.io.IOException
      static final int LIMIT = 10

Classes of java.lang and java.util, and those of the class's own package, need no package. A class that is marked
`partial` may have other members, so using one is unknown and no error. Lines that start with `#` are comments.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from kc_core.java.declared import CONSTRUCTOR, ClassSymbol, MethodSymbol, VariableSymbol
from kc_core.java.types import (
    ANY,
    FLOATING,
    OBJECT,
    PRIMITIVES,
    VOID,
    Type,
    array_of,
    class_type,
    type_variable,
    wildcard,
    without_package,
)

_TOKEN = re.compile(r"\.\.\.|\[\]|[\w$]+(?:\.[\w$]+)*|\S")
_CLASS_NAME = re.compile(r"[\w.]+")
_MODIFIERS = frozenset({"static", "final", "abstract", "default", "protected", "enum", "sealed", "partial"})
_NEAREST_PACKAGES = ("java.lang", "java.util")


class _Tables:
    def __init__(self) -> None:
        self.paragraphs: dict[str, str] = {}
        self.packages: dict[str, set[str]] = {}  # each one's classes, nested ones as `Map.Entry`
        self.base: list[str] = []
        for path in sorted(Path(__file__).parent.glob("*.txt")):
            for paragraph in path.read_text(encoding="utf-8").split("\n\n"):
                while paragraph.startswith("#"):
                    paragraph = paragraph.partition("\n")[2]
                if paragraph.startswith("package "):
                    self._add_packages(paragraph)
                elif match := _CLASS_NAME.match(paragraph):
                    self.paragraphs[match[0]] = paragraph
                    if not match[0].startswith("java."):
                        self.packages.setdefault(_package_of(match[0]), set()).add(without_package(match[0]))

    def _add_packages(self, paragraph: str) -> None:
        for line in paragraph.splitlines():
            head, _, names = line.partition(":")
            _, package, *base = head.split()
            self.packages[package] = set(names.split())
            if base:
                self.base.append(package)


_tables = cache(_Tables)


def is_library_package(package: str) -> bool:
    return package in _tables().packages


def has_class(package: str, name: str) -> bool:
    return name in _tables().packages.get(package, ())


def is_library_class(name: str) -> bool:
    """Whether a library has a class of this qualified name, be its members known or not."""
    return has_class(_package_of(name), without_package(name))


def is_library_name(word: str) -> bool:
    """Whether any class or member in the tables is called so."""
    return word in _all_names()


@cache
def _all_names() -> frozenset[str]:
    return frozenset(re.findall(r"\w+", " ".join(_tables().paragraphs.values())))


def in_java_base(name: str) -> str | None:
    """The qualified name of the class that a compact source file means by a simple name."""
    return next((f"{p}.{name}" for p in (*_NEAREST_PACKAGES, *_tables().base) if has_class(p, name)), None)


def packages_with(name: str) -> list[str]:
    """The packages from which a class of this simple name can be imported, the likeliest first."""
    found = [package for package, names in _tables().packages.items() if name in names]
    return sorted(found, key=lambda package: (package not in _tables().base, len(package)))


def library_class(name: str) -> ClassSymbol | None:
    """None where its members are not known."""
    return _read_class(name) if name in _tables().paragraphs else None


@cache
def parse_type(spelling: str) -> Type:
    """The type that a Signature spells so. A name that java.base lacks is a class in no package."""
    return _Reader(re.sub(r"\?(extends|super)", r"? \1 ", spelling), "", {}).type()


def _package_of(name: str) -> str:
    return name.removesuffix(without_package(name))[:-1]


@cache
def _read_class(name: str) -> ClassSymbol:
    header, *lines = _tables().paragraphs[name].splitlines()
    package = _package_of(name)
    reader = _Reader(header[len(name) :], package, {})
    parameters = reader.type_parameters(name)
    modifiers = reader.modifiers()
    kind = "enum" if "enum" in modifiers else reader.take()
    supertypes = reader.types() if reader.skip("extends") else ()
    symbol = ClassSymbol(name, name.rpartition(".")[2], kind, package, modifiers, parameters)
    symbol.is_partial = "partial" in modifiers
    if kind == "interface":
        symbol.interfaces = supertypes
    elif name != OBJECT.name:
        symbol.superclass, symbol.interfaces = supertypes[0] if supertypes else OBJECT, supertypes[1:]
    methods: dict[str, list[str]] = {}
    for line in lines:
        declaration, _, value = line.partition(" = ")
        if line.lstrip().startswith("#"):
            continue
        if "(" in declaration:
            method = declaration.partition("(")[0].rpartition(" ")[2]
            methods.setdefault(CONSTRUCTOR if method == "new" else method, []).append(line)
        else:
            variable = _read_field(symbol, declaration, value)
            symbol.fields[variable.name] = variable
    symbol.methods = _LazyMethods(symbol, methods)
    return symbol


def _member_reader(owner: ClassSymbol, line: str) -> _Reader:
    return _Reader(line, owner.package, {variable.name: variable for variable in owner.type_parameters})


def _read_field(owner: ClassSymbol, declaration: str, value: str) -> VariableSymbol:
    reader = _member_reader(owner, declaration)
    modifiers, java_type = reader.modifiers(), reader.type()
    variable = VariableSymbol(reader.take(), java_type, "field", None, modifiers, owner)
    if value:
        variable.constant = float(value) if java_type in FLOATING else json.loads(value)
    return variable


def _read_method(owner: ClassSymbol, name: str, line: str) -> MethodSymbol:
    reader = _member_reader(owner, line)
    modifiers, variables = reader.modifiers(), reader.type_parameters(owner.name + line)
    returns = VOID if name == CONSTRUCTOR else reader.type()
    reader.take()
    reader.skip("(")
    parameters = () if reader.skip(")") else reader.types()
    reader.skip(")")
    throws = reader.types() if reader.skip("throws") else ()
    if owner.is_interface and not modifiers & {"static", "default"}:
        modifiers |= {"abstract"}
    return MethodSymbol(name, owner, parameters, returns, modifiers, variables, throws, "..." in line)


class _LazyMethods(Mapping[str, list[MethodSymbol]]):
    def __init__(self, owner: ClassSymbol, lines: dict[str, list[str]]) -> None:
        self._owner = owner
        self._lines = lines
        self._read: dict[str, list[MethodSymbol]] = {}

    def __getitem__(self, name: str) -> list[MethodSymbol]:
        if name not in self._read:
            self._read[name] = [_read_method(self._owner, name, line) for line in self._lines[name]]
        return self._read[name]

    def __contains__(self, name: object) -> bool:
        return name in self._lines

    def __iter__(self) -> Iterator[str]:
        return iter(self._lines)

    def __len__(self) -> int:
        return len(self._lines)


class _Reader:
    def __init__(self, text: str, package: str, variables: dict[str, Type]) -> None:
        self._tokens = ["", *reversed(_TOKEN.findall(text))]  # a stack
        self._package = package
        self._variables = variables

    def take(self) -> str:
        return self._tokens.pop() if len(self._tokens) > 1 else ""

    def skip(self, token: str) -> bool:
        return self._tokens[-1] == token and bool(self.take())

    def modifiers(self) -> frozenset[str]:
        found = set()
        while self._tokens[-1] in _MODIFIERS:
            found.add(self.take())
        return frozenset(found if "protected" in found else found | {"public"})

    def type_parameters(self, declared_by: str) -> tuple[Type, ...]:
        if self._tokens[-1] != "<":
            return ()
        variables, depth, previous = [], 0, ""
        for token in reversed(self._tokens):  # a bound may mention a later variable
            if depth == 1 and previous in ("<", ","):
                variables.append(type_variable(token, declared_by))
            depth, previous = depth + (token == "<") - (token == ">"), token
            if not depth:
                break
        self._variables |= {variable.name: variable for variable in variables}
        for variable in variables:
            del self._tokens[-2:]
            if self.skip("extends"):
                variable.bounds = self.types("&")
        self.skip(">")
        return tuple(variables)

    def types(self, separator: str = ",") -> tuple[Type, ...]:
        found = [self.type()]
        while self.skip(separator):
            found.append(self.type())
        return tuple(found)

    def type(self) -> Type:
        name = self.take()
        if name == "?":
            return wildcard(self.take(), self.type()) if self._tokens[-1] in ("extends", "super") else ANY
        found = VOID if name == "void" else PRIMITIVES.get(name) or self._variables.get(name)
        if found is None:
            arguments = self.types() if self.skip("<") else ()
            if arguments:
                self.skip(">")
            found = class_type(self._qualified(name), arguments)
        while self.skip("[]") or self.skip("..."):
            found = array_of(found)
        return found

    def _qualified(self, name: str) -> str:
        return f"{self._package}.{name}" if has_class(self._package, name) else in_java_base(name) or name
