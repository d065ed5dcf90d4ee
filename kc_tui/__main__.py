"""The kc-tui command."""

import gc
import sys
import warnings
from pathlib import Path
from typing import Annotated

import typer

from kc_core.errors import KcError
from kc_core.exports.options import ReadOptions
from kc_core.presentation.errors import run
from kc_core.presentation.export_options import EXPORT_HELP, HideNamesOption, SectionOption, reads_export
from kc_core.presentation.options import ClusterOption, JobsOption, ModelOption

# A class is many small objects that all stay. Collecting every 700, as Python does, slows the start and stalls keys.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000

command = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@command.command(no_args_is_help=True)
@reads_export
def show_class(
    read_options: ReadOptions,
    export: Annotated[Path | None, typer.Argument(metavar="EXPORT", help=EXPORT_HELP, show_default=False)] = None,
    demo: Annotated[bool, typer.Option("--demo", help="Open a simulated class.")] = False,
    model: ModelOption = None,
    hide_names: HideNamesOption = False,
    section: SectionOption = None,
    jobs: JobsOption = 0,
    cluster: ClusterOption = None,
) -> None:
    """See what to reteach, to whom, with the code to show."""
    if demo == (export is not None):
        raise KcError("give either a class export or --demo")
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise KcError("this needs a terminal; `kc report` and `kc export` write the same results to a file")

    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    warnings.filterwarnings("ignore", module="joblib")  # it remarks on the tasks left when the instructor quits
    from kc_tui.app import ClassApp
    from kc_tui.classroom import Request
    from kc_tui.demo import demo_path

    app = ClassApp(Request(export or demo_path(), model, read_options, jobs, cluster, section), hide_names=hide_names)
    if error := app.run():
        raise error
    raise typer.Exit(app.return_code or 0)


def main(arguments: list[str] | None = None) -> None:
    run(command, "kc-tui", arguments)


if __name__ == "__main__":
    main()
