"""Work is counted rather than timed, so that a file always gets the same hint. A unit is roughly a microsecond."""

from kc_core.java.edits import words
from kc_core.problems.calls import CallCase
from kc_core.problems.case import Case

STEP = 1.8
_CALL = 4
_DRIVEN, _DRIVEN_CHARACTER = 45, 0.3
_FRAGMENT, _FRAGMENT_CHARACTER = 20, 2.2
_UNIT_TOKEN = 12  # to parse and type it
_RANKED_TOKEN = 28  # to trace it, and to rank its places


class OutOfWork(Exception):
    """The budget is spent."""


class Budget:
    __slots__ = ("limit", "on_runs", "spent")

    def __init__(self, limit: float) -> None:
        self.limit = limit
        self.spent = 0.0
        self.on_runs = 0.0  # the part of it that ran cases

    def spend(self, work: float) -> None:
        self.spent += work
        if self.spent > self.limit:
            raise OutOfWork

    def leave_at_most(self, work: float) -> None:
        self.limit = min(self.limit, self.spent + work)


def work_of_case(case: Case) -> float:
    """Of a run besides its steps. Sessions, sequences and tests have much to set up and compare."""
    return _CALL if isinstance(case, CallCase) else _DRIVEN + _DRIVEN_CHARACTER * case.size


def work_of_fragment(text: str) -> float:
    return _FRAGMENT + _FRAGMENT_CHARACTER * len(text)


def work_of_ranking(text: str) -> float:
    return _RANKED_TOKEN * len(words(text))


def work_of_unit(text: str) -> float:
    return _UNIT_TOKEN * len(words(text))
