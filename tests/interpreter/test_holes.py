import pytest

from kc_core.interpreter.program import Interrupted, Unsupported, WouldNotCompile, compile_unit
from kc_core.java.syntax import parse_expression, parse_statement
from kc_core.java.types import BOOLEAN, CHAR, DOUBLE, INT
from kc_core.problems.calls import CallCase
from kc_core.problems.examples import Example
from tests.interpreter.snippets import unit_of

SUM = "int total = 0; for (int i = 0; i < n; i++) { total += i; } return total;"


def opened(body, text, head="int f(int n)"):
    program = compile_unit(unit_of(body, head))
    return program, program.open(find(program, text))


def find(program, text):
    return next(node for node in program.unit.root.walk() if node.text == text and program.can_open(node))


def patch(hole, text):
    hole.code = hole.compile(parse_statement(text) or parse_expression(text))


@pytest.mark.parametrize(
    ("body", "old", "new", "result"),
    [
        (SUM, "i < n", "i <= n", 10),
        (SUM, "i++", "i += 2", 2),
        (SUM, "int total = 0;", "int total = 100;", 106),
        (SUM, "total += i;", "{ int square = i * i; total += square; }", 14),
        (SUM, "total += i;", "if (i == 2) break; else total++;", 2),
        (SUM, "total += i;", "return 0;", 0),
        ("final int k = 2; return k * n;", "2", "3", 12),
        ("final int k = 2; return k * n;", "final int k = 2;", "int k = n;", 16),
        ("char c = 65; return c;", "65", "66", 66),
        ("return n == 0 ? 0 : 1 + f(n - 1);", "1", "2", 8),
        ("return g(n); } int g(int k) { return k + 1;", "k + 1", "k + 2", 6),
        ("return start + n; } int start = 1; void g() {", "1", "5", 9),
        ("return K * n; } static final int J = 2, K = J + 1; void g() {", "2", "5", 24),
        ("return List.of(n).stream().map(k -> k + 1).findFirst().get();", "k + 1", "k * n", 16),
        ("return switch (n) { case 4 -> 7; default -> 0; };", "7", "'a'", 97),
    ],
)
def test_a_patch_changes_only_the_opened_program(body, old, new, result):
    program, hole = opened(body, old)
    before = program.run([4])
    assert hole.program.run([4]) == before
    patch(hole, new)
    assert hole.program.run([4]).result == result
    assert CallCase(program.signature, Example((4,), result)).passes(hole.program)
    assert program.run([4]) == before


def test_a_hole_knows_its_type_and_scope():
    _, hole = opened(SUM, "i < n")
    assert (hole.type, hole.variables) == (BOOLEAN, {"n": INT, "total": INT, "i": INT})
    _, hole = opened(SUM, "return total;")
    assert (hole.type, hole.variables) == (None, {"n": INT, "total": INT})


@pytest.mark.parametrize("text", ["1.5", "i", "total == 1", "break;", "int total = 1;"])
def test_a_fragment_must_fit_its_place(text):
    _, hole = opened(SUM, "total")
    with pytest.raises(WouldNotCompile):
        patch(hole, text)


def test_no_hole_where_java_needs_a_constant_or_a_variable():
    program = compile_unit(unit_of("switch (n) { case 1: n = 5; } return n;"))
    target = next(node for node in program.unit.root.walk() if node.field == "left")
    for node in (find(program, "1"), target):
        with pytest.raises(Unsupported):
            program.open(node)


def test_two_holes_at_once():
    program, first = opened(SUM, "i < n")
    second = first.program.open(find(program, "total += i;"))
    patch(first, "i <= n")
    patch(second, "total += 10;")
    assert second.program.run([2]).result == 30


def test_expressions_run_later_on_snapshots():
    _, hole = opened(SUM, "i < n")
    frames = []
    hole.code = lambda frame: frames.append(frame.copy()) or hole.original(frame)
    hole.program.run([2])
    hole.program.refuel(10)
    assert list(map(hole.compile(parse_expression("total + i"), INT), frames)) == [0, 1, 3]
    with pytest.raises(Interrupted):
        hole.compile(parse_expression("n / i"), INT)(frames[0])
    with pytest.raises(Interrupted):
        hole.compile(parse_statement("while (true) { }"))(frames[0])


@pytest.mark.parametrize(
    ("java_type", "value", "use"),
    [
        ("int", "0", "x"),
        ("int", "0", "1 - x"),
        ("int", "0", '"a".indexOf(x)'),
        ("boolean", "false", "x ? 0 : 0"),
        ("String", '""', "x.length()"),
        ("String", '""', '"".indexOf(x)'),
        ("int[]", "new int[1]", "x[0]"),
        ("StringBuilder", "new StringBuilder()", "x.length()"),
        ("List<Integer>", "List.of()", "x.size()"),
    ],
)
def test_an_unassigned_variable_fails_the_case(java_type, value, use):
    program, hole = opened(f"{java_type} x; x = {value}; return {use};", f"x = {value};")
    case = CallCase(program.signature, Example((0,), program.run([0]).result))
    assert case.passes(hole.program)
    patch(hole, ";")
    assert not case.passes(hole.program)
    assert hole.program.run([0]).abstained


@pytest.mark.parametrize("body", ["return null;", "return g(); } String g() { return null;"])
def test_falling_off_the_end_fails_the_case(body):
    program, hole = opened(body, "return null;", "String f()")
    case = CallCase(program.signature, Example((), None))
    assert case.passes(hole.program)
    patch(hole, ";")
    assert not case.passes(hole.program)


def test_a_case_can_be_used_again_after_code_changed_its_array():
    program = compile_unit(unit_of("return ++a[0];", "int f(int[] a)"))
    case = CallCase(program.signature, Example(([1],), 2))
    assert [case.passes(program), case.passes(program)] == [True, True]


def test_passes_with_deep_recursion_and_within_a_budget():
    program = compile_unit(unit_of("return n == 0 ? 0 : 1 + f(n - 1);"))
    case = CallCase(program.signature, Example((2000,), 2000))
    assert case.passes(program, steps=2000)
    assert program.steps_used == 2000
    assert not case.passes(program, steps=1999)


def test_trace_gives_what_ran_and_the_branches_taken():
    program = compile_unit(unit_of("if (n > 0 && n < 9) { return 1 + 2; } return -n;"))
    traced = program.traced()
    outcome, reached, branches = traced.run([4]), traced.reached, traced.branches
    assert outcome.result == 3
    assert {"return 1 + 2;", "1", "2", "9"} <= {node.text for node in reached}
    assert "return -n;" not in {node.text for node in reached}
    assert {("n > 0", True), ("n < 9", True)} <= {(node.text, truth) for node, truth in branches}
    traced.run([0])
    assert {node.text for node, _ in branches} == {"n > 0", "n > 0 && n < 9", "(n > 0 && n < 9)"}


def test_type_of():
    program = compile_unit(unit_of("return (int) (n * 2.0 + 'a');"))
    assert [program.type_of(find(program, text)) for text in ("n * 2.0", "'a'")] == [DOUBLE, CHAR]
    assert program.type_of(program.unit.entry) is None
