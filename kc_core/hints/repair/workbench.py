"""What all drafts of one search share: the examples, the limits on a fix, and the budget of work."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

from kc_core.behaviour.program import Program
from kc_core.java.edits import words
from kc_core.java.syntax import Node
from kc_core.java.units import Unit
from kc_core.model.problems import Problem

if TYPE_CHECKING:
    from kc_core.hints.repair.draft import Draft

SMALL_FIX_TOKENS = 12  # a fix may change this many tokens or a quarter of the code; more is a rewrite

# Work is counted rather than timed, so that a file always gets the same hint. A unit is roughly a microsecond.
_RUN, _STEP, _TRACE = 2.5, 1.2, 6
_EXAMPLES_PER_TOKEN = 5  # with fewer, a long fix may fit the examples and nothing else
_FAILING, _PASSING = 32, 56  # working examples

T = TypeVar("T")


class Exhausted(Exception):
    """The budget of work is spent."""


class Workbench:
    def __init__(self, original: Unit, program: Program, problem: Problem, budget: float) -> None:
        self.original = original
        self.program = program
        self.examples = examples = problem.strict_examples
        self.left = budget
        self.allowance = max(SMALL_FIX_TOKENS, len(words(original.text)) // 4)
        if set(problem.signature.parameters) != {"boolean"}:  # else a few examples are all the inputs there are
            self.allowance = min(self.allowance, max(3, len(examples) // _EXAMPLES_PER_TOKEN))
        self.cost_to_beat = math.inf
        self._cases = [program.case(example) for example in examples]
        self._steps: list[int] = []
        self._patience = 64
        groups: tuple[list[int], list[int]] = [], []
        for number in range(len(examples)):
            groups[self._measure(number)].append(number)
        # The search works on a few examples and confirms on all; one that rejects a fix joins the few.
        self.working = sorted(spread(groups[False], _FAILING) + spread(groups[True], _PASSING))

    def spend(self, work: float) -> None:
        self.left -= work
        if self.left < 0:
            raise Exhausted

    def spend_on_compiling(self, text: str) -> None:
        self.spend(35 + 4 * len(text))

    def spend_on_opening(self, unit: Unit) -> None:
        self.spend(50 + 2 * len(words(unit.text)))

    def is_worth(self, draft: Draft, tokens: int, surcharge: float) -> bool:
        """Whether a change of this size is allowed, and could beat the best fix so far."""
        return 0 < tokens <= draft.allowance and draft.cost + tokens + surcharge < self.cost_to_beat

    def passes(self, program: Program, number: int) -> bool:
        passed = program.passes(self._cases[number], self._steps[number])
        self.left -= _RUN + _STEP * program.steps_used
        if self.left < 0:
            raise Exhausted
        return passed

    def split(self, program: Program) -> tuple[list[int], list[int]]:
        """The numbers of the working examples that fail, and of those that pass."""
        groups: tuple[list[int], list[int]] = [], []
        for number in self.working:
            groups[self.passes(program, number)].append(number)
        return groups

    def passes_all(self, program: Program) -> bool:
        return all(self.passes(program, number) for number in self.working) and not self.counterexamples(program)

    def counterexamples(self, program: Program) -> list[int]:
        """A few of the other examples that fail, which are working ones from now on."""
        working = set(self.working)
        others = (number for number in range(len(self._cases)) if number not in working)
        failing = list(islice((number for number in others if not self.passes(program, number)), 3))
        self.working += failing
        return failing

    def trace(self, program: Program, number: int) -> set[Node]:
        _, nodes, _ = program.trace(self.examples[number].arguments, self._steps[number])
        self.spend(_TRACE * (_RUN + _STEP * program.steps_used))
        return nodes

    def _measure(self, number: int) -> bool:
        """Many candidates never end, so each gets only a few times the steps that the student or the input needs."""
        usual = 40 + 5 * len(repr(self.examples[number].arguments))
        passed = self.program.passes(self._cases[number], self._patience * usual)
        used = self.program.steps_used
        self.left -= _RUN + _STEP * used
        if not passed and used >= self._patience * usual:
            self._patience, used = max(1, self._patience // 2), 0
        self._steps.append(usual + 3 * used)
        return passed


def spread(items: Sequence[T], count: int) -> list[T]:
    """`count` items from all along the sequence, more of them from its start."""
    if len(items) <= count:
        return list(items)
    extra = len(items) - count
    return [items[n + int(extra * (n / count) ** 2)] for n in range(count)]
