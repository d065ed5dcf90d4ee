import pytest
from hypothesis import given
from hypothesis import strategies as st

from kc_core.java import layout
from kc_core.java.edits import TextEdit, apply, compose, distance, tighten
from kc_core.java.syntax import Span
from kc_core.java.units import Unit


def edits_of(data, text):
    cuts = sorted(data.draw(st.lists(st.integers(0, len(text)), max_size=6, unique=True)))
    pairs = zip(cuts[::2], cuts[1::2], strict=False)
    spans = [Span(start, data.draw(st.sampled_from([start, end]))) for start, end in pairs]
    return tuple(TextEdit(span, data.draw(st.text("XYZ", max_size=3))) for span in spans)


@given(st.data())
def test_composed_edits_do_both(data):
    text = "abcdefghijklmnop"
    first = edits_of(data, text)
    second = edits_of(data, apply(text, first))
    assert apply(text, compose(text, first, second)) == apply(apply(text, first), second)


@pytest.mark.parametrize(
    ("old", "new", "result"),
    [("a<b", "a <= b", "a<=b"), ("f( x,y )", "f(z, y)", "f( z,y )"), ("return(a);", "return b;", "return b;")],
)
def test_a_tightened_edit_keeps_the_students_spacing(old, new, result):
    assert apply(old, tighten(old, TextEdit(Span(0, len(old)), new))) == result


def test_distance_counts_tokens_and_not_comments():
    assert distance("a<b // less", "a <= b + 1") == 3


SOURCE = "void f() {\r\n\tone(); // first\r\n\tif (a || b) two();\r\n\telse three();\r\n}"


def edited(change, text, *arguments):
    node = next(node for node in Unit.parse(SOURCE).root.walk() if node.text == text)
    return apply(SOURCE, change(node, *arguments))


def test_new_statements_follow_the_files_layout():
    assert "{\r\n\tx();\r\n\tone();" in edited(layout.insert_before, "one();", "x();")
    assert "one(); // first\r\n\tx();\r\n\tif" in edited(layout.insert_after, "one();", "x();")
    assert "if (a || b) { two(); x(); }" in edited(layout.insert_after, "two();", "x();")


def test_deleting_a_branch_takes_its_else():
    assert edited(layout.delete_statement, "three();").endswith("two();\r\n}")


def test_extending_a_condition_brackets_it_where_needed():
    assert "((a || b) && c)" in edited(layout.extend_expression, "a || b", "&&", "c")
    assert "(a || b && c)" in edited(layout.extend_expression, "b", "&&", "c")
