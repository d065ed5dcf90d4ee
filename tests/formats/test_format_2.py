"""A model of format 2 opens whole. Add a zip and its tests for a new format; never make a released one again.

format-2.zip was trained on 16 simulated students, with small networks, on a method, a console program and a class.
Then KCs were renamed, merged, hidden and moved, an input range was narrowed, and a method was removed from the class.
"""

import shutil
from pathlib import Path

import pytest

from kc_core import api
from kc_core.java.outline import outline
from kc_core.model.manifest import FORMAT
from kc_core.model.trace_inputs import TracedAttempt

HERE = Path(__file__).parent
METHOD = "int sortaSum(int a, int b) { int sum = a + b; if (sum >= 10 && sum < 19) { return 20; } return sum; }"
PROGRAM = """
import java.util.Scanner;

public class RainGauge {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int total = 0, days = 0;
        for (int rain = in.nextInt(); rain != -1; rain = in.nextInt()) {
            if (rain >= 0) { total += rain; days++; }
        }
        if (days == 0) { System.out.println("No readings"); return; }
        double mean = total / days;
        System.out.println("Daily mean: " + mean);
    }
}
"""
CLASS_WITHOUT_IS_FULL = """
class Battery {
    int size, level;
    public Battery(int size) { this.size = size; }
    public int getLevel() { return level; }
    public void charge(int n) { if (n > 0) { level = Math.min(size, level + n); } }
    public boolean use(int n) { if (n < level) { level -= n; return true; } return false; }
    public String toString() { return level + " of " + size; }
}
"""


@pytest.fixture
def model(tmp_path):
    shutil.unpack_archive(HERE / "format-2.zip", tmp_path)
    return api.load_model(tmp_path)


def test_todays_format_has_a_saved_model():
    assert (HERE / f"format-{FORMAT}.zip").exists()


@pytest.mark.parametrize(
    ("source", "kc"), [(METHOD, 21), (PROGRAM, 20), (CLASS_WITHOUT_IS_FULL, 17)], ids=["method", "program", "class"]
)
def test_each_kind_of_problem_gets_its_hint_and_fix(model, source, kc):
    [hint] = api.hints(source, model)
    assert hint.kc.id == kc
    assert api.hints(api.apply_fix(source, hint), model) == []


def test_the_instructors_edits_are_kept(model):
    kcs = {kc.id: kc for kc in model.kcs.table.components}
    assert (kcs[20].name, kcs[20].topic) == ("Division, größer gedacht", "Week 5")
    assert (kcs[23].merged_into, kcs[25].hidden) == (15, True)
    assert model.problems["sortaSum"].edits.conditions == ("a >= 0",)


def test_its_networks_answer_as_they_did(model):
    """The networks' inputs are computed by today's code, so a change to those is a change of format."""
    unit = outline(METHOD)[0].unit()
    [prediction] = model.networks.read([(unit, "sortaSum")])
    [[(pattern, chance)]] = model.networks.suggest(unit, "sortaSum", prediction.focus[:1], 1)
    trace = model.tracer.trace([TracedAttempt("sortaSum", False, 0.5, tokens=40)], ["sortaSum"])
    answers = prediction.failing, max(prediction.attention), chance, trace.afterwards["sortaSum"]
    assert (pattern, answers) == ("$int_0 < 20", pytest.approx((0.253, 0.434, 0.419, 0.666), abs=1e-3))
