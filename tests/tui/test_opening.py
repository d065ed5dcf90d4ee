"""From an export to the first screen: questions, errors and the offer to train."""

import subprocess
import sys
from dataclasses import replace

import pytest

from kc_core.exports.options import AmbiguousScale
from kc_core.model.folder import load_model, save_model
from kc_tui.__main__ import main
from kc_tui.app import ClassApp
from kc_tui.classroom import Request
from tests.exports.formats import HEADINGS, rows_of, write_table
from tests.tui.driver import opened
from tests.tui.fixed_class import fixed_analysis, fixed_model


@pytest.fixture(scope="module")
def submissions():
    return [attempt.submission for attempt in fixed_analysis().students["Ben"].attempts]


def app_for(folder, submissions, headings=HEADINGS, **spelling):
    path = write_table(folder / "class.csv", [headings, *rows_of(submissions, **spelling)])
    save_model(fixed_model(), folder / "fixed")
    return ClassApp(Request(path, folder / "fixed", jobs=1))


def read(app):
    return app.classroom.whole.export.submissions


async def test_asks_for_full_marks_and_the_date_order(tmp_path, submissions):
    app = app_for(tmp_path, submissions, time=lambda _: "01/02/2026", score=lambda score: score * 8)
    async with opened(app, "The scores go up to 8") as terminal:
        await terminal.press("end", "enter")
        await terminal.type("x")
        assert "must be a number above 0" in terminal.text
        await terminal.type("16")
        await terminal.shows("such as 01/02/2026")
        await terminal.press("down", "enter")
        await terminal.shows("Class mean")
        assert max(s.score for s in read(app)) == 0.5
        assert read(app)[0].time.month == 1
        assert not any(s.passed for s in read(app))

        await terminal.press("p")
        await terminal.type("50%")
        await terminal.shows("Pass mark: 50%")
        assert any(s.passed for s in read(app))


async def test_an_unanswered_question_ends_with_its_message(tmp_path, submissions):
    app = app_for(tmp_path, submissions, score=lambda score: score * 8)
    async with opened(app, "The scores go up to 8") as terminal:
        await terminal.press("escape")
    assert isinstance(app.return_value, AmbiguousScale)


async def test_says_when_the_examples_gave_the_outcomes(tmp_path, submissions):
    async with opened(app_for(tmp_path, submissions, score=lambda _: "")) as terminal:
        assert "the model's examples judged" in terminal.text


async def test_unknown_problems_get_an_offer_to_train_and_no_mastery(tmp_path, submissions):
    pytest.importorskip("torch")
    unknown = [replace(s, problem="lab", code="long cube(long n) { return n * n * n; }") for s in submissions]
    async with opened(app_for(tmp_path, unknown), "The model knows none of the problems") as terminal:
        assert "Mastery" not in terminal.text
        await terminal.press("enter")
        await terminal.shows("No model was trained", 120)
        assert "students" in terminal.text.partition("No model was trained")[2]
    assert {path.name for path in tmp_path.iterdir() if path.name[0] != "."} == {"class.csv", "fixed"}


async def test_training_shows_progress_and_reopens_with_the_new_model(tmp_path, submissions, monkeypatch):
    """A script stands in for `kc train`, which has its own tests; it waits until the progress has been seen."""
    script = f"""if True:
        import os, pathlib, sys, time
        from kc_core.model.folder import load_model, save_model
        assert sys.argv[1] == "train" and any(word.startswith("--from=") for word in sys.argv)
        print("Training SANN: 1/4", file=sys.stderr, flush=True)
        while not os.path.exists({str(tmp_path / "seen")!r}):
            time.sleep(0.02)
        model = load_model(pathlib.Path({str(tmp_path / "fixed")!r}))
        save_model(model.updated(seed=77), pathlib.Path(sys.argv[2].removeprefix("--out=")))
    """
    monkeypatch.setattr("kc_tui.screens.training.KC_COMMAND", (sys.executable, "-c", script))
    extra = replace(submissions[0], problem="lab", code="long cube(long n) { return n * n * n; }")
    app = app_for(tmp_path, [*submissions, extra])
    async with opened(app, "1 problem that the model does not know") as terminal:
        await terminal.press("t", "enter")
        await terminal.shows("Training SANN  25%")
        (tmp_path / "seen").touch()
        await terminal.shows("Class mean")
    assert app.classroom.model.manifest.seed == load_model(tmp_path / "class-model").manifest.seed == 77


@pytest.mark.parametrize(("arguments", "message"), [(["--demo", "x"], "either"), (["--demo"], "needs a terminal")])
def test_the_command_explains_misuse(arguments, message, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)
    assert message in capsys.readouterr().err


def test_start_up_imports_nothing_slow():
    code = "import sys, kc_tui.__main__, kc_tui.app; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"torch", "pandas", "openpyxl", "yaml", "plotext", "kc_core.hints.hinter"} & set(modules)
