"""Gradescope and folders: whose code it is, and which of it is evidence."""

import io
import zipfile

import pytest
import yaml

from kc_core.errors import ExportError
from kc_core.exports.options import AmbiguousScale
from kc_core.exports.reader import ReadOptions, read_export
from kc_core.java.outline import outline
from tests.exports.formats import table_text, write_tree, zipped

JUNIT = "import org.junit.Test;\nclass Checks { @Test void works() { } }"


def twice(who):
    return f"package hw;\nimport java.util.*;\nclass Twice {{ int twice(int {who}) {{ return {who} * 2; }} }}"


def homework(who):
    return f"""class Homework {{
        int sum(int {who}) {{ return {who} + half({who}); }}
        int half(int {who}) {{ return {who} / 2; }}
        int sumEven(int {who}) {{ return {who} - 1; }}
        int given(int n) {{ return n * n; }}
        public static void main(String[] args) {{ new Homework().sum(1); }}
    }}"""


def identities(export):
    return [(s.student, s.problem, s.assignment) for s in export.submissions]


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize(
    ("path", "problem", "assignment"),
    [
        ("{who}/double/Twice.java", "double", ""),
        ("{who}/double/src/main/java/hw/Twice.java", "double", ""),
        ("double/{who}/Twice.java", "double", ""),
        ("{who}/Twice.java", "Twice", ""),
        ("lab-1-submissions/lab-1-{who}/src/Twice.java", "Twice", "lab-1"),
        ("lab-1-{who}/src/Twice.java", "Twice", "lab-1"),
        ("Lab/{who}_123_assignsubmission_file_/Twice.java", "Twice", "Lab"),
        ("Lab/{who}_LATE_123_456_Twice-2.java", "Twice", "Lab"),
        ("Lab/Lab 1_{who}_attempt_2026-01-31-10-00-00_Twice.java", "Twice", "Lab"),
    ],
)
def test_layouts(tmp_path, path, problem, assignment, packed):
    files = {path.format(who=who): twice(who) for who in ("ann", "bob")}
    if path.startswith("double"):
        files |= {f"triple/{who}/Thrice.java": "" for who in ("ann", "bob")}
    folder = write_tree(tmp_path / "class", files | {".git/x/y/Old.java": "", "__MACOSX/a/b/Twice.java": ""})
    export = read_export(zipped(folder) if packed else folder)
    assert identities(export) == [("ann", problem, assignment), ("bob", problem, assignment)]
    assert [s.code for s in export.submissions] == [twice("ann"), twice("bob")]


def test_one_student(tmp_path):
    write_tree(tmp_path, {"ann/double/Twice.java": twice("ann"), "ann/other/Other.java": twice("x")})
    assert identities(read_export(tmp_path)) == [("ann", "double", ""), ("ann", "other", "")]


def test_a_students_own_zip_is_read(tmp_path):
    with zipfile.ZipFile(inner := io.BytesIO(), "w") as archive:
        archive.writestr("project/src/Twice.java", twice("ann"))
    export = read_export(write_tree(tmp_path, {"ann_12_34_work.zip": inner.getvalue()}))
    assert [(s.student, s.code) for s in export.submissions] == [("ann", twice("ann"))]


def test_tests_and_starter_files_are_no_evidence_and_the_rest_still_parses(tmp_path):
    for who in ("ann", "bob", "cy"):
        files = {
            "Twice.java": twice(who),
            "TestScores.java": f"package hw;\nclass TestScores {{ void show() {{ int {who}; }} }}",
            "Checks.java": JUNIT + f"// {who}",
            "TwiceTest.java": f"class TwiceTest {{ int {who}; }}",
            "Console.java": "class Console { int ask(int n) { return n; } }",
        }
        write_tree(tmp_path / who / "double", files)
    export = read_export(tmp_path)
    methods = outline(export.submissions[0].code)
    assert [(method.name, method.unit() is not None) for method in methods] == [("show", True), ("twice", True)]
    assert {"Not counted as evidence: 6 test files.", "Not counted as evidence: 3 starter files."} <= set(export.notes)


def test_given_starter_code_is_cut_out(tmp_path):
    helper, sample = "int half(int n) { return n / 2; }", "int sample(int n) { return n + 1; }"
    own = "int mine(int n) { return half(n); }"
    starter = write_tree(tmp_path / "starter", {"A.java": f"{helper}\n{sample}"})
    folder = write_tree(
        tmp_path / "class", {"ann/p/A.java": f"{helper}{sample}{own}", "bob/p/A.java": f"{sample} {helper}"}
    )
    export = read_export(folder, ReadOptions(starter=starter))
    assert [s.code for s in export.submissions] == [helper + own]
    assert export.left_out == {"nothing but starter code": 1}


