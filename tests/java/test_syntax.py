import pytest

from kc_core.errors import LimitError
from kc_core.java.patterns import fill, may_store, one_line, pattern_of, placeholders, readable
from kc_core.java.positions import Lines
from kc_core.java.syntax import MAX_SOURCE_CHARACTERS, parse_expression, parse_members, parse_statement
from kc_core.java.units import Signature, Unit


def find(unit, text):
    return next(node for node in unit.root.walk() if node.text == text)


def test_offsets_index_the_string_whatever_its_characters():
    text = 'String f() { /* é😀 */ return "😀" + naïve; }'
    tokens = [token.text for token in parse_members(text).tokens()]
    assert tokens == ["String", "f", "(", ")", "{", "return", '"😀"', "+", "naïve", ";", "}"]


@pytest.mark.parametrize("text", ["int f() { return 1 }", "int f() {", "} class B {"])
def test_broken_members_give_nothing(text):
    assert parse_members(text) is None


def test_fragments_are_exactly_one_statement_or_expression():
    assert parse_statement("x++;").kind == "expression_statement"
    assert parse_expression("a < b").text == "a < b"
    assert parse_statement("x++; y++;") is None
    assert parse_expression("") is None


def test_limits_name_themselves():
    with pytest.raises(LimitError, match="nested deeper"):
        parse_members("int f() { return " + "(" * 5000 + "1" + ")" * 5000 + "; }")
    with pytest.raises(LimitError, match="longer than"):
        parse_members(" " * (MAX_SOURCE_CHARACTERS + 1))


def test_signature_reads_every_spelling_of_a_type():
    unit = Unit.parse("java.util.List < Integer > f(final int a[], String [] [] b, double... c) { return null; }")
    assert unit.signature == Signature("f", ("int[]", "String[][]", "double[]"), "List<Integer>")


@pytest.mark.parametrize(
    ("body", "is_stub"),
    [
        ("// to do\n", True),
        ("return -1;", True),
        ("return new int[0];", True),
        ("throw new UnsupportedOperationException();", True),
        ("return 1; // TODO\n", True),
        ("return 20;", False),
        ("return n;", False),
        ("n++; return 0;", False),
    ],
)
def test_stubs(body, is_stub):
    assert Unit.parse(f"int f(int n) {{ {body} }}").is_stub is is_stub


def test_patterns_are_equal_across_names_and_layout():
    first = Unit.parse("int f(int[] a) { int s = 0; for (int i = 0; i < a.length; i++) s += g(a[i]); return s; }")
    second = Unit.parse("int f(int[] xs){int t=0;for(int k=0;k<xs.length;k++)/* add */t+=h(xs[k]);return t;}")
    assert pattern_of(first.entry["body"], first) == pattern_of(second.entry["body"], second)
    assert pattern_of(find(first, "s += g(a[i])"), first) == "$int_0 += $call_0($p0[$index_0])"


def test_placeholders_inside_strings_are_text():
    pattern = '$p0.equals("$p0") && $int_0 > $int_1'
    assert placeholders(pattern) == ["$p0", "$int_0", "$int_1"]
    assert fill(pattern, {"$p0": "s"}).startswith('s.equals("$p0")')
    assert readable(pattern, ["n"]) == 'n.equals("$p0") && m > k'


def test_one_line_keeps_tokens_apart():
    assert one_line(parse_expression("- -a+b ++ - ( int )c [ 0 ]")) == "- -a + b++ - (int) c[0]"


def test_a_whole_body_may_not_be_stored():
    unit = Unit.parse("boolean f(int n) { return (n > 0 && n < 9); }")
    assert may_store(find(unit, "n > 0"))
    assert not may_store(find(unit, "n > 0 && n < 9"))
    assert not may_store(unit.entry)


def test_lines_break_where_editors_break_them():
    lines = Lines("a\r\nb\fc\u2028d\re")
    assert [lines.text(number) for number in range(len(lines))] == ["a", "b\fc\u2028d", "e"]
    assert lines.position(7) == (1, 4)
