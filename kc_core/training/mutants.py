"""More training examples for SANN: passing code with one mutation, labelled by running it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, combinations, islice
from random import Random
from statistics import fmean

from kc_core.course.corpus import Sample, by_problem
from kc_core.course.mutants import mutations
from kc_core.interpreter.program import Program
from kc_core.java.edits import Edits, TextEdit
from kc_core.java.rejections import Rejected
from kc_core.java.syntax import Node, parse_expression, parse_statement
from kc_core.java.units import Unit
from kc_core.model.features.sann_input import SannInput
from kc_core.model.features.subtrees import Subtrees
from kc_core.model.problems import Problem, Problems
from kc_core.parallel import map_batches
from kc_core.problems.case import Case
from kc_core.problems.grading import runnable
from kc_core.progress import Progress
from kc_core.training.examples import TrainingExample, changed_tokens, owners_of

MOST_SUBTREES = 700_000  # in all the mutants, which is what takes the time; a larger class brings its own variety
MOST_OF_ONE_SOLUTION = 40
_MOST_SWAPS = 3
_FEWEST_STEPS = 2_000
_SLOWDOWN = 5  # a mutant that takes this many times the steps of its solution counts as endless
_MOST_CASES = 40

Budgets = Sequence[tuple[Case, int]]


@dataclass(frozen=True)
class _Task:
    problem: Problem
    solutions: list[tuple[str, Unit]]  # with their students
    each: int
    seed: int


def mutant_examples(
    samples: Sequence[Sample], problems: Problems, count: int, seed: int, progress: Progress
) -> list[TrainingExample]:
    """About `count` of them. A mutant that still passes is kept too, as one more way of being right."""
    passing = by_problem(sample for sample in samples if sample.submission.passed)
    judged = [problem for problem in problems if problem.has_examples and problem.key in passing]
    tasks = []
    for problem in judged:
        own = passing[problem.key]
        size = fmean(len(Subtrees(sample.unit)) for sample in own[:5])
        share = int(min(count, MOST_SUBTREES / size) / len(judged))
        distinct = {tuple(Subtrees(s.unit).words): (s.submission.student, s.unit) for s in own[:share]}
        if distinct:
            each = min(MOST_OF_ONE_SOLUTION, round(share / len(distinct)))
            tasks.append(_Task(problem, list(distinct.values()), each, seed))
    examples = []
    for done, found in enumerate(map_batches(_mutate_batch, tasks, 1), 1):
        examples += found
        progress("Labelling mutants", done, len(tasks))
    return examples


def _mutate_batch(tasks: Sequence[_Task]) -> list[list[TrainingExample]]:
    return [_mutate(task) for task in tasks]


def _mutate(task: _Task) -> list[TrainingExample]:
    random = Random(f"{task.seed} {task.problem.key}")
    examples = []
    for student, unit in task.solutions:
        program = runnable(unit)
        budgets = _budgets(program, task.problem.suite_for(unit).cases[:_MOST_CASES]) if program else None
        if not program or not budgets:
            continue
        original = Subtrees(unit)
        for mutant, passes in chain(_mutants(program, budgets, task.each, random), _swapped(unit, budgets)):
            table = Subtrees(mutant)
            faults = () if passes else owners_of(table, changed_tokens(original, table)[1])
            examples.append(
                TrainingExample(student, SannInput.of(table, task.problem.key, True), not passes, faults, True)
            )
    return examples


def _budgets(program: Program, cases: Sequence[Case]) -> Budgets | None:
    """Each case with the steps that a mutant gets; None where the solution itself does not pass."""
    budgets = []
    for case in cases:
        if not case.passes(program):
            return None
        budgets.append((case, max(_FEWEST_STEPS, _SLOWDOWN * program.steps_used)))
    return budgets


def _passes(program: Program, budgets: Budgets) -> bool:
    return all(case.passes(program, steps) for case, steps in budgets)


def _mutants(program: Program, budgets: Budgets, count: int, random: Random) -> Iterator[tuple[Unit, bool]]:
    """Each is run in a hole of the solution's program, which saves compiling it."""
    unit = program.unit
    choices = list(mutations(unit, program).items())
    for node, texts in random.sample(choices, min(count, len(choices))):
        text = random.choice(texts)
        try:
            hole = program.open(node)
            fragment = parse_expression(text) if hole.type else parse_statement(text)
            if fragment is None:
                continue
            hole.code = hole.compile(fragment)
        except Rejected:
            continue
        if mutant := unit.edited((_replacing(node, text),)):
            yield mutant, _passes(hole.program, budgets)


def _swapped(unit: Unit, budgets: Budgets) -> Iterator[tuple[Unit, bool]]:
    for edits in () if unit.is_whole else _with_parameters_swapped(unit):
        if (mutant := unit.edited(edits)) and (program := runnable(mutant)):
            yield mutant, _passes(program, budgets)


def _with_parameters_swapped(unit: Unit) -> Iterator[Edits]:
    """Where a problem is symmetric in two parameters, this is a solution that perhaps nobody wrote."""
    uses = {use: variable for use, variable in unit.variables.items() if variable.role == "parameter"}
    for first, second in islice(combinations(dict.fromkeys(uses.values()), 2), _MOST_SWAPS):
        if first.type == second.type:
            other = {first: second.name, second: first.name}
            swapped = (use for use, variable in uses.items() if variable in other and use is not variable.declaration)
            yield tuple(TextEdit(use.span, other[uses[use]]) for use in swapped)


def _replacing(node: Node, text: str) -> TextEdit:
    assert node.parent
    if node.parent.kind in ("binary_expression", "unary_expression", "cast_expression") and " " in text:
        text = f"({text})"
    return TextEdit(node.span, text)
