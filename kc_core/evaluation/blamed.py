"""Every attempt of a study with its checked blame, ready to be labelled with any set of KCs."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from kc_core.course.ingredients import learn_ingredients
from kc_core.evaluation.study import Fold, Study
from kc_core.exports.submissions import Export
from kc_core.java.syntax import Node
from kc_core.java.units import Unit
from kc_core.mastery.attempts import Attempt, Standing
from kc_core.mastery.blame.blaming import Blame, Conflict, blame_history
from kc_core.mastery.cache import Cache
from kc_core.mastery.evidence import CHECKING, Evidence, Students
from kc_core.mastery.reading import History, own_subtrees, parse_history
from kc_core.model.features.subtrees import Subtrees
from kc_core.model.manifest import Manifest
from kc_core.model.model import Model

Place = tuple[Node, Unit]
Labeller = Callable[[str, Sequence[Place]], list[int]]
"""From a problem's label and places in code to their KCs."""


class Blamed(NamedTuple):
    attempt: Attempt  # without KCs
    places: list[Place]  # every subtree of passing code, or the one at fault


@lru_cache(maxsize=1)
def blamed_students(study: Study) -> dict[tuple[bool, str], list[Blamed]]:
    """By whether the student is of a test export, and their key.

    Checking is too slow to repeat in every fold, so each student is checked once, by the examples and fix ingredients
    of the fold that holds them out. No network takes part, so it is the same for every recipe.
    """
    students: dict[tuple[bool, str], list[Blamed]] = {}
    for number in range(study.setup.folds):
        fold = study.fold(number)
        model = _judge(study, fold)
        for export in (fold.training, fold.test) if study.test else (fold.test,):
            students |= {(export is study.test, name): own for name, own in _blamed(export, model, study).items()}
    return students


def labelled(students: dict[str, list[Blamed]], label: Labeller) -> Students:
    attempts: Students = {}
    for name, own in students.items():
        for attempt, places in own:
            kcs = label(attempt.submission.problem, places)
            if attempt.fault:
                attempts.setdefault(name, []).append(replace(attempt, fault=replace(attempt.fault, kc=kcs[0])))
            else:
                attempts.setdefault(name, []).append(replace(attempt, shown=tuple(sorted(set(kcs)))))
    return attempts


def _judge(study: Study, fold: Fold) -> Model:
    problems = study.examples(fold)
    return Model(Manifest(problems=problems.keys), problems.to_files() | learn_ingredients(fold.corpus))


def _blamed(export: Export, model: Model, study: Study) -> dict[str, list[Blamed]]:
    histories = Evidence(export, model, study.progress, Cache()).histories
    found: dict[int, Blamed] = {}
    for done, history in enumerate(histories.values()):
        study.progress(CHECKING, done, len(histories))
        found |= {id(one.attempt.submission): one for one in _of_history(history, model)}
    study.progress(CHECKING, len(histories), len(histories))
    students: dict[str, list[Blamed]] = {}
    for submission in export.submissions:
        if id(submission) in found:
            students.setdefault(submission.student, []).append(found[id(submission)])
    return students


def _of_history(history: History, model: Model) -> list[Blamed]:
    parsed = parse_history(history, model)
    units = [(one.unit, bool(one.reading.passed)) for one in parsed if one.unit]
    blames = iter(blame_history(units, model, model.problems[history.problem]))
    blamed = []
    for submission, unit, reading in parsed:
        attempt, places = Attempt(submission, history.problem, reading.standing, reading.passed, reading.score), []
        blame = next(blames) if unit else None
        if isinstance(blame, Blame):
            attempt, places = replace(attempt, fault=blame.fault), [(blame.node, blame.unit)]
        elif isinstance(blame, Conflict):
            attempt = replace(attempt, standing=Standing.CONFLICT)
        elif unit and reading.passed:
            places = [(node, unit) for node in own_subtrees(unit, submission, Subtrees(unit).nodes)]
        blamed.append(Blamed(attempt, places))
    return blamed
