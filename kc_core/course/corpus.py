"""An export's submissions as units of named problems: what every trainer starts from."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count, islice

from msgspec import structs

from kc_core.course.kinds import own_methods
from kc_core.course.methods.twins import are_twins
from kc_core.course.references import NO_TESTS, Tests
from kc_core.exports.submissions import Export, Submission
from kc_core.java.patterns import MIN_STORED_STUDENTS
from kc_core.java.survey import survey
from kc_core.java.units import Signature, Unit
from kc_core.model.own_method import Missing, by_label, find_unit, voters
from kc_core.model.problems import Problem, Problems
from kc_core.model.recognition import letters
from kc_core.model.traits import shared_traits
from kc_core.problems.case import Verdict
from kc_core.problems.grading import grade_unit

UNSCORED = "without a score"
STUB = "with an untouched stub"
RARE = f"of a problem that fewer than {MIN_STORED_STUDENTS} students attempted"
MOST_DESCRIBED = 300  # submissions from which a problem's traits are counted
_NO_PROBLEM = Problem("", Signature("", (), ""), ())


@dataclass(frozen=True)
class Sample:
    submission: Submission  # its `passed` is never None
    unit: Unit  # the problem's own method with its helpers, or the whole program; samples with the same code share one
    problem: str  # a `Problem.key`


@dataclass(frozen=True)
class Corpus:
    samples: Sequence[Sample]  # in the export's order
    problems: Problems  # those that have samples, without examples
    left_out: dict[str, int]  # why submissions are not samples, worded to follow the count


def build_corpus(export: Export, known: Problems | None = None, tests: Mapping[str, Tests] = NO_TESTS) -> Corpus:
    """Problems that are recognised among `known` keep their keys, and their examples judge rows without a score."""
    identified = _identify(export.submissions, known or Problems(), export.simulated)
    problems = {label: with_tests(problem, tests) for label, problem in identified.items()}
    samples = []
    left_out: Counter[str] = Counter()
    units: dict[tuple[object, ...], Unit | Missing] = {}
    for submission in export.submissions:
        problem = problems.get(submission.problem, _NO_PROBLEM)
        code = (problem.key, submission.code, submission.files if problem.is_whole else ())
        if code not in units:
            units[code] = problem.unit_of(submission)
        unit = units[code]
        if isinstance(unit, Missing):
            left_out[unit.value] += 1
        elif unit.is_stub and not submission.passed:
            left_out[STUB] += 1
        elif scored := _scored(submission, unit, problem):
            samples.append(Sample(scored, unit, problem.key))
        else:
            left_out[UNSCORED] += 1
    grouped = by_problem(samples)
    for key, own in list(grouped.items()):
        # What a problem's methods and classes are called would otherwise be one student's words.
        if len({sample.submission.student for sample in own}) < MIN_STORED_STUDENTS and not (known and known.get(key)):
            left_out[RARE] += len(grouped.pop(key))
    by_key = {problem.key: problem for problem in problems.values()}
    described = (_describe(by_key[key], grouped[key]) for key in sorted(grouped, key=_natural))
    return Corpus([sample for sample in samples if sample.problem in grouped], Problems(described), dict(left_out))


def with_tests(problem: Problem, tests: Mapping[str, Tests]) -> Problem:
    """A whole problem with the tests in the folder of its name, if there is one."""
    given = next((tests[name] for name in tests if letters(name) == letters(problem.folder)), None)
    return structs.replace(problem, tests=given.files, pairs=given.pairs) if given and problem.is_whole else problem


def by_problem(samples: Iterable[Sample]) -> dict[str, list[Sample]]:
    grouped: dict[str, list[Sample]] = {}
    for sample in samples:
        grouped.setdefault(sample.problem, []).append(sample)
    return grouped


def new_key(name: str, taken: Collection[str]) -> str:
    return next(key for key in chain([name], (f"{name}-{n}" for n in count(2))) if key not in taken)


def _identify(submissions: Sequence[Submission], known: Problems, is_simulated: bool) -> dict[str, Problem]:
    """The problem behind each label. Labels that set the same method again are one problem."""
    problems = dict(known.match(submissions).problems)
    groups = by_label(submissions)
    new: dict[Problem, list[Unit]] = {}
    for label in sorted(groups.keys() - problems.keys(), key=_natural):
        taken = {*known.keys, *(problem.key for problem in new)}
        signatures = own_methods(groups[label])
        solutions: list[Unit] = []
        if len(signatures) == 1 or (signatures and not any(survey(each.code).classes for each in groups[label])):
            signature = signatures[0]
            found = (find_unit(each.code, signature) for each in voters(groups[label]) if each.passed)
            solutions = [unit for unit in found if isinstance(unit, Unit)]
            twins = (p for p in new if p.signature == signature and are_twins(signature, new[p], solutions))
            folder = "" if letters(label).isdecimal() else label
            problems[label] = next(twins, Problem(new_key(signature.name, taken), signature, (), folder=folder))
        else:
            fresh = Problem.of_program(new_key(label, taken))
            problems[label] = structs.replace(fresh, folder=label, is_simulated=is_simulated)
        new.setdefault(problems[label], solutions)
    return problems


def _scored(submission: Submission, unit: Unit, problem: Problem) -> Submission | None:
    if submission.passed is not None:
        return submission
    graded = grade_unit(unit, problem.suite_for(unit))
    if graded.verdict is Verdict.UNKNOWN:
        return None
    return replace(submission, score=graded.passed / graded.total, passed=graded.verdict is Verdict.PASS)


def _describe(problem: Problem, samples: Sequence[Sample]) -> Problem:
    if problem.is_whole:
        return problem.without_examples()
    latest = {(sample.submission.student, sample.submission.passed): sample.unit for sample in samples}
    signature = Counter(unit.signature for unit in latest.values()).most_common(1)[0][0]
    names = _parameter_names([(student, unit) for (student, _), unit in latest.items()])
    traits = shared_traits((student, unit) for (student, _), unit in islice(latest.items(), MOST_DESCRIBED))
    return Problem(problem.key, signature, names, folder=problem.folder, traits=traits)


def _parameter_names(units: Sequence[tuple[str, Unit]]) -> tuple[str, ...]:
    """For each parameter, the commonest name, if enough students wrote it for a model to hold it."""
    names: list[str] = []
    for position in range(len(units[0][1].parameter_names)):
        written = dict.fromkeys((student, unit.parameter_names[position]) for student, unit in units)
        writers = Counter(name for _, name in written).most_common()
        shared = (name for name, students in writers if students >= MIN_STORED_STUDENTS)
        neutral = (f"p{number}" for number in count(position + 1))
        names.append(next(name for name in chain(shared, neutral) if name not in names))
    return tuple(names)


def _natural(label: str) -> list[str]:
    return [part.zfill(12) if part.isdigit() else part.casefold() for part in re.split(r"(\d+)", label)] + [label]
