import re
import shutil
from collections import Counter
from pathlib import Path

import pytest

from benchmarks.junit import JARS, run_junit
from kc_core.interpreter.program import compile_unit
from kc_core.java.project import Project
from kc_core.java.syntax import parse_expression
from kc_core.java.units import Unit
from kc_core.problems.case import Verdict
from kc_core.problems.junit import suite_of
from tests.commands import kc

SHOP = Path(__file__).with_name("shop")
CART = (SHOP / "main/Cart.java").read_text()
IMPORTS = """import static org.junit.jupiter.api.Assertions.*; import static org.assertj.core.api.Assertions.assertThat;
    import org.junit.jupiter.api.*; import org.junit.jupiter.params.*; import org.junit.jupiter.params.provider.*;
    import java.util.*; import java.io.*;"""


def judged(tests, code=CART, **options):
    project = Project.parse({"Cart.java": code})
    texts = tests if isinstance(tests, dict) else {"CartTest.java": f"{IMPORTS} class CartTest {{ {tests} }}"}
    suite, program = suite_of(project, texts, **options), compile_unit(Unit.whole(project))
    return suite, program, [case.check(program) for case in suite.cases]


@pytest.fixture(scope="module")
def shop():
    suite, program, results = judged({path.name: path.read_text() for path in sorted(SHOP.glob("test/*.java"))})
    assert not suite.skipped
    assert [case.passes(program) for case in suite.cases] == [result.verdict is Verdict.PASS for result in results]
    return Counter((re.match(r"Test (\w+)", result.describe())[1], result.verdict.value) for result in results)


def test_a_test_fails_where_its_name_says_so(shop):
    assert shop.total() > 60
    assert [name for name, verdict in shop if verdict != ("fail" if name.startswith("fails") else "pass")] == []


@pytest.mark.skipif(
    not (shutil.which("javac") and all(map(Path.exists, JARS))), reason="needs a JDK, JUnit and AssertJ"
)
def test_junit_itself_agrees(shop):
    assert Counter(run_junit(SHOP)) == shop


@pytest.mark.parametrize(
    ("body", "sentence"),
    [
        ("assertEquals(5, Cart.twice(2));", "Cart.twice(2) returns 4; expected 5"),
        ("assertEquals(Cart.twice(2), 5);", "Cart.twice(2) returns 4; expected 5"),
        (
            'int n = 2; int got = Cart.twice(n); assertEquals(5, got, "odd");',
            "Cart.twice(2) returns 4; expected 5 (odd)",
        ),
        (
            "assertEquals('x', new Cart().add(\"a\").initial());",
            "new Cart().add(\"a\").initial() returns 'a'; expected 'x'",
        ),
        (
            "int[] all = {1}; var c = new Cart(); assertEquals(all, c.lengths());",
            "new Cart().lengths() returns {}; expected {1}",
        ),
        ("assertTrue(Cart.twice(1) > 2);", "Cart.twice(1) > 2 is false; expected true"),
        ('assertThat(new Cart().items()).containsExactly("a");', 'new Cart().items() returns []; expected ["a"]'),
        (
            'assertThat("" + new Cart()).contains("a", "z");',
            '"" + new Cart() is "Cart[]"; expected it to contain "a", "z"',
        ),
        (
            "assertEquals(new Cart(), new Cart());",
            "new Cart() is Cart[]; expected Cart[], but equals says that they differ",
        ),
        (
            "Cart c = new Cart(); c.count(); c.at(1);",
            "c = new Cart(); c.count(); c.at(1) goes outside the list: index 1, length 0 (IndexOutOfBoundsException)",
        ),
        ('new Cart().add("");', 'new Cart().add("") throws IllegalArgumentException ("no name")'),
        ("assertThrows(Error.class, () -> Cart.twice(1));", "Cart.twice(1) throws nothing; expected Error"),
        (
            """var seen = new ByteArrayOutputStream(); System.setOut(new PrintStream(seen));
            System.setIn(new ByteArrayInputStream("Al".getBytes())); Cart.main(null);
            assertEquals("Hi, Al!", seen.toString().trim());""",
            'Cart.main(null) prints "Hello, Al!"; expected "Hi, Al!"',
        ),
    ],
)
def test_a_failure_is_told_by_the_call_that_the_test_wrote(body, sentence):
    _, _, (result,) = judged(f"@Test void one() {{ {body} }}")
    assert result.describe() == f"Test one: {sentence}"


def test_a_result_gives_the_search_its_leads():
    _, _, results = judged(
        """@DisplayName("Twice") @ParameterizedTest @CsvSource({"1, 2", "2, 5"})
        void a(int n, int m) { assertEquals(m, Cart.twice(n)); }"""
    )
    assert [result.describe() for result in results] == [
        'Test "Twice" passes',
        'Test "Twice": Cart.twice(2) returns 4; expected 5',
    ]
    assert (results[1].got, results[1].expected, results[1].suspects[0]["name"].text) == ("4", "5", "twice")


def test_long_values_are_shown_where_they_differ():
    code = """class Cart { static String text() { return "line\\n".repeat(40); }
        static int[] all() { return new int[40]; } }"""
    tests = """@Test void a() { assertEquals("line\\n".repeat(20) + "lime", Cart.text()); }
        @Test void b() { int[] all = new int[40]; all[30] = 1; assertArrayEquals(all, Cart.all()); }"""
    text, numbers = (result.describe() for result in judged(tests, code)[2])
    assert text == 'Test a: Cart.text() returns "line" on line 21; expected "lime"'
    assert numbers.endswith("; at index 30 it has 0, not 1")


