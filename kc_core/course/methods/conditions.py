"""Conditions on a problem's inputs, written in Java: an instructor's own, and those inferred from disagreement."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import permutations
from statistics import fmean
from typing import Any

from kc_core.course.inputs import REAL, WHOLE, element_type
from kc_core.interpreter.program import compile_unit
from kc_core.java.rejections import Rejected
from kc_core.java.syntax import parse_expression
from kc_core.java.units import Unit
from kc_core.model.problems import Problem
from kc_core.problems.notation import ExampleError

MIN_TROUBLE = 0.08  # the share of solutions that must part ways outside a condition for it to be inferred
MIN_CONTRAST = 3  # and how many times rarer that must be inside it


def leaves(value: Any) -> Iterator[Any]:
    """The numbers, strings and so on in a value of any depth."""
    if isinstance(value, list | tuple):
        for item in value:
            yield from leaves(item)
    else:
        yield value


SHAPES: dict[str, Callable[[Any], bool]] = {
    "sorted": lambda items: list(items) == sorted(items),
    "distinct": lambda items: len(set(leaves(list(items)))) == len(list(leaves(list(items)))),
    "nonNegative": lambda items: all(item >= 0 for item in leaves(items)),
    "positive": lambda items: all(item > 0 for item in leaves(items)),
    "lowerCase": lambda items: all(item == item.lower() for item in leaves(items)),
    "rectangular": lambda rows: len({len(row) for row in rows}) <= 1,
    "square": lambda rows: all(len(row) == len(rows) for row in rows),
}
_SHAPE_CALL = re.compile(rf"(?<![\w.])({'|'.join(SHAPES)})\(\s*([\w$]+)\s*\)")


class Condition:
    """A boolean expression of the parameters, which may also use the `SHAPES`, as in `sorted(a) && a.length > 0`."""

    def __init__(self, text: str, problem: Problem) -> None:
        self.text = text
        types = dict(zip(problem.parameter_names, problem.signature.parameters, strict=True))
        declared = [f"{java_type} {name}" for name, java_type in types.items()]
        listed = f"the parameters are ({', '.join(declared)})"
        uses = dict.fromkeys(_SHAPE_CALL.findall(text))
        for shape, name in uses:
            if name not in types or shape not in _shapes_of(types[name]):
                raise ExampleError(f"{shape}({name}) does not apply: {listed}")
        self._shapes = [(SHAPES[shape], problem.parameter_names.index(name)) for shape, name in uses]
        declared += [f"boolean {shape}${name}" for shape, name in uses]
        expression = _SHAPE_CALL.sub(r"\1$\2", text)
        unit = Unit.parse(f"boolean valid({', '.join(declared)}) {{ return {expression}; }}")
        if unit is None or parse_expression(expression) is None:
            raise ExampleError(f"'{text}' is not a Java condition such as 'n >= 0'; {listed}")
        try:
            self._program = compile_unit(unit)
        except Rejected as error:
            raise ExampleError(f"'{text}' cannot be used as a condition: {error}; {listed}") from error

    def holds(self, arguments: Sequence[Any]) -> bool:
        shapes = (None not in leaves(arguments[at]) and shape(arguments[at]) for shape, at in self._shapes)
        return self._program.run((*arguments, *shapes)).result is True


def infer_conditions(problem: Problem, inputs: Sequence[Sequence[Any]], trouble: Sequence[float]) -> list[Condition]:
    """The usual preconditions outside which solutions disagree or throw; `trouble` is their share for each input."""
    inferred: list[Condition] = []
    remaining = set(range(len(inputs)))
    conditions = [Condition(text, problem) for text in _usual_conditions(problem)] if any(trouble) else []
    outside = {c: {at for at in remaining if not c.holds(inputs[at])} for c in conditions}
    while True:
        scores = {}
        for condition, excluded in outside.items():
            out, inside = remaining & excluded, remaining - excluded
            if len(out) >= 3 and len(inside) >= 12:
                outer, inner = fmean(trouble[at] for at in out), fmean(trouble[at] for at in inside)
                if outer >= max(MIN_TROUBLE, MIN_CONTRAST * inner):
                    scores[condition] = (outer - inner) * len(out) ** 0.5
        if not scores:
            return inferred
        inferred.append(max(scores, key=scores.__getitem__))
        remaining -= outside[inferred[-1]]


def _shapes_of(java_type: str) -> list[str]:
    element = element_type(java_type)
    if element and element_type(element):
        return ["rectangular", "square", *(shape for shape in _shapes_of(element) if shape != "sorted")]
    if element in WHOLE | REAL:
        return ["sorted", "distinct", "nonNegative", "positive"]
    if (element or java_type) in ("String", "char", "Character"):
        return ["lowerCase", "distinct", "sorted"]
    return []


def _usual_conditions(problem: Problem) -> Iterator[str]:
    types = dict(zip(problem.parameter_names, problem.signature.parameters, strict=True))
    lengths = {name: length for name, java_type in types.items() if (length := _length_of(name, java_type))}
    numbers = [name for name, java_type in types.items() if java_type in WHOLE | REAL]
    for name, length in lengths.items():
        yield from (f"{length} >= {least}" for least in (1, 2, 3))
        yield from (f"{shape}({name})" for shape in _shapes_of(types[name]) if types[name] != "String")
        yield from [f"lowerCase({name})"] * (types[name] == "String")
        yield from (f"{index} {below} {length}" for index in numbers for below in ("<=", "<"))
    for name in numbers:
        yield from (f"{name} {bound}" for bound in (">= 0", "!= 0", "> 0", "> 1", "<= 20", "<= 12"))
    yield from (f"{low} <= {high}" for low, high in permutations(numbers[:3], 2))
    yield from (f"{one} == {other}" for one, other in permutations(lengths.values(), 2) if one < other)


def _length_of(name: str, java_type: str) -> str | None:
    if java_type.endswith("[]"):
        return f"{name}.length"
    return f"{name}.length()" if java_type == "String" else f"{name}.size()" if "<" in java_type else None
