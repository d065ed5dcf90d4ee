"""What to try a problem's programs on: console sessions, and drivers that call the members of its classes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import regex

from benchmarks.jdk.drivers import attempt, calls_by_class, driver
from benchmarks.jdk.inputs import Inputs
from kc_core.course.console.samples import repeats_itself, varied
from kc_core.course.console.typist import Input, Typist, reads_input
from kc_core.interpreter.program import Program
from kc_core.interpreter.shapes import Value
from kc_core.java import types
from kc_core.java.declared import MethodSymbol
from kc_core.java.project import Project
from kc_core.java.units import Unit

BETWEEN_CALLS = "\x1e"  # a driver prints it after each statement
_SESSIONS = 40
_DRIVERS_A_CLASS = 6
_WORDS = ("Uma", "Theo", "quince", "Rosalind", "yam", "two words")
_CALL = regex.compile(
    r"""(?:(?<name>\w+) = )?(?<call>(?:new )?[\w.]+(?<list>\((?:"(?:\\.|[^"\\])*"|'.'|[^()"]|(?&list))*\)))"""
    r"(?: (?<times>\d+) times)?(?:; )?"
)


class Driver(NamedTuple):
    name: str
    package: str
    statements: tuple[str, ...]

    @property
    def file(self) -> dict[str, str]:
        marked = (f"{statement} System.out.print((char) {ord(BETWEEN_CALLS)});" for statement in self.statements)
        return {f"{self.name}.java": driver(self.name, self.package, marked)}

    def fits(self, project: Project) -> bool:
        typed = Project.parse(self.file, uses=project).typed
        return not typed.errors and not typed.unknown


Trial = Input | Driver


def fresh_trials(passing: Sequence[Program], samples: Sequence[str], random: Random) -> list[Trial]:
    """A `main` that reads nothing is a demonstration, where the programs have methods in common."""
    drivers = _drivers([program.unit for program in passing], random)
    with_main = [program for program in passing if program.unit.has_main]
    if drivers and not any(map(reads_input, with_main)):
        return [*drivers]
    typists = [Typist(program, samples, random, lambda _: True) for program in with_main]
    in_rows = any(" " in line.strip() for sample in samples for line in sample.splitlines())
    sessions = [random.choice(typists).session(in_rows) for _ in range(_SESSIONS if typists else 0)]
    sessions += [varied(samples, random) for _ in range(_SESSIONS // 2 if samples else 0)]
    may_repeat = any(map(repeats_itself, samples))
    return [*(s for s in dict.fromkeys(sessions) if s and (may_repeat or not repeats_itself(s.typed))), *drivers]


def driver_of_example(example: str, name: str, unit: Unit) -> Driver | None:
    """The calls that a hint's example opens with. None unless they are Java as they stand."""
    statements, at = [], 0
    while match := _CALL.match(example, at):
        at, call = match.end(), match["call"]
        statements.append(f"var {match['name']} = {call};" if match["name"] else f"{call};" * int(match["times"] or 1))
    for symbol in unit.typed.classes.values() if statements else ():
        for last in (call, f"{symbol.name}.{call}"):
            for shown in (f"System.out.println({last})", last):
                found = Driver(name, symbol.package, (*statements[:-1], attempt(shown)))
                if found.fits(unit.project):
                    return found
    return None


def _drivers(units: Sequence[Unit], random: Random) -> list[Driver]:
    shared = set.intersection(*({_identity(method) for method in _methods(unit)} for unit in units))
    inputs = _OrdinaryInputs(units[0], random, nulls=0)
    drivers: list[Driver] = []
    for _ in range(_DRIVERS_A_CLASS):
        for symbol, statements in calls_by_class(units[0].project, inputs, lambda m: _identity(m) in shared).items():
            drivers.append(Driver(f"Driver{len(drivers)}", symbol.package, tuple(statements)))
    return [each for each in drivers if all(each.fits(unit.project) for unit in units)]


def _methods(unit: Unit) -> Iterator[MethodSymbol]:
    for symbol in unit.typed.classes.values():
        methods = (*symbol.constructors, *(method for named in symbol.methods.values() for method in named))
        yield from (method for method in methods if "private" not in method.modifiers)


def _identity(method: MethodSymbol) -> tuple[str, str, bool]:
    return method.owner.name, method.key, method.is_static


class _OrdinaryInputs(Inputs):
    """A few programs agree by chance on values that no exercise has in mind, such as NaN."""

    def value(self, java_type: types.Type) -> Value:
        plain = types.unboxed(java_type)
        number = self.random.choice((self.random.randint(1, 12), min(self.random.choice(self.numbers), 120)))
        if plain in (types.INT, types.LONG):
            return number
        if plain in types.FLOATING:
            return number + self.random.choice((0.0, 0.0, 0.5, 0.25))
        return self.random.choice(_WORDS) if plain is types.STRING else super().value(java_type)
