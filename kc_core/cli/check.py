"""kc check: the editor's hints, in a terminal, a CI job or an autograder."""

from __future__ import annotations

import json
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from kc_core.cli.checking import github, gradescope
from kc_core.cli.checking.as_json import as_json
from kc_core.cli.checking.as_text import text_lines
from kc_core.cli.checking.files import CheckedFile, Checker, exit_code
from kc_core.cli.checking.watching import watch as watch_files
from kc_core.errors import KcError
from kc_core.model.manifest import Depth
from kc_core.presentation.options import ModelOption
from kc_core.terminal import printable

app = typer.Typer()
_CLEAR_SCREEN = "\x1b[2J\x1b[H"


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    GRADESCOPE = "gradescope"
    GITHUB = "github"


@app.command()
def check(
    paths: Annotated[
        list[Path], typer.Argument(help="Java files, projects, or folders of separate files.", show_default=False)
    ],
    model: ModelOption = None,
    problem: Annotated[str | None, typer.Option(metavar="NAME", help="The problem that the code solves.")] = None,
    output: Annotated[Format, typer.Option("--format", help="JSON gives every field of every hint.")] = Format.TEXT,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="For gradescope: the results.json to write, or to add hints to.")
    ] = None,
    depth: Annotated[Depth | None, typer.Option(help="Give away less than the model allows.")] = None,
    run: Annotated[bool, typer.Option(help="Run the code on the examples and tests.")] = True,
    trace: Annotated[bool, typer.Option("--trace", help="Show the failing example's run, step by step.")] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Check again on each save, until Ctrl+C.")] = False,
) -> None:
    """Show hints for Java code.

    Exits with 0 if there are none, 1 if there are, and 2 if a file does not compile or cannot be checked.
    The autograder formats always exit with 0.
    """
    if out and output is not Format.GRADESCOPE:
        raise KcError("--out is for --format gradescope")
    if watch and output not in (Format.TEXT, Format.JSON):
        raise KcError(f"--watch cannot be used with --format {output}")
    checker = Checker(model, run, depth, problem, trace)
    if output in (Format.GRADESCOPE, Format.GITHUB):
        _for_autograder(checker, paths, output, out)
    elif watch:
        watch_files(paths, lambda: _show_afresh(checker, paths, output))
    else:
        raise typer.Exit(exit_code(_show(checker, paths, output)))


def _show(checker: Checker, paths: Sequence[Path], output: Format) -> list[CheckedFile]:
    files = []
    for file in checker.check(paths):
        files.append(file)
        if file.error:
            typer.echo(printable(f"kc: {file.path}: {file.error}"), err=True)
        for line in text_lines(file) if output is Format.TEXT else ():
            typer.echo(line)
    if output is Format.JSON:
        typer.echo(json.dumps([as_json(file) for file in files], indent=2))
    return files


def _show_afresh(checker: Checker, paths: Sequence[Path], output: Format) -> list[CheckedFile]:
    if sys.stdout.isatty():
        typer.echo(_CLEAR_SCREEN, nl=False)
    try:
        return _show(checker, paths, output)
    except KcError as error:
        typer.echo(printable(f"kc: {error}"), err=True)
        return []
    finally:
        typer.echo(f"Checked at {time.strftime('%X')}. Save a file to check again; Ctrl+C stops.", err=True)


def _for_autograder(checker: Checker, paths: Sequence[Path], output: Format, out: Path | None) -> None:
    """Whatever goes wrong here, the grader that called must go on."""
    try:
        files = list(checker.check(paths))
        if output is Format.GITHUB:
            for line in (line for file in files for line in github.workflow_commands(file)):
                typer.echo(line)
        else:
            gradescope.write_results(out, files)
    except Exception as error:
        message = f"No hints were given: {error if isinstance(error, KcError | OSError) else repr(error)}"
        if output is Format.GITHUB:
            typer.echo(github.notice(message))
            return
        typer.echo(printable(f"kc: {message}"), err=True)
        with suppress(OSError):
            if out is None or not out.exists():
                gradescope.write_results(out, [])
