"""`python -m benchmarks.simulation OUT` writes a simulated class; with no OUT it rewrites the bundled demo."""

from pathlib import Path
from typing import Annotated

import typer

from benchmarks.simulation.progsnap import write_export
from benchmarks.simulation.students import DEMO_STUDENTS, simulate, whole_term
from kc_tui.demo import demo_path


def main(
    out: Annotated[Path | None, typer.Argument(help="A folder or a .zip.", show_default="the bundled demo")] = None,
    students: Annotated[int, typer.Option(min=1)] = DEMO_STUDENTS,
    problems: Annotated[int | None, typer.Option(min=1, show_default="all")] = None,
    seed: int = 0,
    distinct: Annotated[bool, typer.Option(help="Make every submission's text differ.")] = False,
) -> None:
    """Write a simulated class as a ProgSnap2 export."""
    export = simulate(students, problems, seed, distinct, whole_term()).export
    path = write_export(export, out or demo_path())
    typer.echo(f"{len(export.submissions):,} simulated submissions in {path}")


if __name__ == "__main__":
    typer.run(main)
