"""Classes, judged by sequences of calls on which their solutions agree."""

import re
from functools import cache

import msgspec
import pytest

from kc_core.course.classes.learner import learn_sequences
from kc_core.course.classes.members import shared_members
from kc_core.course.evidence import Evidence
from kc_core.interpreter.program import compile_unit
from kc_core.java.project import Project
from kc_core.java.units import Signature, Unit
from kc_core.model.problem import Problem
from kc_core.problems.case import Source, Verdict
from kc_core.problems.grading import grade
from kc_core.problems.sequences.cases import Sequences

TANK = """
class Tank {
    private int level;
    Tank(int level) { this.level = level; }
    void fill(int amount) { if (amount > 0) level += amount; }
    boolean drain(int amount) { if (amount > level) return false; level -= amount; return true; }
    int getLevel() { return level; }
    public String toString() { return "holds " + level + " litres"; }
}
"""
SHELF = """
import java.util.*;
class Jar {
    String label; int grams;
    Jar(String label, int grams) { this.label = label; this.grams = grams; }
    public boolean equals(Object o) { return o instanceof Jar j && label.equals(j.label) && grams == j.grams; }
    public String toString() { return label + " " + grams; }
}
class Shelf {
    private List<Jar> jars = new ArrayList<>();
    void put(Jar jar) { jars.add(jar); }
    Jar lightest() {
        Jar best = null;
        for (Jar jar : jars) if (best == null || jar.grams < best.grams) best = jar;
        return best;
    }
    void list() { for (Jar jar : jars) System.out.println(jar); }
    static int total(List<Jar> all) { int sum = 0; for (Jar jar : all) sum += jar.grams; return sum; }
}
"""
TICKET = """
enum Zone { INNER, OUTER }
class Ticket {
    private static int issued;
    private final int number = ++issued;
    private int rides;
    Ticket(Zone zone) { rides = zone == Zone.INNER ? 12 : 2; }
    void ride() { if (rides == 0) throw new IllegalStateException("used up"); rides--; }
    int number() { return number; }
    boolean isValid() { return rides > 0; }
}
"""
SOLUTIONS = {"tank": TANK, "shelf": SHELF, "ticket": TICKET}


def whole(code):
    return Unit.whole(Project.parse({"Code.java": code}))


@cache
def learned(*solutions, from_reference=True):
    problem = Problem("p", Signature("main", (), "void"), (), from_reference=from_reference)
    passing = {str(at): [whole(code)] for at, code in enumerate(solutions)}
    return msgspec.json.decode(msgspec.json.encode(learn_sequences(Evidence(problem, passing, {}, 0))), type=Sequences)


def graded(code, sequences):
    return grade(compile_unit(whole(code)), sequences.suite(Source.CLASS))


def said(solution, right, wrong):
    solution = SOLUTIONS[solution]
    assert right in solution
    return graded(solution.replace(right, wrong), learned(solution)).failure.result


@pytest.mark.parametrize(
    ("solution", "right", "wrong", "words"),
    [
        (
            "tank",
            "amount > level",
            "amount >= level",
            r"t = new Tank\((\d+)\); t.drain\(\1\) returns false; expected true",
        ),
        ("tank", "this.level =", "level =", r"t = new Tank\((\d+)\); t.getLevel\(\) returns 0; expected \1"),
        ("tank", "if (amount > 0)", "", r"t = new Tank\(\d+\); t.fill\(-\d+\); t.getLevel\(\) returns .*"),
        ("tank", "return level;", "return level++;", r".*t.getLevel\(\); .*"),
        (
            "shelf",
            "label.equals(j.label)",
            "label == j.label",
            r".*new String.*j.equals\(j2\) returns false; expected true",
        ),
        ("shelf", "< best", "> best", r".*s.lightest\(\) returns j2?; expected j2?"),
        ("shelf", " = new ArrayList<>()", "", r"s = new Shelf\(\); s.\w+\(\) uses a value that is null .*"),
        ("shelf", "println(jar)", "println(jar.label)", r'.*s.put\(j\); s.list\(\) prints "(\w+)"; expected "\1 \d+"'),
        ("shelf", "sum +=", "sum =", r".*Shelf.total\(\{j, j2\}\) returns .*"),
        ("ticket", "static int", "int", r".*t2?.number\(\) returns 1; expected 2"),
        ("ticket", "? 12", "? 11", r"t = new Ticket\(INNER\); t.ride\(\) 1\d times.*"),
        ("ticket", "rides == 0", "rides < 0", r".* throws nothing; expected it to throw IllegalStateException"),
    ],
)
def test_a_fault_is_shown_by_a_short_sequence(solution, right, wrong, words):
    assert re.fullmatch(words, said(solution, right, wrong).describe())


