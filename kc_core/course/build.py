"""The examples of each problem of a course."""

from collections.abc import Sequence
from itertools import zip_longest
from random import Random

from msgspec.structs import replace

from kc_core.course.corpus import Corpus, Sample, by_problem
from kc_core.course.evidence import ByAuthor, Evidence
from kc_core.course.methods.learner import learn_method
from kc_core.course.programs import learn_program
from kc_core.java.patterns import MIN_STORED_STUDENTS
from kc_core.java.units import Unit
from kc_core.model.problems import Problem, Problems
from kc_core.parallel import map_batches
from kc_core.progress import Progress, silent

STAGE = "Agreeing on examples"
MOST_PASSING = 240  # submissions of one problem; more would add time and little else
MOST_FAILING = 400


def learn_course(
    corpus: Corpus, seed: int = 0, progress: Progress = silent, previous: Problems | None = None
) -> Problems:
    """The corpus's problems with their examples, and those of `previous` with the instructor's edits."""
    previous = previous or Problems()
    tasks, settled = [], []
    for key, samples in by_problem(corpus.samples).items():
        problem, earlier = corpus.problems[key], previous.get(key)
        passers = len({sample.submission.student for sample in samples if sample.submission.passed})
        if (
            earlier
            and earlier.has_examples
            and earlier.solutions
            and passers < max(MIN_STORED_STUDENTS, earlier.solutions / 2)
        ):
            settled.append(replace(earlier, traits=earlier.traits or problem.traits))
            continue
        if earlier:
            problem = replace(
                earlier, traits=problem.traits, from_reference=False, tests=problem.tests, pairs=problem.pairs
            )
        random = Random(f"{seed} {key}")
        passing = _sample([sample for sample in samples if sample.submission.passed], MOST_PASSING, random)
        failing = _sample([sample for sample in samples if not sample.submission.passed], MOST_FAILING, random)
        tasks.append(Evidence(problem, passing, failing, seed))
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
    return [learn_program(task) if task.problem.is_whole else learn_method(task) for task in tasks]
