"""A model of format 1 opens whole.

format-1.zip was trained on 16 simulated students, with small networks; then a KC was renamed and examples edited.
"""

import shutil
from pathlib import Path

import pytest

from kc_core import api
from kc_core.java.outline import outline
from kc_core.model.trace_inputs import TracedAttempt

HERE = Path(__file__).parent
WRONG = "int sortaSum(int a, int b) { int sum = a + b; if (sum >= 10 && sum < 19) { return 20; } return sum; }"


@pytest.fixture
def model(tmp_path):
    shutil.unpack_archive(HERE / "format-1.zip", tmp_path)
    return api.load_model(tmp_path)


def test_it_hints_under_the_instructors_name_for_the_kc(model):
    [hint] = api.hints(WRONG, model)
    assert hint.kc.name == "zwischen zwei Grenzen, größer und kleiner"
    assert api.hints(api.apply_fix(WRONG, hint), model) == []


def test_the_instructors_examples_and_the_classs_fragments_are_kept(model):
    edits = model.problems["sortaSum"].edits
    assert (edits.added[0].result, edits.conditions) == (1000, ("a >= 0",))
    assert "$p0 + $p1" in [fragment.pattern for fragment in model.ingredients.fragments["sortaSum"]]


def test_its_networks_answer_as_they_did(model):
    """The networks' inputs are computed by today's code, so a change to those is a change of format."""
    unit = outline(WRONG)[0].unit()
    [reading] = model.networks.read([(unit, "sortaSum")])
    [[(pattern, chance)]] = model.networks.suggest(unit, "sortaSum", reading.focus[:1], 1)
    trace = model.tracer.trace([TracedAttempt("sortaSum", False, 0.5, tokens=40)], ["sortaSum"])
    answers = reading.failing, max(reading.attention), chance, trace.afterwards["sortaSum"]
    assert (pattern, answers) == ("$int_0 < 20", pytest.approx((0.518, 0.428, 0.316, 0.554), abs=1e-3))
