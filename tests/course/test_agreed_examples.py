import os
import subprocess
import sys
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from kc_core.course.constants import Constants
from kc_core.course.inputs import InputMaker
from kc_core.hints.results import State
from kc_core.model.problems import Problems
from kc_core.problems.notation import java_literal, parse_value
from tests.course.classes import learned, state, submitted

FEE = "int fee(int age) {{ {} }}"
FEES = [
    FEE.format("if (age < 18 || age >= 67) return 5; return 12;"),
    FEE.format("return age >= 18 && age < 67 ? 12 : 5;"),
    FEE.format("if (age > 66) return 5; if (age > 17) return 12; return 5;"),
]


def only(*groups, **options):
    (problem,) = learned(*groups, **options)
    return problem


def test_boundaries_are_tested_though_nobody_got_them_wrong():
    problem = only(submitted("1", FEES))
    assert {17, 18, 66, 67} <= {example.arguments[0] for example in problem.examples}
    assert state(FEE.format("return age > 18 && age < 67 ? 12 : 5;"), problem) is State.FAILS
    assert all(state(code, problem) is State.PASSES for code in FEES)


def test_the_first_example_looks_ordinary():
    assert 0 < only(submitted("1", FEES)).examples[0].arguments[0] < 10


def test_inputs_on_which_solutions_differ_are_left_out():
    bodies = ["return n % 2 == 1;", "return n % 2 != 0;", "return (n & 1) == 1;"]
    problem = only(submitted("1", [f"boolean odd(int n) {{ {body} }}" for body in bodies]))
    assert problem.inferred == ("n >= 0",)
    assert min(example.arguments[0] for example in problem.strict_examples) == 0


def test_code_that_passed_by_luck_is_outvoted_and_the_course_is_known_to_miss_it():
    lucky = FEE.format("return age < 18 ? 5 : 12;")
    problem = only(submitted("1", [*FEES * 4, lucky], [FEE.format("return age < 67 ? 12 : 5;")]))
    assert state(lucky, problem) is State.FAILS
    assert (67,) in problem.missed_by_course
    assert all(age >= 67 for (age,) in problem.missed_by_course)


def test_an_input_that_many_read_in_another_way_is_left_to_the_instructor():
    other_reading = FEE.format("return age < 18 || age > 67 ? 5 : 12;")
    problem = only(submitted("1", [*FEES * 5, *[other_reading] * 3]))
    assert state(other_reading, problem) is State.PASSES
    assert problem.questions[0].example.arguments == (67,)


def test_examples_that_cannot_tell_failing_from_passing_are_dropped():
    problem = only(submitted("1", FEES * 8, [FEES[0].replace("{ ", f"{{ int v{n}; ", 1) for n in range(80)]))
    assert not problem.examples
    assert "caught only 0" in problem.note


def test_one_students_literal_stays_private():
    code = 'boolean greets(String s) {{ {} return s.startsWith("hi"); }}'
    passing = [code.format(""), code.format("int x;"), code.format('if (s.equals("qwzq")) return false;')]
    problems = learned(submitted("1", passing, [code.format('if (s.contains("jxkj")) return true;')]))
    stored = b"".join(problems.to_files().values())
    assert b'"hi"' in stored
    assert b"qwz" not in stored and b"jxk" not in stored


def test_no_example_rests_on_an_overflow():
    loops = [f"int fact(int n) {{ int {v} = 1; while (n > 1) {v} *= n--; return {v}; }}" for v in "pqr"]
    assert max(example.arguments[0] for example in only(submitted("1", loops)).strict_examples) <= 12


def test_two_students_are_too_few():
    problem = only(submitted("1", FEES[:2], [FEE.format("return age;")]))
    assert (problem.examples, problem.note) == ((), "fewer than 3 students have passed it")


def test_an_unsupported_parameter_is_named():
    problem = only(submitted("1", [f"int area(Shape s) {{ return s.w * s.h + {'0 * ' * n}0; }}" for n in range(3)]))
    assert problem.note == "inputs of type Shape cannot be generated"


def test_printing_counts_where_it_is_all_that_a_method_does():
    code = "void countdown(int n) {{ for (int {0} = n; {0} > {1}; {0}--) System.out.println({0}); }}"
    problem = only(submitted("1", [code.format(name, 0) for name in "ijk"]))
    assert state(code.format("x", 0), problem) is State.PASSES
    assert state(code.format("x", 1), problem) is State.FAILS


def test_an_argument_counts_where_every_solution_changes_it():
    code = (
        "int clamp(int[] a) {{ int {0} = 0; "
        "for (int i = 0; i < a.length; i++) if (a[i] > 5) {{ {0}++; {1} }} return {0}; }}"
    )
    problem = only(submitted("1", [code.format(name, "a[i] = 5;") for name in "xyz"]))
    assert state(code.format("x", ""), problem) is State.FAILS


def test_later_training_keeps_the_examples_and_problems_that_the_export_lacks():
    doubles = [f"int twice(int n) {{ return {body}; }}" for body in ("2 * n", "n * 2", "n + n")]
    first = learned(submitted("1", FEES), submitted("2", doubles))
    second = learned(submitted("x", FEES), previous=Problems.from_files(first.to_files()), seed=5)
    assert second["twice"].examples == first["twice"].examples
    assert all(example in second["fee"].examples for example in first["fee"].examples)


def test_the_same_seed_gives_the_same_examples_in_any_process():
    script = (
        "from tests.course.classes import *; from benchmarks.simulation.students import simulate;"
        "print(learned([s for s in simulate(14).export.submissions if s.problem == 'xyBalance']).to_files())"
    )
    environments = [{**os.environ, "PYTHONHASHSEED": seed} for seed in "12"]
    one, other = (subprocess.check_output([sys.executable, "-c", script], env=env) for env in environments)
    assert one == other and b"arguments" in one


SCALARS = st.sampled_from(["Integer", "Long", "Character", "String", "Boolean"])
TYPES = st.one_of(
    st.builds(
        str.__add__,
        st.sampled_from(["int", "byte", "double", "float", "char", "String"]),
        st.sampled_from(["", "[]", "[][]"]),
    ),
    st.builds(str.format, st.sampled_from(["List<{}>", "Set<{}>", "Map<{},Integer>", "List<List<{}>>"]), SCALARS),
)


@settings(max_examples=60)
@given(st.lists(TYPES, min_size=1, max_size=3), st.integers().map(Random))
def test_every_input_is_a_java_value_of_its_type(types, random):
    maker = InputMaker(types, Constants([10, 300, -4, 0.5], ["ab", " "], frozenset({"toLowerCase"}), True), random)
    for _ in range(8):
        for value, java_type in zip(maker.varied(maker.fresh()), types, strict=True):
            assert parse_value(java_literal(value, java_type), java_type) == value
