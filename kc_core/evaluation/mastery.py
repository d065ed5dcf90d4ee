"""Whether the class picture holds up on held-out students: mastery, blame and Needs help."""

import random
from collections.abc import Iterator, Mapping, Sequence
from math import log1p
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from kc_core.errors import ExportError
from kc_core.evaluation.blamed import Blamed, Labeller, Place, blamed_students, labelled
from kc_core.evaluation.metrics import auc, calibration_error
from kc_core.evaluation.tables import NOT_AVAILABLE, Cell, Cells, estimate, mean_of
from kc_core.evaluation.trial import Measured, Trial
from kc_core.exports.submissions import Export
from kc_core.mastery.attempts import Standing
from kc_core.mastery.evidence import Students
from kc_core.mastery.measure import Strengths, measure_mastery
from kc_core.mastery.needs import SHORT_LIST_SHARE, class_problems
from kc_core.mastery.norms import Norms, fit_norms
from kc_core.mastery.results import Level
from kc_core.mastery.summary import summarise
from kc_core.mastery.work import Work, work_of
from kc_core.model.features.construct_rules import construct_of
from kc_core.model.features.constructs import CONSTRUCTS
from kc_core.model.kcs import KnowledgeComponents

KEEPING_UP = 0.75  # the share of the later problems that a student must pass not to count as failing or stopping
_LEARNED = "learned KCs"


class _Forecast(NamedTuple):
    """One KC that a student had met, as it stood before the next problem in which it came up."""

    student: str
    kc: int
    went_wrong: bool
    risk: float  # 1 less mastery
    risk_on_problem: float  # knowing also how the training students did on that problem
    is_weak: bool
    failures: float  # the student's failed tries for each problem so far


def measure_picture(trial: Trial) -> Measured:
    everyone, fold = blamed_students(trial.study), trial.fold
    sides = [_side(everyone, export, export is trial.study.test) for export in (fold.training, fold.test)]
    if not all(sides):
        raise ExportError("it needs training and test students who attempted problems that have examples")
    cells: Cells = {}
    for name, (label, topic_of) in _kinds_of_kcs(trial.model.kcs, trial.study.seed).items():
        training, test = (labelled(side, label) for side in sides)
        cells |= {f"{name}|{column}": cell for column, cell in _forecasting(training, test, topic_of).items()}
        if name == _LEARNED:
            cells |= _blame(test) | _needs(training, test, topic_of)
    return Measured(cells)


def _side(everyone: Mapping[tuple[bool, str], list[Blamed]], export: Export, is_test: bool) -> dict[str, list[Blamed]]:
    names = dict.fromkeys(submission.student for submission in export.submissions)
    return {name: everyone[is_test, name] for name in names if (is_test, name) in everyone}


def _kinds_of_kcs(kcs: KnowledgeComponents, seed: int) -> dict[str, tuple[Labeller, dict[int, str]]]:
    """Each with its topics. Shuffling renumbers the KCs within each problem, so none means the same in two."""
    topic_of = {kc.id: kc.topic for kc in kcs.table.components}
    numbers = {construct: number for number, construct in enumerate(CONSTRUCTS)}
    found: dict[int, list[int]] = {}

    def learned(_: str, places: Sequence[Place]) -> list[int]:
        if id(places) not in found:
            found[id(places)] = kcs.unmerged_ids(places)
        return found[id(places)]

    def by_rules(_: str, places: Sequence[Place]) -> list[int]:
        return [numbers[construct_of(*place)] for place in places]

    def shuffled(problem: str, places: Sequence[Place]) -> list[int]:
        others = dict(
            zip(topic_of, random.Random(f"{seed} {problem}").sample(list(topic_of), len(topic_of)), strict=True)
        )
        return [others[kc] for kc in learned(problem, places)]

    return {
        _LEARNED: (learned, topic_of),
        "the rules' KCs": (by_rules, {number: construct.split("/")[0] for construct, number in numbers.items()}),
        "shuffled KCs": (shuffled, topic_of),
    }


