"""The entry point of `kc`: finds the command, and turns errors into messages and exit codes."""

import io
import sys
from importlib import import_module
from typing import Annotated

import typer

from kc_core.errors import KcError
from kc_core.terminal import printable

COMMANDS = ("check", "kcs", "train", "examples", "report", "export", "evaluate")  # each a module with an `app`
EXIT_ERROR = 2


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


def run(app: typer.Typer, name: str, arguments: list[str] | None = None) -> None:
    """Run a program of ours. Typer itself ends quietly on Ctrl-C or a closed pipe."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(arguments, prog_name=name)
    except (KcError, OSError) as error:
        typer.echo(f"{name}: {printable(str(error))}", err=True)
        sys.exit(EXIT_ERROR)


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    run(build_app(arguments), "kc", arguments)
