"""Each platform's download, and the tables of scores that go with it."""

import io
import zipfile
from collections import defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kc_core.errors import ExportError
from kc_core.exports.reader import ReadOptions, read_export
from tests.exports import platforms
from tests.exports.formats import table_text, write_tree
from tests.exports.test_projects import thrice, twice


@st.composite
def classes(draw):
    ids = draw(st.lists(st.integers(100, 140), min_size=1, max_size=5, unique=True))
    return [
        platforms.Student(
            number,
            draw(st.sampled_from(["Wei", "Zoë", "Mary Jo"])),
            draw(st.sampled_from(["Chen", "O'Neil"])),
            draw(st.sampled_from(["u{}", "w_chen_{}", "{}_x", "a-b-{}"])).format(number),
            tuple(draw(st.lists(st.none() | st.integers(0, 10), min_size=1, max_size=3))),
        )
        for number in ids
    ]


def everything(attempts):
    return attempts


def final(attempts):
    return attempts[-1:]


def final_score(attempts):
    return [(code, None) for code, _ in attempts[:-1]] + attempts[-1:]


def final_code(attempts):
    return [("", score) for _, score in attempts[:-1] if score is not None] + attempts[-1:]


KEPT = {
    platforms.canvas: final,
    platforms.moodle: final,
    platforms.moodle_blind_in_one_folder: final,
    platforms.vpl: everything,
    platforms.blackboard: final_score,
    platforms.classroom: final,
    platforms.gradescope: final_code,
    platforms.progsnap2: everything,
    platforms.table: everything,
}


@pytest.mark.parametrize("write", KEPT)
@settings(max_examples=25)
@given(students=classes())
def test_a_random_class_is_read_back(tmp_path_factory, write, students):
    path = tmp_path_factory.getbasetemp() / "download.zip"
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in write(students).items():
            archive.writestr(name, content)
    export = read_export(path, ReadOptions(max_score=10 if write in (platforms.vpl, platforms.table) else None))
    read = defaultdict(list)
    for s in export.submissions:
        read[s.student].append((s.code, s.score))
    written = [[(code, None if points is None else points / 10) for *_, points, code in s.attempts] for s in students]
    assert set(map(tuple, read.values())) == {tuple(KEPT[write](attempts)) for attempts in written}
    assert len({s.problem for s in export.submissions}) == 1
    assert len(set(map(export.name_of, read))) == len(students)


def work(folder, names, **options):
    export = read_export(
        write_tree(folder, {name: twice(f"v{at}") for at, name in enumerate(names)}), ReadOptions(**options)
    )
    return [(s.student, s.attempt, *dict(s.files)) for s in export.submissions]


def test_canvas_anonymous_files(tmp_path):
    names = ["anon_aB3cD_90_Twice.java", "LATE_anon_Ab3cD_91_Twice.java"]
    assert set(work(tmp_path, names)) == {("anon_aB3cD", 1, "Twice.java"), ("anon_Ab3cD", 1, "Twice.java")}


def test_what_canvas_adds_to_a_files_name(tmp_path):
    names = ["a_1_90_Twice-1.java", "a_1_91_Twice (1).java", "b_2_92_Twice-0a1b2c3d-0000-4000-8000-00000000abcd.java"]
    names += ["b_2_93_TwiceTest.java"]
    assert work(tmp_path, names) == [("1", 1, "Twice.java"), ("1", 2, "Twice.java"), ("2", 1, "Twice.java")]


@pytest.mark.parametrize(
    "names",
    [
        ["red_1_7_90_Twice.java", "blue_1_8_91_Twice.java"],
        ["ann_7_90_2026_Twice.java", "bob_8_91_2026_Twice.java"],
        ["reed_ann7_question_5_90_Twice.java", "stone_bob8_question_5_91_Twice.java"],
    ],
)
def test_canvas_ids_among_other_numbers(tmp_path, names):
    assert [student for student, *_ in work(tmp_path, names)] == ["7", "8"]


def test_a_students_own_zip_is_read(tmp_path):
    with zipfile.ZipFile(inner := io.BytesIO(), "w") as archive:
        archive.writestr("project/src/Twice.java", twice("ann"))
    export = read_export(write_tree(tmp_path, {"ann_12_34_work.zip": inner.getvalue()}))
    assert [(s.student, s.files) for s in export.submissions] == [("12", (("project/src/Twice.java", twice("ann")),))]


