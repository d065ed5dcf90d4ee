"""An instructor's edits to the KCs, on the saved model of format 1."""

import json
import shutil
from pathlib import Path

import pytest

from kc_core.java.project import Project
from kc_core.java.units import Unit
from kc_core.model.folder import load_model, save_model
from kc_core.model.manifest import NAMES
from tests.commands import refused, succeeds

UNIT = Unit.parse("int f(int a, int b) { if (a >= 10 && a <= 19) { return 20; } return a + b; }")


@pytest.fixture
def folder(tmp_path):
    shutil.unpack_archive(Path(__file__).parents[1] / "formats" / "format-1.zip", tmp_path / "model")
    return tmp_path / "model"


def kc_of(folder, text, unit=UNIT):
    return load_model(folder).kcs.of(next(node for node in unit.root.walk() if node.text == text), unit)


def test_format_1_gets_topics_and_a_kc_for_code_that_it_had_no_word_for(folder):
    assert kc_of(folder, "a >= 10 && a <= 19").topic == "comparing values"
    program = Unit.whole(Project.parse({"A.java": "class A { void main() { System.out.println(1); } }"}))
    assert kc_of(folder, "System.out.println(1)", program).name == "using methods and objects"


def test_merging_hiding_and_moving_last_and_can_be_undone(folder, tmp_path):
    ranges, sums, returns = (kc_of(folder, text) for text in ("a >= 10 && a <= 19", "a + b", "return 20;"))
    succeeds("kcs", "merge", sums.id, "--into", ranges.id, "--model", folder)
    succeeds("kcs", "move", ranges.id, "--to", "Week 1", "--model", folder)
    succeeds("kcs", "--model", folder, "hide", returns.id)
    succeeds("train", "--from", folder, "--depth", "place", "--out", tmp_path / "next")
    for own in folder, tmp_path / "next":
        kcs, merged = load_model(own).kcs, kc_of(own, "a + b")
        assert (merged.id, merged.name) == (ranges.id, ranges.name)
        assert set(merged.patterns) == {*ranges.patterns, *sums.patterns}
        assert kcs.topics["Week 1"] == [merged]
        assert kc_of(own, "return 20;").hidden
        assert {sums.id, returns.id}.isdisjoint(kc.id for group in kcs.topics.values() for kc in group)
    assert f"(merged into {ranges.id})" in succeeds("kcs", "--model", folder)
    assert sums.id not in [kc["id"] for kc in json.loads(succeeds("kcs", "--model", folder, "--format", "json"))]
    succeeds("kcs", "restore", sums.id, returns.id, "--model", folder)
    assert (kc_of(folder, "a + b"), kc_of(folder, "return 20;")) == (sums, returns)


def test_the_file_is_edited_by_hand_to_the_same_effect(folder, tmp_path):
    lines = ["[Week 2]", "3: third", "Merge 2 into 1: second", "[week 2]", "merge 1 into 3 first", "hide 4: hide 4"]
    (folder / NAMES).write_text("\r\n".join(lines), encoding="utf-8-sig")
    model = load_model(folder)
    save_model(model.updated(model.kcs.to_files()), tmp_path / "copy")
    for kcs in model.kcs, load_model(tmp_path / "copy").kcs:
        assert kcs.merges == {1: 3, 2: 3}
        assert next(iter(kcs.topics.items())) == ("Week 2", [kcs.get(2)])
        assert (kcs.get(4).name, kcs.get(4).hidden) == ("hide 4", True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("merge", 2, "--into", 1), "would be merged into itself"),
        (("merge", 3, "--into", 999), "cannot be merged into 999"),
        (("hide", 999), "no KC numbered 999"),
        (("move", 3, "--to", " "), "the topic of KC 3 needs a name"),
        (("rename", 3, "\x1b[31m"), "printable characters"),
    ],
)
def test_a_bad_edit_is_refused_and_changes_nothing(folder, arguments, message):
    succeeds("kcs", "merge", 1, "--into", 2, "--model", folder)
    before = (folder / NAMES).read_bytes()
    assert message in refused("kcs", *arguments, "--model", folder)
    assert (folder / NAMES).read_bytes() == before


def test_the_shipped_model_is_not_edited(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "--model" in refused("kcs", "hide", 1)
