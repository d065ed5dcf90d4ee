"""More lessons for SANN: passing code with one slip, labelled by running it on the problem's examples."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from random import Random

from kc_core.course.corpus import Sample, by_problem
from kc_core.course.mutants import mutations
from kc_core.interpreter.program import Program, compile_unit
from kc_core.java.edits import TextEdit, apply
from kc_core.java.rejections import Rejected
from kc_core.java.syntax import Node
from kc_core.java.units import Unit
from kc_core.model.features.sann_input import SannInput
from kc_core.model.features.subtrees import Subtrees
from kc_core.model.problems import Problem, Problems
from kc_core.parallel import map_batches
from kc_core.problems.calls import CallCase
from kc_core.progress import Progress
from kc_core.training.lessons import Lesson, changed_tokens, owners_of

MAX_MUTANTS = 48_000  # a larger class brings its own variety
MOST_OF_ONE_SOLUTION = 40
_MOST_SWAPS = 3
_STEPS = 5_000


@dataclass(frozen=True)
class _Task:
    problem: Problem
    solutions: list[tuple[str, Unit]]  # with their students
    each: int
    seed: int


def mutant_lessons(
    samples: Sequence[Sample], problems: Problems, count: int, seed: int, progress: Progress
) -> list[Lesson]:
    """About `count` of them. A mutant that still passes is kept too, as one more way of being right."""
    passing = by_problem(sample for sample in samples if sample.submission.passed)
    runnable = [problem for problem in problems if problem.examples and problem.key in passing]
    tasks = []
    for problem in runnable:
        share = min(count, MAX_MUTANTS) // len(runnable)
        distinct = {tuple(Subtrees(s.unit).words): (s.submission.student, s.unit) for s in passing[problem.key][:share]}
        if distinct:
            each = min(MOST_OF_ONE_SOLUTION, round(share / len(distinct)))
            tasks.append(_Task(problem, list(distinct.values()), each, seed))
    lessons = []
    for done, found in enumerate(map_batches(_mutate_batch, tasks, 1), 1):
        lessons += found
        progress("Labelling mutants", done, len(tasks))
    return lessons


def _mutate_batch(tasks: Sequence[_Task]) -> list[list[Lesson]]:
    return [_mutate(task) for task in tasks]


def _mutate(task: _Task) -> list[Lesson]:
    random = Random(f"{task.seed} {task.problem.key}")
    cases = [CallCase(task.problem.signature, example) for example in task.problem.examples]
    lessons = []
    for student, unit in task.solutions:
        program = _compiled(unit)
        if not program or not all(case.passes(program, _STEPS) for case in cases):
            continue
        original, choices = Subtrees(unit), list(mutations(unit, program).items())
        texts = [
            _replaced(node, random.choice(slips))
            for node, slips in random.sample(choices, min(task.each, len(choices)))
        ]
        for text in dict.fromkeys([*texts, *_with_parameters_swapped(unit)]):
            if mutant := _compiled(Unit.parse(text, unit.owner)):
                passes, table = all(case.passes(mutant, _STEPS) for case in cases), Subtrees(mutant.unit)
                faults = () if passes else owners_of(table, changed_tokens(original, table)[1])
                lessons.append(Lesson(student, SannInput.of(table, task.problem.key, True), not passes, faults, True))
    return lessons


def _with_parameters_swapped(unit: Unit) -> Iterator[str]:
    """Where a problem is symmetric in two parameters, this is a solution that perhaps nobody wrote."""
    uses = {use: variable for use, variable in unit.variables.items() if variable.role == "parameter"}
    for first, second in islice(combinations(dict.fromkeys(uses.values()), 2), _MOST_SWAPS):
        if first.type == second.type:
            other = {first: second.name, second: first.name}
            swapped = (use for use, variable in uses.items() if variable in other and use is not variable.declaration)
            yield apply(unit.text, [TextEdit(use.span, other[uses[use]]) for use in swapped])


def _compiled(unit: Unit | None) -> Program | None:
    try:
        return compile_unit(unit) if unit else None
    except Rejected:
        return None


def _replaced(node: Node, text: str) -> str:
    assert node.parent
    if node.parent.kind in ("binary_expression", "unary_expression", "cast_expression") and " " in text:
        text = f"({text})"
    return node.source[: node.start] + text + node.source[node.end :]
