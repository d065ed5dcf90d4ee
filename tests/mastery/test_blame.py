"""Blame on small methods: what was wrong, how it is worded, and where nothing is blamed."""

import random

import pytest
from msgspec.structs import replace

from kc_core import api
from kc_core.exports.submissions import Export, Submission
from kc_core.java.edits import apply, words
from kc_core.java.errors import KINDS
from kc_core.java.units import Signature, Unit
from kc_core.mastery.analysis import analyse_class
from kc_core.mastery.attempts import Basis, Standing
from kc_core.mastery.blame.changes import changes_between, edits_of
from kc_core.mastery.blame.compile_errors import KINDS_BY_TITLE
from kc_core.mastery.blame.naming import name_mistake
from kc_core.model.folder import load_model
from kc_core.model.problem import Problem
from kc_core.model.problems import Problems
from kc_core.problems.examples import Example

HEAD = "int tallyWithin(int[] values, int limit) { "
RIGHT = "int n = 0; for (int i = 0; i < values.length; i++) { if (values[i] <= limit) { n++; } } return n;"


@pytest.fixture(scope="module")
def model():
    """It has examples and no networks, like one trained from solutions."""
    rng = random.Random(0)
    inputs = [([rng.randrange(6) for _ in range(size % 5)], rng.randrange(6)) for size in range(40)]
    examples = tuple(Example((own, limit), sum(value <= limit for value in own)) for own, limit in inputs)
    problem = Problem("tallyWithin", Signature("tallyWithin", ("int[]", "int"), "int"), ("values", "limit"), examples)
    return load_model().updated(Problems([problem]).to_files() | {"networks.json": b"[]", "tracer.json": b"null"})


def attempts(model, *bodies, passes=True):
    """One student's, of which the last `passes`. A classmate's solution tells which problem it is."""
    outcomes = [False] * (len(bodies) - 1) + [passes]
    own = [Submission("ana", "1", n + 1, HEAD + body + " }", None, outcomes[n]) for n, body in enumerate(bodies)]
    export = Export("class", (*own, Submission("ben", "1", 1, HEAD + RIGHT + " }", None, True)))
    return analyse_class(export, model, cache=False).students["ana"].attempts


def test_the_part_of_a_later_change_that_matters_is_blamed(model):
    tidied = RIGHT.replace("n++", "n += 1").replace("int n = 0;", "int n; /* Ana's count */ n = 0;")
    attempt = attempts(model, RIGHT.replace("<= limit", "< limit"), tidied)[0]
    fault = attempt.fault
    assert (fault.basis, fault.mistake, fault.is_whole_fix) == (Basis.OWN_CHANGE, "stop a range one short", True)
    assert (fault.wrong, fault.corrected) == ("if (values[i] < limit)", "if (values[i] <= limit)")
    assert fault.example.startswith("tallyWithin({")
    assert "< limit" in attempt.submission.code[slice(*fault.span)]


def test_a_student_who_never_passes_is_blamed_as_their_hint_would(model):
    body = RIGHT.replace("int i = 0", "int i = 1")
    fault = attempts(model, body, passes=False)[0].fault
    assert (fault.basis, fault.mistake) == (Basis.CHECKED_FIX, "start a loop at the wrong position")
    assert fault.corrected == "for (int i = 0; i < values.length; i++)"
    assert fault.kc == api.hints(HEAD + body + " }", model)[0].kc.id


def test_no_fix_is_sought_on_too_few_examples(model):
    [problem] = model.problems
    sparse = model.updated(Problems([replace(problem, examples=problem.examples[:5])]).to_files())
    attempt = attempts(sparse, RIGHT.replace("n = 0", "n = 1"), passes=False)[0]
    assert (attempt.standing, attempt.fault) == (Standing.EVIDENCE, None)


def test_two_faults_are_blamed_one_after_the_other(model):
    one = RIGHT.replace("i < values.length", "i < values.length - 1")
    first, second, _ = attempts(model, one.replace("n = 0", "n = 7"), one, RIGHT)
    assert first.fault.mistake in ("give a variable the wrong starting value", "stop a loop too early")
    assert second.fault.mistake == "stop a loop too early"


def test_a_step_that_should_go_is_blamed_on_its_own_kc(model):
    attempt = attempts(model, RIGHT.replace("return n;", "n = n / 2; return n;"), RIGHT)[0]
    unit = Unit.parse(attempt.submission.code)
    assert attempt.fault.kc == model.kcs.of(unit.entry["body"].named[-2], unit).id
    assert (attempt.fault.wrong, attempt.fault.corrected) == ("n = n / 2;", "")


