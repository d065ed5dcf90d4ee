"""kc export: a class's results as a table."""

from enum import StrEnum
from typing import Annotated

import typer

from kc_core.exports.options import ReadOptions
from kc_core.parallel import workers
from kc_core.presentation.export_options import ExportArgument, HideNamesOption, OutOption, SectionOption, reads_export
from kc_core.presentation.options import ClusterOption, JobsOption, ModelOption

app = typer.Typer()


class Kind(StrEnum):
    ATTEMPTS = "attempts"
    MASTERY = "mastery"
    PREDICTIONS = "predictions"
    QMATRIX = "qmatrix"
    MISTAKES = "mistakes"
    DATASHOP = "datashop"


@app.command("export", no_args_is_help=True)
@reads_export
def export_table(
    table: Annotated[
        Kind, typer.Argument(metavar="TABLE", help="attempts, mastery, mistakes, predictions, qmatrix or datashop.")
    ],
    export: ExportArgument,
    out: OutOption,
    read_options: ReadOptions,
    model: ModelOption = None,
    hide_names: HideNamesOption = False,
    section: SectionOption = None,
    jobs: JobsOption = 0,
    cluster: ClusterOption = None,
) -> None:
    """Write a class's attempts, mastery, mistakes, predictions, Q-matrix or DataShop student steps as a table."""
    from kc_core.cli.attempts_table import attempt_rows
    from kc_core.cli.export_tables import rows_bytes, table_bytes
    from kc_core.cli.findings import find, find_attempts
    from kc_core.presentation.output import write_whole

    if table is Kind.ATTEMPTS:
        attempts = find_attempts(export, read_options, out, hide_names, section)
        write_whole(out, rows_bytes(attempt_rows(attempts), ",", attempts.simulated))
        return
    with workers(jobs, cluster):
        findings = find(export, read_options, model, out, hide_names, section)
    write_whole(out, table_bytes(table, findings))
