"""How well agreed examples and recognition do on students outside training.

`python -m benchmarks.examples [TRAIN TEST]` takes two exports of one course, or else simulates them.
"""

import sys
import time
from collections.abc import Sequence
from pathlib import Path
from random import Random

from msgspec.structs import replace

from benchmarks.simulation.students import simulate
from benchmarks.timing import Row, show
from kc_core.course.build import learn_course, learn_examples
from kc_core.course.corpus import Corpus, Sample, build_corpus, by_problem
from kc_core.course.evidence import Evidence
from kc_core.exports.reader import read_export
from kc_core.java.units import Signature, Unit
from kc_core.model.problems import Problem, Problems
from kc_core.problems.case import Verdict
from kc_core.problems.grading import grade_unit
from kc_core.progress import silent

REFERENCES = 3
DRAWS = 3
SHORT_LIST = 10  # about as many tests as an instructor writes


def measure(train: Path | None = None, test: Path | None = None) -> list[Row]:
    corpus = build_corpus(read_export(train) if train else simulate(60, seed=1).export)
    started = time.process_time()
    problems = learn_course(corpus)
    seconds = time.process_time() - started
    unseen = build_corpus(read_export(test) if test else simulate(30, seed=2).export, problems).samples

    short = Problems(replace(problem, examples=problem.examples[:SHORT_LIST]) for problem in problems)
    figures = zip(("caught", "false alarms"), alarm_rates(problems, unseen), alarm_rates(short, unseen), strict=True)
    rows = [Row(f"agreed examples: {what}", ours, "", f"{SHORT_LIST} simplest", few) for what, ours, few in figures]
    draws = [alarm_rates(from_references(corpus, draw), unseen) for draw in range(DRAWS)]
    for what, rates in zip(("caught", "false alarms"), zip(*draws, strict=True), strict=True):
        rows.append(Row(f"{REFERENCES} solutions a problem: {what}, mean of {DRAWS} draws", sum(rates) / DRAWS, ""))
    rows.append(Row(f"learning examples for {len(problems)} problems", seconds, "CPU s"))
    return rows + _recognition(problems, unseen)


def from_references(corpus: Corpus, seed: int) -> Problems:
    """As `kc train --solutions` would learn them from the passing code of a few students drawn at random."""
    tasks = []
    for key, samples in by_problem(corpus.samples).items():
        passing = {sample.submission.student: [sample.unit] for sample in samples if sample.submission.passed}
        authors = Random(f"{seed} {key}").sample(sorted(passing), min(REFERENCES, len(passing)))
        problem = Problem(
            key, corpus.problems[key].signature, corpus.problems[key].parameter_names, from_reference=True
        )
        tasks.append(Evidence(problem, {author: passing[author] for author in authors}, {}, seed))
    return Problems(learn_examples(tasks, silent))


def alarm_rates(problems: Problems, samples: Sequence[Sample]) -> tuple[float, float]:
    """The shares of failing and of passing submissions that are recognised and fail an example."""
    alarms: dict[bool | None, list[bool]] = {False: [], True: []}
    for sample in samples:
        problem = problems.recognise(sample.unit).problem
        alarms[sample.submission.passed].append(
            grade_unit(sample.unit, problem.suite, count=False).verdict is Verdict.FAIL
        )
    return sum(alarms[False]) / len(alarms[False]), sum(alarms[True]) / len(alarms[True])


def _recognition(problems: Problems, samples: Sequence[Sample]) -> list[Row]:
    started = time.process_time()
    for sample in samples:
        Unit.parse(sample.unit.text)
    parsed = time.process_time()
    for sample in samples:
        problems.recognise(sample.unit)
    each = 1000 / len(samples)
    rows = [
        Row("recognising a method", (time.process_time() - parsed) * each, "ms", "parsing", (parsed - started) * each)
    ]

    # The hardest case: every method is called `solve`, and its parameters' names say nothing.
    nameless = {p.key: replace(p, signature=_anonymous_signature(p), parameter_names=()) for p in problems}
    everything = Problems(nameless.values())
    right = wrong = strangers = taken = 0
    for sample in samples:
        unit = Unit.parse(sample.unit.text.replace(f" {sample.unit.signature.name}", " solve"))
        assert unit
        found = everything.recognise(unit).problem
        right += found is not None and found.key == sample.problem
        wrong += found is not None and found.key != sample.problem
        others = Problems(problem for problem in everything if problem.key != sample.problem)
        if others.candidates(unit):
            strangers += 1
            taken += others.recognise(unit).problem is not None
    return [
        *rows,
        Row("all called solve: recognised", right / len(samples), ""),
        Row("all called solve: taken for another problem", wrong / len(samples), ""),
        Row("an unknown solve taken for a known one", taken / max(1, strangers), "", "name and signature alone", 1.0),
    ]


def _anonymous_signature(problem: Problem) -> Signature:
    return Signature("solve", problem.signature.parameters, problem.signature.returns)


if __name__ == "__main__":
    show(measure(*map(Path, sys.argv[1:3])))