def test_a_rewrite_blames_nothing(model):
    assert attempts(model, "return limit * limit + 3;", RIGHT)[0].fault is None


def test_a_crash_that_nothing_mends_is_blamed_where_it_happens(model):
    fault = attempts(model, "return limit * 77 / (values.length * 0);", passes=False)[0].fault
    assert (fault.basis, fault.mistake, fault.corrected) == (Basis.CRASH, "divide by zero", None)


@pytest.mark.parametrize(
    ("right", "wrong", "title"),
    [
        ("int n = 0;", "int n = 0", "leave out a semicolon"),
        ("values.length;", "values.length();", "mix up methods and fields, as in length() and length"),
        ("int n = 0;", "int n;", "use a variable before it has a value"),
    ],
)
def test_a_compile_error_is_a_mistake_that_blames_no_kc(model, right, wrong, title):
    solution = "\r\n" + RIGHT.replace(" for", " // by Ana\r\nfor").replace("{ if", "{\r\n if")
    attempt = attempts(model, solution.replace(right, wrong), solution)[0]
    assert (attempt.standing, attempt.at_fault, attempt.fault.mistake) == (Standing.BROKEN, (), title)
    if title != "use a variable before it has a value":
        assert attempt.fault.wrong.replace(wrong, right) == attempt.fault.corrected
    assert "Ana" not in repr(attempt.fault)


def test_every_titled_compile_error_exists():
    assert {kind for kinds in KINDS_BY_TITLE.values() for kind in kinds.split()} <= set(KINDS)


def parsed(body):
    return Unit.parse(f"int f(int a, int b, boolean on, String s, int[] v) {{ {body} }}")


NAMED = {
    "stop a range one short": ("return a < 9 ? 1 : 0;", "return a < 10 ? 1 : 0;"),
    "let a range take in one value too many": ("if (a >= b) a++;", "if (a > b) a++;"),
    "run a loop past the last item": ("while (a <= v.length) a++;", "while (a < v.length) a++;"),
    "compare two values the wrong way round": ("if (a < b) a++;", "if (a > b) a++;"),
    "mix up && and ||": ("if (a > 1 || a < 5) a++;", "if (a > 1 && a < 5) a++;"),
    "mix && and || without the parentheses that they need": (
        "on = on && a > 1 || b > 1;",
        "on = on && (a > 1 || b > 1);",
    ),
    "compare strings with == where equals is needed": ('if (s == "x") a++;', 'if (s.equals("x")) a++;'),
    "forget the case where values are equal": ("return a;", "if (a == b) { return 0; } return a;"),
    "forget a boolean that changes the answer": ("if (a > 1) a++;", "if (!on && a > 1) a++;"),
    "forget to check the length first": ("return v[0];", "if (v.length == 0) return 0; return v[0];"),
    "test the cases in the wrong order": (
        "if (a > 1) { return 1 + a; } else if (on) { return 2; }",
        "if (on) { return 2; } else if (a > 1) { return 1 + a; }",
    ),
    "leave a loop before it has seen every item": (
        "for (int x : v) { if (x > 1) return 1; return 0; }",
        "for (int x : v) { if (x > 1) return 1; } return 0;",
    ),
    "throw away the result of a call": ("s.trim();", "s = s.trim();"),
    "are off by a step in a position for substring": ("s = s.substring(a, b);", "s = s.substring(a, b + 1);"),
    "forget that a difference can be negative": ("return a - b;", "return Math.abs(a - b);"),
    "divide whole numbers and lose the fraction": ("double d = a / b;", "double d = (double) a / b;"),
    "overwrite a value that they should add to": ("for (int x : v) a = x;", "for (int x : v) a += x;"),
    "give the wrong answer when no other case applies": ("if (on) return 1; return 1;", "if (on) return 1; return 0;"),
    "print different text from what is asked": ('System.out.println("Sum " + a);', 'System.out.println("Sum: " + a);'),
    "": ("if (a > b) a++;", "if (s.isEmpty() == v.equals(s)) a++;"),
}


@pytest.mark.parametrize("title", NAMED)
def test_mistakes_are_named_by_the_change(title):
    before, after = map(parsed, NAMED[title])
    changes = changes_between(before.root, after.root)
    assert name_mistake(changes[0], changes, changes, before, after) == title


def test_all_the_changes_between_any_two_versions_make_the_later():
    units = [parsed(body + " // a comment\n") for pair in NAMED.values() for body in pair]
    for earlier, later in ((one, other) for one in units for other in units):
        edits = edits_of(changes_between(earlier.root, later.root))
        assert words(apply(earlier.text, edits)) == words(later.text)
