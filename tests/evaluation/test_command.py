"""`kc evaluate` from end to end, on a small simulated class with shortened training."""

import json
import shutil
from dataclasses import replace

import pytest
from msgspec import structs

from benchmarks.simulation.progsnap import write_export
from benchmarks.simulation.students import simulate
from kc_core.cli.app import main
from kc_core.cli.evaluate import Part
from kc_core.evaluation import encoder, run
from kc_core.evaluation.study import Study
from kc_core.training import recipes

pytestmark = pytest.mark.usefixtures("brief_training")


@pytest.fixture(scope="module")
def brief_training():
    def brief(stage, **changes):
        return structs.replace(stage, schedule=structs.replace(stage.schedule, epochs=2), **changes)

    with pytest.MonkeyPatch.context() as patch:
        for name, recipe in recipes.RECIPES.items():
            shortened = structs.replace(recipe, sann=brief(recipe.sann, mutants=0), vae=brief(recipe.vae))
            patch.setitem(recipes.RECIPES, name, shortened)
        patch.setattr("kc_core.training.clustering.TRIED", range(2, 12, 2))
        patch.setattr("kc_core.evaluation.tracers.NETWORK_GRID", ((8, 0.1, 0.03),))
        patch.setattr("kc_core.evaluation.metrics.TEST_RESAMPLES", 50)
        patch.setattr("kc_core.evaluation.tables.RESAMPLES", 20)
        patch.setattr(encoder, "ENCODERS", ())
        yield


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("evaluation")
    export = simulate(30, 4).export
    for name, students in ("class", range(25)), ("others", range(25, 31)), ("pair", range(3)):
        own = tuple(one for one in export.submissions if int(one.student[-2:]) in students)
        write_export(replace(export, submissions=own), folder / name)
    return folder


@pytest.fixture(scope="module")
def tiny_encoder(folder):
    import tokenizers
    import transformers

    words = ["[PAD]", "[UNK]", "int", "String", "NUMBER", "return", "if", "(", ")", "<", ">", "==", "&&", "||", "+"]
    splitter = tokenizers.Tokenizer(tokenizers.models.WordLevel({word: n for n, word in enumerate(words)}, "[UNK]"))
    splitter.pre_tokenizer = tokenizers.pre_tokenizers.WhitespaceSplit()
    transformers.PreTrainedTokenizerFast(tokenizer_object=splitter, pad_token="[PAD]").save_pretrained(folder / "t5")
    sizes = {"vocab_size": len(words), "d_model": 16, "d_kv": 8, "d_ff": 16, "num_layers": 1, "num_heads": 2}
    transformers.T5Model(transformers.T5Config(**sizes)).save_pretrained(folder / "t5")  # CodeT5's architecture
    return folder / "t5"


def evaluate(export, out, *options):
    with pytest.raises(SystemExit) as stop:
        main(["evaluate", str(export), "--out", str(out), "--jobs", "1", *map(str, options)])
    return stop.value.code


def tables_in(out):
    results = json.loads((out / "results.json").read_bytes())
    return {table["title"]: table for tables in results["tables"].values() for table in tables}


@pytest.fixture(scope="module")
def finished(folder, tiny_encoder, brief_training):
    options = "--folds", 2, "--recipe", "default", "--encoder", tiny_encoder
    assert evaluate(folder / "class", folder / "finished", *options) == 0
    return folder / "finished"


def test_every_table_and_figure_is_written(finished, tiny_encoder):
    tables = tables_in(finished)
    assert len(tables) == 16
    auc = tables["SANN, split by student"]["rows"]["AUC"]["default"]
    assert len(auc["folds"]) == 2
    assert auc["interval"][0] < auc["value"] < auc["interval"][1]
    assert tables["The KCs against the constructs"]["rows"]["of those, the name is true of"]["default"]["value"] > 0.85
    contestants = tables["Table 3: AUC on first attempts"]["rows"]
    assert list(contestants) == ["problem mean", "logistic", "DKT", "Code-DKT", "KC-DKT, default"]
    assert all(0 < row["all"]["value"] < 1 for row in contestants.values())
    afm = tables["Table 2: AFM, leak-free, default"]
    assert 0 < afm["rows"][encoder.ROW]["RMSE by problem"]["value"] < 1
    assert str(tiny_encoder) in afm["note"]
    assert {file.name for file in finished.glob("*.png")} == {"elbow.png", "curves-default.png", "calibration.png"}
    assert b"sim-0" not in b"".join(file.read_bytes() for file in finished.rglob("*.json"))


