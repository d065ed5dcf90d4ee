import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kc_core.hints.hinter import Abandoned, Hinter
from kc_core.hints.results import Basis, State
from kc_core.java.edits import apply, words
from kc_core.model.manifest import Depth
from tests.hints.course import FARE, INITIAL, RISES, small_model


def analyse(source, **options):
    return Hinter(small_model(), **options).analyse(source)


def only_hint(source, **options):
    [hint] = analyse(source, **options).hints
    return hint


@pytest.mark.parametrize(
    ("solution", "right", "wrong", "underlined", "example"),
    [
        (FARE, "age < 5", "age <= 5", "age <= 5", "busFare(5, false) returns 0; expected 3"),
        (FARE, "65 && !peak", "65 || !peak", "age >= 65 || !peak", "busFare(5, false) returns 1; expected 3"),
        (FARE, "65 && !peak", "65", "age >= 65", "busFare(65, true) returns 1; expected 3"),
        (RISES, "xs.length - 1", "xs.length", "i < xs.length", "goes outside the array"),
        (RISES, "count = 0", "count = 1", "int count = 1;", "countRises({}) returns 1; expected 0"),
        (RISES, "i++", "i--", "i--", "countRises({1, 1}) goes outside the array"),
        (INITIAL, "== 0 || b", "== 0 && b", "&& b.length() == 0", "goes outside the string"),
    ],
)
def test_a_slip_is_shown_with_an_example_and_undone(solution, right, wrong, underlined, example):
    source = solution.replace(right, wrong)
    hint = only_hint(source)
    assert source[slice(*hint.span)] == underlined
    assert example in hint.example
    assert apply(source, hint.fix.edits) == solution
    assert all(part in hint.message for part in (hint.example, hint.kc.skill, hint.pattern))


def test_a_missing_case_is_added_in_the_students_names_and_layout():
    source = (
        "int busFare(int years, boolean rush) {\r\n\t// pensioners\r\n"
        "\tif (years >= 65 && !rush) return 1;\r\n\treturn 3;\r\n}"
    )
    fixed = apply(source, only_hint(source).fix.edits)
    assert "\r\n\tif (years < 5) return 0;\r\n\t" in fixed
    assert "// pensioners" in fixed
    assert analyse(fixed).methods[0].state is State.PASSES


def test_a_new_if_gets_braces_where_the_student_writes_them():
    source = FARE.replace("    if (age < 5) {\n        return 0;\n    }\n", "")
    fixed = apply(source, only_hint(source).fix.edits)
    assert "    if (age < 5) {\n        return 0;\n    }\n" in fixed


def test_a_missing_case_before_an_else_is_one_more_branch():
    source = """int busFare(int age, boolean peak) {
    if (age < 5) {
        return 0;
    } else if (peak) {
        return 3;
    } else {
        return 3;
    }
}"""
    hint = only_hint(source)
    assert source[slice(*hint.span)] == "else"
    assert "    } else if (age >= 65) {\n        return 1;\n    } else {\n" in apply(source, hint.fix.edits)
    assert hint.fix.title == "Add `else if (age >= 65) { return 1; }`"


def test_faults_in_a_method_and_its_helper_make_one_fix():
    right = """class Bus {
    static final int CHILD = 5;
    boolean isSenior(int age) { return age >= 65; }
    int busFare(int age, boolean peak) { return age < CHILD ? 0 : isSenior(age) && !peak ? 1 : 3; }
}"""
    source = right.replace(">= 65", "> 65").replace("< CHILD", "<= CHILD")
    analysis = analyse(source)
    [hint] = analysis.hints
    assert apply(source, hint.fix.edits) == right
    assert len(hint.related) == 1
    assert [method.state for method in analysis.methods] == [State.HELPER, State.FAILS]


def test_an_endless_loop_is_named():
    source = RISES.replace("for (int i = 0; i < xs.length - 1; i++)", "int i = 0;\n    while (i < xs.length - 1)")
    assert "never ends" in only_hint(source).example


def test_code_far_from_right_gets_an_example_and_a_place_but_no_rewrite():
    hint = only_hint("int countRises(int[] xs) {\n    int count = xs.length;\n    return count * 2;\n}")
    assert hint.example == "countRises({1}) returns 2; expected 0"
    assert hint.fix is None


