"""The whole analysis, with the shipped model on the simulated class."""

from collections import Counter
from dataclasses import replace
from statistics import correlation, fmean

import pytest

from benchmarks.mastery import skill_correlations
from benchmarks.simulation.students import simulate
from kc_core.exports.submissions import Export, Submission
from kc_core.mastery import trajectories
from kc_core.mastery.analysis import analyse_class, first_look
from kc_core.mastery.attempts import Basis, Standing
from kc_core.model.folder import load_model
from kc_core.parallel import workers


@pytest.fixture(scope="module")
def model():
    return load_model()


@pytest.fixture(scope="module")
def export():
    return simulate(14, 4).export


@pytest.fixture(scope="module")
def analysis(export, model):
    return analyse_class(export, model, cache=False)


def attempts_of(analysis):
    return [attempt for student in analysis.students.values() for attempt in student.attempts]


def changed(export, change):
    return replace(export, submissions=tuple(map(change, export.submissions)))


def with_newcomer(export, model, problem, *tries):
    """What becomes of one more student's attempts, each a piece of code and its outcome."""
    own = [Submission("new", problem, number, code, None, passed) for number, (code, passed) in enumerate(tries, 1)]
    others = [one for one in export.submissions if one.problem == problem]
    return analyse_class(Export("class", (*others, *own)), model, cache=False)


def test_mastery_tracks_true_skill_better_than_the_pass_rate(model):
    mastery, pass_rate = skill_correlations(simulate(60, 5), model)
    assert mastery >= 0.6
    assert mastery > pass_rate


def test_every_submission_is_an_attempt_and_is_counted(export, analysis):
    assert [attempt.submission for attempt in attempts_of(analysis)] == list(export.submissions)
    assert sum(analysis.counts.values()) == len(export.submissions)


def test_most_failures_are_blamed_on_one_kc_and_no_pass_is(analysis):
    evidence = [attempt for attempt in attempts_of(analysis) if attempt.standing is Standing.EVIDENCE]
    assert all(one.shown and not one.fault for one in evidence if one.passed)
    assert fmean(len(one.at_fault) for one in evidence if not one.passed) > 0.8


def test_a_first_look_blames_on_attention_and_says_so(export, model, analysis):
    first = first_look(export, model, cache=False)
    assert (first.is_checked, first.reteach, first.no_trajectory) == (False, (), trajectories.NOT_YET)
    assert {one.fault.basis for one in attempts_of(first) if one.fault} == {Basis.ATTENTION}
    assert correlation(*([one.overall for one in side.students.values()] for side in (first, analysis))) > 0.8


def test_a_model_without_networks_gives_the_same_mastery(export, model, analysis):
    plain = analyse_class(export, model.updated({"networks.json": b"[]", "tracer.json": b"null"}), cache=False)
    assert correlation(*([one.overall for one in side.students.values()] for side in (plain, analysis))) > 0.99
    assert plain.reteach[0].title == analysis.reteach[0].title


def test_merged_kcs_count_as_one_and_hidden_ones_not_at_all(export, model, analysis):
    kept, merged, hidden = list(analysis.kcs)[:3]
    edited = analyse_class(
        export, model.updated(model.kcs.merging([merged], kept).hiding([hidden]).to_files()), cache=False
    )
    assert edited.kcs.keys() == analysis.kcs.keys() - {merged, hidden}
    faults = [Counter(kc for one in attempts_of(side) for kc in one.at_fault) for side in (edited, analysis)]
    assert faults[0][kept] == faults[1][kept] + faults[1][merged]


def test_failing_code_that_the_examples_pass_is_a_conflict_and_blames_nothing(export, model):
    right = next(one for one in export.submissions if one.passed)
    analysis = with_newcomer(export, model, right.problem, (right.code, False))
    student = analysis.students["new"]
    assert (student.attempts[0].standing, student.attempts[0].fault, student.mastery) == (Standing.CONFLICT, None, {})
    assert any(f"passes the model's examples in: {right.problem} (1)" in note for note in analysis.notes)


def test_what_is_no_evidence_is_counted_aloud(export, model):
    right = next(one for one in export.submissions if one.passed)
    stub = right.code[: right.code.rindex("{", 0, right.code.index("{", right.code.index("(")) + 1) + 1] + "}"
    tries = [
        (stub + "}" * (stub.count("{") - 1), False),
        ("", False),
        (right.code.replace(";", "", 1), False),
        ("int other() { return 1 + 1; }", False),
        ("(" * 1_000_001, False),
        (right.code, True),
        ("// again\r\n" + right.code.replace("\n", "\r\n  "), True),
    ]
    analysis = with_newcomer(export, model, right.problem, *tries)
    student = analysis.students["new"]
    assert [attempt.standing for attempt in student.attempts] == [
        *(Standing.STUB, Standing.NO_CODE, Standing.BROKEN, Standing.NO_METHOD, Standing.TOO_LARGE),
        *(Standing.EVIDENCE, Standing.REPEAT),
    ]
    assert {len(mastery.opportunities) for mastery in student.mastery.values()} == {1}
    assert student.pass_rate == 1 / 5
    assert "untouched stub (1)" in analysis.notes[-1]


