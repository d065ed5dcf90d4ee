"""Passing code as SANN reads it, and the patterns in it that a model may keep: what the VAE and the KCs learn from."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from kc_core.course.corpus import Sample
from kc_core.java.patterns import MAX_STORED_TOKENS, MIN_STORED_STUDENTS, may_store, pattern_of
from kc_core.java.syntax import Node
from kc_core.java.units import Unit
from kc_core.model.features.construct_truth import constructs_shown
from kc_core.model.sann import Prediction, Sann

MAX_SOLUTIONS = 6_000  # more would add time and hardly any patterns


@dataclass(frozen=True, slots=True)
class Use:
    """One subtree of one solution."""

    student: str
    problem: str
    unit: Unit
    node: Node
    shape: tuple[str, ...]
    attention: float
    pattern: str | None
    constructs: tuple[str, ...]  # those that are true of it: for naming a KC, never for finding one


@dataclass(frozen=True)
class Solution:
    student: str
    problem: str
    reading: Prediction
    patterns: list[str | None]  # for each subtree; None where a model may not keep it

    def uses(self) -> list[Use]:
        table = self.reading.table
        return [
            Use(
                self.student,
                self.problem,
                table.unit,
                node,
                shape,
                attention,
                pattern,
                constructs_shown(node, table.unit),
            )
            for node, shape, attention, pattern in zip(
                table.nodes, table.shapes, self.reading.attention, self.patterns, strict=True
            )
        ]


def read_solutions(samples: Sequence[Sample], sann: Sann, seed: int = 0) -> list[Solution]:
    """Each student's last passing submission to each problem."""
    last = list({(s.submission.student, s.problem): s for s in samples if s.submission.passed}.values())
    if len(last) > MAX_SOLUTIONS:
        last = Random(seed).sample(last, MAX_SOLUTIONS)
    readings = sann.read([(sample.unit, sample.problem) for sample in last])
    writers: defaultdict[str | None, set[str]] = defaultdict(set)
    bodies: set[str] = set()  # a part of one solution may be the whole of another
    solutions = []
    for sample, reading in zip(last, readings, strict=True):
        patterns: list[str | None] = []
        for node, stretch in zip(reading.subtrees, reading.table.ranges, strict=True):
            pattern = pattern_of(node, sample.unit) if stretch.stop - stretch.start <= MAX_STORED_TOKENS else None
            if pattern and not may_store(node):
                bodies.add(pattern)
            patterns.append(pattern)
            writers[pattern].add(sample.submission.student)
        solutions.append(Solution(sample.submission.student, sample.problem, reading, patterns))
    allowed = {pattern for pattern, students in writers.items() if len(students) >= MIN_STORED_STUDENTS} - bodies
    for solution in solutions:
        solution.patterns[:] = [pattern if pattern in allowed else None for pattern in solution.patterns]
    return solutions
