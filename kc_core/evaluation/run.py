"""Runs the parts that were asked for, fold by fold, skipping every step that an earlier run finished."""

from collections.abc import Callable, Sequence
from pathlib import Path

import msgspec

from kc_core.errors import ExportError
from kc_core.evaluation import afm, encoder, kc_names, kcs, mastery, sann, tracing, vae
from kc_core.evaluation.study import Study, recall
from kc_core.evaluation.trial import Findings, Measured, Trial
from kc_core.files import replace_file
from kc_core.training.recipes import RECIPES, Recipe

BASELINES = "baselines"  # the one part that needs no recipe; it is filed under this name in place of one
PARTS: dict[str, Callable[[Trial], Measured]] = {
    BASELINES: tracing.measure_baselines,
    "sann": sann.by_student,
    "vae": vae.measure_vae,
    "kcs": kcs.measure_kcs,
    "names": kc_names.measure_names,
    "curves": kcs.measure_curves,
    "afm": afm.measure_afm,
    "tracing": tracing.measure_kc_dkt,
    "mastery": mastery.measure_picture,
    "encoder": encoder.measure_encoder,
    "sann-by-submission": sann.by_submission,
    "stability": kcs.measure_stability,
}


def run_study(study: Study, parts: Sequence[str], recipes: Sequence[Recipe]) -> list[str]:
    """Gives the reason for each thing that could not be measured."""
    study.open()
    wanted = [part for part in PARTS if part in parts or (part == BASELINES and "tracing" in parts)]
    steps = len(recipes) * len(wanted) * study.setup.folds
    reasons: dict[str, None] = {}
    done = 0
    for number in range(study.setup.folds):
        fold = study.fold(number)
        for recipe in recipes:
            trial = Trial(study, fold, recipe)
            for part in wanted:
                study.progress("Evaluating", done, steps)
                done += 1
                path = _path(study, number, part, recipe.name)
                earlier = recall(path, Measured)
                if earlier and not (part == "encoder" and study.encoder not in (None, earlier.note)):
                    continue
                try:
                    replace_file(path, msgspec.json.encode(PARTS[part](trial)))
                except (ExportError, encoder.NoEncoderError) as error:
                    if isinstance(error, encoder.NoEncoderError) and study.encoder:
                        raise
                    reasons[f"{part} is n/a: {error}"] = None
    study.progress("Evaluating", steps, steps)
    return list(reasons)


def collect(study: Study, parts: Sequence[str], recipes: Sequence[str]) -> Findings:
    """What was asked for, with nothing in the folds that could not be measured, and whatever else is complete."""
    findings: Findings = {}
    for part in PARTS:
        for recipe in [BASELINES] if part == BASELINES else RECIPES:
            folds = [recall(_path(study, number, part, recipe), Measured) for number in range(study.setup.folds)]
            if all(folds) or (part in parts and recipe in (*recipes, BASELINES)):
                findings.setdefault(part, {})[recipe] = [fold or Measured() for fold in folds]
    return findings


def _path(study: Study, fold: int, part: str, recipe: str) -> Path:
    return study.path(fold, f"{part}.json") if part == BASELINES else study.path(fold, recipe, f"{part}.json")