def test_most_blame_falls_on_a_simulated_mistake(analysis):
    uses = dict(zip(analysis.export.submissions, simulate(14, 4).uses, strict=True))
    hits = [
        any(
            u.span.start < one.fault.span.end and one.fault.span.start < u.span.end
            for u in uses[one.submission]
            if not u.right
        )
        for one in attempts_of(analysis)
        if one.at_fault
    ]
    assert sum(hits) / len(hits) > 0.85


def test_spans_index_the_file_when_a_field_stands_apart_from_the_method(export, model):
    right = next(one for one in export.submissions if one.passed and "class" not in one.code)
    body = right.code.index("{") + 1
    code = f"class A {{ int unused;\n int é;\n void other() {{ }}\n{right.code[:body]} é = 0; {right.code[body:]} }}"
    (attempt,) = with_newcomer(export, model, right.problem, (code, True)).students["new"].attempts
    assert attempt.focus
    assert all(code[slice(*focus.span)] in right.code + "é = 0" for focus in attempt.focus)


def test_without_scores_the_examples_give_the_outcome(export, model):
    analysis = analyse_class(changed(export, lambda one: replace(one, score=None, passed=None)), model, cache=False)
    agreed = [
        ours.passed == theirs.passed for ours, theirs in zip(attempts_of(analysis), export.submissions, strict=True)
    ]
    assert sum(agreed) / len(agreed) > 0.95
    assert analysis.outcomes_from_examples == len(export.submissions)
    assert any("examples judged" in note for note in analysis.notes)


def test_an_unknown_problem_gives_no_mastery_and_moves_no_prediction(export, model, analysis):
    code = "int twice(int n) { return n + n; }"
    extra = tuple(Submission(name, "twice", 1, code, 1.0, True) for name in analysis.students)
    mixed = replace(export, submissions=tuple(sorted(extra + export.submissions, key=lambda one: one.student)))
    partly = analyse_class(mixed, model, cache=False)
    assert partly.unknown_problems == ["twice"]
    for name, student in partly.students.items():
        before = analysis.students[name]
        assert student.overall == before.overall
        assert [one.predicted for one in student.attempts] == [None, *(one.predicted for one in before.attempts)]
    unknown = analyse_class(Export("other", extra), model, cache=False)
    assert (unknown.knows_any_problem, unknown.kcs, unknown.afm) == (False, {}, None)
    assert unknown.no_trajectory == trajectories.NO_PROBLEM


def test_changing_a_later_attempt_changes_no_earlier_prediction(export, model, analysis):
    ends = {name: student.attempts[len(student.attempts) // 2 :] for name, student in analysis.students.items()}
    later = {attempt.submission for attempts in ends.values() for attempt in attempts}

    def spoil(one):
        spoiled = replace(one, passed=not one.passed, score=float(not one.passed), code=one.code.replace("if", "while"))
        return spoiled if one in later and one.student > "sim-11" else one

    other = analyse_class(changed(export, spoil), model, cache=False)
    for name in list(analysis.students)[11:]:
        before, after = ([one.predicted for one in side.students[name].attempts] for side in (analysis, other))
        known = len(before) // 2 + 1  # the first changed attempt's own prediction was made before it
        assert before[:known] == after[:known]
        assert before[known:] != after[known:]


def test_the_reason_for_no_trajectory(export, model, analysis):
    assert analysis.no_trajectory is None
    finals = {(one.student, one.problem): replace(one, attempt=1, time=None) for one in export.submissions}
    snapshot = Export("finals", tuple(finals.values()))
    assert analyse_class(snapshot, model, cache=False).no_trajectory == trajectories.NO_HISTORY
    untraced = model.updated({"tracer.json": b"null"})
    assert analyse_class(snapshot, untraced, cache=False).no_trajectory == trajectories.NOT_TRAINED


def test_worker_processes_give_the_same_analysis(export, model, analysis, monkeypatch):
    monkeypatch.setattr("kc_core.mastery.reading.BATCH", 60)
    with workers(2):
        assert analyse_class(export, model, cache=False) == analysis


def test_an_empty_export(model):
    assert analyse_class(Export("empty", ()), model, cache=False).students == {}
