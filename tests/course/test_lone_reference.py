"""What one reference solution can and cannot say about a method."""

import pytest

from kc_core.course.evidence import Evidence
from kc_core.course.methods import edits
from kc_core.course.methods.learner import learn_method
from kc_core.hints.results import State
from kc_core.interpreter.program import compile_unit
from kc_core.model.problems import Problem
from tests.course.classes import state, unit

DIGITS = "int digits(int n) { int s = 0; while (n > 0) { s += n % 10; n /= 10; } return s; }"


def from_reference(code):
    reference = unit(code)
    problem = Problem("p", reference.signature, reference.parameter_names, from_reference=True)
    return learn_method(Evidence(problem, {"teacher": [reference]}, {}, 0))


@pytest.mark.parametrize(
    ("reference", "right", "wrong"),
    [
        ("int top(int[] a) { int m = a[0]; for (int x : a) m = Math.max(m, x); return m; }", "a[0]", "0"),
        ("long power(int n) { long p = 1; for (int i = 0; i < n; i++) p *= 3; return p; }", "long p =", "int p ="),
        (
            "int factor(int n) { for (int d = 2; d * d <= n; d++) if (n % d == 0) return d; return n; }",
            "d * d <= n",
            "d * d <= n && d < 8",
        ),
        ("int winner(int a, int b) { if (a > b) return a; if (b >= a) return b; return -1; }", ">=", ">"),
        ("boolean closes(String a, String b) { return a.endsWith(b); }", "endsWith", "contains"),
    ],
)
def test_classic_faults_are_caught(reference, right, wrong):
    assert state(reference.replace(right, wrong), from_reference(reference)) is State.FAILS


def test_two_numbers_are_tried_at_every_corner_of_a_limit():
    problem = from_reference("int load(int a, int b) { return a > 40 && b > 40 ? 0 : a > 40 ? b : a + b; }")
    tried = {example.arguments for example in problem.examples}
    assert tried >= {(a, b) for a in (39, 40, 41) for b in (39, 40, 41)}


@pytest.mark.parametrize(
    ("reference", "other"),
    [
        (DIGITS, DIGITS.replace("n > 0", "n != 0")),
        (
            "int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); }",
            "int gcd(int a, int b) { int d = Math.min(a, b); while (a % d != 0 || b % d != 0) d--; return d; }",
        ),
        (
            "int fib(int n) { return n <= 1 ? n : fib(n - 1) + fib(n - 2); }",
            "int fib(int n) { int a = 1, b = 1; for (; n > 2; n--) { b += a; a = b - a; } return b; }",
        ),
    ],
)
def test_inputs_outside_the_problem_give_a_note_at_most(reference, other):
    problem = from_reference(reference)
    assert state(other, problem) is State.PASSES
    assert not all(case.passes(compile_unit(unit(other))) for case in problem.suite.doubtful)
    assert {question.reason for question in problem.questions} == {"zero", "a negative number"}


def test_a_branch_for_negative_numbers_makes_them_part_of_the_problem():
    assert state(DIGITS, from_reference(DIGITS.replace("int s", "if (n < 0) n = -n; int s"))) is State.FAILS


def test_ruling_settles_the_questions():
    problem = from_reference(DIGITS)
    assert [question.reason for question in edits.narrow(problem, "n >= 0").questions] == ["zero"]
    accepted = edits.accept_doubtful(problem)
    assert (accepted.questions, accepted.doubtful) == ((), ())
    assert state(DIGITS.replace("n > 0", "n != 0"), accepted) is State.FAILS


def test_any_example_that_a_hint_can_show_can_be_removed():
    problem = from_reference("int larger(int a, int b) { return a > b ? a : b; }")
    shown = next(example for example in problem.confirmations if example not in problem.examples)
    assert shown not in edits.remove_example(problem, shown.arguments).strict_examples


def test_printing_is_judged_without_its_spacing_and_a_flood_of_it_is_wrong():
    code = 'void count(int n) { for (int i = 1; i <= n; i++) System.out.println("n: " + i); }'
    problem = from_reference(code)
    assert state(code.replace('"n: " + i', '"n:" + i + " "'), problem) == state(code, problem)
    assert state(code.replace("i++", "i--"), problem) == state(code.replace("i = 1", "i = 2"), problem)
    assert state(code.replace("i++", "i--"), problem) != state(code, problem)


def test_text_without_what_the_reference_takes_for_granted_gives_a_note_at_most():
    problem = from_reference("char second(String name) { return name.charAt(name.indexOf(' ') + 1); }")
    right = 'char second(String name) { return name.split(" ")[1].charAt(0); }'
    assert state(right, problem) is State.PASSES
    assert state(right.replace("[1]", "[0]"), problem) is State.FAILS
