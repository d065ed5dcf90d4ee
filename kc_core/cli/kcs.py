"""kc kcs: list a model's knowledge components."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from kc_core.model.folder import NAMES, course_folder, load_model
from kc_core.model.kcs import KnowledgeComponent
from kc_core.presentation.options import ModelOption
from kc_core.terminal import printable

app = typer.Typer()
_EXAMPLES_SHOWN = 3


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


@app.command()
def kcs(
    model: ModelOption = None,
    output: Annotated[Format, typer.Option("--format", help="json has every pattern and example.")] = Format.TEXT,
) -> None:
    """List a model's knowledge components (KCs), with example patterns."""
    folder = model or course_folder(Path.cwd())
    components = list(load_model(folder).kcs)
    if output is Format.JSON:
        typer.echo(msgspec.json.format(msgspec.json.encode(components).decode()))
        return
    blocks = [_describe(kc) for kc in components if kc.problems or kc.examples]
    if others := [f"{kc.id:3}  {kc.name}" for kc in components if not (kc.problems or kc.examples)]:
        blocks.append("\n".join(["For code that the class has not met:", *others]))
    if folder:
        blocks.append(f"To rename a KC, edit {folder / NAMES}.")
    typer.echo(printable("\n\n".join(blocks)))


def _describe(kc: KnowledgeComponent) -> str:
    lines = [f"{kc.id:3}  {kc.name}", kc.description, *(f"    {e.code}" for e in kc.examples[:_EXAMPLES_SHOWN])]
    if kc.problems:
        lines.append(f"Practised in: {', '.join(kc.problems)}")
    return "\n     ".join(lines)
