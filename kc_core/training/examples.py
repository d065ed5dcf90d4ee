"""What SANN learns from: each submission's input and outcome, and where the student's own fix changed it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from rapidfuzz.distance import Levenshtein

from kc_core.course.corpus import Sample
from kc_core.java.units import Unit
from kc_core.model.features.sann_input import SannInput
from kc_core.model.features.subtrees import Subtrees
from kc_core.parallel import map_batches
from kc_core.progress import Progress

MAX_FIX_TOKENS = 20  # a larger change is a rewrite, which says little of where the fault was
_LAYOUT = frozenset("{}")


@dataclass(frozen=True, slots=True)
class TrainingExample:
    student: str
    given: SannInput
    failing: bool
    places: tuple[int, ...] = ()  # the subtrees where the fault is or, in passing code, was
    is_mutant: bool = False


def examples_from(samples: Sequence[Sample], context: bool, progress: Progress) -> list[TrainingExample]:
    """One for each sample, but for a student's repeats of the same code."""
    histories: dict[tuple[str, str], list[tuple[Unit, bool]]] = {}
    for sample in samples:
        attempt = sample.unit, bool(sample.submission.passed)
        histories.setdefault((sample.submission.student, sample.problem), []).append(attempt)
    examples = []
    for done, found in enumerate(map_batches(partial(_of_histories, context), list(histories.items()), 400), 1):
        examples += found
        progress("Reading subtrees", done, len(histories))
    return examples


def changed_tokens(before: Subtrees, after: Subtrees) -> tuple[list[int], list[int]]:
    """The tokens on each side that a small change touched; a pure insertion touches its neighbours."""
    old, new = ([token.text for token in side.tokens] for side in (before, after))
    edits = [edit for edit in Levenshtein.opcodes(old, new) if edit.tag != "equal"]
    if sum(max(e.src_end - e.src_start, e.dest_end - e.dest_start) for e in edits) > MAX_FIX_TOKENS:
        return [], []
    edits = [e for e in edits if {*old[e.src_start : e.src_end], *new[e.dest_start : e.dest_end]} - _LAYOUT]
    return (
        [token for edit in edits for token in _touched(edit.src_start, edit.src_end, len(old))],
        [token for edit in edits for token in _touched(edit.dest_start, edit.dest_end, len(new))],
    )


def owners_of(subtrees: Subtrees, tokens: Sequence[int]) -> tuple[int, ...]:
    return tuple(sorted({subtrees.owners[token] for token in tokens} - {-1}))


def _touched(start: int, end: int, length: int) -> range:
    return range(start, end) if end > start else range(max(0, start - 1), min(start + 1, length))


def _of_histories(
    context: bool, histories: Sequence[tuple[tuple[str, str], list[tuple[Unit, bool]]]]
) -> list[list[TrainingExample]]:
    return [_of_history(context, student, problem, attempts) for (student, problem), attempts in histories]


def _of_history(context: bool, student: str, problem: str, attempts: list[tuple[Unit, bool]]) -> list[TrainingExample]:
    tables = [Subtrees(unit) for unit, _ in attempts]
    places: list[tuple[int, ...]] = [() for _ in attempts]
    fixed = None  # the next attempt that passed
    for position in reversed(range(len(attempts))):
        if attempts[position][1]:
            fixed = position
        elif fixed is not None:
            old, new = changed_tokens(tables[position], tables[fixed])
            places[position] = owners_of(tables[position], old)
            places[fixed] = owners_of(tables[fixed], new) or places[fixed]
    distinct = {
        (tuple(token.text for token in table.tokens), passed): (table, passed, place)
        for table, (_, passed), place in zip(tables, attempts, places, strict=True)
    }
    return [
        TrainingExample(student, SannInput.of(table, problem, context), not passed, place)
        for table, passed, place in distinct.values()
    ]
