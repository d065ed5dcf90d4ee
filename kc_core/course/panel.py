"""A problem's passing solutions, asked together what each input should give."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from kc_core.behaviour.examples import Example, Outcome, Value, agrees, same_value
from kc_core.behaviour.program import Case, Program
from kc_core.course.conditions import leaves
from kc_core.course.inputs import Arguments, element_type
from kc_core.java.units import Signature, Unit

STEPS = 4_000  # far below a student's budget, so that a slower right answer is never taken for an endless one
SOUNDED = 20  # how many solutions settle what counts as the same answer
LEAST_HUGE = 50_000


@dataclass(eq=False)
class Attempt:
    """One distinct piece of code, compiled."""

    unit: Unit
    program: Program
    weight: int  # how many authors wrote it
    score: float = 1.0


@dataclass(eq=False)
class Trial:
    """An input with the answer that the most typical solution gives."""

    example: Example
    case: Case
    steps: int  # enough for any code that works like that solution


class Panel:
    def __init__(self, signature: Signature, solutions: Sequence[Attempt], inputs: Sequence[Arguments]) -> None:
        """The solutions are sounded out on `inputs`."""
        self.solutions = list(solutions)
        self.doubted: dict[Attempt, None] = {}  # those that have dissented
        self.signature = signature
        sounded = self.solutions[:SOUNDED]
        outcomes = [[attempt.program.run(arguments, STEPS) for attempt in sounded] for arguments in inputs]
        self._exploding = [each for each, row in zip(inputs, outcomes, strict=True) if _explodes(each, row[0])]
        self._checks_after = self._must_modify(inputs, outcomes)
        self._checks_printing = signature.returns == "void" and not self._checks_after
        self.any_order = self._order_is_free(outcomes)
        self.has_effect = not self._checks_printing or any(each.printed for row in outcomes for each in row)
        majorities = [self._majority(arguments, row) for arguments, row in zip(inputs, outcomes, strict=True)]
        self.trouble = [1 - len(majority) / len(sounded) for majority in majorities]
        # Those most often in the majority come first.
        self.typical = sorted(sounded, key=lambda one: -sum(sounded.index(one) in agreeing for agreeing in majorities))

    def propose(self, arguments: Arguments) -> Trial | None:
        leader = self.typical[0].program
        example = self._example(arguments, leader.run(arguments, STEPS))
        return Trial(example, leader.case(example), min(STEPS, 100 + 20 * leader.steps_used)) if example else None

    def dissenters(self, trial: Trial, most: int = 0, asked: int | None = None) -> list[Attempt] | None:
        """The solutions that do not give the trial's answer, or None where they weigh more than `most`."""
        found = []
        for position, attempt in enumerate(self.solutions[:asked]):
            if not attempt.program.passes(trial.case, STEPS) and _is_judged(attempt, trial):
                found.append(attempt)
                self.doubted[attempt] = None
                # Dissenters are few and dissent often, so asking them first ends most polls at once.
                self.solutions.insert(0, self.solutions.pop(position))
                most -= attempt.weight
                if most < 0:
                    return None
        return found

    def seat(self, solutions: Sequence[Attempt]) -> None:
        """Only these have a say from now on."""
        self.solutions = sorted(solutions, key=lambda attempt: attempt not in self.doubted)

    def _example(self, arguments: Arguments, outcome: Outcome) -> Example | None:
        if not outcome.returned or _is_extreme(arguments, outcome, self.signature):
            return None
        if any(_lies_beyond(arguments, smaller) for smaller in self._exploding):  # it may have wrapped round to 0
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


def _is_judged(attempt: Attempt, trial: Trial) -> bool:
    outcome = attempt.program.run(trial.example.arguments, STEPS)
    return outcome.exhausted or not outcome.abstained


def _is_scratch_work(before: Arguments, outcome: Outcome) -> bool:
    """Whether the arguments were only sorted, or used to build the result in."""
    pairs = zip(before, outcome.after or before, strict=True)
    return all(new in (old, outcome.result) or (isinstance(old, list) and new == sorted(old)) for old, new in pairs)


def _is_extreme(arguments: Arguments, outcome: Outcome, signature: Signature) -> bool:
    """Answers that overflow, explode or are not finite say more of the machine than of the problem."""
    answer: list[Any] = list(leaves([outcome.result, outcome.after or ()]))
    if len(answer) > 200 or len(outcome.printed) > 400 or any(isinstance(v, str) and len(v) > 200 for v in answer):
        return True
    if "String" not in signature.returns and any(value in ("NaN", "Infinity", "-Infinity") for value in answer):
        return True
    return _explodes(arguments, outcome)


def _explodes(arguments: Arguments, outcome: Outcome) -> bool:
    largest = _magnitude(list(leaves([outcome.result, outcome.after or ()])))
    return largest > LEAST_HUGE and math.sqrt(largest) > 3 * _magnitude(list(leaves(arguments)))


def _lies_beyond(arguments: Arguments, others: Arguments) -> bool:
    """Whether each whole number is at least as far from 0, on the same side, and all else is equal."""
    return all(
        ours == theirs or (type(ours) is type(theirs) is int and ours * theirs > 0 and abs(ours) > abs(theirs))
        for ours, theirs in zip(arguments, others, strict=True)
    )


def _magnitude(values: Sequence[Any]) -> float:
    return max((abs(value) for value in values if isinstance(value, int | float)), default=0)
