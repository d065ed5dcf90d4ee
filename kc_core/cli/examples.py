"""kc examples: see and change the examples by which a model judges code."""

from collections.abc import Callable
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import replace

from kc_core.cli.example_listing import counts, listing, summary
from kc_core.course.methods import edits
from kc_core.course.program_edits import remove_text, with_program_edits
from kc_core.errors import KcError
from kc_core.model.folder import load_model, locked, shipped_folder, write_model
from kc_core.model.problems import Problem, Problems
from kc_core.model.replacing import check_nothing_lost
from kc_core.presentation.options import ModelOption
from kc_core.problems.examples import Example
from kc_core.problems.notation import ExampleError, parse_call, parse_value
from kc_core.terminal import printable

app = typer.Typer()
commands = typer.Typer(invoke_without_command=True)
app.add_typer(commands, name="examples")

KeyArgument = Annotated[str, typer.Argument(metavar="PROBLEM", help="As `kc examples` lists it.", show_default=False)]
CallArgument = Annotated[str, typer.Argument(help="Java, such as 'total({1, 2}, true)'.", show_default=False)]
OutOption = Annotated[Path | None, typer.Option(help="Save a changed copy here.", show_default="change --model")]
ForceOption = Annotated[bool, typer.Option("--force", help="Replace --out even if work in it would be lost.")]
_NEGATIVE_NUMBERS = {"ignore_unknown_options": True}  # so that -1 is a value


@commands.callback()
def examples(context: typer.Context, model: ModelOption = None) -> None:
    """List a model's problems, and list or change their examples."""
    context.obj = model
    if context.invoked_subcommand is None:
        list_examples(context, None, model)


@commands.command("list")
def list_examples(
    context: typer.Context,
    key: Annotated[str | None, typer.Argument(metavar="[PROBLEM]", show_default="a summary of all")] = None,
    model: ModelOption = None,
) -> None:
    """Show a problem's examples, in the order in which students meet them."""
    problems = load_model(model or context.obj).problems
    if key is None:
        width = max(map(len, problems.keys), default=0)
        lines = [f"{problem.key:{width}}  {summary(problem)}" for problem in problems]
    else:
        lines = listing(_find(problems, key))
    typer.echo(printable("\n".join(lines)))


@commands.command(context_settings=_NEGATIVE_NUMBERS)
def add(
    context: typer.Context,
    key: KeyArgument,
    call: CallArgument,
    result: Annotated[str | None, typer.Argument(help="What it returns, in Java.", show_default=False)] = None,
    after: Annotated[str | None, typer.Option(help="All the arguments afterwards, if it changes any.")] = None,
    prints: Annotated[str | None, typer.Option(help="What it prints, as a Java string.")] = None,
    model: ModelOption = None,
    out: OutOption = None,
    force: ForceOption = False,
) -> None:
    """Add an example, or correct the one with these arguments."""

    def change(problem: Problem) -> Problem:
        signature = _method(problem).signature
        if signature.returns == "void" and (result is not None or (after is None and prints is None)):
            raise ExampleError(f"{signature.name} returns nothing: say what it does with --after or --prints")
        if signature.returns != "void" and result is None:
            raise ExampleError(f"give the {signature.returns} that the call returns, after the call")
        example = Example(
            parse_call(call, signature),
            None if result is None else parse_value(result, signature.returns),
            None if after is None else parse_call(after, signature),
            printed=None if prints is None else parse_value(prints, "String"),
        )
        return edits.add_example(problem, example)

    _edit(model or context.obj, out, force, key, change)


@commands.command(context_settings=_NEGATIVE_NUMBERS)
def remove(
    context: typer.Context,
    key: KeyArgument,
    call: CallArgument,
    model: ModelOption = None,
    out: OutOption = None,
    force: ForceOption = False,
) -> None:
    """Remove an example for good, written as a hint shows it.

    For a whole program, the name of a class or method removes all that calls it.
    """

    def change(problem: Problem) -> Problem:
        if problem.is_whole:
            return remove_text(problem, call)
        return edits.remove_example(problem, parse_call(call, problem.signature))

    _edit(model or context.obj, out, force, key, change)


@commands.command(context_settings=_NEGATIVE_NUMBERS)
def narrow(
    context: typer.Context,
    key: KeyArgument,
    condition: Annotated[str, typer.Argument(help="Java, such as 'n >= 0' or 'sorted(a) && a.length > 0'.")],
    model: ModelOption = None,
    out: OutOption = None,
    force: ForceOption = False,
) -> None:
    """Say which inputs are valid, and drop the examples outside them.

    A condition may use sorted(a), distinct(a), nonNegative(a), positive(a), lowerCase(a), rectangular(a) and square(a).
    """
    _edit(model or context.obj, out, force, key, lambda problem: edits.narrow(_method(problem), condition))


@commands.command()
def widen(
    context: typer.Context,
    key: KeyArgument,
    model: ModelOption = None,
    out: OutOption = None,
    force: ForceOption = False,
) -> None:
    """Forget the conditions given to `narrow`. The next `kc train --from` brings examples outside them back."""
    _edit(model or context.obj, out, force, key, lambda problem: edits.widen(_method(problem)))


@commands.command()
def any_order(
    context: typer.Context,
    key: KeyArgument,
    model: ModelOption = None,
    out: OutOption = None,
    force: ForceOption = False,
) -> None:
    """Accept the elements of the answer in any order."""
    _edit(model or context.obj, out, force, key, lambda problem: edits.allow_any_order(_method(problem)))


@commands.command()
def accept(
    context: typer.Context,
    key: KeyArgument,
    model: ModelOption = None,
    out: OutOption = None,
    force: ForceOption = False,
) -> None:
    """Count the doubtful inputs as part of the problem, so that failing one gives a warning and not a note."""

    def change(problem: Problem) -> Problem:
        if problem.is_whole:
            return with_program_edits(problem, replace(problem.edits, accepts_doubtful=True))
        return edits.accept_doubtful(problem)

    _edit(model or context.obj, out, force, key, change)


def _edit(folder: Path | None, out: Path | None, force: bool, key: str, change: Callable[[Problem], Problem]) -> None:
    destination = out or folder
    if destination is None or destination.resolve() == shipped_folder().resolve():
        raise KcError("the shipped model cannot be changed: name your own with --model, or save a copy with --out")
    with locked(destination):
        model = load_model(folder)
        if not force:
            check_nothing_lost(destination, model, f"change it with --model {destination}")
        before = _find(model.problems, key)
        after = change(before)
        write_model(model.updated(Problems([*model.problems, after]).to_files()), destination)
    was = counts(before) if before.is_whole else len(before.examples)
    typer.echo(printable(f"{after.key}: {counts(after)} (was {was}), saved in {destination}"))


def _find(problems: Problems, key: str) -> Problem:
    found = problems.named(key)
    if len(found) > 1:
        raise KcError(f"'{key}' is several problems; name one: {', '.join(problem.key for problem in found)}")
    if not found:
        near = get_close_matches(key, problems.keys)
        advice = f"did you mean {' or '.join(near)}?" if near else f"it has {', '.join(problems.keys)}"
        raise KcError(f"the model has no problem '{key}'; {advice}")
    return found[0]


def _method(problem: Problem) -> Problem:
    if problem.is_whole:
        raise KcError(
            f"{problem.key} is a whole program: take examples away with `kc examples remove`, "
            "and add your own with `kc train --tests`"
        )
    return problem
