"""A student's attempts as KC-DKT's inputs. Nothing about an attempt reaches its own prediction but its problem."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import log, log1p
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

SCORE_CELLS = 102  # for each problem: not tried yet, then the last score in hundredths
_FACTS = 23  # the length of `_Record.facts`
_UNKNOWN_SCORE = 0.5  # of a failing attempt in an export that says only pass or fail


class TracedAttempt(NamedTuple):
    problem: str | None  # a `Problem.key`
    passed: bool | None
    score: float | None = None
    shown: tuple[int, ...] = ()
    at_fault: tuple[int, ...] = ()
    tokens: int = 0  # 0 where there is no code that parses


class Norms(msgspec.Struct, frozen=True):
    """How the training students did on one problem."""

    first_passes: float
    retry_passes: float
    first_score: float
    tokens: float  # of a typical passing solution


class Inputs(NamedTuple):
    """The network's inputs. Each question asks for one problem's chance after some number of attempts."""

    history: NDArray[np.float32]  # (1 + attempts, width); the first row is blank
    positions: NDArray[np.int64]  # (questions,) attempts made before it
    problems: NDArray[np.int64]  # (questions,)
    facts: NDArray[np.float32]  # (questions, facts)
    cells: NDArray[np.int64]  # (questions,) the problem with the last score on it, which often tells which bug is left


class Layout(msgspec.Struct, frozen=True):
    """What each input column means."""

    problems: dict[str, Norms]
    kcs: tuple[int, ...]
    rich: bool  # False gives the paper's inputs alone: the problem, the outcome and the KCs shown

    @property
    def width(self) -> int:
        return 2 * len(self.problems) + len(self.kcs) + self.rich * (len(self.kcs) + 4)

    @property
    def fact_count(self) -> int:
        return 2 * _FACTS + len(self.kcs) if self.rich else 1

    def encode(self, attempts: Sequence[TracedAttempt], afterwards: Sequence[str] = ()) -> Inputs:
        """A question for each attempt at a known problem, then one for each of the problems in `afterwards`."""
        numbers = {key: number for number, key in enumerate(self.problems)}
        columns = {kc: column for column, kc in enumerate(self.kcs)}
        asked = [a for a in attempts if a.problem in numbers] + [TracedAttempt(key, None) for key in afterwards]
        history = np.zeros((1 + sum([attempt.passed is not None for attempt in asked]), self.width), np.float32)
        facts = np.zeros((len(asked), self.fact_count), np.float32)
        questions: list[tuple[int, int, int]] = []
        record, position, kcs_from = _Record(), 0, 2 * len(numbers)
        for question, attempt in enumerate(asked):
            key = attempt.problem or ""
            number, norms, earlier = numbers[key], self.problems[key], record.attempts.get(key, [])
            cell = 1 + round(100 * score_of(earlier[-1])) if earlier else 0
            questions.append((position, number, number * SCORE_CELLS + cell))
            if self.rich:
                start = _FACTS if earlier else 0  # a first attempt and a retry weigh the same facts differently
                facts[question, start : start + _FACTS] = record.facts(earlier, norms)
                for kc in columns.keys() & (earlier[-1].at_fault if earlier else ()):
                    facts[question, 2 * _FACTS + columns[kc]] = 1
            if attempt.passed is None:
                continue
            position += 1
            row = history[position]
            row[number + len(numbers) * (not attempt.passed)] = 1
            for kc in columns.keys() & attempt.shown:
                row[kcs_from + columns[kc]] = 1
            if self.rich:
                for kc in columns.keys() & attempt.at_fault:
                    row[kcs_from + len(columns) + columns[kc]] = 1
                row[-4:] = attempt.passed, score_of(attempt), not earlier, _length(attempt, norms)
            record.add(key, attempt, norms)
        positions, problems, cells = np.array(questions, np.int64).reshape(-1, 3).T.copy()
        return Inputs(history, positions, problems, facts, cells)


def score_of(attempt: TracedAttempt) -> float:
    return attempt.score if attempt.score is not None else 1.0 if attempt.passed else _UNKNOWN_SCORE


@dataclass
class _Record:
    """Running totals of a student's attempts. A surplus is how far outcomes were above the training students'."""

    attempts: dict[str, list[TracedAttempt]] = field(default_factory=dict)
    solved: set[str] = field(default_factory=set)
    passes: int = 0
    failures: int = 0
    first_surplus: float = 0.0
    score_surplus: float = 0.0
    retry_surplus: float = 0.0
    recent_first: float = 0.0
    recent_score: float = 0.0
    recent_retry: float = 0.0
    length: float = 0.0  # summed over passing solutions: those who write short ones go on to pass more

    def add(self, key: str, attempt: TracedAttempt, norms: Norms) -> None:
        passed = bool(attempt.passed)
        if key in self.attempts:
            surplus = passed - norms.retry_passes
            self.retry_surplus += surplus
            self.recent_retry += 0.15 * (surplus - self.recent_retry)
        else:
            surplus, score_surplus = passed - norms.first_passes, score_of(attempt) - norms.first_score
            self.first_surplus += surplus
            self.score_surplus += score_surplus
            self.recent_first += 0.3 * (surplus - self.recent_first)
            self.recent_score += 0.3 * (score_surplus - self.recent_score)
        self.attempts.setdefault(key, []).append(attempt)
        self.passes += passed
        self.failures += not passed
        if passed:
            self.solved.add(key)
            self.length += _length(attempt, norms)

    def facts(self, earlier: Sequence[TracedAttempt], norms: Norms) -> list[Any]:
        """Each scaled to spread about as widely as the others."""
        met = len(self.attempts)
        usual = norms.retry_passes if earlier else norms.first_passes
        student = [
            1,
            2 * log(usual / (1 - usual)),
            log1p(self.passes) - 2,
            log1p(self.failures) - 2,
            log1p(met) - 2,
            log1p(met - len(self.solved)),
            5 * self.first_surplus / (met + 3),
            5 * self.score_surplus / (met + 3),
            5 * self.retry_surplus / (self.passes + self.failures - met + 5),
            4 * self.recent_first,
            4 * self.recent_score,
            4 * self.recent_retry,
            8 * self.length / (self.passes + 2),
        ]
        if not earlier:
            return student + [0] * (_FACTS - len(student))
        scores = [score_of(attempt) for attempt in earlier[-20:]]
        last, length = earlier[-1], _length(earlier[-1], norms)
        return [
            *student,
            log(len(earlier)),
            len(earlier) == 1,
            3 * scores[-1] - 1.5,
            3 * max(scores) - 1.5,
            3 * (scores[-1] - scores[-2:][0]),
            scores[-1] == 0,
            2 * bool(last.passed),
            2 * any(attempt.passed for attempt in earlier[-20:]),
            2 * length,
            3 * min(length, 0),
        ]


def _length(attempt: TracedAttempt, norms: Norms) -> float:
    return max(-2.0, min(2.0, log(attempt.tokens / norms.tokens))) if attempt.tokens else 0.0
