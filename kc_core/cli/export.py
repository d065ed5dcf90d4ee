"""kc export: a class's results as a table."""

from enum import StrEnum
from typing import Annotated

import typer

from kc_core.exports.options import ReadOptions
from kc_core.parallel import workers
from kc_core.presentation.export_options import ExportArgument, HideNamesOption, OutOption, reads_export
from kc_core.presentation.options import ClusterOption, JobsOption, ModelOption

app = typer.Typer()


class Kind(StrEnum):
    MASTERY = "mastery"
    PREDICTIONS = "predictions"
    QMATRIX = "qmatrix"
    DATASHOP = "datashop"


@app.command("export", no_args_is_help=True)
@reads_export
def export_table(
    table: Annotated[Kind, typer.Argument(metavar="TABLE", help="mastery, predictions, qmatrix or datashop.")],
    export: ExportArgument,
    out: OutOption,
    read_options: ReadOptions,
    model: ModelOption = None,
    hide_names: HideNamesOption = False,
    jobs: JobsOption = 0,
    cluster: ClusterOption = None,
) -> None:
    """Write a class's mastery, predictions, Q-matrix or DataShop student steps as a table."""
    from kc_core.cli.export_tables import table_bytes
    from kc_core.cli.findings import find
    from kc_core.presentation.output import write_whole

    with workers(jobs, cluster):
        findings = find(export, read_options, model, out, hide_names)
    write_whole(out, table_bytes(table, findings))
