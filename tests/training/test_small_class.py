"""A real run of `kc train`, with nothing shortened, on 25 simulated students and 5 problems."""

import json
from statistics import fmean

import pytest

from benchmarks.simulation.progsnap import write_export
from benchmarks.simulation.students import simulate
from kc_core import api
from kc_core.course.corpus import build_corpus
from kc_core.java.edits import words
from kc_core.java.patterns import MAX_STORED_TOKENS, MIN_STORED_STUDENTS, pattern_of
from tests.commands import refused, succeeds

CLASS = simulate(25, 5, distinct=True).export
OTHERS = simulate(15, 5, seed=1).export


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    export = write_export(CLASS, folder / "class")
    return folder / "model", succeeds("train", export, "--out", folder / "model", "--jobs", 1)


@pytest.fixture(scope="module")
def model(run):
    return api.load_model(run[0])


@pytest.fixture(scope="module")
def readings(model):
    samples = build_corpus(OTHERS, model.problems).samples
    return list(zip(samples, model.networks.read([(one.unit, one.problem) for one in samples]), strict=True))


def test_it_says_what_it_learned_from_and_what_it_left_out(run, model):
    learned, left_out = model.manifest.data["submissions"], model.manifest.data["left_out"]
    assert learned + sum(left_out.values()) == len(CLASS.submissions)
    assert f"Learned from {learned} submissions by 25 students" in run[1]
    assert left_out
    assert all(f"Left out {count} {reason}." in run[1] for reason, count in left_out.items())
    assert "5 problems (5 with examples)" in run[1]


def test_sann_tells_other_students_failures_from_their_passes(readings):
    assert fmean((reading.failing > 0.5) != sample.submission.passed for sample, reading in readings) > 0.8


def test_attention_is_sparse(readings):
    high, everything = (fmean(len(getattr(r, part)) for _, r in readings) for part in ("focus", "subtrees"))
    assert high <= 6
    assert high < everything / 2


def test_the_vae_restores_more_than_guessing_does(model):
    assert model.manifest.validation["vae_restored"] > model.manifest.validation["commonest_pattern_restored"]


def test_a_new_model_stops_at_the_pattern(model, readings):
    hints = [hint for sample, _ in readings[:40] for hint in api.hints(sample.submission.code, model)]
    with_pattern = [hint for hint in hints if hint.pattern]
    assert with_pattern
    assert all(hint.fix is None for hint in hints)
    assert all(hint.kc.skill in hint.message and hint.pattern in hint.message for hint in with_pattern)


def test_kcs_have_distinct_names_and_can_be_renamed(run, tmp_path):
    listed = json.loads(succeeds("kcs", "--model", run[0], "--format", "json"))
    assert len({kc["name"] for kc in listed}) == len(listed) > 5
    succeeds("train", "--from", run[0], "--depth", "place", "--out", tmp_path)
    names = tmp_path / "kc-names.txt"
    names.write_text("1: fence posts\r\n", encoding="utf-8-sig")
    assert "  1  fence posts" in succeeds("kcs", "--model", tmp_path)
    names.write_text("1: same\n2: Same\n", encoding="utf-8")
    assert 'would both be called "Same"' in refused("kcs", "--model", tmp_path)


def test_the_model_holds_no_id_and_only_short_shared_fragments(model):
    assert not any(b"sim-" in content for content in model.files.values())
    writers, bodies = {}, set()
    for sample in build_corpus(CLASS).samples:
        unit = sample.unit
        bodies.add(pattern_of(unit.entry["body"], unit).strip("{} "))
        for node in unit.entry["body"].walk():
            if node.is_named:
                writers.setdefault(pattern_of(node, unit), set()).add(sample.submission.student)
    stored = {
        *(fragment.pattern for own in model.ingredients.fragments.values() for fragment in own),
        *(pattern for kc in model.kcs for pattern in kc.patterns),
        *model.networks.vae_for(model.problems.keys[0]).card.patterns,
    }
    assert len(stored) > 50
    assert not stored & bodies
    assert all(len(writers[p]) >= MIN_STORED_STUDENTS and len(words(p)) <= MAX_STORED_TOKENS for p in stored)
