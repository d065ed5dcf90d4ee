import sys
from dataclasses import replace

import pytest

from benchmarks.simulation.students import simulate
from kc_core.mastery import cache
from kc_core.mastery.analysis import analyse_class, first_look
from kc_core.mastery.evidence import CHECKING
from kc_core.model.folder import load_model


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture(scope="module")
def model():
    return load_model()


@pytest.fixture(scope="module")
def export():
    return simulate(4, 2).export


def reads_again(export, model):
    stages = []
    analysis = analyse_class(export, model, lambda stage, done, total: stages.append(stage))
    assert analysis == analyse_class(export, model, cache=False)
    return bool(stages)


def test_reopening_reads_nothing_again_even_after_a_kc_is_renamed(export, model):
    assert reads_again(export, model)
    assert not reads_again(export, model)
    assert not reads_again(
        export, model.updated(model.kcs.renamed({1: "my own name"}).to_files() | {"kcs.json": model.files["kcs.json"]})
    )


def test_another_export_or_model_is_read_afresh(export, model):
    reads_again(export, model)
    first, *rest = export.submissions
    assert reads_again(replace(export, submissions=(replace(first, code=first.code + " "), *rest)), model)
    assert reads_again(export, model.updated(seed=99))


@pytest.mark.parametrize("damage", [lambda stored: b"", lambda stored: stored[:-9], lambda stored: stored[:-1] + b"?"])
def test_a_damaged_cache_is_replaced(export, model, folder, damage):
    reads_again(export, model)
    for file in folder.iterdir():
        file.write_bytes(damage(file.read_bytes()))
    assert reads_again(export, model)
    assert not reads_again(export, model)


def test_a_cache_that_cannot_be_written_is_harmless(export, model, folder):
    folder.write_bytes(b"a file in the folder's place")
    assert reads_again(export, model)
    assert reads_again(export, model)


def test_the_cache_is_private_and_holds_no_names(export, model, folder):
    reads_again(export, model)
    assert sys.platform == "win32" or folder.stat().st_mode & 0o077 == 0
    assert not any(b"sim-0" in file.read_bytes() for file in folder.iterdir())


def test_only_new_work_is_checked_and_what_was_done_survives_a_stop(export, model):
    totals = []

    def stop_halfway(stage, done, total):
        if stage == CHECKING and 2 * done > total:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        analyse_class(export, model, stop_halfway)
    assert not first_look(export, model).is_checked
    finished = analyse_class(export, model, lambda stage, done, total: totals.append(total))
    assert 0 < totals[0] < 0.6 * len(export.submissions)
    assert first_look(export, model) == finished


def test_old_files_are_removed(folder):
    for number in range(cache.FILES_KEPT + 5):
        stored = cache.Cache(folder / str(number))
        stored.put(b"key", number)
        stored.save()
    assert len(list(folder.iterdir())) == cache.FILES_KEPT
