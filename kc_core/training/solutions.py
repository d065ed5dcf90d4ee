"""Passing code as SANN reads it, and the patterns in it that a model may keep: what the VAE and the KCs learn from."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from kc_core.course.corpus import Sample
from kc_core.java.patterns import MAX_STORED_TOKENS, MIN_STORED_STUDENTS, may_store, pattern_of
from kc_core.model.features.construct_rules import construct_of
from kc_core.model.sann import Reading, Sann

MAX_SOLUTIONS = 6_000  # more would add time and hardly any patterns


@dataclass(frozen=True)
class Solution:
    student: str
    problem: str
    reading: Reading
    constructs: list[str]  # for each subtree
    patterns: list[str | None]  # for each subtree; None where a model may not keep it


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
        constructs = [construct_of(node, sample.unit) for node in reading.subtrees]
        solutions.append(Solution(sample.submission.student, sample.problem, reading, constructs, patterns))
    allowed = {pattern for pattern, students in writers.items() if len(students) >= MIN_STORED_STUDENTS} - bodies
    for solution in solutions:
        solution.patterns[:] = [pattern if pattern in allowed else None for pattern in solution.patterns]
    return solutions