def _forecasting(training: Students, test: Students, topic_of: Mapping[int, str]) -> Cells:
    """The class's rates come from the training students, and a student's strengths from their earlier problems."""
    norms = fit_norms([work_of(attempts) for attempts in training.values()], topic_of)
    seen, asked = (
        [forecast for name, attempts in side.items() for forecast in _forecasts(name, work_of(attempts), norms)]
        for side in (training, test)
    )
    if not asked or len({one.went_wrong for one in seen}) < 2:
        return {"AUC": NOT_AVAILABLE}
    students, wrong = [one.student for one in asked], np.array([one.went_wrong for one in asked], float)
    risks = np.array([one.risk for one in asked])
    inputs = [[[log1p(one.failures), *(one.kc == kc for kc in topic_of)] for one in side] for side in (seen, asked)]
    regression = LogisticRegression(max_iter=1000).fit(inputs[0], [one.went_wrong for one in seen])

    def area(guesses: Sequence[float]) -> Cell:
        ranked = np.array(guesses)
        return estimate(lambda rows: auc(wrong[rows], ranked[rows]), students)

    weak = [one for one in asked if one.is_weak]
    return {
        "AUC": area(risks.tolist()),
        "regression's AUC": area(regression.predict_proba(inputs[1])[:, 1]),
        "AUC given the problem": area([one.risk_on_problem for one in asked]),
        "calibration error": estimate(lambda rows: calibration_error(wrong[rows], risks[rows]), students),
        "called weak": Cell(len(weak)),
        "and wrong next": Cell(sum(one.went_wrong for one in weak)),
        "of opportunities": Cell(len(asked)),
    }


def _forecasts(student: str, works: Sequence[Work], norms: Norms) -> Iterator[_Forecast]:
    strengths = Strengths(norms)
    for done, work in enumerate(works):
        mastery, _ = measure_mastery(works[:done], strengths, norms)
        failures = sum(len(earlier.failures) for earlier in works[:done]) / max(done, 1)
        for kc in sorted(work.evidence.keys() & mastery.keys()):
            risks = 1 - strengths.chance(kc), 1 - strengths.chance(kc, work.problem)
            yield _Forecast(student, kc, kc in work.faults, *risks, mastery[kc].level is Level.WEAK, failures)
        strengths.learn(work)


def _blame(test: Students) -> Cells:
    failures = [
        (name, attempt)
        for name, attempts in test.items()
        for attempt in attempts
        if attempt.passed is False and attempt.standing in (Standing.EVIDENCE, Standing.CONFLICT)
    ]
    students = [name for name, _ in failures]
    return {
        "failures blamed on a KC": mean_of([bool(one.at_fault) for _, one in failures], students),
        "failures in a named mistake": mean_of(
            [bool(one.fault and one.fault.mistake) for _, one in failures], students
        ),
        "failures that pass the examples": mean_of(
            [one.standing is Standing.CONFLICT for _, one in failures], students
        ),
    }


def _needs(training: Students, test: Students, topic_of: Mapping[int, str]) -> Cells:
    """The test students are ranked on the first half of the problems, among classmates who have got no further."""
    order = class_problems([work_of(attempts) for attempts in training.values()])
    first, later = set(order[: len(order) // 2]), set(order[len(order) // 2 :])
    halves = {
        f"{number} {name}": [one for one in attempts if one.submission.problem in first]
        for number, side in enumerate((training, test))
        for name, attempts in side.items()
    }
    picture = summarise(Export("", ()), halves, topic_of, {}, None).students
    students = {name: picture[f"1 {name}"] for name in sorted(test) if halves[f"1 {name}"]}
    passed = {name: {one.submission.problem for one in test[name] if one.passed} for name in students}
    at_risk = {name for name in students if len(passed[name] & later) < KEEPING_UP * len(later)}
    urgency = {name: student.need.urgency for name, student in students.items() if student.need}
    failed = {
        name: sum(one.is_try and not one.passed for one in student.attempts) for name, student in students.items()
    }
    fifth = round(SHORT_LIST_SHARE * len(students))

    def found(scores: Mapping[str, float]) -> Cell:
        return Cell(len(at_risk.intersection(sorted(scores, key=lambda name: -scores[name])[:fifth])))

    return {
        "students who later fail or stop": Cell(len(at_risk)),
        "of them, in the top fifth of Needs help": found(urgency),
        "of them, in the top fifth by failed attempts": found(failed),
    }
