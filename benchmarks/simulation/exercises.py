"""Exercises: solutions with places where a skill decides between right and wrong code, and tests to score them.

In the TOML files a place is written `skill: right ~ right # wrong ~ wrong`, and `$total` is a variable that each
student names in their own way. A method's test is `arguments -> result`, or for a void one `arguments -> arguments
afterwards`. A console program's is the lines typed, with `|` between them, and a class's is Java that calls `show`;
both must print what the first solution prints.
"""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from statistics import fmean

from kc_core.interpreter.program import Program, compile_unit
from kc_core.interpreter.world import World
from kc_core.java.project import Project
from kc_core.java.units import Unit
from kc_core.problems.calls import CallCase
from kc_core.problems.examples import Example
from kc_core.problems.notation import parse_call, parse_value

WEEKS = Path(__file__).parent / "exercises"
PROGRAM_WEEKS = Path(__file__).parent / "programs"  # they follow those of methods
SKILLS = ("comparisons", "logic", "branches", "arithmetic", "loops", "strings")
_TESTER = "class Tester {{ static void show(Object o) {{ System.out.println(o); }} void main() {{ {} }} }}"
_STEPS = 5_000
_PLACE = re.compile(r"`(.*?)`")


@dataclass(frozen=True)
class Place:
    skill: str
    right: tuple[str, ...]
    wrong: tuple[str, ...]


@dataclass(frozen=True)
class Solution:
    between: tuple[str, ...]  # the fixed code around the places
    places: tuple[Place, ...]

    def code(self, choices: Sequence[str]) -> str:
        return "".join(fixed + choice for fixed, choice in zip(self.between, (*choices, ""), strict=True))

    @property
    def right_code(self) -> str:
        return self.code([place.right[0] for place in self.places])


@dataclass(frozen=True, eq=False)
class Exercise:
    name: str
    assignment: str
    solutions: tuple[Solution, ...]
    tests: tuple[str, ...]
    any_order: bool
    kind: str = "method"  # or "console", or "class"

    @cached_property
    def examples(self) -> list[Example]:
        signature = _unit(self.solutions[0].right_code).signature
        examples = []
        for call, answer in (test.split(" -> ") for test in self.tests):
            is_void = signature.returns == "void"
            result, after = (
                (None, parse_call(answer, signature)) if is_void else (parse_value(answer, signature.returns), None)
            )
            examples.append(Example(parse_call(call, signature), result, after, self.any_order))
        return examples


@cache
def score(exercise: Exercise, code: str) -> float:
    """The share of the exercise's tests that the code passes when it is run."""
    if exercise.kind != "method":
        right = _outputs(exercise, exercise.solutions[0].right_code)
        return fmean(
            own is not None and own == wanted for own, wanted in zip(_outputs(exercise, code), right, strict=True)
        )
    program = compile_unit(_unit(code))
    cases = [CallCase(program.signature, example) for example in exercise.examples]
    return sum(case.passes(program) for case in cases) / len(cases)


@cache
def load_exercises(folder: Path = WEEKS) -> tuple[Exercise, ...]:
    """One file is one assignment."""
    return tuple(
        Exercise(
            name,
            path.stem.replace("-", " "),
            tuple(map(_solution, table["solutions"])),
            tuple(table["tests"]),
            table.get("any_order", False),
            table.get("kind", "method"),
        )
        for path in sorted(folder.glob("*.toml"))
        for name, table in tomllib.loads(path.read_text(encoding="utf-8")).items()
    )


@cache
def _outputs(exercise: Exercise, code: str) -> list[str | None]:
    """What a whole program prints in each test; None where it does not reach its end."""

    def compiled(**files: str) -> Program:
        return compile_unit(Unit.whole(Project.parse({f"{name}.java": text for name, text in files.items()})))

    if exercise.kind == "console":
        program = compiled(**{exercise.name: code})
        runs = [program.run_main(World(test.replace("|", "\n") + "\n"), _STEPS) for test in exercise.tests]
    else:
        testers = (compiled(Tester=_TESTER.format(test), **{exercise.name: code}) for test in exercise.tests)
        runs = [tester.run_main(World(), _STEPS) for tester in testers]
    return [run.printed if run.returned else None for run in runs]


def _solution(text: str) -> Solution:
    parts = _PLACE.split(text)
    places = []
    for place in parts[1::2]:
        skill, _, options = place.partition(": ")
        right, wrong = (tuple(option.strip() for option in side.split("~")) for side in options.split("#"))
        places.append(Place(skill, right, wrong))
    return Solution(tuple(parts[::2]), tuple(places))


def _unit(code: str) -> Unit:
    unit = Unit.parse(code)
    if unit is None:
        raise ValueError(f"an exercise has a syntax error:\n{code}")
    return unit
