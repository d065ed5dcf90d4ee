import errno
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

from kc_core.errors import ModelError
from kc_core.model.folder import course_folder, load_model, save_model
from kc_core.model.manifest import Manifest
from kc_core.model.model import Model


def model(seed):
    return Model(Manifest(seed=seed), {"part.json": b"%d" % seed, f"only-{seed}.bin": b"x" * 100})


@pytest.fixture
def folder(tmp_path):
    save_model(model(1), tmp_path / "model")
    return tmp_path / "model"


def test_saving_replaces_the_models_files_and_keeps_the_users(folder):
    (folder / "README.md").write_text("our course")
    save_model(model(2), folder)
    assert load_model(folder).files == model(2).files
    assert (folder / "README.md").read_text() == "our course"
    assert not (folder / "only-1.bin").exists()
    assert list(folder.parent.iterdir()) == [folder]


@pytest.mark.parametrize("name", ["notes.txt", "manifest.json"])
def test_a_folder_that_is_not_a_model_is_never_replaced(tmp_path, name):
    (tmp_path / name).write_text('{"kind": "web app", "format": 1}')
    with pytest.raises(ModelError, match="will not be replaced"):
        save_model(model(1), tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_a_full_disk_leaves_the_old_model(folder, monkeypatch):
    def full(path, content):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full)
    with pytest.raises(ModelError, match="No space left"):
        save_model(model(2), folder)
    assert load_model(folder).manifest.seed == 1
    assert list(folder.parent.iterdir()) == [folder]


def test_between_the_two_renames_and_after_ctrl_c_there_the_old_model_loads(folder, monkeypatch):
    rename, seen = Path.rename, []

    def interrupted(path, target):
        if path.name == "new":
            seen.append((folder.exists(), load_model(folder).manifest.seed))
            raise KeyboardInterrupt
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", interrupted)
    with pytest.raises(KeyboardInterrupt):
        save_model(model(2), folder)
    assert seen == [(False, 1)]
    assert folder.exists()
    assert load_model(folder).manifest.seed == 1


def test_runs_that_write_at_once_leave_one_whole_model(folder):
    def save(seed):
        with suppress(ModelError):
            save_model(model(seed), folder)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(save, range(2, 60)))
    loaded = load_model(folder)
    assert loaded.files == model(loaded.manifest.seed).files


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("part.json", b"", "part.json is not as it was saved"),
        ("part.json", None, "No such file"),
        ("manifest.json", b'{"kind": "kc-mo', "damaged"),
        ("manifest.json", b'{"kind": "kc-model", "format": 1, "depth": "all"}', "damaged"),
        ("manifest.json", json.dumps({"kind": "kc-model", "format": 99, "seed": "?"}).encode(), "newer"),
        ("manifest.json", None, "has no manifest.json"),
    ],
)
def test_damage_is_named(folder, name, content, message):
    (folder / name).unlink() if content is None else (folder / name).write_bytes(content)
    with pytest.raises(ModelError, match=message):
        load_model(folder)


def test_the_nearest_course_model_is_found(tmp_path):
    (tmp_path / ".kc").mkdir()
    assert course_folder(tmp_path / "src" / "week1") == tmp_path / ".kc"


@pytest.mark.parametrize("was_swapping", [False, True])
def test_the_next_save_clears_what_a_killed_one_left(folder, was_swapping):
    (folder / "README.md").write_text("our course")
    (folder.parent / ".model.saving-abc" / "new").mkdir(parents=True)
    if was_swapping:
        folder.rename(folder.parent / ".model.saving-abc" / "old")
    save_model(model(2), folder)
    assert list(folder.parent.iterdir()) == [folder]
    assert (folder / "README.md").read_text() == "our course"
