"""kc evaluate: the paper's experiments on a class export."""

from __future__ import annotations

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kc_core.cli.progress import showing_progress
from kc_core.cli.train import MAX_SEED, Device, RecipeName
from kc_core.errors import KcError
from kc_core.exports.options import ReadOptions
from kc_core.parallel import workers
from kc_core.presentation.export_options import ExportArgument, reads_export
from kc_core.presentation.options import ClusterOption, JobsOption
from kc_core.presentation.output import check_outside
from kc_core.terminal import printable

if TYPE_CHECKING:
    from kc_core.evaluation.tables import Cell, Table

app = typer.Typer()
_TABLES_OF = {"encoder": "afm", "baselines": "tracing"}  # parts whose rows go into another part's tables
_WIDTH_IN_A_FILE = 200


class Part(StrEnum):
    SANN = "sann"
    SANN_BY_SUBMISSION = "sann-by-submission"
    VAE = "vae"
    KCS = "kcs"
    NAMES = "names"
    STABILITY = "stability"
    CURVES = "curves"
    AFM = "afm"
    ENCODER = "encoder"
    BASELINES = "baselines"
    TRACING = "tracing"
    MASTERY = "mastery"


@app.command()
@reads_export
def evaluate(
    export: ExportArgument,
    read_options: ReadOptions,
    out: Annotated[
        Path, typer.Option(metavar="FOLDER", help="For results and figures. Name it again to resume or to add parts.")
    ],
    part: Annotated[
        list[Part] | None, typer.Option(help="Only this part; may be repeated.", show_default="all")
    ] = None,
    recipe: Annotated[
        list[RecipeName] | None, typer.Option(help="Only this recipe; may be repeated.", show_default="all")
    ] = None,
    folds: Annotated[int, typer.Option(min=2, help="Folds by student.")] = 5,
    test: Annotated[
        Path | None, typer.Option(metavar="EXPORT", help="Measure on these other students, in place of folds.")
    ] = None,
    encoder: Annotated[
        str | None,
        typer.Option(help="A Hugging Face encoder's name or folder.", show_default="CodeT5, or else a small one"),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, max=MAX_SEED, help="The same seed gives the same results.")] = 0,
    device: Annotated[Device, typer.Option(help="auto: CUDA when there is one.")] = Device.AUTO,
    jobs: JobsOption = 0,
    cluster: ClusterOption = None,
) -> None:
    """Run the paper's experiments on a class export: tables, results.json and figures."""
    check_outside(out, export, test)
    try:
        from kc_core.evaluation.report import RESULTS, write_results
        from kc_core.evaluation.run import collect, run_study
    except ModuleNotFoundError as error:
        raise KcError('kc evaluate needs the train extra: run pip install ".[train]" in the checkout') from error
    from kc_core.evaluation.study import Study
    from kc_core.exports.reader import read_export
    from kc_core.training.fitting import choose_device
    from kc_core.training.recipes import RECIPES

    parts, recipes = list(map(str, part or Part)), list(map(str, recipe or RecipeName))
    training, held_out = read_export(export, read_options), read_export(test, read_options) if test else None
    for read in filter(None, (training, held_out)):
        typer.echo(
            printable("\n".join([f"Read {len(read.submissions):,} submissions from {read.name}.", *read.remarks]))
        )
    with workers(jobs, cluster), showing_progress() as progress:
        study = Study(training, out, held_out, folds, seed, choose_device(device), encoder, progress)
        reasons = run_study(study, parts, [RECIPES[name] for name in recipes])
    results = write_results(study, collect(study, parts, recipes), reasons)
    for name, tables in results.tables.items():
        for table in tables if name in {_TABLES_OF.get(asked, asked) for asked in parts} else ():
            _show(table)
    typer.echo(
        printable("\n".join([results.method, *reasons, f"Wrote {', '.join([RESULTS, *results.figures])} in {out}."]))
    )


def _show(table: Table) -> None:
    import rich.table
    from rich import box
    from rich.console import Console
    from rich.text import Text

    shown = rich.table.Table(rich.table.Column(overflow="fold"), box=box.SIMPLE_HEAD)
    for column in table.columns:
        shown.add_column(Text(printable(column)), justify="right", overflow="fold")
    for name, cells in table.rows.items():
        shown.add_row(Text(printable(name)), *(Text(_spell(cells.get(column))) for column in table.columns))
    console = Console() if Console().is_terminal else Console(width=_WIDTH_IN_A_FILE)
    console.print(Text(table.title, "bold"))
    console.print(Text(printable(table.note), "dim"), shown if table.rows else Text("n/a\n"))


def _spell(cell: Cell | None) -> str:
    if cell is None or cell.value is None:
        return "n/a"
    size = abs(cell.value)
    is_count = cell.interval is None and cell.value == int(cell.value)
    form = (
        ",.0f" if size >= 100 or is_count else ".1f" if size >= 2 else ".3f" if cell.interval or size >= 5e-4 else ".0e"
    )
    return f"{cell.value:{form}}" + (
        " [{:{form}}, {:{form}}]".format(*cell.interval, form=form) if cell.interval else ""
    )
