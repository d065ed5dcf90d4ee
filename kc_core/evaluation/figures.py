"""The elbow plot, the learning curves and the calibration plot, as PNG files."""

import math
import textwrap
import warnings
from collections.abc import Iterator
from pathlib import Path

import matplotlib as mpl
import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from kc_core.evaluation.metrics import calibration_bins
from kc_core.evaluation.tracing_tables import Predictions
from kc_core.evaluation.trial import Findings, Measured
from kc_core.training.clustering import elbow

_COLUMNS = 6


def draw_figures(folder: Path, findings: Findings, predictions: Predictions | None) -> list[str]:
    """The names of the files. The elbow and the curves are the first fold's, since each fold has its own KCs."""
    names = []
    with mpl.rc_context({"text.parse_math": False, "font.size": 9}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # a KC's name may quote code in any script
        for name, figure in _figures(findings, predictions):
            names.append(f"{name}.png")
            figure.savefig(folder / names[-1], dpi=100)
    return names


def _figures(findings: Findings, predictions: Predictions | None) -> Iterator[tuple[str, Figure]]:
    if elbows := {recipe: folds[0] for recipe, folds in findings.get("kcs", {}).items() if folds[0].series.get("k")}:
        yield "elbow", _elbow(elbows)
    for recipe, folds in findings.get("curves", {}).items():
        if folds[0].labels:
            yield f"curves-{recipe}", _curves(folds[0])
    if predictions and len(predictions.passed):
        yield "calibration", _calibration(predictions)


def _elbow(recipes: dict[str, Measured]) -> Figure:
    figure = Figure(figsize=(6, 4), layout="constrained")
    axes = figure.subplots()
    for recipe, measured in recipes.items():
        sizes, inertias = measured.series["k"], measured.series["inertia"]
        best = elbow(dict(zip(map(int, sizes), inertias, strict=True)))
        shares = np.array(inertias) / (inertias[0] or 1)
        axes.plot(sizes, shares, marker="o", markevery=[sizes.index(best)], label=f"{recipe}: elbow at {best}")
    axes.set(xlabel="k", ylabel="inertia, as a share of that at k = 2", title="k-means on the VAE's subtree vectors")
    axes.legend()
    return figure


def _curves(measured: Measured) -> Figure:
    rows = math.ceil(len(measured.labels) / _COLUMNS)
    figure = Figure(figsize=(2.3 * _COLUMNS, 0.6 + 2 * rows), layout="constrained")
    for number, label in enumerate(measured.labels):
        axes = figure.add_subplot(rows, _COLUMNS, number + 1)
        errors, fitted, coverage = (measured.series[f"{part} {number}"] for part in ("error", "fitted", "coverage"))
        opportunities = range(1, len(errors) + 1)
        axes.plot(opportunities, errors, color="0.6")
        axes.plot(opportunities, fitted, color="0.2", linestyle="--", linewidth=1)
        points = axes.scatter(opportunities, errors, c=coverage, vmin=0, vmax=1, zorder=3)
        axes.set_title("\n".join(textwrap.shorten(line, 31, placeholder="...") for line in label.splitlines()), size=8)
        axes.set(xlim=(0.5, len(errors) + 0.5), ylim=(-0.05, 1.05))
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, min_n_ticks=1))
    figure.colorbar(points, ax=figure.axes, fraction=0.02, label="coverage: the share of students")
    figure.supxlabel("opportunity")
    figure.supylabel("error rate (dashed: AFM)")
    return figure


def _calibration(predictions: Predictions) -> Figure:
    figure = Figure(figsize=(5, 5), layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], color="0.7", linestyle="--")
    for name, chances in predictions.chances.items():
        if chances is not None:
            bins = calibration_bins(chances)
            means = [[side[bins == own].mean() for own in np.unique(bins)] for side in (chances, predictions.passed)]
            axes.plot(*means, marker=".", label=name)
    axes.set(xlabel="predicted chance of passing", ylabel="share that passed", title="Held-out attempts")
    axes.legend()
    return figure
