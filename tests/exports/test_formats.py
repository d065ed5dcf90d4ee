"""The same attempts in every format that can carry them."""

from dataclasses import replace
from datetime import timedelta

import pytest

from kc_core.exports.reader import read_export
from kc_core.mastery.analysis import analyse_class
from kc_core.model.folder import load_model
from kc_tui.demo import demo_path
from tests.exports.formats import FORMATS

NAMES = ["Ana María", "Björn; Jr", "O'Neil, Zoë", "Pat"]


@pytest.fixture(scope="module")
def export():
    demo = read_export(demo_path())
    names = dict(zip(dict.fromkeys(s.student for s in demo.submissions), NAMES, strict=False))
    chosen = [s for s in demo.submissions if s.student in names and s.assignment <= "week 4"]
    start = chosen[0].time.replace(microsecond=0)
    submissions = [
        replace(s, student=names[s.student], time=start + timedelta(hours=5 * at)) for at, s in enumerate(chosen)
    ]
    return replace(demo, submissions=tuple(submissions), people={})


@pytest.fixture(scope="module")
def model():
    return load_model()


def mastery(export, model):
    return {name: student.mastery for name, student in analyse_class(export, model).students.items()}


@pytest.mark.parametrize("write", FORMATS)
def test_gives_the_same_submissions_and_mastery(write, export, model, tmp_path):
    read = read_export(write(tmp_path, export.submissions))
    assert tuple(replace(s, files=()) for s in read.submissions) == export.submissions
    assert mastery(read, model) == mastery(export, model)
    assert all(mastery(read, model).values())
    assert not read.simulated


def test_the_demo_is_marked_as_simulated():
    assert read_export(demo_path()).simulated
