"""A student's attempts, gathered by problem: what mastery and advice are worked out from."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import log1p

from kc_core.mastery.attempts import Attempt, Standing

_MOST_FAILURES = 8  # so that one bad evening does not outweigh a term
_UNSOLVED_FAILURES = 2  # giving up after one failure is no better a sign than passing after three


@dataclass(slots=True)
class Work:
    """One student's work on one problem. Positions are in the student's attempts."""

    problem: str  # the export's label
    is_known: bool  # to the model
    end: int = 0  # the position of its last try
    solved: bool = False
    failures: list[int] = field(default_factory=list)  # the failed tries
    evidence: dict[int, list[int]] = field(default_factory=dict)  # for each KC that came up
    faults: dict[int, int] = field(default_factory=dict)  # how many of the failures each KC was blamed for

    @property
    def struggle(self) -> float:
        return log1p(min(len(self.failures) + (0 if self.solved else _UNSOLVED_FAILURES), _MOST_FAILURES))


def work_of(attempts: Sequence[Attempt]) -> list[Work]:
    """In the order in which the problems were left. Those with no outcome are not among them."""
    by_problem: dict[str, Work] = {}
    for position, attempt in enumerate(attempts):
        if not attempt.is_try:
            continue
        label = attempt.submission.problem
        work = by_problem.get(label) or by_problem.setdefault(label, Work(label, attempt.problem is not None))
        work.end = position
        if attempt.passed:
            work.solved = True
        elif attempt.standing is not Standing.CONFLICT:
            work.failures.append(position)
        for kc in attempt.at_fault:
            work.faults[kc] = work.faults.get(kc, 0) + 1
        for kc in attempt.shown or attempt.at_fault:
            work.evidence.setdefault(kc, []).append(position)
    return sorted(by_problem.values(), key=lambda work: work.end)
