"""More lessons for SANN: passing code with one slip, labelled by running it on the problem's examples."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from kc_core.behaviour.program import compile_unit
from kc_core.course.corpus import Sample, by_problem
from kc_core.course.mutants import slips
from kc_core.java.rejections import Rejected
from kc_core.java.subtrees import Subtrees
from kc_core.java.syntax import Node
from kc_core.java.units import Unit
from kc_core.model.problems import Problem, Problems
from kc_core.model.sann_input import SannInput
from kc_core.parallel import map_batches
from kc_core.progress import Progress
from kc_core.training.lessons import Lesson, changed_tokens, owners_of

MAX_MUTANTS = 24_000  # a larger class brings its own variety
MOST_OF_ONE_SOLUTION = 40
_EXAMPLES = 80  # of a problem, to label a mutant with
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
    judge = _Judge(task.problem)
    seen: set[tuple[str, ...]] = set()
    lessons = []
    for student, unit in task.solutions:
        if not judge.passes(unit):
            continue
        original, places = Subtrees(unit), list(slips(unit))
        for _ in range(task.each if places else 0):
            node, texts = random.choice(places)
            mutant = Unit.parse(_replaced(node, random.choice(texts)), unit.owner)
            passes = judge.passes(mutant) if mutant else None
            if mutant is None or passes is None:
                continue
            table = Subtrees(mutant)
            faults = () if passes else owners_of(table, changed_tokens(original, table)[1])
            lessons.append(Lesson(student, SannInput.of(table, task.problem.key, True), not passes, faults, True))
    return lessons


class _Judge:
    def __init__(self, problem: Problem) -> None:
        self._examples = problem.examples[:: max(1, len(problem.examples) // _EXAMPLES)]
        self._cases: list[object] = []

    def passes(self, unit: Unit) -> bool | None:
        """None where the code would not compile or cannot be run."""
        try:
            program = compile_unit(unit)
        except Rejected:
            return None
        self._cases = self._cases or [program.case(example) for example in self._examples]
        return all(program.passes(case, _STEPS) for case in self._cases)


def _replaced(node: Node, text: str) -> str:
    assert node.parent
    if node.parent.kind in ("binary_expression", "unary_expression", "cast_expression") and " " in text:
        text = f"({text})"
    return node.source[: node.start] + text + node.source[node.end :]
