"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

ModelOption = Annotated[Path | None, typer.Option("--model", help="A model folder.", show_default="the shipped model")]
JobsOption = Annotated[int, typer.Option("--jobs", min=0, help="Processes to work in.", show_default="one a core")]
ClusterOption = Annotated[
    str | None, typer.Option("--cluster", help="The address of a Dask scheduler, which is sent the submissions' code.")
]
