import pytest

from kc_core.exports.submissions import Export, Submission
from kc_core.mastery.analysis import for_assignment
from kc_core.mastery.measure import MOST_WRONG, PROBLEMS_COUNTED, mastery_over_time, overall_over_time
from kc_core.mastery.results import Attempt, Level, Standing
from kc_core.mastery.summary import summarise

LOOP, RANGE, TEXT = 1, 2, 3
NAMES = {LOOP: "loops", RANGE: "ranges", TEXT: "text"}


def attempt(problem, passed, kcs, standing=Standing.EVIDENCE):
    submission = Submission("", problem, 1, "", float(passed), passed, assignment=problem[0])
    return Attempt(submission, problem, standing, passed, float(passed), *((kcs, ()) if passed else ((), kcs)))


def passes(problem, *kcs):
    return attempt(problem, True, kcs)


def fails(problem, *kcs):
    return attempt(problem, False, kcs)


def analyse(chances=None, **students):
    return summarise(Export("class", ()), students, chances or {}, None)


def student(*attempts):
    return analyse(ana=attempts).students["ana"]


def test_a_failure_counts_against_the_kc_at_fault_alone():
    ana = student(fails("a", RANGE), fails("a", RANGE), passes("a", LOOP, RANGE))
    assert ana.of(LOOP).value == 0.75
    assert ana.of(RANGE).value == (2 + 1) / (3 + 3)
    assert [(one.faults, one.attempts) for one in ana.of(RANGE).opportunities] == [(2, (0, 1, 2))]


def test_not_met_yet_differs_from_weak():
    ana = student(fails("a", RANGE), fails("a", RANGE))
    assert (ana.of(RANGE).level, ana.of(RANGE).value) == (Level.WEAK, 0.4)
    assert (ana.of(LOOP).level, ana.of(LOOP).value) == (Level.NOT_MET, None)


def test_one_problem_cannot_prove_mastery_however_often_it_is_passed():
    assert student(*[passes("a", LOOP)] * 9).of(LOOP).level is Level.LEARNING
    assert student(passes("a", LOOP), passes("b", LOOP)).of(LOOP).level is Level.MASTERED


def test_one_problem_gives_only_so_many_wrong_tries():
    assert student(*[fails("a", LOOP)] * 30).of(LOOP).wrong == 1 + MOST_WRONG


def test_old_problems_drop_out():
    later = [passes(f"b{number}", LOOP) for number in range(PROBLEMS_COUNTED)]
    assert student(fails("a", LOOP), *later).of(LOOP).wrong == 1


def test_mastery_over_time_ends_at_todays():
    ana = student(fails("a", RANGE), passes("a", LOOP), passes("b", RANGE))
    assert mastery_over_time(ana) == {LOOP: [(1, 0.75)], RANGE: [(0, 0.5), (1, 0.6), (2, pytest.approx(2 / 3))]}
    assert overall_over_time(ana)[-1] == (2, ana.overall)


def test_who_needs_help_and_why():
    analysis = analyse(
        fine=[fails("a", RANGE), fails("a", RANGE), passes("a", RANGE)],
        spammer=[fails("a", RANGE), *[attempt("a", False, (), Standing.REPEAT)] * 5],
        stuck=[fails("a", RANGE)] * 4 + [fails("b", LOOP)] * 2,
        typist=[attempt("a", False, (), Standing.BROKEN)] * 3,
    )
    assert analysis.needing_help == ("stuck", "typist")
    assert analysis.students["stuck"].need.reason(NAMES) == "weak in ranges, loops; stuck on a (4 tries)"
    assert analysis.students["typist"].need.reason(NAMES) == "stuck on a (3 tries)"
    assert (analysis.kcs[RANGE].students, analysis.kcs[RANGE].weak) == (3, 1)


def test_the_next_problem_practises_the_weakest_kc():
    analysis = analyse(
        {"ana": {"b": 0.9, "c": 0.4}},
        ana=[fails("a", RANGE), fails("a", RANGE), passes("a", LOOP, RANGE)],
        ben=[passes("a", LOOP, RANGE), passes("b", LOOP), passes("c", RANGE)],
    )
    practice = analysis.students["ana"].practice
    assert practice.problem == "c"
    assert practice.reason(NAMES) == "not tried yet; practises ranges; 40% chance of passing next time"
    assert analysis.students["ben"].practice is None


def test_with_everything_passed_the_problem_that_went_worst_is_worth_doing_again():
    practice = student(passes("a", LOOP), *[fails("b", TEXT)] * 3, passes("b", TEXT)).practice
    assert (practice.problem, practice.solved, practice.kcs) == ("b", True, (TEXT,))


def test_the_q_matrix_leaves_out_a_kc_that_few_use():
    analysis = analyse(odd=[passes("a", LOOP, TEXT)], **{f"s{number}": [passes("a", LOOP)] for number in range(5)})
    assert analysis.problems["a"].kcs == (LOOP,)
    assert (analysis.kcs[LOOP].problems, analysis.kcs[TEXT].problems) == (("a",), ())


def test_an_assignment_is_analysed_from_its_own_attempts():
    analysis = for_assignment(analyse(ana=[fails("a1", LOOP), passes("b1", LOOP)], ben=[passes("a1", LOOP)]), "b")
    assert (list(analysis.students), list(analysis.problems)) == (["ana"], ["b1"])
    assert analysis.students["ana"].of(LOOP).value == 0.75
