"""kc report: a class's results as one web page, or as a page for each student."""

from pathlib import Path
from typing import Annotated

import typer

from kc_core.errors import KcError
from kc_core.exports.options import ReadOptions
from kc_core.exports.records import counted
from kc_core.parallel import workers
from kc_core.presentation.export_options import ExportArgument, HideNamesOption, SectionOption, reads_export
from kc_core.presentation.options import ClusterOption, JobsOption, ModelOption
from kc_core.terminal import printable

_OUT_HELP = "The file to write, or - for standard output; with --each-student, a folder."
_EACH_HELP = "Write a page for each student, with nothing of any other student."

app = typer.Typer()


@app.command(no_args_is_help=True)
@reads_export
def report(
    export: ExportArgument,
    out: Annotated[Path, typer.Option(metavar="PATH", help=_OUT_HELP)],
    read_options: ReadOptions,
    model: ModelOption = None,
    each_student: Annotated[bool, typer.Option("--each-student", help=_EACH_HELP)] = False,
    hide_names: HideNamesOption = False,
    section: SectionOption = None,
    jobs: JobsOption = 0,
    cluster: ClusterOption = None,
) -> None:
    """Write one self-contained HTML page: what to reteach, who needs help, and everyone's mastery."""
    from kc_core.cli.findings import find
    from kc_core.cli.report_page.file_names import file_names
    from kc_core.cli.report_page.page import render
    from kc_core.cli.report_page.student_page import render_students
    from kc_core.presentation.output import STANDARD_OUTPUT, write_whole

    if each_student and hide_names:
        raise KcError("--each-student cannot go with --hide-names: nobody could tell whose page is whose")
    if each_student and (out == STANDARD_OUTPUT or (out.exists() and not out.is_dir())):
        raise KcError(f"--each-student writes a file for each student, so --out must be a folder, which {out} is not")
    with workers(jobs, cluster):
        findings = find(export, read_options, model, out, hide_names, section)
    if not each_student:
        write_whole(out, render(findings).encode())
        return
    names = file_names(findings.analysis.export, findings.analysis.students)
    for student, page in render_students(findings):
        write_whole(out / names[student], page.encode())
    typer.echo(printable(f"Wrote {counted(len(names), 'page')} in {out}."), err=True)
