"""Whole programs. Each `.out` file in `programs/` is what JDK 25 prints for the program beside it."""

from contextlib import suppress
from pathlib import Path

import pytest

from kc_core.interpreter.program import Unsupported, World, compile_unit
from kc_core.interpreter.stops import Thrown
from kc_core.java.project import Project
from kc_core.java.syntax import parse_expression
from kc_core.java.units import Unit
from kc_core.problems.calls import CallCase
from kc_core.problems.examples import Example

PROGRAMS = sorted(Path(__file__).with_name("programs").glob("*.java"))
ACCOUNT = """class Account {
    static int opened;
    private int balance = 5;
    Account(int extra) { balance += extra; opened++; }
    int withdraw(int amount) {
        if (amount > balance) throw new IllegalArgumentException("too much");
        return balance -= amount;
    }
}"""


def whole(text):
    return compile_unit(Unit.whole(Project.parse({"Main.java": text})))


def console(body, members=""):
    return whole(f"void main() throws Exception {{ Scanner in = new Scanner(System.in); {body} }} {members}")


@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: path.stem)
def test_prints_what_the_jdk_does_in_every_form(path):
    program, expected = whole(path.read_text()), path.with_suffix(".out").read_text()
    for form in (program, program, program.traced(), program.recorded()):
        outcome = form.run_main()
        assert (outcome.printed, outcome.returned) == (expected, True), outcome


@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: path.stem)
def test_an_empty_hole_anywhere_changes_nothing(path):
    program, expected = whole(path.read_text()), path.with_suffix(".out").read_text()
    places = [node for node in program.unit.root.walk() if program.can_open(node)]
    opened = 0
    for node in places[::5]:
        with suppress(Unsupported):  # a case's label, or an object through which a static member is named
            assert program.open(node).program.run_main().printed == expected, node
            opened += 1
    assert opened > 0.9 * len(places[::5])


def test_a_transcript_has_prints_and_reads_in_order():
    program = console('IO.print("n? "); int n = in.nextInt(); IO.println(2 * n);')
    outcome = program.run_main(World("4\n"), transcript=True)
    assert [(kind, text, node.text) for kind, text, node in outcome.transcript] == [
        ("print", "n? ", 'IO.print("n? ")'),
        ("read", "4\n", "in.nextInt()"),
        ("print", "8\n", "IO.println(2 * n)"),
    ]


def test_input_is_supplied_on_demand_or_runs_out():
    program = console("IO.println(in.nextLine() + in.nextInt());")
    assert program.run_main(World("a\n", supply=lambda kind, node: str(len(kind)))).printed == "a3\n"
    outcome = program.run_main(World("a\n"))
    assert (outcome.exception, outcome.read_past_input) == ("NoSuchElementException", True)


def test_an_outcome_tells_of_exit_overflow_and_randomness():
    assert console("System.exit(3);").run_main().exit_status == 3
    squares = console("int n = in.nextInt(); IO.println(n * n);")
    assert [squares.run_main(World(typed)).overflowed for typed in ("50000", "40000")] == [True, False]
    dice = console("IO.println(new Random().nextInt(6));")
    assert dice.run_main().needs_seed
    assert dice.run_main(World(seed=1)).returned


@pytest.mark.parametrize(
    "body",
    [
        'while (!in.hasNextInt()) IO.println("a number, please");',
        'String line = in.nextLine(); while (!line.isEmpty()) IO.println("again: " + line);',
        "Cell at = new Cell(); at.next = new Cell(); at.next.next = at; while (at != null) at = at.next;",
        "Cell cell = new Cell(); while (cell.size() < 3) cell.keep();",
    ],
)
def test_shows_that_a_loop_over_objects_or_input_is_endless(body):
    cell = "class Cell { Cell next; int n; int size() { return n; } void keep() { n = n * 2; } }"
    assert console(body, cell).run_main(World("x\n")).endless


@pytest.mark.parametrize(
    "body",
    [
        "while (in.hasNext()) in.next();",
        "while (System.in.read() >= 0) { }",
        "Cell cell = new Cell(), alias = cell; while (cell.n < 3000) alias.n++;",
        'Cell cell = new Cell(); String s = ""; while (true) s = "" + cell;',
        "while (true) IO.print(new Cell() { public String toString() { return next(); } });",
        "while (Math.random() < 0.9999) { }",
    ],
)
def test_a_loop_that_changes_hidden_state_is_not_called_endless(body):
    cell = """static int all; static String next() { return "" + 1 / (3000 - ++all); }
        class Cell { int n; public String toString() { return "" + 1 / (3000 - ++n); } }"""
    outcome = console(body, cell).run_main(World("x " * 3000, seed=1))
    assert not outcome.endless
    assert not outcome.abstained


