"""A class that is really read and analysed, with the fixed model: checking, sections, conflicts and edits to KCs."""

import re
import threading

import pytest

from kc_core.exports.options import ReadOptions
from kc_core.model.folder import load_model, save_model
from kc_tui import classroom
from kc_tui.app import ClassApp
from kc_tui.classroom import Request
from tests.exports.formats import table_text, write_tree
from tests.tui.driver import fixed_app, opened
from tests.tui.fixed_class import BOUNDS, SUMS, fixed_model

PEOPLE = [("71", "Annika Reed", "A"), ("72", "Bjorn Stone", "A"), ("73", "Idris Vale", "B"), ("74", "Olof Finch", "B")]
SIZE = (130, 40)


@pytest.fixture
def app(tmp_path, monkeypatch):
    """Three students stop one short and then pass, but the export fails Idris's right answer. Olof sent nothing."""
    monkeypatch.setattr("kc_core.mastery.cache.cache_folder", lambda: tmp_path / "cache")
    rows = [["SID", "Problem", "Code", "Score"]]
    for id, name, _ in PEOPLE[:3]:
        own = name.split()[0].lower()
        for sign, score in ((">", 0), (">=", int(id != "73"))):
            rows.append([id, "atLeast", f"boolean atLeast(int {own}, int m) {{ return {own} {sign} m; }}", score])
    roster = table_text([("Student ID", "Name", "Section"), *PEOPLE])
    write_tree(tmp_path, {"class.csv": table_text(rows), "roster.csv": roster})
    save_model(fixed_model(), tmp_path / "model")
    options = ReadOptions(roster=tmp_path / "roster.csv")
    return ClassApp(Request(tmp_path / "class.csv", tmp_path / "model", options, jobs=1))


@pytest.fixture
def gate(monkeypatch):
    """Holds the check at its half until it is set."""
    gate, analyse = threading.Event(), classroom.analyse_class

    def held(export, model, progress):
        while not gate.wait(0.01):
            progress("Checking", 1, 2)
        return analyse(export, model, progress)

    monkeypatch.setattr(classroom, "analyse_class", held)
    return gate


async def test_the_first_screen_comes_before_the_check_and_names_stay_hidden_after_it(app, gate):
    async with opened(app, "Checking failures: 49%", SIZE) as terminal:
        assert "Annika Reed" in terminal.text
        await terminal.press("n", "enter")
        assert "CHECKING 49%" in terminal.lines[0]
        gate.set()
        await app.workers.wait_for_complete()
        await terminal.press("escape")
        await terminal.shows("Reteach: 1 mistake")
        assert "CHECKING" not in terminal.text
        assert re.search(r"\+ return ·+ >= m;", terminal.text)
        await terminal.press("tab", "enter")
        await terminal.shows("Hint, line 1")
        assert not re.search("annika|bjorn|idris", terminal.text, re.I)


async def test_another_section_can_be_shown_during_the_check(app, gate):
    async with opened(app, "Checking failures: 49%", SIZE) as terminal:
        await terminal.press("c", "end", "enter")
        await terminal.shows("section B")
        assert "Olof Finch" in terminal.text
        assert "Annika" not in terminal.text
        gate.set()
        await terminal.shows("Reteach: 0 mistakes")
        await terminal.press("c", "enter")
        await terminal.shows("Annika")


async def test_a_conflict_is_counted_and_its_code_shown(app):
    async with opened(app, "The export fails 1 attempt that the model's examples pass", SIZE) as terminal:
        await terminal.press("x")
        assert "Idris Vale" in terminal.lines[0]
        assert "return idris >= m;" in terminal.text
        assert "no evidence: failed in the" in terminal.text


async def test_a_kc_is_regrouped_merged_and_hidden(app, tmp_path):
    async with opened(app, "Reteach: 1 mistake", SIZE) as terminal:
        await terminal.press("k", "k", "t")
        await terminal.type("Week 2")
        await terminal.shows("Reteach: 1 mistake")
        await terminal.press("right")
        assert "Week 2: 3 of 3 went wrong" in terminal.text
        await terminal.press("k", "k", "m", "enter")
        await terminal.shows("Reteach: 1 mistake")
        await terminal.press("k", "k")
        assert "adding up" in terminal.lines[0]
        await terminal.press("h", "enter")
        await terminal.shows("Reteach: 1 mistake")
        assert not app.classroom.analysis.kcs
    merged = load_model(tmp_path / "model").kcs.get(BOUNDS)
    assert (merged.id, merged.hidden) == (SUMS, True)


async def test_the_shipped_models_kcs_are_not_changed(monkeypatch, tmp_path):
    monkeypatch.setattr(classroom, "shipped_folder", lambda: tmp_path)
    async with opened(fixed_app()) as terminal:
        await terminal.press("k", "k", "e")
        await terminal.type("mine")
        assert "cannot be changed" in terminal.text
