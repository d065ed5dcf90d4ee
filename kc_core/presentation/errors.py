"""Turns errors into messages and exit codes."""

import io
import sys

import typer

from kc_core.errors import KcError
from kc_core.terminal import printable

EXIT_ERROR = 2


def run(app: typer.Typer, name: str, arguments: list[str] | None = None) -> None:
    """Run a program of ours. Typer itself ends quietly on Ctrl-C or a closed pipe."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Windows writes to a pipe or a file in the old code page, and what reads there expects UTF-8.
        sys.stdout.reconfigure(encoding="utf-8" if sys.platform == "win32" else None, errors="backslashreplace")
    try:
        app(arguments, prog_name=name)
    except (KcError, OSError) as error:
        typer.echo(f"{name}: {printable(str(error))}", err=True)
        sys.exit(EXIT_ERROR)
