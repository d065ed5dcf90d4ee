"""The majority oracle: what nearly all of a problem's solutions do is right."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from kc_core.course.evidence import Compiled, count_authors
from kc_core.problems.case import Case, Verdict

# A course's tests are few, so some code that passes them is wrong: up to a fifth of it on one CodeWorkout input.
MOST_DISSENT = 0.25
SECOND_READING = 0.08  # of the authors: where more give one other answer, the statement may allow it
FEWEST_TO_OUTVOTE = 8  # authors; among fewer, one who differs may well be the one who is right

Stored = TypeVar("Stored")


@dataclass(eq=False)
class Candidate(Generic[Stored]):
    """An input with the answer of the most typical solution, which may become an example."""

    example: Stored
    case: Case
    steps: int  # enough for any code that works like that solution


def most_dissent(authors: int, from_reference: bool) -> int:
    """An instructor's solutions are all taken to be right, so none of them is ever outvoted."""
    return 0 if from_reference or authors < FEWEST_TO_OUTVOTE else int(MOST_DISSENT * authors)


class MajorityOracle:
    def __init__(self, solutions: Sequence[Compiled], from_reference: bool, steps: int) -> None:
        self.solutions = solutions
        self.authors = count_authors(solutions)
        self.most_dissent = most_dissent(self.authors, from_reference)
        self._steps = steps
        self._dissenters: dict[Case, list[Compiled]] = {}

    def dissenters(self, case: Case) -> list[Compiled]:
        """The solutions that give another answer, or that need more steps than an example should take."""
        if case not in self._dissenters:
            self._dissenters[case] = [each for each in self.solutions if self._dissents(each, case)]
        return self._dissenters[case]

    def dissent(self, case: Case) -> int:
        return count_authors(self.dissenters(case))

    def agrees(self, case: Case) -> bool:
        return self.dissent(case) <= self.most_dissent

    def _dissents(self, solution: Compiled, case: Case) -> bool:
        if case.passes(solution.program, self._steps):
            return False
        result = case.check(solution.program, self._steps)
        return result.verdict is Verdict.FAIL or result.outcome.exhausted
