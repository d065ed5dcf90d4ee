"""Choosing, from thousands of inputs, the few that expose faults while passing solutions agree on them.

A course's tests are few, so code that passes them is often wrong elsewhere, and each further example rejects a little
more of it. Where the class shows that to be so, only the examples that some fault needs may raise an alarm.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice, zip_longest
from random import Random

from kc_core.behaviour.examples import Example
from kc_core.behaviour.program import Code, Hole
from kc_core.course.mutants import mutations
from kc_core.course.panel import STEPS, Attempt, Trial
from kc_core.course.partial_scores import FALSE_ALARM_COST, ScoreFit
from kc_core.course.pool import Pool, Risk
from kc_core.course.simplicity import complexity
from kc_core.java.rejections import Rejected
from kc_core.java.syntax import parse_expression, parse_statement

MUTATED_SOLUTIONS = 12
MUTANTS = 360
WITNESSES = 3  # examples sought for each fault, where more examples do no harm
FEWEST_EXAMPLES = 100
FEWEST_CONFIRMATIONS = 400
MOST_EXAMPLES = 300
SAMPLED_INPUTS = 700
MANY_FAILURES = 40  # from here on, a class's own failures say enough about which examples are needed
MOST_UNEXPOSED = 60  # bounds the work where examples cannot tell failing code from passing
MOST_DISSENT = 0.08  # of the solutions, for any one example
CONFIRMING_DISSENT = 0.05
CONFIRMING_SOLUTIONS = 60  # those that have dissented before are among them
MUTANT_WEIGHT = 0.1  # that of a failing submission is 1


@dataclass(eq=False)
class Fault:
    """Something that an example should expose: a failing submission, a mutant, or a branch left untried."""

    shows_on: Callable[[Trial], bool]
    weight: float


class Selection:
    """The examples of one problem. `earlier` ones, from another model, stay where the solutions agree on them."""

    def __init__(self, pool: Pool, earlier: Iterable[Example], random: Random) -> None:
        self._pool = pool
        self._panel = pool.panel
        self._random = random
        self._earlier = [trial for example in earlier if (trial := pool.trial(list(example.arguments)))]
        self._valid = [trial for trial in pool.trials if pool.risk(trial) < Risk.OUTSIDE]
        self._shuffled = sorted(random.sample(self._valid, len(self._valid)), key=pool.risk)
        self._made_up = [*self._mutants(), *(Fault(trials.__contains__, 0) for trials in pool.branches)]
        sampled = set(random.sample(pool.trials, min(SAMPLED_INPUTS, len(pool.trials))))
        self._scores = ScoreFit(pool.panel, [trial for trial in pool.trials if trial in sampled])
        self._agreed: dict[Trial, bool] = {}
        self._chosen: dict[Trial, None] = {}

    def choose(self, solutions: Sequence[Attempt], failing: Sequence[Attempt]) -> tuple[Example, ...]:
        """Afresh: examples until each fault shows, as far as the solutions' agreement allows."""
        self._panel.seat(solutions)
        self._panel.doubted.clear()
        self._agreed = {}
        self._chosen = dict.fromkeys(filter(self._is_agreed, self._earlier))
        ordinary = [trial for trial in self._shuffled if self._pool.risk(trial) is Risk.ORDINARY]
        for trial in ordinary[:FEWEST_EXAMPLES]:
            self._is_agreed(trial)
        is_sparing = len(self._panel.doubted) > 1 and len(failing) >= MANY_FAILURES
        scored = [attempt for attempt in failing if 0 < attempt.score < 1]
        follows_scores = is_sparing and 2 * len(scored) >= MANY_FAILURES
        if follows_scores:
            self._overrule(self._scores.likely_tests(scored, self._allowed(MOST_DISSENT)))

        real = [Fault(_failure_of(attempt), attempt.weight) for attempt in failing]
        missed = self._unexposed(real, self._pool.trials)[:MOST_UNEXPOSED]
        missed = self._unexposed(missed, self._pool.further()) if missed else []
        if not follows_scores:
            missed += self._unexposed(self._made_up, self._valid)[:MOST_UNEXPOSED]
        if overruling := self._worth_overruling(missed):
            self._overrule(overruling)
            self._unexposed(missed, self._valid)
        if not is_sparing:
            self._unexposed([*real, *self._made_up], ordinary[:MOST_EXAMPLES], WITNESSES)
            wanted = max(0, FEWEST_EXAMPLES - len(self._chosen))
            self._chosen.update(dict.fromkeys(islice(filter(self._is_agreed, self._spread(ordinary)), wanted)))
        return _simplest_first(self._chosen)

    def confirmations(self) -> tuple[Example, ...]:
        """The examples and many more, on which nearly all solutions agree: a search finds whatever slips past few."""
        allowed = self._allowed(CONFIRMING_DISSENT)

        @cache
        def is_sound(trial: Trial) -> bool:
            return self._panel.dissenters(trial, allowed, CONFIRMING_SOLUTIONS) is not None

        confirming = dict(self._chosen)
        for fault in self._made_up:
            if not any(map(fault.shows_on, confirming)):
                confirming.update(dict.fromkeys(islice(filter(is_sound, filter(fault.shows_on, self._valid)), 1)))
        ordinary = [trial for trial in self._shuffled if self._pool.risk(trial) is Risk.ORDINARY]
        wanted = max(0, FEWEST_CONFIRMATIONS - len(confirming))
        confirming.update(dict.fromkeys(islice(filter(is_sound, self._spread(ordinary)), wanted)))
        return _simplest_first(confirming) if len(confirming) > len(self._chosen) else ()

    def exposes(self, attempt: Attempt) -> bool:
        return any(map(_failure_of(attempt), self._chosen))

    def _spread(self, trials: Iterable[Trial]) -> Iterator[Trial]:
        """Those not yet chosen, half of them taking the results in turn, so that a rare result is not crowded out."""
        unchosen = [trial for trial in trials if trial not in self._chosen]
        by_result: dict[str, list[Trial]] = {}
        for trial in unchosen:
            by_result.setdefault(repr(trial.example.result), []).append(trial)
        in_turn = (trial for row in zip_longest(*by_result.values()) for trial in row if trial)
        return iter(dict.fromkeys(chain.from_iterable(zip(in_turn, unchosen, strict=True))))

    def _unexposed(self, faults: Iterable[Fault], trials: Sequence[Trial], witnesses: int = 1) -> list[Fault]:
        """Chooses the first agreed trials that expose each fault, and gives back the faults that none does."""
        return [fault for fault in faults if not self._expose(fault, trials, witnesses)]

    def _expose(self, fault: Fault, trials: Sequence[Trial], wanted: int) -> bool:
        found = sum(1 for _ in islice(filter(fault.shows_on, self._chosen), wanted))
        for trial in trials:
            if found >= wanted or len(self._chosen) >= MOST_EXAMPLES:
                break
            is_open = trial not in self._chosen and self._agreed.get(trial, True)
            if is_open and fault.shows_on(trial) and self._is_agreed(trial):
                self._chosen[trial] = None
                found += 1
        return found > 0

    def _worth_overruling(self, faults: Sequence[Fault]) -> dict[Trial, list[Attempt]]:
        """Some solutions pass the course's tests by luck. A few may be overruled where that exposes many faults."""
        allowed = self._allowed(MOST_DISSENT)
        disputed = [trial for trial in self._valid if self._agreed.get(trial) is False][:MOST_EXAMPLES]
        shown = {trial: {fault for fault in faults if fault.shows_on(trial)} for trial in disputed if allowed}
        worthwhile = (trial for trial in shown if _weight(shown[trial]) > FALSE_ALARM_COST)
        dissent = {trial: found for trial in worthwhile if (found := self._panel.dissenters(trial, allowed))}
        exposed: set[Fault] = set()
        overruled: set[Attempt] = set()

        def gain(trial: Trial) -> float:
            return _weight(shown[trial] - exposed) - FALSE_ALARM_COST * _weight(set(dissent[trial]) - overruled)

        worth = {}
        while dissent and gain(best := max(dissent, key=gain)) > 0:
            exposed |= shown[best]
            overruled.update(dissent[best])
            worth[best] = dissent[best]
        return worth

    def _overrule(self, dissent: Mapping[Trial, Sequence[Attempt]]) -> None:
        self._chosen.update(dict.fromkeys(dissent))
        overruled = set(chain.from_iterable(dissent.values()))
        self._panel.seat([attempt for attempt in self._panel.solutions if attempt not in overruled])
        self._agreed = {trial: True for trial, agreed in self._agreed.items() if agreed}

    def _allowed(self, share: float) -> int:
        return int(share * _weight(self._panel.solutions))

    def _is_agreed(self, trial: Trial) -> bool:
        if trial not in self._agreed:
            self._agreed[trial] = self._panel.dissenters(trial) is not None
        return self._agreed[trial]

    def _mutants(self) -> Iterator[Fault]:
        solutions = self._panel.typical[:MUTATED_SOLUTIONS]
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


def _simplest_first(trials: Iterable[Trial]) -> tuple[Example, ...]:
    return tuple(sorted((trial.example for trial in trials), key=lambda example: complexity(example.arguments)))


def _weight(items: Iterable[Fault | Attempt]) -> float:
    return round(sum(item.weight for item in items), 6)  # a set's order must not change the sum


def _failure_of(attempt: Attempt) -> Callable[[Trial], bool]:
    return lambda trial: not attempt.program.passes(trial.case, STEPS)


def _failure_with(hole: Hole, code: Code) -> Callable[[Trial], bool]:
    def fails(trial: Trial) -> bool:
        hole.code = code
        return not hole.program.passes(trial.case, trial.steps)

    return fails
