"""Which known problem a whole program is an attempt at.

The names of its folder and classes say where to look, and are never enough: the program must also behave like an
attempt. The fewer names agree, the more alike it must be.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from kc_core.java.units import Unit
from kc_core.model.problem import Problem
from kc_core.model.recognition import Recognition, is_named_after, letters
from kc_core.problems.case import Verdict
from kc_core.problems.console.differences import lines_read
from kc_core.problems.console.output import is_word, literal_tokens, tokens_of
from kc_core.problems.console.sessions import ConsoleCase
from kc_core.problems.grading import runnable

PROBES = 8
PROBE_STEPS = 20_000
_USUAL_CLASSES = frozenset({"main", "app", "application", "program", "mainprogram", "solution", "driver", "test"})
_MISREADINGS = ("NumberFormatException", "InputMismatchException")
_CLEAR_LEAD = 0.15


@dataclass(frozen=True)
class Clues:
    """Each from 0 to 1."""

    folder: float
    classes: float  # the share of the solutions' class names that the program has
    members: float  # and of their public members
    text: float  # how far its fixed words are the solutions'
    input_fit: float  # the share of sessions whose input it reads exactly
    input_begun: float  # and of those whose first line it takes
    passed: float

    @property
    def likeness(self) -> float:
        return max(self.members, self.text, self.passed)

    @property
    def rank(self) -> float:
        return 2 * self.folder + self.classes + self.members + self.text + self.passed

    def suffice(self, is_simulated: bool) -> bool:
        """A simulated problem was set to nobody, so only an unmistakable attempt at it is one."""
        if is_simulated:
            return self.classes == 1 and max(self.members, self.text) >= 0.8 and self.passed > 0
        if self.folder and self.classes == 1 and self.input_begun >= 0.75:
            return True
        if self.folder:
            return self.likeness >= 0.25 or self.passed > 0 or self.input_fit >= 0.5
        if self.classes >= 0.5:
            return self.likeness >= 0.5 or (self.input_fit >= 0.75 and self.likeness >= 0.2)
        return (self.text >= 0.6 and self.passed >= 0.5) or self.members >= 0.8


def recognise_program(unit: Unit, problems: Sequence[Problem], folders: Sequence[str] = ()) -> Recognition:
    """`problems` are whole ones."""
    clues = {problem: found for problem in problems if (found := _clues(unit, problem, folders))}
    ranked = sorted(clues, key=lambda problem: -clues[problem].rank)
    fitting = [problem for problem in ranked if clues[problem].suffice(problem.is_simulated)]
    if fitting and all(clues[fitting[0]].rank - clues[rival].rank >= _CLEAR_LEAD for rival in fitting[1:]):
        return Recognition(fitting[0], tuple(fitting))
    named = (problem for problem in ranked if clues[problem].folder or clues[problem].classes >= 0.5)
    return Recognition(None, tuple(fitting or (problem for problem in named if not problem.is_simulated)))


def telling_classes(unit: Unit) -> set[str]:
    names = (symbol.simple_name for symbol in unit.project.typed.classes.values() if not symbol.outer)
    return {name for name in names if name and name.casefold() not in _USUAL_CLASSES}


def _clues(unit: Unit, problem: Problem, folders: Sequence[str]) -> Clues | None:
    """None where nothing written points to the problem, so that most problems cost no run."""
    own = {letters(name) for name in telling_classes(unit)}
    classes = [letters(name) in own for name in problem.classes]
    share = 1.0 if letters(problem.key) in own else fmean(classes or [0])
    folder = any(is_named_after(name, problem.folder) for name in folders)
    members = problem.sequences.likeness(unit) if problem.sequences else 0.0
    text = _text_likeness(unit, problem) if unit.has_main else 0.0
    program = runnable(unit) if folder or share or members >= 0.8 or text >= 0.6 else None
    if program is None:
        return None
    cases = problem.suite_for(unit).cases
    results = [(case, case.check(program, PROBE_STEPS)) for case in cases[:: 1 + len(cases) // PROBES]]
    sessions = [(case.session, result.outcome) for case, result in results if isinstance(case, ConsoleCase)]
    fits = [
        not outcome.read_past_input
        and lines_read(outcome) == session.typed.count("\n")
        and bool(session.typed or outcome.printed)
        for session, outcome in sessions
    ]
    begun = [lines_read(outcome) > (outcome.exception in _MISREADINGS) for _, outcome in sessions]
    if problem.tests:
        members = max(members, fmean([not result.missing for _, result in results] or [0]))
    passed = fmean([result.verdict is Verdict.PASS for _, result in results] or [0])
    return Clues(folder, share, members, text, fmean(fits or [0]), fmean(begun or [0]), passed)


def _text_likeness(unit: Unit, problem: Problem) -> float:
    """Dice's coefficient, held down where the words are too few to mean much."""
    theirs = {token.lower() for pair in problem.pairs[:3] for token in tokens_of(pair.printed or " ") if is_word(token)}
    if problem.console:
        theirs |= {*problem.console.wording.fixed, *problem.console.prompts}
    own = {token for token in literal_tokens(unit.root) if is_word(token)}
    return 2 * len(own & theirs) / max(len(own) + len(theirs), 8)