def test_the_class_picture_is_measured_on_held_out_students(finished):
    tables = tables_in(finished)
    rows = tables["Mastery predicting a fault in the KC on the student's next problem, default"]["rows"]
    assert list(rows) == ["learned KCs", "the rules' KCs", "shuffled KCs"]
    assert rows["the rules' KCs"]["AUC"]["value"] > 0.5
    assert (
        tables["Blame and Needs help, default"]["rows"]["failures blamed on a KC"]["held-out students"]["value"] > 0.6
    )


def test_an_interrupted_run_resumes_without_fitting_again(folder, finished, tmp_path, monkeypatch, capsys):
    out = shutil.copytree(finished, tmp_path / "out")
    (out / "steps/fold-2/default/sann.json").unlink()
    (out / "steps/fold-1/default/vae.json").write_text('{"cells": {', encoding="utf-8")
    monkeypatch.delattr("kc_core.evaluation.trial.fit_networks")
    assert evaluate(folder / "class", out, "--folds", 2, "--recipe", "default", "--part", "sann", "--part", "vae") == 0
    assert tables_in(out) == tables_in(finished)
    shown = capsys.readouterr().out
    assert "SANN, split by student" in shown
    assert "Table 3" not in shown


def test_a_test_export_gives_bootstrap_intervals_and_the_paper_recipe_runs(folder, tmp_path, capsys):
    options = "--test", folder / "others", "--recipe", "paper", "--part", "sann", "--part", "vae", "--part", "encoder"
    assert evaluate(folder / "class", tmp_path, *options) == 0
    accuracy = tables_in(tmp_path)["SANN, split by student"]["rows"]["accuracy"]["paper"]
    assert "folds" not in accuracy
    assert accuracy["interval"][0] < accuracy["interval"][1]
    shown = capsys.readouterr().out
    assert "Trained on 24 students and measured on 6 others" in shown
    assert "encoder is n/a" in shown


def test_too_little_data_reads_n_a_with_the_reason(folder, tmp_path, capsys):
    assert evaluate(folder / "pair", tmp_path, "--folds", 2) == 0
    assert tables_in(tmp_path)["Table 3: AUC on all attempts"]["rows"]["DKT"]["all"] == {"value": None}
    assert "too small to learn from" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("export", "out", "options", "cause"),
    [
        ("class", "finished", ["--folds", 3], "other data, folds or seed"),
        ("class", "others", [], "holds no earlier run"),
        ("class", "class/inside", [], "only ever read"),
        ("pair", "new", [], "5 folds need as many students"),
        ("class", "new", ["--test", "pair"], "shares submissions"),
        ("class", "finished", ["--folds", 2, "--part", "encoder", "--encoder", "./others"], "cannot load ./others"),
    ],
)
def test_refusals_name_the_cause(folder, finished, monkeypatch, capsys, export, out, options, cause):
    monkeypatch.chdir(folder)
    assert evaluate(export, out, *options) == 2
    assert cause in capsys.readouterr().err


def test_folds_share_out_the_students(tmp_path):
    study = Study(simulate(11, 1).export, tmp_path, fold_count=3)
    sides = [
        [{one.student for one in side.submissions} for side in (f.training, f.test)] for f in map(study.fold, range(3))
    ]
    assert sorted(student for _, test in sides for student in test) == study.students
    assert all(training == set(study.students) - test for training, test in sides)


def test_the_command_offers_every_part():
    assert set(Part) == set(run.PARTS)
