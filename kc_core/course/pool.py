"""The inputs tried so far for one problem, each with its answer, in the order in which they are preferred."""

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from itertools import islice
from random import Random

from kc_core.course.conditions import Condition, infer_conditions
from kc_core.course.constants import Constants
from kc_core.course.inputs import Arguments, InputMaker
from kc_core.course.panel import Attempt, Panel, Trial
from kc_core.course.simplicity import complexity, is_unusual
from kc_core.model.problems import Problem

SOUNDING_INPUTS = 240
FIRST_INPUTS = 900
FURTHER_INPUTS = 1_500
RARE_BRANCH = 8  # inputs that take it
TRACED_INPUTS = 400
TRACED_SOLUTIONS = 3
NEIGHBOURS = 200


class Risk(IntEnum):
    """Of asking for something that the problem's statement does not."""

    ORDINARY = 0
    UNUSUAL = 1
    OUTSIDE = 2  # the inferred conditions


class Pool:
    def __init__(self, problem: Problem, solutions: Sequence[Attempt], constants: Constants, random: Random) -> None:
        self._constants = constants
        self._random = random
        self._maker = InputMaker(problem.signature.parameters, constants, random)
        self._required = [Condition(text, problem) for text in problem.edits.conditions]
        self._is_program = problem.signature.name == "main"
        self._known: dict[str, Trial | None] = {repr(list(arguments)): None for arguments in problem.edits.removed}
        self._ranks: dict[Trial, tuple[Risk, float, str]] = {}
        inputs = self._fresh(FIRST_INPUTS)
        self.panel = Panel(problem.signature, solutions, inputs[:SOUNDING_INPUTS])
        self.panel.any_order |= problem.edits.any_order
        self.inferred = infer_conditions(problem, inputs[:SOUNDING_INPUTS], self.panel.trouble)
        self.trials = self._in_order(map(self.trial, inputs))
        self.branches = self._explore_branches()
        self._further: list[Trial] | None = None

    def risk(self, trial: Trial) -> Risk:
        return self._ranks[trial][0]

    def trial(self, arguments: Arguments) -> Trial | None:
        """None for an input that the instructor ruled out, or that has no usable answer."""
        key = repr(arguments)
        if key not in self._known:
            self._known[key] = trial = self.panel.propose(arguments) if self._is_valid(arguments) else None
            if trial:
                is_outside = not all(condition.holds(arguments) for condition in self.inferred)
                risk = Risk.OUTSIDE if is_outside else Risk(is_unusual(arguments, self._constants))
                self._ranks[trial] = risk, complexity(trial.example.arguments), key
        return self._known[key]

    def _neighbour(self, trial: Trial) -> Trial | None:
        arguments = list(trial.example.arguments)
        for _ in range(0 if self._is_program else self._random.choice((1, 1, 2))):
            arguments = self._maker.varied(arguments)
        return self.trial(arguments)

    def further(self) -> list[Trial]:
        """More inputs, made only when the first ones let a failing submission through."""
        if self._further is None:
            self._further = self._in_order(map(self.trial, self._fresh(FURTHER_INPUTS)))
        return self._further

    def _fresh(self, count: int) -> list[Arguments]:
        def made() -> Iterator[Arguments]:
            seen = set(self._known)
            for _ in range(count * (12 if self._required else 2)):
                arguments: Arguments = [[]] if self._is_program else self._maker.fresh()
                if (key := repr(arguments)) not in seen and self._is_valid(arguments):
                    yield arguments
                seen.add(key)

        return list(islice(made(), count))

    def _is_valid(self, arguments: Arguments) -> bool:
        return all(condition.holds(arguments) for condition in self._required)

    def _explore_branches(self) -> list[set[Trial]]:
        """The trials that take each branch of a few solutions. Those of a rare branch get neighbours in the pool."""
        takers: dict[tuple[int, int, int, bool], set[Trial]] = {}
        for trial in self.trials[:: 1 + len(self.trials) // TRACED_INPUTS]:
            for at, attempt in enumerate(self.panel.typical[:TRACED_SOLUTIONS]):
                for node, taken in attempt.program.trace(trial.example.arguments)[2]:
                    takers.setdefault((at, node.start, node.end, taken), set()).add(trial)
        rare = self._in_order(trial for trials in takers.values() if len(trials) < RARE_BRANCH for trial in trials)
        neighbours = map(self._neighbour, self._random.choices(rare, k=NEIGHBOURS) if rare else ())
        self.trials = self._in_order([*self.trials, *neighbours])
        return [takers[branch] for branch in sorted(takers)]

    def _in_order(self, trials: Iterable[Trial | None]) -> list[Trial]:
        return sorted({trial for trial in trials if trial}, key=self._ranks.__getitem__)
