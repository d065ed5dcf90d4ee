import pytest

from benchmarks.simulation.students import simulate
from kc_core.course.corpus import build_corpus
from kc_core.model.folder import load_model
from kc_core.model.problems import Problems
from tests.course.classes import learned, submitted, unit

VOWELS = [
    'int solve(String s) { int n = 0; for (char c : s.toCharArray()) if ("aeiou".indexOf(c) >= 0) n++; return n; }',
    'int solve(String s) { int k = 0; for (char x : s.toCharArray()) k += "aeiou".indexOf(x) < 0 ? 0 : 1; return k; }',
    'int solve(String s) { int m = 0; for (char c : s.toCharArray()) if ("aeiou".indexOf(c) != -1) m++; return m; }',
]
LENGTHS = [
    f"int solve(String s) {{ return {body}; }}" for body in ("s.length() * 2", "2 * s.length()", "2 * (s.length())")
]


@pytest.fixture(scope="module")
def course():
    return build_corpus(simulate(10).export).problems


@pytest.fixture(scope="module")
def solves():
    return learned(submitted("1", VOWELS), submitted("2", LENGTHS))


def key(problems, code, **options):
    problem = problems.recognise(unit(code), **options).problem
    return problem and problem.key


@pytest.mark.parametrize(
    "code",
    [
        "long sortaSum(long a, long b) { return a + b; }",
        "int sortaSum(int a) { return a; }",
        "int add(int a, int b) { int sum = a + b; return sum >= 10 && sum <= 19 ? 20 : sum; }",
    ],
)
def test_a_name_or_a_signature_alone_is_not_enough(course, code):
    assert course.recognise(unit(code)) == (None, ())


def test_a_very_wrong_attempt_is_still_the_problem(course):
    assert key(course, "int sortaSum(int a, int b) { while (a % 7 > 3) a = a / 5; return Math.abs(a); }") == "sortaSum"


def test_with_other_parameter_names_too_it_is_only_offered(course):
    assert course.recognise(unit("int sortaSum(int x, int y) { return x - y; }")) == (None, (course["sortaSum"],))


def test_the_student_may_choose_any_problem_whose_types_fit(course):
    candidates = course.candidates(unit("int mine(int x, int y) { return 0; }"))
    assert {problem.key for problem in candidates} == {"sortaSum", "blackjack"}


@pytest.mark.parametrize("run", [True, False])
def test_namesakes_are_told_apart_even_when_wrong(solves, run):
    assert key(solves, VOWELS[0].replace(">= 0", "> 0"), run=run) == "solve"
    assert key(solves, "int solve(String s) { return 2 * s.length() - 1; }", run=run) == "solve-2"


def test_behaviour_recognises_a_right_answer_written_like_no_other(solves):
    code = 'int solve(String s) { return s.replaceAll("[^aeiou]", "").length(); }'
    assert key(solves, code) == "solve"


def test_another_courses_solve_is_not_judged(solves):
    code = "int solve(String s) { return Integer.parseInt(s.substring(3).trim()) % 97; }"
    assert key(solves, code) is None
    assert key(Problems([solves["solve"]]), code) is None


def test_a_stub_that_could_be_either_is_ambiguous(solves):
    recognition = solves.recognise(unit("int solve(String s) { return 0; }"))
    assert recognition.problem is None
    assert {problem.key for problem in recognition.candidates} == {"solve", "solve-2"}


def test_a_list_parameter_may_be_spelled_either_way():
    problems = learned(submitted("1", [f"int headOf(List<Integer> {x}) {{ return {x}.get(0); }}" for x in "abc"]))
    assert key(problems, "int headOf(ArrayList<Integer> a) { return a.get(1); }") == "headOf"


def test_a_right_answer_to_a_namesake_with_other_limits_is_only_offered(course):
    code = "int sortaSum(int a, int b) { int sum = a + b; return sum >= 30 && sum <= 49 ? 50 : sum; }"
    assert course.recognise(unit(code)) == (None, (course["sortaSum"],))


def test_a_namesake_that_agrees_only_by_chance_is_only_offered():
    course = load_model().problems
    code = "int blackjack(int card, int other) { return card + other > 21 && other < 21 ? 21 - card : 21 + card; }"
    assert course.recognise(unit(code)) == (None, (course["blackjack"],))
