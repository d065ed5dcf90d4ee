"""The outcome of an attempt to which the export gives no score."""

from kc_core.interpreter.program import Unsupported, WouldNotCompile, compile_unit
from kc_core.java.units import Unit
from kc_core.mastery.attempts import Standing
from kc_core.model.problems import Problem
from kc_core.problems.case import Verdict
from kc_core.problems.grading import grade


def outcome_of(unit: Unit, problem: Problem) -> tuple[Standing, bool | None, float | None]:
    """How it counts, whether it passes the examples, and the share of them that it does."""
    try:
        graded = grade(compile_unit(unit), problem.suite_for(unit))
    except WouldNotCompile:
        return Standing.BROKEN, False, 0.0
    except Unsupported:
        return Standing.NO_OUTCOME, None, None
    if graded.verdict is Verdict.UNKNOWN:
        return Standing.NO_OUTCOME, None, None
    is_passing = graded.verdict is Verdict.PASS
    return Standing.EVIDENCE, is_passing, 1.0 if is_passing else graded.passed / graded.total
