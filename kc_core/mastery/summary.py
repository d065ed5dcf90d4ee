"""From each student's attempts to the class as a whole. No model is needed here."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean

from msgspec.structs import replace

from kc_core.exports.submissions import Export
from kc_core.mastery.advice import need_of, practice_for
from kc_core.mastery.afm import Design, Step, fit_afm
from kc_core.mastery.curves import learning_curves
from kc_core.mastery.measure import measure_mastery, overall_mastery
from kc_core.mastery.results import (
    AfmSummary,
    Attempt,
    ClassAnalysis,
    KcSummary,
    Level,
    ProblemSummary,
    Standing,
    Student,
)

Q_MATRIX_SHARE = 0.2  # a problem exercises a KC that came up for this share of the students with evidence on it


def summarise(
    export: Export,
    attempts: Mapping[str, Sequence[Attempt]],
    chances: Mapping[str, dict[str, float]],
    no_trajectory: str | None,
) -> ClassAnalysis:
    """`attempts` and `chances` are by student."""
    plain = [_student(name, attempts[name], chances.get(name, {})) for name in sorted(attempts)]
    problems = summarise_problems(plain)
    students = {s.name: replace(s, need=need_of(s), practice=practice_for(s, problems.values())) for s in plain}
    needs = sorted((-student.need.urgency, name) for name, student in students.items() if student.need)
    everything = [attempt for student in plain for attempt in student.attempts]
    tally = Counter(attempt.standing for attempt in everything)
    counts = {standing: tally[standing] for standing in Standing if tally[standing]}
    from_examples = sum([attempt.submission.passed is None and attempt.passed is not None for attempt in everything])
    kcs, afm = _summarise_kcs(plain, problems)
    return ClassAnalysis(
        export=export,
        students=students,
        kcs=kcs,
        problems=problems,
        assignments=tuple(sorted({a.submission.assignment for a in everything} - {""}, key=label_order)),
        needing_help=tuple(name for _, name in needs),
        counts=counts,
        afm=afm,
        no_trajectory=no_trajectory,
        outcomes_from_examples=from_examples,
        notes=_notes(counts, from_examples, problems),
    )


def label_order(label: str) -> tuple[int, str]:
    """Sorts "9" before "10"."""
    return len(label) if label.isdecimal() else 1_000, label


def summarise_problems(students: Sequence[Student]) -> dict[str, ProblemSummary]:
    examples: dict[str, Attempt] = {}
    tried: Counter[str] = Counter()
    solved: Counter[str] = Counter()
    for student in students:
        own = {attempt.submission.problem: attempt for attempt in student.attempts}
        examples |= own
        tried.update(own.keys())
        solved.update({attempt.submission.problem for attempt in student.attempts if attempt.passed})
    rows = q_matrix([student.attempts for student in students])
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


def _student(name: str, attempts: Sequence[Attempt], chances: dict[str, float]) -> Student:
    mastery = measure_mastery(attempts)
    outcomes = [bool(attempt.passed) for attempt in attempts if attempt.is_try]
    return Student(
        name, tuple(attempts), mastery, overall_mastery(mastery), fmean(outcomes) if outcomes else None, chances
    )


def _summarise_kcs(
    students: Sequence[Student], problems: Mapping[str, ProblemSummary]
) -> tuple[dict[int, KcSummary], AfmSummary | None]:
    columns = {kc: column for column, kc in enumerate(sorted({kc for s in students for kc in s.mastery}))}
    if not columns:
        return {}, None
    steps = (
        Step(student.name, (columns[kc],), opportunity.correct)
        for student in students
        for kc, mastery in student.mastery.items()
        for opportunity in mastery.opportunities
    )
    design = Design.of(steps, len(columns))
    afm = fit_afm(design)
    summaries = []
    for kc, curve in zip(columns, learning_curves(design, afm), strict=True):
        met = [student.mastery[kc] for student in students if kc in student.mastery]
        weak = sum([mastery.level is Level.WEAK for mastery in met])
        labels = tuple(label for label, problem in problems.items() if kc in problem.kcs)
        summaries.append(KcSummary(kc, len(met), weak, fmean([mastery.value or 0.0 for mastery in met]), labels, curve))
    # By how many are weak, not by the mean: a KC that two students met and failed is not the one to reteach.
    summaries.sort(key=lambda summary: (-summary.weak, summary.mean))
    return {summary.kc: summary for summary in summaries}, afm.summary(design)


def _notes(
    counts: Mapping[Standing, int], from_examples: int, problems: Mapping[str, ProblemSummary]
) -> tuple[str, ...]:
    notes = []
    if idle := [f"{standing} ({count:,})" for standing, count in counts.items() if standing is not Standing.EVIDENCE]:
        notes.append(f"Counted as attempts, but no evidence of mastery: {'; '.join(idle)}.")
    if from_examples:
        notes.append(
            f"The export has no score for {from_examples:,} of the attempts, so the model's examples judged them."
        )
    if unknown := [label for label, problem in problems.items() if problem.key is None]:
        named = ", ".join(unknown[:10]) + (", ..." if len(unknown) > 10 else "")
        notes.append(f"The model has not been trained on {len(unknown)} of the {len(problems)} problems: {named}.")
    return tuple(notes)
