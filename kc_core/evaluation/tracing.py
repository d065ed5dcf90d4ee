"""Table 3: every contestant's chance for each attempt of the held-out students."""

from collections.abc import Sequence
from functools import cache

from kc_core.errors import ExportError
from kc_core.evaluation.code_dkt import CodeDkt, code_paths, with_paths
from kc_core.evaluation.study import Fold
from kc_core.evaluation.tracers import tuned_logistic, tuned_network
from kc_core.evaluation.trial import Measured, Trial
from kc_core.exports.submissions import Export, Submission
from kc_core.mastery.evidence import unchecked_evidence
from kc_core.mastery.trajectories import traced
from kc_core.model.trace_inputs import TracedAttempt
from kc_core.training.fitting import repeatable
from kc_core.training.tracing import MIN_STUDENTS, histories_of, layout_for, problem_means
from kc_core.training.tracing_network import KcDkt

BASELINES = ("problem mean", "logistic", "DKT", "Code-DKT")
KC_DKT = "KC-DKT"

Class = list[dict[Submission, TracedAttempt]]  # each student's attempts, in order


def measure_baselines(trial: Trial) -> Measured:
    """Beside the baselines' chances, the series say what each attempt was; the labels are its assignment."""
    classes = _classes(trial.fold)
    training, test = _attempts(classes)
    layout = layout_for(training, (), rich=False)
    plain = [histories_of(side, layout) for side in (training, test)]
    corpora = trial.fold.corpus, trial.fold.test_corpus
    units = {sample.submission: sample.unit for corpus in corpora for sample in corpus.samples}
    paths_of = cache(code_paths)
    coded = [
        [with_paths(one, [paths_of(units.get(s)) for s in own]) for one, own in zip(histories, students, strict=True)]
        for histories, students in zip(plain, classes, strict=True)
    ]
    seed, device, progress = trial.study.how_to_fit
    chances = [problem_means(*plain), tuned_logistic(layout, training, test, seed)]
    with repeatable(seed):
        for done, (build, sides) in enumerate([(KcDkt, plain), (CodeDkt, coded)]):
            progress("Tuning DKT and Code-DKT", done, 2)
            chances.append(tuned_network(build, layout, sides[0], sides[1], seed, device))
    progress("Tuning DKT and Code-DKT", 2, 2)
    series = {name: own.tolist() for name, own in zip(BASELINES, chances, strict=True) if own is not None}
    asked = [(number, submission) for number, student in enumerate(classes[1]) for submission in student]
    series["student"] = [number for number, _ in asked]
    series["passed"] = [float(bool(submission.passed)) for _, submission in asked]
    series["first"] = [float(submission.attempt == 1) for _, submission in asked]
    return Measured(series=series, labels=[submission.assignment for _, submission in asked])


def measure_kc_dkt(trial: Trial) -> Measured:
    """On the baselines' attempts, with what the recipe's networks see in each."""
    seed, device, progress = trial.study.how_to_fit
    classes = _classes(trial.fold)
    for export, students in zip((trial.fold.training, trial.fold.test), classes, strict=True):
        evidence = [one for own in unchecked_evidence(export, trial.model, progress).values() for one in own]
        seen = dict(zip((one.submission for one in evidence), traced(evidence), strict=True))
        for student in students:
            student.update({key: seen[key]._replace(problem=attempt.problem) for key, attempt in student.items()})
    training, test = _attempts(classes)
    layout = layout_for(training, [kc.id for kc in trial.model.kcs], trial.recipe.tracer.rich)
    with repeatable(seed):
        chances = tuned_network(KcDkt, layout, histories_of(training, layout), histories_of(test, layout), seed, device)
    return Measured(series={KC_DKT: chances.tolist()})


def _classes(fold: Fold) -> tuple[Class, Class]:
    """Every scored attempt at a problem that the training students met, whether or not its code parses."""
    training, test = (
        _class(export, {sample.submission.problem: sample.problem for sample in corpus.samples})
        for export, corpus in ((fold.training, fold.corpus), (fold.test, fold.test_corpus))
    )
    if sum(len(student) > 1 for student in training) < MIN_STUDENTS or not test:
        raise ExportError(f"it needs {MIN_STUDENTS} training students with two attempts or more, and one to test on")
    return training, test


def _class(export: Export, keys: dict[str, str]) -> Class:
    students: dict[str, dict[Submission, TracedAttempt]] = {}
    for one in export.submissions:
        if one.problem in keys and one.passed is not None:
            students.setdefault(one.student, {})[one] = TracedAttempt(keys[one.problem], one.passed, one.score)
    return list(students.values())


def _attempts(classes: Sequence[Class]) -> list[list[list[TracedAttempt]]]:
    return [[list(student.values()) for student in students] for students in classes]
