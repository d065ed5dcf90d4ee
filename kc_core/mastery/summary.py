"""From each student's attempts to the class as a whole. No model is needed here."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import sqrt
from statistics import fmean

from msgspec.structs import replace

from kc_core.exports.submissions import Export
from kc_core.mastery.afm import Design, StudentStep, fit_afm
from kc_core.mastery.attempts import Attempt, Standing
from kc_core.mastery.curves import learning_curves
from kc_core.mastery.measure import Strengths, measure_mastery
from kc_core.mastery.mistakes import LEAST_PROBLEMS, group_mistakes, occurrences_of, worth_reteaching
from kc_core.mastery.needs import class_problems, need_of, short_list, turns_of
from kc_core.mastery.norms import LEVEL_VARIANCE, Norms, fit_norms
from kc_core.mastery.practice import practice_for
from kc_core.mastery.results import (
    AfmSummary,
    ClassAnalysis,
    KcSummary,
    Level,
    Mastery,
    ProblemSummary,
    Student,
    TopicSummary,
)
from kc_core.mastery.work import Work, work_of

Q_MATRIX_SHARE = 0.2  # a problem exercises a KC that came up for this share of the students with evidence on it
_CLEARLY_BELOW = 1.64  # standard deviations of the general level: 95% sure
_LABELS_NAMED = 10


def summarise(
    export: Export,
    attempts: Mapping[str, Sequence[Attempt]],
    topic_of: Mapping[int, str],
    chances: Mapping[str, dict[str, float]],
    no_trajectory: str | None,
    is_checked: bool = True,
) -> ClassAnalysis:
    """`attempts` and `chances` are by student."""
    works = {name: work_of(attempts[name]) for name in sorted(attempts, key=lambda name: (not attempts[name], name))}
    norms, order = fit_norms(list(works.values()), topic_of), class_problems(list(works.values()))
    problems = summarise_problems([attempts[name] for name in works])
    students = {}
    for name, own in works.items():
        student = _student(name, attempts[name], own, norms, order, chances.get(name, {}))
        students[name] = replace(student, practice=practice_for(student, problems.values()))
    everything = [attempt for student in students.values() for attempt in student.attempts]
    tally = Counter(attempt.standing for attempt in everything)
    counts = {standing: tally[standing] for standing in Standing if tally[standing]}
    from_examples = sum([attempt.submission.passed is None and attempt.passed is not None for attempt in everything])
    kcs, afm = _summarise_kcs(list(students.values()), problems)
    mistakes = group_mistakes(one for name in works for one in occurrences_of(name, attempts[name]))
    return ClassAnalysis(
        export=export,
        is_checked=is_checked,
        students=students,
        topics=_summarise_topics(list(students.values()), list(kcs), topic_of),
        kcs=kcs,
        problems=problems,
        assignments=tuple(sorted({a.submission.assignment for a in everything} - {""}, key=label_order)),
        mistakes=tuple(mistakes),
        reteach=tuple(worth_reteaching(mistakes)),
        needing_help=tuple(short_list(students.values())),
        counts=counts,
        norms=norms,
        afm=afm,
        no_trajectory=no_trajectory,
        outcomes_from_examples=from_examples,
        notes=(*_blame_notes(everything, is_checked), *_notes(counts, from_examples, problems)),
    )


def label_order(label: str) -> tuple[int, str]:
    """Sorts "9" before "10"."""
    return len(label) if label.isdecimal() else 1_000, label


def summarise_problems(histories: Sequence[Sequence[Attempt]]) -> dict[str, ProblemSummary]:
    examples: dict[str, Attempt] = {}
    tried: Counter[str] = Counter()
    solved: Counter[str] = Counter()
    for attempts in histories:
        own = {attempt.submission.problem: attempt for attempt in attempts}
        examples |= own
        tried.update(own.keys())
        solved.update({attempt.submission.problem for attempt in attempts if attempt.passed})
    rows = q_matrix(histories)
    return {
        label: ProblemSummary(
            label, one.problem, one.submission.assignment, tried[label], solved[label], rows.get(label, ())
        )
        for label, one in sorted(examples.items(), key=lambda item: label_order(item[0]))
    }


def q_matrix(histories: Sequence[Sequence[Attempt]]) -> dict[str, tuple[int, ...]]:
    """The KCs that each problem exercises, by the export's label."""
    came_up: dict[str, Counter[int]] = {}
    students: Counter[str] = Counter()
    for attempts in histories:
        own: dict[str, set[int]] = {}
        for attempt in attempts:
            if attempt.standing is Standing.EVIDENCE:
                own.setdefault(attempt.submission.problem, set()).update(attempt.shown, attempt.at_fault)
        for label, kcs in own.items():
            students[label] += 1
            came_up.setdefault(label, Counter()).update(kcs)
    return {
        label: tuple(kc for kc in sorted(counts) if counts[kc] / students[label] >= Q_MATRIX_SHARE)
        for label, counts in came_up.items()
    }