def test_output_that_depends_on_the_jdk_is_unknown_and_not_wrong():
    assert console("IO.println(2e23);").run_main().abstained
    program = compile_unit(Unit.parse("int f() { System.out.print(2e23); return 1; }"))
    assert CallCase(program.signature, Example((), 1)).check(program).verdict == "pass"
    assert CallCase(program.signature, Example((), 1, printed="2.0E23")).check(program).verdict == "unknown"


def test_the_loop_that_used_the_budget_is_named():
    program = console("for (long i = 0; i >= 0; i++) for (int j = 0; j < 9; j++) Math.abs(j);")
    outcome = program.run_main(steps=5000)
    assert outcome.exhausted
    assert outcome.node.text.startswith("for (long i")


def test_recursion_through_the_library_overflows_javas_stack_and_not_pythons():
    program = console(
        "IO.println(new Loop());", "class Loop { public String toString() { return List.of(this).toString(); } }"
    )
    assert program.run_main().exception == "StackOverflowError"


def test_python_drives_objects_in_a_patched_program():
    program = whole(ACCOUNT)
    account = program.unit.project.typed.classes["Account"]
    new, withdraw = program.invoker(account.constructors[0]), program.invoker(account.methods["withdraw"][0])

    def action(machine):
        mine = new(2)
        try:
            return withdraw(mine, 4), withdraw(mine, 4)
        except Thrown as thrown:
            return thrown.name

    assert program.drive(action).result == "IllegalArgumentException"
    hole = program.open(next(node for node in program.unit.root.walk() if node.text == "5"))
    hole.code = hole.compile(parse_expression("10 * opened + 7"))
    assert [hole.program.drive(action).result for _ in range(2)] == [(5, 1), (5, 1)]


def test_linked_code_runs_against_the_program_and_is_not_traced():
    program = whole(ACCOUNT)
    text = "class Check { static int run() { return new Account(1).withdraw(2) + Account.opened; } }"
    tests = Project.parse({"Check.java": text}, uses=program.unit.project)
    traced = program.linked(tests).traced()
    run = traced.invoker(tests.typed.classes["Check"].methods["run"][0])
    assert traced.drive(lambda machine: run()).result == 5
    assert "balance -= amount" in {node.text for node in traced.reached}
    assert traced.reached <= set(program.unit.root.walk())


def test_a_static_method_that_is_called_through_an_object_is_recorded():
    program = whole("""class Tally { static int count; static void add() { count++; } }
        class Main { public static void main(String[] args) { Tally tally = new Tally(); tally.add(); } }""").recorded()
    assert program.run_main().returned
    assert [step.node.text for step in program.steps[-2:]] == ["count++;", "tally.add();"]


def test_a_recording_has_each_step_with_its_values():
    program = whole("""int half(int n) { return n / 2; }
        void main() { int[] a = {4}; for (int i = 0; i <= 1; i++) a[i] += half(a[i]); }""").recorded()
    program.run_main()
    assert [(step.depth, step.kind, step.node.text, dict(step.values), step.result) for step in program.steps] == [
        (0, "call", "main", {}, ""),
        (0, "run", "int[] a = {4};", {"a": "{4}"}, ""),
        (0, "run", "int i = 0;", {"i": "0"}, ""),
        (0, "test", "i <= 1", {"i": "0"}, "true"),
        (1, "call", "half", {"n": "4"}, ""),
        (1, "return", "return n / 2;", {"n": "4"}, "2"),
        (0, "run", "a[i] += half(a[i]);", {"a[0]": "6"}, ""),
        (0, "run", "i++", {"i": "1"}, ""),
        (0, "test", "i <= 1", {"i": "1"}, "true"),
        (0, "throw", "a[i] += half(a[i]);", {"i": "1"}, "ArrayIndexOutOfBoundsException"),
    ]


def test_a_long_recording_keeps_both_ends_and_shows_objects_without_running_them():
    members = "record Box(char c) { public String toString() { throw new Error(); } }"
    body = "var all = new ArrayList<Box>(); for (int i = 0; i < 99; i++) { } all.add(new Box('x')); IO.print(1);"
    program = console(body, members).recorded(most=6)
    program.run_main()
    assert [step.number for step in program.steps][:3] == [1, 2, 3]
    assert len(program.steps) == 6
    assert program.steps[-2].values == (("all", "[Box{c='x'}]"),)
    assert program.steps[-1].printed == "1"
