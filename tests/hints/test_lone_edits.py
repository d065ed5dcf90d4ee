"""An edit within one method gives what a first look at the file gives, whether or not the file is read again."""

import pytest

from kc_core.hints.hinter import Hinter
from kc_core.java.project import Project
from kc_core.model.folder import load_model

FILE = """\
public class Homework {
    private final int limit = 3;

    public int sortaSum(int a, int b) {
        int total = a + b;
        if (total >= 10 && total <= 19) { return 20; }
        return total;
    }

    int count(int[] marks, String course) {
        int found = 0;
        for (int i = 0; i < marks.length; i++) { if (course.isEmpty()) { found++; } }
        return found;
    }
}
"""
ALONE = [("<= 19", "< 19"), ("total", "sum"), ("found++", "found += 2")]
REACHING = [
    ("i < marks", "i <= marks"),
    ("return total;", "return totl;"),
    ("return total;", "return total"),
    ("return total;", ""),
    ("return total;", "limit = 1; return total;"),
    ("return total;", "return new ArrayList<Integer>().size();"),
    ("return total;", "return total; } int count(int[] a, String b) { return 1;"),
    ("int sortaSum(int a, int b)", "int count(int[] a, String b)"),
]


@pytest.fixture(scope="module")
def shipped():
    return load_model(None)


@pytest.mark.parametrize("edit", ALONE + REACHING)
def test_an_edit_and_its_undoing_give_what_a_first_look_gives(shipped, edit):
    hinter, edited = Hinter(shipped), FILE.replace(*edit)
    before = hinter.analyse(FILE)
    assert hinter.analyse(edited) == Hinter(shipped).analyse(edited)
    assert hinter.analyse(FILE) == before


@pytest.mark.parametrize("edit", ALONE)
def test_the_file_is_not_parsed_again_for_a_method_that_stands_alone(shipped, edit, monkeypatch):
    hinter = Hinter(shipped)
    hinter.analyse(FILE)
    monkeypatch.delattr(Project, "parse")
    assert [report.name for report in hinter.analyse(FILE.replace(*edit)).methods] == ["sortaSum", "count"]
