"""kc export attempts, --roster and --section, as commands."""

import csv

import pytest

from tests.commands import kc, refused
from tests.exports.formats import table_text, write_tree

CODE = "int sortaSum(int a, int b) { int s = a + b; return s >= 10 && s <= 19 ? 20 : s; }"
ROSTER = """Spring class list
Student ID;First name;Last name;Email;Section;TA;Role
0071;Ann;Reed;;A;Kim;Student
72;Wei;Chen;WEI@example.edu;A;Kim;Student
73;Wei;Chen;chen@example.edu;B;Lou;Student
74;Olo;Finch;olo@example.edu;A;Kim;Student
75;Kim;Tutor;kim@example.edu;A;;TA
"""


@pytest.fixture
def folder(tmp_path):
    people = [(71, ""), ("", "wei@example.edu"), ("", "chen@example.edu"), (99, "")]
    rows = [
        [*who, "sortaSum", "Sum.java", CODE, score, "2026-03-01 10:00 EST"]
        for who, score in zip(people, [1, 0.5, "", 1], strict=True)
    ]
    export = table_text([["SID", "Email", "Problem", "File", "Code", "Score", "Time"], *rows])
    return write_tree(tmp_path, {"class.csv": export, "roster.csv": ROSTER})


def exported(folder, kind, *options):
    ran = kc("export", kind, folder / "class.csv", "--out", folder / "out.csv", "--jobs=1", *options)
    assert ran.code == 0, ran.err
    return list(csv.reader((folder / "out.csv").read_text("utf-8-sig").splitlines())), ran.err


def test_attempts_need_no_model(folder):
    rows, _ = exported(folder, "attempts", "--model", folder / "none")
    assert rows == [
        ["SubjectID", "ProblemID", "Attempt", "Time", "Score", "Passed", "Files"],
        ["71", "sortaSum", "1", "2026-03-01 15:00:00", "1.0000", "1", "Sum.java"],
        ["99", "sortaSum", "1", "2026-03-01 15:00:00", "1.0000", "1", "Sum.java"],
        ["chen@example.edu", "sortaSum", "1", "2026-03-01 15:00:00", "", "", "Sum.java"],
        ["wei@example.edu", "sortaSum", "1", "2026-03-01 15:00:00", "0.5000", "0", "Sum.java"],
    ]


def test_a_roster_is_joined_by_id_or_email(folder):
    rows, said = exported(folder, "attempts", "--roster", folder / "roster.csv")
    assert [row[-3:] for row in rows[1:]] == [
        ["Ann Reed", "A", "Kim"],
        ["", "", ""],
        ["Wei Chen", "B", "Lou"],
        ["Wei Chen", "A", "Kim"],
    ]
    assert "Not on the roster: 99.\nOn the roster, with no submission: Olo Finch.\n" in said


def test_a_section_includes_those_who_never_submitted(folder):
    rows, _ = exported(folder, "mastery", "--roster", folder / "roster.csv", "--section", "a")
    assert [(row[0], row[-3]) for row in rows[1:]] == [
        ("71", "Ann Reed"),
        ("wei@example.edu", "Wei Chen"),
        ("74", "Olo Finch"),
    ]
    assert set(rows[-1][1:-3]) == {""}


def test_what_cannot_be_joined_is_refused(folder):
    command = "export", "attempts", folder / "class.csv", "--out", "-"
    assert "give --roster" in refused(*command, "--section", "A")
    assert "the sections are A, B" in refused(*command, "--roster", folder / "roster.csv", "--section", "C")
    write_tree(folder, {"roster.csv": "Email\nnobody@example.edu\n"})
    assert "no row of roster.csv matches a student" in refused(*command, "--roster", folder / "roster.csv")
