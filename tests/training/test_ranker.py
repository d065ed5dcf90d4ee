"""Training the repair search's ranker."""

import pytest

from kc_core.errors import ModelError
from kc_core.hints.repair.guidance import Guidance
from kc_core.hints.repair.search import search
from kc_core.interpreter.program import compile_unit
from kc_core.java.units import Unit
from kc_core.model.ranker import RANKER, UNTRAINED, ranker_of
from kc_core.training.ranker.faults import Fault
from kc_core.training.ranker.fitting import fit_ranker
from kc_core.training.ranker.observations import observe
from tests.hints.course import FARE, RISES, small_model


def fault(solution, right, wrong):
    unit = Unit.parse(solution.replace(right, wrong))
    return Fault(unit, unit.signature.name, small_model().problems[unit.signature.name].suite, solution)


def test_what_is_learned_on_one_problem_saves_work_on_another():
    slips = [("< 5", "<= 5"), ("< 5", "> 5"), (">= 65", "> 65"), (">= 65", "<= 65"), (">= 65", "== 65")]
    ranker = fit_ranker([observe(fault(FARE, *slip), Guidance(UNTRAINED), 0.1) for slip in slips])
    unseen = fault(RISES, "xs[i] <", "xs[i] >")

    def work(weights):
        return search(unseen.unit, compile_unit(unseen.unit), unseen.suite, Guidance(weights)).repair.work

    assert ranker.places["is order"] > 0
    assert work(ranker) < work(UNTRAINED)


def test_a_model_uses_its_own_weights_or_else_the_shipped_ones():
    model = small_model()
    assert ranker_of(model).tasks["guard"]
    assert ranker_of(model.updated({RANKER: UNTRAINED.to_json()})) == UNTRAINED
    with pytest.raises(ModelError, match=RANKER):
        ranker_of(model.updated({RANKER: b"{}"}))
