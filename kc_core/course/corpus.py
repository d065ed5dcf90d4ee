"""An export's submissions as units of named problems: what every trainer starts from."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, count

from kc_core.exports.submissions import Export, Submission
from kc_core.java.units import Signature, Unit
from kc_core.model.own_method import Missing, by_label, find_unit, shared_signatures
from kc_core.model.problems import Problem, Problems

UNSCORED = "without a score"
STUB = "with an untouched stub"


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
    """Problems that are recognised among `known` keep their keys."""
    known = known or Problems()
    matched = known.match(export.submissions).problems
    groups = by_label(export.submissions)
    signatures = {label: problem.signature for label, problem in matched.items()}
    for label in groups.keys() - matched.keys():
        if shared := shared_signatures(groups[label]):
            signatures[label] = shared[0]
    keys = {label: problem.key for label, problem in matched.items()}
    for label in sorted(signatures.keys() - matched.keys(), key=_natural):
        keys[label] = new_key(signatures[label].name, {*known.keys, *keys.values()})

    samples = []
    left_out: Counter[str] = Counter()
    units: dict[tuple[str, str], Unit | Missing] = {}
    for submission in export.submissions:
        label, code = submission.problem, submission.code
        if (label, code) not in units:
            units[label, code] = find_unit(code, signatures.get(label, Signature("", (), "")))
        unit = units[label, code]
        if isinstance(unit, Missing):
            left_out[unit.value] += 1
        elif submission.passed is None:
            left_out[UNSCORED] += 1
        elif unit.is_stub and not submission.passed:
            left_out[STUB] += 1
        else:
            samples.append(Sample(submission, unit, keys[label]))
    grouped = by_problem(samples)
    problems = [_describe(key, grouped[key]) for key in sorted(grouped, key=_natural)]
    return Corpus(samples, Problems(problems), dict(left_out))


def by_problem(samples: Iterable[Sample]) -> dict[str, list[Sample]]:
    grouped: dict[str, list[Sample]] = {}
    for sample in samples:
        grouped.setdefault(sample.problem, []).append(sample)
    return grouped


def new_key(name: str, taken: Collection[str]) -> str:
    return next(key for key in chain([name], (f"{name}-{n}" for n in count(2))) if key not in taken)


def _describe(key: str, samples: Sequence[Sample]) -> Problem:
    spellings = Counter((sample.unit.signature, sample.unit.parameter_names) for sample in samples)
    return Problem(key, *spellings.most_common(1)[0][0])


def _natural(label: str) -> list[str]:
    return [part.zfill(12) if part.isdigit() else part.casefold() for part in re.split(r"(\d+)", label)] + [label]
