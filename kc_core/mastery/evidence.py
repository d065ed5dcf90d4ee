"""Decides what each attempt is evidence of."""

from collections.abc import Iterable
from typing import NamedTuple

from kc_core.exports.submissions import Export, Submission
from kc_core.mastery.cache import cached, model_key
from kc_core.mastery.reading import Code, CodeReading, read_codes
from kc_core.mastery.results import Attempt, Standing
from kc_core.model.model import Model
from kc_core.progress import Progress

MAX_AT_FAULT = 2
RIVAL_ATTENTION = 0.8  # a second KC shares the blame only with this much of the first one's attention


class _Readings(NamedTuple):
    keys: dict[str, str]  # each known label's `Problem.key`
    codes: list[CodeReading]  # of each distinct piece of code


def gather_evidence(export: Export, model: Model, progress: Progress, cache: bool) -> dict[str, list[Attempt]]:
    """Every student's attempts in order, one for each submission."""

    def distinct(keys: dict[str, str]) -> list[Code]:
        return list(dict.fromkeys(_code(one, keys) for one in export.submissions if one.problem in keys))

    def read() -> _Readings:
        matched = model.problems.match(export.submissions).problems
        keys = {label: problem.key for label, problem in matched.items() if model.networks.knows(problem.key)}
        return _Readings(keys, read_codes(distinct(keys), model, progress))

    def inputs() -> Iterable[object]:
        yield model_key(model)
        yield from ((one.student, one.problem, one.code, one.passed) for one in export.submissions)

    keys, readings = cached(inputs(), read, _Readings) if cache else read()
    by_code = dict(zip(distinct(keys), readings, strict=True))
    students: dict[str, list[Attempt]] = {}
    made: set[tuple[object, ...]] = set()
    for submission in export.submissions:
        reading = by_code[_code(submission, keys)] if submission.problem in keys else CodeReading(Standing.UNKNOWN)
        # With the outcome, since code that a regrade passes is news.
        sameness = submission.student, submission.problem, reading.identity or submission.code, submission.passed
        attempt = _attempt(submission, keys.get(submission.problem), reading, sameness in made)
        students.setdefault(submission.student, []).append(attempt)
        made.add(sameness)
    return students


def _code(submission: Submission, keys: dict[str, str]) -> Code:
    return Code(keys[submission.problem], submission.code, submission.passed is None)


def _attempt(submission: Submission, key: str | None, reading: CodeReading, repeated: bool) -> Attempt:
    scored = submission.passed is not None
    passed, score = (submission.passed, submission.score) if scored else (reading.passed, reading.score)
    standing = reading.standing
    if repeated and standing in (Standing.EVIDENCE, Standing.BROKEN, Standing.NO_METHOD):
        standing = Standing.REPEAT
    elif standing is Standing.EVIDENCE and passed is None:
        standing = Standing.NO_OUTCOME
    shown: tuple[int, ...] = ()
    at_fault: tuple[int, ...] = ()
    if standing is Standing.EVIDENCE and passed:
        shown = tuple(sorted({focus.kc for focus in reading.focus}))
    elif standing is Standing.EVIDENCE and reading.focus:
        enough = RIVAL_ATTENTION * reading.focus[0].attention
        at_fault = tuple(dict.fromkeys([focus.kc for focus in reading.focus if focus.attention >= enough]))
    return Attempt(
        submission,
        key,
        standing,
        passed,
        score,
        shown,
        at_fault[:MAX_AT_FAULT],
        reading.focus,
        reading.failing,
        tokens=reading.tokens,
    )
