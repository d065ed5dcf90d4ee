"""Finds the fragments that passing solutions share, and the edits by which several students came to pass."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from kc_core.course.corpus import Corpus, Sample, by_problem
from kc_core.interpreter.program import Rejected, compile_unit
from kc_core.java.layout import SIMPLE_STATEMENTS, is_value
from kc_core.java.patterns import MAX_STORED_TOKENS, MIN_STORED_STUDENTS, may_store, pattern_of
from kc_core.java.syntax import Node, unwrap
from kc_core.java.units import Unit
from kc_core.model.ingredients import STATEMENT, FixIngredients, Fragment, LearnedEdit

MOST_STUDENTS = 400  # a problem; more add nothing but time
MOST_FRAGMENTS = 400
MOST_EDITS = 200
_MOST_DIFFERENCES = 4  # more in one step is a new solution, not an edit


def learn_ingredients(corpus: Corpus, previous: FixIngredients | None = None) -> dict[str, bytes]:
    """A problem keeps what `previous` has for it unless the corpus gives more."""
    fragments, edits = (dict(previous.fragments), dict(previous.edits)) if previous else ({}, {})
    for key, samples in by_problem(corpus.samples).items():
        students = set(list(dict.fromkeys(sample.submission.student for sample in samples))[:MOST_STUDENTS])
        samples = [sample for sample in samples if sample.submission.student in students]
        bodies = _whole_bodies(samples)
        fragments[key] = max(_fragments(samples, bodies), fragments.get(key, ()), key=len)
        edits[key] = max(_edits(samples, bodies), edits.get(key, ()), key=len)
    return FixIngredients(fragments, edits).to_files()


def _pieces(unit: Unit) -> Iterator[Node]:
    for method in unit.methods:
        for node in method["body"].walk():
            if (is_value(node) or node.kind in SIMPLE_STATEMENTS) and len(node.tokens()) <= MAX_STORED_TOKENS:
                yield node


def _whole_bodies(samples: Sequence[Sample]) -> set[str]:
    """A fragment of one solution may be the whole of another."""
    units = (sample.unit for sample in samples if sample.submission.passed)
    short = (unit for unit in units if any(len(method["body"].named) == 1 for method in unit.methods))
    return {
        pattern_of(node, unit)
        for unit in short
        for node in _pieces(unit)
        if len(node.tokens()) > 3 and not may_store(node)
    }


def _fragments(samples: Sequence[Sample], bodies: set[str]) -> tuple[Fragment, ...]:
    writers: dict[tuple[str, str], set[str]] = defaultdict(set)
    for sample in samples:
        if sample.submission.passed:
            try:
                program = compile_unit(sample.unit)
            except Rejected:
                continue
            for node in _pieces(sample.unit):
                java_type = program.type_of(node) if is_value(node) else STATEMENT
                if java_type is not None and node.kind != "identifier":
                    writers[pattern_of(node, sample.unit), str(java_type)].add(sample.submission.student)
    return tuple(Fragment(*key, count) for key, count in _shared(writers) if key[0] not in bodies)[:MOST_FRAGMENTS]


def _edits(samples: Sequence[Sample], bodies: set[str]) -> tuple[LearnedEdit, ...]:
    writers: dict[tuple[str, str], set[str]] = defaultdict(set)
    for earlier, later in pairwise(samples):
        before, after = earlier.submission, later.submission
        if before.student == after.student and after.passed and not before.passed:
            differences = list(_differences(earlier.unit.root, later.unit.root))
            for old, new in differences if len(differences) <= _MOST_DIFFERENCES else ():
                if may_store(old) and may_store(new):
                    names: dict[str, str] = {}
                    edit = pattern_of(old, earlier.unit, names), pattern_of(new, later.unit, names)
                    writers[edit].add(after.student)
    return tuple(LearnedEdit(*key, count) for key, count in _shared(writers) if key[1] not in bodies)[:MOST_EDITS]


def _differences(old: Node, new: Node) -> Iterator[tuple[Node, Node]]:
    """The smallest compound values and simple statements that differ between two trees."""
    old, new = unwrap(old), unwrap(new)
    if [token.text for token in old.tokens()] == [token.text for token in new.tokens()]:
        return
    aligned = old.kind == new.kind and len(old.children) == len(new.children)
    inner = [d for pair in zip(old.children, new.children, strict=True) for d in _differences(*pair)] if aligned else []
    if inner:
        yield from inner
    elif old.children and all(is_value(node) or node.kind in SIMPLE_STATEMENTS for node in (old, new)):
        yield old, new


def _shared(writers: dict[tuple[str, str], set[str]]) -> list[tuple[tuple[str, str], int]]:
    counts = [(key, len(students)) for key, students in writers.items() if len(students) >= MIN_STORED_STUDENTS]
    return sorted(counts, key=lambda item: (-item[1], item[0]))
