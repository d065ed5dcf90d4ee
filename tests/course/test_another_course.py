"""Hints for 14 problems unlike the shipped model's, from reference solutions alone and from a simulated class."""

import subprocess
import sys
from statistics import fmean

import pytest

from benchmarks.simulation.exercises import score
from benchmarks.simulation.students import simulate
from kc_core import api
from kc_core.course.build import learn_course
from kc_core.course.corpus import build_corpus
from kc_core.course.ingredients import learn_ingredients
from kc_core.hints.hinter import Hinter
from kc_core.hints.results import Basis, State
from kc_core.model.manifest import Depth, Manifest
from kc_core.model.model import Model
from tests.commands import refused, succeeds
from tests.courses.lab import LAB, write_solutions, written


@pytest.fixture(scope="module")
def from_solutions(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    succeeds("train", "--solutions", write_solutions(folder / "s", LAB), "--out", folder / "m", "--depth", "fix")
    return api.load_model(folder / "m")


@pytest.fixture(scope="module")
def from_class():
    corpus = build_corpus(simulate(30, exercises=LAB).export)
    problems = learn_course(corpus)
    files = problems.to_files() | learn_ingredients(corpus) | api.load_model().kcs.to_files()
    return Model(Manifest(depth=Depth.FIX, problems=problems.keys), files)


def variants(side):
    """Every solution with one of its places written in each right or each wrong way."""
    for exercise in LAB:
        for solution in exercise.solutions:
            for at, place in enumerate(solution.places):
                for option in getattr(place, side):
                    choices = [option if n == at else other.right[0] for n, other in enumerate(solution.places)]
                    yield exercise, written(solution.code(choices))


@pytest.mark.parametrize("source", ["from_solutions", "from_class"])
def test_right_code_gets_no_hint(source, request):
    model = request.getfixturevalue(source)
    assert [hint.message for _, code in variants("right") for hint in api.hints(code, model)] == []


@pytest.mark.parametrize(("source", "basis"), [("from_solutions", Basis.REFERENCE), ("from_class", Basis.EXAMPLE)])
def test_mistakes_are_caught_and_most_are_repaired(source, basis, request):
    model = request.getfixturevalue(source)
    found = [(exercise, code, api.hints(code, model)) for exercise, code in variants("wrong")]
    assert {hints[0].basis for *_, hints in found if hints} == {basis}
    for _, code, hints in found:
        if not hints:  # only where two problems share the name, and then the student is asked which it is
            [asked] = Hinter(model).analyse(code).methods
            assert (asked.name, asked.state) == ("solve", State.AMBIGUOUS)
            assert Hinter(model).analyse(code, {"solve": asked.candidates[0]}).hints
    repaired = [score(one, api.apply_fix(code, hint)) == 1 for one, code, hints in found for hint in hints if hint.fix]
    assert len(repaired) >= 0.8 * len(found)
    assert fmean(repaired) >= 0.95


def test_a_hint_from_solutions_is_worded_as_a_difference(from_solutions):
    _, code = next(variants("wrong"))
    assert api.hints(code, from_solutions)[0].message.count("the reference solution") == 1


def test_the_model_holds_no_solution_and_nothing_of_the_shipped_problems(from_solutions):
    everything = b"".join(from_solutions.files.values())
    assert b"my_" not in everything
    assert b"sortaSum" not in everything
    assert not from_solutions.ingredients.fragments
    assert len(from_solutions.kcs) == len(api.load_model().kcs)


def test_solutions_need_no_torch(tmp_path):
    write_solutions(tmp_path / "s", LAB[:1])
    script = "import sys; sys.modules.update(torch=None, sklearn=None, scipy=None); import kc_core.cli.app as kc"
    arguments = ["train", "--solutions", "s", "--out", "m", "--jobs", "1"]
    subprocess.run([sys.executable, "-c", script + "; kc.main()", *arguments], cwd=tmp_path, check=True)
    assert api.load_model(tmp_path / "m").manifest.depth is Depth.PATTERN


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "has no .java files"),
        ("int f(int n) { return n + ; }", "does not compile: line 1"),
        ("", "no finished method"),
    ],
)
def test_unusable_solutions_are_named(tmp_path, content, cause):
    (tmp_path / "s" / "one").mkdir(parents=True)
    if content is not None:
        (tmp_path / "s" / "one" / "A.java").write_text(content, encoding="utf-8")
    assert cause in refused("train", "--solutions", tmp_path / "s", "--out", tmp_path / "m")
