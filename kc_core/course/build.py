"""Agreed examples for each problem of a course, validated on students who had no part in choosing them."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from random import Random

from msgspec.structs import replace

from kc_core.behaviour.examples import call_text
from kc_core.behaviour.program import compile_unit
from kc_core.course.constants import shared_constants
from kc_core.course.corpus import Corpus, Sample, by_problem
from kc_core.course.edits import with_edits
from kc_core.course.inputs import can_generate
from kc_core.course.panel import Attempt
from kc_core.course.pool import Pool, Risk
from kc_core.course.selection import Selection
from kc_core.java.patterns import MIN_STORED_STUDENTS
from kc_core.java.rejections import Rejected
from kc_core.java.units import Unit
from kc_core.model.problems import Problem, Problems, Validation
from kc_core.parallel import map_batches
from kc_core.progress import Progress, silent

STAGE = "Agreeing on examples"
MOST_PASSING = 240  # submissions of one problem; more would add time and little else
MOST_FAILING = 400
HELD_OUT = 0.25
FEWEST_TO_VALIDATE = 12  # authors of passing code
MOST_FALSE_ALARMS = 0.2
LEAST_CAUGHT = 0.5

ByAuthor = Mapping[str, Sequence[Unit]]


@dataclass(frozen=True)
class Evidence:
    """What one problem's examples are learned from. Any that `problem` has are kept where the solutions agree."""

    problem: Problem
    passing: ByAuthor
    failing: ByAuthor
    seed: int
    scores: Mapping[str, float] = field(default_factory=dict)  # of the failing code, by its text


def learn_course(
    corpus: Corpus, seed: int = 0, progress: Progress = silent, previous: Problems | None = None
) -> Problems:
    """The corpus's problems with their examples, and those of `previous` with the instructor's edits."""
    previous = previous or Problems()
    tasks, settled = [], []
    for key, samples in by_problem(corpus.samples).items():
        problem, earlier = corpus.problems[key], previous.get(key)
        passers = len({sample.submission.student for sample in samples if sample.submission.passed})
        if earlier and earlier.examples and passers < max(MIN_STORED_STUDENTS, earlier.solutions / 2):
            settled.append(replace(earlier, traits=earlier.traits or problem.traits))
            continue
        if earlier:
            problem = replace(earlier, traits=problem.traits, from_reference=False)
        random = Random(f"{seed} {key}")
        passing = _sample([sample for sample in samples if sample.submission.passed], MOST_PASSING, random)
        failing = _sample([sample for sample in samples if not sample.submission.passed], MOST_FAILING, random)
        marks = {sample.unit.text: sample.submission.score or 0.0 for sample in samples}
        scores = {unit.text: marks[unit.text] for units in failing.values() for unit in units}
        tasks.append(Evidence(problem, passing, failing, seed, scores))
    return Problems([*previous, *corpus.problems, *settled, *learn_examples(tasks, progress)])


def learn_examples(tasks: Sequence[Evidence], progress: Progress) -> list[Problem]:
    problems: list[Problem] = []
    progress(STAGE, 0, len(tasks))
    for problem in map_batches(_learn_batch, tasks, 1):
        problems.append(problem)
        progress(STAGE, len(problems), len(tasks))
    return problems


def _sample(samples: Sequence[Sample], most: int, random: Random) -> ByAuthor:
    """Every student's latest submissions first: those that fail are the nearest misses."""
    latest: dict[str, list[Sample]] = {}
    for sample in reversed(samples):
        latest.setdefault(sample.submission.student, []).append(sample)
    students = random.sample(sorted(latest), len(latest))
    in_turn = [sample for row in zip_longest(*map(latest.__getitem__, students)) for sample in row if sample]
    chosen: dict[str, list[Unit]] = {}
    for sample in in_turn[:most]:
        chosen.setdefault(sample.submission.student, []).append(sample.unit)
    return chosen


def _learn_batch(tasks: Sequence[Evidence]) -> list[Problem]:
    return [with_edits(_learn(task), task.problem.edits) for task in tasks]


