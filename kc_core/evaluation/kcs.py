"""The KCs themselves: Table 1, the elbow, learning curves, and whether another seed finds the same ones."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean, pstdev

from sklearn.metrics import adjusted_rand_score

from kc_core.evaluation.afm import RIDGE, SHUFFLES
from kc_core.evaluation.kc_models import Steps, leak_free_steps, own_steps, pattern_kcs, q_matrix_of, shuffled
from kc_core.evaluation.tables import Cell, Cells
from kc_core.evaluation.trial import Measured, Trial, last_solutions
from kc_core.mastery.afm import fit_afm
from kc_core.mastery.curves import learning_curves
from kc_core.mastery.results import Category, Curve
from kc_core.training.clustering import elbow
from kc_core.training.networks import fit_networks


def measure_kcs(trial: Trial) -> Measured:
    kcs_of, inertias = pattern_kcs(trial), trial.stages[1].inertias
    pairs = {(seen.sample.problem, kc) for seen in trial.training for kc in kcs_of(seen)}
    sizes = {
        "KCs per problem": list(Counter(problem for problem, _ in pairs).values()),
        "KCs per submission": [len(list(kcs_of(seen))) for seen in trial.training],
        "problems per KC": list(Counter(kc for _, kc in pairs).values()),
    }
    cells = {"KCs in use": Cell(len(sizes["problems per KC"])), "k at the elbow": Cell(elbow(inertias))}
    for name, counts in sizes.items():
        cells |= {name: Cell(fmean(counts)), f"{name}, standard deviation": Cell(pstdev(counts))}
    cells["KCs that share a name"] = Cell(len(trial.model.kcs) - len({kc.name.casefold() for kc in trial.model.kcs}))
    return Measured(cells, {"k": list(inertias), "inertia": list(inertias.values())})


def measure_curves(trial: Trial) -> Measured:
    """Cells are named "form|category"; the series are the curves of the paper's form."""
    kcs_of = pattern_kcs(trial)
    own, q_matrix = own_steps(trial, kcs_of, first_only=True), q_matrix_of(trial, kcs_of)
    curves = _curves(own)
    forms = {
        "paper's form": [curves],
        "leak-free": [_curves(leak_free_steps(trial, q_matrix))],
        "shuffled Q-matrix": [_curves(leak_free_steps(trial, shuffled(q_matrix, seed))) for seed in range(SHUFFLES)],
    }
    cells = {f"{form}|{name}": cell for form, draws in forms.items() for name, cell in _categories(draws).items()}
    students = len({seen.student for seen in trial.training})
    drawn = [(kc, curve) for kc, curve in zip(own.kcs, curves, strict=True) if curve.points]
    series = {}
    for number, (_, curve) in enumerate(drawn):
        series[f"error {number}"] = [point.error for point in curve.points]
        series[f"fitted {number}"] = [point.fitted for point in curve.points]
        series[f"coverage {number}"] = [point.students / students for point in curve.points]
    return Measured(cells, series, [f"{trial.model.kcs.get(kc).name}\n{curve.category}" for kc, curve in drawn])


def measure_stability(trial: Trial) -> Measured:
    """Agreement with a second fit of every stage from the next seed, on the subtrees of held-out solutions."""
    seed, device, progress = trial.study.how_to_fit
    second = fit_networks(trial.samples, trial.problems, trial.recipe, seed + 1, device, progress).model
    solutions = last_solutions(trial.test)
    cells = {}
    for name, places in {
        "every subtree": [(node, one.sample.unit) for one in solutions for node in one.reading.subtrees],
        "high-attention subtrees": [(node, one.sample.unit) for one in solutions for node in one.reading.focus],
    }.items():
        labels = (model.kcs.unmerged_ids(places) for model in (trial.model, second))
        cells[name] = Cell(adjusted_rand_score(*labels) if places else None)
    return Measured(cells)


def _curves(steps: Steps) -> list[Curve]:
    design = steps.design.select(~steps.is_test)
    return learning_curves(design, fit_afm(design, ridge=RIDGE))


def _categories(draws: Sequence[Sequence[Curve]]) -> Cells:
    counts = Counter(curve.category for curves in draws for curve in curves)
    cells = {str(category): Cell(counts[category] / len(draws)) for category in Category}
    return cells | {"share good": Cell(counts[Category.GOOD] / counts.total() if counts else None)}
