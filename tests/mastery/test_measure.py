"""Mastery, needs, practice and mistakes, from attempts that are written out here."""

import random
from math import exp

import pytest

from kc_core.exports.submissions import Export, Submission
from kc_core.java.syntax import Span
from kc_core.mastery.analysis import for_assignment
from kc_core.mastery.attempts import Attempt, Basis, Fault, Standing
from kc_core.mastery.measure import mastery_over_time
from kc_core.mastery.mistakes import mistakes_in
from kc_core.mastery.results import Concern, Level, Turn
from kc_core.mastery.summary import summarise
from kc_core.presentation.legend import mistake_in_words, need_in_words

LOOP, RANGE, LIMIT, TEXT = 1, 2, 3, 4
NAMES = {LOOP: "loops", RANGE: "ranges", LIMIT: "limits", TEXT: "text"}
TOPICS = {LOOP: "repeating", RANGE: "comparing", LIMIT: "comparing", TEXT: "strings"}
PROBLEMS = [f"p{number}" for number in range(10)]


def attempt(problem, passed, shown=(), fault=None, standing=Standing.EVIDENCE):
    submission = Submission("", problem, 1, "", float(passed), passed, assignment=problem[0])
    return Attempt(submission, problem, standing, passed, float(passed), shown, fault)


def passes(problem, *kcs):
    return attempt(problem, True, kcs or tuple(NAMES))


def fails(problem, kc, mistake="", corrected="a <= b"):
    return attempt(problem, False, fault=Fault(Basis.OWN_CHANGE, Span(0, 0), kc, mistake, "a < b", corrected))


def term(wrong=lambda number: (), problems=PROBLEMS):
    """Passes each problem after failing on the KCs that `wrong` gives for its number."""
    return [one for at, name in enumerate(problems) for one in (*(fails(name, kc) for kc in wrong(at)), passes(name))]


def analyse(chances=None, **students):
    return summarise(Export("class", ()), students, TOPICS, chances or {}, None)


def among_classmates(**students):
    """Each classmate goes wrong now and then, and some keep going wrong in one KC."""
    rng = random.Random(0)

    def classmate(number):
        return term(lambda _: [kc for kc in NAMES if rng.random() < (0.7 if kc == number % 8 else 0.12)])

    return analyse(**{f"s{number}": classmate(number) for number in range(24)}, **students)


def test_a_failure_counts_against_the_kc_at_fault_alone():
    ana = analyse(ana=[fails("a", RANGE), fails("a", RANGE), passes("a", LOOP, RANGE)]).students["ana"]
    assert ana.of(RANGE).value < ana.of(LOOP).value
    assert [(one.faults, one.attempts) for one in ana.of(RANGE).opportunities] == [(2, (0, 1, 2))]
    assert (ana.of(TEXT).level, ana.of(TEXT).value) == (Level.NOT_MET, None)


def test_one_problem_proves_neither_weakness_nor_mastery():
    students = among_classmates(ana=[fails("p0", LOOP)] * 30, ben=[passes("p0")] * 30).students
    assert students["ana"].of(LOOP).level is students["ben"].of(LOOP).level is Level.LEARNING


def test_weak_in_this_differs_from_behind_everywhere():
    students = among_classmates(ana=term(lambda _: [TEXT]), ben=term(lambda _: list(NAMES))).students
    ana, ben = students["ana"], students["ben"]
    assert [kc for kc in NAMES if ana.of(kc).is_gap] == [TEXT]
    assert (ana.of("strings").level, ana.is_behind, ben.is_behind) == (Level.WEAK, False, True)


def test_a_kc_borrows_from_its_topic_and_grows_surer_with_evidence():
    students = among_classmates(
        same=[*(fails(p, RANGE) for p in PROBLEMS[:6]), passes("p9", LIMIT)],
        other=[*(fails(p, TEXT) for p in PROBLEMS[:6]), passes("p9", LIMIT)],
        new=term(problems=PROBLEMS[:1]),
        old=term(),
    ).students
    assert students["same"].of(LIMIT).value < students["other"].of(LIMIT).value
    new, old = students["new"].of(LOOP), students["old"].of(LOOP)
    assert new.low < new.value < new.high
    assert old.high - old.low < new.high - new.low


def test_mastery_rises_as_the_student_improves():
    analysis = among_classmates(ana=term(lambda at: [LOOP] * (at < 5)), ben=term(lambda at: [LOOP] * (at >= 5)))
    ana, ben = analysis.students["ana"], analysis.students["ben"]
    values = [value for _, value in mastery_over_time(ana, analysis.norms, LOOP)]
    assert values[4:] == sorted(values[4:])
    assert values[-1] == ana.of(LOOP).value > ben.of(LOOP).value
    assert mastery_over_time(ana, analysis.norms, None)[-1] == (len(ana.attempts) - 1, ana.overall)


