"""Choosing, from thousands of inputs, the few that expose faults while passing solutions agree on them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest
from random import Random

from kc_core.behaviour.examples import Example
from kc_core.behaviour.program import Code, Hole
from kc_core.course.conditions import Condition, infer_conditions
from kc_core.course.constants import Constants
from kc_core.course.inputs import Arguments, InputMaker
from kc_core.course.mutants import mutations
from kc_core.course.panel import STEPS, Attempt, Panel, Trial
from kc_core.course.simplicity import complexity, is_unusual
from kc_core.java.rejections import Rejected
from kc_core.java.syntax import parse_expression, parse_statement
from kc_core.model.problems import Problem

SOUNDING_INPUTS = 240
FIRST_INPUTS = 900
FURTHER_INPUTS = 2_500  # tried only on the failing submissions that the first inputs let through
MUTATED_SOLUTIONS = 12
MUTANTS = 360
TRACED_SOLUTIONS = 3
WITNESSES = 2  # examples sought for each fault, since a fix can slip past one by chance
FEWEST_EXAMPLES = 100
MOST_EXAMPLES = 300
MOST_UNEXPOSED = 60  # bounds the work where examples cannot tell failing code from passing
MOST_DISSENT = 0.08  # of the solutions, for any one example
FALSE_ALARM_COST = 4  # in missed failing submissions
MUTANT_WEIGHT = 0.1  # likewise


@dataclass(eq=False)
class Fault:
    """Something that an example should expose: a failing submission, a mutant, or a branch left untried."""

    shows_on: Callable[[Trial], bool]
    weight: float


class Selection:
    """The examples of one problem, which grow as faults are covered and shrink as solutions dissent."""

    def __init__(self, problem: Problem, solutions: Sequence[Attempt], constants: Constants, random: Random) -> None:
        self._constants = constants
        self._random = random
        self._maker = InputMaker(problem.signature.parameters, constants, random)
        self._required = [Condition(text, problem) for text in problem.edits.conditions]
        self._seen = {repr(list(arguments)) for arguments in problem.edits.removed}
        is_program = problem.signature.name == "main"
        inputs = self._new([[[]]] if is_program else self._fresh(FIRST_INPUTS), FIRST_INPUTS)
        self._is_exhaustive = is_program
        self.panel = Panel(problem.signature, solutions, inputs[:SOUNDING_INPUTS])
        self.panel.any_order |= problem.edits.any_order
        self.inferred = infer_conditions(problem, inputs[:SOUNDING_INPUTS], self.panel.trouble)
        self._ranks: dict[Trial, tuple[int, float]] = {}
        self._agreed: dict[Trial, bool] = {}
        self._chosen: dict[Trial, None] = {}
        self._pool = self._trials(inputs)
        self._further: list[Trial] | None = None

    @property
    def examples(self) -> tuple[Example, ...]:
        return tuple(sorted((trial.example for trial in self._chosen), key=lambda each: complexity(each.arguments)))

    def keep(self, examples: Iterable[Example]) -> None:
        """Start from those of an earlier model's examples on which these solutions agree."""
        earlier = {repr(example.arguments): example for example in examples}
        self._pool = [trial for trial in self._pool if repr(trial.example.arguments) not in earlier]
        self._seen |= {repr(list(example.arguments)) for example in earlier.values()}
        for example in earlier.values():
            trial = self.panel.propose(list(example.arguments))
            if trial and self._is_agreed(trial):
                self._chosen[trial] = None

    def admit(self, solutions: Iterable[Attempt]) -> None:
        """Give more solutions a say, and drop the examples that they dispute."""
        self.panel.solutions += solutions
        self._agreed.clear()
        self._chosen = dict.fromkeys(filter(self._is_agreed, self._chosen))

    def cover(self, failing: Sequence[Attempt]) -> None:
        """Add examples until each failing submission, mutant and branch shows, as far as agreement allows."""
        branches = self._branches()
        real = [Fault(_failure_of(attempt), attempt.weight) for attempt in failing]
        valid = [trial for trial in self._pool if self._ranks[trial][0] < 2]
        missed = [fault for fault in real if not self._expose(fault, self._pool)][:MOST_UNEXPOSED]
        missed = [fault for fault in missed if not self._expose(fault, self._further_trials(), wanted=1)]
        made_up = [fault for fault in (*self._mutants(), *branches) if not self._expose(fault, valid)]
        if self._overrule_dissenters([*missed, *made_up][:MOST_UNEXPOSED]):
            for fault in (*missed, *made_up):
                self._expose(fault, valid)

    def fill(self) -> None:
        """Add ordinary inputs of all sizes, evenly over the results, against faults that nobody has made yet."""
        ordinary = [trial for trial in self._pool if not self._ranks[trial][0] and trial not in self._chosen]
        self._random.shuffle(ordinary)
        by_result: dict[str, list[Trial]] = {}
        for trial in ordinary:
            by_result.setdefault(repr(trial.example.result), []).append(trial)
        spread = (trial for row in zip_longest(*by_result.values()) for trial in row if trial)
        wanted = max(0, FEWEST_EXAMPLES - len(self._chosen))
        self._chosen.update(dict.fromkeys(islice(filter(self._is_agreed, spread), wanted)))

    def exposes(self, attempt: Attempt) -> bool:
        return any(map(_failure_of(attempt), self._chosen))

    def _expose(self, fault: Fault, trials: Sequence[Trial], wanted: int = WITNESSES) -> bool:
        found = sum(1 for _ in islice(filter(fault.shows_on, self._chosen), wanted))
        for trial in trials:
            # An unusual input is a risk, worth taking for a fault's first witness only.
            if found >= wanted or len(self._chosen) >= MOST_EXAMPLES or (found and self._ranks[trial][0]):
                break
            is_open = trial not in self._chosen and self._agreed.get(trial, True)
            if is_open and fault.shows_on(trial) and self._is_agreed(trial):
                self._chosen[trial] = None
                found += 1
        return found > 0

    def _overrule_dissenters(self, faults: list[Fault]) -> bool:
        """Some solutions pass the course's tests by luck. Overrule a few where that exposes many more faults."""
        allowed = int(MOST_DISSENT * sum(attempt.weight for attempt in self.panel.solutions))
        disputed = [trial for trial in self._pool if self._agreed.get(trial) is False and self._ranks[trial][0] < 2]
        shown = {trial: {fault for fault in faults if fault.shows_on(trial)} for trial in disputed if allowed}
        worthwhile = [trial for trial in shown if _weight(shown[trial]) >= FALSE_ALARM_COST]
        polls = {trial: self.panel.dissenters(trial, allowed) for trial in worthwhile[: FIRST_INPUTS // 3]}
        dissent = {trial: set(dissenters) for trial, dissenters in polls.items() if dissenters}
        exposed: set[Fault] = set()
        overruled: set[Attempt] = set()

        def gain(trial: Trial) -> float:
            return _weight(shown[trial] - exposed) - FALSE_ALARM_COST * _weight(dissent[trial] - overruled)

        while dissent and gain(best := max(dissent, key=gain)) > 0:
            exposed |= shown[best]
            overruled |= dissent[best]
            self._chosen[best] = None
        self.panel.solutions = [attempt for attempt in self.panel.solutions if attempt not in overruled]
        self._agreed = {trial: True for trial, agreed in self._agreed.items() if agreed}
        return bool(overruled)

    def _is_agreed(self, trial: Trial) -> bool:
        if trial not in self._agreed:
            self._agreed[trial] = self.panel.dissenters(trial) is not None
        return self._agreed[trial]

    def _branches(self) -> list[Fault]:
        """Also adds to the pool some neighbours of the inputs that take rare branches."""
        programs = [attempt.program for attempt in self.panel.typical[:TRACED_SOLUTIONS]]
        takers: dict[object, set[Trial]] = {}
        for trial in self._pool[:: 1 + len(self._pool) // 400]:
            for program in programs:
                for node, taken in sorted(program.trace(trial.example.arguments)[2], key=lambda b: (b[0].span, b[1])):
                    takers.setdefault((node, taken), set()).add(trial)
        rare = [trial for trials in takers.values() if len(trials) < 8 for trial in sorted(trials, key=self._order)]
        self._pool = sorted(self._pool + self._trials(self._new(self._varied(rare, 200), 200)), key=self._order)
        return [Fault(trials.__contains__, 0) for trials in takers.values()]

    def _mutants(self) -> Iterator[Fault]:
        solutions = self.panel.typical[:MUTATED_SOLUTIONS]
        places = [
            (attempt, node, texts)
            for attempt in solutions
            for node, texts in mutations(attempt.unit, attempt.program).items()
        ]
        self._random.shuffle(places)
        made = 0
        for attempt, node, texts in places:
            try:
                hole = attempt.program.open(node)
            except Rejected:
                continue
            for text in texts:
                fragment = parse_expression(text) if hole.type else parse_statement(text)
                try:
                    if fragment:
                        yield Fault(_failure_with(hole, hole.compile(fragment)), MUTANT_WEIGHT)
                        made += 1
                except Rejected:
                    continue
            if made >= MUTANTS:
                return

    def _further_trials(self) -> list[Trial]:
        if self._further is None:
            count = 0 if self._is_exhaustive else FURTHER_INPUTS // 2
            near = self._new(self._varied(list(self._chosen), count), count)
            self._further = self._trials(near + self._new(self._fresh(count), count))
        return self._further

    def _fresh(self, count: int) -> Iterator[Arguments]:
        return (self._maker.fresh() for _ in range(count * (12 if self._required else 2)))

    def _varied(self, trials: Sequence[Trial], count: int) -> Iterator[Arguments]:
        for trial in self._random.choices(trials, k=2 * count) if trials and not self._is_exhaustive else ():
            arguments = self._maker.varied(list(trial.example.arguments))
            yield self._maker.varied(arguments) if self._random.random() < 0.4 else arguments

    def _new(self, inputs: Iterable[Arguments], count: int) -> list[Arguments]:
        new: list[Arguments] = []
        for arguments in inputs:
            if (key := repr(arguments)) not in self._seen:
                self._seen.add(key)
                if all(condition.holds(arguments) for condition in self._required):
                    new.append(arguments)
            if len(new) >= count:
                break
        return new

    def _trials(self, inputs: Iterable[Arguments]) -> list[Trial]:
        """Ordinary inputs first, then unusual ones, then those outside the inferred conditions; simplest first."""
        trials = []
        for arguments in inputs:
            if trial := self.panel.propose(arguments):
                is_outside = not all(condition.holds(arguments) for condition in self.inferred)
                risk = 2 if is_outside else int(is_unusual(arguments, self._constants))
                self._ranks[trial] = risk, complexity(trial.example.arguments)
                trials.append(trial)
        return sorted(trials, key=self._order)

    def _order(self, trial: Trial) -> tuple[int, float, str]:
        return *self._ranks[trial], repr(trial.example.arguments)


def _weight(items: Iterable[Fault | Attempt]) -> float:
    return round(sum(item.weight for item in items), 6)  # a set's order must not change the sum


def _failure_of(attempt: Attempt) -> Callable[[Trial], bool]:
    return lambda trial: not attempt.program.passes(trial.case, STEPS)


def _failure_with(hole: Hole, code: Code) -> Callable[[Trial], bool]:
    def fails(trial: Trial) -> bool:
        hole.code = code
        return not hole.program.passes(trial.case, trial.steps)

    return fails
