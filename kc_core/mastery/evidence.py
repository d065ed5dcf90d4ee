"""Decides what each attempt is evidence of."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from kc_core.exports.submissions import Export, Submission
from kc_core.mastery.cache import cached, model_key
from kc_core.mastery.reading import SUSPECTS, Code, CodeReading, match_labels, read_codes
from kc_core.mastery.results import Attempt, Focus, Standing
from kc_core.model.model import Model
from kc_core.progress import Progress

MAX_AT_FAULT = 2
RIVAL_ATTENTION = 0.3  # a second KC shares the blame only with this much of the first one's attention


class _Readings(NamedTuple):
    keys: dict[str, str]  # each known label's `Problem.key`
    codes: list[CodeReading]  # of each distinct piece of code


def gather_evidence(export: Export, model: Model, progress: Progress, cache: bool) -> dict[str, list[Attempt]]:
    """Every student's attempts in order, one for each submission."""

    def distinct(keys: dict[str, str]) -> list[Code]:
        return list(dict.fromkeys(_code(one, keys) for one in export.submissions if one.problem in keys))

    def read() -> _Readings:
        progress("Recognising problems", 0, 1)
        keys = match_labels(export.submissions, model)
        progress("Recognising problems", 1, 1)
        return _Readings(keys, read_codes(distinct(keys), model, progress))

    def inputs() -> Iterable[object]:
        yield model_key(model)
        yield from ((one.student, one.problem, one.code, one.passed) for one in export.submissions)

    keys, readings = cached(inputs(), read, _Readings) if cache else read()
    by_code = dict(zip(distinct(keys), readings, strict=True))
    unknown = CodeReading(Standing.UNKNOWN)
    students: dict[str, list[tuple[Submission, CodeReading]]] = {}
    for one in export.submissions:
        students.setdefault(one.student, []).append(
            (one, by_code[_code(one, keys)] if one.problem in keys else unknown)
        )
    return {name: _attempts(own, keys) for name, own in students.items()}


def _code(submission: Submission, keys: dict[str, str]) -> Code:
    return Code(keys[submission.problem], submission.code, submission.passed)


def _attempts(history: Sequence[tuple[Submission, CodeReading]], keys: dict[str, str]) -> list[Attempt]:
    # With the outcome, since the same code is news when a regrade passes it.
    sameness = [(one.problem, reading.identity or one.code, one.passed) for one, reading in history]
    first_made = {same: position for position, same in reversed(list(enumerate(sameness)))}
    attempts = []
    solutions: dict[str, CodeReading] = {}  # for each problem, the next code to pass
    for position in reversed(range(len(history))):
        submission, reading = history[position]
        repeated = first_made[sameness[position]] < position
        attempts.append(
            _attempt(submission, keys.get(submission.problem), reading, repeated, solutions.get(submission.problem))
        )
        if reading.passed and reading.digests:
            solutions[submission.problem] = reading
    return attempts[::-1]


def _attempt(
    submission: Submission, key: str | None, reading: CodeReading, repeated: bool, solution: CodeReading | None
) -> Attempt:
    scored = submission.passed is not None
    passed, score = (submission.passed, submission.score) if scored else (reading.passed, reading.score)
    standing, focus = reading.standing, reading.subtrees[: reading.high]
    if repeated and standing in (Standing.EVIDENCE, Standing.BROKEN, Standing.NO_METHOD):
        standing = Standing.REPEAT
    elif standing is Standing.EVIDENCE and passed is None:
        standing = Standing.NO_OUTCOME
    attempt = Attempt(
        submission, key, standing, passed, score, focus=focus, failing=reading.failing, tokens=reading.tokens
    )
    if standing is not Standing.EVIDENCE:
        return attempt
    if passed:
        return replace(attempt, shown=reading.used)
    suspected = _blamed(reading.subtrees)
    faults = (solution and _blamed(_changed(reading, solution))) or suspected
    focus = tuple(dict.fromkeys([*faults.values(), *focus]))
    return replace(attempt, at_fault=tuple(faults), focus=focus, suspected=tuple(suspected))


def _changed(failing: CodeReading, solution: CodeReading) -> list[Focus]:
    """The suspects that the student did not keep: what still stands in their passing code was not the fault."""
    suspects = zip(failing.subtrees[:SUSPECTS], failing.digests, strict=False)
    return [one for one, digest in suspects if failing.digests.count(digest) > solution.digests.count(digest)]


def _blamed(suspects: Sequence[Focus]) -> dict[int, Focus]:
    """The KCs of the likeliest suspects, each with its subtree."""
    blamed: dict[int, Focus] = {}
    for suspect in suspects:
        if len(blamed) == MAX_AT_FAULT or suspect.attention < RIVAL_ATTENTION * suspects[0].attention:
            break
        blamed.setdefault(suspect.kc, suspect)
    return blamed
