import pytest

from kc_core.errors import ExportError
from kc_core.exports.reader import read_export
from tests.exports.formats import table_text, write_tree

CODE = table_text([["CodeStateID", "Code"], *([state, f"code {state}"] for state in range(1, 6))])


def read(folder, events, extra=()):
    headings = ["ProblemID", "EventType", "CodeStateID", "Score", *extra]
    main = table_text([["SubjectID", *headings], *(["a", *event] for event in events)])
    return read_export(write_tree(folder, {"MainTable.csv": main, "CodeStates/CodeStates.csv": CODE}))


def attempts(export):
    return [(s.code, s.score) for s in export.submissions]


def test_code_that_does_not_compile_is_an_attempt(tmp_path):
    events = [("p", "Compile", 1, ""), ("p", "Compile.Error", 1, ""), ("p", "Compile.Error", 1, "")]
    export = read(tmp_path, [*events, ("p", "Compile", 2, ""), ("p", "Run.Program", 2, 1)])
    assert attempts(export) == [("code 1", 0), ("code 2", 1)]
    assert sum(export.left_out.values()) == 3


def test_a_submit_and_its_run_are_one_attempt(tmp_path):
    events = [("p", "Submit", 1, ""), ("p", "Run.Program", 1, 0.5), ("q", "Run.Program", 2, ""), ("q", "Submit", 3, 1)]
    assert attempts(read(tmp_path, events)) == [("code 1", 0.5), ("code 3", 1)]


def test_a_submit_takes_the_mean_of_its_tests(tmp_path):
    events = [("p", "Submit", 1, ""), ("p", "Run.Test", 1, 1), ("p", "Run.Test", 1, 0)]
    assert attempts(read(tmp_path, events)) == [("code 1", 0.5)]


def test_order_that_starts_again_with_each_assignment(tmp_path):
    events = [("r", 4, "10", 1), ("p", 3, "9", 3), ("q", 2, "9", 2), ("p", 1, "9", 1)]
    export = read(tmp_path, [(p, "Submit", state, 0, *rest) for p, state, *rest in events], ["AssignmentID", "Order"])
    assert [s.code for s in export.submissions] == ["code 1", "code 2", "code 3", "code 4"]


def test_time_zones_count(tmp_path):
    events = [
        ("p", "Submit", 2, 1, "2026-11-01T01:10:00", "-0500"),
        ("p", "Submit", 1, 0, "2026-11-01T01:50:00", "-0400"),
    ]
    assert attempts(read(tmp_path, events, ["ServerTimestamp", "ServerTimezone"])) == [("code 1", 0), ("code 2", 1)]


def test_a_missing_code_state_is_counted(tmp_path):
    export = read(tmp_path, [("p", "Submit", 99, 1)])
    assert attempts(export) == [("", 1)]
    assert "The export has no code for 1 attempt." in export.notes


def test_the_main_table_stands_for_its_folder(tmp_path):
    assert read(tmp_path, [("p", "Submit", 1, 1)]) == read_export(tmp_path / "MainTable.csv")


def test_an_export_without_code_or_with_two_main_tables_is_refused(tmp_path):
    main = "SubjectID,ProblemID,CodeStateID\na,p,1\n"
    with pytest.raises(ExportError, match="has no code beside it"):
        read_export(write_tree(tmp_path, {"Spring/MainTable.csv": main}))
    with pytest.raises(ExportError, match="several ProgSnap2 exports"):
        read_export(write_tree(tmp_path, {"Autumn/MainTable.csv": main}))


def test_a_clients_clock_gives_way_to_a_global_order(tmp_path):
    events = [("p", "Submit", 2, 1, 2, "2026-03-01T10:10:00"), ("p", "Submit", 1, 0, 1, "2026-03-01T10:50:00")]
    for scope, states in (("Global", "12"), ("None", "21")):
        write_tree(tmp_path, {"DatasetMetadata.csv": f"Property,Value\nEventOrderScope,{scope}\n"})
        assert [s.code[-1] for s in read(tmp_path, events, ["Order", "ClientTimestamp"]).submissions] == list(states)


def test_attempts_without_a_state_do_not_share_a_score(tmp_path):
    assert attempts(read(tmp_path, [("p", "Submit", "", ""), ("p", "Submit", "", 1)])) == [("", None), ("", 1)]


@pytest.mark.parametrize("first", [[], [("p", "Submit", 1, "", "x", "", "")], [("p", "Submit", 1, "", "", "", "")]])
def test_the_tests_of_one_execution_are_one_attempt(tmp_path, first):
    tests = [("p", "Run.Test", 1, "", "x", name, result) for name, result in (("a", "Success"), ("b", "Timeout"))]
    assert attempts(read(tmp_path, first + tests, ["ExecutionID", "TestID", "ExecutionResult"])) == [("code 1", 0.5)]


def test_a_grade_belongs_to_its_parent_event(tmp_path):
    events = [("p", "Submit", 1, "", 1, "", ""), ("p", "Feedback.Grade", 1, "", 2, 1, "40.0")]
    events += [("p", "Submit", 1, "", 3, "", ""), ("", "Feedback.Grade", "", "", 4, 3, "100.0")]
    export = read(tmp_path, events, ["EventID", "ParentEventID", "InterventionMessage"])
    assert attempts(export) == [("code 1", 0.4), ("code 1", 1)]


def test_folders_by_subject_are_not_taken_for_states(tmp_path):
    main = "SubjectID,ProblemID,CodeStateID\n1,p,2\n2,p,1\nUNKNOWN,p,1\n"
    files = {"MainTable.csv": main, "CodeStates/1/2/A.java": "first's", "CodeStates/2/1/default.txt": "second's"}
    export = read_export(write_tree(tmp_path, files))
    assert [(s.student, s.code) for s in export.submissions] == [("1", "first's"), ("2", "second's")]
    assert export.left_out == {"no student": 1}


def test_the_git_form_is_refused_by_name(tmp_path):
    write_tree(tmp_path, {"DatasetMetadata.csv": "Property,Value\nCodeStateRepresentation,Git\n"})
    with pytest.raises(ExportError, match="Git form"):
        read(tmp_path, [("p", "Submit", 1, 1)])
