"""The run of a failing example, step by step, in a student's words."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from kc_core.interpreter.recording import RecordedStep
from kc_core.java.literals import quoted
from kc_core.java.syntax import Span
from kc_core.java.units import Unit
from kc_core.problems.grading import Failure, runnable
from kc_core.problems.phrases import shortened

_STEPS = 100_000
_LONGEST_PRINT = 60


@dataclass(frozen=True)
class TraceStep:
    number: int  # from 1; a long run's middle is left out
    file: str
    span: Span
    depth: int  # of calls
    text: str  # "sum = 19", or "false: sum = 19"


@dataclass(frozen=True)
class Trace:
    example: str
    steps: tuple[TraceStep, ...]


def trace_of(unit: Unit, failure: Failure, locate: Callable[[Span], tuple[str, Span]]) -> Trace:
    program = runnable(unit)
    assert program, "it has been run already"
    recorded = program.recorded()
    failure.case.check(recorded, _STEPS)
    # A test's own steps are left out, as is the condition of `while (true)`.
    own = [step for step in recorded.steps if step.node.source == unit.text and step.node.kind != "true"]
    top = min((step.depth for step in own), default=0)
    steps = (TraceStep(step.number, *locate(step.node.span), step.depth - top, _told(step)) for step in own)
    return Trace(failure.result.describe(), tuple(step for step in steps if step.text))


def _told(step: RecordedStep) -> str:
    values = ", ".join(f"{name} = {value}" for name, value in step.values)
    parts = {
        "call": [f"called with {values}" if values else "called"],
        "run": [values],
        "test": [f"{step.result} ({values})" if values else step.result],
        "return": [f"returns {step.result}".strip()],
        "throw": [f"throws {step.result} ({values})" if values else f"throws {step.result}"],
    }[step.kind]
    if step.printed:
        parts.append("prints " + quoted(shortened(step.printed.removesuffix("\n"), _LONGEST_PRINT), '"'))
    return "; ".join(filter(None, parts))
