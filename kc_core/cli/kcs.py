"""kc kcs: list a model's knowledge components, and fit them to a syllabus."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from kc_core.errors import KcError
from kc_core.model.folder import course_folder, load_model, shipped_folder
from kc_core.model.kc_editing import edit_kcs
from kc_core.model.kcs import KnowledgeComponent, KnowledgeComponents
from kc_core.model.manifest import NAMES
from kc_core.presentation.options import ModelOption
from kc_core.terminal import printable

app = typer.Typer()
commands = typer.Typer(invoke_without_command=True)
app.add_typer(commands, name="kcs")

NumbersArgument = Annotated[list[int], typer.Argument(metavar="KC...", help="Numbers, as `kc kcs` lists them.")]
_EXAMPLES_SHOWN = 3
_PROBLEMS_SHOWN = 8


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


@commands.callback()
def kcs(
    context: typer.Context,
    model: ModelOption = None,
    output: Annotated[Format, typer.Option("--format", help="json has every pattern and example.")] = Format.TEXT,
) -> None:
    """List a model's knowledge components (KCs) by topic; rename, merge, hide or regroup them."""
    context.obj = model
    if context.invoked_subcommand:
        return
    folder = model or course_folder(Path.cwd())
    components = load_model(folder).kcs
    if output is Format.JSON:
        typer.echo(msgspec.json.format(msgspec.json.encode(list(components)).decode()))
        return
    blocks = list(_listing(components))
    if folder:
        blocks.append(f"To rename, merge, hide or regroup KCs, see `kc kcs --help`, or edit {folder / NAMES}.")
    typer.echo(printable("\n\n".join(blocks)))


@commands.command()
def rename(
    context: typer.Context, number: Annotated[int, typer.Argument(metavar="KC")], name: str, model: ModelOption = None
) -> None:
    """Give a KC the name that students and instructors will see."""
    _edit(model or context.obj, [number], lambda own: own.renamed({number: name}))


@commands.command()
def merge(
    context: typer.Context,
    numbers: NumbersArgument,
    into: Annotated[int, typer.Option(metavar="KC", help="The KC whose name and topic they take.")],
    model: ModelOption = None,
) -> None:
    """Count the code of some KCs as another's."""
    _edit(model or context.obj, numbers, lambda own: own.merging(numbers, into))


@commands.command()
def hide(context: typer.Context, numbers: NumbersArgument, model: ModelOption = None) -> None:
    """Leave KCs out of the class picture. Hints still name them."""
    _edit(model or context.obj, numbers, lambda own: own.hiding(numbers))


@commands.command()
def move(
    context: typer.Context,
    numbers: NumbersArgument,
    topic: Annotated[str, typer.Option("--to", metavar="TOPIC", help="A topic's name, which may be a new one.")],
    model: ModelOption = None,
) -> None:
    """Put KCs in another topic."""
    _edit(model or context.obj, numbers, lambda own: own.regrouped(numbers, topic))


@commands.command()
def restore(context: typer.Context, numbers: NumbersArgument, model: ModelOption = None) -> None:
    """Undo the hiding or merging of KCs."""
    _edit(model or context.obj, numbers, lambda own: own.restoring(numbers))


def _edit(model: Path | None, numbers: list[int], change: Callable[[KnowledgeComponents], KnowledgeComponents]) -> None:
    folder = model or course_folder(Path.cwd())
    if folder is None or folder.resolve() == shipped_folder().resolve():
        raise KcError("the shipped model's KCs cannot be changed: name a model of your own with --model")
    changed = edit_kcs(folder, change)
    typer.echo(printable("\n".join(_standing(kc) for kc in changed.table.components if kc.id in numbers)))


def _listing(components: KnowledgeComponents) -> Iterator[str]:
    unmet = []
    for topic, own in components.topics.items():
        if met := [kc for kc in own if kc.problems or kc.examples]:
            yield f"[{topic}]"
            yield from map(_describe, met)
        unmet += [_title(kc) for kc in own if kc not in met]
    if unmet:
        yield "\n".join(["For code that the class has not met:", *unmet])
    if edited := [_standing(kc) for kc in components.table.components if kc.hidden or kc.merged_into is not None]:
        yield "\n".join(["Hidden or merged:", *edited])


def _title(kc: KnowledgeComponent) -> str:
    return f"{kc.id:3}  {kc.name}"


def _standing(kc: KnowledgeComponent) -> str:
    if kc.merged_into is not None:
        return f"{_title(kc)}  (merged into {kc.merged_into})"
    return f"{_title(kc)}  (hidden)" if kc.hidden else f"{_title(kc)}  [{kc.topic}]"


def _describe(kc: KnowledgeComponent) -> str:
    lines = [_title(kc), kc.description, *(f"    {e.code}" for e in kc.examples[:_EXAMPLES_SHOWN])]
    if kc.problems:
        more = len(kc.problems) - _PROBLEMS_SHOWN
        lines.append(
            f"Practised in: {', '.join(kc.problems[:_PROBLEMS_SHOWN])}{f' and {more} more' if more > 0 else ''}"
        )
    return "\n     ".join(lines)
