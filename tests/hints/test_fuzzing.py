"""The search on generated programs, which use far more of Java than the courses do."""

from random import Random

import pytest

from benchmarks.jdk.inputs import calls_for
from benchmarks.jdk.programs import generated_units
from kc_core.course.mutants import mutations
from kc_core.hints.hinter import Hinter
from kc_core.hints.results import State
from kc_core.interpreter.program import Rejected, compile_unit
from kc_core.java.edits import TextEdit, apply
from kc_core.java.units import Unit
from kc_core.model.problems import Problem
from kc_core.problems.examples import Example
from tests.hints.course import small_model


def broken_programs(random):
    """Each with a problem whose examples come from the program as it was."""
    for unit in generated_units(1, 400):
        try:
            program = compile_unit(unit)
        except Rejected:
            continue
        runs = ((tuple(call), program.run(call, 3000)) for call in calls_for(unit, random, 30, nulls=0))
        examples = tuple(Example(call, outcome.result, outcome.after) for call, outcome in runs if outcome.returned)
        if choices := list(mutations(unit, program).items()):
            node, slips = random.choice(choices)
            if mutant := Unit.parse(apply(unit.text, [TextEdit(node.span, random.choice(slips))])):
                yield mutant, Problem("generated", unit.signature, unit.parameter_names, examples)


@pytest.fixture(autouse=True)
def brief_search(monkeypatch):
    monkeypatch.setattr("kc_core.hints.repair.search.BUDGET", 100_000)


def test_every_hint_lies_in_the_code_and_every_fix_passes():
    hinter, fixes = Hinter(small_model()), 0
    for unit, problem in broken_programs(Random(0)):
        for hint in hinter.judge(unit, problem).hints:
            assert 0 <= hint.span.start < hint.span.end <= len(unit.text)
            if hint.fix:
                fixes += 1
                after = hinter.judge(Unit.parse(apply(unit.text, hint.fix.edits)), problem)
                assert after.state is State.PASSES or after.hints[0].fix.steps_left == hint.fix.steps_left - 1
    assert fixes >= 10