@pytest.mark.parametrize(
    ("source", "state"),
    [
        (FARE, State.PASSES),
        (FARE.replace("return 3;", 'System.out.println("here"); return 3;'), State.PASSES),
        ("int busFare(int age, boolean peak) { return 0; }", State.NOT_STARTED),
        ("int busFare(int age, boolean peak) { }", State.NOT_STARTED),
        (FARE.replace("return 3;", ""), State.INCOMPLETE),
        (FARE.replace("return 3;", "return 3"), State.INCOMPLETE),
        (FARE.replace("return 3;", "return Tariff.adult();"), State.NOT_RUN),
        (FARE.replace("busFare", "tramFare").replace("< 5", "< 9"), State.UNKNOWN),
        ("double busFare(double km) { return km * 2; }", State.UNKNOWN),
        ("int f() { return " + "(" * 5000 + "1" + ")" * 5000 + "; }", State.SKIPPED),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_silence_has_a_reason(source, state):
    analysis = analyse(source)
    assert [method.state for method in analysis.methods] == [state]
    assert not analysis.hints


def test_code_of_no_known_problem_gets_rule_hints_once():
    source = 'class A { void main() { greet(IO.readln()); } void greet(String s) { if (s == "Al") IO.println(s); } }'
    hint = only_hint(source)
    assert hint.basis is Basis.RULE
    assert 'if (s.equals("Al"))' in apply(source, hint.fix.edits)


def test_a_student_can_say_which_problem_a_method_solves():
    source = FARE.replace("age < 5", "age <= 5")
    hinter = Hinter(small_model())
    assert hinter.analyse(source.replace("busFare", "fare"), {"fare": "busFare"}).hints
    assert not hinter.analyse(source, {"busFare": None}).hints
    assert hinter.analyse(source, {"busFare": "no longer in the model"}).hints


def test_depth_holds_back_the_fix_and_then_the_pattern():
    source = FARE.replace("65", "66")
    assert only_hint(source).pattern in ("age >= 65", "age > 64")
    pattern = only_hint(source, depth=Depth.PATTERN)
    assert (pattern.fix, pattern.pattern) == (None, "age >= ___")
    place = only_hint(source, depth=Depth.PLACE)
    assert place.pattern is None
    assert "age >=" not in place.message


def test_a_student_cannot_go_deeper_than_the_model():
    [hint] = Hinter(small_model().updated(depth=Depth.PLACE), depth=Depth.FIX).analyse(FARE.replace("65", "66")).hints
    assert hint.fix is None


def test_a_search_can_be_abandoned_and_is_not_remembered_as_finished():
    hinter, source, answers = Hinter(small_model()), FARE.replace("65", "66"), iter([False, True])
    with pytest.raises(Abandoned):
        hinter.analyse(source, interrupted=lambda: next(answers))
    assert hinter.analyse(source).hints[0].fix


def test_the_same_file_gets_the_same_hint_in_another_process():
    source = RISES.replace("<", "<=").replace("count++", "count = i")
    script = f"from tests.hints.test_hints import only_hint; print(only_hint({source!r}))"
    root = Path(__file__).parents[2]
    other = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", script], cwd=root, capture_output=True, encoding="utf-8"
    )
    assert other.stdout.strip() == str(only_hint(source))


@settings(max_examples=60)
@given(st.sampled_from([FARE, RISES, INITIAL]), st.data())
def test_any_fix_leaves_code_that_passes(solution, data):
    tokens = list(words(solution))
    kinds = [("<", ">=", "==", "!="), ("&&", "||"), ("0", "1", "5"), ("+", "-"), ("a", "b"), ("i", "count")]
    swappable = [(at, kind) for at, token in enumerate(tokens) for kind in kinds if token in kind]
    for at, kind in data.draw(st.lists(st.sampled_from(swappable), min_size=1, max_size=2)):
        tokens[at] = data.draw(st.sampled_from(kind))
    source = " ".join(tokens)
    for hint in analyse(source).hints:
        assert 0 < len(words(source[slice(*hint.span)])) <= 8
        if hint.fix:
            assert analyse(apply(source, hint.fix.edits)).methods[0].state is State.PASSES


def test_of_two_faults_the_one_that_the_example_shows_is_underlined():
    source = FARE.replace("return 0", "return 2").replace("return 3", "return 4")
    hint = only_hint(source)
    assert len(hint.fix.edits) == 2
    assert source[slice(*hint.span)] == ("return 2;" if "returns 2" in hint.example else "return 4;")
