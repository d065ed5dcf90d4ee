"""The examples of a whole program: console sessions, call sequences, or both."""

from collections import Counter

from msgspec.structs import replace

from kc_core.course.classes.learner import learn_sequences
from kc_core.course.classes.members import shared_members
from kc_core.course.console.learner import LeftAlone, learn_sessions
from kc_core.course.evidence import Evidence
from kc_core.course.kinds import asks_for_input
from kc_core.course.program_edits import with_program_edits
from kc_core.java.edits import words
from kc_core.java.survey import survey
from kc_core.java.units import Unit
from kc_core.model.problem import Problem
from kc_core.model.program_recognition import telling_classes

_POLLED = 9
_FEWEST_TO_SHOW_MEMBERS = 3  # authors of a console program; fewer may have chosen their helpers freely


def learn_program(evidence: Evidence) -> Problem:
    problem, authors = evidence.problem.without_examples(), len(evidence.passing)
    if authors < evidence.fewest_authors:
        return replace(
            problem,
            note="" if problem.has_examples else f"fewer than {evidence.fewest_authors} students have passed it",
        )
    units = [own[0] for own in evidence.passing.values()]
    is_interactive = 2 * sum(map(asks_for_input, units[:_POLLED])) > len(units[:_POLLED])
    has_members = bool(shared_members(evidence.passing)) and (authors >= _FEWEST_TO_SHOW_MEMBERS or not is_interactive)
    sequences = learn_sequences(evidence, is_interactive) if has_members else None
    console, note = None, ""
    # Beside classes of the student's own, a `main` that reads nothing is a demonstration, written as they please.
    if is_interactive or not has_members or _only_main_differs(units):
        try:
            console = learn_sessions(evidence, [pair.typed for pair in problem.pairs])
        except LeftAlone as reason:
            note = "" if sequences else str(reason)
    elif not sequences:
        note = "its solutions agree on nothing that can be checked"
    counts = Counter(name for unit in units for name in telling_classes(unit))
    classes = sorted(name for name, count in counts.items() if count >= max(evidence.fewest_authors, authors / 2))
    found = replace(problem, console=console, sequences=sequences, classes=tuple(classes), solutions=authors, note=note)
    return with_program_edits(found, problem.edits)


def _only_main_differs(units: list[Unit]) -> bool:
    """Then the other classes were given, and using them is the task."""
    others = Counter(
        tuple(words(text) for text in sorted(unit.project.files.values()) if not survey(text).has_main)
        for unit in units
    )
    [(given, count)] = others.most_common(1)
    return bool(given) and len(units) >= _FEWEST_TO_SHOW_MEMBERS and count >= 0.8 * len(units)
