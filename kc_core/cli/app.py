"""The entry point of `kc`, which finds the command."""

import sys
from importlib import import_module
from typing import Annotated

import typer

from kc_core.presentation.errors import run

COMMANDS = ("check", "kcs", "train", "examples", "report", "export", "evaluate")  # each a module with an `app`


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"kc {version('kc-patterns')}")
        raise typer.Exit


def _about(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Learn the code patterns that Java students must master, and put them to work."""


def build_app(arguments: list[str]) -> typer.Typer:
    """Only the command that was asked for is imported, which keeps `kc check` quick to start."""
    app = typer.Typer(callback=_about, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    for name in [name for name in COMMANDS if arguments[:1] == [name]] or COMMANDS:
        app.add_typer(import_module(f"kc_core.cli.{name}").app)
    return app


def main(arguments: list[str] | None = None) -> None:
    # Typer expands *.java, which no shell does on Windows, only where it reads the arguments itself.
    run(build_app(sys.argv[1:] if arguments is None else arguments), "kc", arguments)