@pytest.mark.parametrize(
    ("body", "member", "sentence"),
    [
        (
            "new Cart().counts();",
            "counts",
            "uses new Cart().counts(), but Cart has no counts: the method count should be called that",
        ),
        ("assertEquals(1, Cart.weight(2));", "weight", "uses Cart.weight(2), but Cart has no method weight yet"),
        ('Cart.twice("a");', "twice", 'uses Cart.twice("a"), which does not fit static int twice(int n)'),
        ("new Cart(3);", "Cart", "uses new Cart(3), which does not fit public Cart()"),
        ("new Warehouse();", "Warehouse", "uses the class Warehouse, which is not there yet"),
    ],
)
def test_a_missing_member_is_named_and_stops_no_other_test(body, member, sentence):
    _, _, results = judged(f"@Test void a() {{ {body} }} @Test void b() {{ assertEquals(2, Cart.twice(1)); }}")
    assert [result.verdict for result in results] == [Verdict.FAIL, Verdict.PASS]
    assert (results[0].missing, results[0].describe()) == (member, f"Test a {sentence}")


@pytest.mark.parametrize(
    "test",
    [
        "@Test void a() { org.mockito.Mockito.mock(Cart.class); }",
        '@Test void a() { assertThat(new Cart()).hasFieldOrProperty("items"); }',
        "@Test void a(TestInfo info) { fail(); }",
        "@Test @EnabledOnOs(OS.MAC) void a() { fail(); }",
        '@ParameterizedTest @CsvFileSource(resources = "/a.csv") void a(int n) { fail(); }',
        "@TestFactory List<DynamicTest> a() { return null; }",
    ],
)
def test_one_that_cannot_be_run_is_counted_and_skipped(test):
    suite, _, results = judged(test + "@Test void b() {} @Test @Disabled void c() { fail(); }")
    assert (suite.skipped, [result.verdict for result in results]) == (1, [Verdict.PASS])


def test_a_broken_test_file_stops_no_other():
    tests = {
        "A.java": IMPORTS + "class A { @Test void a() { int = ; }",
        "B.java": IMPORTS + "class B { @Test void b() {} }",
    }
    suite, _, results = judged(tests)
    assert (suite.skipped, [result.verdict for result in results]) == (1, [Verdict.PASS])


@pytest.mark.parametrize(
    "body",
    [
        "Assumptions.assumeTrue(false);",
        'assertTrue(new File("data.txt").exists());',
        "Cart.main(null);",
        "System.exit(0);",
        "for (long i = 0; i < 1L << 40; i++) Cart.twice(1); fail();",
    ],
)
def test_what_depends_on_more_than_the_code_is_unknown(body):
    suite, program, _ = judged(f"@Test void a() {{ {body} }}".replace("1L << 40", "5000"))
    assert suite.cases[0].check(program, 2000).verdict is Verdict.UNKNOWN


def test_a_test_reads_the_files_that_are_given():
    test = '@Test void a() throws Exception { assertEquals(7, new Scanner(new File("n.txt")).nextInt()); }'
    assert judged(test, files={"n.txt": "7"})[2][0].verdict is Verdict.PASS


def test_cases_run_on_patched_and_on_edited_programs():
    code = "class Cart { static int twice(int n) { return n + 2; } static int halve(int n) { return n / 2; } }"
    tests = "@Test void a() { assertEquals(6, Cart.twice(3)); } @Test void b() { assertEquals(1, Cart.half(3)); }"
    suite, program, _ = judged(tests, code)
    hole = program.open(next(node for node in program.unit.root.walk() if node.text == "n + 2"))
    hole.code = hole.compile(parse_expression("n * 2"))
    assert [case.passes(hole.program) for case in suite.cases] == [True, False]
    edited = compile_unit(Unit.whole(Project.parse({"Cart.java": code.replace("halve", "half")})))
    assert [case.passes(edited) for case in suite.cases] == [False, True]
    assert [case.passes(program) for case in suite.cases] == [False, False]


def test_a_missing_to_string_and_a_placeholder_are_named():
    code = """class Cart { public String tostring() { return "c"; }
        int size() { throw new UnsupportedOperationException("Write this."); } }"""
    tests = '@Test void a() { assertEquals("c", new Cart().toString()); } @Test void b() { new Cart().size(); }'
    text, size = judged(tests, code)[2]
    assert text.describe().endswith(
        '"Cart@…"; expected "c". Cart has no toString: the method tostring should be called that'
    )
    assert size.describe() == "Test b: it needs size, which is not written yet"
    assert (text.missing, size.missing) == ("toString", "size")


def test_a_fault_gets_its_fix_while_other_parts_are_not_written(tmp_path):
    (tmp_path / "Cart.java").write_text("class Cart { static int twice(int n) { return n + 2; } }")
    (tmp_path / "CartTest.java").write_text(
        IMPORTS
        + """class CartTest { @Test void a() { Cart.half(2); }
        @ParameterizedTest @ValueSource(ints = {3, 0, 7, -1})
        void b(int n) { assertEquals(2 * n, Cart.twice(n)); } }"""
    )
    said = kc("check", tmp_path).out
    assert "Cart.twice(3) returns 5; expected 6" in said
    assert "return n * 2;" in said or "return n + n;" in said
    assert "passes your tests" not in said
