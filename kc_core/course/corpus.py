"""An export's submissions as units of named problems: what every trainer starts from."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count, islice

from kc_core.course.methods.twins import are_twins
from kc_core.exports.submissions import Export, Submission
from kc_core.hints.checking import check_examples
from kc_core.hints.results import State
from kc_core.java.patterns import MIN_STORED_STUDENTS
from kc_core.java.units import Signature, Unit
from kc_core.model.own_method import Missing, by_label, find_unit, shared_signatures, voters
from kc_core.model.problems import Problem, Problems
from kc_core.model.traits import shared_traits

UNSCORED = "without a score"
STUB = "with an untouched stub"
MOST_DESCRIBED = 300  # submissions from which a problem's traits are counted
_NO_PROBLEM = Problem("", Signature("", (), ""), ())


@dataclass(frozen=True)
class Sample:
    submission: Submission  # its `passed` is never None
    unit: Unit  # the problem's own method with its helpers; samples with the same code share one
    problem: str  # a `Problem.key`


@dataclass(frozen=True)
class Corpus:
    samples: Sequence[Sample]  # in the export's order
    problems: Problems  # those that have samples, without examples
    left_out: dict[str, int]  # why submissions are not samples, worded to follow the count


def build_corpus(export: Export, known: Problems | None = None) -> Corpus:
    """Problems that are recognised among `known` keep their keys, and their examples judge rows without a score."""
    known = known or Problems()
    problems = _identify(export.submissions, known)
    samples = []
    left_out: Counter[str] = Counter()
    units: dict[tuple[str, str], Unit | Missing] = {}
    for submission in export.submissions:
        problem, code = problems.get(submission.problem, _NO_PROBLEM), submission.code
        if (problem.key, code) not in units:
            units[problem.key, code] = find_unit(code, problem.signature)
        unit = units[problem.key, code]
        if isinstance(unit, Missing):
            left_out[unit.value] += 1
        elif unit.is_stub and not submission.passed:
            left_out[STUB] += 1
        elif scored := _scored(submission, unit, problem):
            samples.append(Sample(scored, unit, problem.key))
        else:
            left_out[UNSCORED] += 1
    grouped = by_problem(samples)
    return Corpus(
        samples, Problems(_describe(key, grouped[key]) for key in sorted(grouped, key=_natural)), dict(left_out)
    )


def by_problem(samples: Iterable[Sample]) -> dict[str, list[Sample]]:
    grouped: dict[str, list[Sample]] = {}
    for sample in samples:
        grouped.setdefault(sample.problem, []).append(sample)
    return grouped


def new_key(name: str, taken: Collection[str]) -> str:
    return next(key for key in chain([name], (f"{name}-{n}" for n in count(2))) if key not in taken)


def _identify(submissions: Sequence[Submission], known: Problems) -> dict[str, Problem]:
    """The problem behind each label whose submissions share any method."""
    problems = dict(known.match(submissions).problems)
    groups = by_label(submissions)
    new: dict[Problem, list[Unit]] = {}
    for label in sorted(groups.keys() - problems.keys(), key=_natural):
        for signature in shared_signatures(groups[label])[:1]:
            found = (find_unit(each.code, signature) for each in voters(groups[label]) if each.passed)
            solutions = [unit for unit in found if isinstance(unit, Unit)]
            twins = (p for p in new if p.signature == signature and are_twins(signature, new[p], solutions))
            key = new_key(signature.name, {*known.keys, *(problem.key for problem in new)})
            problems[label] = next(twins, Problem(key, signature, ()))
            new.setdefault(problems[label], solutions)
    return problems


def _scored(submission: Submission, unit: Unit, problem: Problem) -> Submission | None:
    if submission.passed is not None:
        return submission
    checked = check_examples(unit, problem)
    if checked.state not in (State.PASSES, State.FAILS):
        return None
    return replace(submission, score=checked.passed / checked.total, passed=checked.state is State.PASSES)


def _describe(key: str, samples: Sequence[Sample]) -> Problem:
    latest = {(sample.submission.student, sample.submission.passed): sample.unit for sample in samples}
    signature = Counter(unit.signature for unit in latest.values()).most_common(1)[0][0]
    names = _parameter_names([(student, unit) for (student, _), unit in latest.items()])
    traits = shared_traits((student, unit) for (student, _), unit in islice(latest.items(), MOST_DESCRIBED))
    return Problem(key, signature, names, traits=traits)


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
