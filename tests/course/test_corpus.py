from dataclasses import replace

import pytest

from kc_core.course.corpus import build_corpus
from kc_core.model.own_method import Missing
from tests.course.classes import export, learned, submitted

TRIPLES = [f"int triple(int n) {{ return {body}; }}" for body in ("3 * n", "n * 3", "n + n + n", "n + 2 * n")]
SQUARES = [f"int solve(int n) {{ return {body}; }}" for body in ("n * n", "(n * n)", "n * (n)")]
HALVES = [f"int solve(int n) {{ return {body}; }}" for body in ("n / 2", "(n / 2)", "(n) / 2")]


def keys(*groups):
    return build_corpus(export(*groups)).problems.keys


@pytest.mark.parametrize(
    "company",
    [
        "public static void main(String[] args) { System.out.println(triple(@)); }",
        "@Test public void works() { assertEquals(6, triple(@)); }",
        "public void testIt() { check(triple(@)); }",
        "int given(int x) { return x + 1; }",
    ],
)
def test_drivers_tests_and_starter_code_are_not_the_problem(company):
    files = [f"class A {{ {company.replace('(@)', f'({at})')} {code} }}" for at, code in enumerate(TRIPLES)]
    assert keys(submitted("1", files)) == ("triple",)


def test_a_helper_that_everyone_wrote_is_part_of_the_problem():
    files = [code + " int both(int a, int b) { return triple(a) + triple(b); }" for code in TRIPLES]
    corpus = build_corpus(export(submitted("1", files)))
    assert corpus.problems.keys == ("both",)
    assert "int triple" in corpus.samples[0].unit.text


def test_a_program_keeps_the_exports_name_for_it():
    files = [f"class A {{ public static void main(String[] a) {{ System.out.println({n}); }} }}" for n in range(3)]
    assert keys(submitted("1", files)) == ("1",)


def test_the_label_settles_which_method_of_a_shared_file_is_meant():
    files = [f"{code} int twice(int n) {{ return {'+' * (at % 2)}2 * n; }}" for at, code in enumerate(TRIPLES)]
    corpus = build_corpus(export(submitted("twice", files), submitted("triple", files)))
    assert {(s.submission.problem, s.problem) for s in corpus.samples} == {("twice", "twice"), ("triple", "triple")}


def test_every_row_is_a_sample_or_is_counted():
    odd = [
        "",
        "int triple(int n) { return n +; }",
        "int thrice(int n) { return n; }",
        "int triple(int n) { return 0; }",
    ]
    rows = submitted("1", TRIPLES, odd)
    corpus = build_corpus(export(rows, [replace(rows[0], score=None, passed=None)]))
    assert len(corpus.samples) == len(TRIPLES)
    assert corpus.left_out == {
        "without code": 1,
        "with a syntax error": 1,
        "without the problem's method": 1,
        "with an untouched stub": 1,
        "without a score": 1,
    }


def test_known_examples_judge_unscored_rows():
    rows = submitted("1", TRIPLES[:1], ["int triple(int n) { return n + 3; }"])
    unscored = export([replace(row, score=None, passed=None) for row in rows])
    corpus = build_corpus(unscored, learned(submitted("1", TRIPLES)))
    assert [sample.submission.passed for sample in corpus.samples] == [True, False]


def test_namesakes_are_one_problem_only_if_they_behave_alike():
    corpus = build_corpus(export(submitted("1", SQUARES), submitted("2", HALVES), submitted("3", SQUARES)))
    assert {s.submission.problem: s.problem for s in corpus.samples} == {"1": "solve", "2": "solve-2", "3": "solve"}


def test_known_problems_keep_their_keys_whatever_their_labels():
    known = learned(submitted("1", SQUARES), submitted("2", HALVES))
    cubes = [code.replace("return ", "return n * ") for code in SQUARES]
    corpus = build_corpus(export(submitted("1", HALVES), submitted("2", cubes)), known)
    assert {s.submission.problem: s.problem for s in corpus.samples} == {"1": "solve-2", "2": "solve-3"}


def test_matching_goes_by_code_and_finds_each_unit():
    known = learned(submitted("1", TRIPLES))
    rows = submitted("1", SQUARES) + submitted("other", TRIPLES, ["int triple(int n) {"])
    matching = known.match(rows)
    assert matching.unknown == ("1",)
    assert matching.problems["other"].key == "triple"
    assert matching.unit(rows[3]).text == TRIPLES[0]
    assert matching.unit(rows[-1]) is Missing.BROKEN