def test_blackboard_usernames_without_receipts(tmp_path):
    names = [f"Lab_2_{login}_attempt_2026-03-01-10-00-00_Twice.java" for login in ("a_lee", "b_lee")]
    assert [student for student, *_ in work(tmp_path, names)] == ["a_lee", "b_lee"]


def test_moodle_numbers_a_student_anew_in_each_assignment(tmp_path):
    names = [f"{lab}/Ann Reed_{number}_assignsubmission_file_/Twice.java" for lab, number in (("A", 5), ("B", 9))]
    assert work(tmp_path, names) == [("Ann Reed", 1, "Twice.java")] * 2


def test_a_groups_repository_counts_for_each_member(tmp_path):
    rows = [["ann", "lab-red", 5, 10], ["bob", "lab-red", 5, 10], ["cy", "lab-blue", 10, 10]]
    grades = table_text([["github_username", "student_repository_name", "points_awarded", "points_available"], *rows])
    write_tree(
        tmp_path,
        {f"lab-submissions/lab-{team}/Twice.java": twice(team) for team in ("red", "blue")} | {"g.csv": grades},
    )
    export = read_export(tmp_path / "lab-submissions", ReadOptions(scores=tmp_path / "g.csv"))
    assert [(s.student, s.score, s.code) for s in export.submissions] == [
        ("ann", 0.5, twice("red")),
        ("bob", 0.5, twice("red")),
        ("cy", 1, twice("blue")),
    ]


def scored(folder, names, table, **options):
    write_tree(
        folder, {f"class/{name}": code(f"v{at}") for at, (name, code) in enumerate(names.items())} | {"g.csv": table}
    )
    return read_export(folder / "class", ReadOptions(scores=folder / "g.csv", **options))


GRADEBOOK = """Student,ID,SIS Login ID,Section,Doubling (1),Tripling (2),Current Score
    Points Possible,,,,10,20,(read only)
"Reed, Ann",7,areed,S1,5,20,80
"Away, Al",8,aaway,S1,0,0,0
"""


def test_a_gradebooks_columns_are_matched_to_folders_or_chosen(tmp_path):
    both = {"doubling/reedann_7_90_Twice.java": twice, "tripling/reedann_7_91_Thrice.java": thrice}
    export = scored(tmp_path / "both", both, GRADEBOOK)
    assert [(s.problem, s.score) for s in export.submissions] == [("Doubling", 0.5), ("Tripling", 1)]
    assert export.remarks[-1] == "Scored in g.csv, with no code: Away, Al (8)."
    one = {"reedann_7_90_Twice.java": twice}
    with pytest.raises(ExportError, match=r"'Doubling', 'Tripling'.*--column score=HEADING"):
        scored(tmp_path, one, GRADEBOOK)
    for heading in ("Doubling (1)", "doubling"):
        assert scored(tmp_path, one, GRADEBOOK, columns={"score": heading}).submissions[0].score == 0.5


def test_a_gradebook_in_another_language_sorted_by_name(tmp_path):
    table = "Student;ID;SIS Login ID;Lab (1);Final Score (2026)\nAnn;7;ann;7,5;80\nMögliche Punkte;;;10,00;\n"
    assert scored(tmp_path, {"ann_7_90_Twice.java": twice}, table).submissions[0].score == 0.75


def test_a_plain_table_with_a_column_for_each_problem(tmp_path):
    names = {
        f"{who}/{name}.java": code
        for who in ("Ann Reed", "Bo Li")
        for name, code in (("Twice", twice), ("Thrice", thrice))
    }
    export = scored(tmp_path, names, 'Name;Twice /4;Thrice /2\n"Reed, Ann";1;2\nli bo;4;\n')
    assert [s.score for s in export.submissions] == [1, 0.25, None, 1]


def test_a_name_that_two_students_bear_is_not_joined(tmp_path):
    names = {f"Wei Chen_{number}_assignsubmission_file/Twice.java": twice for number in (5, 6)}
    with pytest.raises(ExportError, match=r"row 2: Wei Chen could be more than one student.*--column student="):
        scored(tmp_path, names, "Name,Score\nWei Chen,1\nWei Chen,0\n")


def test_one_score_is_not_given_to_two_assignments(tmp_path):
    names = {"a/ann_7_90_Twice.java": twice, "b/ann_7_91_Thrice.java": thrice}
    with pytest.raises(ExportError, match="--column problem=HEADING"):
        scored(tmp_path, names, "ID,Score\n7,1\n")
