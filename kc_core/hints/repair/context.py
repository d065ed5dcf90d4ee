"""What all candidates of one search share: the cases, the limits on a fix, the ingredients and the budget."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple, TypeVar

from kc_core.hints.repair.budget import STEP, Budget, work_of_case
from kc_core.hints.repair.guidance import Guidance
from kc_core.hints.repair.ingredients import Ingredients
from kc_core.hints.rules.catalogue import violations_in
from kc_core.interpreter.program import Program, Traced
from kc_core.java.edits import words
from kc_core.java.syntax import Node
from kc_core.java.units import Unit
from kc_core.problems.case import Source, Suite

# In tokens; or a quarter of a method, if that is more; twice as many in a whole program, whose prints are long.
SMALL_FIX = 12
MOST_STEPS = 5  # small fixes on the way to a pass

_CASES_PER_TOKEN = 5  # with fewer, a long fix may fit the cases and nothing else
_FAILING, _PASSING = 32, 56  # working cases, where runs are cheap
_FEWEST_CASES = 3  # with fewer, most changes that pass do so by luck, and only these kinds are tried
_PLAIN_KINDS = frozenset(
    {
        "rule",
        "operator",
        "sibling",
        "negation",
        "cast",
        "text",
        "this",
        "super",
        "name",
        "constructor",
        "static",
        "shadow",
        "braces",
    }
)
_CHEAP_RUN = 50  # work
_TRACING = 4  # times the work of a plain step

T = TypeVar("T")


class Coverage(NamedTuple):
    nodes: frozenset[Node]
    branches: frozenset[tuple[Node, bool]]  # the values that each condition took


class SearchContext:
    """Cases are known by their number."""

    def __init__(self, original: Unit, program: Program, suite: Suite, guidance: Guidance, budget: Budget) -> None:
        self.original = original
        self.program = program
        self.cases = suite.strict
        self.guidance = guidance
        self.budget = budget
        self.ingredients = Ingredients(original, program, guidance.fragments, budget)
        self.violations = violations_in(original)
        self.cost_to_beat = math.inf
        self.allowance = small_fix_tokens(original)  # of one fix or step
        # A few tests are easy to overfit, so they never justify more than one small fix, nor an invented condition.
        self.is_weak = suite.source is Source.TESTS or (len(self.cases) < _FAILING and not suite.is_exhaustive)
        self._is_scarce = len(self.cases) < _FEWEST_CASES and not suite.is_exhaustive
        self.reach = self.allowance * MOST_STEPS  # of all steps together
        if self.is_weak:
            self.reach = self.allowance = SMALL_FIX
        elif not suite.is_exhaustive:
            self.reach = min(self.reach, max(SMALL_FIX, len(self.cases) // _CASES_PER_TOKEN))

        self._work = [work_of_case(case) for case in self.cases]
        self._steps: list[int] = []
        self._patience = 64
        groups: tuple[list[int], list[int]] = [], []
        work = 0.0
        for number in range(len(self.cases)):
            groups[self._measure(number)].append(number)
            work += self._work[number] + STEP * program.steps_used
        self.first_failing, self.first_passing = groups  # on the student's own code
        budget.spent += min(work, budget.limit / 4)
        self.run_work = max(work / max(len(self.cases), 1), 1)  # of a usual run
        self._thrift = min(1, math.sqrt(_CHEAP_RUN / self.run_work))
        # The search works on a few cases and confirms on all; one that rejects a fix joins the few.
        self.working = sorted(self.sample(groups[False], _FAILING) + self.sample(groups[True], _PASSING))

    def allows(self, kind: str, is_first: bool) -> bool:
        """Whether there are cases enough to vouch for a patch of this kind."""
        return not self._is_scarce or (is_first and kind in _PLAIN_KINDS)

    def sample(self, numbers: Sequence[int], count: int) -> list[int]:
        """About `count` cases; fewer and simpler ones where runs are dear."""
        count = max(count // 4, round(count * self._thrift))
        return spread(numbers[: max(count, round(len(numbers) * self._thrift))], count)

    def passes(self, program: Program, number: int, more_steps: int = 0) -> bool:
        passed = self.cases[number].passes(program, self._steps[number] + more_steps)
        work = self._work[number] + STEP * program.steps_used
        self.budget.on_runs += work
        self.budget.spend(work)
        return passed

    def split(self, program: Program) -> tuple[list[int], list[int]]:
        """The working cases that fail, and those that pass."""
        groups: tuple[list[int], list[int]] = [], []
        for number in self.working:
            groups[self.passes(program, number)].append(number)
        return groups

    def passes_all(self, program: Program) -> bool:
        return all(self.passes(program, number) for number in self.working) and not self.counterexamples(program)

    def counterexamples(self, program: Program) -> list[int]:
        """A few of the other cases that fail, which are working ones from now on."""
        working = set(self.working)
        others = (number for number in range(len(self.cases)) if number not in working)
        failing = list(islice((number for number in others if not self.passes(program, number)), 3))
        self.working += failing
        return failing

    def coverage(self, traced: Traced, number: int) -> Coverage:
        self.cases[number].passes(traced, self._steps[number])
        self.budget.spend(self._work[number] + _TRACING * STEP * (traced.steps_used + 2))
        return Coverage(frozenset(traced.reached), frozenset(traced.branches))

    def steps_for(self, number: int) -> int:
        return self._steps[number]

    def _measure(self, number: int) -> bool:
        """Many candidates never end, so each gets only a few times the steps that the student or the input needs."""
        usual = 40 + 5 * self.cases[number].size
        passed = self.cases[number].passes(self.program, self._patience * usual)
        used = self.program.steps_used
        if not passed and used >= self._patience * usual:
            self._patience, used = max(1, self._patience // 2), 0
        self._steps.append(usual + 3 * used)
        return passed


def small_fix_tokens(unit: Unit) -> int:
    return 2 * SMALL_FIX if unit.is_whole else max(SMALL_FIX, len(words(unit.text)) // 4)


def spread(items: Sequence[T], count: int) -> list[T]:
    """`count` items from all along the sequence, more of them from its start."""
    if len(items) <= count:
        return list(items)
    extra = len(items) - count
    return [items[n + int(extra * (n / count) ** 2)] for n in range(count)]
