from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from kc_core import api
from kc_core.cli import examples
from kc_core.course import solutions
from kc_core.course.methods.edits import add_example
from kc_core.model.folder import save_model
from kc_core.model.kc_editing import rename_kc
from kc_core.problems.examples import Example
from tests.commands import refused, succeeds
from tests.hints.course import small_model

TRAIN = ("train", "--solutions", "s", "--out", "m", "--jobs", "1")


@pytest.fixture(autouse=True)
def trained(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("s/either").mkdir(parents=True)
    Path("s/either/A.java").write_text("class A { int either(boolean a, int n) { return a ? n : 1; } }")
    succeeds(*TRAIN)


def add(number):
    examples._edit(Path("m"), None, False, "either", lambda p: add_example(p, Example((True, number), number)))


def rename():
    rename_kc(Path("m"), next(iter(api.load_model("m").kcs)).id, "our own name")


def added():
    return sorted(example.result for example in api.load_model("m").problems["either"].edits.added)


def during_training(monkeypatch, action):
    learn = solutions.learn_examples

    def interrupted(*arguments):
        action()
        return learn(*arguments)

    monkeypatch.setattr(solutions, "learn_examples", interrupted)


def test_a_model_that_can_be_made_again_is_replaced():
    assert "Saved" in succeeds(*TRAIN)


@pytest.mark.parametrize(
    ("work", "named"),
    [(lambda: add(7), "examples"), (rename, "KCs"), (lambda: save_model(small_model(), Path("m")), "from a class")],
)
def test_work_is_replaced_only_by_force(work, named):
    work()
    before = api.load_model("m").fingerprint
    assert named in refused(*TRAIN)
    assert "--model m" in refused("examples", "widen", "sortaSum", "--out", "m")
    assert api.load_model("m").fingerprint == before
    succeeds(*TRAIN, "--from", "m")
    assert named in refused(*TRAIN)
    succeeds(*TRAIN, "--force")


def test_edits_made_at_once_all_survive():
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, range(500, 504)))
    assert added() == [500, 501, 502, 503]


def test_edits_made_during_training_survive(monkeypatch):
    during_training(monkeypatch, lambda: (add(500), rename()))
    succeeds(*TRAIN, "--from", "m")
    assert added() == [500]
    assert "our own name" in [kc.name for kc in api.load_model("m").kcs]


def test_training_that_would_undo_an_edit_is_saved_beside_it(monkeypatch):
    during_training(monkeypatch, lambda: add(500))
    assert "m-2" in refused(*TRAIN)
    assert added() == [500]
    assert api.load_model("m-2").problems["either"].examples
