"""What counts as a method's answer, found by running its solutions side by side, and the answer to each input."""

import math
from collections.abc import Sequence
from typing import Any

from kc_core.course.evidence import Compiled, count_authors
from kc_core.course.inputs import Arguments, element_type
from kc_core.course.methods.conditions import leaves
from kc_core.course.oracle import Candidate
from kc_core.interpreter.outcome import Outcome
from kc_core.interpreter.shapes import Value
from kc_core.java.units import Signature
from kc_core.problems.calls import CallCase
from kc_core.problems.examples import Example, agrees, same_value

STEPS = 4_000  # far below a student's budget, so that a slower right answer is never taken for an endless one
COMPARED = 20  # how many solutions settle what counts as the same answer
LEAST_HUGE = 50_000
LARGEST_LONG = 2**53  # right code may work in doubles, which are exact up to here

Call = Candidate[Example]


class Answers:
    def __init__(self, signature: Signature, solutions: Sequence[Compiled], inputs: Sequence[Arguments]) -> None:
        """The solutions are compared on `inputs`."""
        self.signature = signature
        compared = solutions[:COMPARED]
        outcomes = [[solution.program.run(arguments, STEPS) for solution in compared] for arguments in inputs]
        self._checks_after = self._must_modify(inputs, outcomes)
        self._checks_printing = signature.returns == "void" and not self._checks_after
        self.any_order = self._order_is_free(outcomes)
        self.has_effect = not self._checks_printing or any(each.printed for row in outcomes for each in row)
        majorities = [self._majority(arguments, row) for arguments, row in zip(inputs, outcomes, strict=True)]
        shares = [count_authors(compared[at] for at in group) / count_authors(compared) for group in majorities]
        # The share of solutions that throw or differ. An input that is merely too large is no sign of a precondition.
        self.trouble = [
            0.0 if row[0].exhausted or _is_too_large(arguments, row[0]) or _is_too_long(row[0]) else 1 - share
            for arguments, row, share in zip(inputs, outcomes, shares, strict=True)
        ]
        # Those most often in the majority come first.
        self.typical = sorted(compared, key=lambda one: -sum(compared.index(one) in group for group in majorities))

    def propose(self, arguments: Arguments) -> Call | None:
        """The input with the most typical solution's answer, if that is of use."""
        outcome = self.typical[0].program.run(arguments, STEPS)
        return self._candidate(self._example(arguments, outcome))

    def propose_beyond_int(self, arguments: Arguments) -> Call | None:
        """The same where the answer needs a long, which `propose` takes for an explosion."""
        outcome = self.typical[0].program.run(arguments, STEPS)
        is_exact = outcome.returned and not outcome.overflowed
        if is_exact and 2**31 <= _magnitude(list(leaves(outcome.result))) <= LARGEST_LONG:
            return self._candidate(Example(tuple(arguments), outcome.result, any_order=self.any_order))
        return None

    def _candidate(self, example: Example | None) -> Call | None:
        steps = min(STEPS, 100 + 20 * self.typical[0].program.steps_used)
        return Candidate(example, CallCase(self.signature, example), steps) if example else None

    def _example(self, arguments: Arguments, outcome: Outcome) -> Example | None:
        if not outcome.returned or _is_not_finite(outcome, self.signature):
            return None
        if _is_too_large(arguments, outcome) or _is_too_long(outcome):
            return None
        after = (outcome.after or tuple(arguments)) if self._checks_after else None
        printed = outcome.printed if self._checks_printing else None
        return Example(tuple(arguments), outcome.result, after, self.any_order, printed)

    def _majority(self, arguments: Arguments, row: Sequence[Outcome]) -> set[int]:
        """The positions of the largest group of equal answers."""
        largest: set[int] = set()
        seen: set[int] = set()
        for position, outcome in enumerate(row):
            if position not in seen and (example := self._example(arguments, outcome)):
                group = {at for at, other in enumerate(row) if agrees(self.signature, example, other)}
                seen |= group
                largest = max(largest, group, key=len)
        return largest

    def _must_modify(self, inputs: Sequence[Arguments], outcomes: Sequence[Sequence[Outcome]]) -> bool:
        """Whether changing an argument is part of the task, and not just some solutions' way to the result."""
        modifying = 0
        for column in zip(*outcomes, strict=True):
            changes = [(arguments, each) for arguments, each in zip(inputs, column, strict=True) if each.after]
            is_void = self.signature.returns == "void"
            modifying += bool(changes) and (is_void or not all(_is_scratch_work(*change) for change in changes))
        return modifying >= (0.5 if self.signature.returns == "void" else 0.9) * len(outcomes[0])

    def _order_is_free(self, outcomes: Sequence[Sequence[Outcome]]) -> bool:
        """A solution that often orders the answer unlike the others could not have passed tests of the order."""
        returns = self.signature.returns
        if not element_type(returns):
            return False
        reorderings = [0] * len(outcomes[0])
        comparable = 0
        for row in outcomes:
            answers = [each.result for each in row if each.returned and each.result]
            commonest: list[Value] = max(answers, key=answers.count, default=[])
            if len({repr(item) for item in commonest}) > 1:
                comparable += 1
                for at, each in enumerate(row):
                    reorderings[at] += each.result != commonest and same_value(each.result, commonest, returns, True)
        return comparable >= 5 and max(reorderings) >= 0.2 * comparable


def _is_scratch_work(before: Arguments, outcome: Outcome) -> bool:
    """Whether the arguments were only sorted, or used to build the result in."""
    pairs = zip(before, outcome.after or before, strict=True)
    return all(new in (old, outcome.result) or (isinstance(old, list) and new == sorted(old)) for old, new in pairs)


def _is_too_long(outcome: Outcome) -> bool:
    answer: list[Any] = list(leaves([outcome.result, outcome.after or ()]))
    return len(answer) > 200 or len(outcome.printed) > 400 or any(isinstance(v, str) and len(v) > 200 for v in answer)


def _is_not_finite(outcome: Outcome, signature: Signature) -> bool:
    answer = leaves([outcome.result, outcome.after or ()])
    return "String" not in signature.returns and any(value in ("NaN", "Infinity", "-Infinity") for value in answer)


def _is_too_large(arguments: Arguments, outcome: Outcome) -> bool:
    """An overflow says more of the machine than of the problem, and an answer that explodes is slow to count up to."""
    largest = _magnitude(list(leaves([outcome.result, outcome.after or ()])))
    explodes = largest > LEAST_HUGE and math.sqrt(largest) > 3 * _magnitude(list(leaves(arguments)))
    return explodes or outcome.overflowed


def _magnitude(values: Sequence[Any]) -> float:
    return max((abs(value) for value in values if isinstance(value, int | float)), default=0)
