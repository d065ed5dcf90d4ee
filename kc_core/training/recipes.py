"""The settings of every stage. `paper` is the paper's; the default is what measured best."""

import msgspec
from msgspec.structs import replace

from kc_core.training.tracing_network import PAPER_TRACER, TracerSettings


class Schedule(msgspec.Struct, frozen=True):
    epochs: int
    patience: int  # epochs without a better validation loss before stopping
    learning_rate: float
    batch: int
    adamax: bool = False  # at a constant rate, as in the paper; otherwise AdamW, warming up and then slowing down


class SannSettings(msgspec.Struct, frozen=True):
    schedule: Schedule = Schedule(epochs=4, patience=2, learning_rate=0.006, batch=128)
    embedding: int = 32
    hidden: int = 64
    dropout: float = 0.1
    feature_dropout: float = 0.02  # the share of features treated as never seen, which is how new code looks
    context: bool = True  # subtrees know their problem, their paths and each other, and compete for attention
    entropy_weight: float = 0.0
    subtrees_wanted: float | None = None  # if set, the entropy weight is steered until this many have high attention
    place_weight: float = 0.5  # of the loss for attending to what a student or a mutation changed
    mutants: float = 8.0  # for each real submission
    stop_on_auc: bool = True  # the loss rises early with overconfidence, which calibration undoes anyway
    held_out: float = 0.35  # the share of the students on whom training is stopped and the alarm is set
    refit: bool = True  # then train again on everyone, for as many epochs


class VaeSettings(msgspec.Struct, frozen=True):
    schedule: Schedule = Schedule(epochs=10, patience=3, learning_rate=0.008, batch=32)
    embedding: int = 48
    latent: int = 32
    dropout: float = 0.2
    beta: float = 0.01
    context: bool = True  # it learns to restore a hidden or corrupted subtree from its surroundings


class SubtreeVaeSettings(msgspec.Struct, frozen=True):
    schedule: Schedule = Schedule(epochs=12, patience=12, learning_rate=0.01, batch=128)
    hidden: int = 96
    latent: int = 32
    dropout: float = 0.0
    beta: float = 0.5


class KcSettings(msgspec.Struct, frozen=True):
    clusters: int | None = None  # None: as many as the code needs
    vae: SubtreeVaeSettings | None = SubtreeVaeSettings()  # None: cluster the paper's VAE's subtree vectors


class Recipe(msgspec.Struct, frozen=True):
    name: str = "default"
    sann: SannSettings = SannSettings()
    vae: VaeSettings = VaeSettings()
    kcs: KcSettings = KcSettings()
    tracer: TracerSettings = TracerSettings()
    only_compiling: bool = False  # admit only what javalang parses and the compiler would accept


DEFAULT = Recipe()
PAPER = Recipe(
    "paper",
    SannSettings(
        Schedule(epochs=100, patience=20, learning_rate=0.001, batch=64, adamax=True),
        embedding=128,
        hidden=128,
        dropout=0.0,
        feature_dropout=0.0,
        context=False,
        entropy_weight=3e-5,
        place_weight=0.0,
        mutants=0.0,
        stop_on_auc=False,
        held_out=0.15,
        refit=False,
    ),
    VaeSettings(
        Schedule(epochs=30, patience=10, learning_rate=0.001, batch=32, adamax=True),
        embedding=64,
        latent=128,
        context=False,
    ),
    KcSettings(clusters=50, vae=None),
    PAPER_TRACER,
    only_compiling=True,
)
PAPER_SPARSE = replace(PAPER, name="paper-sparse", sann=replace(PAPER.sann, subtrees_wanted=4.4))
RECIPES = {recipe.name: recipe for recipe in (DEFAULT, PAPER, PAPER_SPARSE)}