@pytest.mark.parametrize(
    ("solution", "one", "other"),
    [
        ("tank", "level", "litresInside"),
        ("tank", '"holds " + level + " litres"', '"Holds  " + level + " litres."'),
        ("tank", "return true;", 'System.out.println("drained"); return true;'),
        ("shelf", "< best", "<= best"),
        ("shelf", "List<Jar> all", "ArrayList<Jar> all"),
    ],
)
def test_another_right_way_passes(solution, one, other):
    solution = SOLUTIONS[solution]
    assert graded(solution.replace(one, other), learned(solution)).verdict is Verdict.PASS


@pytest.mark.parametrize(
    ("solution", "right", "wrong", "words"),
    [
        ("tank", "toString", "tostring", "the method tostring should be called toString"),
        ("tank", "int getLevel() { return level; }", "", "Tank has no method getLevel() yet"),
        ("tank", "int getLevel", "private int getLevel", "getLevel() is private, so other classes cannot call it"),
        ("tank", "Tank(int", "void Tank(int", "Tank has a return type, so it is a method and not the constructor"),
        (
            "shelf",
            "Object o) { return o instanceof Jar j &&",
            "Jar j) { return",
            "equals takes (Jar); expected equals(Object)",
        ),
        ("shelf", "Shelf", "Shelve", "there is no class Shelf yet"),
    ],
)
def test_a_missing_member_is_named(solution, right, wrong, words):
    result = said(solution, right, wrong)
    assert (bool(result.missing), result.describe()) == (True, words)


def test_contents_may_be_kept_in_another_order():
    code = """import java.util.*;
    class Pile {
        List<String> items = new ArrayList<>();
        void push(String item) { items.add(item); }
        String pop() { return items.remove(items.size() - 1); }
        List<String> contents() { return items; }
    }"""
    at_front = code.replace("add(item)", "add(0, item)")
    assert graded(at_front.replace("items.size() - 1", "0"), learned(code)).verdict is Verdict.PASS
    assert "pop() returns" in graded(at_front, learned(code)).failure.result.describe()


def test_a_loop_that_prints_without_end_is_a_fault():
    code = "for (int i = 0; i < jars.size(); i--) System.out.println(i);"
    wrong = SHELF.replace("for (Jar jar : jars) System.out.println(jar);", code)
    assert graded(wrong, learned(SHELF)).failure.result.describe().endswith("goes on printing, far more than expected")


def test_a_part_that_is_not_written_does_not_hide_a_fault():
    code = TANK.replace("int getLevel() { return level; }", "").replace("level -= amount", "level = amount")
    result = graded(code, learned(TANK)).failure.result
    assert not result.missing
    assert "drain" in [node["name"].text for node in result.suspects]


def test_only_what_the_solutions_share_is_asked_for():
    extras = ["int own() { return 1; }", "private int hidden() { return 2; }", ""]
    passing = {extra: [whole(TANK.replace("private int level;", f"private int level; {extra}"))] for extra in extras}
    assert [member.heading for member in shared_members(passing)] == [
        *("Tank(int)", "fill(int)", "drain(int)", "getLevel()", "toString()")
    ]


def test_text_that_each_student_words_differently_stays_out_of_the_model():
    sequences = learned(*(TANK.replace("holds", word) for word in ("qwib", "zorn", "plax")), from_reference=False)
    assert not re.search("qwib|zorn|plax", str(sequences))
    assert graded(TANK, sequences).verdict is Verdict.PASS
    assert graded(TANK.replace("+= amount", "= amount"), sequences).verdict is Verdict.FAIL
