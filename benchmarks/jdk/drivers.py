"""A `main` for each of a project's classes, which makes objects of it, calls its methods and prints what they give."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from benchmarks.jdk.inputs import Inputs
from kc_core.interpreter.shapes import BUILDER, fits_in_example, shape_of
from kc_core.java.declared import ClassSymbol, MethodSymbol
from kc_core.java.project import Project
from kc_core.java.types import OBJECT, STRING, VOID, Type, boxed, is_immutable, substitute, unboxed
from kc_core.problems.notation import java_literal

_OBJECTS = 2
_ROUNDS = 3  # through all the methods
_MADE_AS = {"List": "ArrayList", "Collection": "ArrayList", "Set": "HashSet"}


def drivers_for(project: Project, inputs: Inputs) -> dict[str, str]:
    calls = enumerate(calls_by_class(project, inputs).items())
    return {f"Driver{n}.java": driver(f"Driver{n}", symbol.package, statements) for n, (symbol, statements) in calls}


def calls_by_class(
    project: Project, inputs: Inputs, is_wanted: Callable[[MethodSymbol], bool] = lambda _: True
) -> dict[ClassSymbol, list[str]]:
    """The statements of each class's driver."""
    classes = (symbol for symbol in project.typed.classes.values() if not symbol.outer and not symbol.is_implicit)
    written = {symbol: _Writer(project, inputs, symbol, is_wanted).statements() for symbol in classes}
    return {symbol: statements for symbol, statements in written.items() if statements}


def driver(name: str, package: str, statements: Iterable[str]) -> str:
    main = "public static void main(String[] arguments) {\n" + "\n".join(statements) + "\n}"
    return f"{f'package {package}; ' if package else ''}class {name} {{ {main} }}"


class _Writer:
    def __init__(
        self, project: Project, inputs: Inputs, symbol: ClassSymbol, is_wanted: Callable[[MethodSymbol], bool]
    ) -> None:
        self.is_wanted = is_wanted
        self.classes = project.typed.classes
        self.inputs = inputs
        self.random = inputs.random
        self.symbol = symbol
        self.bindings = dict.fromkeys(symbol.type_parameters, STRING)

    def statements(self) -> list[str]:
        symbol = self.symbol
        methods = [method for named in symbol.methods.values() for method in named if self._can_call(method)]
        methods = [method for method in methods if not method.is_constructor and method.name != "main"]
        made = [self._object(symbol, 2) for _ in range(_OBJECTS)] if not all(m.is_static for m in methods) else []
        names = [f"o{number}" for number, text in enumerate(made) if text]
        statements = [f"{symbol.name} {name} = null;" for name in names]
        statements += [attempt(f"o{number} = {text}") for number, text in enumerate(made) if text]
        for _ in range(_ROUNDS):
            for method in self.random.sample(methods, len(methods)):
                arguments = self._arguments(method, 2, names)
                if arguments is not None and (names or method.is_static):
                    call = f"{symbol.name if method.is_static else self.random.choice(names)}.{method.name}{arguments}"
                    statements.append(attempt(printing(call, method.returns)))
        return statements

    def _can_call(self, method: MethodSymbol) -> bool:
        is_near = "public" in method.modifiers or method.owner.package == self.symbol.package
        return is_near and "private" not in method.modifiers and not method.type_parameters and self.is_wanted(method)

    def _arguments(self, method: MethodSymbol, depth: int, names: list[str]) -> str | None:
        values = [self._value(substitute(wanted, self.bindings), depth, names) for wanted in method.parameter_types]
        return f"({', '.join(filter(None, values))})" if all(values) else None

    def _object(self, symbol: ClassSymbol, depth: int) -> str | None:
        is_near = "public" in symbol.modifiers or symbol.package == self.symbol.package
        if not is_near or "private" in symbol.modifiers or symbol.has_outer_instance:
            return None
        if symbol.enum_constants:
            return f"{symbol.name}.{self.random.choice(symbol.enum_constants).name}"
        constructors = [constructor for constructor in symbol.constructors if self._can_call(constructor)]
        is_bounded = any(parameter.bounds not in ((), (OBJECT,)) for parameter in symbol.type_parameters)
        if not depth or not constructors or symbol.kind == "enum" or "abstract" in symbol.modifiers or is_bounded:
            return None
        arguments = self._arguments(self.random.choice(constructors), depth - 1, [])
        return arguments and f"new {symbol.name}{arguments}"

    def _value(self, java_type: Type, depth: int, names: list[str]) -> str | None:
        if names and (java_type is OBJECT or java_type.name == self.symbol.name):
            return f"({java_type.name}) {self.random.choice(names)}"
        if java_type.name in self.classes:
            return self._object(self.classes[java_type.name], depth)
        shape = shape_of(java_type)
        if shape == "scalar" and is_immutable(java_type):
            literal = java_literal(self.inputs.value(java_type), java_type)
            return f"({_spelled(java_type)}) ({unboxed(java_type)}) ({literal})"
        if java_type is BUILDER or shape in ("scalar", "map") or (shape == "array" and "<" in str(java_type)):
            return None
        element = java_type.arguments[0]
        items = [self._value(element, depth, names) for _ in range(self.random.randrange(1, 5))]
        if not all(items) or not (fits_in_example(element) or element.name in self.classes):
            return None
        listed = ", ".join(filter(None, items))
        if shape == "array":
            return f"new {_spelled(java_type)} {{{listed}}}"
        name = java_type.name.removeprefix("java.util.")
        return (
            f"new java.util.{_MADE_AS.get(name, name)}<{_spelled(boxed(element))}>(java.util.Arrays.asList({listed}))"
        )


def _spelled(java_type: Type) -> str:
    if java_type.is_array:
        return _spelled(java_type.element) + "[]"
    inside = ", ".join(map(_spelled, java_type.arguments))
    return java_type.name + (f"<{inside}>" if inside else "")


def printing(call: str, returns: Type) -> str:
    if returns is VOID:
        return call
    if returns.is_array:
        call = f"java.util.Arrays.deepToString(new Object[] {{{call}}})"
    return f"System.out.println({call})"


def attempt(statement: str) -> str:
    return f"try {{ {statement}; }} catch (Exception e) {{ System.out.println(e.getClass().getName()); }}"
