"""`kc train` when it is repeated, killed, or given too little."""

import subprocess
import sys
from dataclasses import replace

import pytest

from benchmarks.simulation.progsnap import write_export
from benchmarks.simulation.students import simulate
from kc_core.model.folder import load_model, save_model
from tests.commands import refused, succeeds
from tests.hints.course import small_model

STAGES = ("Parsing", "Training KC-DKT")  # the first and the last


def train_command(export, out, *options):
    return [sys.executable, "-m", "kc_core.cli", "train", str(export), "--out", str(out), *options]


def test_the_same_seed_gives_the_same_model_with_any_number_of_processes(tiny_class, tmp_path):
    subprocess.run(train_command(tiny_class, tmp_path / "a", "--jobs", "2"), check=True, capture_output=True)
    succeeds("train", tiny_class, "--out", tmp_path / "b", "--jobs", 1)
    succeeds("train", tiny_class, "--out", tmp_path / "c", "--jobs", 1, "--seed", 1)
    first, again, other = (load_model(tmp_path / name) for name in "abc")
    assert [name for name in first.files if first.files[name] != again.files[name]] == []
    assert first.manifest == again.manifest
    assert first.files["sann-1.npy"] != other.files["sann-1.npy"]


@pytest.mark.parametrize("stage", STAGES)
def test_a_killed_run_leaves_the_old_model_and_nothing_else(tiny_class, tmp_path, stage):
    save_model(small_model(), tmp_path / "model")
    command = train_command(tiny_class, tmp_path / "model", "--jobs", "1", "--force")
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        assert any(line.startswith(stage) for line in process.stderr)
        process.kill()
    assert load_model(tmp_path / "model").fingerprint == small_model().fingerprint
    assert [path.name for path in tmp_path.iterdir()] == ["model"]


def test_the_paper_recipe_trains_a_usable_model(tiny_class, tmp_path):
    succeeds("train", tiny_class, "--out", tmp_path, "--recipe", "paper", "--jobs", 1)
    model = load_model(tmp_path)
    assert model.manifest.settings["sann"]["entropy_weight"] == 3e-5
    assert model.kcs.table.by_shape


@pytest.mark.parametrize(
    ("change", "lacking"),
    [
        (lambda one: one if one.student == "sim-01" else None, "that fewer than 3 students attempted"),
        (lambda one: replace(one, score=0.5), "10 passing submissions (it has 0)"),
        (lambda one: replace(one, code="int f( {"), "with a syntax error"),
    ],
    ids=["one student", "all fail", "nothing parses"],
)
def test_too_little_to_learn_from_says_what_is_lacking(tmp_path, change, lacking):
    export = simulate(12, 2).export
    write_export(replace(export, submissions=tuple(filter(None, map(change, export.submissions)))), tmp_path / "class")
    assert lacking in refused("train", tmp_path / "class", "--out", tmp_path / "model")
    assert not (tmp_path / "model").exists()


def test_a_class_that_only_passed_learns_from_mutants_and_raises_no_alarm(tmp_path):
    export = simulate(9, 2).export
    write_export(
        replace(export, submissions=tuple(one for one in export.submissions if one.passed)), tmp_path / "class"
    )
    options = "train", tmp_path / "class", "--out", tmp_path / "model", "--jobs", 1
    assert "10 failing submissions (it has 0)" in refused(*options, "--recipe", "paper")
    succeeds(*options)
    assert load_model(tmp_path / "model").manifest.thresholds["alarm"] > 1


def test_a_folder_that_is_not_a_model_is_refused_before_any_work(tiny_class, tmp_path):
    (tmp_path / "thesis.txt").write_text("mine", encoding="utf-8")
    assert refused("train", tiny_class, "--out", tmp_path).startswith(f"kc: {tmp_path} will not be replaced")


def test_without_the_extra_it_says_how_to_get_it(tiny_class, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    assert 'pip install ".[train]"' in refused("train", tiny_class, "--out", tmp_path)