def _student(
    name: str,
    attempts: Sequence[Attempt],
    works: Sequence[Work],
    norms: Norms,
    order: Sequence[str],
    chances: dict[str, float],
) -> Student:
    strengths, levels = Strengths(norms), []
    for work in works:
        strengths.learn(work)
        levels.append(strengths.level.mean)
    mastery, topics = measure_mastery(works, strengths, norms)
    outcomes = [bool(attempt.passed) for attempt in attempts if attempt.is_try]
    student = Student(
        name=name,
        attempts=tuple(attempts),
        mastery=mastery,
        topics=topics,
        overall=strengths.overall if mastery else None,
        is_behind=strengths.level.mean < -max(_CLEARLY_BELOW * sqrt(strengths.level.variance), sqrt(LEVEL_VARIANCE)),
        pass_rate=fmean(outcomes) if outcomes else None,
        chances=chances,
        mistakes=tuple(group_mistakes(occurrences_of(name, attempts), LEAST_PROBLEMS)),
    )
    need = need_of(student, works, levels, order)
    return replace(student, need=need, turns=tuple(turns_of(student, works, levels, need)))


def _summarise_kcs(
    students: Sequence[Student], problems: Mapping[str, ProblemSummary]
) -> tuple[dict[int, KcSummary], AfmSummary | None]:
    columns = {kc: column for column, kc in enumerate(sorted({kc for s in students for kc in s.mastery}))}
    if not columns:
        return {}, None
    steps = (
        StudentStep(student.name, (columns[kc],), opportunity.correct)
        for student in students
        for kc, mastery in student.mastery.items()
        for opportunity in mastery.opportunities
    )
    design = Design.of(steps, len(columns))
    afm = fit_afm(design)
    summaries = []
    for kc, curve in zip(columns, learning_curves(design, afm), strict=True):
        figures = _figures([student.mastery[kc] for student in students if kc in student.mastery])
        labels = tuple(label for label, problem in problems.items() if kc in problem.kcs)
        summaries.append(KcSummary(kc, *figures, labels, curve))
    # By how many went wrong, not by the mean: a KC that two students met and failed is not the one to look at.
    summaries.sort(key=lambda summary: (-summary.at_fault, summary.mean))
    return {summary.kc: summary for summary in summaries}, afm.summary(design)


def _summarise_topics(
    students: Sequence[Student], kcs: Sequence[int], topic_of: Mapping[int, str]
) -> dict[str, TopicSummary]:
    summaries = {}
    for topic in dict.fromkeys(topic_of.values()):
        if met := [student.topics[topic] for student in students if topic in student.topics]:
            summaries[topic] = TopicSummary(topic, tuple(kc for kc in kcs if topic_of[kc] == topic), *_figures(met))
    return summaries


def _figures(met: Sequence[Mastery]) -> tuple[int, int, int, float]:
    """How many students met it, went wrong in it and are weak in it, and their mean mastery."""
    at_fault = sum([any(one.faults for one in mastery.opportunities) for mastery in met])
    weak = sum([mastery.level is Level.WEAK for mastery in met])
    return len(met), at_fault, weak, fmean([mastery.value or 0.0 for mastery in met])


def _blame_notes(attempts: Sequence[Attempt], is_checked: bool) -> list[str]:
    if not is_checked:
        return ["This is a first look, from a sample of the code. The figures change once the failures are checked."]
    notes = []
    failures = [attempt for attempt in attempts if attempt.standing is Standing.EVIDENCE and not attempt.passed]
    if unsure := sum([attempt.fault is None for attempt in failures]):
        notes.append(f"No KC is blamed for {unsure:,} of {len(failures):,} failed attempts, as nothing was sure.")
    if conflicts := Counter(one.submission.problem for one in attempts if one.standing is Standing.CONFLICT):
        named = _named([f"{label} ({count:,})" for label, count in conflicts.most_common()])
        notes.append(
            f"The export fails code that passes the model's examples in: {named}. Either the examples miss a fault "
            "or the course's tests ask for something else, so nothing is blamed there."
        )
    return notes


def _notes(counts: Mapping[Standing, int], from_examples: int, problems: Mapping[str, ProblemSummary]) -> list[str]:
    notes = []
    if idle := [f"{standing} ({count:,})" for standing, count in counts.items() if standing is not Standing.EVIDENCE]:
        notes.append(f"Counted as attempts, but no evidence of mastery: {'; '.join(idle)}.")
    if from_examples:
        notes.append(
            f"The export has no score for {from_examples:,} of the attempts, so the model's examples judged them."
        )
    if unknown := [label for label, problem in problems.items() if problem.key is None]:
        notes.append(f"The model does not know {len(unknown)} of the {len(problems)} problems: {_named(unknown)}.")
    return notes


def _named(labels: Sequence[str]) -> str:
    return ", ".join(labels[:_LABELS_NAMED]) + (", ..." if len(labels) > _LABELS_NAMED else "")
