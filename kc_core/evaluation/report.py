"""Turns the findings into the paper's tables, and writes results.json and the figures."""

from collections.abc import Sequence

import msgspec

from kc_core.evaluation.afm import RIDGE, SHUFFLES
from kc_core.evaluation.figures import draw_figures
from kc_core.evaluation.kc_names import beyond_constructs
from kc_core.evaluation.mastery import KEEPING_UP
from kc_core.evaluation.study import Setup, Study
from kc_core.evaluation.tables import Cells, Table, over_folds, transposed
from kc_core.evaluation.tracing_tables import Predictions, tracing_tables
from kc_core.evaluation.trial import Findings
from kc_core.files import replace_file

RESULTS = "results.json"
_SIDE_BY_SIDE = {
    "sann": ("SANN, split by student", "A fault is located where the student's next attempt, a small fix, changed it."),
    "sann-by-submission": ("SANN, split by submission", "A tenth of the training students' submissions is held out."),
    "vae": ("VAE", "On held-out students' solutions. Similarity is the share of tokens in common."),
    "kcs": ("Table 1: the KCs", "Over the training students' submissions."),
    "names": ("The KCs against the constructs", "Over every subtree of held-out students' solutions."),
    "stability": ("Adjusted Rand index between two seeds", ""),
}
_AFM_FORMS = {
    "paper": (
        "Table 2: AFM in the paper's form",
        "Every submission, with KCs from that very submission, and no student term. AIC, BIC and RMSE are in-sample.",
    ),
    "leak-free": (
        "Table 2: AFM, leak-free",
        f"First attempts, with each problem's KCs fixed from training students, and a ridge of {RIDGE:g}. "
        f"The Q-matrix is shuffled {SHUFFLES} times.",
    ),
}


class Results(msgspec.Struct, frozen=True):
    setup: Setup
    method: str
    not_available: Sequence[str]  # the reasons
    tables: dict[str, list[Table]]  # by part
    figures: list[str]  # file names


def write_results(study: Study, findings: Findings, not_available: Sequence[str]) -> Results:
    cells = {
        part: {recipe: over_folds([fold.cells for fold in folds]) for recipe, folds in recipes.items()}
        for part, recipes in findings.items()
    }
    tables = {
        part: [Table(title, transposed(cells[part]), note)]
        for part, (title, note) in _SIDE_BY_SIDE.items()
        if part in cells
    }
    for recipe, folds in findings.get("names", {}).items():
        tables["names"].append(beyond_constructs(recipe, folds[0]))
    if "curves" in cells:
        rows = {f"{recipe}: {form}": row for recipe, own in cells["curves"].items() for form, row in _rows(own).items()}
        tables["curves"] = [Table("Learning curves by category", rows, "The training students' first attempts.")]
    if afm := _afm_tables(cells, findings):
        tables["afm"] = afm
    if "mastery" in cells:
        tables["mastery"] = [
            table for recipe, own in cells["mastery"].items() for table in _picture_tables(recipe, own)
        ]
    predictions = Predictions.of(findings) if "baselines" in findings else None
    if predictions:
        tables["tracing"] = list(tracing_tables(predictions))
    results = Results(
        study.setup, _method(study.setup), not_available, tables, draw_figures(study.out, findings, predictions)
    )
    replace_file(study.out / RESULTS, msgspec.json.format(msgspec.json.encode(results)) + b"\n")
    return results


def _method(setup: Setup) -> str:
    if setup.test_students is None:
        return f"Means over {setup.folds} folds of {setup.students} students, with 95% t intervals over the folds."
    return (
        f"Trained on {setup.students} students and measured on {setup.test_students} others, "
        "with 95% bootstrap intervals over students."
    )


def _afm_tables(cells: dict[str, dict[str, Cells]], findings: Findings) -> list[Table]:
    tables = []
    for recipe in cells.get("afm", {}) | cells.get("encoder", {}):
        own = cells.get("afm", {}).get(recipe, {}) | cells.get("encoder", {}).get(recipe, {})
        encoders = sorted({fold.note for fold in findings.get("encoder", {}).get(recipe, ())} - {""})
        named = f" The encoder is {', '.join(encoders)}." if encoders else ""
        for form, (title, note) in _AFM_FORMS.items():
            tables.append(Table(f"{title}, {recipe}", _rows(_rows(own).get(form, {})), note + named))
    return tables


def _picture_tables(recipe: str, cells: Cells) -> list[Table]:
    forecasts = {name: cell for name, cell in cells.items() if "|" in name}
    return [
        Table(
            f"Mastery predicting a fault in the KC on the student's next problem, {recipe}",
            _rows(forecasts),
            "The regression has the KC and the student's failures. Only the third column knows which problem is next.",
        ),
        Table(
            f"Blame and Needs help, {recipe}",
            transposed({"held-out students": {name: cell for name, cell in cells.items() if name not in forecasts}}),
            f"Needs help sees half the problems. To fail or stop is to pass under {KEEPING_UP:.0%} of the rest.",
        ),
    ]


def _rows(cells: Cells) -> dict[str, Cells]:
    """Cells named "row|rest", by row."""
    rows: dict[str, Cells] = {}
    for name, cell in cells.items():
        row, _, rest = name.partition("|")
        rows.setdefault(row, {})[rest] = cell
    return rows
