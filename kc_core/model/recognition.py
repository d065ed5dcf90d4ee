"""Whether a method is an attempt at a known problem that has its name and signature.

Clues add up to points: how much the name says, the parameters', class's and folder's names, whether the code is made
of what the class's was, and, only where those leave doubt, whether it gives the problem's answers. A name alone is
never enough, since another course may have set another exercise under it.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from kc_core.interpreter.outcome import Outcome
from kc_core.java.rejections import Rejected
from kc_core.java.units import Unit
from kc_core.model.problem import Problem
from kc_core.model.traits import class_trait, has_other_numbers, likeness, traits_of
from kc_core.problems.examples import Example, agrees

SURE = 2.0  # points from which a method is judged as the problem
POSSIBLE = 0.0  # and from which the student is offered it
CLEAR_LEAD = 1.5
CHANCE = 0.15  # of agreement beyond chance, which code for another exercise may reach by luck
PROBES = 16
PROBE_STEPS = 5_000

# Names made only of these words say nothing about the task.
_EMPTY_WORDS = re.compile(
    "[a-z]|answer|apply|calc|calculate|compute|do|eval|evaluate|ex|exercise|execute|fn|foo|func|function|get|go|helper"
    "|it|lab|main|method|my|part|problem|process|program|question|result|run|solution|solve|start|task|test|the|value"
)
# With these they say what kind of task it is, and many courses have one of the name.
_VAGUE_WORDS = re.compile(
    f"{_EMPTY_WORDS.pattern}|add|all|arr|array|average|check|combine|compare|contains|convert|count|filter|find|first"
    "|fix|format|has|index|int|is|items|last|list|make|match|max|mean|merge|min|num|number|numbers|nums|of|print"
    "|remove|replace|score|search|sort|str|string|sum|text|to|total|transform|update|valid|validate|values"
)
_USUAL_PARAMETERS = frozenset({"args", "arr", "array", "input", "list", "num", "nums", "str", "text", "values"})
_USUAL_CLASSES = frozenset({"", "Main", "Solution"})


class Recognition(NamedTuple):
    problem: Problem | None
    candidates: tuple[Problem, ...] = ()  # only where the code cannot settle it, so the student may choose


def recognise(unit: Unit, namesakes: Sequence[Problem], run: bool = True, is_in_folder: bool = False) -> Recognition:
    """`is_in_folder` says that the code's folder is named after these problems."""
    if not namesakes:
        return Recognition(None)
    traits = traits_of(unit)
    points = {problem: _written_points(unit, traits, problem) + 3 * is_in_folder for problem in namesakes}
    if run and not unit.is_stub and (len(points) > 1 or max(points.values()) < SURE):
        for problem, answers in zip(namesakes, _probe(unit, namesakes), strict=False):
            points[problem] += 5 * _agreement_beyond_chance(problem, answers)
    best, *others = sorted(points, key=points.__getitem__, reverse=True)
    rivals = [other for other in others if points[best] - points[other] < CLEAR_LEAD]
    if points[best] >= SURE and not rivals and (is_in_folder or not _is_other_exercise(unit, traits, best, run)):
        return Recognition(best)
    return Recognition(None, tuple(problem for problem in (best, *others) if points[problem] >= POSSIBLE))


def share_passed(unit: Unit, problem: Problem) -> float | None:
    """Of a few of the problem's examples; None where there are none or the unit cannot be run."""
    answers = next(iter(_probe(unit, [problem])), [])
    return sum(agrees(problem.signature, *answer) for answer in answers) / len(answers) if answers else None


def name_points(name: str) -> float:
    words = {word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]|[^\W\d_]+", name)}
    return 0.0 if all(map(_EMPTY_WORDS.fullmatch, words)) else 1.5 if all(map(_VAGUE_WORDS.fullmatch, words)) else 4.5


def letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


def is_named_after(folder: str, name: str) -> bool:
    """Also where the folder's name has more before it, as `week1-05.Greeting` has. A bare number names nothing."""
    starts = [0, *(match.end() for match in re.finditer(r"[\W_]+", folder))]
    wanted = letters(name)
    return bool(wanted) and not wanted.isdecimal() and any(letters(folder[start:]) == wanted for start in starts)


def _is_other_exercise(unit: Unit, traits: set[str], problem: Problem, run: bool) -> bool:
    """Whether it could be a right answer to a namesake: one with other limits, or one that agrees only by chance."""
    if unit.is_stub or _is_in_own_class(unit, problem):
        return False
    has_other_limits = has_other_numbers(traits, problem.traits)
    if not has_other_limits and unit.parameter_names == problem.parameter_names:
        return False
    answers = next(iter(_probe(unit, [problem])), []) if run else []
    if not answers:
        return has_other_limits or (not run and not problem.from_reference)
    if any(outcome.exception or outcome.endless for _, outcome in answers):
        return False
    return has_other_limits or _agreement_beyond_chance(problem, answers) < CHANCE


def _is_in_own_class(unit: Unit, problem: Problem) -> bool:
    is_named_alike = letters(unit.owner) == letters(problem.folder) or class_trait(unit) in problem.traits
    return is_named_alike and unit.owner not in _USUAL_CLASSES


def _written_points(unit: Unit, traits: set[str], problem: Problem) -> float:
    points = name_points(problem.signature.name)
    if unit.parameter_names == problem.parameter_names:
        points += 0.5 if all(len(name) < 2 or name in _USUAL_PARAMETERS for name in unit.parameter_names) else 2.0
    points += 3.0 * _is_in_own_class(unit, problem)
    if problem.traits and not unit.is_stub:
        typical, novel = likeness(traits, problem.traits)
        points += max(-3.0, 3.5 * typical - 6 * novel - 1.25)
    return points


def _probe(unit: Unit, problems: Sequence[Problem]) -> list[list[tuple[Example, Outcome]]]:
    """What the unit does on a spread of each problem's examples; nothing where it cannot be run."""
    from kc_core.interpreter.program import compile_unit  # most recognition needs no interpreter

    try:
        program = compile_unit(unit)
    except Rejected:
        return []
    spreads = (problem.examples[:: 1 + len(problem.examples) // PROBES] for problem in problems)
    answers = ([(example, program.run(example.arguments, PROBE_STEPS)) for example in spread] for spread in spreads)
    return [[(example, outcome) for example, outcome in each if not outcome.abstained] for each in answers]


def _agreement_beyond_chance(problem: Problem, answers: Sequence[tuple[Example, Outcome]]) -> float:
    """Cohen's kappa, from 0 up: `return false` is right half the time on any yes-or-no problem."""
    if not answers:
        return 0.0
    observed = sum(agrees(problem.signature, *answer) for answer in answers) / len(answers)
    given = Counter(repr((outcome.result, example.after)) for example, outcome in answers)
    chance = sum(given[repr((example.result, example.after))] for example, _ in answers) / len(answers) ** 2
    return max(0.0, (observed - chance) / (1 - chance)) if chance < 1 else observed
