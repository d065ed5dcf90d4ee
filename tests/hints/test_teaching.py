"""What a hint says besides the example: its shape, title, condition, values and steps."""

from itertools import product

import pytest
from msgspec.structs import replace

from kc_core.hints.hinter import Hinter
from kc_core.hints.repair.acceptance import compiled
from kc_core.hints.repair.oddities import oddities
from kc_core.hints.results import State
from kc_core.hints.shapes import shape
from kc_core.hints.titles import title_of
from kc_core.interpreter.program import compile_unit
from kc_core.java.edits import TextEdit, apply, distance
from kc_core.java.syntax import Span, parse_statement
from kc_core.java.units import Unit
from kc_core.model.manifest import Depth
from kc_core.model.problem import Problem
from kc_core.problems.examples import Example
from tests.hints.course import FARE, INITIAL, RISES, small_model
from tests.hints.test_hints import only_hint


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("ok = age «>=» 65;", "ok = age ___ 65;"),
        ("ok = i < xs.length« - 1»;", "ok = i < xs.length - ___;"),
        ("ok = a > 0« && b != -1»;", "ok = a > 0 && ___;"),
        ("«if (s.isEmpty()) return 0;»", "if (___) return ___;"),
        ("ok = a«.equals(»b«)»;", "___ = ___.equals(___);"),
        ("ok = a.«endsWith»(b);", "ok = a.___(b);"),
        ('System.out.println(«"Sum: "» + sum);', "System.out.println(___ + sum);"),
        ("«break;»", None),
    ],
)
def test_a_shape_blanks_what_the_fix_wrote(marked, expected):
    text, written = "", []
    for number, part in enumerate(marked.replace("»", "«").split("«")):
        written += [Span(len(text), len(text) + len(part))] if number % 2 else []
        text += part
    assert shape(parse_statement(text), written) == expected


@pytest.mark.parametrize(
    ("old", "new", "title"),
    [
        ("== c", "!= a && a != c", "Change `b == c` to `b != a && a != c`"),
        ("return 1;", "return 2;", "Change `return 1;` to `return 2;`"),
        (" b++;", "", "Remove `b++;`"),
    ],
)
def test_a_title_quotes_whole_code(old, new, title):
    unit = Unit.parse("int f(int a, int b, int c) { b++; if (b == c) return 1; return 0; }")
    start = unit.text.index(old)
    assert title_of(unit, (TextEdit(Span(start, start + len(old)), new),), 0) == title


@pytest.mark.parametrize("odd", ["n + n", "-0", "Math.min(n, n)", "n - 0", "n + -1", "n - 1 + 2", "n++ - 1", "3 * 4"])
def test_code_that_no_teacher_would_write_is_counted(odd):
    assert oddities(Unit.parse(f"int f(int n) {{ return {odd}; }}")) == 1
    assert oddities(Unit.parse("int f(int n) { return Math.min(n * n, -1) + 2; }")) == 0


@pytest.mark.parametrize(
    ("body", "right", "wrong"),
    [
        (
            "int top = xs[0]; for (int i = 0; i < xs.length; i++) if (xs[i] > top) top = xs[i]; return top;",
            "xs[0]",
            "0",
        ),
        ("int sum = 0; for (int i = 0; i < xs.length / 2; i++) sum += xs[i] * 3; return sum;", " / 2", ""),
    ],
)
def test_a_classic_mistake_gets_the_textbook_fix(body, right, wrong):
    solution = Unit.parse(f"int pick(int[] xs) {{ {body} }}")
    program, inputs = compile_unit(solution), (list(xs) for n in (1, 2, 3, 4) for xs in product((-4, -1, 2), repeat=n))
    examples = tuple(Example((xs,), program.run((xs,)).result) for xs in inputs)
    unit = Unit.parse(solution.text.replace(right, wrong))
    [hint] = Hinter(small_model()).judge(unit, Problem("pick", unit.signature, ("xs",), examples)).hints
    assert apply(unit.text, hint.fix.edits) == solution.text


def test_the_failing_calls_are_described_where_a_simple_condition_can():
    assert only_hint(FARE.replace("return 0;", "return 2;")).condition == "It is wrong whenever age is 4 or less."
    assert only_hint(RISES.replace("xs[i] <", "xs[i] <=")).condition is None


def test_the_values_are_those_of_the_visit_that_goes_wrong():
    hint = only_hint(RISES.replace("xs[i] <", "xs[i] <="))
    assert hint.example == "countRises({1, 1}) returns 1; expected 0"
    assert "xs[i] is 1" in hint.values
    assert hint.values.endswith("so the condition is true.")


def test_a_rule_explains_only_an_example_that_it_bears_on():
    source = "boolean sharesInitial(String a, String b) { return a.substring(0, 1) == b.substring(0, 1); }"
    hint = only_hint(source)
    assert ("goes outside" in hint.example) != ("==" in (hint.remark or ""))


def test_without_a_checked_change_there_is_no_pattern_and_no_skill():
    hint = only_hint("int countRises(int[] xs) {\n    int count = xs.length;\n    return count * 2;\n}")
    assert (hint.pattern, hint.fix, hint.is_sure) == (None, None, False)
    assert hint.kc.skill not in hint.message


def test_far_code_is_led_to_a_pass_in_small_steps():
    source = "int busFare(int age, boolean peak) {\n    return 3;\n}"
    hinter, left = Hinter(small_model()), []
    while hints := hinter.analyse(source).hints:
        left.append(hints[0].fix.steps_left)
        before, source = source, apply(source, hints[0].fix.edits)
        assert distance(before, source) <= 12
    assert len(left) > 1
    assert left == list(range(len(left)))[::-1]
    assert hinter.analyse(source).methods[0].state is State.PASSES
    assert "return 3;" in source


@pytest.mark.parametrize(("solution", "right", "wrong"), [(FARE, "< 5", "<= 5"), (INITIAL, "||", "&&")])
def test_pasting_the_pattern_is_no_answer(solution, right, wrong):
    source = solution.replace(right, wrong)
    hint = only_hint(source, depth=Depth.PATTERN)
    [method] = Hinter(small_model()).analyse(apply(source, [TextEdit(hint.span, hint.pattern)])).methods
    assert method.state is not State.PASSES


def test_code_that_only_the_course_would_pass_is_told_both():
    model = small_model()
    problem, unit = model.problems["busFare"], Unit.parse(FARE.replace("< 5", "<= 5"))
    lenient = replace(problem, missed_by_course=tuple(e.arguments for e in problem.examples if e.arguments[0] == 5))
    assert "course's tests" in Hinter(model).judge(unit, lenient).hints[0].message
    assert "course's tests" not in Hinter(model).judge(unit, problem).hints[0].message


def test_no_step_leaves_a_name_undeclared():
    unit = Unit.parse("int f(int n) { int part = n / 2; return part; }", "Homework")
    declaration = unit.entry["body"].named[0]
    assert compiled(unit, (TextEdit(declaration.span, ""),)) is None
    assert compiled(unit, (TextEdit(declaration.span, "int part = Math.abs(n);"),))