def test_a_table_gives_scores_and_earlier_attempts(tmp_path):
    folder = write_tree(tmp_path / "class", {f"{who}/double/Twice.java": twice(who) for who in ("ann", "bob")})
    rows = [["student", "problem", "attempt", "score"], ["Ann", "double", 2, 1], ["Ann", "double", 1, 0.5]]
    write_tree(tmp_path, {"marks.csv": table_text(rows), "other.csv": "student,score\n1234,1\n"})
    export = read_export(folder, ReadOptions(scores=tmp_path / "marks.csv"))
    assert [(s.code, s.score) for s in export.submissions] == [("", 0.5), (twice("ann"), 1), (twice("bob"), None)]
    with pytest.raises(ExportError, match=r"no row of other\.csv matches a folder"):
        read_export(folder, ReadOptions(scores=tmp_path / "other.csv"))


def test_classroom_grades_score_the_whole_repository(tmp_path):
    files = {f"lab-submissions/lab-{who}/src/Twice.java": twice(who) for who in ("ann", "bob")}
    headings = ["assignment_name", "github_username", "points_awarded", "points_available"]
    files["grades.csv"] = table_text([headings, ["Lab one", "ann", 5, 10], ["Lab one", "bob", 10, 10]])
    export = read_export(write_tree(tmp_path, files))
    assert [(s.problem, s.score, s.code) for s in export.submissions] == [
        ("Lab one", 0.5, twice("ann")),
        ("Lab one", 1, twice("bob")),
    ]


def test_a_homework_file_is_a_problem_for_each_method(tmp_path):
    export = read_export(write_tree(tmp_path, {f"{who}/Homework.java": homework(who) for who in ("ann", "bob")}))
    assert identities(export)[:2] == [("ann", "sum", "Homework"), ("ann", "sumEven", "Homework")]
    assert len(export.submissions) == 4


def entry(names, day, tests, history=()):
    return {
        ":submitters": [{":name": name, ":sid": sid} for name, sid in names],
        ":created_at": f"2026-02-{day:02} 10:00:00.000000000 Z",
        ":score": 99.0,
        ":results": {"tests": [{"name": name, "score": score, "max_score": 5} for name, score in tests]},
        ":history": list(history),
    }


def gradescope(folder, entries, code=twice):
    files = {f"submission_{n}/Work.java": code(f"v{n}") for n in range(len(entries))}
    files["submission_metadata.yml"] = "...\n".join(yaml.dump({f"submission_{n}": e}) for n, e in enumerate(entries))
    return zipped(write_tree(folder / "lab", files))


def test_gradescope_history_groups_and_namesakes(tmp_path):
    entries = [
        entry([("Ann", 1)], 3, [("a", 5), ("b", 5)], [entry([], 2, [("a", 5), ("b", 0)]), entry([], 1, [("a", 0)])]),
        entry([("Bo", 2), ("Bo", 3)], 1, [("a", 5), ("b", 2.5)]),
    ]
    export = read_export(gradescope(tmp_path, entries))
    assert [(s.student, s.time.day, s.score, s.code) for s in export.submissions] == [
        ("Ann", 1, 0, ""),
        ("Ann", 2, 0.5, ""),
        ("Ann", 3, 1, twice("v0")),
        ("Bo (2)", 1, 0.75, twice("v1")),
        ("Bo (3)", 1, 0.75, twice("v1")),
    ]


def test_gradescope_tests_score_the_methods_that_they_name(tmp_path):
    entries = [entry([("Ann", 1)], 1, [("testSum", 5), ("test_sum_even", 1)]), entry([("Bo", 2)], 1, [("style", 0)])]
    export = read_export(gradescope(tmp_path, entries, homework))
    assert [(s.problem, s.score) for s in export.submissions] == [
        ("sum", 1),
        ("sumEven", 0.2),
        ("sum", None),
        ("sumEven", None),
    ]


def test_gradescope_without_tests_asks_for_the_maximum(tmp_path):
    path = gradescope(tmp_path, [entry([("Ann", 1)], 1, [])])
    with pytest.raises(AmbiguousScale):
        read_export(path)
    assert read_export(path, ReadOptions(max_score=110)).submissions[0].score == 0.9
