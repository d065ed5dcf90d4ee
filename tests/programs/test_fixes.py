"""Output is judged leniently, so a fix must not pass by printing noise."""

import pytest
from msgspec.structs import replace

from kc_core.course.evidence import Evidence
from kc_core.course.programs import learn_program
from kc_core.hints.repair.acceptance import Edited
from kc_core.hints.repair.budget import Budget
from kc_core.hints.repair.candidate import Candidate
from kc_core.hints.repair.context import SearchContext
from kc_core.hints.repair.fitted import fitted_literals
from kc_core.hints.repair.guidance import guidance_for
from kc_core.hints.repair.outputs import adds_lines
from kc_core.interpreter.program import compile_unit
from kc_core.java.project import Project
from kc_core.java.units import Unit
from kc_core.model.problem import Problem
from tests.hints.course import small_model
from tests.programs.course import learned, whole

BANDS = """
        int age = in.nextInt();
        String band = "1";
        if (age >= 60) {
            band = "3";
        } else if (age >= 18) {
            band = "2";
        }
        System.out.println("Band " + band);
"""
BARS = """public class Bars {
    public static void bar(int width) {
        System.out.println("#".repeat(width));
    }
    public static void frame(int width) {
        System.out.print("");
        System.out.println("#".repeat(width + 1));
    }
}
"""


def bars(padding='print("")'):
    return Unit.whole(Project.parse({"Bars.java": BARS.replace('print("")', padding)}))


def context_of(wrong, suite):
    return SearchContext(wrong, compile_unit(wrong), suite, guidance_for(small_model(), wrong, None), Budget(1e9))


def test_the_expected_number_is_not_written_into_a_label():
    context = context_of(whole(BANDS.replace(">= 18", "> 18")), learned(BANDS.replace('"Band " + ', "")).suite)
    candidate = Candidate(context, Edited((), context.original, context.program))
    [label] = (node for node in candidate.places if node.text == '"Band "')
    assert list(fitted_literals(candidate.location(label))) == []


@pytest.mark.parametrize(("padding", "is_noise"), [('println(" ")', True), ('print("")', False)])
def test_stray_spaces_are_not_moved_to_lines_of_their_own(padding, is_noise):
    problem = replace(Problem.of_program("bars"), from_reference=True)
    suite = learn_program(Evidence(problem, {"a": [bars()]}, {}, 0)).suite
    context = context_of(bars('print(" ")'), suite)
    assert adds_lines(context, compile_unit(bars(padding))) is is_noise
