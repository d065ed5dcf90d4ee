"""SANN alone: how well it tells failing code from passing code, and whether it finds the fault."""

import random
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher

import numpy as np

from kc_core.evaluation.metrics import Floats, auc
from kc_core.evaluation.tables import Cells, estimate, mean_of
from kc_core.evaluation.trial import Measured, Seen, Trial, read_samples
from kc_core.training.sann import fit_sann

TEST_SHARE = 0.1  # of the submissions, in the paper's split
SMALL_FIX = 12  # tokens
TIGHT_PLACE = 8  # tokens


def by_student(trial: Trial) -> Measured:
    seen = trial.test
    cells = classification(seen)
    for name, passed in ("failing code caught", False), ("false alarms", True):
        side = [one for one in seen if one.passed is passed]
        cells[name] = mean_of([one.reading.alarm for one in side], [one.student for one in side])
    fixed = [(one, changed) for one, changed in _next_fixes(seen) if one.reading.alarm]
    cells["fault located"] = mean_of([_located(*pair) for pair in fixed], [one.student for one, _ in fixed])
    sizes = [len(one.reading.focus) for one in seen]
    cells["high-attention subtrees"] = mean_of(sizes, [one.student for one in seen])
    return Measured(cells)


def by_submission(trial: Trial) -> Measured:
    """The paper's split, within the fold's training students: one student's near-copies fall on both sides."""
    samples, shuffler = trial.samples, random.Random(trial.study.seed)
    held_out: set[int] = set()
    for passed in False, True:
        places = [place for place, sample in enumerate(samples) if sample.submission.passed is passed]
        held_out.update(shuffler.sample(places, round(TEST_SHARE * len(places))))
    training = [sample for place, sample in enumerate(samples) if place not in held_out]
    sann, _ = fit_sann(training, trial.problems, trial.recipe.sann, *trial.study.how_to_fit)
    return Measured(classification(read_samples([samples[place] for place in sorted(held_out)], sann)))


def classification(seen: Sequence[Seen]) -> Cells:
    """Precision, recall and F1 are means over the two classes, since the paper names no positive class."""
    failing = np.array([not one.passed for one in seen], float)
    chances = np.array([one.reading.failing for one in seen])
    students = [one.student for one in seen]

    def cell(metric: Callable[[Floats, Floats], float | None]) -> Callable[[np.ndarray], float | None]:
        return lambda rows: metric(failing[rows], chances[rows])

    metrics: dict[str, Callable[[Floats, Floats], float | None]] = {
        "accuracy": lambda truth, chance: float((truth == (chance >= 0.5)).mean()),
        "precision": lambda truth, chance: _share_right(truth, chance, true_weight=0),
        "recall": lambda truth, chance: _share_right(truth, chance, true_weight=1),
        "F1": lambda truth, chance: _share_right(truth, chance, true_weight=0.5),
        "AUC": auc,
    }
    return {name: estimate(cell(metric), students) for name, metric in metrics.items()}


def _share_right(truth: Floats, chances: Floats, true_weight: float) -> float | None:
    """Each class's hits over a weighted mean of how many it has and how many were put in it."""
    counts = np.bincount(2 * truth.astype(int) + (chances >= 0.5), minlength=4).reshape(2, 2)
    sizes = true_weight * counts.sum(1) + (1 - true_weight) * counts.sum(0)
    return float((counts.diagonal() / sizes).mean()) if sizes.all() else None


def _next_fixes(seen: Sequence[Seen]) -> list[tuple[Seen, set[int]]]:
    """Failing submissions that the student's very next attempt fixed with a small edit, and the tokens it touched."""
    found = []
    latest: dict[tuple[str, str], Seen] = {}
    for after in seen:
        before = latest.get((after.student, after.sample.problem))
        latest[after.student, after.sample.problem] = after
        if before and after.passed and not before.passed:
            old, new = ([token.text for token in one.sample.unit.root.tokens()] for one in (before, after))
            edits = [edit[1:] for edit in SequenceMatcher(None, old, new, False).get_opcodes() if edit[0] != "equal"]
            if 0 < sum(max(end - start, to - since) for start, end, since, to in edits) <= SMALL_FIX:
                touched = (range(start, end) or (start - 1, start) for start, end, _, _ in edits)
                found.append((before, set().union(*touched)))
    return found


def _located(seen: Seen, changed: set[int]) -> bool:
    place = seen.reading.place
    marked = {at for at, token in enumerate(seen.sample.unit.root.tokens()) if place.contains(token.span)}
    return len(marked) <= TIGHT_PLACE and bool(marked & changed)
