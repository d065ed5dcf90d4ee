import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from kc_core.interpreter.program import WouldNotCompile, compile_unit
from kc_core.java.units import Unit
from tests.interpreter import snippets
from tests.interpreter.snippets import checked_unit, unit_of, value_unit


def run(body, *arguments, head="int f(int n)", **options):
    return compile_unit(unit_of(body, head)).run(arguments, **options)


@pytest.mark.parametrize(("expression", "text"), snippets.VALUES.items())
def test_expression(expression, text):
    assert compile_unit(value_unit(expression)).run(()).result == text


@pytest.mark.parametrize(("body", "expected"), snippets.BODIES.items())
def test_body(body, expected):
    outcome = run(body, head="String f()")
    assert (outcome.exception or outcome.result) == expected


@pytest.mark.parametrize("body", snippets.COMPILE)
def test_accepts_what_javac_does(body):
    assert compile_unit(checked_unit(body)).signature.name == "f"


@pytest.mark.parametrize("body", snippets.DO_NOT_COMPILE)
def test_refuses_what_javac_does(body):
    with pytest.raises(WouldNotCompile):
        compile_unit(checked_unit(body))


@pytest.mark.parametrize(
    "body",
    [
        "return inherited;",
        "return elsewhere(n);",
        "return (int) (Math.random() * n);",
        "System.exit(0); return 0;",
        "return size; } int size; W(int size) { this.size = size;",
        "return size; } int size; void other() {",
    ],
)
def test_does_not_run_what_it_cannot_know(body):
    assert compile_unit(Unit.parse(f"int f(int n) {{ {body} }}", "W")).run([1]).abstained


def test_what_is_not_supported_matters_only_where_it_is_reached():
    program = compile_unit(unit_of("if (n > 0) new Thread().start(); return n;"))
    assert program.run([0]).result == 0
    assert program.run([1]).abstained


@pytest.mark.parametrize(
    "expression",
    [
        "Stream.of(1000).map(n -> n == n).toList()",
        "Set.of(1, 2, 3).toString()",
        "new Object().hashCode()",
        '((List<Integer>) (List) List.of("a")).get(0) + 1',
    ],
)
def test_abstains_while_running(expression):
    assert compile_unit(value_unit(expression)).run(()).abstained


def test_a_field_that_only_shares_a_name_does_not_stop_the_method():
    assert run("return n; } int n; W(int n) { this.n = n;", 4).result == 4


def test_fields_start_anew_on_each_call():
    program = compile_unit(unit_of("return total += n; } static int total; W() { total = 10;"))
    assert [program.run([1]).result for _ in range(2)] == [11, 11]


def test_arguments_are_interned_like_literals():
    assert run('return s == "a";', "a", head="boolean f(String s)").result is True


def test_reports_modified_arguments_and_leaves_the_callers_alone():
    rows = [[1], [2]]
    outcome = run("if (n > 0) rows[1][0] = n;", rows, 5, head="void f(int[][] rows, int n)")
    assert outcome.after == ([[1], [5]], 5)
    assert rows == [[1], [2]]
    assert run("rows[0][0] = 1;", rows, head="void f(int[][] rows)").after is None


@pytest.mark.parametrize(
    ("java_type", "value"),
    [
        ("char[]", ["a"]),
        ("String", "😀"),
        ("String", None),
        ("StringBuilder", "ab"),
        ("double[]", [1.5, "NaN", "-Infinity"]),
        ("List<List<Integer>>", [[1, None], []]),
        ("Set<String>", ["a", "b"]),
        ("HashMap<Character,int[]>", [["a", [1]], ["b", []]]),
    ],
)
def test_values_come_back_as_they_went_in(java_type, value):
    assert run("return x;", value, head=f"{java_type} f({java_type} x)").result == value


def test_printing_is_kept_and_never_stops_the_method():
    outcome = run('System.out.printf("%d%n", n); System.out.println(new int[0]); System.err.print(n); return n;', 2)
    assert outcome.result == 2
    assert outcome.printed.startswith("2\n[I@\ufffd")
    assert run('for (int i = 0; i < n; i++) System.out.println("x".repeat(999)); return n;', 5000).result == 5000


def test_an_exception_names_its_place():
    outcome = run("int[] a = new int[2]; return 1 + a[n];", 2)
    assert (outcome.node.text, outcome.detail) == ("a[n]", "index 2, length 2")


@pytest.mark.parametrize("body", snippets.ENDLESS)
def test_shows_quickly_that_a_loop_is_endless(body):
    program = compile_unit(unit_of(body))
    outcome = program.run([3])
    assert outcome.endless
    assert outcome.node.kind.endswith("_statement")
    assert program.steps_used < 10_000


@pytest.mark.parametrize(("body", "result"), snippets.SLOW.items())
def test_a_slow_loop_is_never_called_endless(body, result):
    assert run(body, 3).result == result
    assert not run(body, 3).endless
    assert run(body, 3, steps=2000).exhausted


def test_a_loop_that_ends_only_by_overflow_is_not_called_endless():
    outcome = run("for (int i = 0; i < n; i--) { } return 0;", 3, steps=10_000)
    assert (outcome.endless, outcome.abstained, outcome.exhausted) == (False, True, True)
    assert outcome.node.kind == "for_statement"


@pytest.mark.parametrize(
    "body",
    [
        'String s = "ab"; for (int i = 0; i < 99; i++) s += s; return 0;',
        'StringBuilder s = new StringBuilder("ab"); for (int i = 0; i < 99; i++) s.append(s); return 0;',
        'String s = "aa"; for (int i = 0; i < 99; i++) s = s.replace("a", s); return 0;',
        'String s = "aa"; for (int i = 0; i < 99; i++) s = s.replaceAll("a", s); return 0;',
        'return "ab".repeat(2000000000).length();',
        "return new int[2000000000].length;",
        "return new int[50000][50000].length;",
        "return Arrays.copyOf(new int[1], 2000000000).length;",
        "List<Integer> all = new ArrayList<>(List.of(1)); for (int i = 0; i < 99; i++) all.addAll(all); return 0;",
        "int[][] rows = new int[9000][]; Arrays.fill(rows, new int[9000]); return Arrays.deepToString(rows).length();",
    ],
)
def test_growth_is_bounded(body):
    assert run(body, 0, steps=100_000).exhausted


def test_a_result_too_large_to_hand_out_is_not_known():
    body = "int[][] rows = new int[n][]; Arrays.fill(rows, new int[n]); return rows;"
    assert run(body, 50_000, head="int[][] f(int n)").exhausted


def test_deep_recursion_works_in_any_thread_and_leaves_the_limit_alone(monkeypatch):
    monkeypatch.delattr(sys, "setrecursionlimit")
    body = "if (n == 0) { return 0; } return 1 + f(n - 1);"
    with ThreadPoolExecutor(1) as pool:
        deep, runaway = pool.map(lambda n: run(body, n), (10_000, -1))
    assert (deep.result, runaway.exception) == (10_000, "StackOverflowError")


@pytest.mark.parametrize("body", ["return " + "(" * 190 + "n" + ")" * 190 + ";", "return n" + " + 0" * 190 + ";"])
def test_nesting_up_to_the_parsers_limit(body):
    program = compile_unit(unit_of(body))
    assert program.run([7]).result == program.traced().run([7]).result == 7


def test_a_helper_may_be_called_through_its_class():
    unit = Unit.parse(
        "int f() { return Shapes.g() + Shapes.K; } static int g() { return 1; } static int K = 2;", "Shapes"
    )
    assert compile_unit(unit).run(()).result == 3
