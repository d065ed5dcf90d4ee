"""Each network in numpy against the same one in torch, and the parts of training that they share."""

import numpy as np
import pytest
import torch

from benchmarks.simulation.students import simulate
from kc_core.course.corpus import build_corpus
from kc_core.model.architectures import paper_vae, restoring_vae
from kc_core.model.architectures.layers import Arrays, decode_weights, encode_weights
from kc_core.model.features.vae_input import MAX_TOKENS
from kc_core.model.sann import SannCard
from kc_core.progress import silent
from kc_core.training.clustering import cluster
from kc_core.training.examples import examples_from
from kc_core.training.fitting import repeatable
from kc_core.training.recipes import DEFAULT, PAPER
from kc_core.training.sann import calibrated, exported, looked_up, train_on
from kc_core.training.tensors import Tensors

SAMPLES = build_corpus(simulate(8, 6).export).samples
each_recipe = pytest.mark.parametrize("recipe", [DEFAULT, PAPER], ids=lambda recipe: recipe.name)


@pytest.mark.parametrize("architecture", [paper_vae, restoring_vae])
@torch.no_grad()
def test_the_vae_in_numpy_equals_torch(architecture):
    def run(net, tokens, identities, last, places, told):
        vectors = paper_vae.subtree_vectors(net, tokens, identities)
        mean, _ = paper_vae.encode(net, vectors.reshape(2, 5, -1), last)
        return architecture.pattern_logits(net, paper_vae.decoder_states(net, mean, 5, places), told, -told)

    with repeatable(0):
        network = Tensors(architecture.layers(8, 4, MAX_TOKENS, 20), dropout=0.5).eval()
        places = torch.tensor([4, 7]), torch.tensor([0, 3, 6])
        inputs = torch.randn(10, MAX_TOKENS, 8), torch.randn(10, 8), *places, torch.randn(3, 8)
    saved = Arrays(decode_weights(encode_weights(network.weights())))
    np.testing.assert_allclose(run(saved, *(one.numpy() for one in inputs)), run(network, *inputs), atol=1e-5)


@each_recipe
def test_saved_sann_equals_torch_but_for_rounded_embeddings(recipe):
    context = recipe.sann.context
    examples = examples_from(SAMPLES, context, silent)
    trained = train_on(examples, set(), recipe.sann, 0, "cpu", lambda *_: None, epochs=2)
    sann = exported(trained, SannCard(context))
    for samples in SAMPLES[:1], SAMPLES[5::7]:
        readings = sann.read([(sample.unit, sample.problem) for sample in samples])
        own = [looked_up(examples_from([sample], context, silent)[0], trained.vocabulary) for sample in samples]
        with torch.no_grad():
            logits, attention = trained.learner(trained.learner.inputs(own))
        np.testing.assert_allclose([reading.failing for reading in readings], logits.sigmoid(), atol=0.02)
        np.testing.assert_allclose(np.concatenate([reading.attention for reading in readings]), attention, atol=0.02)


def test_the_alarm_stays_within_its_false_alarms_and_is_off_without_both_outcomes():
    random = np.random.default_rng(0)
    failing = random.random(2000) < 0.5
    logits = random.normal(2.0 * failing)
    assert 0.03 < calibrated(logits, failing, True)[1]["sann_false_alarms"] <= 0.05
    assert calibrated(logits, [True] * 2000, True)[0].threshold > 1


def test_the_elbow_finds_planted_clusters():
    random = np.random.default_rng(0)
    vectors = np.repeat(np.eye(12), 30, axis=0) + random.normal(0, 0.01, (360, 12))
    assert len(cluster(vectors).centres) == 12
