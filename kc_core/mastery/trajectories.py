"""Each attempt's chance of passing, from KC-DKT, or the reason why there is none to show."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from kc_core.mastery.attempts import Attempt
from kc_core.mastery.cache import Cache, key_of
from kc_core.mastery.evidence import Students
from kc_core.model.model import Model
from kc_core.model.trace_inputs import TracedAttempt
from kc_core.model.tracer import Trace

NOT_YET = "The trajectory comes once every submission has been read."
NOT_TRAINED = "The model was trained without enough attempt histories, so it predicts nothing."
NO_PROBLEM = "The model has not been trained on attempts at these problems, so it predicts nothing."
NO_HISTORY = "The export has no attempt history: one submission for each student and problem, with no times."
NO_BETTER = "On students that it had not seen, the model predicted no better than each problem's mean."
_MOST_SUSPECTED = 2


class Trajectories(NamedTuple):
    attempts: Students  # with `predicted` filled in
    chances: dict[str, dict[str, float]]  # by student and problem label, for the next attempt
    why_not: str | None


def traced(attempts: Sequence[Attempt]) -> list[TracedAttempt]:
    """KC-DKT is shown the KCs of high-attention subtrees, and never a checked fault: that draws on later attempts."""
    inputs = []
    for one in attempts:
        attended = tuple(dict.fromkeys([part.kc for part in one.focus]))
        shown, suspected = (attended, ()) if one.passed else ((), attended[:_MOST_SUSPECTED])
        inputs.append(TracedAttempt(one.problem, one.passed, one.score, shown, suspected, one.tokens))
    return inputs


def add_trajectories(students: Students, model: Model, cache: Cache) -> Trajectories:
    tracer = model.tracer
    if tracer is None:
        return Trajectories(students, {}, NOT_TRAINED)
    everything = [attempt for attempts in students.values() for attempt in attempts]
    keys = {
        a.submission.problem: a.problem for a in everything if a.problem and a.problem in tracer.card.layout.problems
    }
    if not keys:
        return Trajectories(students, {}, NO_PROBLEM)
    histories, asked = [traced(attempts) for attempts in students.values()], sorted(set(keys.values()))
    if (traces := cache.get(key := key_of([asked, *histories]), list[Trace])) is None:
        traces = tracer.trace_all(histories, asked)
        cache.put(key, traces)
        cache.save()
    why_not = None if tracer.card.beats_problem_mean else NO_BETTER
    if all(attempt.submission.attempt == 1 and attempt.submission.time is None for attempt in everything):
        why_not = NO_HISTORY
    filled, chances = {}, {}
    for (name, attempts), own in zip(students.items(), traces, strict=True):
        filled[name] = [replace(one, predicted=chance) for one, chance in zip(attempts, own.before, strict=True)]
        chances[name] = {} if why_not else {label: own.afterwards[key] for label, key in keys.items()}
    return Trajectories(filled, chances, why_not)
