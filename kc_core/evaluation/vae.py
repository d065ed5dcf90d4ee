"""The VAE on held-out students' solutions: what it reconstructs, and what it restores when a pattern is hidden."""

import random
from collections import Counter
from collections.abc import Sequence

from rapidfuzz.distance import Indel
from scipy import stats

from kc_core.evaluation.tables import NOT_AVAILABLE, Cell, Cells, mean_of
from kc_core.evaluation.trial import Measured, Seen, Trial, last_solutions
from kc_core.java.edits import words
from kc_core.java.patterns import pattern_of
from kc_core.model.features.vae_input import MAX_SUBTREES
from kc_core.model.vae import Vae


def measure_vae(trial: Trial) -> Measured:
    solutions = last_solutions(trial.test)
    return Measured(_reconstruction(trial.vae, solutions) | _restoration(trial.vae, solutions, trial.training))


def _reconstruction(vae: Vae, solutions: Sequence[Seen]) -> Cells:
    """As in the paper, the target is 100 slots, each a high-attention pattern or padding."""
    padded, pairs = [], []
    for one in solutions:
        given = dict(zip(one.reading.focus, _patterns(one), strict=True))
        slots = list(zip(one.reading.subtrees, vae.reconstruct(one.reading, one.sample.problem), strict=False))
        padded.append(1 - sum(given.get(node) != made for node, made in slots) / MAX_SUBTREES)
        pairs += [(one.student, given[node], made) for node, made in slots if node in given]
    answered = [(student, given, made) for student, given, made in pairs if made]
    return {
        # A decoder that is told its place is never taught to give padding.
        "reconstruction, with padding": NOT_AVAILABLE
        if vae.card.context
        else mean_of(padded, [one.student for one in solutions]),
        "reconstruction, without padding": mean_of([given == made for _, given, made in pairs], [p[0] for p in pairs]),
        "unique patterns in": Cell(len({given for _, given, _ in pairs})),
        "unique patterns out": Cell(len({made for _, _, made in answered})),
        **_similarity(answered),
    }


def _similarity(pairs: Sequence[tuple[str, str, str]]) -> Cells:
    """The share of tokens that two patterns have in common, in order; the test is over students."""
    students = [student for student, _, _ in pairs]
    predicted = [made for _, _, made in pairs]
    own, shuffled = (
        [
            Indel.normalized_similarity(words(given), words(made))
            for (_, given, _), made in zip(pairs, side, strict=True)
        ]
        for side in (predicted, random.Random(0).sample(predicted, len(predicted)))
    )
    gains = dict.fromkeys(students, 0.0)
    for student, ours, theirs in zip(students, own, shuffled, strict=True):
        gains[student] += ours - theirs
    differing = [gain for gain in gains.values() if gain]
    return {
        "similarity to the prediction": mean_of(own, students),
        "similarity to a random prediction": mean_of(shuffled, students),
        "p of that difference": Cell(float(stats.wilcoxon(differing).pvalue) if len(differing) > 1 else None),
    }


def _restoration(vae: Vae, solutions: Sequence[Seen], training: Sequence[Seen]) -> Cells:
    counts: dict[str, Counter[str]] = {}
    for one in last_solutions(training):
        counts.setdefault(one.sample.problem, Counter()).update(_patterns(one))
    commonest = {problem: tally.most_common(1)[0][0] for problem, tally in counts.items()}
    restored, guessed, students = [], [], []
    for one in solutions:
        answers = vae.restore(one.reading, one.sample.problem, one.reading.focus)
        for truth, best in zip(_patterns(one), answers, strict=True):
            restored.append(truth in dict(best))
            guessed.append(truth == commonest.get(one.sample.problem))
            students.append(one.student)
    return {
        "masked pattern restored": mean_of(restored, students),
        "guessing the problem's commonest": mean_of(guessed, students),
    }


def _patterns(seen: Seen) -> list[str]:
    return [pattern_of(node, seen.sample.unit) for node in seen.reading.focus]
