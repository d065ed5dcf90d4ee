"""Faults in console programs and classes, with nothing but a few tests to go by."""

import pytest

from kc_core.java.edits import apply, words
from kc_core.model.manifest import Depth
from tests.hints.programs import LOCKERS, RAIN, hint_after


@pytest.mark.parametrize(
    ("files", "right", "wrong", "marked_line"),
    [
        (RAIN, "fall >= 20", "fall > 20", "if (fall > 20)"),
        (RAIN, '"Heavy rain"', '"Heavy rian"', "rian"),
        (RAIN, '"Days: "', '"Days "', '"Days "'),
        (RAIN, '"done"', '"don"', '"don"'),
        (RAIN, "%.1f", "%d", "%d"),
        (RAIN, "%.1f", "%f", "%f"),
        (RAIN, "(double) total / days", "total / days", "total / days"),
        (RAIN, "(double) total / days", "(double) (total / days)", "total / days"),
        (RAIN, '"Days: " + days', '"Days: " + total', "Days"),
        (RAIN, "            days++;\n", "", ""),
        (RAIN, '        System.out.println("Days: " + days);\n', "", ""),
        (RAIN, "days++;", "days++;\n            System.out.println(total);", "println(total)"),
        (RAIN, "days++;", "days++;\n            in.nextLine();", "in.nextLine();"),
        (LOCKERS, "this.grams = grams", "grams = grams", "grams = grams"),
        (LOCKERS, "this.label = label", "label = this.label", "label = this.label"),
        (LOCKERS, "        this.grams = grams;\n", "", "this.label = label"),
        (LOCKERS, "        this.parcels = new ArrayList<>();\n", "", "this.limit = limit"),
        (LOCKERS, "this.parcels = new", "ArrayList<Parcel> parcels = new", "parcels = new"),
        (LOCKERS, "String toString", "String tostring", "tostring"),
        (LOCKERS, "private int load", "private static int load", "int load"),
        (LOCKERS, "> this.limit", ">= this.limit", ">= this.limit"),
        (LOCKERS, "load +=", "load =", "this.load ="),
        (LOCKERS, '" g)"', '"g)"', '"g)"'),
    ],
    ids=lambda value: value.strip()[:24] if isinstance(value, str) else "",
)
def test_the_fault_is_marked_and_undone(files, right, wrong, marked_line):
    unit, hint = hint_after(files, right, wrong)
    fixed, original = (sorted(words(text)) for text in (apply(unit.text, hint.fix.edits), "\n".join(files.values())))
    assert [word for word in fixed if word not in ("this", ".")] == [w for w in original if w not in ("this", ".")]
    assert marked_line in unit.text.splitlines()[unit.text.count("\n", 0, hint.span.start)]
    assert hint.fix.title.endswith("(passes your tests)")


def test_a_few_tests_never_get_a_fix_that_singles_out_their_input():
    _, hint = hint_after(RAIN, '"Days: " + days', '"Days: " + (days == 2 ? days * days * days + total : days)')
    assert hint.fix is None or "==" not in "".join(edit.text for edit in hint.fix.edits)


@pytest.mark.parametrize(("right", "wrong"), [('"Days: " + days', '"Days: 7"'), ("total += fall", "total += days")])
def test_one_test_does_not_vouch_for_a_fix_that_may_be_luck(right, wrong):
    assert hint_after(RAIN, right, wrong, sessions=1)[1].fix is None


def test_one_test_is_enough_for_a_misspelt_word():
    assert hint_after(RAIN, "Days", "Dais", sessions=1)[1].pattern == 'System.out.println("Days: " + days);'


def test_the_values_are_those_of_the_pass_that_goes_wrong():
    _, hint = hint_after(RAIN, "fall >= 20", "fall > 20", Depth.PATTERN)
    assert hint.values == "Here fall is 20, so the condition is false."
    assert (hint.pattern, hint.fix) == ("fall ___ 20", None)
