"""Sorts a method's candidates into those that may raise an alarm, those worth a note, and those left out."""

from collections.abc import Sequence

from kc_core.course.evidence import Compiled, count_authors
from kc_core.course.methods.answers import STEPS, Call
from kc_core.course.methods.pool import CandidatePool
from kc_core.course.oracle import SECOND_READING, MajorityOracle
from kc_core.course.selection import fault_of

MANY_FAILURES = 20  # enough to show how far the course's own tests reach
REACHED_SHARE = 0.97
STRAY_DISSENT = 0.02  # of the authors: on an odd input, so few who differ have slipped
NOTABLE_DISSENT = 0.1  # beyond this, an odd input is plainly outside the problem and not even worth a note


class Verdicts:
    def __init__(self, pool: CandidatePool, oracle: MajorityOracle, failing: Sequence[Compiled]) -> None:
        self._pool = pool
        self._oracle = oracle
        self._reach = _reach([call for call in pool.candidates if not pool.oddities[call]], oracle, failing)
        self.sure: list[Call] = []
        self.doubtful: list[Call] = []
        self.disputed: list[Call] = []
        for call in pool.candidates:
            self._place_of(call).append(call)
        self.outvoted = dict.fromkeys(solution for call in self.sure for solution in oracle.dissenters(call.case))

    def _place_of(self, call: Call) -> list[Call]:
        oracle = self._oracle
        if not oracle.agrees(call.case):
            return self.disputed
        if not self._pool.oddities[call] and _size(call) <= self._reach:
            return self.disputed if self._has_second_reading(call) else self.sure
        share = oracle.dissent(call.case) / oracle.authors
        needed = max((oddity.authors for oddity in self._pool.oddities[call]), default=0)
        if share <= STRAY_DISSENT and oracle.authors >= needed:
            return self.sure
        return self.doubtful if share <= NOTABLE_DISSENT else self.disputed

    def _has_second_reading(self, call: Call) -> bool:
        """Whether many give one other answer, as a vague statement allows. A tie is simply forgotten."""
        arguments, many = call.example.arguments, max(1, SECOND_READING * self._oracle.authors)
        is_tie = any(type(value) is int and arguments.count(value) > 1 for value in arguments)
        if is_tie or self._oracle.dissent(call.case) <= many:
            return False
        by_answer: dict[str, list[Compiled]] = {}
        for solution in self._oracle.dissenters(call.case):
            if (outcome := solution.program.run(arguments, STEPS)).returned:
                by_answer.setdefault(repr((outcome.result, outcome.after, outcome.printed)), []).append(solution)
        return any(count_authors(group) > many for group in by_answer.values())


def _reach(ordinary: Sequence[Call], oracle: MajorityOracle, failing: Sequence[Compiled]) -> float:
    """How large the numbers must be to show nearly all of the class's failures. The problem may end there."""
    if len(failing) < MANY_FAILURES or not any(map(_size, ordinary)):
        return float("inf")
    by_size = sorted((call for call in ordinary if oracle.agrees(call.case)), key=_size)
    witnesses = (next(filter(fault_of(wrong, STEPS), by_size), None) for wrong in failing)
    sizes = sorted(_size(call) for call in witnesses if call)
    return max(2, sizes[int(REACHED_SHARE * len(sizes))]) if sizes else float("inf")


def _size(call: Call) -> float:
    """The largest argument, where all are numbers or flags."""
    arguments = call.example.arguments
    return max(map(abs, arguments), default=0) if all(isinstance(value, int) for value in arguments) else 0
