import zipfile
from statistics import correlation, fmean

import pytest

from benchmarks.simulation.exercises import score
from benchmarks.simulation.progsnap import progsnap_tables
from benchmarks.simulation.students import distinct_submissions, simulate, whole_term
from kc_core.exports.reader import read_export
from kc_tui.demo import demo_path
from tests.courses.lab import LAB


@pytest.fixture(scope="module")
def demo():
    return simulate(exercises=whole_term())


@pytest.mark.parametrize("exercise", [*whole_term(), *LAB], ids=lambda exercise: exercise.name)
def test_right_options_pass_and_each_mistake_fails(exercise):
    for solution in exercise.solutions:
        for at, place in enumerate(solution.places):
            for option in place.right + place.wrong:
                choices = [other.right[0] for other in solution.places]
                choices[at] = option
                assert (score(exercise, solution.code(choices)) == 1) == (option in place.right), option


def test_the_bundled_demo_is_what_the_generator_writes(demo):
    with zipfile.ZipFile(demo_path()) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == progsnap_tables(demo.export)


def test_the_demo_reads_back_whole_and_marked_as_simulated(demo):
    export = read_export(demo_path())
    assert export.simulated and not export.left_out
    assert sorted(each.code for each in export.submissions) == sorted(each.code for each in demo.export.submissions)


def test_abler_students_make_fewer_mistakes_and_all_improve(demo):
    rights = {student: [] for student in demo.skills}
    for submission, uses in zip(demo.export.submissions, demo.uses, strict=True):
        if submission.attempt == 1:
            rights[submission.student] += [use.right for use in uses if use.skill == "logic"]
    assert correlation([fmean(rights[s]) for s in rights], [demo.skills[s]["logic"] for s in rights]) > 0.7
    assert all(demo.skills[s]["logic"] > demo.starting_skills[s]["logic"] for s in rights)


def test_uses_point_at_the_code_that_the_skill_wrote(demo):
    pairs = zip(demo.export.submissions, demo.uses, strict=True)
    written = {
        each.code[slice(*use.span)]
        for each, uses in pairs
        if each.problem == "sortaSum"
        for use in uses
        if use.skill == "logic"
    }
    assert written == {"&&", "||"}


def test_any_number_of_distinct_submissions():
    assert len({each.code for each in distinct_submissions(500).submissions}) == 500
    assert len({each.problem for each in simulate(25, 5).export.submissions}) == 5
