"""Students with known abilities work through the exercises, make mistakes, fix them and improve."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import chain, count, islice
from random import Random

from benchmarks.simulation.exercises import PROGRAM_WEEKS, SKILLS, Exercise, Place, Solution, load_exercises, score
from benchmarks.simulation.style import Style
from kc_core.exports.submissions import Export, Submission
from kc_core.java.syntax import Span

NAME = "simulated class"
DEMO_STUDENTS = 80
TERM_START = datetime(2026, 9, 7, 9)

# Abilities are log-odds of writing one place right.
MEAN_ABILITY = 0.9
GENERAL_SPREAD = 0.7
SKILL_SPREAD = 1.0
GAIN_PER_EXERCISE = (0.04, 0.16)
FEEDBACK_BONUS = 0.5  # a failed test helps to find the slip

SKIP_CHANCE = 0.04
TYPO_CHANCE = 0.03
PATIENCE = (4, 10)  # attempts at one exercise
_OPEN, _CLOSE = "\x01", "\x02"  # carry the places through the student's layout


@dataclass(frozen=True)
class Use:
    """One place in a submission where a skill was used."""

    span: Span
    skill: str
    right: bool


@dataclass(frozen=True)
class SimulatedClass:
    export: Export
    skills: dict[str, dict[str, float]]  # by student and skill: the chance of using it right, at the end of term
    starting_skills: dict[str, dict[str, float]]
    uses: Sequence[tuple[Use, ...]]  # for each of the export's submissions


def simulate(
    students: int = DEMO_STUDENTS,
    problems: int | None = None,
    seed: int = 0,
    distinct: bool = False,
    exercises: Sequence[Exercise] = (),
) -> SimulatedClass:
    """`problems` takes that many of the exercises, which are the methods unless others are given.

    With `distinct`, no two submissions have the same text.
    """
    exercises = exercises or load_exercises()
    wanted = min(problems or len(exercises), len(exercises))
    chosen = [exercises[position * len(exercises) // wanted] for position in range(wanted)]
    people = [_Student(number, seed, distinct) for number in range(1, students + 1)]
    starting = {person.id: person.skills() for person in people}
    work = [attempt for person in people for attempt in person.term(chosen)]
    export = Export(NAME, tuple(submission for submission, _ in work), simulated=True)
    return SimulatedClass(export, {person.id: person.skills() for person in people}, starting, [u for _, u in work])


def whole_term() -> tuple[Exercise, ...]:
    """The demo's exercises: methods, then console programs, then classes."""
    return load_exercises() + load_exercises(PROGRAM_WEEKS)


def distinct_submissions(total: int, seed: int = 0) -> Export:
    """As many students as it takes to make `total` submissions that all differ."""
    terms = (_Student(number, seed, distinct=True).term(load_exercises()) for number in count(1))
    return Export(NAME, tuple(pair[0] for pair in islice(chain.from_iterable(terms), total)), simulated=True)


class _Student:
    def __init__(self, number: int, seed: int, distinct: bool) -> None:
        self.id = f"sim-{number:02}"
        self._distinct = distinct
        self._random = random = Random(f"{seed} {number}")
        general = random.gauss(MEAN_ABILITY, GENERAL_SPREAD)
        self._ability = {skill: random.gauss(general, SKILL_SPREAD) for skill in SKILLS}
        self._gain = random.uniform(*GAIN_PER_EXERCISE)
        self._patience = random.randint(*PATIENCE)
        self._style = Style.draw(random)

    def skills(self) -> dict[str, float]:
        return {skill: _chance(ability) for skill, ability in self._ability.items()}

    def term(self, exercises: Sequence[Exercise]) -> Iterator[tuple[Submission, tuple[Use, ...]]]:
        random, clock = self._random, TERM_START
        assignments = list(dict.fromkeys(exercise.assignment for exercise in exercises))
        for exercise in exercises:
            opens = TERM_START + timedelta(weeks=assignments.index(exercise.assignment))
            clock = max(clock, opens) + timedelta(minutes=random.randint(10, 900))
            if random.random() < SKIP_CHANCE:
                continue
            solution = random.choice(exercise.solutions)
            choices = [self._write(place) for place in solution.places]
            for attempt in range(1, self._patience + 1):
                clock += timedelta(seconds=random.randint(40, 600))
                code, uses = self._lay_out(solution, choices, f"// {self.id}, attempt {attempt}" * self._distinct)
                if random.random() < TYPO_CHANCE:
                    code, uses, mark = "".join(code.rsplit(";", 1)), (), 0.0
                else:
                    mark = round(score(exercise, solution.code(choices)), 4)
                yield (
                    Submission(self.id, exercise.name, attempt, code, mark, mark == 1, exercise.assignment, clock),
                    uses,
                )
                if mark == 1:
                    break
                choices = self._revise(solution, choices) if uses else choices
            for skill in {place.skill for place in solution.places}:
                self._ability[skill] += self._gain

    def _write(self, place: Place, bonus: float = 0) -> str:
        is_right = self._random.random() < _chance(self._ability[place.skill] + bonus)
        return self._random.choice(place.right if is_right else place.wrong)

    def _revise(self, solution: Solution, choices: list[str]) -> list[str]:
        """Each mistake gets another try. A student who finds none of them tinkers with some other place."""
        pairs = zip(solution.places, choices, strict=True)
        revised = [choice if choice in place.right else self._write(place, FEEDBACK_BONUS) for place, choice in pairs]
        if revised == choices:
            at = self._random.randrange(len(choices))
            place = solution.places[at]
            revised[at] = self._random.choice([other for other in place.right + place.wrong if other != choices[at]])
        return revised

    def _lay_out(self, solution: Solution, choices: Sequence[str], note: str) -> tuple[str, tuple[Use, ...]]:
        marked = self._style.write(solution.code([_OPEN + choice + _CLOSE for choice in choices]), note)
        found = re.finditer(f"{_OPEN}.*?{_CLOSE}", marked)
        uses = (
            Use(Span(match.start() - 2 * at, match.end() - 2 * at - 2), place.skill, choice in place.right)
            for at, (match, place, choice) in enumerate(zip(found, solution.places, choices, strict=True))
        )
        return marked.replace(_OPEN, "").replace(_CLOSE, ""), tuple(uses)


def _chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))
