"""Failing code to learn from: students' attempts, with their own small fixes where there are any, and mutants."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from random import Random

from kc_core.course.corpus import Sample
from kc_core.course.mutants import mutations
from kc_core.hints.repair.acceptance import compiled
from kc_core.hints.repair.context import SMALL_FIX
from kc_core.java.edits import TextEdit, distance, words
from kc_core.java.units import Unit
from kc_core.model.problems import Problems
from kc_core.problems.case import Suite
from kc_core.problems.grading import first_failure

_EACH_STUDENT = 3  # faults of one problem; a few students write a third of all failures


@dataclass(frozen=True)
class Fault:
    unit: Unit
    problem_key: str
    suite: Suite
    meant: str | None = None  # the code that the student wrote next, or that the mutant was made from


def fixed_attempts(samples: Sequence[Sample], problems: Problems, random: Random) -> Iterator[Fault]:
    """Those that the student's next attempt put right with a small change."""
    pairs = [
        (before, after.unit.text)
        for before, after in pairwise(samples)
        if (before.submission.student, before.problem) == (after.submission.student, after.problem)
        and after.submission.passed
        and 0 < distance(before.unit.text, after.unit.text) <= SMALL_FIX
    ]
    random.shuffle(pairs)
    return _failing(Fault(s.unit, s.problem, problems[s.problem].suite, meant) for s, meant in pairs)


def failed_attempts(samples: Sequence[Sample], problems: Problems, random: Random) -> Iterator[Fault]:
    taken: Counter[tuple[str, str]] = Counter()

    def is_wanted(sample: Sample) -> bool:
        taken[sample.submission.student, sample.problem] += 1
        return taken[sample.submission.student, sample.problem] <= _EACH_STUDENT

    failed = [sample for sample in samples if not sample.submission.passed]
    random.shuffle(failed)
    return _failing(Fault(s.unit, s.problem, problems[s.problem].suite) for s in filter(is_wanted, failed))


def mutated_solutions(samples: Sequence[Sample], problems: Problems, random: Random) -> Iterator[Fault]:
    passed = [sample for sample in samples if sample.submission.passed]
    random.shuffle(passed)
    for sample in passed:
        suite = problems[sample.problem].suite
        solution = compiled(sample.unit, ())
        if solution and not first_failure(solution.program, suite.cases):
            choices = list(mutations(solution.unit, solution.program).items())
            chosen = random.sample(choices, min(len(choices), 3))
            mutants = (compiled(solution.unit, (TextEdit(node.span, random.choice(texts)),)) for node, texts in chosen)
            faults = (Fault(mutant.unit, sample.problem, suite, sample.unit.text) for mutant in mutants if mutant)
            yield from islice(_failing(faults), 1)


def _failing(faults: Iterable[Fault]) -> Iterator[Fault]:
    seen = set()
    for fault in faults:
        if (tokens := words(fault.unit.text)) not in seen and not fault.unit.is_stub:
            seen.add(tokens)
            if (edited := compiled(fault.unit, ())) and first_failure(edited.program, fault.suite.cases):
                yield fault
