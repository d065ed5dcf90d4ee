"""kc report: a class's results as one web page."""

import typer

from kc_core.exports.options import ReadOptions
from kc_core.parallel import workers
from kc_core.presentation.export_options import ExportArgument, HideNamesOption, OutOption, SectionOption, reads_export
from kc_core.presentation.options import ClusterOption, JobsOption, ModelOption

app = typer.Typer()


@app.command(no_args_is_help=True)
@reads_export
def report(
    export: ExportArgument,
    out: OutOption,
    read_options: ReadOptions,
    model: ModelOption = None,
    hide_names: HideNamesOption = False,
    section: SectionOption = None,
    jobs: JobsOption = 0,
    cluster: ClusterOption = None,
) -> None:
    """Write one self-contained HTML page with the heatmap, learning curves and commonest mistakes."""
    from kc_core.cli.findings import find
    from kc_core.cli.report_page.page import render
    from kc_core.presentation.output import write_whole

    with workers(jobs, cluster):
        findings = find(export, read_options, model, out, hide_names, section)
    write_whole(out, render(findings).encode())
