import pytest

from kc_core import api
from kc_core.model.folder import save_model
from tests.commands import refused, succeeds
from tests.hints.course import FARE, small_model

FREE_AT_FIVE = FARE.replace("age < 5", "age <= 5")


@pytest.fixture(autouse=True)
def in_a_course(tmp_path, monkeypatch):
    save_model(small_model(), tmp_path / "m")
    monkeypatch.chdir(tmp_path)


def examples(*arguments):
    return succeeds("examples", *arguments, "--model", "m")


def failing_example(code):
    return next((hint.example for hint in api.hints(code, api.load_model("m"))), None)


def test_listing():
    assert examples().splitlines()[0].split() == ["busFare", "180", "examples"]
    assert "\nbusFare(65, false) returns 1\n" in examples("list", "busFare")


def test_a_removed_example_raises_no_alarm():
    examples("remove", "busFare", "busFare(5, false)")
    assert failing_example(FREE_AT_FIVE) == "busFare(5, true) returns 0; expected 3"
    examples("remove", "busFare", "5, true")
    assert failing_example(FREE_AT_FIVE) is None


def test_an_added_example_judges_code():
    examples("add", "busFare", "busFare(-1, true)", "-1")
    assert failing_example(FARE) == "busFare(-1, true) returns 0; expected -1"
    assert "returns -1  (added)" in examples("list", "busFare")


def test_narrowing_drops_the_examples_outside():
    assert "168 examples (was 180)" in examples("narrow", "busFare", "age > 5")
    assert failing_example(FREE_AT_FIVE) is None
    assert "outside the valid inputs" in refused("examples", "add", "busFare", "2, true", "0", "--model", "m")
    examples("widen", "busFare")
    examples("add", "busFare", "2, true", "0")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["list", "busFares"], "did you mean busFare?"),
        (["add", "busFare", "1, true"], "give the int that the call returns"),
        (["remove", "busFare", "500, true"], "is not an example"),
        (["narrow", "busFare", "years > 5"], "the parameters are (int age, boolean peak)"),
        (["narrow", "busFare", "age > 500"], "nothing was changed"),
        (["any-order", "busFare"], "has no order"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(arguments, cause):
    assert cause in refused("examples", *arguments, "--model", "m")
    assert api.load_model("m").fingerprint == small_model().fingerprint


def test_the_shipped_model_is_never_changed():
    assert "save a copy with --out" in refused("examples", "widen", "sortaSum")
