"""Runs a unit on its problem's examples."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from kc_core.hints.results import State
from kc_core.interpreter.outcome import Outcome
from kc_core.interpreter.program import Program, Unsupported, WouldNotCompile, compile_unit
from kc_core.java.layout import LOOPS
from kc_core.java.units import Unit
from kc_core.model.problems import Problem
from kc_core.problems.calls import CallCase
from kc_core.problems.examples import Example

_STEPS_ONCE_FAILING = 2000  # the other examples are then only counted
_MOST_ABSTENTIONS = 3
_SMALL_NUMBER = 200

Failure = tuple[Example, Outcome]


@dataclass(frozen=True)
class Checked:
    state: State  # PASSES, FAILS, NOT_RUN, NOT_STARTED or INCOMPLETE
    passed: int = 0
    total: int = 0
    program: Program | None = None
    failure: Failure | None = None


def check_examples(unit: Unit, problem: Problem | None) -> Checked:
    """Without a problem nothing is run, but stubs and code that would not compile are still told apart."""
    examples = problem.examples if problem else ()
    total = len(examples)
    try:
        program = compile_unit(unit)
    except WouldNotCompile:
        return Checked(State.NOT_STARTED if unit.is_stub else State.INCOMPLETE, total=total)
    except Unsupported:
        return Checked(State.NOT_STARTED if unit.is_stub else State.NOT_RUN, total=total)
    passed, failure = _run_until_failure(program, examples)
    if total and passed == total:
        return Checked(State.PASSES, passed, total, program)
    if unit.is_stub or not failure:
        return Checked(State.NOT_STARTED if unit.is_stub else State.NOT_RUN, total=total)
    passed = sum(CallCase(unit.signature, example).passes(program, _STEPS_ONCE_FAILING) for example in examples)
    return Checked(State.FAILS, passed, total, program, failure)


def simplest_failure(checked: Checked, problem: Problem) -> Failure:
    """Of code that fails: the stricter examples include plainer ones than those that raised the alarm."""
    assert checked.program and checked.failure
    stricter = _run_until_failure(checked.program, problem.confirmations)[1]
    return stricter or checked.failure


def _run_until_failure(program: Program, examples: Sequence[Example]) -> tuple[int, Failure | None]:
    passed = 0
    for number, example in enumerate(examples):
        if CallCase(program.signature, example).passes(program):
            passed += 1
            continue
        outcome = _settled(example, program.run(example.arguments))
        if not outcome.abstained:
            return passed, (example, outcome)
        if number + 1 - passed == _MOST_ABSTENTIONS:
            break
    return passed, None


def _settled(example: Example, outcome: Outcome) -> Outcome:
    """A loop that outruns the whole budget on small input is taken to be endless; recursion may just be slow."""
    if outcome.exhausted and outcome.node and outcome.node.kind in LOOPS and _is_small(list(example.arguments)):
        return replace(outcome, endless=True, abstained=False, exhausted=False)
    return outcome


def _is_small(value: Any) -> bool:
    if isinstance(value, list):
        return all(map(_is_small, value))
    return not isinstance(value, int | float) or abs(value) <= _SMALL_NUMBER
