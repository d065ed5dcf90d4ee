import msgspec
import pytest

from kc_core.interpreter.program import compile_unit
from kc_core.java.units import Signature, Unit
from kc_core.problems.calls import CallCase
from kc_core.problems.examples import Example, agrees, describe
from kc_core.problems.notation import ExampleError, java_literal, parse_call, parse_value


def judged(text, example):
    program = compile_unit(Unit.parse(text))
    outcome = program.run(example.arguments)
    assert CallCase(program.signature, example).passes(program) == agrees(program.signature, example, outcome)
    return program.signature, example, outcome


@pytest.mark.parametrize(
    ("text", "example", "sentence"),
    [
        ("int f(int n, boolean b) { return 1; }", Example((65, True), 0), "f(65, true) returns 1; expected 0"),
        ("char f(String s) { return 'a'; }", Example(("\n",), "'"), "f(\"\\n\") returns 'a'; expected '\\''"),
        ("int f() { while (true); }", Example((), 0), "f() never ends"),
        ("int f(int n) { return 1 / n; }", Example((0,), 0), "f(0) divides by zero (ArithmeticException)"),
        (
            "int f(int[] a) { return a[0]; }",
            Example(([],), 0),
            "f({}) goes outside the array: index 0, length 0 (ArrayIndexOutOfBoundsException)",
        ),
        ("int f() { throw new ArithmeticException(); }", Example((), 0), "f() throws ArithmeticException"),
        ("void f(int[] a) { }", Example(([1],), None, ([2],)), "f({1}) leaves the array as {1}; expected {2}"),
        ("void f(int[] a) { a[0]++; }", Example(([1],), None), "f({1}) leaves the array as {2}; expected {1}"),
        ("void f() { System.out.print(1); }", Example((), None, printed="2"), 'f() prints "1"; expected "2"'),
        ("double f() { return 1 / 2; }", Example((), 0.5), "f() returns 0.0; expected 0.5"),
    ],
)
def test_describes_a_failure(text, example, sentence):
    assert not agrees(*judged(text, example))
    assert describe(*judged(text, example)) == sentence


def test_wording_for_a_reference_solution():
    judgement = judged("int f() { return 1; }", Example((), 0))
    assert describe(*judgement, from_reference=True) == "f() returns 1; the reference solution returns 0"


@pytest.mark.parametrize(
    ("text", "example"),
    [
        ("double f() { return 0.1 + 0.2; }", Example((), 0.3)),
        ("double f() { return 0.0 / 0; }", Example((), "NaN")),
        ("int[] f() { return new int[] {2, 1}; }", Example((), [1, 2], any_order=True)),
        ("int f(int[] a) { Arrays.sort(a); return a[0]; }", Example(([2, 1],), 1)),
        ("int f() { System.out.println(7); return 1; }", Example((), 1)),
    ],
)
def test_accepts_every_right_answer(text, example):
    assert agrees(*judged(text, example))


@pytest.mark.parametrize(
    ("text", "java_type", "value"),
    [
        ("-2147483648", "int", -(2**31)),
        ("5000000000L", "long", 5_000_000_000),
        ("-1.0E-5", "double", -1e-5),
        ("0.5f", "float", 0.5),
        ("Double.NaN", "double", "NaN"),
        ("'\\t'", "char", "\t"),
        ('"a\\"😀\\u001b"', "String", 'a"😀\x1b'),
        ("{{1}, {}, null}", "int[][]", [[1], [], None]),
        ('{{"a", true}}', "Map<String,Boolean>", [["a", True]]),
    ],
)
def test_literals_are_written_and_read_alike(text, java_type, value):
    assert java_literal(value, java_type) == text
    assert parse_value(text, java_type) == value


@pytest.mark.parametrize("text", ['f({1, 2}, "a)")', 'f(new int[] {1, 2}, "a)");', '{1, 2}, "a)"', ' ({1,2},"a)") '])
def test_reads_a_call_however_it_is_typed(text):
    assert parse_call(text, Signature("f", ("int[]", "String"), "int")) == ([1, 2], "a)")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("g(1)", "called f, not g"),
        ("f(1, 2)", "gives 2 values"),
        ("f(1.5)", "1.5 is not a value of type int"),
        ("f(true)", "true is not a value"),
        ("f(null)", "null is not a value"),
        ("f(3000000000)", "does not fit"),
        ("f(1", "is not Java"),
        ("f(1}, other = {2)", "is not Java"),
    ],
)
def test_a_bad_call_names_its_cause(text, cause):
    with pytest.raises(ExampleError, match=cause):
        parse_call(text, Signature("f", ("int",), "int"))


def test_an_example_survives_json():
    example = Example(([1], "a"), "NaN", ([2], "a"), any_order=True)
    assert msgspec.json.decode(msgspec.json.encode(example), type=Example) == example