def _learn(evidence: Evidence) -> Problem:
    problem = replace(
        evidence.problem, examples=(), confirmations=(), solutions=0, note="", inferred=(), validation=None
    )
    fewest = 1 if problem.from_reference else MIN_STORED_STUDENTS
    for java_type in problem.signature.parameters:
        if not can_generate(java_type):
            return replace(problem, note=f"inputs of type {java_type} cannot be generated")
    if len(evidence.passing) < fewest:
        return replace(problem, note=f"fewer than {fewest} students have passed it")
    authors = list(evidence.passing)
    never_passed = [author for author in evidence.failing if author not in evidence.passing]
    share = HELD_OUT if len(authors) >= FEWEST_TO_VALIDATE else 0
    held_out = {author for group in (authors, never_passed) for author in group[: int(share * len(group))]}
    passing, later_passing, reason = _compile(evidence.passing, {}, held_out)
    failing, later_failing, _ = _compile(evidence.failing, evidence.scores, held_out)
    if sum(attempt.weight for attempt in passing) < fewest:
        return replace(problem, note=f"its solutions cannot be run: {reason}")

    random = Random(f"{evidence.seed} {problem.key}")
    pool = Pool(problem, passing, shared_constants(evidence.passing, fewest), random)
    if not pool.panel.has_effect:
        return replace(problem, note="its solutions return, change and print nothing that can be checked")
    selection = Selection(pool, evidence.problem.examples, random)
    if later_passing:
        selection.choose(passing, failing)
        caught, false_alarms = (sum(map(selection.exposes, later)) for later in (later_failing, later_passing))
        validation = Validation(len(later_failing), caught, len(later_passing), false_alarms)
        problem = replace(problem, validation=validation)
        if note := _misleading(validation):
            return replace(problem, note=note)
    examples = selection.choose(passing + later_passing, failing + later_failing)
    if not examples:
        return replace(problem, note="its solutions agree on no input")
    return replace(
        problem,
        examples=examples,
        confirmations=selection.confirmations(),
        solutions=len(authors),
        inferred=tuple(condition.text for condition in pool.inferred),
        note=_doubts(pool, reason) if problem.from_reference else "",
    )


def _doubts(pool: Pool, rejection: str) -> str:
    """What an instructor would want to know about their reference solutions."""
    if rejection:
        return f"one of its solutions was left out: {rejection}"
    ordinary = [trial for trial in pool.trials if pool.risk(trial) is Risk.ORDINARY]
    disputed = [trial for trial in ordinary if pool.panel.dissenters(trial) is None]
    if not disputed:
        return ""
    call = call_text(pool.panel.signature, disputed[0].example.arguments)
    return f"its solutions differ on {len(disputed)} of {len(ordinary)} inputs, such as {call}; those were left out"


def _compile(
    units: ByAuthor, scores: Mapping[str, float], held_out: Container[str]
) -> tuple[list[Attempt], list[Attempt], str]:
    """The distinct attempts of the other authors and of those held out, and why any could not be compiled."""
    groups: tuple[dict[str, Attempt], dict[str, Attempt]] = ({}, {})
    reason = ""
    for author, own in units.items():
        group = groups[author in held_out]
        for code, unit in {" ".join(token.text for token in unit.root.tokens()): unit for unit in own}.items():
            try:
                group[code] = group.get(code) or Attempt(unit, compile_unit(unit), 0, scores.get(unit.text, 1.0))
                group[code].weight += 1
            except Rejected as error:
                reason = str(error)
    return list(groups[0].values()), list(groups[1].values()), reason


def _misleading(validation: Validation) -> str:
    """A single odd submission proves nothing, so each test asks for a few."""
    if validation.false_alarms > max(2, MOST_FALSE_ALARMS * validation.passing):
        return f"its examples rejected {validation.false_alarms} of {validation.passing} unseen passing solutions"
    if validation.failing >= 10 and validation.caught < LEAST_CAUGHT * validation.failing:
        return f"its examples caught only {validation.caught} of {validation.failing} unseen failing submissions"
    return ""
