"""What happened: the values that the marked code read or set on the failing example."""

from __future__ import annotations

from kc_core.hints.blame import steps_for
from kc_core.interpreter.program import Program
from kc_core.interpreter.recording import RecordedStep
from kc_core.java.syntax import Span
from kc_core.problems.case import Case

_TRUTHS = ("true", "false")
_MOST_VALUES = 4
_LONGEST = 30  # characters


def values_at(program: Program, case: Case, span: Span, fixed: Program | None) -> str | None:
    """Of several visits, the one at which the run parts from the fixed code's; failing that, the last."""
    steps = _recorded(program, case)
    around = [step for step in steps if step.kind != "call" and step.node.span.contains(span)]
    if not around:
        return None
    node = min((step.node for step in around), key=lambda node: node.end - node.start)
    visits = [step for step in around if step.node is node]
    step, when = visits[-1], "Here" if len(visits) == 1 else "The last time here,"
    if fixed and len(visits) > 1 and step.kind != "throw":
        pairs = zip(steps, _recorded(fixed, case), strict=False)
        parting = next((ours for ours, theirs in pairs if _effect(ours) != _effect(theirs)), None)
        if parting in visits:
            step, when = parting, "When it first goes wrong here,"
    told = [pair for pair in step.values if _is_news(step, *pair)][:_MOST_VALUES]
    given = next((dict(call.values) for call in steps if call.kind == "call"), {})
    if not told or (step.kind != "test" and all(given.get(name) == value for name, value in told)):
        return None
    verb = "becomes" if step.kind == "run" else "is"
    *front, last = (f"{name} {verb} {value}" for name, value in told)
    listed = f"{', '.join(front)} and {last}" if front else last
    return f"{when} {listed}" + (
        f", so the condition is {step.result}." if step.result in _TRUTHS and step.kind == "test" else "."
    )


def _is_news(step: RecordedStep, name: str, value: str) -> bool:
    """Not the whole condition, a value that the code spells out, or one too long to take in."""
    is_spelt_out = step.kind == "run" and step.node.text.rstrip("; ").endswith(f"= {value}")
    return name != step.node.text and not is_spelt_out and max(len(name), len(value)) <= _LONGEST


def _recorded(program: Program, case: Case) -> list[RecordedStep]:
    recorded = program.recorded()
    case.passes(recorded, steps_for(case))
    return recorded.steps


def _effect(step: RecordedStep) -> tuple[object, ...]:
    return step.kind, step.result, step.printed, step.values if step.kind == "run" else ()