def test_mastery_is_calibrated_on_a_simulated_class():
    rng = random.Random(1)
    levels = [rng.gauss(1.5, 0.7) for _ in range(300)]
    chances = [{kc: 1 / (1 + exp(-level - rng.gauss(0, 0.6))) for kc in NAMES} for level in levels]
    terms = [term(lambda _, own=own: [kc for kc in NAMES if rng.random() > own[kc]]) for own in chances]
    students = analyse(**{str(number): own for number, own in enumerate(terms)}).students
    pairs = sorted((students[str(n)].of(kc).value, own[kc]) for n, own in enumerate(chances) for kc in NAMES)
    for quarter in (pairs[start : start + 300] for start in range(0, len(pairs), 300)):
        assert sum(told - true for told, true in quarter) / len(quarter) == pytest.approx(0, abs=0.05)


def test_who_needs_help_and_why():
    analysis = among_classmates(
        slow=term(lambda _: list(NAMES)),
        spammer=[*term()[:-1], fails("p9", LOOP), *[attempt("p9", False, standing=Standing.REPEAT)] * 5],
        stuck=[*term()[:-1], *[attempt("p9", False, standing=Standing.BROKEN)] * 4],
        gone=term(problems=PROBLEMS[:3]),
        absent=[],
        patchy=term(problems=PROBLEMS[3::3]),
    )
    said = {name: need_in_words(analysis.students[name], analysis, NAMES) for name in analysis.needing_help}
    assert list(said)[:2] == ["absent", "gone"]
    assert said.pop("stuck").startswith("stuck on p9 (4 tries)")
    assert said == {
        "absent": "has submitted nothing",
        "gone": "stopped after p2, 7 problems behind the class",
        "patchy": "7 earlier problems not passed",
    }
    assert Turn(11, Concern.STUCK) in analysis.students["stuck"].turns
    assert analysis.students["gone"].turns == (Turn(2, Concern.STOPPED),)


def test_a_fall_is_marked_where_it_began():
    late = [fails(problem, kc) for problem in PROBLEMS[7:] for kc in (LOOP, TEXT)]
    ana = among_classmates(ana=term(problems=PROBLEMS[:7]) + late).students["ana"]
    assert ana.need.reasons[0].concern is Concern.FALLING
    assert ana.turns == (Turn(6, Concern.FALLING),)


def test_the_list_is_short_however_many_are_stuck():
    assert len(analyse(**{f"s{number}": [fails("a", LOOP)] * 3 for number in range(40)}).needing_help) == 8


def test_mistakes_are_grouped_across_problems_and_reteach_needs_three_students_and_a_correction():
    short, crash = "stop a range one short", "divide by zero"
    analysis = analyse(
        ana=[fails("a", RANGE, short), fails("a", RANGE, short), fails("b", LIMIT, short), fails("a", TEXT, "shout")],
        **{name: [fails("c", RANGE, short), fails("c", LOOP, crash, None)] for name in ("ben", "cleo", "dev")},
    )
    assert [mistake.title for mistake in analysis.mistakes] == [short, crash, "shout"]
    assert list(map(mistake_in_words, analysis.reteach)) == ["4 students stop a range one short, in 3 problems"]
    assert [one.student for one in analysis.reteach[0].occurrences] == ["ana", "ben", "cleo", "dev", "ana", "ana"]
    assert [(one.title, one.problems) for one in analysis.students["ana"].mistakes] == [(short, ("a", "b"))]
    assert [(one.title, one.students) for one in mistakes_in(analysis, [LIMIT])] == [(short, 1)]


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


def test_with_everything_passed_a_problem_with_a_recurring_mistake_is_worth_doing_again():
    again = [one for name in "bc" for one in (fails(name, TEXT, "shout"), passes(name, TEXT))]
    practice = analyse(ana=[passes("a", LOOP), *again]).students["ana"].practice
    assert (practice.problem, practice.solved, practice.kcs) == ("b", True, (TEXT,))


def test_the_q_matrix_leaves_out_a_kc_that_few_use():
    analysis = analyse(odd=[passes("a", LOOP, TEXT)], **{f"s{number}": [passes("a", LOOP)] for number in range(5)})
    assert analysis.problems["a"].kcs == (LOOP,)
    assert (analysis.kcs[LOOP].problems, analysis.kcs[TEXT].problems) == (("a",), ())
    assert {topic: summary.kcs for topic, summary in analysis.topics.items()} == {"repeating": (1,), "strings": (4,)}


def test_an_assignment_is_analysed_from_its_own_attempts():
    analysis = for_assignment(analyse(ana=[fails("a1", LOOP), passes("b1", LOOP)], ben=[passes("a1", LOOP)]), "b")
    assert (list(analysis.problems), analysis.needing_help) == (["b1"], ("ben",))
    assert [one.correct for one in analysis.students["ana"].of(LOOP).opportunities] == [True]
