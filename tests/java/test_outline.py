import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kc_core.interpreter.program import compile_unit
from kc_core.java.outline import Outliner, outline

FILE = """\ufeffimport java.util.*;
public class Shop {
    static final int VAT = 20;
    int unused;

    int gross(int net) {
        // tip(net) is not called
        return net + tax(net);
    }

    int tax(int net) {
        return net * VAT / 100;
    }

    int tip(int net) {
        if (net > 10) {
            return 1;
        }
        return 0;
    }
}
"""


def test_a_unit_holds_the_helpers_and_fields_that_its_method_uses():
    gross, tax, _ = outline(FILE)
    assert [FILE[start:end].split("(")[0] for start, end in gross.pieces] == [
        "int gross",
        "static final int VAT = 20;",
        "int tax",
    ]
    assert tax.callers == {"gross"}


def test_every_token_of_a_unit_maps_back_to_the_file():
    gross = outline(FILE)[0]
    for token in gross.unit().root.tokens():
        assert FILE[slice(*gross.to_file(token.span))] == token.text


def test_bare_methods_need_no_class():
    assert [method.name for method in outline("int a() { return 1; }\npublic void b(int n) { }")] == ["a", "b"]


def test_an_unclosed_brace_silences_only_its_method():
    methods = outline(FILE.replace("return net + tax(net);", "if (net > 0) { return"))
    assert {method.name: method.unit() is not None for method in methods} == {"gross": False, "tax": True, "tip": True}


@settings(max_examples=400)
@given(st.integers(0, len(FILE)), st.integers(0, 3), st.sampled_from(["", "x", " ", "}", "{", '"', "//", "/*", "é"]))
def test_outlining_after_an_edit_equals_outlining_afresh(start, length, text):
    outliner, edited = Outliner(), FILE[:start] + text + FILE[start + length :]
    outliner.outline(FILE)
    assert outliner.outline(edited) == outline(edited)


@pytest.mark.parametrize(
    "code",
    [
        "class A { int top; A() { start(); } void start() { top = 7; } int f() { return top; } }",
        "interface A { int TOP = 7; static int f() { return TOP; } }",
        "class B { int g(int n) { return n; } int h() { return 0; } }"
        "class A extends B { int g() { return g(h()); } int h() { return 7; } int f() { return g(); } }",
        "// old\rclass A {\rint f() {\rreturn 7; // seven\r}\r}",
    ],
)
def test_a_unit_has_all_that_decides_its_result(code):
    unit = outline(code)[-1].unit()
    assert compile_unit(unit).run((), 1000).result == 7
