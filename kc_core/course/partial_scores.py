"""Inputs that act like the course's own tests, found from the submissions' partial scores.

A score is the share of the tests passed. So the inputs whose failures, with weights that are not negative, best add up
to what each submission lost are those that ask what the tests ask, and little else.
"""

from collections.abc import Sequence

from kc_core.course.panel import Attempt, Panel, Trial

MOST_SCORED = 200
LEAST_WEIGHT = 0.02  # half that of one test in 25
ROUNDS = 6
PASSING_WEIGHT = 4  # a passing solution surely failed no test, while a score is only roughly a count of them
FALSE_ALARM_COST = 8  # in missed failing submissions
LEAST_STEPS = 600


class ScoreFit:
    def __init__(self, panel: Panel, trials: Sequence[Trial]) -> None:
        """Of `trials` that no code tells apart, the first is taken."""
        self._panel = panel
        self._trials = trials
        self._failures: dict[Attempt, list[bool]] = {}

    def likely_tests(self, scored: Sequence[Attempt], most_dissent: int) -> dict[Trial, list[Attempt]]:
        """Each with the passing solutions that fail it."""
        polls: dict[Trial, list[Attempt] | None] = {}
        for _ in range(ROUNDS):
            # Solutions that agree everywhere add nothing to the fit, so they join it as polls find them dissenting.
            ruled_out = {trial for trial, dissenters in polls.items() if dissenters is None}
            known = len(self._panel.doubted)
            fitted = self._fit([*scored[:MOST_SCORED], *self._panel.doubted], ruled_out)
            polls |= {trial: self._panel.dissenters(trial, most_dissent) for trial in fitted if trial not in polls}
            if known == len(self._panel.doubted) and all(polls[trial] is not None for trial in fitted):
                break
        return self._pruned({trial: found for trial in fitted if (found := polls[trial]) is not None}, scored)

    def _pruned(self, tests: dict[Trial, list[Attempt]], scored: Sequence[Attempt]) -> dict[Trial, list[Attempt]]:
        """Without those that alone reject passing solutions, unless they alone catch far more."""
        caught = {trial: {each for each in scored if _fails(each, trial)} for trial in tests}

        def loss(trial: Trial) -> int:
            others = [other for other in tests if other is not trial]
            rejected = set(tests[trial]).difference(*map(tests.__getitem__, others))
            return FALSE_ALARM_COST * len(rejected) - len(caught[trial].difference(*map(caught.__getitem__, others)))

        while tests and loss(worst := max(tests, key=loss)) > 0:
            del tests[worst]
        return tests

    def _fit(self, attempts: Sequence[Attempt], ruled_out: set[Trial]) -> list[Trial]:
        from scipy.optimize import nnls  # a class's export needs the train extra anyway; reference solutions do not

        columns: dict[tuple[bool, ...], Trial] = {}
        for trial, column in zip(self._trials, zip(*map(self._row, attempts), strict=True), strict=True):
            if trial not in ruled_out:
                columns.setdefault(column, trial)
        if not columns:
            return []
        lost = [1 - attempt.score for attempt in attempts]
        scales = [PASSING_WEIGHT if attempt.score == 1 else 1 for attempt in attempts]
        rows = [[scale * fails for fails in row] for scale, row in zip(scales, zip(*columns, strict=True), strict=True)]
        weights, _ = nnls(rows, lost, maxiter=100 * len(columns))
        return [trial for trial, weight in zip(columns.values(), weights, strict=True) if weight > LEAST_WEIGHT]

    def _row(self, attempt: Attempt) -> list[bool]:
        if attempt not in self._failures:
            self._failures[attempt] = [_fails(attempt, trial) for trial in self._trials]
        return self._failures[attempt]


def _fails(attempt: Attempt, trial: Trial) -> bool:
    return not attempt.program.passes(trial.case, max(trial.steps, LEAST_STEPS))
